// How the occlusion buffer is stored, and the kernels that work on it.
//
// A pixel holds a nearness at which every sight line through it has been stopped, or zero. So a
// face writes only the pixels that it covers whole, and those along a seam are written by a patch
// of the faces that share them.
#ifndef ETTIN_OCCLUSION_BUFFER_H
#define ETTIN_OCCLUSION_BUFFER_H

#include "cull/occlusion/screen.h"

enum {
    PITCH = WIDTH + 8, // eight pixels can be read from anywhere
    TILE = 8,
    TILE_COLUMNS = WIDTH / TILE,
    TILE_ROWS = HEIGHT / TILE,
    TILE_PITCH = 24,
    SPAN = 2,         // blocks of up to this many tiles each way are summed up too
    PAGE_COLUMNS = 4, // tiles are searched a page at a time, and most footprints fit in one
    PAGE_ROWS = 8,
    MAP_SIZE = (TILE_COLUMNS + PAGE_COLUMNS) * TILE_PITCH,
    CHAIN_COUNT = 2048,
    FRINGE = 2, // a face this few pixels off screen is drawn, as it may close a joint
};

_Static_assert(WIDTH <= 256 && TILE_ROWS <= TILE_PITCH, "places fit in bytes, and columns in maps");

// Whole pixels, both ends included, and the nearest that something in them can be.
typedef struct {
    int x0, x1, y0, y1;
    float nearness;
} ettin_footprint;

// An edge on screen, as the rows that it leaves whole in column x: those from low + slope * x to
// high + slope * x. One of the two is infinite.
typedef struct {
    float slope, low, high, unused;
} ettin_row_limit;

// A face's nearness at the far corner of each pixel, and the least that it has anywhere.
typedef struct {
    float per_column, per_row, at_origin, least;
} ettin_ramp;

// An edge that has been drawn, directed so that its face is on its left on screen.
typedef struct {
    ettin_course course;
    uint32_t next;     // in its chain: four times an outline's number, plus the edge
    double start, end; // progress along its course
} ettin_drawn_edge;

// A face on screen.
typedef struct {
    ettin_row_limit limits[6]; // its edges, and then the planes that clip it
    ettin_ramp ramp;
    ettin_drawn_edge edges[4];
    float from[2][4], to[2][4]; // x and y of each edge's ends, roughly
    float lines[3][4];          // a, b and c: it is inside an edge where a x + b y + c >= 0
    ettin_footprint footprint;
    float margin; // by which its edges have been moved in
    const ettin_face *face;
    uint8_t limit_mask;
    bool reversed; // its corners run clockwise on screen
} ettin_outline;

// A node or face of the set that waits its turn.
typedef struct {
    uint32_t rectangle;
    float nearness;
    uint32_t child, next;
} ettin_waiting;

struct ettin_occlusion_buffer {
    float pixels[HEIGHT][PITCH];
    // The least nearness in each tile, by columns. Map i + SPAN * j has that of the block that
    // reaches i more tiles across and j more up.
    float maps[SPAN * SPAN][MAP_SIZE];
    uint32_t chains[CHAIN_COUNT]; // of drawn edges, by course

    ettin_root *root;
    ettin_screen screen;
    ettin_outline *outlines; // outline 0 is none
    ettin_waiting *waiting;
    uint32_t outline_count, outline_capacity, waiting_capacity;
};

enum { MOST_IN_PATCH = 16 };

// A convex part of the screen that some faces cover between them.
typedef struct {
    ettin_footprint footprint; // no more than this is worth filling
    int limit_count, ramp_count;
    ettin_ramp ramps[MOST_IN_PATCH];
    ettin_row_limit limits[6 * MOST_IN_PATCH];
} ettin_patch;

// Draws the set near to far, passing over what is hidden already.
ETTIN_DECLARE_KERNEL(ettin_status, ettin_draw_occluders,
                     (ettin_occlusion_buffer * buffer, const ettin_occluder_set *set,
                      const ettin_occlusion_view *view));
// False if the face is edge-on, turned away, off screen or hidden.
ETTIN_DECLARE_KERNEL(bool, ettin_trace_outline,
                     (const ettin_occlusion_buffer *buffer, const ettin_face *face,
                      ettin_outline *outline));
ETTIN_DECLARE_KERNEL(void, ettin_fill_outline,
                     (ettin_occlusion_buffer * buffer, const ettin_outline *outline));
ETTIN_DECLARE_KERNEL(void, ettin_fill_patch,
                     (ettin_occlusion_buffer * buffer, const ettin_patch *patch));
// Fills the cracks between the newest outline and those before it.
ETTIN_DECLARE_KERNEL(void, ettin_fuse_outline, (ettin_occlusion_buffer * buffer));

ETTIN_DECLARE_KERNEL(bool, ettin_buffer_hides,
                     (const ettin_occlusion_buffer *buffer, const ettin_box *box));
ETTIN_DECLARE_KERNEL(uint32_t, ettin_buffer_keep,
                     (const ettin_occlusion_buffer *buffer, const ettin_plane_set *planes,
                      ettin_tests tests, const ettin_box *boxes, const ettin_tag *tags,
                      uint32_t count, ettin_tag *kept));

#endif
