// Meshes, lights, billboards, animation, skins and static geometry.
#include "operations.h"

#include <math.h>

enum { REPEATS = 10000, FRAMES = 10, KEYS = 30, JOINTS = 25 };

static double create_meshes(trial *t) {
    const ettin_submesh triangle = {.vertex_count = 3,
                                    .positions = (ettin_vec3[]){{0}, {1}, {0, 1}}};
    start_clock(t);
    for (uint32_t i = 0; i < t->size; i++)
        ettin_mesh_create(t->root, &(ettin_mesh_desc){"", &triangle, 1});
    return stop_clock(t, t->size);
}

// One entity of many has a mesh that changes each frame, as cloth does.
static double edit_mesh(trial *t) {
    populate(t);
    ettin_mesh *cloth = ettin_mesh_create_plane(t->root, 1, 1, NULL);
    ettin_entity_create(t->scene, t->nodes[0], cloth, NULL);
    cull(t);
    start_clock(t);
    for (int frame = 0; frame < FRAMES; frame++) {
        ettin_mesh_edit(cloth, ettin_mesh_describe(cloth));
        cull(t);
    }
    return stop_clock(t, FRAMES);
}

static double generate_levels(trial *t) {
    ettin_mesh *ball = ettin_mesh_create_sphere(t->root, 1, (uint32_t)sqrt(t->size), NULL);
    start_clock(t);
    ettin_mesh_generate_lods(ball, 4);
    return stop_clock(t, ettin_mesh_triangle_count(ball));
}

// Half are spot lights, and a few reach each object.
static void add_lights(trial *t) {
    populate(t);
    for (uint32_t i = 0; i < t->size; i++)
        ettin_light_create(
            t->scene, t->nodes[i],
            &(ettin_light_desc){i % 2 ? ETTIN_LIGHT_SPOT : ETTIN_LIGHT_POINT, .range = 20});
    cull(t);
}

static double move_lights(trial *t) {
    add_lights(t);
    start_clock(t);
    for (uint32_t i = 0; i < t->size; i++)
        ettin_node_translate(t->scene, t->nodes[i], (ettin_vec3){0.1F}, ETTIN_SPACE_PARENT);
    cull(t);
    return stop_clock(t, t->size);
}

static double find_lights(trial *t) {
    add_lights(t);
    ettin_object nearest[8];
    start_clock(t);
    for (int i = 0; i < REPEATS; i++) {
        const ettin_node node = t->nodes[random_below(&t->random, t->size)];
        require(ettin_object_find_lights(t->scene, ettin_node_first_object(t->scene, node), nearest,
                                         8));
    }
    return stop_clock(t, REPEATS);
}

static void write_billboard(trial *t, ettin_object set, uint32_t index) {
    ettin_billboard_set_write(t->scene, set, index, &(ettin_billboard){anywhere(t), {1, 2}}, 1);
}

static ettin_object add_billboards(trial *t) {
    const ettin_object set =
        ettin_billboard_set_create(t->scene, ettin_node_create(t->scene, NULL), NULL);
    for (uint32_t i = 0; i < t->size; i++) write_billboard(t, set, i);
    return set;
}

static double append_billboards(trial *t) {
    start_clock(t);
    add_billboards(t);
    return stop_clock(t, t->size);
}

static double rewrite_billboards(trial *t) {
    const ettin_object set = add_billboards(t);
    ettin_billboard *billboards = allocate_or_exit(t->size, sizeof *billboards);
    for (uint32_t i = 0; i < t->size; i++) billboards[i] = (ettin_billboard){anywhere(t), {1, 2}};
    start_clock(t);
    ettin_billboard_set_write(t->scene, set, 0, billboards, t->size);
    const double each = stop_clock(t, t->size);
    free(billboards);
    return each;
}

static double move_one_billboard(trial *t) {
    const ettin_object set = add_billboards(t);
    start_clock(t);
    for (int i = 0; i < REPEATS; i++) {
        write_billboard(t, set, random_below(&t->random, t->size));
        ettin_scene_update(t->scene);
    }
    return stop_clock(t, REPEATS);
}

static void add_bare_nodes(trial *t, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) t->nodes[i] = ettin_node_create(t->scene, NULL);
}

