// Casting a ray at a mesh's triangles, from either side.
#ifndef ETTIN_RESOURCE_MESH_RAY_H
#define ETTIN_RESOURCE_MESH_RAY_H

#include "cull/vec3d.h"
#include "ettin/resource.h"

// The points origin + direction * t, for t from 0 to `reach`. Each hit draws the reach in.
typedef struct {
    vec3d origin, direction;
    double reach;
    bool any_will_do;

    bool has_hit;
    uint32_t submesh, triangle; // the lowest of those that are equally near
} ettin_mesh_ray;

// [shared] The ray is in the mesh's space. The first cast at a large mesh builds it a tree.
ettin_status ettin_mesh_cast(ettin_mesh *mesh, ettin_mesh_ray *ray);
// [shared] Tries every triangle, with each vertex moved by its joints, or else by the first joint.
ettin_status ettin_mesh_cast_posed(const ettin_mesh *mesh, const ettin_transform *joints,
                                   bool skinned, ettin_mesh_ray *ray);

#endif
