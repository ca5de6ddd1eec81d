// The morph targets that each instance blends, as a table for the vertex shader.
#ifndef RENDER_GL_MORPH_LIST_H
#define RENDER_GL_MORPH_LIST_H

#include "device.h"

// A draw has a range for each of its instances, and then the terms that those are ranges of.
typedef union {
    struct {
        float start, end;
    } range;
    struct {
        float weight;
        float positions, normals; // numbers of the submesh's arrays (see gl_submesh), or -1
        float unused;
    } term;
} gl_morph_entry;

typedef struct {
    gl_morph_entry *entries;
    uint32_t count, capacity;
} gl_morph_list;

// Adds a range for each of the batch's objects that is still there.
ettin_status gl_morph_list_add(ettin_root *root, gl_morph_list *list, const ettin_queue *queue,
                               const ettin_batch *batch);

#endif
