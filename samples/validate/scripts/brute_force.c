// Plain geometry, with a margin for the rounding of 32-bit floats.
#include "brute_force.h"

#include <ettin/vec3d.h>

// Relative to the size of the numbers involved: some eighty steps of a float.
#define ROUNDING 1e-5
// Squares of lengths below this underflow a float.
#define TINY 1e-18

static vec3d nearest_in(ettin_box box, vec3d point) {
    return vec3d_min(vec3d_max(point, vec3d_from(box.min)), vec3d_from(box.max));
}

static expectation membership(bool may, bool must) {
    return (expectation){may ? 0 : INFINITY, must ? 0 : INFINITY};
}

static expectation within(double limit, double least, double most) {
    return (expectation){least <= limit ? least : INFINITY, most <= limit ? most : INFINITY};
}

bool boxes_touch(ettin_box a, ettin_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

bool is_remote(ettin_box box) {
    return !boxes_touch(box, (ettin_box){{-1e18F, -1e18F, -1e18F}, {1e18F, 1e18F, 1e18F}});
}

expectation expect_in_box(ettin_box region, ettin_box box) {
    const bool touches = !ettin_box_is_empty(region) && boxes_touch(region, box);
    return membership(touches, touches);
}

// How the part of the box that is farthest in front of a plane stands to it. The plane is relative
// to `origin`.
static expectation expect_in_plane(ettin_plane plane, vec3d origin, ettin_box box) {
    const vec3d normal = vec3d_from(plane.normal), min = vec3d_from(box.min),
                max = vec3d_from(box.max);
    double height = plane.offset, magnitude = fabs(height);
    for (int i = 0; i < 3; i++) {
        const double farthest = vec3d_at(normal, i) > 0 ? vec3d_at(max, i) : vec3d_at(min, i);
        if (vec3d_at(normal, i) != 0)
            height += vec3d_at(normal, i) * (farthest - vec3d_at(origin, i));
        magnitude += fabs(vec3d_at(min, i)) + fabs(vec3d_at(max, i)) + fabs(vec3d_at(origin, i));
    }
    const double margin = ROUNDING * magnitude + TINY;
    return membership(height >= -margin, height >= margin);
}

expectation expect_in_planes(const ettin_plane *planes, uint32_t count, ettin_box box) {
    expectation all = {0};
    for (uint32_t i = 0; i < count; i++) {
        const expectation one = expect_in_plane(planes[i], (vec3d){0}, box);
        all = (expectation){fmax(all.least, one.least), fmax(all.most, one.most)};
    }
    return all;
}

expectation expect_near_point(ettin_vec3 point, double limit, ettin_box box) {
    const double distance =
        vec3d_length(vec3d_sub(nearest_in(box, vec3d_from(point)), vec3d_from(point)));
    const double margin = distance > 0 ? ROUNDING * distance + TINY : 0;
    return within(limit, distance - margin, distance + margin);
}

// Where a ray enters the box once each face is moved outwards by `growth` of its margin.
static double ray_entry(ettin_ray ray, ettin_box box, double growth) {
    const vec3d origin = vec3d_from(ray.origin), direction = vec3d_from(ray.direction);
    const vec3d min = vec3d_sub(vec3d_from(box.min), origin),
                max = vec3d_sub(vec3d_from(box.max), origin);
    double enter = 0, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double low = vec3d_at(min, i) * (1 - copysign(ROUNDING, vec3d_at(min, i)) * growth);
        const double high = vec3d_at(max, i) * (1 + copysign(ROUNDING, vec3d_at(max, i)) * growth);
        const double speed = vec3d_at(direction, i) / vec3d_length(direction);
        if (speed == 0 && (low > 0 || high < 0)) return INFINITY;
        if (speed == 0) continue;
        enter = fmax(enter, (speed > 0 ? low : high) / speed);
        leave = fmin(leave, (speed > 0 ? high : low) / speed);
    }
    return enter <= leave ? enter : INFINITY;
}

