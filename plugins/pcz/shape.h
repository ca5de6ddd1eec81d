// A zone's box in world space, where it may be turned or sheared, and how other shapes lie in it.
#ifndef PCZ_SHAPE_H
#define PCZ_SHAPE_H

#include <ettin/vec3d.h>

// The three slabs that it is the intersection of, and its edges.
typedef struct {
    vec3d center, normals[3]; // unit length
    double half_widths[3];
    double margin; // nearer to a face than this, a thing may be on either side of it
    vec3d half_axes[3];
    double volume;
    ettin_box bounds; // round it and its margin
} zone_shape;

// False if it is flat, not finite, or too far out to index.
bool shape_make(ettin_box box, const ettin_transform *world, zone_shape *shape);

// Whether the box is clear inside. What is flush with a wall may be seen from beyond it.
static inline bool shape_holds(const zone_shape *shape, const ettin_box *box) {
    const vec3d half = vec3d_scale(box_size(*box), 0.5);
    const vec3d offset = vec3d_sub(box_center(*box), shape->center);
    bool holds = true;
    for (int i = 0; i < 3; i++)
        holds &= fabs(vec3d_dot(shape->normals[i], offset)) +
                     vec3d_dot(vec3d_abs(shape->normals[i]), half) <
                 shape->half_widths[i] - shape->margin;
    return holds;
}

// Whether `inner` is smaller, and nowhere outside.
bool shape_encloses(const zone_shape *outer, const zone_shape *inner);
// False if they only meet. In doubt, true.
bool shapes_overlap(const zone_shape *a, const zone_shape *b);
// Its six sides, moved out by the margin, and relative to `eye`.
void shape_planes(const zone_shape *shape, ettin_vec3 eye, ettin_plane planes[6]);

enum { MAX_POLYGON_CORNERS = 24 };

// Convex, with its corners in order.
typedef struct {
    uint32_t count;
    vec3d corners[MAX_POLYGON_CORNERS];
} polygon;

// Whether the points' hull comes within the margin. In doubt, true.
bool shape_touches(const zone_shape *shape, const vec3d *points, uint32_t count);
// Whether the shapes, each grown by `tolerance`, leave none of the polygon out. In doubt, false.
bool shapes_cover(const zone_shape *const *shapes, uint32_t count, const polygon *area,
                  double tolerance);

#endif
