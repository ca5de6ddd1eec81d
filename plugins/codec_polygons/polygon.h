// The geometry of one face: which way it faces, and its triangles.
#ifndef CODEC_POLYGONS_POLYGON_H
#define CODEC_POLYGONS_POLYGON_H

#include "model.h"

// Of unit length, or zero if the face has no area.
vec3d polygon_normal(const polygon_model *model, model_face face);

typedef struct {
    double x, y;
    uint32_t previous, next;
} ring_point;

// Start with `model` set.
typedef struct {
    const polygon_model *model;
    LIST(ring_point) ring;
    LIST(uint32_t) dents; // the points at which the ring may not turn left
    uint64_t steps;
} triangulator;

// Writes corner_count - 2 triangles, as numbers of the model's corners.
bool triangulate(triangulator *self, model_face face, uint32_t *triangles);
void triangulator_release(triangulator *self);

#endif
