// An endless countryside, five thousand kilometres from the map's zero. Its chunks are files, which
// a thread loads as the eye nears them. Each is uploaded over some frames, and only then added,
// with its crowd. The origin follows the eye.
#define _XOPEN_SOURCE 700 // NOLINT: the C library's name, for nftw
#include "background_load.h"
#include "gallery/countryside.h"
#include "gallery/frame_graph.h"
#include "gallery/sample.h"
#include "stopwatch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHUNK_FILES = 8, WALKERS = 24, REACH = 3, GRID_SIDE = 2 * REACH + 1 };

static const ettin_vec3d start = {691200, 0, -5334720};
static const ettin_vec3 cruise = {0, 0, -20}; // metres a second
static const float shift_distance = 250;

typedef struct {
    int64_t column, row;
} chunk_place;

typedef struct {
    chunk_place place;
    ettin_node top; // none while the slot is empty
} chunk;

typedef struct {
    char folder[ETTIN_MAX_PATH];
    ettin_prefab *walker;
    chunk chunks[GRID_SIDE][GRID_SIDE]; // by place, wrapping round
    background_load load;
    chunk_place loading;
    bool has_failed;
    float seconds;
    ettin_vec3d eye; // on the map
    frame_graph graph;
    frame_record *record;
} streamed_world;

static uint32_t seed_of(chunk_place place) {
    return (uint32_t)ettin_hash_mix(ettin_hash_mix(1, (uint64_t)place.column), (uint64_t)place.row);
}

typedef struct {
    char text[ETTIN_MAX_PATH + 32];
} file_path;

static file_path path_of(const streamed_world *world, uint32_t seed) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%u.scene", world->folder, seed % CHUNK_FILES);
    return path;
}

static chunk *slot_of(streamed_world *world, chunk_place place) {
    return &world->chunks[(place.row % GRID_SIDE + GRID_SIDE) % GRID_SIDE]
                         [(place.column % GRID_SIDE + GRID_SIDE) % GRID_SIDE];
}

static ettin_vec3d middle_of(chunk_place place) {
    return (ettin_vec3d){(double)place.column * CHUNK_SIDE, 0, (double)place.row * CHUNK_SIDE};
}

// In chunks.
static double distance_to(const streamed_world *world, chunk_place place) {
    const ettin_vec3d middle = middle_of(place);
    return hypot(middle.x - world->eye.x, middle.z - world->eye.z) / CHUNK_SIDE;
}

static void play(ettin_scene *scene, ettin_node walker, const char *name, float speed) {
    const ettin_animation_state state = {
        .enabled = true, .loop = true, .speed = speed, .weight = 1};
    ettin_animation_set_state(ettin_animation_find_below(scene, walker, name), &state);
}

// All walkers share one mesh and one set of keys, and are one batch whatever their colours.
static void add_walker(const streamed_world *world, sample_kit *kit, ettin_node chunk_top) {
    static const uint32_t teams[] = {0xf0484f, 0x4090ff, 0xffc040, 0x2fbf8f};
    ettin_scene *scene = kit->scene;
    const ettin_node walker = ettin_prefab_instantiate(scene, world->walker, chunk_top);
    const float radius = kit_between(kit, 4, GREEN_RADIUS), pace = kit_between(kit, 0.8F, 1.5F);
    ettin_node_set_orientation(scene, walker, turn(kit_between(kit, 0, 2 * PI)));
    ettin_node_set_position(scene, ettin_node_find_below(scene, walker, "body"),
                            (ettin_vec3){radius, 0, 0});
    ettin_node_set_tint(scene, walker, rgb(teams[kit_below(kit, COUNT_OF(teams))]));
    play(scene, walker, "walk", pace);
    play(scene, walker, "stroll", 1.4F * pace / radius);
}

static void add_chunk(streamed_world *world, ettin_scene *scene, chunk_place place,
                      const ettin_prefab *prefab) {
    const ettin_node top = ettin_prefab_instantiate(scene, prefab, (ettin_node){0});
    sample_kit kit = {ettin_scene_root(scene), scene, seed_of(place)};
    ettin_node_set_map_position(scene, top, middle_of(place));
    ettin_node_set_orientation(scene, top, turn((float)kit_below(&kit, 4) * PI / 2));
    for (int i = 0; i < WALKERS; i++) add_walker(world, &kit, top);
    *slot_of(world, place) = (chunk){place, top};
    world->record->added = true;
    world->has_failed = !top.generation;
}

// No two places that are this near share a slot.
static void drop_far_chunks(streamed_world *world, ettin_scene *scene) {
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        chunk *slot = &world->chunks[i / GRID_SIDE][i % GRID_SIDE];
        if (!slot->top.generation || distance_to(world, slot->place) < REACH + 0.5) continue;
        ettin_node_destroy(scene, slot->top);
        *slot = (chunk){0};
    }
}

