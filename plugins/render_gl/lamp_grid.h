// A grid in world space that lists, for each cell, the lamps that may reach into it.
//
// A pixel then pays only for the lamps near it, however large its object is and whatever the
// projection. The grid repeats along each axis, so lamps far apart need no more cells.
#ifndef RENDER_GL_LAMP_GRID_H
#define RENDER_GL_LAMP_GRID_H

#include "device.h"

// A point or spot light, as the three texels that a shader reads.
typedef struct {
    ettin_vec3 position; // from the eye
    float range;
    ettin_vec3 color;
    float cone_offset; // dot(cone_axis, to the lamp) plus this runs from 0 to 1 across the edge
    ettin_vec3 cone_axis;
    float unused;
} gl_lamp;

typedef struct {
    float scale;     // cells to a unit
    int32_t mask[3]; // one less than the cells along each axis
    // First where each cell's list starts in this same array, and where the last ends. Then the
    // lists, each in the lamps' own order.
    int32_t *table;
    uint32_t size, capacity;
} gl_lamp_grid;

// Time and memory are in proportion to the number of lamps.
ettin_status gl_lamp_grid_build(ettin_root *root, gl_lamp_grid *grid, const gl_lamp *lamps,
                                uint32_t count);

#endif
