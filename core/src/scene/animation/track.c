// Interpolating keyframes, as appendix C of the glTF 2.0 specification defines it.
#include "scene/animation/track.h"

#include "base/finite.h"

const char *ettin_track_fault(const ettin_track *track) {
    if ((unsigned)track->target > ETTIN_TRACK_MORPH_WEIGHT) return "an unknown target";
    if (track->morph >= ETTIN_MAX_MORPHS) return "a morph target past ETTIN_MAX_MORPHS";
    if ((unsigned)track->interpolation > ETTIN_CUBIC_SPLINE) return "an unknown interpolation";
    if (!track->key_count || !track->times || !track->values) return "no keys";
    const size_t column_size = track->key_count * sizeof(float);
    if (!ettin_all_finite(track->times, column_size)) return "a time that is not finite";
    if (!ettin_all_finite(track->values,
                          column_size * ettin_track_stride(track->target, track->interpolation)))
        return "a value that is not finite";
    for (uint32_t i = 1; i < track->key_count; i++)
        if (track->times[i] < track->times[i - 1]) return "times that fall";
    return NULL;
}

// The last key that is not after `time`, which lies from the first key to before the last. Most
// keys are evenly spaced, so a guess finds it, and no instance has a place to remember.
static uint32_t find_key(const float *times, uint32_t last, float time) {
    uint32_t key = (uint32_t)(((double)time - times[0]) / ((double)times[last] - times[0]) * last);
    if (key < last && times[key] <= time && time < times[key + 1]) return key;
    key = 0;
    for (uint32_t left = last; left > 1; left -= left / 2)
        key += times[key + left / 2] <= time ? left / 2 : 0;
    return key;
}

ettin_key_span ettin_keys_span(const ettin_keys *keys, float time) {
    const float *times = keys->times;
    const uint32_t last = keys->key_count - 1;
    if (time >= times[last]) return (ettin_key_span){last, 0};
    if (time < times[0]) return (ettin_key_span){0, 0};
    const uint32_t key = find_key(times, last, time);
    const double duration = (double)times[key + 1] - times[key];
    return (ettin_key_span){key, (float)(((double)time - times[key]) / duration)};
}

static float4 load(const float *value, size_t width) {
    int4 bits;
    memcpy(&bits, value, sizeof bits);
    return (float4)(bits & ((int4){0, 1, 2, 3} < (int32_t)width));
}

static float4 hermite(const ettin_keys *keys, ettin_key_span span) {
    const size_t width = ettin_track_width(keys->target);
    const float *at = ettin_keys_at(keys, span.key);
    if (span.share == 0) return load(at, width);
    const float4 from = load(at, width), out = load(at + width, width);
    const float4 in = load(at + 2 * width, width), to = load(at + 3 * width, width);
    const float t = span.share, rest = 1 - t, eased = t * t * (3 - 2 * t);
    const float duration = keys->times[span.key + 1] - keys->times[span.key];
    return from * (1 - eased) + to * eased + (out * rest - in * t) * (t * rest * duration);
}

float4 ettin_keys_value(const ettin_keys *keys, ettin_key_span span) {
    if (keys->interpolation == ETTIN_CUBIC_SPLINE) {
        const float4 v = hermite(keys, span);
        if (keys->target != ETTIN_TRACK_ORIENTATION) return v;
        const ettin_quat unit = ettin_quat_normalize((ettin_quat){v[0], v[1], v[2], v[3]});
        return (float4){unit.x, unit.y, unit.z, unit.w};
    }
    const size_t width = ettin_track_width(keys->target);
    const float *at = ettin_keys_at(keys, span.key);
    const float4 from = load(at, width);
    if (keys->interpolation == ETTIN_STEP || span.share == 0) return from;
    return from + (load(at + width, width) - from) * span.share;
}
