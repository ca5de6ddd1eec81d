// Takes each batch of moved nodes through three stages: listing, transforming and filing.
#include "scene/store/object_table.h"
#include "scene/update/moves.h"
#include "scene/update/update.h"

typedef struct {
    ettin_move_batch batch;
    ettin_change_block changes;
} step;

static void transform_step(const ettin_scene *scene, step *s) {
    ETTIN_DISPATCH(scene->root, ettin_transform_nodes)(scene, &s->batch, &s->changes);
}

static ettin_status file_step(ettin_scene *scene, const step *s) {
    if (s->batch.states & ETTIN_NODE_HAS_FOLLOWERS)
        ettin_touch_followers(scene, s->batch.nodes, s->batch.count);
    for (uint32_t i = 0; i < s->changes.odd_count; i++) {
        ettin_object_demote(scene, s->changes.odd_items[i]);
        ettin_object_touch(scene, s->changes.odd_items[i]);
    }
    return ettin_file_changes(scene, &s->changes);
}

// With workers the stages run side by side, each on its own wave of steps. A manager files on one
// thread, in about the time that the transforms take, so more tasks would gain nothing. Pools tend
// to give the caller the first task, and its core has the poses.
enum { TRANSFORMING, LISTING, FILING, STAGE_COUNT };
enum { WAVE_STEPS = 16, WAVE_SIZE = WAVE_STEPS * ETTIN_BLOCK_SIZE };

typedef struct {
    step steps[WAVE_STEPS];
    uint32_t count;
} wave;

struct ettin_updater {
    wave waves[STAGE_COUNT];
};

typedef struct {
    ettin_scene *scene;
    ettin_moves *moves;
    wave *waves[STAGE_COUNT];
    ettin_status status;
} pipeline;

static void list_wave(ettin_moves *moves, wave *w) {
    w->count = 0;
    while (w->count < WAVE_STEPS && ettin_moves_next(moves, &w->steps[w->count].batch)) w->count++;
}

// The core that filed them last held these.
static void prefetch_to_write(const ettin_change_block *changes) {
    for (size_t at = 0; at < offsetof(ettin_change_block, odd_items); at += 64)
        __builtin_prefetch((const char *)changes + at, 1);
}

static void transform_wave(const ettin_scene *scene, wave *w) {
    for (uint32_t i = 0; i < w->count; i++) {
        if (i + 1 < w->count) prefetch_to_write(&w->steps[i + 1].changes);
        transform_step(scene, &w->steps[i]);
    }
}

static ettin_status file_wave(ettin_scene *scene, const wave *w) {
    for (uint32_t i = 0; i < w->count; i++) ETTIN_TRY(file_step(scene, &w->steps[i]));
    return ETTIN_OK;
}

static void run_stage(void *context, size_t stage) {
    pipeline *p = context;
    if (stage == LISTING) list_wave(p->moves, p->waves[stage]);
    if (stage == TRANSFORMING) transform_wave(p->scene, p->waves[stage]);
    if (stage == FILING) p->status = file_wave(p->scene, p->waves[stage]);
}

static ettin_status propagate_in_waves(ettin_scene *scene, ettin_moves *moves) {
    wave *waves = scene->updater->waves;
    pipeline p = {scene, moves, {&waves[0], &waves[1], &waves[2]}};
    list_wave(moves, p.waves[TRANSFORMING]);
    p.waves[FILING]->count = 0;
    while (p.status == ETTIN_OK && (p.waves[TRANSFORMING]->count || p.waves[FILING]->count)) {
        ettin_root_run_tasks(scene->root, run_stage, &p, STAGE_COUNT);
        wave *const filed = p.waves[FILING];
        p.waves[FILING] = p.waves[TRANSFORMING];
        p.waves[TRANSFORMING] = p.waves[LISTING];
        p.waves[LISTING] = filed;
    }
    return p.status;
}

// Stops early once more than `most_waiting` nodes are ready to be transformed.
static ettin_status propagate_alone(ettin_scene *scene, ettin_moves *moves,
                                    ptrdiff_t most_waiting) {
    step s;
    while (moves->end - moves->next <= most_waiting && ettin_moves_next(moves, &s.batch)) {
        transform_step(scene, &s);
        ETTIN_TRY(file_step(scene, &s));
    }
    return ETTIN_OK;
}

// The manager sees the same batches in the same order with workers as without.
static ettin_status propagate(ettin_scene *scene, ettin_moves *moves) {
    if (!scene->root->workers.parallel_for) return propagate_alone(scene, moves, PTRDIFF_MAX);
    ETTIN_TRY(propagate_alone(scene, moves, WAVE_SIZE));
    if (moves->next == moves->end) return ETTIN_OK;

    if (!scene->updater) scene->updater = ettin_allocate(scene->root, 1, sizeof *scene->updater);
    if (!scene->updater) return ETTIN_OUT_OF_MEMORY;
    return propagate_in_waves(scene, moves);
}

void ettin_updater_destroy(ettin_scene *scene) { ettin_free(scene->root, scene->updater); }

ettin_status ettin_propagate_moves(ettin_scene *scene) {
    ettin_moves moves = ettin_moves_at_top(&scene->nodes);
    ETTIN_TRY(propagate(scene, &moves));
    if (ettin_moves_below_still(&moves)) ETTIN_TRY(propagate(scene, &moves));
    ettin_moves_forget(&scene->nodes);
    return ETTIN_OK;
}
