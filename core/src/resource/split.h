// A large mesh, cut up so that it can be culled in parts.
//
// Each submesh becomes a tree of parts, in which a part holds all the triangles of its children.
// Every part is a submesh of a second mesh, so that any branch is one draw for any renderer.
#ifndef ETTIN_RESOURCE_SPLIT_H
#define ETTIN_RESOURCE_SPLIT_H

#include "ettin/resource.h"

enum { ETTIN_MOST_CHILD_PARTS = 8 };

// Parts are numbered as their submeshes: parents first, so each is followed by its descendants.
typedef struct {
    ettin_box bounds;
    uint32_t triangle_count;
    uint32_t end; // the part after its last descendant
} ettin_mesh_part;

typedef struct ettin_split {
    // Its submesh 0 is empty and is no part, so that only whole objects are ever queued with that.
    const ettin_mesh *mesh;
    const ettin_mesh_part *parts;
    const uint32_t *tops; // for each of the source's submeshes; 0 if it is left whole
} ettin_split;

// On any thread. Does nothing to a mesh that is split already, small, or able to bend.
ettin_status ettin_mesh_split(ettin_mesh *mesh);
// NULL if it has none. It lasts until the mesh is edited.
const ettin_split *ettin_mesh_split_of(const ettin_mesh *mesh);

#endif
