// A view, as the occlusion buffer needs it.
//
// Places on screen are in pixels, from the bottom left. Depth is kept as nearness, which is linear
// across a plane: its reciprocal in perspective, and otherwise the distance short of `horizon`.
#ifndef ETTIN_OCCLUSION_SCREEN_H
#define ETTIN_OCCLUSION_SCREEN_H

#include "cull/occlusion.h"
#include "cull/occlusion/face.h"
#include "ettin/camera.h"

enum { WIDTH = ETTIN_OCCLUSION_WIDTH, HEIGHT = ETTIN_OCCLUSION_HEIGHT };

// A plane that clips occluders. A point is inside if dot(base, (x, y, 1)) + gain * nearness >= 0.
typedef struct {
    ettin_row plane;
    vec3d base;
    double gain;
} ettin_cut;

typedef struct {
    bool orthographic, mirrored;
    float horizon; // beyond every occluder

    // For faces. The rows give x, y and depth from a point relative to the eye; in perspective, x
    // and y are yet to be divided by depth. `rays` takes (x, y, 1) to where that sight line is at
    // unit depth in perspective, and otherwise at no depth.
    vec3d eye;
    ettin_row rows[3];
    basis3d rays;
    double longest_ray;
    double magnification; // at most this many pixels to a unit of length, at unit depth
    double pixel_size;    // at unit depth
    ettin_cut cuts[2];
    int cut_count;
    // For each way, how far along it nothing is left to be seen, or INFINITY.
    double brinks[ETTIN_NO_WAY + 1];

    // For boxes, which are grown by more than rounding can take from them.
    ettin_vec3 origin; // that of the view's planes
    float box_rows[3][4];
    float growth, least_growth; // the first is for each unit of distance

    // For sorting by distance: where it is measured from, and below what it does not matter.
    float nearest_depth, grain;
} ettin_screen;

// False if the view is too extreme for 32-bit floats.
bool ettin_screen_aim(ettin_screen *screen, const ettin_occlusion_view *view,
                      const ettin_box *occluders);

#endif
