// For kernels: where boxes fall on screen.
#ifndef ETTIN_OCCLUSION_FOOTPRINT_LANES_H
#define ETTIN_OCCLUSION_FOOTPRINT_LANES_H

#include "cull/box_lanes.h"
#include "cull/occlusion/pixel_lanes.h"

typedef struct {
    ints x0, x1, y0, y1, code;
    ints is_aside; // by more than a pixel; or it reaches the eye, and that is not known
} footprint_lanes;

SIMD_INLINE ettin_footprint footprint_in(const footprint_lanes *f, uint32_t lane) {
    return (ettin_footprint){f->x0[lane], f->x1[lane], f->y0[lane], f->y1[lane], f->code[lane]};
}

SIMD_INLINE box_lanes grow_boxes(box_lanes b, floats by) {
    return (box_lanes){{b.min[0] - by, b.min[1] - by, b.min[2] - by},
                       {b.max[0] + by, b.max[1] + by, b.max[2] + by}};
}

// The greatest size of any coordinate.
SIMD_INLINE floats reach_of(const box_lanes *b) {
    return greater(greater(greater(b->max[0], b->max[1]), b->max[2]),
                   -lesser(lesser(b->min[0], b->min[1]), b->min[2]));
}

// What each axis adds to one of the screen's rows, at the low side of a box and at the high.
typedef struct {
    floats x[2], y[2], z[2];
} row_terms;

SIMD_INLINE row_terms terms_of(const float row[4], const box_lanes *b) {
    return (row_terms){{row[0] * b->min[0], row[0] * b->max[0]},
                       {row[1] * b->min[1], row[1] * b->max[1]},
                       {row[2] * b->min[2] + row[3], row[2] * b->max[2] + row[3]}};
}

SIMD_INLINE floats at_corner(const row_terms *t, int corner) {
    return t->x[corner >> 2] + t->y[corner >> 1 & 1] + t->z[corner & 1];
}

SIMD_INLINE floats least_of(const row_terms *t) {
    return lesser(t->x[0], t->x[1]) + lesser(t->y[0], t->y[1]) + lesser(t->z[0], t->z[1]);
}

SIMD_INLINE floats most_of(const row_terms *t) {
    return greater(t->x[0], t->x[1]) + greater(t->y[0], t->y[1]) + greater(t->z[0], t->z[1]);
}

typedef struct {
    floats x0, x1, y0, y1;
} rectangle_lanes;

SIMD_INLINE rectangle_lanes span_corners(const row_terms *x, const row_terms *y,
                                         const row_terms *w) {
    rectangle_lanes r;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const floats scale = 1 / at_corner(w, i);
        const floats across = at_corner(x, i) * scale, up = at_corner(y, i) * scale;
        r = i ? (rectangle_lanes){lesser(r.x0, across), greater(r.x1, across), lesser(r.y0, up),
                                  greater(r.y1, up)}
              : (rectangle_lanes){across, across, up, up};
    }
    return r;
}

SIMD_INLINE floats nearness_at(const ettin_screen *screen, floats depth) {
    return screen->orthographic ? (screen->horizon - depth) * screen->scale : screen->scale / depth;
}

// The boxes are relative to the projector's origin. A `caution` of 1 outweighs rounding; with 4, a
// box's footprint contains what 1 gives for any box inside it.
SIMD_INLINE footprint_lanes project_boxes(const ettin_screen *screen,
                                          const ettin_projector *projector, box_lanes b,
                                          float caution) {
    const floats growth =
        reach_of(&b) * (projector->growth * caution) + projector->least_growth * caution;
    b = grow_boxes(b, growth);

    const row_terms x = terms_of(projector->rows[0], &b), y = terms_of(projector->rows[1], &b);
    const row_terms w = terms_of(projector->rows[2], &b);
    const floats depth = least_of(&w);
    const ints reaches_eye = screen->orthographic ? (ints){0} : depth <= growth;
    const rectangle_lanes r = screen->orthographic ? (rectangle_lanes){least_of(&x), most_of(&x),
                                                                       least_of(&y), most_of(&y)}
                                                   : span_corners(&x, &y, &w);
    // Dividing by depth rounds twice more, by 2^-24 of at most 2^9 pixels.
    const float margin = caution / 1024;
    return (footprint_lanes){
        pixel_at(r.x0 - margin, screen->width) & ~reaches_eye,
        pixel_at(choose(reaches_eye, splat(MOST_WIDTH), r.x1 + margin), screen->width),
        pixel_at(r.y0 - margin, screen->height) & ~reaches_eye,
        pixel_at(choose(reaches_eye, splat(MOST_HEIGHT), r.y1 + margin), screen->height),
        codes_of(nearness_at(screen, depth)) | (reaches_eye & LAST_CODE),
        reaches_eye | (greater(greater(r.x0 - (float)screen->width, -r.x1),
                               greater(r.y0 - (float)screen->height, -r.y1)) > 1),
    };
}

#endif
