// The steps that ask questions, on one thread or on several.
#include "inquiry.h"
#include "random.h"
#include "views.h"

#include <pthread.h>
#include <stdlib.h>

static void judge_cell(void *user, const ettin_cell *cell) {
    inquiry *q = user;
    if (cell->entry_count > q->answer.capacity / 2 ||
        (cell->entry_count && !boxes_touch(cell->bounds, cell->bounds)))
        report(&q->finding, FAULT_ANSWER,
               "a cell of %u entries has no bounds, or more entries than the scene",
               cell->entry_count);
}

static bool list_cells(inquiry *q) {
    const ettin_status status =
        ettin_scene_describe_cells(q->bed->scene, &(ettin_cell_sink){judge_cell, q});
    return testbed_expect_ok(q->bed, status, &q->finding) && q->finding.fault == NO_FAULT;
}

static bool ask_for_an_extension(inquiry *q) {
    static const char id[] = "ettin.no-such-extension";
    return !ettin_scene_extension(q->bed->scene, id) ||
           report(&q->finding, FAULT_ANSWER, "it has an extension for the id \"%s\"", id);
}

static bool ask(inquiry *q) {
    if (q->step.kind == LIST_CELLS) return list_cells(q);
    if (q->step.kind == ASK_FOR_EXTENSION) return ask_for_an_extension(q);
    return is_view(q->step.kind) ? ask_camera(q) : ask_query(q);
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
        if ((q->step.kind == CULL && !aim_camera(q->bed, &q->step, &q->finding)) || !ask(q)) break;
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

// A manager may edit the scene here, so this comes before the scene's objects are counted.
static bool prepare(testbed *bed, const step *s, finding *out) {
    if (is_view(s->kind) && !aim_camera(bed, s, out)) return false;
    if (!is_view(s->kind) && s->kind != ASK_ON_THREADS) return true;
    return testbed_expect_ok(bed, ettin_scene_prepare_frame(bed->scene), out);
}

static inquiry open_inquiry(const testbed *bed, const step *s) {
    uint32_t items = SLOT_COUNT;
    for (ettin_object object = {0}; next_object(bed->scene, &object);)
        if (object.index >= items) items = object.index + 1;
    inquiry q = {bed, *s, .answer.capacity = 2 * items};
    q.answer.hits = malloc(q.answer.capacity * sizeof *q.answer.hits);
    q.objects = malloc(q.answer.capacity * sizeof *q.objects);
    if (!q.answer.hits || !q.objects) abort();
    return q;
}

bool ask_question(testbed *bed, const step *s, finding *out) {
    if (is_remote((ettin_box){s->point, s->point})) return true;
    if (!prepare(bed, s, out)) return false;
    const uint32_t count = s->kind == ASK_ON_THREADS ? CAMERA_COUNT : 1;
    inquiry inquiries[CAMERA_COUNT];
    for (uint32_t i = 0; i < count; i++) inquiries[i] = open_inquiry(bed, s);
    if (count == 1)
        ask(inquiries);
    else
        ask_on_threads(inquiries);

    bool right = true;
    for (const inquiry *q = inquiries; q < inquiries + count; q++) {
        if (right && q->finding.fault != NO_FAULT) *out = q->finding;
        right &= q->finding.fault == NO_FAULT;
        bed->digest += q->digest;
        free(q->answer.hits);
        free(q->objects);
    }
    return right;
}
