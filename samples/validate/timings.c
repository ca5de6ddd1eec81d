// Times the common calls on a plain of small objects.
#include "timings.h"

#include "random.h"

#include <math.h>

enum { POPULATION = 20000, REACH = 1000, ROUNDS = 5, CALLS_A_ROUND = 20, ROOM = 1024 };

typedef struct {
    world world;
    ettin_node nodes[POPULATION];
    random_source source;
} plain;

static ettin_vec3 random_place(plain *p) {
    const ettin_vec3 place = random_vec3(&p->source, REACH);
    return (ettin_vec3){place.x, place.y / REACH, place.z};
}

static ettin_vec3 random_heading(plain *p) {
    const float angle = random_between(&p->source, 0, 6.2831853F);
    return (ettin_vec3){cosf(angle), 0, sinf(angle)};
}

static ettin_status rebuild(plain *p) {
    const ettin_status status = ettin_scene_set_manager(p->world.scene, p->world.subject.manager);
    return status == ETTIN_OK ? ettin_scene_update(p->world.scene) : status;
}

static ettin_status move_a_tenth(plain *p) {
    const ettin_vec3 offset = random_heading(p);
    for (uint32_t i = random_below(&p->source, 10); i < POPULATION; i += 10)
        ettin_node_translate(p->world.scene, p->nodes[i], offset, ETTIN_SPACE_PARENT);
    return ettin_scene_update(p->world.scene);
}

static ettin_status cull(plain *p) {
    ettin_camera_desc desc = {.lens.far_clip = 300, .pose.position = random_place(p)};
    desc.pose.orientation = ettin_quat_look(random_heading(p), (ettin_vec3){0});
    ettin_camera_edit(p->world.cameras[0], &desc);
    return ettin_camera_cull(p->world.cameras[0]) ? ETTIN_OK : ETTIN_INVALID;
}

static ettin_status query_box(plain *p) {
    ettin_object objects[ROOM];
    const ettin_box box = box_around(random_place(p), (ettin_vec3){50, 50, 50});
    return ettin_query_box(p->world.scene, box, NULL, objects, ROOM, &(uint32_t){0});
}

static ettin_status cast_ray(plain *p) {
    ettin_ray_query query = {.ray.origin = random_place(p)};
    query.ray.direction = random_heading(p);
    return ettin_query_ray(p->world.scene, &query, &(ettin_hit){0}, 1, &(uint32_t){0});
}

static ettin_status query_nearest(plain *p) {
    ettin_hit hits[8];
    return ettin_query_nearest(p->world.scene, random_place(p), 0, NULL, hits, 8, &(uint32_t){0});
}

static const struct {
    const char *name;
    ettin_status (*call)(plain *p);
    int calls;
} tasks[] = {
    {"build the index", rebuild, 1},  {"move a tenth", move_a_tenth, 4},
    {"cull", cull, CALLS_A_ROUND},    {"box query", query_box, CALLS_A_ROUND},
    {"ray", cast_ray, CALLS_A_ROUND}, {"nearest 8", query_nearest, CALLS_A_ROUND},
};
enum { TASK_COUNT = sizeof tasks / sizeof *tasks };

// The best round counts, as the others were disturbed.
static bool time_task(plain *p, int task, double *microseconds, finding *out) {
    *microseconds = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        p->source = (random_source){1};
        const double start = seconds_now();
        for (int i = 0; i < tasks[task].calls; i++)
            if (!world_expect_ok(&p->world, tasks[task].call(p), out)) return false;
        *microseconds = fmin(*microseconds, (seconds_now() - start) * 1e6 / tasks[task].calls);
    }
    return true;
}

static bool time_tasks(const trial *terms, const char *manager, double *microseconds,
                       finding *out) {
    plain p = {0};
    bool right = world_open(&p.world, &(subject){manager, terms->subject.plugins_file}, out);
    for (int i = 0; i < POPULATION && right; i++)
        p.nodes[i] = ettin_node_create(
            p.world.scene, &(ettin_node_desc){.position = random_place(&p), .mesh = p.world.cube});
    for (int task = 0; task < TASK_COUNT && right; task++) {
        trial_begin_step(terms);
        right = time_task(&p, task, &microseconds[task], out);
    }
    return world_close(&p.world, right ? out : &(finding){0}) && right;
}

void print_timings(const trial *terms, const void *input, outcome *result) {
    (void)input;
    double own[TASK_COUNT], flat[TASK_COUNT];
    if (!time_tasks(terms, terms->subject.manager, own, &result->finding) ||
        !time_tasks(terms, "flat", flat, &result->finding))
        return;

    printf("\nMicroseconds a call, with %d objects on a plain:\n", POPULATION);
    printf("%-18s %12s %12s %10s\n", "", "this", "flat", "speed-up");
    for (int task = 0; task < TASK_COUNT; task++)
        printf("%-18s %12.2f %12.2f %10.2f\n", tasks[task].name, own[task], flat[task],
               flat[task] / own[task]);
}
