// What follows from a face's corners and terms.
#include "cull/occlusion/face.h"

#include <float.h>

// Keeps the areas of boxes round faces within a float's range.
#define FARTHEST 1e18
// As a share of a distance or size: far more than an entity's bounds are rounded by.
#define RANGE_MARGIN 1e-3

static bool runs_along(vec3d run, int axis) {
    return vec3d_at(run, (axis + 1) % 3) == 0 && vec3d_at(run, (axis + 2) % 3) == 0;
}

static uint8_t end_way(const vec3d corners[4], int edge) {
    const vec3d left = vec3d_sub(corners[edge], corners[(edge + 3) % 4]);
    const vec3d right = vec3d_sub(corners[(edge + 1) % 4], corners[(edge + 2) % 4]);
    const int axis = vec3d_major_axis(left);
    if (!runs_along(left, axis) || !runs_along(right, axis) || !(vec3d_dot(left, right) > 0))
        return ETTIN_NO_WAY;
    return (uint8_t)(2 * axis + (vec3d_at(left, axis) < 0));
}

bool ettin_face_shape(ettin_face *face, const vec3d corners[4], vec3d doubt) {
    const vec3d area =
        vec3d_cross(vec3d_sub(corners[2], corners[0]), vec3d_sub(corners[3], corners[1]));
    if (vec3d_is_zero(area)) return false;
    face->normal = vec3d_round(vec3d_normalize(area));

    const vec3d normal = vec3d_from(face->normal);
    double warp = 0, shortest = INFINITY;
    for (int i = 0; i < 4; i++) {
        if (!(vec3d_dot(corners[i], corners[i]) < FARTHEST * FARTHEST)) return false;
        for (int axis = 0; axis < 3; axis++) face->corners[axis][i] = vec3d_at(corners[i], axis);
        face->end_ways[i] = end_way(corners, i);
        const double height = fabs(vec3d_dot(normal, vec3d_sub(corners[i], corners[0])));
        if (height > warp) warp = height;
        const vec3d run = vec3d_sub(corners[(i + 1) % 4], corners[i]);
        if (i < face->corner_count && vec3d_dot(run, run) < shortest)
            shortest = vec3d_dot(run, run);
    }
    face->shortest_edge = (float)sqrt(shortest);
    face->thickness = (float)((warp + vec3d_dot(vec3d_abs(normal), doubt)) * (1 + FLT_EPSILON));
    return true;
}

ettin_box ettin_face_bounds(const ettin_face *face) {
    vec3d min = ettin_face_corner(face, 0), max = min;
    for (int i = 1; i < 4; i++) {
        min = vec3d_min(min, ettin_face_corner(face, i));
        max = vec3d_max(max, ettin_face_corner(face, i));
    }
    return (ettin_box){vec3d_round(min), vec3d_round(max)};
}

// Each entity that the face stands for has a point of its bounds within this distance of the eye.
static double distance_to_owners(const ettin_face *face, vec3d eye) {
    const ettin_box box = ettin_face_bounds(face);
    const vec3d below = vec3d_sub(vec3d_from(box.min), eye);
    const vec3d above = vec3d_sub(eye, vec3d_from(box.max));
    const vec3d offset =
        face->height ? vec3d_min(below, above) : vec3d_max(vec3d_max(below, above), (vec3d){0});
    return vec3d_length(offset) * (1 + RANGE_MARGIN) + 8 * FLT_EPSILON * vec3d_length(eye);
}

bool ettin_face_is_in_range(const ettin_face *face, const ettin_occlusion_view *view) {
    const double distance = distance_to_owners(face, vec3d_load(view->volume->eye));
    if (distance > view->draw_distance || distance > face->terms.draw_distance) return false;
    // Size goes by the depth of an entity's centre, which is at most its radius farther.
    const double radius = face->terms.radius, least = view->least_radius * (1 + RANGE_MARGIN);
    return view->volume->orthographic ? radius >= least : radius * (1 - least) >= least * distance;
}
