// Setting and getting where nodes are.
#include "base/finite.h"
#include "ettin/node.h"
#include "ettin/object.h"
#include "scene/store/node_table.h"
#include "scene/store/precise.h"

#include "cull/vec3d.h"
#include <math.h>

static ettin_status refuse_value(ettin_scene *scene, ettin_node node, const char *what) {
    return ettin_fail(scene->root, ETTIN_INVALID, "the %s for node %u \"%s\" is NULL or not finite",
                      what, node.index, ettin_labels_name(&scene->nodes.labels, node.index));
}

static ettin_status check_pose_edit(ettin_scene *scene, ettin_node node, const ettin_pose *pose) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    return pose && ETTIN_IS_FINITE(*pose) ? ETTIN_OK : refuse_value(scene, node, "pose");
}

static inline void write_pose(ettin_scene *scene, uint32_t node, const ettin_pose *pose) {
    scene->nodes.motions[node].pose = *pose;
    ettin_node_mark_moved(scene, node);
}

static __attribute__((noinline, cold)) ettin_status
set_pose_with_care(ettin_scene *scene, ettin_node node, const ettin_pose *pose) {
    ETTIN_TRY(check_pose_edit(scene, node, pose));
    write_pose(scene, node.index, pose);
    return ETTIN_OK;
}

// The hottest call in the API, so its usual path calls nothing and needs no stack frame.
ettin_status ettin_node_set_pose(ettin_scene *scene, ettin_node node, const ettin_pose *pose) {
    if (!scene || !pose || !ettin_node_lives(scene, node) || !ETTIN_IS_FINITE(*pose) ||
        ettin_thread_is_in_callback())
        return set_pose_with_care(scene, node, pose);
    write_pose(scene, node.index, pose);
    return ETTIN_OK;
}

static ettin_pose local_pose(const ettin_scene *scene, ettin_node node) {
    return scene->nodes.motions[node.index].pose;
}

ettin_status ettin_node_set_position(ettin_scene *scene, ettin_node node, ettin_vec3 position) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    if (!ETTIN_IS_FINITE(position)) return refuse_value(scene, node, "position");
    scene->nodes.motions[node.index].pose.position = position;
    ettin_node_mark_moved(scene, node.index);
    return ETTIN_OK;
}

ettin_status ettin_node_set_orientation(ettin_scene *scene, ettin_node node,
                                        ettin_quat orientation) {
    ETTIN_TRY(ettin_check_node(scene, node));
    return ettin_node_set_pose(scene, node,
                               &(ettin_pose){local_pose(scene, node).position, orientation});
}

ettin_status ettin_node_set_scale(ettin_scene *scene, ettin_node node, ettin_vec3 scale) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    if (!ETTIN_IS_FINITE(scale)) return refuse_value(scene, node, "scale");
    scene->nodes.frames[node.index].scale = scale;
    ettin_node_mark_moved(scene, node.index);
    return ETTIN_OK;
}

// The map from the world to the space of the node's parent. For a top-level node it needs no
// update.
static ettin_status world_to_parent(ettin_scene *scene, ettin_node node, ettin_transform *inverse) {
    const uint32_t parent = scene->nodes.mounts[node.index].parent;
    if (parent) ETTIN_TRY(ettin_scene_update(scene));
    if (ettin_transform_invert(scene->nodes.frames[parent].world, inverse)) return ETTIN_OK;
    return ettin_fail(scene->root, ETTIN_INVALID,
                      "node %u cannot be placed in world space: an ancestor has a scale of zero",
                      node.index);
}

static ettin_status check_space(ettin_scene *scene, ettin_space space) {
    if ((unsigned)space <= ETTIN_SPACE_WORLD) return ETTIN_OK;
    return ettin_fail(scene->root, ETTIN_INVALID, "%d is not an ettin_space", (int)space);
}

ettin_status ettin_node_translate(ettin_scene *scene, ettin_node node, ettin_vec3 offset,
                                  ettin_space space) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    ETTIN_TRY(check_space(scene, space));
    const ettin_pose pose = local_pose(scene, node);
    if (space == ETTIN_SPACE_LOCAL) offset = ettin_quat_rotate(pose.orientation, offset);
    if (space == ETTIN_SPACE_WORLD) {
        ettin_transform inverse;
        ETTIN_TRY(world_to_parent(scene, node, &inverse));
        offset = ettin_transform_vector(inverse, offset);
    }
    if (scene->nodes.anchor_count) {
        const ettin_anchor now = ettin_anchor_of(&scene->nodes, node.index);
        return ettin_set_anchor(scene, node.index,
                                ettin_anchor_add(&now, &(ettin_anchor){vec3d_from(offset)}));
    }
    const ettin_vec3 p = pose.position;
    return ettin_node_set_position(scene, node,
                                   vec3d_round(vec3d_add(vec3d_from(p), vec3d_from(offset))));
}

