// Turning weights and layers into shares, and writing the means to the nodes.
#include "scene/animation/blend.h"

#include "base/finite.h"
#include "scene/objects/morph.h"

// From the top down, each layer takes as much of what is left as its weights sum to. Returns what
// is left after the last.
static float share_out(ettin_sample *samples, uint32_t first, uint32_t layers) {
    float left = 1;
    while (layers) {
        const uint32_t layer = 31 - (uint32_t)__builtin_clz(layers);
        layers ^= 1U << layer;
        double total = 0;
        for (uint32_t i = first; i; i = samples[i].next)
            if (samples[i].layer == layer) total += samples[i].weight;
        const double scale = total > 1 ? left / total : left;
        for (uint32_t i = first; i; i = samples[i].next)
            if (samples[i].layer == layer) samples[i].weight = (float)(samples[i].weight * scale);
        left = total < 1 ? left * (1 - (float)total) : 0;
    }
    return left;
}

static uint32_t drop_weightless(ettin_sample *samples, uint32_t first) {
    for (uint32_t *link = &first; *link;) {
        if (samples[*link].weight > 0)
            link = &samples[*link].next;
        else
            *link = samples[*link].next;
    }
    return first;
}

static void list_channel(const ettin_blender *blender, uint32_t first, ettin_blend_batch *batch,
                         uint32_t place) {
    ettin_sample *samples = blender->samples, *rest = &samples[1 + place];
    const uint32_t channel = samples[first].channel;
    const ettin_channel_record *record = &blender->table->records[channel];
    *rest = (ettin_sample){{0}, share_out(samples, first, blender->layers), first, channel};
    memcpy(rest->value, record->rest, sizeof rest->value);
    if (rest->weight > 0 && record->target == ETTIN_TRACK_ORIENTATION) {
        const float *q = record->rest;
        const ettin_quat unit = ettin_quat_normalize((ettin_quat){q[0], q[1], q[2], q[3]});
        memcpy(rest->value, &unit, sizeof unit);
    }
    batch->lists[place] = drop_weightless(samples, 1 + place);
    batch->are_rotations[place] = -(record->target == ETTIN_TRACK_ORIENTATION);
}

static void write_mean(ettin_blender *blender, uint32_t channel, const float mean[4]) {
    ettin_scene *scene = blender->scene;
    const uint32_t node = blender->table->channels[channel].node.index;
    const ettin_channel_record *record = &blender->table->records[channel];
    if (!ettin_all_finite(mean, sizeof(float[4])))
        blender->overflowed_node = node;
    else if (record->target != ETTIN_TRACK_MORPH_WEIGHT)
        ettin_track_store(ettin_node_floats(&scene->nodes, node, record->target), mean,
                          record->target);
    else if (ettin_node_set_morph_weight(scene, node, record->morph, *mean) != ETTIN_OK)
        blender->out_of_memory = true;
}

static void apply_batch(ettin_blender *blender, ettin_blend_batch *batch, uint32_t count) {
    ettin_scene *scene = blender->scene;
    const uint64_t far_apart =
        ETTIN_DISPATCH(scene->root, ettin_average_samples)(blender->samples, batch, count);
    for (uint32_t i = 0; i < count; i++) {
        if (far_apart >> i & 1)
            ettin_mean_rotation(blender->samples, batch->lists[i], batch->means[i]);
        write_mean(blender, blender->samples[1 + i].channel, batch->means[i]);
    }
}

void ettin_blender_apply(ettin_blender *blender) {
    ettin_blend_batch batch;
    uint32_t count = 0;
    for (uint32_t i = ETTIN_FIRST_SAMPLE; i < blender->end; i++) {
        ettin_channel *channel = &blender->table->channels[blender->samples[i].channel];
        if (channel->latest_sample != i) continue;
        channel->latest_sample = 0;
        list_channel(blender, i, &batch, count++);
        if (count < ETTIN_MIXER_BATCH) continue;
        apply_batch(blender, &batch, count);
        count = 0;
    }
    apply_batch(blender, &batch, count);
    blender->end = ETTIN_FIRST_SAMPLE;
    blender->layers = 0;
}
