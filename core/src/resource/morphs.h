// A mesh's morph targets, and how far they move its vertices.
#ifndef ETTIN_RESOURCE_MORPHS_H
#define ETTIN_RESOURCE_MORPHS_H

#include "base/block.h"
#include "cull/vec3d.h"
#include "resource/mesh.h"

// An entity's own weights, for the first targets. Zeroed: it has the mesh's.
typedef struct ettin_morph_weights {
    const float *values;
    uint32_t count;
} ettin_morph_weights;

static inline float ettin_morph_weight(const ettin_mesh_desc *mesh, ettin_morph_weights own,
                                       uint32_t morph) {
    return morph < own.count ? own.values[morph] : mesh->morph_weights[morph];
}

// These give a copy of a submesh, or of a description, its own arrays.
void ettin_pack_submesh_morphs(ettin_block *block, ettin_submesh *submesh, uint32_t count);
void ettin_pack_mesh_morphs(ettin_block *block, ettin_mesh_desc *desc);
// For each target, a box around zero and its offsets.
void ettin_measure_morphs(const ettin_mesh_desc *desc, ettin_box *offsets);

// A box around zero and all that these weights add to any vertex.
ettin_box ettin_morph_reach(const ettin_mesh_contents *contents, ettin_morph_weights own);
// The mesh's bounds, grown to hold that shape.
ettin_box ettin_morphed_bounds(const ettin_mesh_contents *contents, ettin_morph_weights own);

// Writes the positions of `count` vertices, from `first` on.
void ettin_morph_positions(const ettin_mesh_desc *mesh, const ettin_submesh *submesh,
                           ettin_morph_weights own, uint32_t first, uint32_t count, vec3d *to);

#endif
