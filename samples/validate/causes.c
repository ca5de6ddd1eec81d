// What each step has a manager do.
#include "causes.h"

enum {
    EXISTING = 1 << 0,
    INSERTING = 1 << 1,
    CULLING = 1 << 2,
    OWNING_A_WORLD = 1 << 3,
    CULLING_IN_PARALLEL = 1 << 4,
    MIRRORING = 1 << 5,
    MOVING = 1 << 6,
    REMOVING = 1 << 7,
    OCCLUDING = 1 << 8,
    STARTING_AGAIN = 1 << 9,
    SHARING = 1 << 10,
    TAKING_OPTIONS = 1 << 11,
    EXTENDING = 1 << 12,
    READING_DAMAGE = 1 << 13,
    STARVING = 1 << 14,
    EDITING = INSERTING | MOVING | REMOVING,
};

static const actions actions_of_kind[STEP_KIND_COUNT] = {
    [ADD_ENTITIES] = INSERTING,
    [ADD_BOXES] = INSERTING,
    [ADD_WALLS] = OCCLUDING,
    [ADD_BLOCKS] = OCCLUDING,
    [MOVE] = MOVING,
    [NUDGE] = MOVING,
    [TURN] = MOVING,
    [SCALE] = MOVING,
    [RESIZE] = MOVING | REMOVING,
    [REPARENT] = MOVING,
    [REATTACH] = MOVING | REMOVING,
    [DETACH] = REMOVING,
    [SET_MASKS] = REMOVING,
    [DESTROY_OBJECTS] = REMOVING,
    [DESTROY_NODES] = REMOVING,
    [STARVE_UPDATE] = STARVING,
    [SHIFT_ORIGIN] = MOVING,
    [REBUILD] = STARTING_AGAIN,
    [STARVE_REBUILD] = STARTING_AGAIN | STARVING,
    [SET_OPTION] = STARTING_AGAIN | TAKING_OPTIONS,
    [RELOAD] = STARTING_AGAIN,
    [START_AGAIN] = STARTING_AGAIN,
    [OPEN_SECOND_SCENE] = INSERTING | STARTING_AGAIN,
    [WATCH_HEAP] = INSERTING | STARTING_AGAIN,
    [WATCH_CHURN] = EDITING | CULLING,
    [WATCH_SCENES] = EDITING | CULLING | STARTING_AGAIN | SHARING,
    [WATCH_THREADS] = INSERTING | CULLING | SHARING,
    [SET_WORLD] = OWNING_A_WORLD,
    [CLEAR_WORLD] = REMOVING,
    [MOVE_WORLD] = MOVING,
    [DAMAGE_MARKERS] = CULLING | REMOVING | READING_DAMAGE,
    [COMPARE_AFTER_SWAPS] = CULLING | MOVING | STARTING_AGAIN,
    [CULL] = CULLING,
    [CULL_PERSPECTIVE] = CULLING,
    [CULL_ORTHOGRAPHIC] = CULLING | CULLING_IN_PARALLEL,
    [CULL_MIRROR] = CULLING | MIRRORING,
    [CULL_PARALLEL_MIRROR] = CULLING | CULLING_IN_PARALLEL | MIRRORING,
    [CULL_BY_MATRICES] = CULLING,
    [ASK_FOR_EXTENSION] = EXTENDING,
    [ASK_ON_THREADS] = CULLING | SHARING,
};

static bool overlap(const step *a, const step *b) {
    return a->first < b->first + b->count && b->first < a->first + a->count;
}

// Edits reach a manager only when it is updated. Before that, one only changes what is inserted.
// After it, adding to a slot that is full removes what was there.
static actions actions_of(const script *steps, const step *s) {
    actions done = actions_of_kind[s->kind];
    // The third of the plain cameras is orthographic, and threads use them all.
    if (s->kind == ASK_ON_THREADS || (s->kind == CULL && s->number == 2))
        done |= CULLING_IN_PARALLEL;
    if (s->kind >= FIRST_SCENE_STEP) return done;
    bool updated = false;
    for (const step *earlier = s; earlier-- > steps->steps;) {
        updated |= earlier->kind >= FIRST_SCENE_STEP;
        if (s->kind <= ADD_BLOCKS && earlier->kind <= ADD_BLOCKS && updated && overlap(s, earlier))
            done |= REMOVING;
    }
    return updated ? done : done & ~(actions)(MOVING | REMOVING);
}

actions script_trigger(const script *steps) {
    actions all = EXISTING;
    for (uint32_t i = 0; i < steps->count; i++) all |= actions_of(steps, &steps->steps[i]);
    while (all & (all - 1)) all &= all - 1;
    return all;
}

bool script_leave_out(script *steps, actions unwanted) {
    const script whole = *steps;
    steps->count = 0;
    for (const step *s = whole.steps; s < whole.steps + whole.count; s++)
        if (!((actions_of(&whole, s) | EXISTING) & unwanted)) steps->steps[steps->count++] = *s;
    return steps->count < whole.count;
}
