// Changing scene managers while the scene runs, and keeping each one's timings.
#include "managers.h"

#include "stopwatch.h"

#include <stdio.h>
#include <string.h>

static void remember(viewer_state *viewer, const char *manager) {
    snprintf(viewer->manager, sizeof viewer->manager, "%s", manager);
}

void managers_choose_first(viewer_state *viewer) {
    if (viewer->options.manager) {
        remember(viewer, viewer->options.manager);
        return;
    }
    const ettin_manager_factory *factory;
    for (uint32_t i = 0; (factory = ettin_root_factory_at(viewer->root, i)); i++)
        if (strcmp(viewer->manager, "quadtree") != 0) remember(viewer, factory->metadata.type_name);
}

bool managers_suit_world(const viewer_state *viewer, ettin_scene *scene) {
    const ettin_manager_factory *suited = ettin_scene_suited_factory(scene);
    return viewer->options.manager || !suited || suited == ettin_scene_factory(scene) ||
           ettin_scene_set_manager(scene, suited->metadata.type_name) == ETTIN_OK;
}

uint32_t managers_current(const viewer_state *viewer) {
    const ettin_manager_factory *current = ettin_scene_factory(viewer->stage.scene);
    uint32_t index = 0;
    while (ettin_root_factory_at(viewer->root, index) != current) index++;
    return index;
}

// The manager that the command line names gets its options back when its turn comes.
static const char *with_given_options(const viewer_state *viewer,
                                      const ettin_manager_factory *factory) {
    char type_name[64];
    const char *given = viewer->options.manager;
    const bool is_given = given && sscanf(given, "%63s", type_name) == 1 &&
                          ettin_root_find_factory(viewer->root, type_name) == factory;
    return is_given ? given : factory->metadata.type_name;
}

static bool change_to(viewer_state *viewer, const ettin_manager_factory *factory) {
    const char *manager = with_given_options(viewer, factory);
    const double start = now_ms();
    if (ettin_scene_set_manager(viewer->stage.scene, manager) != ETTIN_OK) return false;
    remember(viewer, manager);
    messages_show(&viewer->messages, "Changed to %s in %.1f ms", manager, now_ms() - start);
    return true;
}

// One that fails is passed over, so that it cannot block those after it.
void managers_choose_next(viewer_state *viewer) {
    const uint32_t current = managers_current(viewer);
    uint32_t index = current;
    do index = ettin_root_factory_at(viewer->root, index + 1) ? index + 1 : 0;
    while (index != current && !change_to(viewer, ettin_root_factory_at(viewer->root, index)));
}

frame_times managers_times(const viewer_state *viewer, uint32_t index) {
    if (index >= COUNT_OF(viewer->visit.manager_times)) return (frame_times){0};
    return viewer->visit.manager_times[index];
}

void managers_record_times(viewer_state *viewer) {
    const uint32_t index = managers_current(viewer);
    if (index >= COUNT_OF(viewer->visit.manager_times)) return;

    // Averaging over half a second keeps the figures readable at any frame rate.
    const frame_times *latest = &viewer->times;
    frame_times *average = &viewer->visit.manager_times[index];
    const double share = average->frame_ms > 0 ? fmin(latest->frame_ms / 500, 1) : 1;
    average->update_ms += (latest->update_ms - average->update_ms) * share;
    average->cull_ms += (latest->cull_ms - average->cull_ms) * share;
    average->render_ms += (latest->render_ms - average->render_ms) * share;
    average->frame_ms += (latest->frame_ms - average->frame_ms) * share;
}
