// Swapping one scene manager for another.
#include "scene/store/markers.h"
#include "scene/store/object_table.h"
#include "scene/update/update.h"

static ettin_status fill_index(ettin_scene *scene, ettin_index *index) {
    ETTIN_TRY(ettin_index_reserve(scene->root, index, scene->objects.count));
    for (uint32_t item = 1; item < scene->objects.detail_count; item++)
        if (ettin_is_marker(scene, item)) ETTIN_TRY(ettin_index_place_marker(scene, index, item));
    ettin_change_block block;
    for (uint32_t item = 1; item < scene->objects.count;) {
        for (block.count = 0; item < scene->objects.count && block.count < ETTIN_BLOCK_SIZE;
             item++) {
            const ettin_box box = ettin_object_measure(scene, item);
            if (ettin_box_is_empty(box) || !ettin_fits_index(&box)) continue;
            block.tags[block.count] = ettin_tag_of(scene, item);
            block.boxes[block.count++] = box;
        }
        ETTIN_TRY(ettin_index_update(scene->root, index, block.tags, block.boxes, block.count));
    }
    return ettin_index_end_update(scene->root, index);
}

// A manager that fails its updates must not stand in the way of its own replacement. The scene
// settles without it, and all is left to be filed again, by whichever manager comes out of the
// swap.
static ettin_status update_despite_manager(ettin_scene *scene) {
    ettin_status status = ettin_scene_update(scene);
    if (status == ETTIN_OK || status == ETTIN_OUT_OF_MEMORY) return status;
    scene->index.is_bypassed = true;
    status = ettin_scene_update(scene);
    scene->index.is_bypassed = false;
    for (uint32_t item = 1; item < scene->objects.count; item++) ettin_object_touch(scene, item);
    return status;
}

ettin_status ettin_scene_build_index(ettin_scene *scene, const ettin_manager_choice *choice,
                                     ettin_index *index) {
    *index = (ettin_index){0};
    ETTIN_TRY(update_despite_manager(scene));
    ETTIN_TRY(ettin_index_create(scene, choice, index));
    const ettin_status status = fill_index(scene, index);
    if (status != ETTIN_OK) ettin_index_destroy(scene->root, index);
    return status;
}

void ettin_scene_adopt_index(ettin_scene *scene, const ettin_index *index) {
    for (ettin_belonging *camera = scene->first_belonging[ETTIN_BELONGING_CAMERA]; camera;
         camera = camera->next)
        camera->class->leave_manager(camera);
    ettin_index_destroy(scene->root, &scene->index);
    scene->index = *index;
}
