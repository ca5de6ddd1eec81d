// What works on meshes' triangles: automatic occluders, and rays that are refined to them.
#include "operations.h"

#include <math.h>

enum { RAYS = 20000 };

// Has about `size` triangles, and returns how many.
static uint32_t add_ball(trial *t) {
    ettin_mesh *ball = ettin_mesh_create_sphere(t->root, 1, (uint32_t)sqrt(t->size), NULL);
    ettin_node_create(t->scene, &(ettin_node_desc){.mesh = ball});
    ettin_scene_update(t->scene);
    return ettin_mesh_triangle_count(ball);
}

static void pick(trial *t) {
    const ettin_vec3 from = random_vec3(&t->random, 3), to = random_vec3(&t->random, 0.5F);
    const ettin_ray_query query = {{from, {to.x - from.x, to.y - from.y, to.z - from.z}},
                                   .triangles = true};
    uint32_t count = 0;
    ettin_query_ray(t->scene, &query, NULL, 0, &count);
}

static double pick_first(trial *t) {
    const uint32_t triangles = add_ball(t);
    start_clock(t);
    pick(t);
    return stop_clock(t, triangles);
}

static double pick_again(trial *t) {
    add_ball(t);
    pick(t);
    start_clock(t);
    for (int i = 0; i < RAYS; i++) pick(t);
    return stop_clock(t, RAYS);
}

static double make_occluders(trial *t, uint32_t repeats) {
    start_clock(t);
    ettin_scene_make_occluders(t->scene, (ettin_node){0});
    cull(t);
    return stop_clock(t, repeats);
}

static double occlude_with_mesh(trial *t) { return make_occluders(t, add_ball(t)); }

// Each box brings six pieces, so that there are `size` of those.
static double occlude_with_boxes(trial *t) {
    t->size /= 6;
    populate(t);
    return make_occluders(t, t->size);
}

const operation triangle_operations[] = {
    {"cast a first ray at a mesh", "triangle", pick_first},
    {"cast another ray at a mesh", "ray", pick_again},
    {"make occluders from one mesh, and cull", "triangle", occlude_with_mesh},
    {"make occluders from boxes, and cull", "box", occlude_with_boxes},
    {0},
};
