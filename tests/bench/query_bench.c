// ettin-query-bench: times each kind of spatial query, as the peers' query drivers do.
#include "command_line.h"
#include "query_race.h"

#include <ettin/ettin.h>

enum { ROOM = 4096 };

typedef struct {
    ettin_scene *scene;
    ettin_object objects[ROOM];
    ettin_hit hits[ROOM];
    ettin_pair *pairs;
    uint32_t pair_capacity;
} driver;

static ettin_vec3 vector(const float v[3], float scale) {
    return (ettin_vec3){v[0] * scale, v[1] * scale, v[2] * scale};
}

static size_t in_box(driver *d, const race_probe *probe, float half) {
    const float *at = probe->at;
    const ettin_box box = {{at[0] - half, at[1] - half, at[2] - half},
                           {at[0] + half, at[1] + half, at[2] + half}};
    uint32_t count = 0;
    ettin_query_box(d->scene, box, NULL, d->objects, ROOM, &count);
    return count;
}

static size_t in_sphere(driver *d, const race_probe *probe, float radius) {
    uint32_t count = 0;
    ettin_query_sphere(d->scene, (ettin_sphere){vector(probe->at, 1), radius}, NULL, d->objects,
                       ROOM, &count);
    return count;
}

static size_t on_ray(driver *d, const race_probe *probe, ettin_ray_mode mode, float length) {
    const ettin_ray_query query = {
        {vector(probe->at, 1), vector(probe->direction, 1)}, length, mode};
    uint32_t count = 0;
    ettin_query_ray(d->scene, &query, d->hits, ROOM, &count);
    return count;
}

static size_t small_box(void *d, const race_probe *p) { return in_box(d, p, RACE_SMALL); }
static size_t large_box(void *d, const race_probe *p) { return in_box(d, p, RACE_LARGE); }
static size_t small_sphere(void *d, const race_probe *p) { return in_sphere(d, p, RACE_SMALL); }
static size_t large_sphere(void *d, const race_probe *p) { return in_sphere(d, p, RACE_LARGE); }
static size_t ray_nearest(void *d, const race_probe *p) {
    return on_ray(d, p, ETTIN_RAY_NEAREST, 0);
}
static size_t ray_sorted(void *d, const race_probe *p) { return on_ray(d, p, ETTIN_RAY_SORTED, 0); }
static size_t ray_any(void *d, const race_probe *p) {
    return on_ray(d, p, ETTIN_RAY_ANY, RACE_SIGHT);
}

static size_t nearest(void *user, const race_probe *probe) {
    driver *d = user;
    uint32_t count = 0;
    ettin_query_nearest(d->scene, vector(probe->at, 1), 0, NULL, d->hits, RACE_NEIGHBOURS, &count);
    return count;
}

static size_t pairs(void *user, const race_probe *probe) {
    (void)probe;
    driver *d = user;
    uint32_t count = 0;
    ettin_query_pairs(d->scene, NULL, d->pairs, d->pair_capacity, &count);
    return count;
}

static bool build(ettin_root *root, const char *manager, const race_scene *plan, driver *d) {
    ettin_mesh *cube = ettin_mesh_create_box(root, (ettin_box){{-1, -1, -1}, {1, 1, 1}}, NULL);
    d->scene = ettin_scene_create(root, manager);
    for (const race_box *box = plan->boxes; box < plan->boxes + plan->count; box++) {
        const ettin_node_desc desc = {
            .position = vector(box->center, 1), .scale = vector(box->half, 1), .mesh = cube};
        if (!cube || !ettin_node_create(d->scene, &desc).generation) return false;
    }
    d->pair_capacity = plan->count;
    d->pairs = ettin_allocate(root, d->pair_capacity, sizeof *d->pairs);
    return d->pairs && ettin_scene_update(d->scene) == ETTIN_OK;
}

int main(int argc, char **argv) {
    static const race_event events[] = {
        {"small box", small_box},
        {"large box", large_box},
        {"small sphere", small_sphere},
        {"large sphere", large_sphere},
        {"nearest ray", ray_nearest},
        {"sorted ray", ray_sorted},
        {"line of sight", ray_any},
        {"nearest 8", nearest},
        {"pairs", pairs},
        {0},
    };
    const char *manager = "quadtree";
    const command_flag flags[] = {
        {"mode", "'TYPE option=value'", "the scene manager", .text = &manager}, {0}};
    const command program = {"ettin-query-bench", "COUNT",
                             "Times each kind of spatial query among COUNT objects.",
                             .flags = flags};
    const command_arguments arguments = command_parse(&program, argc, argv);

    static driver d;
    const race_scene plan = race_make_scene(arguments.operand);
    ettin_root *root = ettin_root_create(&(ettin_root_desc){arguments.plugins_file});
    const bool built = root && build(root, manager, &plan, &d);
    if (built) race_run(&plan, &d, events);
    if (root) ettin_free(root, d.pairs);
    ettin_root_destroy(root);
    free(plan.boxes);
    free(plan.probes);
    return built ? EXIT_SUCCESS : EXIT_FAILURE;
}
