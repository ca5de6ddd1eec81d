// One step of a scripted run: an edit or a question, as a value and as a line of text.
//
// Steps name objects by slot, and one that names an empty slot does nothing. So any part of a
// script is a script too, which is what lets a failing one be shrunk.
#ifndef VALIDATE_STEP_H
#define VALIDATE_STEP_H

#include <ettin/math.h>
#include <stdio.h>

enum { SLOT_COUNT = 2048, MAX_STEPS = 256 };

typedef enum {
    // These act on each slot of a range.
    ADD_ENTITIES,
    ADD_BOXES,
    ADD_WALLS,
    ADD_BLOCKS,
    MOVE,
    NUDGE,
    TURN,
    SCALE,
    RESIZE,
    REPARENT,
    REATTACH,
    DETACH,
    SET_MASKS,
    DESTROY_OBJECTS,
    DESTROY_NODES,
    // These act on the whole scene.
    UPDATE,
    STARVE_UPDATE,
    SHIFT_ORIGIN,
    REBUILD,
    STARVE_REBUILD,
    SET_OPTION,
    RELOAD,
    START_AGAIN,
    OPEN_SECOND_SCENE,
    // These act on its world.
    SET_WORLD,
    CLEAR_WORLD,
    MOVE_WORLD,
    DAMAGE_MARKERS,
    COMPARE_AFTER_SWAPS,
    // These do much work of their own, and watch the memory that it uses.
    WATCH_HEAP,
    WATCH_CHURN,
    WATCH_SCENES,
    WATCH_THREADS,
    // These ask, and have their answers judged.
    FIND_EACH,
    QUERY_BOX,
    QUERY_SPHERE,
    QUERY_PLANES,
    QUERY_RAY,
    QUERY_NEAREST,
    QUERY_PAIRS,
    CULL,
    CULL_PERSPECTIVE,
    CULL_ORTHOGRAPHIC,
    CULL_MIRROR,
    CULL_PARALLEL_MIRROR,
    CULL_BY_MATRICES,
    ASK_ON_THREADS,
    LIST_CELLS,
    ASK_FOR_EXTENSION,
    STEP_KIND_COUNT,
    FIRST_SCENE_STEP = UPDATE,
    FIRST_WORLD_STEP = SET_WORLD,
    FIRST_GROWTH_WATCH = WATCH_HEAP,
    FIRST_SHARING_WATCH = WATCH_SCENES,
    FIRST_QUESTION = FIND_EACH,
} step_kind;

// The wording in step.c says what each field means to each kind.
typedef struct {
    step_kind kind;
    uint32_t first, count; // slots
    uint32_t number;
    ettin_vec3 point, vector;
    float amount;
} step;

typedef struct {
    step steps[MAX_STEPS];
    uint32_t count;
} script;

// `point`, moved by up to `amount` on each axis. The offset depends on the slot alone.
ettin_vec3 step_point_for(const step *s, uint32_t slot);

// Whether `amount` spreads the step's slots round its point.
bool step_spreads(const step *s);

void step_print(const step *s, FILE *file);
// Reads what step_print wrote.
bool step_parse(const char *line, step *s);

#endif
