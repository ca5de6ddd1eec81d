// An occluder's shape in its own space, cut into triangles and quads.
#ifndef ETTIN_OCCLUSION_MODEL_H
#define ETTIN_OCCLUSION_MODEL_H

#include "cull/occlusion.h"
#include "cull/vec3d.h"

// Two points that stand for the line an edge lies on. A model's collinear edges share a guide, so
// they still count as collinear after a transform has rounded their ends.
typedef struct {
    uint32_t from, to;
} ettin_guide;

// Edge i runs from corner i to the next. A triangle repeats a corner.
typedef struct {
    uint32_t corners[4];
    ettin_guide guides[4];
    bool one_sided;
} ettin_facet;

struct ettin_occluder_model {
    vec3d *points;
    ettin_facet *facets;
    uint32_t point_count, point_capacity, facet_count, facet_capacity;
    uint32_t holders;
    vec3d reach;  // the greatest size of each coordinate
    double slack; // how far a point may be from where it should be
};

// Empty, with room for this much.
ettin_occluder_model *ettin_model_start(ettin_root *root, size_t points, size_t facets);

// There must be room for it.
static inline uint32_t ettin_model_add_point(ettin_occluder_model *model, vec3d point) {
    model->reach = vec3d_max(model->reach, vec3d_abs(point));
    model->points[model->point_count] = point;
    return model->point_count++;
}

// There must be room for it. Each edge is its own guide.
void ettin_model_add_facet(ettin_occluder_model *model, const uint32_t corners[4], bool one_sided);

typedef struct {
    vec3d normal; // the outline runs anticlockwise round it
    double warp;  // how far the farthest corner is from the plane
    uint32_t corner_count;
} ettin_flatness;

// From a polygon that has been checked, and may have holes.
ettin_status ettin_model_cut(ettin_root *root, const ettin_occluder_desc *desc,
                             const ettin_flatness *flatness, ettin_occluder_model **model);

#endif
