// A view, as the occlusion buffer needs it.
//
// Places on screen are in pixels, from the bottom left. Depth is kept as nearness, which is linear
// across a plane: `scale` over depth in perspective, and otherwise `scale` times the distance short
// of `horizon`. A pixel holds it as a code, which is 15 bits of its float.
#ifndef ETTIN_OCCLUSION_SCREEN_H
#define ETTIN_OCCLUSION_SCREEN_H

#include "cull/occlusion.h"
#include "ettin/camera.h"

// The size of the buffer where meshes occlude. Otherwise it has that of the public picture.
enum { MOST_WIDTH = 448, MOST_HEIGHT = 288 };

// Faces are clipped this many pixels beyond the screen, so that no coordinate reaches 2^11.
enum { GUARD = 1024 };

// Every edge is taken to be this many pixels thicker on each side than it is. A corner is worked
// out in doubles, and then rounded four times by 2^-24 of less than 2^11, which comes to 2^-11.
// Following an edge to a column rounds five times more, on runs of up to 2^12: 2.5 * 2^-11.
#define MARGIN 0x1p-7F

// Codes span 32 doublings, in steps of a thousandth. Code 0 hides nothing.
#define LEAST_NEARNESS 2.0F
#define MOST_NEARNESS 0x1p32F
enum { CODE_SHIFT = 13, LAST_CODE = 0x7fff };

// A corner's nearness is lowered by this factor, which outweighs the 2^-21 that rounding can add to
// it, to a ramp made from it, and to that of a box, together.
#define NEARNESS_CAUTION (1 - 0x1p-16F)

// Takes boxes to the screen. Its rows give x, y and depth; in perspective, x and y are yet to be
// divided by depth.
typedef struct {
    ettin_vec3 origin; // that points are relative to
    float rows[3][4];
    float growth, least_growth; // outweigh rounding; the first is for each unit of distance
} ettin_projector;

typedef struct {
    bool orthographic, mirrored;
    int width, height;
    float scale, horizon;
    float least_in_view;       // nothing that is less near is inside the far plane
    ettin_projector projector; // for boxes in the world

    // For faces: the same rows, for points relative to the eye.
    vec3d eye;
    ettin_row rows[3];
    double pixel_size; // at unit depth
    ettin_row cuts[2]; // the near plane, and any clip plane
    int cut_count;

    // Along the axis that is most nearly upright on screen, nothing is left to be seen at or below
    // `floor`, or at or above `ceiling`. Either may be infinite.
    int upright_axis;
    double floor, ceiling;
} ettin_screen;

// False if the view is too extreme for 32-bit floats.
bool ettin_screen_aim(ettin_screen *screen, const ettin_occlusion_view *view,
                      const ettin_box *occluders);

// For boxes in the space of `world`. It is only good for choosing what to draw.
ettin_projector ettin_screen_projector(const ettin_screen *screen, const ettin_transform *world);

// Where two sides of a loop run straight down to the floor, or up to the ceiling, this carries the
// edge between them a few pixels on. False if there is no such edge.
bool ettin_screen_add_skirts(const ettin_screen *screen, vec3d *corners, uint32_t count);

// The way to the eye from a point in the world, of any length.
static inline vec3d ettin_screen_to_eye(const ettin_screen *screen, vec3d point) {
    return screen->orthographic ? vec3d_scale(vec3d_load(screen->rows[2]), -1)
                                : vec3d_sub(screen->eye, point);
}

#endif
