// Plain geometry, with a margin for the rounding of 32-bit floats.
#include "brute_force.h"

#include "vector.h"

// Relative to the size of the numbers involved: some eighty steps of a float.
#define ROUNDING 1e-5
// Squares of lengths below this underflow a float.
#define TINY 1e-18

static vector nearest_in(ettin_box box, vector point) {
    const vector min = widen(box.min), max = widen(box.max);
    for (int i = 0; i < 3; i++) point.axis[i] = fmin(fmax(point.axis[i], min.axis[i]), max.axis[i]);
    return point;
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
static expectation expect_in_plane(ettin_plane plane, vector origin, ettin_box box) {
    const vector normal = widen(plane.normal), min = widen(box.min), max = widen(box.max);
    double height = plane.offset, magnitude = fabs(height);
    for (int i = 0; i < 3; i++) {
        const double farthest = normal.axis[i] > 0 ? max.axis[i] : min.axis[i];
        if (normal.axis[i] != 0) height += normal.axis[i] * (farthest - origin.axis[i]);
        magnitude += fabs(min.axis[i]) + fabs(max.axis[i]) + fabs(origin.axis[i]);
    }
    const double margin = ROUNDING * magnitude + TINY;
    return membership(height >= -margin, height >= margin);
}

expectation expect_in_planes(const ettin_plane *planes, uint32_t count, ettin_box box) {
    expectation all = {0};
    for (uint32_t i = 0; i < count; i++) {
        const expectation one = expect_in_plane(planes[i], (vector){0}, box);
        all = (expectation){fmax(all.least, one.least), fmax(all.most, one.most)};
    }
    return all;
}

expectation expect_near_point(ettin_vec3 point, double limit, ettin_box box) {
    const double distance = length(subtract(nearest_in(box, widen(point)), widen(point)));
    const double margin = distance > 0 ? ROUNDING * distance + TINY : 0;
    return within(limit, distance - margin, distance + margin);
}

// Where a ray enters the box once each face is moved outwards by `growth` of its margin.
static double ray_entry(ettin_ray ray, ettin_box box, double growth) {
    const vector origin = widen(ray.origin), direction = widen(ray.direction);
    const vector min = subtract(widen(box.min), origin), max = subtract(widen(box.max), origin);
    double enter = 0, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double low = min.axis[i] * (1 - copysign(ROUNDING, min.axis[i]) * growth);
        const double high = max.axis[i] * (1 + copysign(ROUNDING, max.axis[i]) * growth);
        const double speed = direction.axis[i] / length(direction);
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
static bool may_block(ettin_polygon polygon, vector eye, vector point) {
    const vector sight = subtract(point, eye), first = widen(polygon.corners[0]);
    const double margin = 10 * ROUNDING * (length(eye) + length(point) + length(first));
    vector normal = {0};
    bool passes_left = false, passes_right = false;
    for (uint32_t i = 0; i < polygon.corner_count; i++) {
        const vector a = widen(polygon.corners[i]);
        const vector b = widen(polygon.corners[(i + 1) % polygon.corner_count]);
        const vector across = cross(subtract(b, a), sight);
        const double side = dot(across, subtract(a, eye));
        passes_left |= side > margin * length(across);
        passes_right |= side < -margin * length(across);
        normal = add_scaled(normal, cross(subtract(a, first), subtract(b, first)), 1);
    }
    if (passes_left && passes_right) return false;

    const double from = dot(normal, subtract(eye, first)), to = dot(normal, subtract(point, first));
    return from * to <= 0 || fmin(fabs(from), fabs(to)) <= margin * length(normal);
}

static bool is_in_sight(const ettin_frustum *frustum, const blockers *occluders, vector point) {
    vector eye = widen(frustum->eye);
    const vector relative = subtract(point, eye), forward = widen(frustum->forward);
    const double margin = ROUNDING * (length(eye) + length(point)) + TINY;
    if (!isfinite(margin)) return false;
    for (int i = 0; i < ETTIN_PLANE_COUNT; i++) {
        const ettin_plane plane = frustum->planes[i];
        if (frustum->plane_mask >> i & 1 &&
            dot(widen(plane.normal), relative) + plane.offset < margin)
            return false;
    }
    if (frustum->orthographic) eye = add_scaled(point, forward, -dot(relative, forward));
    for (uint32_t i = 0; i < occluders->count; i++)
        if (may_block(occluders->polygons[i], eye, point)) return false;
    return true;
}

// Tries the corners, the centre, and the points nearest to the middle of the view.
static bool shows_a_point(const ettin_frustum *frustum, const blockers *occluders, ettin_box box) {
    for (int i = 0; i < 8; i++) {
        const ettin_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                   i & 4 ? box.max.z : box.min.z};
        const vector ahead = add_scaled(widen(frustum->eye), widen(frustum->forward), pow(4, i));
        if (is_in_sight(frustum, occluders, widen(corner)) ||
            is_in_sight(frustum, occluders, nearest_in(box, ahead)))
            return true;
    }
    const vector diagonal = subtract(widen(box.max), widen(box.min));
    return is_in_sight(frustum, occluders, add_scaled(widen(box.min), diagonal, 0.5));
}

expectation expect_in_view(const ettin_frustum *frustum, const blockers *occluders, ettin_box box) {
    for (int i = 0; i < ETTIN_PLANE_COUNT; i++)
        if (frustum->plane_mask >> i & 1 &&
            isinf(expect_in_plane(frustum->planes[i], widen(frustum->eye), box).least))
            return membership(false, false);
    return membership(true, shows_a_point(frustum, occluders, box));
}
