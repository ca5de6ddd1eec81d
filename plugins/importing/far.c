// Keeps the precision of a file in map coordinates.
#include "importing/far.h"

#include "importing/placement.h"

void import_set_position(import_job *job, ettin_node node, vec3d position) {
    const ettin_vec3 rounded = vec3d_round(position);
    job->has_far_nodes |= import_is_far(position);
    if (job_ok(job))
        job_check(job, vec3d_is_zero(vec3d_sub(position, vec3d_from(rounded)))
                           ? ettin_node_set_position(job->scene, node, rounded)
                           : ettin_node_set_precise_position(job->scene, node, position));
}

ettin_node import_offset_node(import_job *job, ettin_node parent, vec3d offset) {
    if (vec3d_is_zero(offset)) return parent;
    const ettin_node node =
        import_node(job, (ettin_node_desc){.parent = parent, .scale = {1, 1, 1}});
    import_set_position(job, node, offset);
    return node;
}

static bool moves_a_child(const ettin_scene *scene, const ettin_animation *animation,
                          ettin_node top) {
    const ettin_animation_desc *desc = ettin_animation_describe(animation);
    for (uint32_t i = 0; i < desc->track_count; i++)
        if (desc->tracks[i].target == ETTIN_TRACK_POSITION &&
            ettin_node_parent(scene, desc->tracks[i].node).index == top.index)
            return true;
    return false;
}

// Whether anything but its children's positions is measured from it.
static bool must_stay(const ettin_scene *scene, ettin_node top) {
    for (const ettin_camera *each = NULL; (each = ettin_scene_next_camera(scene, each));)
        if (ettin_camera_describe(each).node.index == top.index) return true;
    for (const ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));)
        if (moves_a_child(scene, each, top)) return true;
    return ettin_node_first_object(scene, top).generation;
}

// A node that only holds others is often at zero, wherever they are.
static vec3d find_contents(ettin_scene *scene, ettin_node top) {
    point_spread spread = {0};
    for (ettin_node node = top; (node = ettin_node_next_below(scene, top, node)).generation;) {
        if (ettin_node_first_child(scene, node).generation &&
            !ettin_node_first_object(scene, node).generation)
            continue;
        const ettin_transform world = ettin_node_world_transform(scene, node);
        spread_add(&spread, vec3d_column(&world, 3));
    }
    return spread_offset(spread, IMPORT_FAR);
}

void import_recentre(import_job *job) {
    ettin_scene *scene = job->scene;
    const ettin_node top = job->import->top;
    if (!job_ok(job) || !job->has_far_nodes || !job_check(job, ettin_scene_update(scene)) ||
        must_stay(scene, top))
        return;
    const vec3d offset = find_contents(scene, top);
    if (vec3d_is_zero(offset)) return;
    job_check(job, ettin_node_set_precise_position(scene, top, offset));
    for (ettin_node child = ettin_node_first_child(scene, top); child.generation && job_ok(job);
         child = ettin_node_next_sibling(scene, child))
        job_check(job,
                  ettin_node_set_precise_position(
                      scene, child, vec3d_sub(ettin_node_precise_position(scene, child), offset)));
}
