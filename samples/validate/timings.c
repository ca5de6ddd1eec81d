// Times the common calls on a plain of small objects.
#include "timings.h"

#include "random.h"

#include <math.h>

enum { POPULATION = 20000, REACH = 1000, ROUNDS = 7, CALLS_A_ROUND = 20, ROOM = 1024 };
enum { TASK_COUNT = 6 };

typedef struct {
    testbed bed;
    ettin_node nodes[POPULATION];
    random_source source;
    double best[TASK_COUNT]; // microseconds a call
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
    const ettin_status status = ettin_scene_set_manager(p->bed.scene, p->bed.subject.manager);
    return status == ETTIN_OK ? ettin_scene_update(p->bed.scene) : status;
}

static ettin_status move_a_tenth(plain *p) {
    const ettin_vec3 offset = random_heading(p);
    for (uint32_t i = random_below(&p->source, 10); i < POPULATION; i += 10)
        ettin_node_translate(p->bed.scene, p->nodes[i], offset, ETTIN_SPACE_PARENT);
    return ettin_scene_update(p->bed.scene);
}

static ettin_status cull(plain *p) {
    ettin_camera_desc desc = {.lens.far_clip = 300, .pose.position = random_place(p)};
    desc.pose.orientation = ettin_quat_look(random_heading(p), (ettin_vec3){0});
    ettin_camera_edit(p->bed.cameras[0], &desc);
    return ettin_camera_cull(p->bed.cameras[0]) ? ETTIN_OK : ETTIN_INVALID;
}

static ettin_status query_box(plain *p) {
    ettin_object objects[ROOM];
    const ettin_box box = box_around(random_place(p), (ettin_vec3){50, 50, 50});
    return ettin_query_box(p->bed.scene, box, NULL, objects, ROOM, &(uint32_t){0});
}

static ettin_status cast_ray(plain *p) {
    ettin_ray_query query = {.ray.origin = random_place(p)};
    query.ray.direction = random_heading(p);
    return ettin_query_ray(p->bed.scene, &query, &(ettin_hit){0}, 1, &(uint32_t){0});
}

static ettin_status query_nearest(plain *p) {
    ettin_hit hits[8];
    return ettin_query_nearest(p->bed.scene, random_place(p), 0, NULL, hits, 8, &(uint32_t){0});
}

static const struct {
    const char *name;
    ettin_status (*call)(plain *p);
    int calls;
} tasks[TASK_COUNT] = {
    {"build the index", rebuild, 1},  {"move a tenth", move_a_tenth, 4},
    {"cull", cull, CALLS_A_ROUND},    {"box query", query_box, CALLS_A_ROUND},
    {"ray", cast_ray, CALLS_A_ROUND}, {"nearest 8", query_nearest, CALLS_A_ROUND},
};

static bool fill_plain(plain *p, const subject *tested, finding *out) {
    if (!testbed_open(&p->bed, tested, out)) return false;
    for (int i = 0; i < POPULATION; i++)
        p->nodes[i] = ettin_node_create(
            p->bed.scene, &(ettin_node_desc){.position = random_place(p), .mesh = p->bed.cube});
    return true;
}

// The best round counts, as the others were disturbed.
static bool time_round(plain *p, int task, finding *out) {
    p->source = (random_source){1};
    const double start = seconds_now();
    for (int i = 0; i < tasks[task].calls; i++)
        if (!testbed_expect_ok(&p->bed, tasks[task].call(p), out)) return false;
    const double microseconds = (seconds_now() - start) * 1e6 / tasks[task].calls;
    if (!p->best[task] || microseconds < p->best[task]) p->best[task] = microseconds;
    return true;
}

static void print_table(const plain *own, const plain *rival) {
    printf("\nMicroseconds a call, with %d objects on a plain:\n", POPULATION);
    printf("%-18s %12s %12s %10s\n", "", ettin_scene_factory(own->bed.scene)->metadata.type_name,
           ettin_scene_factory(rival->bed.scene)->metadata.type_name, "speed-up");
    for (int task = 0; task < TASK_COUNT; task++)
        printf("%-18s %12.2f %12.2f %10.2f\n", tasks[task].name, own->best[task], rival->best[task],
               rival->best[task] / own->best[task]);
}

// The two take turns, so that a busy machine slows both.
void print_timings(const trial *terms, const void *rival_name, outcome *result) {
    finding *out = &result->finding;
    plain own = {0}, rival = {0};
    bool right = fill_plain(&own, &terms->subject, out) &&
                 fill_plain(&rival, &(subject){rival_name, terms->subject.plugins_file}, out);
    for (int round = 0; round < TASK_COUNT * ROUNDS && right; round++) {
        trial_begin_step(terms);
        right = time_round(&own, round / ROUNDS, out) && time_round(&rival, round / ROUNDS, out);
    }
    if (right) print_table(&own, &rival);
    ettin_root_destroy(own.bed.root);
    ettin_root_destroy(rival.bed.root);
}