ettin_status ettin_node_rotate(ettin_scene *scene, ettin_node node, ettin_quat rotation,
                               ettin_space space) {
    ETTIN_TRY(check_pose_edit(scene, node, &(ettin_pose){.orientation = rotation}));
    ETTIN_TRY(check_space(scene, space));
    const ettin_quat now = local_pose(scene, node).orientation;
    if (space == ETTIN_SPACE_LOCAL)
        return ettin_node_set_orientation(scene, node, ettin_quat_multiply(now, rotation));
    if (space == ETTIN_SPACE_WORLD) {
        // The same turn about the axis as the parent sees it, which a mirror reverses.
        ettin_transform inverse;
        ETTIN_TRY(world_to_parent(scene, node, &inverse));
        const ettin_quat q = ettin_quat_normalize(rotation);
        const float angle = 2 * atan2f(sqrtf(q.x * q.x + q.y * q.y + q.z * q.z), q.w);
        rotation =
            ettin_quat_from_axis_angle(ettin_transform_vector(inverse, (ettin_vec3){q.x, q.y, q.z}),
                                       ettin_transform_is_mirrored(inverse) ? -angle : angle);
    }
    return ettin_node_set_orientation(scene, node, ettin_quat_multiply(rotation, now));
}

ettin_status ettin_node_look_at(ettin_scene *scene, ettin_node node, ettin_vec3 target,
                                ettin_vec3 up) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    if (!ETTIN_IS_FINITE(target) || !ETTIN_IS_FINITE(up))
        return refuse_value(scene, node, "target or up");
    ettin_transform inverse;
    ETTIN_TRY(world_to_parent(scene, node, &inverse));
    if (up.x == 0 && up.y == 0 && up.z == 0) up.y = 1;

    const vec3d from = ettin_precise_world_position(&scene->nodes, node.index);
    const ettin_vec3 direction = vec3d_round(vec3d_sub(vec3d_from(target), from));
    return ettin_node_set_orientation(scene, node,
                                      ettin_quat_look(ettin_transform_vector(inverse, direction),
                                                      ettin_transform_vector(inverse, up)));
}

ettin_status ettin_node_set_world_pose(ettin_scene *scene, ettin_node node,
                                       const ettin_pose *pose) {
    ETTIN_TRY(check_pose_edit(scene, node, pose));
    ettin_transform inverse;
    ETTIN_TRY(world_to_parent(scene, node, &inverse));
    const ettin_vec3 forward = ettin_quat_rotate(pose->orientation, (ettin_vec3){0, 0, -1});
    const ettin_vec3 up = ettin_quat_rotate(pose->orientation, (ettin_vec3){0, 1, 0});
    const ettin_pose local = {
        ettin_transform_point(inverse, pose->position),
        ettin_quat_look(ettin_transform_vector(inverse, forward),
                        ettin_transform_vector(inverse, up)),
    };
    const uint32_t parent = scene->nodes.mounts[node.index].parent;
    if (!parent || !scene->nodes.anchor_count) return ettin_node_set_pose(scene, node, &local);

    const ettin_anchor point = {vec3d_from(pose->position)};
    ETTIN_TRY(ettin_set_anchor(scene, node.index, ettin_anchor_into(&scene->nodes, parent, point)));
    return ettin_node_set_orientation(scene, node, local.orientation);
}

ettin_pose ettin_node_pose(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return (ettin_pose){0};
    ettin_pose pose = local_pose(scene, node);
    ettin_quat *q = &pose.orientation;
    if (q->x == 0 && q->y == 0 && q->z == 0 && q->w == 0) q->w = 1;
    return pose;
}

ettin_vec3 ettin_node_scale(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return (ettin_vec3){0};
    return scene->nodes.frames[node.index].scale;
}

static bool can_read_world(ettin_scene *scene, ettin_node node) {
    return ettin_check_node(scene, node) == ETTIN_OK && ettin_scene_update(scene) == ETTIN_OK;
}

ettin_transform ettin_node_world_transform(ettin_scene *scene, ettin_node node) {
    return can_read_world(scene, node) ? scene->nodes.frames[node.index].world
                                       : (ettin_transform){0};
}

ettin_pose ettin_node_world_pose(ettin_scene *scene, ettin_node node) {
    ettin_pose pose = {0};
    ettin_vec3 scale;
    if (can_read_world(scene, node))
        ettin_transform_decompose(scene->nodes.frames[node.index].world, &pose, &scale);
    return pose;
}

ettin_box ettin_node_world_bounds(ettin_scene *scene, ettin_node node) {
    ettin_box bounds = ettin_box_empty();
    if (!can_read_world(scene, node)) return bounds;
    for (uint32_t item = scene->nodes.mounts[node.index].first_object; item;
         item = scene->objects.siblings[item].next)
        bounds = ettin_box_merge(
            bounds, ettin_object_world_bounds(scene, ettin_object_handle(scene, item)));
    return bounds;
}
