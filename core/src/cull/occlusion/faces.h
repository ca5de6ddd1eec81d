// All of a scene's faces: stored, filed in a tree, and merged where they can be.
#ifndef ETTIN_OCCLUSION_FACES_H
#define ETTIN_OCCLUSION_FACES_H

#include "cull/occlusion/face.h"
#include "cull/occlusion/tree.h"

// Face 0 is none, and a free face has no mask. A zeroed table is empty.
typedef struct {
    ettin_face *faces;
    uint32_t *unsettled; // those that are `listed`: new, or parted from a merged face
    uint32_t count, capacity, first_free, live_count, unsettled_count;
    ettin_face_tree tree;      // of those that are not part of another
    bool tree_is_lost;         // to a failure
    ettin_tree_entry *entries; // room to rebuild it in
    uint32_t entry_capacity;
} ettin_face_table;

ettin_status ettin_faces_reserve(ettin_root *root, ettin_face_table *table, uint32_t more);
void ettin_faces_free(ettin_root *root, ettin_face_table *table);

// There must be room for it.
uint32_t ettin_faces_add(ettin_face_table *table, const ettin_face *face);
// Undoes every merge that it took part in.
void ettin_faces_remove(ettin_face_table *table, uint32_t face);
// Files and merges what those two have left unsettled. After a failure it carries on next time.
ettin_status ettin_faces_settle(ettin_root *root, ettin_face_table *table);

#endif
