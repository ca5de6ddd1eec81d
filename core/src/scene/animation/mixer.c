// Blending the tracks that share a property, and writing the results to their nodes.
#include "scene/animation/mixer.h"

#include "base/finite.h"
#include "scene/store/node_table.h"

#include <math.h>

typedef struct {
    ettin_node node;
    ettin_track_target target;
    uint32_t track_count; // zero while the channel is free
} channel_owner;

// Kept apart, since a lone track at full weight needs none of it.
typedef struct {
    ettin_track_value rest, mean;
    float weight;  // added so far in this frame
    uint32_t next; // with the same hash, or free
    uint32_t next_added;
    bool added;
} channel_blend;

// Channel 0 is none.
typedef struct ettin_mixer {
    channel_owner *owners;
    channel_blend *blends;
    uint32_t *chains;
    uint32_t count, live_count, first_free;
    uint32_t owner_capacity, blend_capacity, chain_count;
    uint32_t first_added;
    uint32_t overflowed_node; // in this frame
} ettin_mixer;

static uint32_t *chain_of(const ettin_mixer *mixer, const channel_owner *owner) {
    const uint32_t hash =
        (owner->node.index * 3 + owner->target + owner->node.generation * 0x85ebca6bU) *
        0x9e3779b9U;
    return &mixer->chains[(uint64_t)hash * mixer->chain_count >> 32];
}

static void link_channel(ettin_mixer *mixer, uint32_t channel) {
    uint32_t *chain = chain_of(mixer, &mixer->owners[channel]);
    mixer->blends[channel].next = *chain;
    *chain = channel;
}

static ettin_status rehash(ettin_root *root, ettin_mixer *mixer, uint32_t chain_count) {
    uint32_t *chains = ettin_allocate(root, chain_count, sizeof *chains);
    if (!chains) return ETTIN_OUT_OF_MEMORY;
    ettin_free(root, mixer->chains);
    mixer->chains = chains;
    mixer->chain_count = chain_count;
    for (uint32_t channel = 1; channel <= mixer->count; channel++)
        if (mixer->owners[channel].track_count) link_channel(mixer, channel);
    return ETTIN_OK;
}

ettin_status ettin_mixer_reserve(ettin_scene *scene, uint32_t count) {
    ettin_root *root = scene->root;
    if (!scene->mixer) scene->mixer = ettin_allocate(root, 1, sizeof *scene->mixer);
    ettin_mixer *mixer = scene->mixer;
    if (!mixer) return ETTIN_OUT_OF_MEMORY;
    const size_t needed = (size_t)mixer->live_count + count + 1;
    ETTIN_TRY(ETTIN_RESERVE(root, mixer->owners, mixer->owner_capacity, needed));
    ETTIN_TRY(ETTIN_RESERVE(root, mixer->blends, mixer->blend_capacity, needed));
    return needed > mixer->chain_count ? rehash(root, mixer, mixer->owner_capacity) : ETTIN_OK;
}

void ettin_mixer_destroy(ettin_scene *scene) {
    if (!scene->mixer) return;
    ettin_free(scene->root, scene->mixer->owners);
    ettin_free(scene->root, scene->mixer->blends);
    ettin_free(scene->root, scene->mixer->chains);
    ettin_free(scene->root, scene->mixer);
    scene->mixer = NULL;
}

static ettin_track_value read_property(const ettin_scene *scene, const channel_owner *owner) {
    const ettin_pose *pose = &scene->nodes.motions[owner->node.index].pose;
    if (owner->target == ETTIN_TRACK_ORIENTATION) {
        const ettin_quat q = ettin_quat_normalize(pose->orientation);
        return (ettin_track_value){q.x, q.y, q.z, q.w};
    }
    const ettin_vec3 v = owner->target == ETTIN_TRACK_POSITION
                             ? pose->position
                             : scene->nodes.frames[owner->node.index].scale;
    return (ettin_track_value){v.x, v.y, v.z, 0};
}

static inline void write_property(ettin_scene *scene, const channel_owner *owner,
                                  ettin_track_value v) {
    const uint32_t node = owner->node.index;
    if (!ettin_node_lives(scene, owner->node)) return;
    if (!ETTIN_IS_FINITE(v)) {
        scene->mixer->overflowed_node = node;
        return;
    }
    if (owner->target == ETTIN_TRACK_POSITION)
        scene->nodes.motions[node].pose.position = (ettin_vec3){v[0], v[1], v[2]};
    else if (owner->target == ETTIN_TRACK_SCALE)
        scene->nodes.frames[node].scale = (ettin_vec3){v[0], v[1], v[2]};
    else
        scene->nodes.motions[node].pose.orientation = (ettin_quat){v[0], v[1], v[2], v[3]};
    ettin_node_mark_moved(scene, node);
}

