// Frustums, and where shapes lie in them.
#include "cull/solid.h"
#include "cull/volume.h"

// More than a frustum's planes and corners lost, relatively, on being rounded to floats.
#define ROUNDING (2 * (double)FLT_EPSILON)

static bool place_lens(const ettin_lens *lens, const ettin_pose *pose, ettin_volume *volume) {
    const ettin_transform placement =
        ettin_transform_compose(pose ? *pose : (ettin_pose){0}, (ettin_vec3){1, 1, 1});
    return ettin_volume_from_lens(lens ? lens : &(ettin_lens){0}, &placement, (ettin_plane){0},
                                  volume);
}

bool ettin_frustum_from_lens(const ettin_lens *lens, const ettin_pose *pose,
                             ettin_frustum *frustum) {
    ettin_volume volume;
    if (!frustum || !place_lens(lens, pose, &volume)) return false;
    *frustum = ettin_volume_frustum(&volume);
    return true;
}

bool ettin_frustum_from_matrix(const ettin_mat4 *world_to_clip, ettin_depth_range range,
                               ettin_frustum *frustum) {
    static const ettin_mat4 identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    ettin_volume volume;
    if (!world_to_clip || !frustum) return false;
    if (!ettin_volume_from_matrices(&identity, world_to_clip, range, &volume)) return false;
    *frustum = ettin_volume_frustum(&volume);
    return true;
}

bool ettin_lens_projection(const ettin_lens *lens, ettin_depth_range range,
                           ettin_mat4 *projection) {
    ettin_volume volume;
    ettin_mat4 view;
    if (!projection || (unsigned)range > ETTIN_DEPTH_REVERSED) return false;
    if (!place_lens(lens, NULL, &volume)) return false;
    ettin_volume_matrices(&volume, range, &view, projection);
    return true;
}

static double rounding_in_dot(vec3d a, vec3d b) {
    return ROUNDING * vec3d_dot(vec3d_abs(a), vec3d_abs(b));
}

static ettin_containment test_planes(const ettin_frustum *frustum, const solid *shape) {
    ettin_containment result = ETTIN_INSIDE;
    for (unsigned i = 0; i < ETTIN_PLANE_COUNT; i++) {
        if (!(frustum->plane_mask >> i & 1)) continue;
        const vec3d normal = vec3d_from(frustum->planes[i].normal);
        const double offset = frustum->planes[i].offset;
        if (vec3d_dot(normal, solid_nearest(shape, normal)) + offset >= 0) continue;
        const vec3d deepest = solid_farthest(shape, normal);
        if (vec3d_dot(normal, deepest) + offset < -rounding_in_dot(normal, deepest))
            return ETTIN_OUTSIDE;
        result = ETTIN_INTERSECT;
    }
    return result;
}

static bool separates(vec3d axis, const vec3d corners[8], const solid *box) {
    const double low = vec3d_dot(axis, solid_nearest(box, axis));
    const double high = vec3d_dot(axis, solid_farthest(box, axis));
    bool all_below = true, all_above = true;
    for (int i = 0; i < 8 && (all_below || all_above); i++) {
        const double at = vec3d_dot(axis, corners[i]), doubt = rounding_in_dot(axis, corners[i]);
        all_below &= at + doubt < low;
        all_above &= at - doubt > high;
    }
    return all_below || all_above;
}

// The separating axes that the frustum's planes leave untried: the box's faces, then its edges
// crossed with the frustum's. Without them, most large boxes that are kept are not in view.
static bool corners_exclude(const ettin_frustum *frustum, const solid *box) {
    static const uint8_t edges[6][2] = {{0, 4}, {1, 5}, {2, 6}, {3, 7}, {4, 5}, {4, 6}};
    const vec3d axes[3] = {box->axes.x, box->axes.y, box->axes.z};
    vec3d corners[8];
    for (int i = 0; i < 8; i++) corners[i] = vec3d_from(frustum->corners[i]);
    for (int i = 0; i < 3; i++)
        if (separates(vec3d_cross(axes[i], axes[(i + 1) % 3]), corners, box)) return true;
    for (int e = 0; e < 6; e++) {
        const vec3d edge = vec3d_sub(corners[edges[e][1]], corners[edges[e][0]]);
        for (int i = 0; i < 3; i++)
            if (separates(vec3d_cross(edge, axes[i]), corners, box)) return true;
    }
    return false;
}

static ettin_containment test_box(const ettin_frustum *frustum, const solid *box) {
    if (!solid_is_finite(box)) return ETTIN_INTERSECT;
    const ettin_containment result = test_planes(frustum, box);
    if (result != ETTIN_INTERSECT || !frustum->has_corners) return result;
    return corners_exclude(frustum, box) ? ETTIN_OUTSIDE : ETTIN_INTERSECT;
}

ettin_containment ettin_frustum_test_point(const ettin_frustum *frustum, ettin_vec3 point) {
    return ettin_frustum_test_sphere(frustum, (ettin_sphere){point, 0});
}

ettin_containment ettin_frustum_test_sphere(const ettin_frustum *frustum, ettin_sphere sphere) {
    if (!frustum) return ETTIN_INTERSECT;
    if (sphere.radius < 0) return ETTIN_OUTSIDE;
    const solid shape = solid_from_sphere(sphere, frustum->eye);
    return solid_is_finite(&shape) ? test_planes(frustum, &shape) : ETTIN_INTERSECT;
}

ettin_containment ettin_frustum_test_box(const ettin_frustum *frustum, ettin_box box) {
    if (!frustum) return ETTIN_INTERSECT;
    if (ettin_box_is_empty(box)) return ETTIN_OUTSIDE;
    const solid shape = solid_from_box(box, frustum->eye);
    return test_box(frustum, &shape);
}

ettin_containment ettin_frustum_test_oriented_box(const ettin_frustum *frustum,
                                                  ettin_oriented_box box) {
    if (!frustum) return ETTIN_INTERSECT;
    const solid shape = solid_from_oriented_box(box, frustum->eye);
    return test_box(frustum, &shape);
}
