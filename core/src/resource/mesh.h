// How a mesh is stored.
#ifndef ETTIN_RESOURCE_MESH_H
#define ETTIN_RESOURCE_MESH_H

#include "resource/lifetime.h"

// The start of the one block that holds all that a mesh was given.
typedef struct {
    ettin_mesh_desc desc;
    ettin_box bounds;
    ettin_box *joint_boxes;
    ettin_submesh_extent *extents;
    uint32_t joint_count, triangle_count;
    ettin_index_list *full_detail;
} ettin_mesh_contents;

struct ettin_mesh {
    ettin_resource resource;
    ettin_mesh_contents *contents;
    ettin_lod *lods; // those after the full mesh, in one block with their indices
    uint32_t lod_count;
    struct ettin_triangle_tree
        *_Atomic triangle_tree; // one block, made by the first ray to need it
};

// The steps of an edit. Only the first can fail; the second returns the old contents.
ettin_status ettin_mesh_make_contents(ettin_root *root, const ettin_mesh_desc *desc,
                                      ettin_mesh_contents **contents);
ettin_mesh_contents *ettin_mesh_swap_contents(ettin_mesh *mesh, ettin_mesh_contents *contents);
void ettin_mesh_free_contents(ettin_root *root, ettin_mesh_contents *contents);

ettin_status ettin_mesh_check_desc(ettin_root *root, const ettin_mesh_desc *desc);
// What is wrong with drawing these indices from `submesh`, or NULL.
const char *ettin_submesh_index_fault(const ettin_submesh *submesh, ettin_index_list list);

static inline uint32_t ettin_submesh_index_count(const ettin_submesh *submesh) {
    return submesh->indices ? submesh->index_count : submesh->vertex_count;
}

#endif
