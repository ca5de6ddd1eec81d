// Writes random scripts.
#include "checks.h"

#include "views.h"

#include <math.h>

#define KIND(kind) ((uint64_t)1 << (kind))
#define KINDS(first, last) (KIND((last) + 1) - KIND(first))
#define OCCLUDERS KINDS(ADD_WALLS, ADD_BLOCKS)
#define MOTION (KINDS(ADD_ENTITIES, ADD_BOXES) | KINDS(MOVE, NUDGE) | KIND(UPDATE))
#define EDITS (MOTION | KINDS(TURN, DESTROY_NODES) | KIND(SHIFT_ORIGIN))
#define QUESTIONS (KINDS(FIND_EACH, QUERY_NEAREST) | KIND(CULL))
#define VIEWS KINDS(CULL, CULL_BY_MATRICES)
#define PROPS (KIND(ADD_ENTITIES) | KINDS(MOVE, TURN) | KIND(DESTROY_NODES) | KIND(UPDATE))

// What a world is filled with, in groups round its places.
enum { PROP_COUNT = 256, PROP_GROUPS = 16 };

// Plain ones come first, so that a fault is reported in its plainest form.
const check checks[CHECK_COUNT] = {
    {"edits", "adding, moving, regrouping and destroying", TERRAIN_OPEN, 200, EDITS,
     KIND(FIND_EACH) | KIND(QUERY_BOX)},
    {"box", "box queries", TERRAIN_OPEN, 100, EDITS, KIND(QUERY_BOX)},
    {"sphere", "sphere queries", TERRAIN_OPEN, 100, EDITS, KIND(QUERY_SPHERE)},
    {"planes", "plane volume queries", TERRAIN_OPEN, 100, EDITS, KIND(QUERY_PLANES)},
    {"ray", "sorted, nearest and any hits", TERRAIN_TOWN, 100, EDITS, KIND(QUERY_RAY)},
    {"nearest", "the nearest few objects", TERRAIN_OPEN, 100, EDITS, KIND(QUERY_NEAREST)},
    {"pairs", "overlapping pairs", TERRAIN_TOWN, 16, EDITS, KIND(QUERY_PAIRS)},
    {"cameras", "perspective, orthographic, mirrored and masked views", TERRAIN_OPEN, 100, EDITS,
     VIEWS},
    {"occluders", "nothing in sight is hidden", TERRAIN_TOWN, 80, EDITS | OCCLUDERS, KIND(CULL)},
    {"lifecycle", "new scenes, second scenes, swaps and reloads", TERRAIN_OPEN, 40,
     MOTION | KIND(REBUILD) | KINDS(RELOAD, OPEN_SECOND_SCENE),
     QUESTIONS | KINDS(LIST_CELLS, ASK_FOR_EXTENSION)},
    {"sharing", "no scratch memory serves two scenes, or two threads", TERRAIN_OPEN, 2, 0,
     KINDS(WATCH_SCENES, WATCH_THREADS)},
    {"threads", "culls and queries at the same time", TERRAIN_TOWN, 16, MOTION | OCCLUDERS,
     KIND(ASK_ON_THREADS)},
    {"degenerate", "touching, coincident and flat bounds", TERRAIN_LATTICE, 100, EDITS, QUESTIONS},
    {"extreme", "tiny, vast, distant, empty and infinite bounds", TERRAIN_EXTREME, 100, EDITS,
     QUESTIONS},
    {"options", "each option at the ends of its range", TERRAIN_OPEN, 40, MOTION | KIND(SET_OPTION),
     QUESTIONS},
    {"starvation", "allocations that fail", TERRAIN_OPEN, 100,
     (MOTION & ~KIND(UPDATE)) | KIND(DESTROY_NODES) | KIND(STARVE_UPDATE) | KIND(STARVE_REBUILD),
     KIND(FIND_EACH) | KIND(QUERY_BOX)},
    {"markers", "markers whose bytes are damaged", TERRAIN_TOWN, 60, KIND(DAMAGE_MARKERS),
     KIND(QUERY_BOX) | KIND(CULL)},
    {"leaks", "memory from the root and from malloc", TERRAIN_OPEN, 1, 0, KIND(WATCH_HEAP)},
    {"churn", "memory stays level while objects move, come and go", TERRAIN_OPEN, 1, 0,
     KIND(WATCH_CHURN)},

    {"world-query", "queries find what walls hide", TERRAIN_TOWN, 50, PROPS,
     KINDS(FIND_EACH, QUERY_PAIRS), true},
    {"world-views", "perspective views keep all that rays see", TERRAIN_TOWN, 140,
     PROPS | KIND(MOVE_WORLD), KIND(CULL_PERSPECTIVE) | KIND(CULL_BY_MATRICES), true},
    {"world-ortho", "so do orthographic views", TERRAIN_TOWN, 80, PROPS, KIND(CULL_ORTHOGRAPHIC),
     true},
    {"world-mirror", "so do views in mirrors", TERRAIN_TOWN, 80, PROPS,
     KINDS(CULL_MIRROR, CULL_PARALLEL_MIRROR), true},
    {"world-swaps", "it hides as much after a swap, a reload and an origin shift", TERRAIN_TOWN,
     2 + PROP_GROUPS, KIND(ADD_ENTITIES), KIND(COMPARE_AFTER_SWAPS), true},
    {"world-life", "views stay right as the world moves, is replaced or is damaged", TERRAIN_TOWN,
     120,
     KIND(ADD_ENTITIES) | KINDS(STARVE_UPDATE, STARVE_REBUILD) | KIND(RELOAD) |
         KINDS(SET_WORLD, DAMAGE_MARKERS),
     KINDS(CULL_PERSPECTIVE, CULL_MIRROR) | KIND(QUERY_BOX) | KINDS(ASK_ON_THREADS, LIST_CELLS),
     true},
    {"world-memory", "memory is neither shared nor lost", TERRAIN_TOWN, 4, 0,
     KINDS(WATCH_CHURN, WATCH_THREADS), true},
};

