// Welding: a simplifier cannot collapse an edge whose triangles do not share their vertices.
#ifndef MESH_OPTIMIZER_WELD_H
#define MESH_OPTIMIZER_WELD_H

#include <ettin/resource.h>

// The triangles of a submesh, with one vertex standing for all that look alike.
typedef struct {
    const ettin_submesh *submesh;
    uint32_t morph_count; // zero if none moves it
    uint32_t *indices;
    uint32_t index_count, vertex_count, pin_count;
    ettin_vec3 *positions; // of the vertices, and then of the pins
    uint32_t *originals;   // each vertex's number in the submesh
    bool *pinned;
    float *swings; // of a skin's joints
} welded_mesh;

// Release the result even after a failure.
ettin_status weld(ettin_root *root, const ettin_submesh *submesh, uint32_t morph_count,
                  welded_mesh *welded);
void weld_release(ettin_root *root, welded_mesh *welded);

// Has the simplifier keep a vertex, by putting an unused one in the same place: it takes the two
// for a seam that it cannot follow.
void weld_pin(welded_mesh *welded, uint32_t vertex);
void weld_unpin_all(welded_mesh *welded);

#endif
