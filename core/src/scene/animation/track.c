// Interpolating keyframes, as appendix C of the glTF 2.0 specification defines it.
#include "scene/animation/track.h"

#include "base/finite.h"

#include <math.h>

const char *ettin_track_fault(const ettin_track *track) {
    if ((unsigned)track->target > ETTIN_TRACK_SCALE) return "an unknown target";
    if ((unsigned)track->interpolation > ETTIN_CUBIC_SPLINE) return "an unknown interpolation";
    if (!track->key_count || !track->times || !track->values) return "no keys";
    const size_t column_size = track->key_count * sizeof(float);
    if (!ettin_all_finite(track->times, column_size)) return "a time that is not finite";
    if (!ettin_all_finite(track->values, column_size * ettin_track_stride(track)))
        return "a value that is not finite";
    for (uint32_t i = 1; i < track->key_count; i++)
        if (track->times[i] < track->times[i - 1]) return "times that fall";
    return NULL;
}

// The last key that is not after `time`, which must lie before the track's last key.
static uint32_t find_key(const ettin_track *track, float time, uint32_t cursor) {
    const float *times = track->times;
    if (times[cursor] <= time) {
        if (time < times[cursor + 1]) return cursor;
        if (time < times[cursor + 2]) return cursor + 1;
    }
    uint32_t low = 0, high = track->key_count - 1;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static ettin_track_value load(const ettin_track *track, size_t offset) {
    const float *v = track->values + offset;
    return (ettin_track_value){v[0], v[1], v[2],
                               track->target == ETTIN_TRACK_ORIENTATION ? v[3] : 0};
}

static ettin_track_value slerp(ettin_track_value from, ettin_track_value to, float t) {
    float cosine = ettin_track_value_dot(from, to);
    if (cosine < 0) {
        to = -to;
        cosine = -cosine;
    }
    float from_weight = 1 - t, to_weight = t;
    // A shorter arc than this is within a millionth of a radian of its chord.
    if (cosine < 0.9996F) {
        const float angle = acosf(cosine);
        from_weight = sinf(from_weight * angle);
        to_weight = sinf(to_weight * angle);
    }
    const ettin_track_value sum = from * from_weight + to * to_weight;
    return sum / sqrtf(ettin_track_value_dot(sum, sum));
}

static ettin_track_value hermite(const ettin_track *track, uint32_t key, float t, float duration) {
    const size_t width = ettin_track_width(track), offset = ettin_track_offset(track, key);
    const ettin_track_value from = load(track, offset), out = load(track, offset + width);
    const ettin_track_value in = load(track, offset + 2 * width),
                            to = load(track, offset + 3 * width);
    const float rest = 1 - t, eased = t * t * (3 - 2 * t);
    return from * (1 - eased) + to * eased + (out * rest - in * t) * (t * rest * duration);
}

static ettin_track_value interpolate(const ettin_track *track, float time, uint32_t *cursor) {
    const uint32_t last = track->key_count - 1;
    if (time >= track->times[last]) return load(track, ettin_track_offset(track, last));
    if (time < track->times[0]) return load(track, ettin_track_offset(track, 0));

    const uint32_t key = *cursor = find_key(track, time, *cursor);
    const float duration = track->times[key + 1] - track->times[key];
    const float t = (time - track->times[key]) / duration;
    if (track->interpolation == ETTIN_CUBIC_SPLINE) return hermite(track, key, t, duration);
    const size_t width = ettin_track_width(track);
    const ettin_track_value from = load(track, key * width);
    if (track->interpolation == ETTIN_STEP) return from;
    const ettin_track_value to = load(track, (key + 1) * width);
    return track->target == ETTIN_TRACK_ORIENTATION ? slerp(from, to, t) : from + (to - from) * t;
}

ettin_track_value ettin_track_sample(const ettin_track *track, float time, uint32_t *cursor) {
    const ettin_track_value v = interpolate(track, time, cursor);
    if (track->target != ETTIN_TRACK_ORIENTATION || track->interpolation != ETTIN_CUBIC_SPLINE)
        return v;
    const ettin_quat unit = ettin_quat_normalize((ettin_quat){v[0], v[1], v[2], v[3]});
    return (ettin_track_value){unit.x, unit.y, unit.z, unit.w};
}
