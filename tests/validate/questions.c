// The steps that run queries and culls, and hand the answers to the judge.
#include "judge.h"
#include "random.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// One thread's question, and the room that it needs.
typedef struct {
    const world *world;
    step step;
    answer answer;
    ettin_object objects[MAX_HITS];
    uint64_t digest;
    finding finding;
} inquiry;

static double limit_of(const step *s) { return s->amount > 0 ? s->amount : INFINITY; }

static void start_answer(inquiry *q, const char *search,
                         expectation (*expect)(const void *, ettin_box), const void *shape) {
    q->answer =
        (answer){.search = search, .expect = expect, .shape = shape, .mask = q->step.number};
}

static bool judge_hits(inquiry *q, ettin_status status) {
    if (!world_expect_ok(q->world, status, &q->finding)) return false;
    if (!judge_answer(q->world, &q->answer, &q->finding)) return false;
    q->digest += answer_digest(q->world, &q->answer);
    return true;
}

static bool judge_objects(inquiry *q, ettin_status status) {
    for (uint32_t i = 0; i < q->answer.count && i < MAX_HITS; i++)
        q->answer.hits[i].object = q->objects[i];
    return judge_hits(q, status);
}

static expectation in_box(const void *shape, ettin_box box) {
    return expect_in_box(*(const ettin_box *)shape, box);
}

static bool query_box(inquiry *q, const ettin_filter *filter) {
    const ettin_box region = box_around(q->step.point, q->step.vector);
    start_answer(q, "the box query", in_box, &region);
    return judge_objects(q, ettin_query_box(q->world->scene, region, filter, q->objects, MAX_HITS,
                                            &q->answer.count));
}

static expectation in_sphere(const void *shape, ettin_box box) {
    const ettin_sphere *sphere = shape;
    const expectation near = expect_near_point(sphere->center, sphere->radius, box);
    return (expectation){isinf(near.least) ? INFINITY : 0, isinf(near.most) ? INFINITY : 0};
}

static bool query_sphere(inquiry *q, const ettin_filter *filter) {
    const ettin_sphere sphere = {q->step.point, q->step.amount};
    start_answer(q, "the sphere query", in_sphere, &sphere);
    return judge_objects(q, ettin_query_sphere(q->world->scene, sphere, filter, q->objects,
                                               MAX_HITS, &q->answer.count));
}

typedef struct {
    ettin_plane planes[ETTIN_MAX_QUERY_PLANES];
    uint32_t count;
} plane_volume;

static expectation in_planes(const void *shape, ettin_box box) {
    const plane_volume *volume = shape;
    return expect_in_planes(volume->planes, volume->count, box);
}

static bool query_planes(inquiry *q, const ettin_filter *filter) {
    const ettin_vec3 p = q->step.point;
    plane_volume volume = {.count = q->step.count % (ETTIN_MAX_QUERY_PLANES + 1)};
    random_source source = {volume.count};
    for (uint32_t i = 0; i < volume.count; i++) {
        const ettin_vec3 n = ettin_quat_rotate(random_quat(&source), (ettin_vec3){0, 0, 1});
        volume.planes[i] = (ettin_plane){n, q->step.amount - n.x * p.x - n.y * p.y - n.z * p.z};
    }
    start_answer(q, "the plane query", in_planes, &volume);
    return judge_objects(q, ettin_query_planes(q->world->scene, volume.planes, volume.count, filter,
                                               q->objects, MAX_HITS, &q->answer.count));
}

static expectation on_ray(const void *shape, ettin_box box) {
    const step *s = shape;
    return expect_on_ray((ettin_ray){s->point, s->vector}, limit_of(s), box);
}

static bool query_ray(inquiry *q, const ettin_filter *filter, ettin_ray_mode mode) {
    static const char *const names[] = {[ETTIN_RAY_NEAREST] = "the ray for the nearest hit",
                                        [ETTIN_RAY_SORTED] = "the ray for all hits",
                                        [ETTIN_RAY_ANY] = "the ray for any hit"};
    const ettin_ray_query query = {
        {q->step.point, q->step.vector}, q->step.amount, mode, .filter = *filter};
    start_answer(q, names[mode], on_ray, &q->step);
    q->answer.wanted = mode != ETTIN_RAY_SORTED;
    q->answer.takes_any = mode == ETTIN_RAY_ANY;
    return judge_hits(
        q, ettin_query_ray(q->world->scene, &query, q->answer.hits, MAX_HITS, &q->answer.count));
}

