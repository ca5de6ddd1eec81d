// Animations, for the rest of the core.
#ifndef ETTIN_SCENE_ANIMATION_ANIMATION_H
#define ETTIN_SCENE_ANIMATION_ANIMATION_H

#include "scene/animation/mixer.h"

// The start of one block, which holds its name and its tracks' channels too.
struct ettin_animation {
    ettin_belonging belonging;
    ettin_player player;
    const char *name;
    ettin_anchor *anchors; // of the keys of its positions; NULL until a shift moves any
    uint32_t dead_tracks;  // at least this many, from the first, have lost their nodes
    // One block, with its tracks. Many times larger than the rest, so a copy has it only if asked.
    ettin_animation_desc *_Atomic desc;
};

// A node's copy, or a zeroed node if it has none.
typedef ettin_node ettin_node_map(void *context, ettin_node node);

// Shares the keyframes, and copies the state, the tracks' weights and the rest poses. `from` may be
// in another scene of the root, and is only read. A track whose node has no copy is passed over.
ettin_animation *ettin_animation_copy(ettin_scene *scene, const ettin_animation *from,
                                      ettin_node_map *copy_of, void *context);

static inline uint32_t ettin_animation_track_count(const ettin_animation *animation) {
    return animation->player.clip->track_count;
}

static inline ettin_node ettin_animation_track_node(const ettin_animation *animation,
                                                    uint32_t track) {
    return animation->belonging.scene->mixer->table.channels[animation->player.channels[track]]
        .node;
}

// In this order: the first can fail, and changes nothing that shows; the second cannot fail.
ettin_status ettin_animations_prepare_shift(ettin_scene *scene);
void ettin_animations_shift(ettin_scene *scene, const ettin_anchor *new_origin);

#endif
