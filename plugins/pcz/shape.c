// A zone's box in world space.
#include "shape.h"

#include <ettin/manager.h>

// A share of the largest coordinate. An entry's box is good to a few steps of a float, which are
// 2^-23 each, and files that keep six digits to 2^-18.
#define MARGIN 0x1p-17

bool shape_make(ettin_box box, const ettin_transform *world, zone_shape *shape) {
    const vec3d half = vec3d_scale(box_size(box), 0.5);
    vec3d reach = {0, 0, 0};
    shape->center = vec3d_transform_point(world, box_center(box));
    for (int i = 0; i < 3; i++) {
        if (!(vec3d_at(half, i) > 0)) return false;
        shape->half_axes[i] = vec3d_scale(vec3d_column(world, i), vec3d_at(half, i));
        reach = vec3d_add(reach, vec3d_abs(shape->half_axes[i]));
    }
    const vec3d farthest = vec3d_add(vec3d_abs(shape->center), reach);
    const double size = vec3d_at(farthest, vec3d_major_axis(farthest));
    if (!vec3d_is_finite(farthest) || size > ETTIN_INDEX_LIMIT / 2) return false;

    const vec3d *axes = shape->half_axes;
    for (int i = 0; i < 3; i++) {
        shape->normals[i] = vec3d_normalize(vec3d_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
        shape->half_widths[i] = fabs(vec3d_dot(shape->normals[i], axes[i]));
    }
    shape->volume = fabs(vec3d_dot(axes[0], vec3d_cross(axes[1], axes[2])));
    shape->margin = MARGIN * size;
    reach = vec3d_add_scaled(reach, (vec3d){1, 1, 1}, 2 * shape->margin);
    shape->bounds = (ettin_box){vec3d_round(vec3d_sub(shape->center, reach)),
                                vec3d_round(vec3d_add(shape->center, reach))};
    return shape->volume > 0;
}

// How far inside the nearest face of `outer` the other's outermost (`side` 1) or innermost (-1)
// point lies.
static double depth_in(const zone_shape *outer, const zone_shape *inner, double side) {
    const vec3d offset = vec3d_sub(inner->center, outer->center);
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        double depth = outer->half_widths[i] - fabs(vec3d_dot(outer->normals[i], offset));
        for (int axis = 0; axis < 3; axis++)
            depth -= side * fabs(vec3d_dot(outer->normals[i], inner->half_axes[axis]));
        least = depth < least ? depth : least;
    }
    return least;
}

bool shape_encloses(const zone_shape *outer, const zone_shape *inner) {
    // Twins differ by rounding, and neither is inside the other.
    return inner->volume < 0.99 * outer->volume && depth_in(outer, inner, 1) >= -inner->margin;
}

// What one holds is a whole margin inside it, so can reach the other only past this.
bool shapes_overlap(const zone_shape *a, const zone_shape *b) {
    const double least = (a->margin < b->margin ? a->margin : b->margin) / 2;
    return depth_in(a, b, -1) > least && depth_in(b, a, -1) > least;
}

void shape_planes(const zone_shape *shape, ettin_vec3 eye, ettin_plane planes[6]) {
    const vec3d offset = vec3d_sub(vec3d_from(eye), shape->center);
    for (int i = 0; i < 6; i++) {
        const vec3d normal = vec3d_scale(shape->normals[i / 2], i % 2 ? -1 : 1);
        const double at_eye = vec3d_dot(normal, offset) + shape->half_widths[i / 2] + shape->margin;
        planes[i] = (ettin_plane){vec3d_round(normal), (float)at_eye};
    }
}

bool shape_touches(const zone_shape *shape, const vec3d *points, uint32_t count) {
    for (int i = 0; i < 3; i++) {
        const double limit = shape->half_widths[i] + shape->margin;
        bool all_above = true, all_below = true;
        for (uint32_t point = 0; point < count; point++) {
            const double at = vec3d_dot(shape->normals[i], vec3d_sub(points[point], shape->center));
            all_above &= at > limit;
            all_below &= at < -limit;
        }
        if (all_above || all_below) return false;
    }
    return true;
}

// Leaves in `area` the part where dot(normal, point) <= level, and gives the rest. False if there
// is no room for their corners.
static bool cut(polygon *area, vec3d normal, double level, polygon *rest) {
    double heights[MAX_POLYGON_CORNERS];
    bool any_above = false;
    for (uint32_t i = 0; i < area->count; i++) {
        heights[i] = vec3d_dot(normal, area->corners[i]) - level;
        any_above |= heights[i] > 0;
    }
    rest->count = 0;
    if (!any_above) return true;

    const polygon whole = *area;
    area->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        if (area->count + 2 > MAX_POLYGON_CORNERS || rest->count + 2 > MAX_POLYGON_CORNERS)
            return false;
        const uint32_t next = (i + 1) % whole.count;
        polygon *side = heights[i] > 0 ? rest : area;
        side->corners[side->count++] = whole.corners[i];
        if ((heights[i] > 0) == (heights[next] > 0)) continue;
        const vec3d edge = vec3d_sub(whole.corners[next], whole.corners[i]);
        area->corners[area->count++] = rest->corners[rest->count++] =
            vec3d_add_scaled(whole.corners[i], edge, heights[i] / (heights[i] - heights[next]));
    }
    return true;
}

// Each side of the first shape cuts off a piece, which the other shapes must cover.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than `count`
bool shapes_cover(const zone_shape *const *shapes, uint32_t count, const polygon *area,
                  double tolerance) {
    for (; count && !shape_touches(*shapes, area->corners, area->count); count--) shapes++;
    if (!count) return false;
    const zone_shape *first = *shapes;
    polygon inside = *area, piece;
    for (int i = 0; i < 6; i++) {
        const vec3d normal = vec3d_scale(first->normals[i / 2], i % 2 ? -1 : 1);
        const double level = vec3d_dot(normal, first->center) + first->half_widths[i / 2];
        if (!cut(&inside, normal, level + tolerance, &piece) ||
            (piece.count && !shapes_cover(shapes + 1, count - 1, &piece, tolerance)))
            return false;
    }
    return true;
}
