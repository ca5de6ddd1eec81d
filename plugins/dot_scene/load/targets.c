// Turns a node to its look target. One that tracks another node is aimed at it once, here.
#include "load/loader.h"

#include <cglm/vec3.h>
#include <math.h>

const ettin_vec3 ahead = {0, 0, -1};

static ettin_quat shortest_turn(ettin_vec3 from, ettin_vec3 to) {
    vec3 start = {from.x, from.y, from.z};
    vec3 end = {to.x, to.y, to.z};
    vec3 axis;
    glm_vec3_cross(start, end, axis);
    const float sine = glm_vec3_norm(axis);
    const float cosine = glm_vec3_dot(start, end);
    // Opposite directions: turn about the vertical, if that is square to them.
    if (sine == 0) glm_vec3_copy(from.y ? (vec3){from.y, -from.x, 0} : GLM_YUP, axis);
    return ettin_quat_from_axis_angle((ettin_vec3){axis[0], axis[1], axis[2]},
                                      sine == 0 && cosine == 0 ? 0 : atan2f(sine, cosine));
}

static ettin_vec3 seen_from(node_transform eye, vec3d point) {
    const ettin_quat turn = eye.orientation;
    return ettin_quat_rotate((ettin_quat){-turn.x, -turn.y, -turn.z, turn.w},
                             vec3d_round(vec3d_sub(point, eye.precise)));
}

// The way from the node to its target, in the node's own space. Zero if there is none.
static ettin_vec3 find_direction(scene_loader *loader, const xml_element *element,
                                 const placed_node *placed) {
    enum { LOCAL, PARENT, WORLD };
    static const char *const spaces[] = {"local", "parent", "world", NULL};
    import_job *job = &loader->job;
    const char *name = xml_attribute(element, "nodeName", "");
    const uint32_t other = *name ? node_with_name(loader, name) : 0;
    if (other) {
        node_transform offset = identity_transform;
        offset.precise = xml_vec3d(job, xml_child(element, "offset"));
        return seen_from(placed->derived,
                         combine_transforms(loader->placed[other].derived, offset).precise);
    }
    if (*name) {
        job_warn(job, "line %u: the target \"%s\" is missing", element->line, name);
        return (ettin_vec3){0};
    }
    const vec3d target = xml_vec3d(job, xml_child(element, "position"));
    const uint32_t space = xml_choice(element, "relativeTo", spaces, PARENT);
    if (space == LOCAL) return vec3d_round(target);
    return seen_from(space == PARENT ? placed->local : placed->derived, target);
}

const xml_element *find_target(const xml_element *owner) {
    const xml_element *tracked = xml_child(owner, "trackTarget");
    return tracked ? tracked : xml_child(owner, "lookTarget");
}

void aim_node(scene_loader *loader, const xml_element *target, uint32_t place, ettin_vec3 front) {
    import_job *job = &loader->job;
    placed_node *placed = &loader->placed[place];
    const ettin_quat turn = shortest_turn(front, find_direction(loader, target, placed));
    placed->local.orientation = ettin_quat_multiply(placed->local.orientation, turn);
    placed->derived.orientation = ettin_quat_multiply(placed->derived.orientation, turn);
    if (job_ok(job))
        job_check(job, ettin_node_rotate(job->scene, placed->node, turn, ETTIN_SPACE_LOCAL));
}

void aim_nodes(scene_loader *loader) {
    bool any_turned = false;
    for (uint32_t i = 1; i < loader->document.count; i++) {
        const xml_element *element = &loader->document.elements[i];
        if (!element->mark || element->mark == xml_parent(element)->mark) continue;
        placed_node *placed = &loader->placed[element->mark];
        if (any_turned)
            placed->derived =
                combine_transforms(loader->placed[placed->parent].derived, placed->local);
        const xml_element *target = xml_is(element, "node") ? find_target(element) : NULL;
        if (!target) continue;
        const xml_element *front = xml_child(target, "localDirection");
        aim_node(loader, target, element->mark, xml_vec3(&loader->job, front, ahead));
        any_turned = true;
    }
}
