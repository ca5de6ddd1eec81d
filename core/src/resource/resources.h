// Resources, as the layers above see them.
#ifndef ETTIN_RESOURCE_RESOURCES_H
#define ETTIN_RESOURCE_RESOURCES_H

#include "ettin/resource.h"

ettin_status ettin_resources_start(ettin_root *root);
// Frees those that are left. Also safe if starting failed.
void ettin_resources_stop(ettin_root *root);

// Take and give up a hold, on any thread and even inside a callback. NULL is passed over.
void ettin_mesh_retain(ettin_mesh *mesh);
void ettin_mesh_release(ettin_mesh *mesh);
void ettin_material_retain(ettin_material *material);
void ettin_material_release(ettin_material *material);

ettin_root *ettin_mesh_root(const ettin_mesh *mesh);
ettin_root *ettin_material_root(const ettin_material *material);

// The halves of edits that concern the resource alone. Scenes that use it must then be told.
ettin_status ettin_mesh_replace_lods(ettin_mesh *mesh, const ettin_lod *lods, uint32_t count);
ettin_status ettin_material_replace(ettin_material *material, const ettin_material_desc *desc);

// All of a material that culling depends on, as one number: how it blends, and its sides.
uint32_t ettin_material_coverage(const ettin_material *material);

// [shared] What a level of detail occludes with, until the mesh is edited. The first call makes it.
struct ettin_occluder_model;
ettin_status ettin_mesh_occluder(ettin_mesh *mesh, uint32_t level,
                                 const struct ettin_occluder_model **model);

// Where a submesh is, for sorting the transparent ones.
typedef struct {
    ettin_box bounds;
    uint32_t main_joint; // the heaviest at the vertex that is nearest their centre
} ettin_submesh_extent;

// NULL unless the mesh has several submeshes, and this one has vertices.
const ettin_submesh_extent *ettin_mesh_submesh_extent(const ettin_mesh *mesh, uint32_t submesh);

// For each joint, the bounds of the vertices that it moves. A mesh without influences has one.
typedef struct {
    const ettin_box *boxes;
    uint32_t count;
    ettin_vec3 margin; // to add on each side of each
} ettin_joint_boxes;

ettin_joint_boxes ettin_mesh_joint_boxes(const ettin_mesh *mesh);

static inline ettin_color ettin_color_or_white(ettin_color color) {
    const bool is_zero = color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0;
    return is_zero ? (ettin_color){1, 1, 1, 1} : color;
}

#endif
