// Making, copying, describing and finding animations.
#include "scene/animation/animation.h"

#include "base/block.h"
#include "scene/objects/morph.h"
#include "scene/store/copying.h"

#include <math.h>

static void free_unused_mixer(ettin_scene *scene) {
    if (!scene->first_belonging[ETTIN_BELONGING_ANIMATION]) ettin_mixer_destroy(scene);
}

static void destroy_animation(ettin_belonging *belonging) {
    ettin_animation *animation = (ettin_animation *)belonging;
    ettin_player *player = &animation->player;
    ettin_scene *scene = belonging->scene;
    ettin_player_set_state(scene->mixer, player, &(ettin_animation_state){0});
    for (uint32_t i = 0; i < player->clip->track_count; i++)
        ettin_channel_leave(&scene->mixer->table, player->channels[i]);
    ettin_clip_release(scene->root, player->clip);
    ettin_free(scene->root, player->track_weights);
    ettin_free(scene->root, animation->anchors);
    ettin_free(scene->root, animation->desc);
    ettin_free(scene->root, animation);
    free_unused_mixer(scene);
}

// It stays while it still moves a node, which must have been taken from below its owner.
static void orphan_animation(ettin_belonging *belonging) {
    ettin_animation *animation = (ettin_animation *)belonging;
    for (; animation->dead_tracks < ettin_animation_track_count(animation);
         animation->dead_tracks++) {
        const ettin_node heir = ettin_animation_track_node(animation, animation->dead_tracks);
        if (!ettin_node_lives(belonging->scene, heir)) continue;
        ettin_belonging_set_owner(belonging, heir.index);
        return;
    }
    ettin_belonging_destroy(belonging);
}

static ettin_node copied_node(void *copying, ettin_node node) {
    return ettin_copied_node(copying, node);
}

