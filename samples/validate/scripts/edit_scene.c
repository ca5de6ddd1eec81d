// The steps that act on a whole scene and on its manager's life.
#include "testbed.h"

#include <ettin/vec3d.h>

enum { CROWD = 300 };

// A failure is what is asked for here. Later questions show whether the index came through whole.
static void starve(testbed *bed, const step *s) {
    bed->memory.allocations_until_failure = s->number;
    if (s->kind == STARVE_UPDATE)
        ettin_scene_update(bed->scene);
    else
        ettin_scene_set_manager(bed->scene, bed->subject.manager);
    bed->memory.allocations_until_failure = 0;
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
static void set_option(testbed *bed, const step *s) {
    const ettin_manager_factory *factory = ettin_scene_factory(bed->scene);
    if (!factory->option_count) return;
    const ettin_option *option = &factory->options[s->number % factory->option_count];
    if (option->type == ETTIN_OPTION_TEXT) return;
    char value[128], manager[512];
    write_option(option, s->amount, value, sizeof value);
    snprintf(manager, sizeof manager, "%s %s=%s", factory->metadata.type_name, option->name, value);
    ettin_scene_set_manager(bed->scene, manager);
}

static bool reload(testbed *bed, finding *out) {
    char name[256];
    snprintf(name, sizeof name, "%s", ettin_scene_factory(bed->scene)->metadata.type_name);
    const ettin_status status = ettin_root_reload_plugin(bed->root, name);
    // The core's own manager has no plugin.
    return status == ETTIN_NOT_FOUND || testbed_expect_ok(bed, status, out);
}

// A manager that keeps anything in a global mixes this scene up with the first.
static bool fill_second_scene(testbed *bed, ettin_vec3 center, finding *out) {
    if (bed->second_scene) ettin_scene_destroy(bed->second_scene);
    ettin_scene *scene = bed->second_scene = ettin_scene_create(bed->root, bed->subject.manager);
    if (!scene) return testbed_report_refusal(bed, out);

    const step crowd = {.point = center, .amount = 200};
    for (uint32_t i = 0; i < CROWD; i++)
        ettin_node_create(
            scene, &(ettin_node_desc){.position = step_point_for(&crowd, i), .mesh = bed->cube});
    uint32_t count = 0;
    if (!testbed_expect_ok(bed, ettin_query_box(scene, ettin_box_infinite(), NULL, NULL, 0, &count),
                           out))
        return false;
    const uint32_t entities = ettin_scene_count(scene).entities;
    if (count == entities) return true;
    return report(out, FAULT_ANSWER, "all of space holds %u of a second scene's %u entities", count,
                  entities);
}

bool edit_scene(testbed *bed, const step *s, finding *out) {
    switch (s->kind) {
    case UPDATE:
        return testbed_expect_ok(bed, ettin_scene_update(bed->scene), out);
    case REBUILD:
        return testbed_expect_ok(bed, ettin_scene_set_manager(bed->scene, bed->subject.manager),
                                 out);
    case RELOAD:
        return reload(bed, out);
    case START_AGAIN:
        return testbed_start_scene(bed, out);
    case OPEN_SECOND_SCENE:
        return fill_second_scene(bed, s->point, out);
    case SHIFT_ORIGIN:
        if (ettin_scene_shift_origin(bed->scene, s->point) == ETTIN_OK && bed->has_world)
            bed->origin = vec3d_round(vec3d_add(vec3d_from(bed->origin), vec3d_from(s->point)));
        return true;
    case SET_OPTION:
        set_option(bed, s);
        return true;
    default:
        starve(bed, s);
        return true;
    }
}
