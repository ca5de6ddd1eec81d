// The portal manager's own types, and the slots that its files fill.
//
// Each zone has a tree of the entries that lie clear inside it. That is all that is remembered of
// where things are, and it follows from their boxes, so nothing can be left behind in a zone by a
// teleport, or by a zone that moves.
#ifndef PCZ_MANAGER_H
#define PCZ_MANAGER_H

#include "flood.h"

typedef struct {
    ettin_manager base;
    ettin_scene *scene;
    pcz_level level;
    loose_tree lights;   // apart, since portals decide for them otherwise
    ettin_bucket moving; // scratch: entries on their way to another zone
} pcz_manager;

#define IN_LIGHTS UINT32_MAX

typedef struct {
    tree_place place;
    uint32_t home; // the zone whose tree has it, or IN_LIGHTS
} pcz_node;

typedef struct {
    pcz_flood sight;
    pcz_flood glow; // of one light at a time
    bool saw_all;
} pcz_camera;

// filing.c
ettin_status pcz_update_bounds(ettin_manager *manager, const ettin_changes *changes);
void pcz_remove(ettin_manager *manager, void *nodes, uint32_t item);
ettin_status pcz_end_update(ettin_manager *manager, void *nodes);

// walk.c
void pcz_walk(const ettin_manager *manager, ettin_search *search);
void pcz_find_visible(const ettin_manager *manager, void *camera, ettin_search *search);

// lights.c: offers the lights that the search reaches, and that shine into a zone in sight.
void pcz_take_lights(const pcz_manager *pcz, pcz_camera *camera, ettin_search *search);

#endif
