// Merging the submeshes of many entities into the mesh of one region of static geometry.
#ifndef ETTIN_SCENE_MERGING_REGION_H
#define ETTIN_SCENE_MERGING_REGION_H

#include "ettin/resource.h"

// One submesh of one entity.
typedef struct {
    const ettin_mesh *mesh;
    const ettin_transform *world;
    ettin_material *material;
    uint32_t submesh;
    ettin_vec3d position; // that of `world`, more exactly
    ettin_color tint;     // goes into the colours of the vertices
    uint32_t order;       // this and the next are for the merge to fill in
    uint64_t run_key;
} ettin_region_piece;

// Reorders the pieces. The mesh's vertices are relative to `origin`. NULL on failure.
ettin_mesh *ettin_region_merge(ettin_root *root, ettin_region_piece *pieces, uint32_t count,
                               ettin_vec3 origin);

#endif