expectation expect_on_ray(ettin_ray ray, double limit, ettin_box box) {
    return within(limit, ray_entry(ray, box, 1) - TINY, ray_entry(ray, box, -1) + TINY);
}

// False only if the polygon is surely clear of the line of sight.
static bool may_block(ettin_polygon polygon, vec3d eye, vec3d point) {
    const vec3d sight = vec3d_sub(point, eye), first = vec3d_from(polygon.corners[0]);
    const double margin =
        10 * ROUNDING * (vec3d_length(eye) + vec3d_length(point) + vec3d_length(first));
    vec3d normal = {0};
    bool passes_left = false, passes_right = false;
    for (uint32_t i = 0; i < polygon.corner_count; i++) {
        const vec3d a = vec3d_from(polygon.corners[i]);
        const vec3d b = vec3d_from(polygon.corners[(i + 1) % polygon.corner_count]);
        const vec3d across = vec3d_cross(vec3d_sub(b, a), sight);
        const double side = vec3d_dot(across, vec3d_sub(a, eye));
        passes_left |= side > margin * vec3d_length(across);
        passes_right |= side < -margin * vec3d_length(across);
        normal = vec3d_add_scaled(normal, vec3d_cross(vec3d_sub(a, first), vec3d_sub(b, first)), 1);
    }
    if (passes_left && passes_right) return false;

    const double from = vec3d_dot(normal, vec3d_sub(eye, first)),
                 to = vec3d_dot(normal, vec3d_sub(point, first));
    return from * to <= 0 || fmin(fabs(from), fabs(to)) <= margin * vec3d_length(normal);
}

static bool is_in_sight(const ettin_frustum *frustum, const blockers *occluders, vec3d point) {
    vec3d eye = vec3d_from(frustum->eye);
    const vec3d relative = vec3d_sub(point, eye), forward = vec3d_from(frustum->forward);
    const double margin = ROUNDING * (vec3d_length(eye) + vec3d_length(point)) + TINY;
    if (!isfinite(margin)) return false;
    for (int i = 0; i < ETTIN_PLANE_COUNT; i++) {
        const ettin_plane plane = frustum->planes[i];
        if (frustum->plane_mask >> i & 1 &&
            vec3d_dot(vec3d_from(plane.normal), relative) + plane.offset < margin)
            return false;
    }
    if (frustum->orthographic)
        eye = vec3d_add_scaled(point, forward, -vec3d_dot(relative, forward));
    for (uint32_t i = 0; i < occluders->count; i++)
        if (may_block(occluders->polygons[i], eye, point)) return false;
    return true;
}

// Tries the corners, the centre, and the points nearest to the middle of the view.
static bool shows_a_point(const ettin_frustum *frustum, const blockers *occluders, ettin_box box) {
    for (int i = 0; i < 8; i++) {
        const ettin_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                   i & 4 ? box.max.z : box.min.z};
        const vec3d ahead =
            vec3d_add_scaled(vec3d_from(frustum->eye), vec3d_from(frustum->forward), pow(4, i));
        if (is_in_sight(frustum, occluders, vec3d_from(corner)) ||
            is_in_sight(frustum, occluders, nearest_in(box, ahead)))
            return true;
    }
    const vec3d diagonal = vec3d_sub(vec3d_from(box.max), vec3d_from(box.min));
    return is_in_sight(frustum, occluders, vec3d_add_scaled(vec3d_from(box.min), diagonal, 0.5));
}

expectation expect_in_view(const ettin_frustum *frustum, const blockers *occluders, ettin_box box) {
    for (int i = 0; i < ETTIN_PLANE_COUNT; i++)
        if (frustum->plane_mask >> i & 1 &&
            isinf(expect_in_plane(frustum->planes[i], vec3d_from(frustum->eye), box).least))
            return membership(false, false);
    return membership(true, shows_a_point(frustum, occluders, box));
}