static expectation near_point(const void *shape, ettin_box box) {
    const step *s = shape;
    return expect_near_point(s->point, limit_of(s), box);
}

static bool query_nearest(inquiry *q, const ettin_filter *filter) {
    start_answer(q, "the nearest query", near_point, &q->step);
    q->answer.wanted = q->step.count ? q->step.count : 1;
    return judge_hits(q, ettin_query_nearest(q->world->scene, q->step.point, q->step.amount, filter,
                                             q->answer.hits, q->answer.wanted, &q->answer.count));
}

static bool query_pairs(inquiry *q, const ettin_filter *filter) {
    enum { MAX_PAIRS = 1 << 16 };
    ettin_pair *pairs = calloc(MAX_PAIRS, sizeof *pairs);
    uint32_t count = 0;
    const ettin_status status =
        ettin_query_pairs(q->world->scene, filter, pairs, MAX_PAIRS, &count);
    const bool right = world_expect_ok(q->world, status, &q->finding) &&
                       judge_pairs(q->world, filter->query_mask, pairs,
                                   count < MAX_PAIRS ? count : MAX_PAIRS, count, &q->finding);
    free(pairs);
    q->digest = count;
    return right;
}

// A query that only touches an object finds out a cell that is too small by any amount.
static bool find_at_corner(inquiry *q, uint32_t index, ettin_vec3 corner) {
    if (is_remote((ettin_box){corner, corner})) return true;
    uint32_t count = 0, times = 0;
    const ettin_status status = ettin_query_box(q->world->scene, (ettin_box){corner, corner}, NULL,
                                                q->objects, MAX_HITS, &count);
    if (!world_expect_ok(q->world, status, &q->finding)) return false;
    for (uint32_t i = 0; i < count && i < MAX_HITS; i++)
        times += q->objects[i].index == q->world->slots[index].object.index;
    return times == 1 || report_object(q->world, index, "a box query at its corner",
                                       times ? "repeated" : "missed", &q->finding);
}

static bool find_each(inquiry *q) {
    for (uint32_t i = q->step.first; i < q->step.first + q->step.count; i++) {
        const ettin_box box = findable_bounds(q->world, i, 0);
        if (ettin_box_is_empty(box)) continue;
        if (!find_at_corner(q, i, box.min) || !find_at_corner(q, i, box.max)) return false;
    }
    return true;
}

typedef struct {
    ettin_root *root;
    ettin_frustum frustum;
    blockers occluders;
    uint32_t capacity;
} sight;

static void keep_occluder(void *user, ettin_polygon polygon) {
    sight *seen = user;
    blockers *list = &seen->occluders;
    ettin_vec3 *corners = ettin_allocate(seen->root, polygon.corner_count, sizeof *corners);
    if (!corners || ETTIN_RESERVE(seen->root, list->polygons, seen->capacity, list->count + 1))
        abort();
    memcpy(corners, polygon.corners, polygon.corner_count * sizeof *corners);
    list->polygons[list->count++] = (ettin_polygon){corners, polygon.corner_count};
}

static expectation in_view(const void *shape, ettin_box box) {
    const sight *seen = shape;
    return expect_in_view(&seen->frustum, &seen->occluders, box);
}

static bool judge_queue(inquiry *q, const ettin_queue *queue, sight *seen, uint32_t mask) {
    start_answer(q, "the cull", in_view, seen);
    q->answer.mask = mask;
    for (const ettin_batch *batch = queue->batches; batch != queue->batches + queue->batch_count;
         batch++)
        for (uint32_t i = 0; i < batch->count && q->answer.count < MAX_HITS; i++)
            q->answer.hits[q->answer.count++].object = ettin_queue_object(queue, batch->items[i]);
    return judge_answer(q->world, &q->answer, &q->finding);
}

