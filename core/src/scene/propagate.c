// Takes each batch of moved nodes through the transform kernel, and on to the scene manager.
#include "base/worker_trial.h"
#include "scene/moves.h"
#include "scene/objects.h"
#include "scene/update.h"

typedef struct {
    ettin_move_batch batch;
    ettin_change_block changes;
} step;

// False when no nodes are left.
static bool fill_step(const ettin_scene *scene, ettin_moves *moves, step *s) {
    if (!ettin_moves_next(moves, &s->batch)) return false;
    ETTIN_DISPATCH(scene->root, ettin_transform_nodes)
    (scene, &s->batch, &s->changes);
    return true;
}

static ettin_status file_step(ettin_scene *scene, const step *s) {
    for (uint32_t i = 0; (s->batch.states & ETTIN_NODE_HAS_FOLLOWERS) && i < s->batch.count; i++)
        if (scene->nodes.states[s->batch.nodes[i]] & ETTIN_NODE_HAS_FOLLOWERS)
            ettin_touch_followers(scene, s->batch.nodes[i]);
    for (uint32_t i = 0; i < s->changes.odd_count; i++) {
        ettin_object_demote(scene, s->changes.odd_items[i]);
        ettin_object_touch(scene, s->changes.odd_items[i]);
    }
    return ettin_file_changes(scene, &s->changes);
}

// With workers, one task fills a wave of steps while another files the last. Only the changes pass
// between them, because reading the nodes on another core would slow their next edit. A manager
// files on one thread, in about the time that the rest takes, so two tasks are enough.
enum { FILLING, FILING, TASK_COUNT };
enum { WAVE_STEPS = 16, WAVE_SIZE = WAVE_STEPS * ETTIN_BLOCK_SIZE };

typedef struct {
    step steps[WAVE_STEPS];
    uint32_t count;
} wave;

struct ettin_updater {
    wave waves[TASK_COUNT];
    ettin_worker_trial trial;
};

typedef struct {
    ettin_scene *scene;
    ettin_moves *moves;
    wave *filling, *filing;
    ettin_status status;
} pipeline;

// The other task's core last held these.
static void prefetch_to_write(const ettin_change_block *changes) {
    for (size_t at = 0; at < offsetof(ettin_change_block, odd_items); at += 64)
        __builtin_prefetch((const char *)changes + at, 1);
}

static void fill_wave(const ettin_scene *scene, ettin_moves *moves, wave *w) {
    for (w->count = 0; w->count < WAVE_STEPS; w->count++) {
        if (w->count + 1 < WAVE_STEPS) prefetch_to_write(&w->steps[w->count + 1].changes);
        if (!fill_step(scene, moves, &w->steps[w->count])) return;
    }
}

static ettin_status file_wave(ettin_scene *scene, const wave *w) {
    for (uint32_t i = 0; i < w->count; i++) ETTIN_TRY(file_step(scene, &w->steps[i]));
    return ETTIN_OK;
}

static void run_task(void *context, size_t task) {
    pipeline *p = context;
    if (task == FILLING) fill_wave(p->scene, p->moves, p->filling);
    if (task == FILING) p->status = file_wave(p->scene, p->filing);
}

static ettin_status propagate_in_waves(ettin_scene *scene, ettin_moves *moves) {
    pipeline p = {scene, moves, &scene->updater->waves[0], &scene->updater->waves[1]};
    fill_wave(scene, moves, p.filing);
    while (p.status == ETTIN_OK && p.filing->count) {
        ettin_run_tasks(scene->root, run_task, &p, TASK_COUNT);
        wave *const filed = p.filing;
        p.filing = p.filling;
        p.filling = filed;
    }
    return p.status;
}

// Stops early once more than `most_waiting` nodes are ready to be transformed.
static ettin_status propagate_alone(ettin_scene *scene, ettin_moves *moves,
                                    ptrdiff_t most_waiting) {
    step s;
    while (moves->end - moves->next <= most_waiting && fill_step(scene, moves, &s))
        ETTIN_TRY(file_step(scene, &s));
    return ETTIN_OK;
}

// The manager sees the same batches in the same order with workers as without.
static ettin_status propagate(ettin_scene *scene, ettin_moves *moves) {
    if (!scene->root->workers.parallel_for) return propagate_alone(scene, moves, PTRDIFF_MAX);
    ETTIN_TRY(propagate_alone(scene, moves, WAVE_SIZE));
    if (moves->next == moves->end) return ETTIN_OK;

    if (!scene->updater) scene->updater = ettin_allocate(scene->root, 1, sizeof *scene->updater);
    if (!scene->updater) return ETTIN_OUT_OF_MEMORY;
    const uint32_t listed_before = moves->listed;
    ETTIN_TRY(ettin_worker_trial_begin(&scene->updater->trial)
                  ? propagate_in_waves(scene, moves)
                  : propagate_alone(scene, moves, PTRDIFF_MAX));
    ettin_worker_trial_end(&scene->updater->trial, moves->listed - listed_before);
    return ETTIN_OK;
}

void ettin_updater_destroy(ettin_scene *scene) { ettin_free(scene->root, scene->updater); }

ettin_status ettin_propagate_moves(ettin_scene *scene) {
    ettin_moves moves = ettin_moves_at_top(&scene->nodes);
    ETTIN_TRY(propagate(scene, &moves));
    if (ettin_moves_below_still(&moves)) ETTIN_TRY(propagate(scene, &moves));
    ettin_moves_forget(&scene->nodes);
    return ETTIN_OK;
}
