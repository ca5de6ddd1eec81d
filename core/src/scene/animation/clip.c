// Packing keyframes into a clip.
#include "scene/animation/clip.h"

#include "base/block.h"

#include <math.h>

static const float *pack_values(ettin_block *block, const ettin_track *track) {
    const size_t count = track->key_count * ettin_track_stride(track->target, track->interpolation);
    if (track->target != ETTIN_TRACK_ORIENTATION || track->interpolation == ETTIN_CUBIC_SPLINE)
        return ETTIN_BLOCK_COPY(block, track->values, count);
    ettin_quat *rotations = ETTIN_BLOCK_COPY(block, track->values, count);
    for (uint32_t i = 0; rotations && i < track->key_count; i++)
        rotations[i] = ettin_quat_normalize(rotations[i]);
    return (const float *)rotations;
}

static bool has_same_times(const ettin_track *a, const ettin_track *b) {
    return a->key_count == b->key_count &&
           !memcmp(a->times, b->times, a->key_count * sizeof(float));
}

static ettin_clip *pack_clip(ettin_block *block, const ettin_animation_desc *desc) {
    ettin_clip *clip =
        ettin_block_take(block, 1, sizeof *clip + desc->track_count * sizeof *clip->tracks);
    const float *times = NULL;
    for (uint32_t i = 0; i < desc->track_count; i++) {
        const ettin_track *from = &desc->tracks[i];
        if (!i || !has_same_times(from, from - 1))
            times = ETTIN_BLOCK_COPY(block, from->times, from->key_count);
        const uint32_t morph = from->target == ETTIN_TRACK_MORPH_WEIGHT ? from->morph : 0;
        const ettin_keys keys = {times,
                                 pack_values(block, from),
                                 from->key_count,
                                 (uint8_t)from->target,
                                 (uint8_t)from->interpolation,
                                 (uint16_t)morph};
        if (clip) clip->tracks[i] = keys;
    }
    ettin_block_take(block, 3, sizeof(float)); // for reading past the last value
    return clip;
}

ettin_clip *ettin_clip_create(ettin_root *root, const ettin_animation_desc *desc) {
    ettin_block block = {0};
    pack_clip(&block, desc);
    if (ettin_block_open(root, &block) != ETTIN_OK) return NULL;
    ettin_clip *clip = pack_clip(&block, desc);
    atomic_init(&clip->holders, 1);
    clip->track_count = desc->track_count;
    clip->length = desc->length;
    for (uint32_t i = 0; desc->length == 0 && i < desc->track_count; i++)
        clip->length = fmaxf(clip->length, desc->tracks[i].times[desc->tracks[i].key_count - 1]);
    return clip;
}

ettin_clip *ettin_clip_retain(ettin_clip *clip) {
    atomic_fetch_add(&clip->holders, 1);
    return clip;
}

void ettin_clip_release(ettin_root *root, ettin_clip *clip) {
    if (clip && atomic_fetch_sub(&clip->holders, 1) == 1) ettin_free(root, clip);
}
