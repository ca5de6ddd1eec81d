// Decisions by distance: draw distance, small objects and levels of detail.
#ifndef ETTIN_VIEW_GRADING_H
#define ETTIN_VIEW_GRADING_H

#include "cull/volume.h"
#include "ettin/camera.h"
#include "scene/store/styles.h"

typedef struct {
    const ettin_volume *volume;
    double screen_scale; // the share of the view's height that a unit of radius spans where w is 1
    double lod_bias, draw_distance, min_screen_size;
    uint32_t lod;     // the scene manager's choice, or ETTIN_LOD_BY_SIZE
    bool by_distance; // levels go by it
} ettin_grader;

ettin_grader ettin_grader_make(const ettin_camera_desc *desc, const ettin_volume *volume);

// ETTIN_TOO_FAR, ETTIN_TOO_SMALL, or else ETTIN_QUEUED with the level to draw.
ettin_verdict ettin_grade(const ettin_grader *grader, const ettin_grading *grading,
                          const ettin_box *box, uint32_t *level);

// The share of the view's height that the box's sphere spans, as levels of detail go by.
double ettin_screen_size(const ettin_grader *grader, const ettin_box *box);

// Of the box's centre, along the view axis.
double ettin_view_depth(const ettin_volume *volume, const ettin_box *box);

#endif