// A clip for one character: each joint's position and orientation, at 15 keys a second.
static void add_clip(trial *t, const ettin_node *joints, float weight) {
    float times[KEYS];
    ettin_vec3 positions[KEYS];
    ettin_quat orientations[KEYS];
    for (int i = 0; i < KEYS; i++) {
        times[i] = (float)i / 15;
        positions[i] = random_vec3(&t->random, 1);
        orientations[i] = ettin_quat_from_axis_angle((ettin_vec3){1, 1, 0}, 0.2F * (float)i);
    }
    ettin_track tracks[2 * JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        tracks[i] = (ettin_track){joints[i], ETTIN_TRACK_POSITION, ETTIN_LINEAR, KEYS,
                                  times,     (float *)positions};
        tracks[JOINTS + i] = (ettin_track){joints[i], ETTIN_TRACK_ORIENTATION, ETTIN_LINEAR, KEYS,
                                           times,     (float *)orientations};
    }
    ettin_animation *clip =
        ettin_animation_create(t->scene, &(ettin_animation_desc){"", tracks, 2 * JOINTS});
    ettin_animation_set_state(
        clip, &(ettin_animation_state){true, true, random_between(&t->random, 0, 2), 1, weight});
}

static double play_layers(trial *t, uint32_t layers) {
    const uint32_t joint_count = t->size / (2 * layers);
    add_bare_nodes(t, joint_count);
    for (uint32_t first = 0; first < joint_count; first += JOINTS)
        for (uint32_t i = 0; i < layers; i++) add_clip(t, &t->nodes[first], 1 / (float)layers);
    start_clock(t);
    for (int frame = 0; frame < FRAMES; frame++) ettin_scene_animate(t->scene, 1.0F / 60);
    return stop_clock(t, FRAMES * t->size);
}

static double play(trial *t) { return play_layers(t, 1); }
static double blend(trial *t) { return play_layers(t, 2); }

static double pose_skins(trial *t) {
    ettin_vec3 positions[JOINTS];
    ettin_influence influences[JOINTS];
    ettin_transform inverse_binds[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        positions[i] = random_vec3(&t->random, 1);
        influences[i] = (ettin_influence){{(uint16_t)i}, {1}};
        inverse_binds[i] =
            ettin_transform_compose((ettin_pose){positions[i]}, (ettin_vec3){1, 1, 1});
    }
    const ettin_submesh points = {ETTIN_POINTS, JOINTS, .positions = positions,
                                  .influences = influences};
    ettin_mesh *mesh = ettin_mesh_create(t->root, &(ettin_mesh_desc){"", &points, 1});
    add_bare_nodes(t, t->size);
    for (uint32_t first = 0; first < t->size; first += JOINTS)
        ettin_entity_create_skinned(t->scene, t->nodes[first], mesh, NULL,
                                    &(ettin_skin_desc){&t->nodes[first], inverse_binds, JOINTS});
    ettin_scene_update(t->scene);

    start_clock(t);
    for (uint32_t i = 0; i < t->size; i++)
        ettin_node_set_position(t->scene, t->nodes[i], positions[i % JOINTS]);
    ettin_scene_update(t->scene);
    return stop_clock(t, t->size);
}

static double build_static_geometry(trial *t) {
    populate(t);
    ettin_static_geometry *geometry = ettin_static_geometry_create(t->scene, 0);
    start_clock(t);
    ettin_static_geometry_add_subtree(geometry, (ettin_node){0});
    ettin_static_geometry_build(geometry);
    cull(t);
    return stop_clock(t, t->size);
}

const operation content_operations[] = {
    {"create a small mesh", "mesh", create_meshes},
    {"edit one mesh, then cull", "frame", edit_mesh},
    {"generate levels of detail", "triangle", generate_levels},
    {"move every light, and cull", "light", move_lights},
    {"find an object's eight nearest lights", "call", find_lights},
    {"append to a billboard set", "billboard", append_billboards},
    {"rewrite a billboard set", "billboard", rewrite_billboards},
    {"move one billboard, and update", "edit", move_one_billboard},
    {"play animations", "track", play},
    {"blend two animations", "track", blend},
    {"move the joints of skins, and update", "joint", pose_skins},
    {"build static geometry, and cull", "box", build_static_geometry},
    {0},
};
