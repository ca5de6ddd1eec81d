// Moving the keys of top-level nodes' positions along with the scene's origin.
#include "scene/animation/animation.h"

static bool follows_origin(const ettin_scene *scene, uint32_t channel) {
    const ettin_channel_table *table = &scene->mixer->table;
    const ettin_node node = table->channels[channel].node;
    return table->records[channel].target == ETTIN_TRACK_POSITION &&
           ettin_node_lives(scene, node) && ettin_node_follows_origin(scene, node.index);
}

static bool would_change_shared_keys(const ettin_scene *scene, const ettin_player *player) {
    if (atomic_load(&player->clip->holders) == 1) return false;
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

ettin_status ettin_animations_prepare_shift(ettin_scene *scene) {
    for (ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));)
        if (would_change_shared_keys(scene, &each->player))
            ETTIN_TRY(take_own_keys(scene->root, each));
    return ETTIN_OK;
}

static void shift_position(float *position, ettin_vec3 new_origin) {
    position[0] -= new_origin.x;
    position[1] -= new_origin.y;
    position[2] -= new_origin.z;
}

static void shift_keys(const ettin_scene *scene, const ettin_player *player,
                       ettin_vec3 new_origin) {
    for (uint32_t i = 0; i < player->clip->track_count; i++) {
        if (!follows_origin(scene, player->channels[i])) continue;
        const ettin_keys *keys = &player->clip->tracks[i];
        for (uint32_t key = 0; key < keys->key_count; key++)
            shift_position((float *)ettin_keys_at(keys, key), new_origin);
    }
}

void ettin_animations_shift(ettin_scene *scene, ettin_vec3 new_origin) {
    if (!scene->mixer) return;
    for (uint32_t channel = 1; channel <= scene->mixer->table.count; channel++)
        if (follows_origin(scene, channel))
            shift_position(scene->mixer->table.records[channel].rest, new_origin);
    for (ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));)
        shift_keys(scene, &each->player, new_origin);
}
