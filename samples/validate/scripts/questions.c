// The steps that ask questions, on one thread or on several.
#include "inquiry.h"
#include "random.h"

#include <pthread.h>
#include <stdlib.h>

static void judge_cell(void *user, const ettin_cell *cell) {
    if (cell->entry_count > SLOT_COUNT ||
        (cell->entry_count && !boxes_touch(cell->bounds, cell->bounds)))
        report(user, FAULT_ANSWER,
               "a cell of %u entries has no bounds, or more entries than the scene",
               cell->entry_count);
}

static bool list_cells(inquiry *q) {
    const ettin_status status =
        ettin_scene_describe_cells(q->bed->scene, &(ettin_cell_sink){judge_cell, &q->finding});
    return testbed_expect_ok(q->bed, status, &q->finding) && q->finding.fault == NO_FAULT;
}

static bool ask(inquiry *q) {
    if (q->step.kind == LIST_CELLS) return list_cells(q);
    return q->step.kind == CULL ? ask_camera(q) : ask_query(q);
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

bool ask_question(testbed *bed, const step *s, finding *out) {
    if (is_remote((ettin_box){s->point, s->point})) return true;
    const uint32_t count = s->kind == ASK_ON_THREADS ? CAMERA_COUNT : 1;
    inquiry *inquiries = calloc(count, sizeof *inquiries);
    if (!inquiries) return report(out, FAULT_REFUSAL, "out of memory");
    for (uint32_t i = 0; i < count; i++) {
        inquiries[i].bed = bed;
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
        bed->digest += inquiries[i].digest;
    }
    free(inquiries);
    return right;
}
