// The quadtree's own camera type: all that one cull needs, so that views share nothing.
#ifndef QUADTREE_CAMERA_H
#define QUADTREE_CAMERA_H

#include "loose_tree/walk.h"

typedef struct {
    tree_walk walk;
} quadtree_camera;

#endif
