// The render queue's layout, worked out when styles change rather than in each cull.
//
// Each style has a bin for each of its levels of detail, with room for all its objects, so a cull
// appends without checking or sorting. Each bin has a draw for each submesh, and the draws are
// kept in drawing order.
#ifndef ETTIN_SCENE_UPDATE_LAYOUT_H
#define ETTIN_SCENE_UPDATE_LAYOUT_H

#include "ettin/queue.h"
#include "scene/store/store.h"

typedef struct {
    ettin_batch batch; // but for its items
    uint32_t style;
    uint32_t visibility_mask;
    bool casts_shadows;
    uint64_t material_id, mesh_id;
} ettin_draw;

// What picks an object's bin by its distance. A style's first bin has the style's own number.
typedef struct {
    float draw_distance; // may be infinite
    uint32_t coarser_count, first_coarser_bin;
    float screen_sizes[ETTIN_MAX_LODS - 1];
} ettin_grading;

typedef struct ettin_layout {
    ettin_draw *draws;
    uint32_t *draw_bins;
    uint32_t *bin_starts;    // in the queue's items; one more than there are bins
    ettin_grading *gradings; // by style
    uint32_t draw_count, bin_count;
    uint32_t draw_capacity, draw_bin_capacity, bin_capacity, grading_capacity;
    size_t transparent_room, light_room;
    bool graded; // some style has a draw distance or levels of detail
} ettin_layout;

ettin_status ettin_layout_refresh(ettin_scene *scene);
void ettin_layout_destroy(ettin_scene *scene);

#endif
