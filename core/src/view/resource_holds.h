// Keeping a queue safe to draw through edits that come after its cull.
//
// A cull takes no holds: the scene's styles have them. A queue takes its own only when an edit is
// about to give one of those up, so frames without such edits pay nothing.
#ifndef ETTIN_VIEW_RESOURCE_HOLDS_H
#define ETTIN_VIEW_RESOURCE_HOLDS_H

#include "view/queue.h"

// Holds each batch's mesh and material, unless it does already.
void ettin_queue_hold_resources(ettin_queue_store *store);
void ettin_queue_release_resources(ettin_queue_store *store);

// Makes room, so that fitting cannot fail.
ettin_status ettin_queue_expect_mesh_edit(ettin_root *root, ettin_queue_store *store);
// Leaves no batch naming a submesh or a level of detail that the mesh has lost.
void ettin_queue_fit_to_mesh(ettin_queue_store *store, const ettin_mesh *mesh);

#endif