static bool cull(inquiry *q) {
    static const ettin_camera_desc kinds[CAMERA_COUNT] = {
        {.lens = {.fov_y = 1.0F, .aspect = 1.8F}},
        {.lens = {.fov_y = 2.0F, .shift = {0.4F, -0.2F}}, .visibility_mask = 1},
        {.lens = {.orthographic = true, .height = 120}},
        {.lens = {.fov_y = 0.3F}, .no_occlusion = true},
    };
    const world *w = q->world;
    ettin_camera *camera = w->cameras[q->step.number % CAMERA_COUNT];
    ettin_camera_desc desc = kinds[q->step.number % CAMERA_COUNT];
    desc.pose = (ettin_pose){q->step.point, ettin_quat_look(q->step.vector, (ettin_vec3){0})};
    desc.lens.far_clip = q->step.amount >= 1 ? q->step.amount : 0;
    if (!world_expect_ok(w, ettin_camera_edit(camera, &desc), &q->finding)) return false;
    const ettin_queue *queue = ettin_camera_cull(camera);
    if (!queue) return world_expect_ok(w, ETTIN_INVALID, &q->finding);

    sight seen = {.root = w->root};
    ettin_frustum_from_lens(&desc.lens, &desc.pose, &seen.frustum);
    if (!desc.no_occlusion) ettin_scene_describe_occluders(w->scene, keep_occluder, &seen);
    const bool right = judge_queue(q, queue, &seen, desc.visibility_mask);
    for (uint32_t i = 0; i < seen.occluders.count; i++)
        ettin_free(w->root, (void *)seen.occluders.polygons[i].corners);
    ettin_free(w->root, seen.occluders.polygons);
    return right;
}

static void count_cell(void *total, const ettin_cell *cell) {
    *(uint64_t *)total += cell->entry_count;
}

static bool list_cells(inquiry *q) {
    uint64_t entries = 0;
    const ettin_cell_sink sink = {count_cell, &entries};
    return world_expect_ok(q->world, ettin_scene_describe_cells(q->world->scene, &sink),
                           &q->finding);
}

static bool ask(inquiry *q) {
    const ettin_filter filter = {.query_mask = q->step.number};
    switch (q->step.kind) {
    case FIND_EACH:
        return find_each(q);
    case QUERY_BOX:
        return query_box(q, &filter);
    case QUERY_SPHERE:
        return query_sphere(q, &filter);
    case QUERY_PLANES:
        return query_planes(q, &filter);
    case QUERY_RAY:
        return query_ray(q, &filter, ETTIN_RAY_SORTED) &&
               query_ray(q, &filter, ETTIN_RAY_NEAREST) && query_ray(q, &filter, ETTIN_RAY_ANY);
    case QUERY_NEAREST:
        return query_nearest(q, &filter);
    case QUERY_PAIRS:
        return query_pairs(q, &filter);
    case CULL:
        return cull(q);
    default:
        return list_cells(q);
    }
}

// The step's number is this thread's, and so picks a camera that no other uses.
static void *ask_many(void *argument) {
    static const step_kind kinds[] = {CULL,          QUERY_SPHERE, FIND_EACH,
                                      QUERY_NEAREST, CULL,         QUERY_RAY};
    inquiry *q = argument;
    const step around = q->step;
    random_source source = {around.number};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        q->step = around;
        q->step.kind = kinds[i];
        q->step.first = random_below(&source, SLOT_COUNT / 2);
        q->step.count = 200;
        q->step.point = step_point_for(&around, q->step.first);
        q->step.vector = random_vec3(&source, 1);
        if (!ask(q)) break;
    }
    return NULL;
}

static void ask_on_threads(inquiry inquiries[CAMERA_COUNT]) {
    pthread_t threads[CAMERA_COUNT];
    for (uint32_t i = 0; i < CAMERA_COUNT; i++) {
        inquiries[i].step.number = i;
        if (pthread_create(&threads[i], NULL, ask_many, &inquiries[i])) abort();
    }
    for (uint32_t i = 0; i < CAMERA_COUNT; i++) pthread_join(threads[i], NULL);
}

bool ask_question(world *w, const step *s, finding *out) {
    if (is_remote((ettin_box){s->point, s->point})) return true;
    const uint32_t count = s->kind == ASK_ON_THREADS ? CAMERA_COUNT : 1;
    inquiry *inquiries = calloc(count, sizeof *inquiries);
    if (!inquiries) return report(out, FAULT_REFUSAL, "out of memory");
    for (uint32_t i = 0; i < count; i++) {
        inquiries[i].world = w;
        inquiries[i].step = *s;
    }
    if (count == 1)
        ask(inquiries);
    else
        ask_on_threads(inquiries);

    bool right = true;
    for (uint32_t i = 0; i < count && right; i++) {
        right = inquiries[i].finding.fault == NO_FAULT;
        if (!right) *out = inquiries[i].finding;
        w->digest += inquiries[i].digest;
    }
    free(inquiries);
    return right;
}
