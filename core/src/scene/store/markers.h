// How markers are stored, and how a scene manager hears of them.
#ifndef ETTIN_SCENE_STORE_MARKERS_H
#define ETTIN_SCENE_STORE_MARKERS_H

#include "ettin/world.h"
#include "scene/store/store.h"

// The first member of a marker's detail.
typedef struct {
    ettin_detail detail;
    ettin_marker_desc desc;
} ettin_marker_head;

static inline bool ettin_is_marker(const ettin_scene *scene, uint32_t item) {
    return ettin_style_of(scene, item)->kind == ETTIN_KIND_MARKER;
}

// False if the factory does not list the marker's type. `type` may be NULL.
bool ettin_factory_lists_marker(const ettin_manager_factory *factory, const ettin_scene *scene,
                                uint32_t item, uint32_t *type);

// Tells the manager where a marker is, or that it is nowhere. Transforms must be up to date.
ettin_status ettin_index_place_marker(const ettin_scene *scene, const ettin_index *index,
                                      uint32_t item);
// Has the scene's manager let go of it, until an update places it again.
void ettin_marker_withdraw(ettin_scene *scene, uint32_t item);

#endif
