// Moving a scene's origin: all that is measured from it is rounded afresh from its anchor.
#include "ettin/origin.h"

#include "base/finite.h"
#include "scene/animation/animation.h"
#include "scene/store/node_table.h"
#include "scene/store/precise.h"
#include "scene/update/update.h"

static bool is_untouched(const ettin_node_table *nodes, uint32_t node) {
    const ettin_vec3 at = nodes->motions[node].pose.position, scale = nodes->frames[node].scale;
    const ettin_quat turn = nodes->motions[node].pose.orientation;
    const bool moved = at.x || at.y || at.z || turn.x || turn.y || turn.z || scale.x != 1 ||
                       scale.y != 1 || scale.z != 1;
    return !moved && !nodes->mounts[node].parent && !nodes->mounts[node].first_object &&
           !*ettin_labels_name(&nodes->labels, node);
}

// Steps through the nodes that follow the origin. Start with 0.
static uint32_t next_to_shift(const ettin_scene *scene, uint32_t node) {
    const ettin_node_table *nodes = &scene->nodes;
    do {
        if (ettin_node_stands_for_origin(scene, node) && nodes->first_children[node]) {
            node = nodes->first_children[node];
            continue;
        }
        if (node && !nodes->siblings[node].next) node = nodes->mounts[node].parent;
        if (node) node = nodes->siblings[node].next;
    } while (node && ettin_node_stands_for_origin(scene, node));
    return node;
}

static ettin_status prepare_nodes(ettin_scene *scene, vec3d new_origin) {
    const ettin_node_table *nodes = &scene->nodes;
    // A node that the program has found and put to use is like any other from then on.
    if (ettin_node_lives(scene, scene->at_origin) && !is_untouched(nodes, scene->at_origin.index))
        scene->at_origin = (ettin_node){0};
    ettin_vec3 moved = vec3d_round(vec3d_add(scene->origin.high, new_origin));
    uint32_t highest = 0;
    for (uint32_t node = 0; ETTIN_IS_FINITE(moved) && (node = next_to_shift(scene, node));) {
        moved = vec3d_round(vec3d_sub(ettin_anchor_of(nodes, node).high, new_origin));
        if (node > highest) highest = node;
    }
    if (ETTIN_IS_FINITE(moved)) return ettin_anchors_reserve(scene, highest);
    return ettin_fail(scene->root, ETTIN_INVALID,
                      "the new origin is not finite, or too far from a node");
}

static ettin_status shift(ettin_scene *scene, const ettin_anchor *new_origin) {
    ETTIN_TRY(prepare_nodes(scene, new_origin->high));
    ETTIN_TRY(ettin_animations_prepare_shift(scene));
    // Everything is about to move, so an empty index is quicker to fill than this one to mend.
    ettin_index index;
    ETTIN_TRY(ettin_index_create(scene, &scene->index.choice, &index));
    ettin_scene_adopt_index(scene, &index);
    scene->contents = ettin_box_empty();

    scene->origin = ettin_anchor_add(&scene->origin, new_origin);
    ettin_node_table *nodes = &scene->nodes;
    for (uint32_t node = 0; (node = next_to_shift(scene, node));) {
        ettin_shift_point(&nodes->motions[node].pose.position, &nodes->anchors[node], new_origin);
        ettin_node_mark_moved(scene, node);
    }
    ettin_animations_shift(scene, new_origin);
    for (ettin_belonging *camera = scene->first_belonging[ETTIN_BELONGING_CAMERA]; camera;
         camera = camera->next)
        camera->class->shift(camera, new_origin);
    return ETTIN_OK;
}

ettin_status ettin_scene_shift_origin(ettin_scene *scene, ettin_vec3 new_origin) {
    ETTIN_TRY(ettin_check_edit(scene));
    return shift(scene, &(ettin_anchor){vec3d_from(new_origin)});
}

ettin_status ettin_scene_set_origin(ettin_scene *scene, ettin_vec3d origin) {
    ETTIN_TRY(ettin_check_edit(scene));
    const ettin_anchor step = ettin_anchor_subtract(&(ettin_anchor){origin}, &scene->origin);
    return shift(scene, &step);
}

ettin_vec3d ettin_scene_origin(const ettin_scene *scene) {
    return scene ? scene->origin.high : (ettin_vec3d){0};
}