#define PICK(source, values) ((values)[random_below(source, sizeof(values) / sizeof *(values))])

static float random_length(terrain land, random_source *source) {
    static const float round[] = {0, 0, 1, 2, 8, 16, 64, 128};
    static const float wild[] = {0, 1e-30F, 1e-6F, 1, 1, 1, 300, 15000, 2e6F, 1e9F, 9e14F, 1e18F};
    if (land == TERRAIN_LATTICE) return PICK(source, round);
    if (land == TERRAIN_EXTREME) return PICK(source, wild);
    return exp2f(random_between(source, -2, land == TERRAIN_TOWN ? 4 : 6));
}

static float random_coordinate(terrain land, random_source *source) {
    if (land == TERRAIN_LATTICE) return 16.0F * ((float)random_below(source, 17) - 8);
    if (land != TERRAIN_EXTREME)
        return random_between(source, -1, 1) * (land == TERRAIN_TOWN ? 40.0F : 400.0F);
    const float length = random_below(source, 2) ? random_length(land, source) : 0;
    return random_below(source, 2) ? length : -length;
}

static ettin_vec3 random_triple(float (*draw)(terrain, random_source *), terrain land,
                                random_source *source) {
    const float x = draw(land, source), y = draw(land, source);
    return (ettin_vec3){x, y, draw(land, source)};
}

// How far a step's slots scatter, or a question reaches.
static float random_reach(terrain land, random_source *source) {
    if (land == TERRAIN_OPEN) return exp2f(random_between(source, 4, 10));
    if (land == TERRAIN_TOWN) return exp2f(random_between(source, 3, 7));
    return random_length(land, source);
}

