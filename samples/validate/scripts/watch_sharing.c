// The steps that look for scratch memory which two threads would fight over. The threads take
// turns and never race, so what is found does not depend on luck or on the number of cores.
#include "probe.h"
#include "testbed.h"

#include <stdlib.h>

enum { MAX_JOB_STEPS = 4 };

// Work that leaves its scene as it found it, once it has been done a first time.
typedef struct {
    const char *name;
    uint32_t step_count;
    step_kind kinds[MAX_JOB_STEPS];
} job;

static const job edits[] = {
    {"adding", 2, {ADD_ENTITIES, UPDATE}},
    {"moving", 4, {NUDGE, UPDATE, MOVE, UPDATE}},
    {"rebuilding", 2, {REBUILD, UPDATE}},
    {"removing", 4, {ADD_ENTITIES, UPDATE, DESTROY_NODES, UPDATE}},
    {0},
};

static const job questions[] = {
    {"culling", 1, {CULL_PERSPECTIVE}},
    {"querying", 1, {QUERY_SPHERE}},
    {"casting a ray", 1, {QUERY_RAY}},
    {"finding the nearest", 1, {QUERY_NEAREST}},
    {0},
};

typedef struct {
    testbed *bed;
    step fields; // for each step of a job
    const job *job;
    finding *out;
} worker;

static void *work(void *argument) {
    worker *self = argument;
    for (uint32_t i = 0; i < self->job->step_count && self->out->fault == NO_FAULT; i++) {
        self->fields.kind = self->job->kinds[i];
        testbed_take_step(self->bed, &self->fields, self->out);
    }
    return NULL;
}

// The second has a thread of its own, since scratch space for each thread is a right answer.
static void take_turn(worker workers[2], int turn) {
    pthread_t thread;
    if (turn % 2 == 0)
        work(&workers[0]);
    else if (pthread_create(&thread, NULL, work, &workers[1]) || pthread_join(thread, NULL))
        abort();
}

static void report_shared(shared_word word, const char *who, const job *doing, finding *out) {
    const probe_area *area = word.area;
    if (area->serial) {
        report(out, FAULT_SHARING,
               "%s both write to byte %zu of a block of %zu from the root's allocator, in %s", who,
               word.offset, area->size, doing->name);
        return;
    }
    report(out, FAULT_SHARING, "%s both write %s a static variable, in %s", who,
           area->variable ? "through" : "to", doing->name);
    out->variable = area->variable ? area->variable : area->start + word.offset;
}

static void watch_job(worker workers[2], const job *doing, finding *out) {
    const testbed *bed = workers[0].bed;
    const bool one_scene = bed == workers[1].bed;
    workers[0].job = workers[1].job = doing;
    for (int turn = 0; turn < PROBE_TURNS; turn++) take_turn(workers, turn);
    if (out->fault != NO_FAULT) return;

    probe memory = {0};
    probe_add_statics(&memory, ettin_scene_factory(bed->scene)->metadata.type_name);
    if (one_scene) probe_add_blocks(&memory, &bed->memory);
    for (int turn = 0; turn < PROBE_TURNS; turn++) {
        take_turn(workers, turn);
        probe_read(&memory, turn);
    }
    const shared_word word = probe_find_shared(&memory, &bed->memory);
    if (word.area && out->fault == NO_FAULT)
        report_shared(word, one_scene ? "two threads" : "two scenes", doing, out);
    probe_release(&memory);
}

static bool watch_jobs(worker workers[2], const job *jobs, finding *out) {
    for (; jobs->name && out->fault == NO_FAULT; jobs++) watch_job(workers, jobs, out);
    return out->fault == NO_FAULT;
}

// The two differ in all that might end up in scratch memory: places, counts, cameras and masks.
static void hire(worker workers[2], testbed *first, testbed *second, const step *s, finding *out) {
    const float a = s->amount, size = a / 50;
    const ettin_vec3 p = s->point, elsewhere = {p.x + a, p.y - a / 8, p.z - a / 2};
    workers[0] = (worker){first, {0, 0, 500, 0, p, {size, size, 3 * size}, a}, .out = out};
    workers[1] =
        (worker){second, {0, 700, 170, 1, elsewhere, {4 * size, size, size}, a / 2}, .out = out};
}

static bool fill(worker workers[2], finding *out) {
    workers[0].job = workers[1].job = &edits[0];
    work(&workers[0]);
    work(&workers[1]);
    return out->fault == NO_FAULT;
}

static bool watch_two_scenes(testbed *bed, const step *s, finding *out) {
    testbed *other = malloc(sizeof *other);
    if (!other) return report(out, FAULT_REFUSAL, "out of memory");
    worker workers[2];
    hire(workers, bed, other, s, out);
    const bool right = testbed_open(other, &bed->subject, out) &&
                       (!bed->has_world || testbed_take_step(other, &(step){SET_WORLD}, out)) &&
                       fill(workers, out) && watch_jobs(workers, questions, out) &&
                       watch_jobs(workers, edits, out);
    testbed_close(other, &(finding){0}); // the first has the same leaks to show
    free(other);
    return right;
}

bool watch_sharing(testbed *bed, const step *s, finding *out) {
    if (s->kind == WATCH_SCENES) return watch_two_scenes(bed, s, out);
    worker workers[2];
    hire(workers, bed, bed, s, out);
    return fill(workers, out) && watch_jobs(workers, questions, out);
}