static ettin_status copy_animation(const ettin_copying *copying, const ettin_belonging *belonging,
                                   ettin_belonging **copy) {
    const ettin_animation *original = (const ettin_animation *)belonging;
    bool belongs = ettin_copying_owns(copying, belonging);
    for (uint32_t i = 0; !belongs && i < ettin_animation_track_count(original); i++)
        belongs = ettin_copied_node(copying, ettin_animation_track_node(original, i)).generation;
    if (!belongs) return ETTIN_OK;
    *copy = (ettin_belonging *)ettin_animation_copy(copying->to, original, copied_node,
                                                    (void *)copying);
    return *copy ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static const ettin_belonging_class animation_class = {ETTIN_BELONGING_ANIMATION, destroy_animation,
                                                      .orphan = orphan_animation,
                                                      .copy = copy_animation};

static ettin_status check_animation(const ettin_scene *scene, const ettin_animation_desc *desc) {
    ettin_root *root = scene->root;
    if (!desc || (desc->track_count && !desc->tracks))
        return ettin_fail(root, ETTIN_INVALID, "the animation's description or tracks are NULL");
    const char *name = desc->name ? desc->name : "";
    if (!isfinite(desc->length) || desc->length < 0)
        return ettin_fail(root, ETTIN_INVALID,
                          "animation \"%s\" has a length that is negative or not finite", name);
    uint64_t keys = 0;
    for (uint32_t i = 0; i < desc->track_count; i++) keys += desc->tracks[i].key_count;
    if (keys > ETTIN_MAX_KEYS)
        return ettin_fail(root, ETTIN_TOO_LARGE, "animation \"%s\" has over %u keys", name,
                          ETTIN_MAX_KEYS);

    for (uint32_t i = 0; i < desc->track_count; i++) {
        ETTIN_TRY(ettin_check_node(scene, desc->tracks[i].node));
        const char *fault = ettin_track_fault(&desc->tracks[i]);
        if (fault)
            return ettin_fail(root, ETTIN_INVALID, "track %u of animation \"%s\" has %s", i, name,
                              fault);
    }
    return ETTIN_OK;
}

static ettin_animation *pack_animation(ettin_block *block, ettin_clip *clip, const char *name) {
    ettin_animation *animation = ettin_block_take(block, 1, sizeof *animation);
    uint32_t *channels = ettin_block_take(block, clip->track_count, sizeof *channels);
    name = ettin_block_copy_text(block, name);
    if (animation)
        *animation = (ettin_animation){
            .player = {clip, channels, .state = {.loop = true, .speed = 1, .weight = 1}},
            .name = name};
    return animation;
}

// Takes over a hold on `clip`. The caller then joins each track to its channel.
static ettin_animation *add_animation(ettin_scene *scene, ettin_clip *clip, const char *name) {
    ettin_block block = {0};
    pack_animation(&block, clip, name);
    if (ettin_mixer_reserve(scene, clip) != ETTIN_OK ||
        ettin_channels_reserve(scene->root, &scene->mixer->table, clip->track_count) != ETTIN_OK ||
        ettin_directory_reserve(scene->root, &scene->named_belongings[ETTIN_BELONGING_ANIMATION]) !=
            ETTIN_OK ||
        ettin_block_open(scene->root, &block) != ETTIN_OK) {
        ettin_clip_release(scene->root, clip);
        free_unused_mixer(scene);
        return NULL;
    }
    ettin_animation *animation = pack_animation(&block, clip, name);
    ettin_belonging_add(scene, &animation->belonging, &animation_class);
    ettin_belonging_name(&animation->belonging, animation->name);
    return animation;
}

static void aim_track(ettin_animation *animation, uint32_t track, ettin_node node) {
    ettin_scene *scene = animation->belonging.scene;
    const ettin_keys *keys = &animation->player.clip->tracks[track];
    const bool is_weight = keys->target == ETTIN_TRACK_MORPH_WEIGHT;
    const float weight = is_weight ? ettin_node_morph_weight(scene, node.index, keys->morph) : 0;
    animation->player.channels[track] = ettin_channel_join(
        &scene->mixer->table, node, keys->target, keys->morph,
        is_weight ? &weight : ettin_node_floats(&scene->nodes, node.index, keys->target));
}

ettin_animation *ettin_animation_create(ettin_scene *scene, const ettin_animation_desc *desc) {
    if (ettin_check_edit(scene) != ETTIN_OK || check_animation(scene, desc) != ETTIN_OK)
        return NULL;
    ettin_clip *clip = ettin_clip_create(scene->root, desc);
    ettin_animation *animation = clip ? add_animation(scene, clip, desc->name) : NULL;
    if (!animation) return NULL;
    for (uint32_t i = 0; i < desc->track_count; i++) aim_track(animation, i, desc->tracks[i].node);
    if (ettin_animation_describe(animation)) return animation;
    ettin_belonging_destroy(&animation->belonging);
    return NULL;
}

static ettin_status check_retargeting(const ettin_scene *scene, const ettin_animation *from,
                                      const ettin_node *nodes, uint32_t count) {
    ETTIN_TRY(ettin_check_edit(scene));
    if (!from || from->belonging.scene->root != scene->root)
        return ettin_fail(scene->root, ETTIN_INVALID, "the animation is NULL, or another root's");
    if (count != ettin_animation_track_count(from) || (count && !nodes))
        return ettin_fail(scene->root, ETTIN_INVALID, "animation \"%s\" needs %u nodes", from->name,
                          ettin_animation_track_count(from));
    for (uint32_t i = 0; i < count; i++) ETTIN_TRY(ettin_check_node(scene, nodes[i]));
    return ETTIN_OK;
}

ettin_animation *ettin_animation_retarget(ettin_scene *scene, const ettin_animation *from,
                                          const ettin_node *nodes, uint32_t count) {
    if (check_retargeting(scene, from, nodes, count) != ETTIN_OK) return NULL;
    ettin_animation *animation =
        add_animation(scene, ettin_clip_retain(from->player.clip), from->name);
    for (uint32_t i = 0; animation && i < count; i++) aim_track(animation, i, nodes[i]);
    return animation;
}

ettin_animation *ettin_animation_copy(ettin_scene *scene, const ettin_animation *from,
                                      ettin_node_map *copy_of, void *context) {
    const ettin_player *original = &from->player;
    ettin_animation *copy = add_animation(scene, ettin_clip_retain(original->clip), from->name);
    if (!copy) return NULL;
    const ettin_scene *source = from->belonging.scene;
    for (uint32_t i = 0; i < original->clip->track_count; i++) {
        const ettin_node node = ettin_animation_track_node(from, i);
        const ettin_channel_record *record = &source->mixer->table.records[original->channels[i]];
        copy->player.channels[i] = ettin_channel_join(
            &scene->mixer->table,
            ettin_node_lives(source, node) ? copy_of(context, node) : (ettin_node){0},
            record->target, record->morph, record->rest);
    }
    ettin_player_set_state(scene->mixer, &copy->player, &original->state);
    copy->player.time = original->time;
    if (ettin_animation_set_track_weights(copy, original->track_weights) == ETTIN_OK) return copy;
    ettin_belonging_destroy(&copy->belonging);
    return NULL;
}

void ettin_animation_destroy(ettin_animation *animation) {
    if (animation && ettin_check_edit(animation->belonging.scene) == ETTIN_OK)
        ettin_belonging_destroy(&animation->belonging);
}

static ettin_animation_desc *make_desc(const ettin_animation *animation) {
    const ettin_clip *clip = animation->player.clip;
    ettin_animation_desc *desc =
        ettin_allocate(animation->belonging.scene->root, 1,
                       sizeof *desc + clip->track_count * sizeof *desc->tracks);
    if (!desc) return NULL;
    ettin_track *tracks = (ettin_track *)(desc + 1);
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const ettin_keys *keys = &clip->tracks[i];
        tracks[i] = (ettin_track){ettin_animation_track_node(animation, i),
                                  keys->target,
                                  keys->interpolation,
                                  keys->key_count,
                                  keys->times,
                                  keys->values,
                                  keys->morph};
    }
    *desc = (ettin_animation_desc){animation->name, tracks, clip->track_count, clip->length};
    return desc;
}

// Threads that ask at once may each make one, and all but the first give theirs up.
const ettin_animation_desc *ettin_animation_describe(const ettin_animation *animation) {
    if (!animation) return NULL;
    ettin_animation_desc *_Atomic *kept = &((ettin_animation *)animation)->desc;
    ettin_animation_desc *desc = atomic_load(kept), *made = desc ? NULL : make_desc(animation);
    if (!made) return desc;
    if (atomic_compare_exchange_strong(kept, &desc, made)) return made;
    ettin_free(animation->belonging.scene->root, made);
    return desc;
}

ettin_animation *ettin_scene_next_animation(const ettin_scene *scene,
                                            const ettin_animation *animation) {
    return ettin_belonging_after(scene, ETTIN_BELONGING_ANIMATION, animation);
}

ettin_animation *ettin_animation_find(const ettin_scene *scene, const char *name) {
    return scene ? ettin_directory_find(&scene->named_belongings[ETTIN_BELONGING_ANIMATION], name)
                 : NULL;
}