static uint32_t find_channel(const ettin_mixer *mixer, const channel_owner *wanted) {
    uint32_t channel = *chain_of(mixer, wanted);
    for (; channel; channel = mixer->blends[channel].next) {
        const channel_owner *owner = &mixer->owners[channel];
        if (owner->node.index == wanted->node.index &&
            owner->node.generation == wanted->node.generation && owner->target == wanted->target)
            break;
    }
    return channel;
}

uint32_t ettin_mixer_join(ettin_scene *scene, const ettin_track *track) {
    ettin_mixer *mixer = scene->mixer;
    const channel_owner owner = {track->node, track->target, 0};
    uint32_t channel = find_channel(mixer, &owner);
    if (!channel) {
        channel = mixer->first_free ? mixer->first_free : ++mixer->count;
        if (mixer->first_free) mixer->first_free = mixer->blends[channel].next;
        mixer->owners[channel] = owner;
        mixer->blends[channel] = (channel_blend){.rest = read_property(scene, &owner)};
        link_channel(mixer, channel);
        mixer->live_count++;
    }
    mixer->owners[channel].track_count++;
    return channel;
}

void ettin_mixer_leave(ettin_scene *scene, uint32_t channel) {
    ettin_mixer *mixer = scene->mixer;
    if (--mixer->owners[channel].track_count) return;
    uint32_t *link = chain_of(mixer, &mixer->owners[channel]);
    while (*link != channel) link = &mixer->blends[*link].next;
    *link = mixer->blends[channel].next;
    mixer->blends[channel].next = mixer->first_free;
    mixer->first_free = channel;
    mixer->live_count--;
}

// A running mean, so that a lone value comes through exactly whatever its weight.
static void blend_in(channel_blend *blend, ettin_track_target target, ettin_track_value value,
                     float weight) {
    if (blend->weight == 0) blend->mean = value;
    // q and -q are one rotation, and would cancel.
    if (target == ETTIN_TRACK_ORIENTATION && ettin_track_value_dot(blend->mean, value) < 0)
        value = -value;
    blend->weight += weight;
    if (weight > 0) blend->mean += (value - blend->mean) * (weight / blend->weight);
}

void ettin_mixer_add(ettin_scene *scene, uint32_t channel, ettin_track_value value, float weight) {
    ettin_mixer *mixer = scene->mixer;
    const channel_owner *owner = &mixer->owners[channel];
    if (owner->track_count == 1 && weight >= 1) {
        write_property(scene, owner, value);
        return;
    }
    channel_blend *blend = &mixer->blends[channel];
    if (!blend->added) {
        blend->added = true;
        blend->next_added = mixer->first_added;
        mixer->first_added = channel;
    }
    blend_in(blend, owner->target, value, weight);
}

ettin_status ettin_mixer_apply(ettin_scene *scene) {
    ettin_mixer *mixer = scene->mixer;
    if (!mixer) return ETTIN_OK;
    while (mixer->first_added) {
        const channel_owner *owner = &mixer->owners[mixer->first_added];
        channel_blend *blend = &mixer->blends[mixer->first_added];
        if (blend->weight < 1) blend_in(blend, owner->target, blend->rest, 1 - blend->weight);
        if (owner->target == ETTIN_TRACK_ORIENTATION)
            blend->mean /= sqrtf(ettin_track_value_dot(blend->mean, blend->mean));
        write_property(scene, owner, blend->mean);
        blend->weight = 0;
        blend->added = false;
        mixer->first_added = blend->next_added;
    }
    const uint32_t node = mixer->overflowed_node;
    mixer->overflowed_node = 0;
    if (!node) return ETTIN_OK;
    return ettin_fail(scene->root, ETTIN_INVALID, "an animation of node %u \"%s\" has overflowed",
                      node, ettin_labels_name(&scene->nodes.labels, node));
}

bool ettin_mixer_follows_origin(const ettin_scene *scene, uint32_t channel) {
    const channel_owner *owner = &scene->mixer->owners[channel];
    return owner->target == ETTIN_TRACK_POSITION && ettin_node_lives(scene, owner->node) &&
           !scene->nodes.mounts[owner->node.index].parent;
}

void ettin_mixer_shift(ettin_scene *scene, ettin_vec3 new_origin) {
    const ettin_track_value offset = {new_origin.x, new_origin.y, new_origin.z, 0};
    for (uint32_t channel = 1; channel <= scene->mixer->count; channel++)
        if (ettin_mixer_follows_origin(scene, channel))
            scene->mixer->blends[channel].rest -= offset;
}
