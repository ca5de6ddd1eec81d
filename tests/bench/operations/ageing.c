// Whether a scene slows down as it ages. A tenth of its nodes drift, all are replaced ten times
// over, and the crowd, with the camera, migrates by twice the width of the field.
#include "operations.h"

enum { LIFE_FRAMES = 10000, TIMED_FRAMES = 100, MOVER_STRIDE = 10 };

static ettin_node spawn(trial *t, ettin_vec3 position) {
    return ettin_node_create(t->scene, &(ettin_node_desc){.position = position, .mesh = t->mesh});
}

// A mover's velocity follows from its place in the list.
static void drift(trial *t) {
    for (uint32_t i = 0; i < t->size; i += MOVER_STRIDE) {
        const ettin_vec3 step = {(float)(i % 97) / 97 - 0.5F, 0, (float)(i % 89) / 89 - 0.5F};
        ettin_node_translate(t->scene, t->nodes[i], step, ETTIN_SPACE_PARENT);
    }
}

static void age(trial *t) {
    populate(t);
    float center = 0;
    for (int frame = 0; frame < LIFE_FRAMES; frame++) {
        center += 4 * t->half / LIFE_FRAMES;
        drift(t);
        for (uint32_t i = 0; i < t->size / 1000; i++) {
            ettin_node *node = &t->nodes[random_below(&t->random, t->size)];
            ettin_vec3 position = anywhere(t);
            position.x += center;
            ettin_node_destroy(t->scene, *node);
            *node = spawn(t, position);
        }
        ettin_scene_update(t->scene);
    }
    ettin_camera_look_at(t->camera, (ettin_vec3){center, 12, 0}, (ettin_vec3){center, 12, -1},
                         (ettin_vec3){0});
}

static double time_frames(trial *t) {
    cull(t);
    start_clock(t);
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        drift(t);
        cull(t);
    }
    return stop_clock(t, TIMED_FRAMES);
}

static double aged(trial *t) {
    age(t);
    return time_frames(t);
}

static double rebuilt(trial *t) {
    age(t);
    const ettin_scene *old = t->scene;
    const ettin_camera_desc view = ettin_camera_describe(t->camera);
    t->scene = ettin_scene_create(t->root, ettin_scene_factory(old)->metadata.type_name);
    t->camera = ettin_camera_create(t->scene, NULL, &view);
    for (uint32_t i = 0; i < t->size; i++)
        t->nodes[i] = spawn(t, ettin_node_pose(old, t->nodes[i]).position);
    return time_frames(t);
}

const operation ageing_operations[] = {
    {"aged by 10,000 frames of drift and respawning", "frame", aged, 100000},
    {"aged, then built afresh", "frame", rebuilt, 100000},
    {0},
};
