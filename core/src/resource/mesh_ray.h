// Casting a ray or a sphere at a mesh's triangles, from either side.
#ifndef ETTIN_RESOURCE_MESH_RAY_H
#define ETTIN_RESOURCE_MESH_RAY_H

#include "cull/sweep.h"
#include "resource/morphs.h"

// In world space. Each hit draws the reach in.
typedef struct {
    vec3d origin;
    ettin_sweep sweep; // a ray is one with no radius
    double reach;
    bool any_will_do;

    bool has_hit;
    ettin_contact contact;
    uint32_t submesh, triangle; // of those that are equally near, the deepest and then the lowest
} ettin_mesh_ray;

typedef struct {
    ettin_mesh *mesh;
    const ettin_transform *joints; // a vertex that is not skinned is moved by the first
    bool skinned;
    ettin_morph_weights weights;
} ettin_placed_mesh;

// [shared] The first cast at a large mesh builds it a tree. One that is skinned, morphed or
// scaled flat has every triangle tried.
ettin_status ettin_mesh_cast(const ettin_placed_mesh *placed, ettin_mesh_ray *ray);
// [shared] Builds now any tree that the first cast would.
ettin_status ettin_mesh_prepare_rays(ettin_mesh *mesh);

#endif
