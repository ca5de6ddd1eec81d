// Times the common calls among small objects, on a plain or in a world.
#include "timings.h"

#include "random.h"

#include <ettin/vec3d.h>
#include <math.h>

enum { POPULATION = 20000, REACH = 1000, ROUNDS = 7, CALLS_A_ROUND = 20, ROOM = 1024 };
enum { TASK_COUNT = 6 };

typedef struct {
    testbed bed;
    const survey *world;
    float scale; // of objects, steps and queries
    ettin_node nodes[POPULATION];
    random_source source;
    double best[TASK_COUNT]; // microseconds a call
    uint32_t kept;           // by all its culls
} course;

static ettin_vec3 random_place(course *c) {
    if (c->world) {
        const ettin_vec3 p = c->world->places[random_below(&c->source, PLACE_COUNT)];
        const ettin_vec3 way = random_vec3(&c->source, 4 * c->scale);
        return vec3d_round(vec3d_add(vec3d_from(p), vec3d_from(way)));
    }
    const ettin_vec3 place = random_vec3(&c->source, REACH);
    return (ettin_vec3){place.x, place.y / REACH, place.z};
}

static ettin_vec3 random_heading(course *c) {
    const float angle = random_between(&c->source, 0, 6.2831853F);
    return (ettin_vec3){cosf(angle) * c->scale, 0, sinf(angle) * c->scale};
}

static ettin_status rebuild(course *c) {
    const ettin_status status = ettin_scene_set_manager(c->bed.scene, c->bed.subject.manager);
    return status == ETTIN_OK ? ettin_scene_update(c->bed.scene) : status;
}

static ettin_status move_a_tenth(course *c) {
    const ettin_vec3 offset = random_heading(c);
    for (uint32_t i = random_below(&c->source, 10); i < POPULATION; i += 10)
        ettin_node_translate(c->bed.scene, c->nodes[i], offset, ETTIN_SPACE_PARENT);
    return ettin_scene_update(c->bed.scene);
}

static ettin_status cull(course *c) {
    ettin_camera_desc desc = {.lens = {.near_clip = c->scale / 10, .far_clip = c->world ? 0 : 300},
                              .pose.position = random_place(c)};
    desc.pose.orientation = ettin_quat_look(random_heading(c), (ettin_vec3){0});
    ettin_camera_edit(c->bed.cameras[0], &desc);
    const ettin_status status = ettin_scene_prepare_frame(c->bed.scene);
    const ettin_queue *queue = ettin_camera_cull(c->bed.cameras[0]);
    if (queue) c->kept += queue->counts.entities;
    return queue ? status : ETTIN_INVALID;
}

static ettin_status query_box(course *c) {
    ettin_object objects[ROOM];
    const ettin_box box =
        box_around(random_place(c), (ettin_vec3){50 * c->scale, 50 * c->scale, 50 * c->scale});
    return ettin_query_box(c->bed.scene, box, NULL, objects, ROOM, &(uint32_t){0});
}

static ettin_status cast_ray(course *c) {
    ettin_ray_query query = {.ray.origin = random_place(c)};
    query.ray.direction = random_heading(c);
    return ettin_query_ray(c->bed.scene, &query, &(ettin_hit){0}, 1, &(uint32_t){0});
}

static ettin_status query_nearest(course *c) {
    ettin_hit hits[8];
    return ettin_query_nearest(c->bed.scene, random_place(c), 0, NULL, hits, 8, &(uint32_t){0});
}

static const struct {
    const char *name;
    ettin_status (*call)(course *c);
    int calls;
} tasks[TASK_COUNT] = {
    {"build the index", rebuild, 1},  {"move a tenth", move_a_tenth, 4},
    {"cull", cull, CALLS_A_ROUND},    {"box query", query_box, CALLS_A_ROUND},
    {"ray", cast_ray, CALLS_A_ROUND}, {"nearest 8", query_nearest, CALLS_A_ROUND},
};

// The rival need not support worlds, so each is swapped in once the world is there.
static bool fill_course(course *c, const subject *tested, const char *manager, finding *out) {
    c->scale = c->world ? c->world->room_size / 50 : 1;
    if (!testbed_open(&c->bed, tested, out) || !testbed_take_step(&c->bed, &(step){SET_WORLD}, out))
        return false;
    c->bed.subject.manager = manager;
    for (int i = 0; i < POPULATION; i++)
        c->nodes[i] = ettin_node_create(c->bed.scene,
                                        &(ettin_node_desc){.position = random_place(c),
                                                           .scale = {c->scale, c->scale, c->scale},
                                                           .mesh = c->bed.cube});
    return testbed_expect_ok(&c->bed, rebuild(c), out);
}

// The best round counts, as the others were disturbed.
static bool time_round(course *c, int task, finding *out) {
    c->source = (random_source){1};
    const double start = seconds_now();
    for (int i = 0; i < tasks[task].calls; i++)
        if (!testbed_expect_ok(&c->bed, tasks[task].call(c), out)) return false;
    const double microseconds = (seconds_now() - start) * 1e6 / tasks[task].calls;
    if (!c->best[task] || microseconds < c->best[task]) c->best[task] = microseconds;
    return true;
}

static void print_table(const course *own, const course *rival) {
    printf("\nMicroseconds a call, with %d objects %s:\n", POPULATION,
           own->world ? "in the world" : "on a plain");
    printf("%-18s %12s %12s %10s\n", "", ettin_scene_factory(own->bed.scene)->metadata.type_name,
           ettin_scene_factory(rival->bed.scene)->metadata.type_name, "speed-up");
    for (int task = 0; task < TASK_COUNT; task++)
        printf("%-18s %12.2f %12.2f %10.2f\n", tasks[task].name, own->best[task], rival->best[task],
               rival->best[task] / own->best[task]);
    if (own->world)
        printf("%-18s %12u %12u\n", "entities a cull", own->kept / (ROUNDS * CALLS_A_ROUND),
               rival->kept / (ROUNDS * CALLS_A_ROUND));
}

// The two take turns, so that a busy machine slows both.
void print_timings(const trial *terms, const void *input, outcome *result) {
    const race *timed = input;
    const subject *tested = &terms->subject;
    finding *out = &result->finding;
    course own = {.world = timed->world}, rival = {.world = timed->world};
    bool right = fill_course(&own, tested, tested->manager, out) &&
                 fill_course(&rival, tested, timed->rival, out);
    for (int round = 0; round < TASK_COUNT * ROUNDS && right; round++) {
        trial_begin_step(terms);
        right = time_round(&own, round / ROUNDS, out) && time_round(&rival, round / ROUNDS, out);
    }
    if (right) print_table(&own, &rival);
    ettin_root_destroy(own.bed.root);
    ettin_root_destroy(rival.bed.root);
}
