// The scene manager's part in a cull. One that does not steer talks straight to the cull's own
// search. Narrowing puts a filter in front of that: the further planes, and then a stamp on each
// item, so that none comes through twice.
#include "view/steering.h"

#include "ettin/world.h"
#include "view/camera.h"

#include <string.h>

enum { CHUNK = 128, VIEW_PLANES = ETTIN_MAX_PLANES - ETTIN_MAX_NARROWING_PLANES };
#define VIEW_TESTS ((1U << VIEW_PLANES) - 1)

typedef struct ettin_steering {
    ettin_camera *camera;
    ettin_plane_search *search;
    const ettin_volume *volume;
    ettin_steered_take *take;
    bool has_frustum, is_narrowed;
    ettin_status status;
    uint32_t rejected;
    ettin_frustum frustum;
    ettin_view_reach reach;
} steering;

// In an orthographic view all sight lines are parallel, as if from far behind the eye.
static ettin_vec3 sorting_origin(const ettin_volume *volume) {
    const double back = volume->orthographic ? -2 * ETTIN_INDEX_LIMIT : 0;
    return vec3d_round(vec3d_add_scaled(vec3d_load(volume->eye), vec3d_load(volume->depth), back));
}

void ettin_view_search_begin(ettin_plane_search *search, const ettin_camera *camera,
                             const ettin_volume *volume) {
    search->search = (ettin_search){
        .origin = sorting_origin(volume),
        .reaches = ETTIN_DISPATCH(camera->belonging.scene->root, ettin_plane_search_reaches),
        .camera = camera,
    };
    ettin_plane_set_from_volume(&search->planes, volume);
    search->search.extent = ettin_volume_extent(volume);
}

ettin_status ettin_manager_find_visible(ettin_camera *camera, ettin_plane_search *search,
                                        const ettin_volume *volume, ettin_steered_take *take,
                                        uint32_t *rejected) {
    const ettin_scene *scene = camera->belonging.scene;
    const ettin_index *index = &scene->index;
    ettin_manager_state *state = &camera->manager;
    if (index->vtable.find_visible && !state->own) {
        state->own = ettin_allocate(scene->root, 1, index->vtable.camera_size);
        if (!state->own) return ETTIN_OUT_OF_MEMORY;
    }
    steering s; // most walks never need the large members
    s.camera = camera;
    s.search = search;
    s.volume = volume;
    s.take = take;
    s.has_frustum = s.is_narrowed = false;
    s.status = ETTIN_OK;
    s.rejected = 0;

    state->steering = &s;
    if (index->vtable.find_visible)
        index->vtable.find_visible(index->manager, state->own, &search->search);
    else
        index->vtable.walk(index->manager, &search->search);
    state->steering = NULL;
    *rejected += s.rejected;
    return s.status;
}

void ettin_manager_state_release(ettin_camera *camera) {
    ettin_root *root = camera->belonging.scene->root;
    const ettin_index *index = &camera->belonging.scene->index;
    if (camera->manager.own && index->vtable.release_camera) {
        ettin_callback_enter(root);
        index->vtable.release_camera(index->manager, camera->manager.own);
        ettin_callback_leave(root);
    }
    ettin_free(root, camera->manager.own);
    ettin_free(root, camera->manager.stamps);
    camera->manager = (ettin_manager_state){0};
}

void *ettin_camera_manager_state(const ettin_camera *camera) {
    return camera ? camera->manager.own : NULL;
}

// By way of the camera, so that a manager may pass a search of its own that wraps the cull's.
static steering *steering_of(const ettin_search *search) {
    return search && search->camera ? search->camera->manager.steering : NULL;
}

const ettin_frustum *ettin_search_frustum(ettin_search *search) {
    steering *s = steering_of(search);
    if (!s) return NULL;
    if (!s->has_frustum) s->frustum = ettin_volume_frustum(s->volume);
    s->has_frustum = true;
    return &s->frustum;
}

