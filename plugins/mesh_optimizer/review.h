// Reviewing a simplified mesh, and pinning the vertices whose loss would show.
#ifndef MESH_OPTIMIZER_REVIEW_H
#define MESH_OPTIMIZER_REVIEW_H

#include "weld.h"

typedef struct {
    ettin_index_list indices; // into the welded mesh's vertices
    float limit;              // on visible_error
    // Pin all that passes the limit, with its neighbours, and not only each triangle's worst.
    bool thorough;
} proposal;

// Compares it with the mesh's own triangles.
ettin_status review(ettin_root *root, welded_mesh *mesh, proposal coarser, float *worst_error);

#endif
