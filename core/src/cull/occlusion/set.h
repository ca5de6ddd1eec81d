// How a set of occluders is stored.
#ifndef ETTIN_OCCLUSION_SET_H
#define ETTIN_OCCLUSION_SET_H

#include "cull/occlusion.h"
#include "cull/occlusion/faces.h"

typedef struct {
    ettin_occluder_model *model; // NULL once it is removed
    ettin_transform world;
    ettin_occluder_terms terms;
    uint32_t first_face;
    uint32_t next_edited, next_free;
    bool edited;
} ettin_occluder_body;

// Body 0 is none.
struct ettin_occluder_set {
    ettin_root *root;
    ettin_occluder_body *bodies;
    uint32_t body_count, body_capacity, first_free, first_edited;
    ettin_line_table lines;
    ettin_face_table faces;
};

#endif