// `kept` is in the same order as `tags`, which is how each finds its box.
static uint32_t drop_repeats(const ettin_manager_state *state, const ettin_box *boxes,
                             const ettin_tag *tags, ettin_bucket *kept) {
    uint32_t count = 0;
    for (uint32_t i = 0, slot = 0; i < kept->count; i++, slot++) {
        const ettin_tag tag = kept->tags[i];
        while (tags[slot].item != tag.item) slot++;
        if (tag.item >= state->stamp_count || state->stamps[tag.item] == state->stamp) continue;
        state->stamps[tag.item] = state->stamp;
        kept->boxes[count] = boxes[slot];
        kept->tags[count++] = tag;
    }
    return count;
}

static void take_narrowed(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    steering *s = steering_of(search);
    const ettin_plane_set *planes = &s->search->planes;
    tests &= planes->mask;
    ettin_box boxes[CHUNK];
    ettin_tag tags[CHUNK + 8];
    for (uint32_t done = 0; done < bucket->count && s->status == ETTIN_OK; done += CHUNK) {
        const uint32_t left = bucket->count - done, count = left < CHUNK ? left : CHUNK;
        ettin_bucket kept = {boxes, tags};
        kept.count = ETTIN_DISPATCH(s->camera->belonging.scene->root, ettin_planes_keep)(
            planes, tests, bucket->boxes + done, bucket->tags + done, count, tags);
        kept.count =
            drop_repeats(&s->camera->manager, bucket->boxes + done, bucket->tags + done, &kept);
        if (tests) s->rejected += count - kept.count;
        if (kept.count) s->take(&s->search->search, &kept, tests & VIEW_TESTS);
    }
}

static ettin_status renew_stamps(const ettin_scene *scene, ettin_manager_state *state) {
    const uint32_t count = scene->objects.count;
    ETTIN_TRY(ETTIN_RESERVE(scene->root, state->stamps, state->stamp_capacity, count));
    if (++state->stamp == 0) {
        state->stamp = 1;
        state->stamp_count = 0;
    }
    for (; state->stamp_count < count; state->stamp_count++) state->stamps[state->stamp_count] = 0;
    return ETTIN_OK;
}

static steering *narrowed_steering_of(const ettin_search *search) {
    steering *s = steering_of(search);
    if (!s || s->is_narrowed) return s;
    s->is_narrowed = true;
    s->status = renew_stamps(s->camera->belonging.scene, &s->camera->manager);
    s->reach = ettin_volume_reach(s->volume);
    s->search->search.take = take_narrowed;
    return s;
}

void ettin_search_narrow(ettin_search *search, const ettin_plane *planes, uint32_t count) {
    steering *s = narrowed_steering_of(search);
    if (!s) return;
    if (count <= (planes ? ETTIN_MAX_NARROWING_PLANES : 0)) {
        ettin_plane_set_replace_from(&s->search->planes, VIEW_PLANES, s->volume, s->reach, planes,
                                     count);
        return;
    }
    const ettin_scene *scene = s->camera->belonging.scene;
    s->status = ettin_fail(
        scene->root, ETTIN_PLUGIN_FAULT,
        "scene manager \"%s\" narrowed a cull by %u planes; they must exist, and "
        "be %d at most",
        scene->index.choice.factory->metadata.type_name, count, ETTIN_MAX_NARROWING_PLANES);
}

void ettin_lod_chooser_begin(ettin_lod_chooser *chooser, const ettin_camera *camera,
                             const ettin_volume *volume) {
    chooser->camera = camera->belonging.scene->index.vtable.choose_lod ? camera : NULL;
    if (chooser->camera) chooser->frustum = ettin_volume_frustum(volume);
}

uint32_t ettin_choose_lod(const ettin_lod_chooser *chooser, uint32_t item) {
    const ettin_scene *scene = chooser->camera->belonging.scene;
    if (!scene->styles.gradings[scene->objects.records[item].style].coarser_count ||
        scene->objects.records[item].flags & ETTIN_OBJECT_UNBOUNDED)
        return ETTIN_LOD_BY_SIZE;
    return scene->index.vtable.choose_lod(scene->index.manager, chooser->camera, &chooser->frustum,
                                          item);
}
