// Making, moving and switching occluders.
#include "operations.h"

#include <math.h>

enum { FRAMES = 50, MOVERS = 100 };

static ettin_object add_panel(trial *t, ettin_node node, float x0, float x1, float z) {
    const ettin_vec3 corners[] = {{x0, 0, z}, {x1, 0, z}, {x1, 3, z}, {x0, 3, z}};
    const ettin_object panel =
        ettin_occluder_create(t->scene, node, &(ettin_occluder_desc){{corners, 4}});
    require(panel.generation != 0);
    return panel;
}

static void scatter_boxes(trial *t) {
    for (uint32_t i = 0; i < t->size; i++) {
        const ettin_node_desc desc = {
            .position = anywhere(t),
            .orientation = ettin_quat_from_axis_angle((ettin_vec3){0, 1, 0}, (float)i)};
        t->nodes[i] = ettin_node_create(t->scene, &desc);
        const ettin_box box = {{-3, 0, -2}, {3, 5, 2}};
        require(ettin_occluder_create_box(t->scene, t->nodes[i], box).generation != 0);
    }
    cull(t);
}

// Long walls of panels end to end, which merge. Returns the last.
static ettin_object build_walls(trial *t) {
    const uint32_t length = (uint32_t)sqrt(t->size);
    ettin_object panel = {0};
    for (uint32_t i = 0; i < t->size; i++) {
        const uint32_t along = i % length, row = i / length;
        panel = add_panel(t, ettin_node_create(t->scene, NULL), (float)along, (float)along + 1,
                          4 * (float)row);
    }
    cull(t);
    return panel;
}

static double make_boxes(trial *t) {
    start_clock(t);
    scatter_boxes(t);
    return stop_clock(t, t->size);
}

static double make_walls(trial *t) {
    start_clock(t);
    build_walls(t);
    return stop_clock(t, t->size);
}

static double make_heap(trial *t) {
    const ettin_node node = ettin_node_create(t->scene, NULL);
    start_clock(t);
    for (uint32_t i = 0; i < t->size; i++) {
        const ettin_vec3 corners[] = {{0, 0, -5}, {1, 0, -5}, random_vec3(&t->random, 1)};
        require(ettin_occluder_create(t->scene, node, &(ettin_occluder_desc){{corners, 3}})
                    .generation != 0);
    }
    cull(t);
    return stop_clock(t, t->size);
}

static double cull_among_boxes(trial *t) {
    scatter_boxes(t);
    start_clock(t);
    for (int frame = 0; frame < FRAMES; frame++) cull(t);
    return stop_clock(t, FRAMES);
}

static double move_boxes(trial *t) {
    scatter_boxes(t);
    start_clock(t);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (uint32_t i = 0; i < MOVERS && i < t->size; i++)
            require(ettin_node_translate(t->scene, t->nodes[i], (ettin_vec3){0.1F, 0, 0},
                                         ETTIN_SPACE_LOCAL) == ETTIN_OK);
        cull(t);
    }
    return stop_clock(t, FRAMES);
}

static double switch_door(trial *t) {
    const ettin_object door = build_walls(t);
    start_clock(t);
    for (int frame = 0; frame < FRAMES; frame++) {
        require(ettin_object_set_visible(t->scene, door, frame % 2) == ETTIN_OK);
        cull(t);
    }
    return stop_clock(t, FRAMES);
}

const operation occluder_operations[] = {
    {"make box occluders", "box", make_boxes},
    {"make walls of panels", "panel", make_walls},
    {"make occluders in one heap", "occluder", make_heap},
    {"cull among box occluders", "frame", cull_among_boxes},
    {"move 100 box occluders", "frame", move_boxes},
    {"open or shut a door", "frame", switch_door},
    {0},
};
