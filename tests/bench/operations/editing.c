// Building, editing and viewing a plain scene.
#include "operations.h"

enum { EDITS = 10000, FRAMES = 30 };

static ettin_node *any_node(trial *t) { return &t->nodes[random_below(&t->random, t->size)]; }

static double create(trial *t) {
    start_clock(t);
    populate(t);
    return stop_clock(t, t->size);
}

static double destroy_at_random(trial *t) {
    populate(t);
    for (uint32_t i = 0; i < t->size; i++) {
        ettin_node *other = any_node(t), swapped = *other;
        *other = t->nodes[i];
        t->nodes[i] = swapped;
    }
    start_clock(t);
    for (uint32_t i = 0; i < t->size; i++) ettin_node_destroy(t->scene, t->nodes[i]);
    cull(t);
    return stop_clock(t, t->size);
}

static ettin_node adopt_all(trial *t) {
    const ettin_node parent = ettin_node_create(t->scene, NULL);
    for (uint32_t i = 0; i < t->size; i++) ettin_node_set_parent(t->scene, t->nodes[i], parent);
    cull(t);
    return parent;
}

static double reparent(trial *t) {
    populate(t);
    start_clock(t);
    adopt_all(t);
    return stop_clock(t, t->size);
}

static double destroy_parent(trial *t) {
    populate(t);
    const ettin_node parent = adopt_all(t);
    start_clock(t);
    ettin_node_destroy(t->scene, parent);
    cull(t);
    return stop_clock(t, t->size);
}

static double build_chain(trial *t) {
    ettin_node last = {0};
    start_clock(t);
    for (uint32_t i = 0; i < t->size; i++)
        last = ettin_node_create(
            t->scene, &(ettin_node_desc){.parent = last, .position.z = -0.01F, .mesh = t->mesh});
    cull(t);
    return stop_clock(t, t->size);
}

static void respawn(trial *t, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        ettin_node *node = any_node(t);
        ettin_node_destroy(t->scene, *node);
        *node = ettin_node_create(t->scene,
                                  &(ettin_node_desc){.position = anywhere(t), .mesh = t->mesh});
    }
}

static double churn(trial *t) {
    populate(t);
    start_clock(t);
    for (int frame = 0; frame < FRAMES; frame++) {
        respawn(t, t->size / 100);
        cull(t);
    }
    return stop_clock(t, FRAMES);
}

static ettin_node nudge(trial *t, ettin_node node) {
    ettin_node_translate(t->scene, node, random_vec3(&t->random, 0.5F), ETTIN_SPACE_PARENT);
    return node;
}

static double edit_then_get(trial *t) {
    populate(t);
    start_clock(t);
    for (int i = 0; i < EDITS; i++) ettin_node_world_transform(t->scene, nudge(t, *any_node(t)));
    return stop_clock(t, EDITS);
}

static double edit_then_query(trial *t) {
    populate(t);
    start_clock(t);
    for (int i = 0; i < EDITS; i++) {
        const ettin_sphere near = {ettin_node_pose(t->scene, nudge(t, *any_node(t))).position, 10};
        ettin_object found[16];
        uint32_t count = 0;
        ettin_query_sphere(t->scene, near, NULL, found, 16, &count);
        require(count > 0);
    }
    return stop_clock(t, EDITS);
}

static double hide_and_show(trial *t) {
    populate(t);
    start_clock(t);
    for (int i = 0; i < EDITS; i++)
        ettin_object_set_visible(t->scene, ettin_node_first_object(t->scene, *any_node(t)), i % 2);
    cull(t);
    return stop_clock(t, EDITS);
}

static void cull_ten_views(trial *t) {
    static const ettin_vec3 faces[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                       {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    for (int view = 0; view < 10; view++) {
        const bool cascade = view >= 6;
        const ettin_camera_desc desc = {
            .lens = {.orthographic = cascade,
                     .fov_y = 1.5708F,
                     .height = t->half / (float)(1 << (2 * (9 - view))),
                     .far_clip = 0.75F * t->half},
            .pose = {{0, cascade ? 100 : 12, 0},
                     ettin_quat_look(cascade ? (ettin_vec3){1, -2, 1} : faces[view],
                                     (ettin_vec3){0})},
            .shadow_casters_only = cascade,
        };
        ettin_camera_edit(t->camera, &desc);
        cull(t);
    }
}

static double ten_views(trial *t) {
    populate(t);
    start_clock(t);
    for (int frame = 0; frame < FRAMES; frame++) cull_ten_views(t);
    return stop_clock(t, FRAMES);
}

static double time_culls(trial *t) {
    cull(t);
    start_clock(t);
    for (int frame = 0; frame < FRAMES; frame++) cull(t);
    return stop_clock(t, FRAMES);
}

static double cull_with_events(trial *t) {
    ettin_camera_desc desc = ettin_camera_describe(t->camera);
    desc.report_events = true;
    ettin_camera_edit(t->camera, &desc);
    populate(t);
    return time_culls(t);
}

static double cull_transparent(trial *t) {
    ettin_material *glass =
        ettin_material_create(t->root, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND});
    t->mesh = ettin_mesh_create_box(t->root, (ettin_box){{-1, 0, -1}, {1, 2, 1}}, glass);
    populate(t);
    return time_culls(t);
}

static double swap_manager(trial *t) {
    populate(t);
    start_clock(t);
    ettin_scene_set_manager(t->scene, "octree");
    return stop_clock(t, t->size);
}

static double shift_origin(trial *t) {
    populate(t);
    start_clock(t);
    ettin_scene_shift_origin(t->scene, (ettin_vec3){t->half, 0, 0});
    cull(t);
    return stop_clock(t, t->size);
}

const operation editing_operations[] = {
    {"create, with the first cull", "node", create},
    {"create as one chain", "node", build_chain},
    {"destroy in random order", "node", destroy_at_random},
    {"destroy through the parent", "node", destroy_parent},
    {"reparent", "node", reparent},
    {"hide or show", "edit", hide_and_show},
    {"spawn and remove 1%, then cull", "frame", churn},
    {"move, then get the world transform", "edit", edit_then_get},
    {"move, then query a sphere", "edit", edit_then_query},
    {"six cube faces and four cascades", "frame", ten_views},
    {"cull with visibility events", "frame", cull_with_events},
    {"cull with everything transparent", "frame", cull_transparent},
    {"live swap to the octree", "node", swap_manager},
    {"shift the origin", "node", shift_origin},
    {0},
};
