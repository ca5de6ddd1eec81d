// The tree's own camera type: all that one walk needs, so that views share nothing.
#ifndef QUADTREE_CAMERA_H
#define QUADTREE_CAMERA_H

#include "tree.h"

#include <ettin/cull.h>

typedef struct {
    uint32_t cell;
    ettin_tests tests; // what its parent has left to test
} tree_visit;

typedef struct {
    ettin_search *search;
    float eye[3]; // orders children from near to far
    ettin_cell_counts counts;
    tree_visit stack[TREE_MAX_DEPTH * (TREE_MAX_CHILDREN - 1) + 1];
} tree_camera;

static inline void tree_camera_aim(tree_camera *camera, ettin_search *search) {
    camera->search = search;
    camera->eye[0] = search->origin.x;
    camera->eye[1] = search->origin.y;
    camera->eye[2] = search->origin.z;
    camera->counts = (ettin_cell_counts){0};
}

// Frustum first, then occluders: a cell that they hide counts as outside.
static inline ettin_containment tree_camera_classify(tree_camera *camera, const ettin_box *bounds,
                                                     ettin_tests *tests) {
    camera->counts.visited++;
    if (!ettin_search_reaches(camera->search, bounds, tests)) {
        camera->counts.rejected++;
        return ETTIN_OUTSIDE;
    }
    if (ettin_search_hides(camera->search, bounds)) {
        camera->counts.hidden++;
        return ETTIN_OUTSIDE;
    }
    return *tests ? ETTIN_INTERSECT : ETTIN_INSIDE;
}

#endif
