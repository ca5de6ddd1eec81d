// The steps that act on a whole scene and on its manager's life.
#include "world.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { CROWD = 300 };

// A failure is what is asked for here. Later questions show whether the index came through whole.
static void starve(world *w, const step *s) {
    w->allocations_until_failure = s->number;
    if (s->kind == STARVE_UPDATE)
        ettin_scene_update(w->scene);
    else
        ettin_scene_set_manager(w->scene, w->subject.manager);
    w->allocations_until_failure = 0;
}

static void write_option(const ettin_option *option, double fraction, char *text, size_t size) {
    const double value = fraction < 0.5 ? option->minimum : option->maximum;
    size_t last = 0;
    while (option->type == ETTIN_OPTION_CHOICE && option->choices[last + 1]) last++;

    if (option->type == ETTIN_OPTION_CHOICE)
        snprintf(text, size, "%s", option->choices[fraction < 0.5 ? 0 : last]);
    else if (option->type == ETTIN_OPTION_BOOLEAN)
        snprintf(text, size, "%d", fraction >= 0.5);
    else
        snprintf(text, size, "%.17g", value);
}

// A manager may refuse a value that does not suit its other options.
static void set_option(world *w, const step *s) {
    const ettin_manager_factory *factory = ettin_scene_factory(w->scene);
    if (!factory->option_count) return;
    const ettin_option *option = &factory->options[s->number % factory->option_count];
    char value[128], manager[512];
    write_option(option, s->amount, value, sizeof value);
    snprintf(manager, sizeof manager, "%s %s=%s", factory->metadata.type_name, option->name, value);
    ettin_scene_set_manager(w->scene, manager);
}

static bool reload(world *w, finding *out) {
    char name[256];
    snprintf(name, sizeof name, "%s", ettin_scene_factory(w->scene)->metadata.type_name);
    const ettin_status status = ettin_root_reload_plugin(w->root, name);
    // The core's own manager has no plugin.
    return status == ETTIN_NOT_FOUND || world_expect_ok(w, status, out);
}

// A manager that keeps anything in a global mixes this scene up with the first.
static bool fill_second_scene(world *w, ettin_vec3 center, finding *out) {
    if (w->second_scene) ettin_scene_destroy(w->second_scene);
    ettin_scene *scene = w->second_scene = ettin_scene_create(w->root, w->subject.manager);
    if (!scene) return world_report_refusal(w, out);

    const step crowd = {.point = center, .amount = 200};
    for (uint32_t i = 0; i < CROWD; i++)
        ettin_node_create(
            scene, &(ettin_node_desc){.position = step_point_for(&crowd, i), .mesh = w->cube});
    uint32_t count = 0;
    if (!world_expect_ok(w, ettin_query_box(scene, ettin_box_infinite(), NULL, NULL, 0, &count),
                         out))
        return false;
    const uint32_t entities = ettin_scene_count(scene).entities;
    if (count == entities) return true;
    return report(out, FAULT_ANSWER, "all of space holds %u of a second scene's %u entities", count,
                  entities);
}

static size_t heap_in_use(void) {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

// malloc's caches make its figure drift at first, so only growth that never lets up is a leak.
static bool watch_heap(world *w, ettin_vec3 center, finding *out) {
    enum { FIRST_ROUND = 64, LAST_ROUND = 2048, SMALLEST_BLOCK = 16 };
    size_t growth = 0;
    for (size_t scenes = FIRST_ROUND; scenes <= LAST_ROUND; scenes *= 2) {
        const size_t before = heap_in_use();
        for (size_t i = 0; i < scenes; i++)
            if (!fill_second_scene(w, center, out)) return false;
        const size_t after = heap_in_use();
        if (after < before + scenes * SMALLEST_BLOCK) return true;
        growth = (after - before) / scenes;
    }
    return report(out, FAULT_LEAK, "each scene leaves about %zu bytes on malloc's heap", growth);
}

bool edit_scene(world *w, const step *s, finding *out) {
    switch (s->kind) {
    case UPDATE:
        return world_expect_ok(w, ettin_scene_update(w->scene), out);
    case REBUILD:
        return world_expect_ok(w, ettin_scene_set_manager(w->scene, w->subject.manager), out);
    case RELOAD:
        return reload(w, out);
    case START_AGAIN:
        return world_start_scene(w, out);
    case OPEN_SECOND_SCENE:
        return fill_second_scene(w, s->point, out);
    case WATCH_HEAP:
        return watch_heap(w, s->point, out);
    case SHIFT_ORIGIN:
        ettin_scene_shift_origin(w->scene, s->point);
        return true;
    case SET_OPTION:
        set_option(w, s);
        return true;
    default:
        starve(w, s);
        return true;
    }
}
