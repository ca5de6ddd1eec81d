// Node animations, from ticks to seconds.
#include "converter.h"

#include <assimp/cimport.h>
#include <math.h>
#include <string.h>

// assimp leaves the rate at zero when a file gives none.
#define USUAL_TICKS_PER_SECOND 25

typedef struct {
    converter *owner;
    json_t *animation;
    double ticks_per_second;
    int node;
} channel_writer;

// Takes over `times` and `values`.
static void add_channel(const channel_writer *writer, const char *path, float *times, float *values,
                        unsigned count, int width) {
    // FBX takes may start before zero.
    for (unsigned i = 0; i < count; i++) times[i] = fmaxf(times[i], i ? times[i - 1] : 0);
    if (count) {
        json_t *input = add_floats(writer->owner, times, count, 1);
        const int sampler = add(writer->animation, "samplers",
                                json_pack("{so so}", "input", input, "output",
                                          add_floats(writer->owner, values, count, width)));
        add(writer->animation, "channels",
            json_pack("{si s{si ss}}", "sampler", sampler, "target", "node", writer->node, "path",
                      path));
    }
    free(times);
    free(values);
}

static void add_vectors(const channel_writer *writer, const char *path,
                        const struct aiVectorKey *keys, unsigned count) {
    float *times = allocate(count, sizeof *times);
    float *values = allocate(count, 3 * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        times[i] = (float)(keys[i].mTime / writer->ticks_per_second);
        memcpy(values + i * 3, &keys[i].mValue, 3 * sizeof *values);
    }
    add_channel(writer, path, times, values, count, 3);
}

static void add_rotations(const channel_writer *writer, const struct aiQuatKey *keys,
                          unsigned count, struct aiQuaternion correction) {
    float *times = allocate(count, sizeof *times);
    float *values = allocate(count, 4 * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        struct aiQuaternion turn = keys[i].mValue;
        aiQuaternionMultiply(&turn, &correction);
        times[i] = (float)(keys[i].mTime / writer->ticks_per_second);
        memcpy(values + i * 4, (float[]){turn.x, turn.y, turn.z, turn.w}, 4 * sizeof *values);
    }
    add_channel(writer, "rotation", times, values, count, 4);
}

void convert_animations(converter *self) {
    for (unsigned i = 0; i < self->scene->mNumAnimations; i++) {
        const struct aiAnimation *source = self->scene->mAnimations[i];
        channel_writer writer = {.owner = self,
                                 .animation = json_pack("{so}", "name", text(source->mName.data)),
                                 .ticks_per_second = source->mTicksPerSecond > 0
                                                         ? source->mTicksPerSecond
                                                         : USUAL_TICKS_PER_SECOND};
        for (unsigned j = 0; j < source->mNumChannels; j++) {
            const struct aiNodeAnim *channel = source->mChannels[j];
            writer.node = find_node(self, &channel->mNodeName);
            if (writer.node < 0) continue;
            add_vectors(&writer, "translation", channel->mPositionKeys, channel->mNumPositionKeys);
            add_rotations(&writer, channel->mRotationKeys, channel->mNumRotationKeys,
                          key_correction(self, &channel->mNodeName));
            add_vectors(&writer, "scale", channel->mScalingKeys, channel->mNumScalingKeys);
        }
        add(self->gltf, "animations", writer.animation);
    }
}
