// The scene manager's part in a cull: its walk, its state for the camera, and its steering.
#ifndef ETTIN_VIEW_STEERING_H
#define ETTIN_VIEW_STEERING_H

#include "cull/plane_set.h"

// Does all that the search's own `take` does, before it returns. Only the view's planes are among
// `tests`.
typedef void ettin_steered_take(ettin_search *search, const ettin_bucket *bucket,
                                ettin_tests tests);

// What a camera keeps for its scene manager.
typedef struct {
    void *own;        // the manager's camera type; NULL until it has one
    uint32_t *stamps; // by item: the last narrowed cull that took it
    uint32_t stamp_count, stamp_capacity, stamp;
    struct ettin_steering *steering; // during a walk
} ettin_manager_state;

// Fills in all of a search of the camera's volume but its `take`.
void ettin_view_search_begin(ettin_plane_search *search, const ettin_camera *camera,
                             const ettin_volume *volume);
// Has the manager offer it what is in view. Adds to `rejected` the entries that were tested, and
// did not come to `take`.
ettin_status ettin_manager_find_visible(ettin_camera *camera, ettin_plane_search *search,
                                        const ettin_volume *volume, ettin_steered_take *take,
                                        uint32_t *rejected);
// While the scene still has the manager that it was kept for.
void ettin_manager_state_release(ettin_camera *camera);

// Asks the manager for levels of detail, in one view.
typedef struct {
    const ettin_camera *camera; // NULL if the manager leaves them to the core
    ettin_frustum frustum;
} ettin_lod_chooser;

void ettin_lod_chooser_begin(ettin_lod_chooser *chooser, const ettin_camera *camera,
                             const ettin_volume *volume);
// For a chooser that has a camera. May be ETTIN_LOD_BY_SIZE.
uint32_t ettin_choose_lod(const ettin_lod_chooser *chooser, uint32_t item);

#endif
