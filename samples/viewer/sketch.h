// Lines and see-through faces in the world, gathered for one frame.
#ifndef VIEWER_SKETCH_H
#define VIEWER_SKETCH_H

#include <ettin/ettin.h>

typedef struct {
    ettin_debug_vertex *vertices;
    uint32_t count, capacity;
} sketch_list;

// What does not fit, in memory or in a million vertices, is left out.
typedef struct {
    ettin_root *root;
    sketch_list lines, triangles;
} world_sketch;

void sketch_clear(world_sketch *sketch);
void sketch_release(world_sketch *sketch);

void sketch_line(world_sketch *sketch, ettin_vec3 from, ettin_vec3 to, ettin_color color);
// Passes over a box that is empty or infinite.
void sketch_box(world_sketch *sketch, ettin_box box, ettin_color color);
// Lies level.
void sketch_circle(world_sketch *sketch, ettin_vec3 center, float radius, ettin_color color);
void sketch_outline(world_sketch *sketch, ettin_polygon polygon, ettin_color color);
void sketch_fill(world_sketch *sketch, ettin_polygon convex, ettin_color color);
// The edges of the camera's view, out to `depth`.
void sketch_view(world_sketch *sketch, ettin_camera *camera, float depth, ettin_color color);

#endif