// Often along an axis, where a slab test divides by zero.
static ettin_vec3 random_direction(random_source *source) {
    static const ettin_vec3 axes[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                      {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    return random_below(source, 4) ? random_vec3(source, 1) : PICK(source, axes);
}

static void choose_slots(step *s, random_source *source) {
    static const uint32_t counts[] = {1, 1, 3, 20, 100, 400, 900};
    s->count = PICK(source, counts);
    if (s->kind == ADD_WALLS || s->kind == ADD_BLOCKS) s->count = 1 + s->count / 30;
    if (s->kind == FIND_EACH) s->count = 300;
    s->first = random_below(source, SLOT_COUNT - s->count + 1);
}

static void choose_size(step *s, terrain land, random_source *source) {
    static const float odd_sizes[] = {-1, INFINITY, 3e38F, 2e15F};
    s->vector = random_triple(random_length, land, source);
    const bool custom = s->kind == ADD_BOXES || s->kind == RESIZE || s->kind == QUERY_BOX;
    if (land == TERRAIN_EXTREME && custom && !random_below(source, 3))
        s->vector.z = PICK(source, odd_sizes);
    if (s->kind == SCALE && !random_below(source, 3)) s->vector.x = -s->vector.x;
    if (s->kind == ADD_WALLS || s->kind == ADD_BLOCKS || s->kind == QUERY_BOX)
        s->vector = (ettin_vec3){8 * s->vector.x, 8 * s->vector.y, 8 * s->vector.z};
}

step random_step(step_kind kind, terrain land, random_source *source) {
    step s = {.kind = kind, .number = random_below(source, 4)};
    choose_slots(&s, source);
    choose_size(&s, land, source);
    s.point = random_triple(random_coordinate, land, source);
    s.amount = random_reach(land, source);
    if (land == TERRAIN_TOWN) s.point.y /= 8;

    if (kind == NUDGE && land != TERRAIN_LATTICE) {
        s.point = random_vec3(source, 4);
        s.amount /= 32;
    }
    if (kind == TURN || kind == QUERY_RAY || is_view(kind)) s.vector = random_direction(source);
    if ((kind == QUERY_RAY || kind == QUERY_NEAREST || kind == CULL) && random_below(source, 2))
        s.amount = 0;
    if (kind == QUERY_PLANES || kind == QUERY_NEAREST) s.count = 1 + random_below(source, 20);
    if (kind == REPARENT || kind == REATTACH) s.number = random_below(source, SLOT_COUNT);
    if (kind == STARVE_UPDATE || kind == STARVE_REBUILD || kind == SET_OPTION)
        s.number = 1 + random_below(source, 2U << random_below(source, 6));
    if (kind == DAMAGE_MARKERS) s.number = random_below(source, SLOT_COUNT);
    if (kind == WATCH_CHURN) s.amount = 1e5F;
    if (kind == SET_OPTION) s.amount = (float)random_below(source, 2);
    return s;
}

static step_kind random_kind(uint64_t kinds, random_source *source) {
    for (;;) {
        const step_kind kind = random_below(source, STEP_KIND_COUNT);
        if (kinds & KIND(kind)) return kind;
    }
}

static void move_into(const survey *world, step *s, random_source *source) {
    const float room = world->room_size, size = room * exp2f(random_between(source, -5, -1));
    const ettin_vec3 shape = random_vec3(source, 0.9F);
    s->point = s->kind == NUDGE ? random_vec3(source, size) : PICK(source, world->places);
    if (s->kind == ADD_ENTITIES)
        s->vector = (ettin_vec3){size * (1 + shape.x), size * (1 + shape.y), size * (1 + shape.z)};
    if (s->kind == MOVE_WORLD) s->vector = random_vec3(source, room / 2);
    if (s->kind == QUERY_BOX) s->vector = (ettin_vec3){16 * size, 8 * size, 16 * size};
    if (s->kind < FIRST_SCENE_STEP) s->count = 1 + s->count / 8;
    if (s->kind < FIRST_SCENE_STEP || s->kind == FIND_EACH) s->first %= PROP_COUNT;
    if (s->amount > 0)
        s->amount = s->kind == NUDGE ? size : room * exp2f(random_between(source, -2, 1));
    if (s->kind == WATCH_CHURN) s->amount = 8 * room;
    if (s->kind == COMPARE_AFTER_SWAPS) // the shift is far enough to leave a stale world behind
        *s = (step){s->kind, 0, PROP_COUNT, .point = {64 * room, 64 * room, 0}, .amount = room};
}

static step *add_step(step_kind kind, const check *recipe, const survey *world,
                      random_source *source, script *out) {
    step *s = &out->steps[out->count++];
    *s = random_step(kind, recipe->terrain, source);
    if (recipe->in_a_world) move_into(world, s, source);
    return s;
}

// A full scene to start from, without which most steps would find their slots empty.
static void fill_scene(const check *recipe, const survey *world, random_source *source,
                       script *out) {
    const uint32_t groups = recipe->in_a_world ? PROP_GROUPS : 1;
    for (uint32_t group = 0; group < groups; group++) {
        step *s = add_step(ADD_ENTITIES, recipe, world, source, out);
        s->count = recipe->in_a_world ? PROP_COUNT / PROP_GROUPS : SLOT_COUNT * 3 / 4;
        s->first = group * s->count;
    }
}

static void write_random_steps(const check *recipe, const survey *world, random_source *source,
                               script *out) {
    fill_scene(recipe, world, source, out);
    while (out->count < recipe->step_count) {
        const bool asks = out->count + 1 == recipe->step_count ||
                          !random_below(source, recipe->in_a_world ? 2 : 3);
        const step_kind kind = random_kind(asks ? recipe->questions : recipe->edits, source);
        add_step(kind, recipe, world, source, out);
        if (kind != CLEAR_WORLD) continue;
        add_step(CULL_PERSPECTIVE, recipe, world, source, out);
        add_step(SET_WORLD, recipe, world, source, out);
    }
}

void check_write_script(const check *recipe, uint64_t seed, const survey *world, script *out) {
    random_source source = {seed};
    for (const char *c = recipe->name; *c; c++) source.state = random_bits(&source) + (uint8_t)*c;
    out->count = 0;
    if (recipe->in_a_world) out->steps[out->count++] = (step){SET_WORLD};
    if (recipe->edits) write_random_steps(recipe, world, &source, out);
    for (step_kind kind = 0; !recipe->edits && kind < STEP_KIND_COUNT; kind++)
        if (recipe->questions & KIND(kind)) add_step(kind, recipe, world, &source, out);
}
