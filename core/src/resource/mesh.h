// How a mesh is stored.
#ifndef ETTIN_RESOURCE_MESH_H
#define ETTIN_RESOURCE_MESH_H

#include "resource/lifetime.h"

#include <string.h>

// The start of the one block that holds all that a mesh was given.
typedef struct {
    ettin_mesh_desc desc;
    ettin_box bounds, vertex_bounds; // the first holds what was claimed, and the default morphs
    ettin_box *joint_boxes, *morph_offsets;
    ettin_submesh_extent *extents;
    uint32_t joint_count, triangle_count;
    ettin_index_list *full_detail;
    ettin_mesh *_Atomic parts;       // once it has been split
    const struct ettin_split *split; // in such a mesh of parts
} ettin_mesh_contents;

struct ettin_mesh {
    ettin_resource resource;
    ettin_mesh_contents *contents;
    ettin_lod *lods; // those after the full mesh, in one block with their indices
    uint32_t lod_count;
    struct ettin_triangle_tree
        *_Atomic triangle_tree; // one block, made by the first ray to need it
    struct ettin_occluder_model *_Atomic occluders[ETTIN_MAX_LODS]; // likewise, by level
};

// The steps of an edit. Only the first can fail; the second returns the old contents.
ettin_status ettin_mesh_make_contents(ettin_root *root, const ettin_mesh_desc *desc,
                                      ettin_mesh_contents **contents);
ettin_mesh_contents *ettin_mesh_swap_contents(ettin_mesh *mesh, ettin_mesh_contents *contents);
void ettin_mesh_free_contents(ettin_root *root, ettin_mesh_contents *contents);

// For contents that were packed elsewhere. The second frees them if it fails.
void ettin_mesh_hold_materials(const ettin_mesh_contents *contents);
ettin_mesh *ettin_mesh_adopt_contents(ettin_root *root, ettin_mesh_contents *contents);

// One of a submesh's arrays that have an element for each vertex, and are copied as they are.
typedef struct {
    size_t field, size;
} ettin_vertex_stream;

// Ends with a size of 0.
extern const ettin_vertex_stream ettin_vertex_streams[];

static inline const void *ettin_submesh_stream(const ettin_submesh *submesh,
                                               const ettin_vertex_stream *stream) {
    const void *array = NULL;
    memcpy(&array, (const char *)submesh + stream->field, sizeof array);
    return array;
}

static inline void ettin_submesh_set_stream(ettin_submesh *submesh,
                                            const ettin_vertex_stream *stream, const void *array) {
    memcpy((char *)submesh + stream->field, &array, sizeof array);
}

static inline ettin_box ettin_triangle_bounds(const ettin_submesh *submesh, uint32_t triangle) {
    const uint32_t *corners = submesh->indices + 3 * (size_t)triangle;
    const ettin_vec3 *at = submesh->positions, a = at[corners[0]], b = at[corners[1]],
                     c = at[corners[2]];
    return ettin_box_merge(ettin_box_merge((ettin_box){a, a}, (ettin_box){b, b}),
                           (ettin_box){c, c});
}

void ettin_mesh_forget_occluders(ettin_mesh *mesh, uint32_t first_level);

ettin_status ettin_mesh_check_desc(ettin_root *root, const ettin_mesh_desc *desc);
// What is wrong with drawing these indices from `submesh`, or NULL.
const char *ettin_submesh_index_fault(const ettin_submesh *submesh, ettin_index_list list);

static inline uint32_t ettin_submesh_index_count(const ettin_submesh *submesh) {
    return submesh->indices ? submesh->index_count : submesh->vertex_count;
}

#endif
