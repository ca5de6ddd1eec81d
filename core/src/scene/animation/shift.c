// Moving the keys of top-level nodes' positions along with the scene's origin.
#include "scene/animation/animation.h"

static bool follows_origin(const ettin_scene *scene, uint32_t channel) {
    const ettin_channel_table *table = &scene->mixer->table;
    const ettin_node node = table->channels[channel].node;
    return table->records[channel].target == ETTIN_TRACK_POSITION &&
           ettin_node_lives(scene, node) && ettin_node_follows_origin(scene, node.index);
}

static bool has_keys_to_shift(const ettin_scene *scene, const ettin_player *player) {
    for (uint32_t i = 0; i < player->clip->track_count; i++)
        if (follows_origin(scene, player->channels[i])) return true;
    return false;
}

static ettin_status take_own_keys(ettin_root *root, ettin_animation *animation) {
    const ettin_animation_desc *desc = ettin_animation_describe(animation);
    ettin_clip *own = desc ? ettin_clip_create(root, desc) : NULL;
    if (!own) return ETTIN_OUT_OF_MEMORY;
    ettin_clip_release(root, animation->player.clip);
    animation->player.clip = own;
    ettin_track *described = (ettin_track *)desc->tracks;
    for (uint32_t i = 0; i < own->track_count; i++) {
        described[i].times = own->tracks[i].times;
        described[i].values = own->tracks[i].values;
    }
    return ETTIN_OK;
}

static uint32_t anchors_for(const ettin_keys *keys) {
    return keys->target == ETTIN_TRACK_POSITION ? keys->key_count : 0;
}

static ettin_status prepare_keys(ettin_root *root, ettin_animation *animation) {
    if (atomic_load(&animation->player.clip->holders) > 1)
        ETTIN_TRY(take_own_keys(root, animation));
    if (animation->anchors) return ETTIN_OK;
    const ettin_clip *clip = animation->player.clip;
    size_t count = 0;
    for (uint32_t i = 0; i < clip->track_count; i++) count += anchors_for(&clip->tracks[i]);
    animation->anchors = ettin_allocate(root, count, sizeof *animation->anchors);
    return animation->anchors ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static ettin_status prepare_rests(ettin_scene *scene) {
    ettin_mixer *mixer = scene->mixer;
    uint32_t last = mixer->table.count;
    while (last && !follows_origin(scene, last)) last--;
    const uint32_t had = mixer->rest_anchor_capacity;
    ETTIN_TRY(
        ETTIN_RESERVE(scene->root, mixer->rest_anchors, mixer->rest_anchor_capacity, last + 1));
    memset(mixer->rest_anchors + had, 0,
           (mixer->rest_anchor_capacity - had) * sizeof *mixer->rest_anchors);
    return ETTIN_OK;
}

ettin_status ettin_animations_prepare_shift(ettin_scene *scene) {
    for (ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));)
        if (has_keys_to_shift(scene, &each->player)) ETTIN_TRY(prepare_keys(scene->root, each));
    return scene->mixer ? prepare_rests(scene) : ETTIN_OK;
}

static void shift_keys(const ettin_scene *scene, const ettin_animation *animation,
                       const ettin_anchor *new_origin) {
    const ettin_player *player = &animation->player;
    ettin_anchor *anchors = animation->anchors;
    for (uint32_t i = 0; anchors && i < player->clip->track_count; i++) {
        const ettin_keys *keys = &player->clip->tracks[i];
        const uint32_t count = follows_origin(scene, player->channels[i]) ? keys->key_count : 0;
        for (uint32_t key = 0; key < count; key++)
            ettin_shift_point((ettin_vec3 *)ettin_keys_at(keys, key), &anchors[key], new_origin);
        anchors += anchors_for(keys);
    }
}

void ettin_animations_shift(ettin_scene *scene, const ettin_anchor *new_origin) {
    const ettin_mixer *mixer = scene->mixer;
    if (!mixer) return;
    for (uint32_t channel = 1; channel <= mixer->table.count; channel++)
        if (follows_origin(scene, channel))
            ettin_shift_point((ettin_vec3 *)mixer->table.records[channel].rest,
                              &mixer->rest_anchors[channel], new_origin);
    for (ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));)
        shift_keys(scene, each, new_origin);
}