static bool find_nearest_missing(streamed_world *world, chunk_place *found) {
    const chunk_place here = {llround(world->eye.x / CHUNK_SIDE),
                              llround(world->eye.z / CHUNK_SIDE)};
    double nearest = REACH + 0.25;
    bool is_found = false;
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        const chunk_place place = {here.column + i % GRID_SIDE - REACH,
                                   here.row + i / GRID_SIDE - REACH};
        if (slot_of(world, place)->top.generation || distance_to(world, place) >= nearest) continue;
        nearest = distance_to(world, place);
        *found = place;
        is_found = true;
    }
    return is_found;
}

// With `waits`, it returns only when all that is near has come.
static void stream(streamed_world *world, ettin_scene *scene, bool waits) {
    background_load *load = &world->load;
    drop_far_chunks(world, scene);
    while (!world->has_failed) {
        if (!load->path && find_nearest_missing(world, &world->loading))
            world->has_failed = !background_load_start(
                load, ettin_scene_root(scene), path_of(world, seed_of(world->loading)).text,
                waits ? SDL_THREAD_PRIORITY_NORMAL : SDL_THREAD_PRIORITY_LOW);
        if (!load->path || !(waits || background_load_is_over(load))) return;

        ettin_prefab *prefab = background_load_finish(load);
        world->has_failed = !prefab;
        if (prefab && distance_to(world, world->loading) < REACH + 0.5)
            add_chunk(world, scene, world->loading, prefab);
        ettin_prefab_destroy(prefab);
    }
}

static void build(sample_kit *kit, void *state) {
    streamed_world *world = state;
    kit_sky(kit, (sky_desc){0x4a86d4, 0xcfdeee, .ambient = 0x8894a4, .haze = 150});
    add_sun(kit->scene, (ettin_vec3){0.6F, -0.62F, -0.4F}, 0xfff0d8, 1.1F);
    ettin_scene_set_origin(kit->scene, start);
    world->walker = countryside_create_walker(kit->root);

    const char *temporary = SDL_getenv("TMPDIR");
    snprintf(world->folder, sizeof world->folder, "%s/ettin-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(world->folder)) {
        ettin_fail(kit->root, ETTIN_IO_ERROR, "cannot make %s for the chunks", world->folder);
        world->folder[0] = '\0';
        return;
    }
    for (uint32_t i = 0; i < CHUNK_FILES; i++)
        countryside_save_chunk(kit->root, i, path_of(world, i).text);
    world->eye = start;
    world->record = world->graph.frames;
    stream(world, kit->scene, true);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void close_world(void *state) {
    streamed_world *world = state;
    ettin_prefab_destroy(background_load_finish(&world->load));
    ettin_prefab_destroy(world->walker);
    if (world->folder[0]) nftw(world->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void follow_eye(streamed_world *world, ettin_scene *scene, ettin_vec3 *eye) {
    const ettin_vec3 underfoot = {eye->x, 0, eye->z};
    world->record->shifted = length(underfoot) > shift_distance &&
                             ettin_scene_shift_origin(scene, underfoot) == ETTIN_OK;
    if (world->record->shifted) *eye = difference(*eye, underfoot);
    const ettin_vec3d origin = ettin_scene_origin(scene);
    world->eye = (ettin_vec3d){origin.x + eye->x, origin.y + eye->y, origin.z + eye->z};
}

static void update(const sample_frame *frame, void *state) {
    streamed_world *world = state;
    world->record = frame_graph_advance(&world->graph);
    const double began = now_ms();
    *frame->eye = add_scaled(*frame->eye, cruise, frame->seconds - world->seconds);
    world->seconds = frame->seconds;
    follow_eye(world, frame->scene, frame->eye);
    stream(world, frame->scene, frame->is_headless);
    ettin_scene_update(frame->scene);
    world->record->streaming_ms = (float)(now_ms() - began);
}

static void draw(const sample_frame *frame, void *state) {
    streamed_world *world = state;
    const double began = now_ms();
    background_load_upload(&world->load, frame->renderer, 0.5);
    world->record->streaming_ms += (float)(now_ms() - began);
    ettin_renderer_draw_view(frame->renderer, &frame->main);
    if (frame->is_headless) return;

    char caption[96];
    snprintf(caption, sizeof caption, "%.2f m east, %.2f m north", world->eye.x, -world->eye.z);
    frame_graph_draw(&world->graph, frame->canvas, caption);
}

const sample streaming_sample = {
    .name = "streaming",
    .summary = "chunks that a thread loads, in map coordinates, with a crowd of prefabs",
    .state_size = sizeof(streamed_world),
    .build = build,
    .update = update,
    .draw = draw,
    .close = close_world,
    .eye = {-6, 21, 40},
    .target = {0, 1, -12},
    .shadow_distance = 130,
};
