// Welding: a simplifier cannot collapse an edge whose triangles do not share their vertices.
#ifndef MESH_OPTIMIZER_WELD_H
#define MESH_OPTIMIZER_WELD_H

#include <ettin/resource.h>

// Writes the submesh's indices, with one vertex standing for all that look alike.
ettin_status weld_submesh(ettin_root *root, const ettin_submesh *submesh, uint32_t *indices);

#endif
