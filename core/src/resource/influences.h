// The joints that move a mesh's vertices.
#ifndef ETTIN_RESOURCE_INFLUENCES_H
#define ETTIN_RESOURCE_INFLUENCES_H

#include "base/block.h"
#include "ettin/resource.h"

// The joints with any weight in a vertex, and their shares of it.
typedef struct {
    uint32_t count;
    uint16_t joints[8];
    double shares[8];
} ettin_joint_shares;

// The submesh must have influences.
ettin_joint_shares ettin_joint_shares_of(const ettin_submesh *submesh, uint32_t vertex);

// Zero when no submesh has influences.
uint32_t ettin_count_joints(const ettin_mesh_desc *desc);
// Gives a copy of a submesh its own influences, with weights that are fit to use.
void ettin_pack_influences(ettin_block *block, ettin_submesh *submesh);
// Grows each joint's box around the vertices that it moves.
void ettin_measure_joints(const ettin_submesh *submesh, ettin_box *boxes);

#endif
