// How unlike a dropped vertex the triangle that stands for it looks.
#ifndef MESH_OPTIMIZER_LIKENESS_H
#define MESH_OPTIMIZER_LIKENESS_H

#include <ettin/resource.h>

float diagonal_of(ettin_box box);

// The point of a triangle that is nearest to a vertex. All are numbered as in the submesh.
typedef struct {
    uint32_t vertex, corners[3];
    float shares[3]; // of each corner
    float distance;
    bool is_inside; // and not on an edge
} stand_in;

stand_in find_stand_in(const ettin_submesh *submesh, uint32_t vertex, const uint32_t corners[3]);

// How far each joint may carry a vertex from where its other joints put it. NULL without memory.
float *measure_swings(ettin_root *root, const ettin_submesh *submesh);

// The size of the difference that would be seen, in the mesh's units: in shape, in any pose, or in
// texture, colour or shading. `swings` is needed if the submesh has influences.
float visible_error(const ettin_submesh *submesh, const float *swings, const stand_in *point);
// How much more its shape could differ under any one morph target.
float morph_error(const ettin_submesh *submesh, uint32_t morph_count, const stand_in *point);

#endif
