// A queue's lights, made ready for the shaders.
#ifndef RENDER_GL_LIGHTS_H
#define RENDER_GL_LIGHTS_H

#include "lamp_grid.h"
#include "programs.h"
#include "sorter.h"
#include "view_block.h"

typedef struct {
    gl_lamp *lamps;
    uint32_t lamp_count, lamp_capacity;
    gl_lamp_grid grid;
    gl_sorter sorter;
    gl_table lamp_table, grid_table;
} gl_lights;

// Fills in the block's lights, given its eye, and adds their features. FEATURE_SHADOWS means that
// the first sun casts them.
ettin_status gl_lights_prepare(const gl_device *device, gl_lights *lights, const ettin_queue *queue,
                               gl_view_block *block, gl_features *features);
void gl_lights_release(const gl_device *device, gl_lights *lights);

#endif
