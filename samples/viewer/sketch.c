// Lines and see-through faces in the world, gathered for one frame.
#include "sketch.h"

#include "vectors.h"

enum { MAX_VERTICES = 1 << 20, CIRCLE_SIDES = 48 };

void sketch_clear(world_sketch *sketch) { sketch->lines.count = sketch->triangles.count = 0; }

void sketch_release(world_sketch *sketch) {
    ettin_free(sketch->root, sketch->lines.vertices);
    ettin_free(sketch->root, sketch->triangles.vertices);
}

static void append(ettin_root *root, sketch_list *list, const ettin_vec3 *points, uint32_t count,
                   ettin_color color) {
    const uint32_t needed = list->count + count;
    if (needed > MAX_VERTICES) return;
    if (ETTIN_RESERVE(root, list->vertices, list->capacity, needed) != ETTIN_OK) return;
    for (uint32_t i = 0; i < count; i++)
        list->vertices[list->count++] = (ettin_debug_vertex){points[i], color};
}

void sketch_line(world_sketch *sketch, ettin_vec3 from, ettin_vec3 to, ettin_color color) {
    append(sketch->root, &sketch->lines, (ettin_vec3[]){from, to}, 2, color);
}

void sketch_box(world_sketch *sketch, ettin_box box, ettin_color color) {
    if (!box_has_corners(box)) return;
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                sketch_line(sketch, box_corner(box, corner), box_corner(box, corner | axis), color);
}

void sketch_outline(world_sketch *sketch, ettin_polygon polygon, ettin_color color) {
    const uint32_t count = polygon.corner_count;
    for (uint32_t i = 0; i < count; i++)
        sketch_line(sketch, polygon.corners[i], polygon.corners[(i + 1) % count], color);
}

void sketch_circle(world_sketch *sketch, ettin_vec3 center, float radius, ettin_color color) {
    ettin_vec3 corners[CIRCLE_SIDES];
    for (int i = 0; i < CIRCLE_SIDES; i++) {
        const float angle = 2 * PI * (float)i / CIRCLE_SIDES;
        corners[i] = add_scaled(center, (ettin_vec3){cosf(angle), 0, sinf(angle)}, radius);
    }
    sketch_outline(sketch, (ettin_polygon){corners, CIRCLE_SIDES}, color);
}

void sketch_fill(world_sketch *sketch, ettin_polygon convex, ettin_color color) {
    const ettin_vec3 *corners = convex.corners;
    for (uint32_t i = 2; i < convex.corner_count; i++)
        append(sketch->root, &sketch->triangles,
               (ettin_vec3[]){corners[0], corners[i - 1], corners[i]}, 3, color);
}

void sketch_view(world_sketch *sketch, ettin_camera *camera, float depth, ettin_color color) {
    static const ettin_vec2 view_corners[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    ettin_camera_view view;
    if (ettin_camera_get_view(camera, ETTIN_DEPTH_MINUS_ONE_TO_ONE, &view) != ETTIN_OK) return;

    ettin_vec3 ends[4];
    for (int i = 0; i < 4; i++) {
        const ettin_ray ray = ettin_camera_ray(camera, view_corners[i]);
        const float steps = depth / dot(ray.direction, view.frustum.forward);
        ends[i] = add_scaled(ray.origin, ray.direction, steps);
        sketch_line(sketch, ray.origin, ends[i], color);
    }
    sketch_outline(sketch, (ettin_polygon){ends, 4}, color);
}
