// Channels: one for each animated property of a node, where the tracks that drive it meet.
#ifndef ETTIN_SCENE_ANIMATION_CHANNELS_H
#define ETTIN_SCENE_ANIMATION_CHANNELS_H

#include "scene/animation/track.h"
#include "scene/store/store.h"

// All that a lone track at full weight reads.
typedef struct {
    ettin_node node;
    uint32_t playing;       // tracks of enabled animations
    uint32_t latest_sample; // the mixer's, while it blends
} ettin_channel;

typedef struct {
    float rest[4];
    ettin_track_target target;
    uint32_t morph, track_count, next_free;
} ettin_channel_record;

// Channel 0 is none. A zeroed table is empty.
typedef struct {
    ettin_channel *channels;
    ettin_channel_record *records;
    ettin_table by_property;
    uint32_t count, live_count, first_free, channel_capacity, record_capacity;
} ettin_channel_table;

// Makes room for `count` more tracks to join.
ettin_status ettin_channels_reserve(ettin_root *root, ettin_channel_table *table, uint32_t count);
void ettin_channels_release(ettin_root *root, ettin_channel_table *table);

// Returns the track's channel. One that is new takes `rest` as its value at rest.
uint32_t ettin_channel_join(ettin_channel_table *table, ettin_node node, ettin_track_target target,
                            uint32_t morph, const float *rest);
void ettin_channel_leave(ettin_channel_table *table, uint32_t channel);

// Where a node keeps the ettin_track_width floats of a property, other than a morph weight.
static inline float *ettin_node_floats(const ettin_node_table *nodes, uint32_t node,
                                       ettin_track_target target) {
    if (target == ETTIN_TRACK_ORIENTATION) return (float *)&nodes->motions[node].pose.orientation;
    if (target == ETTIN_TRACK_POSITION) return (float *)&nodes->motions[node].pose.position;
    return (float *)&nodes->frames[node].scale;
}

#endif
