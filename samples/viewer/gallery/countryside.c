// What the streaming sample's world is made of: files of chunks, and a walker.
#include "gallery/countryside.h"

#include <stb_perlin.h>

enum { CELLS = 24, POSTS = CELLS + 1, HOUSES = 9, TREES = 46 };
enum { TRUNK, LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM, JOINT_COUNT };

static float smooth_step(float x) {
    x = clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

// Level in the village, and along the edges.
static float height_at(uint32_t seed, float x, float z) {
    const float from_edge = CHUNK_SIDE / 2 - fmaxf(fabsf(x), fabsf(z));
    const float swell = 0.4F + stb_perlin_noise3(x / 37, 0.5F + (float)seed, z / 37, 0, 0, 0);
    return 11 * swell * smooth_step((hypotf(x, z) - 36) / 22) * smooth_step(from_edge / 18);
}

static ettin_mesh *create_ground(sample_kit *kit, uint32_t seed) {
    ettin_vec3 positions[POSTS * POSTS];
    ettin_color colors[POSTS * POSTS];
    uint32_t indices[CELLS * CELLS * 6], index_count = 0;
    for (uint32_t post = 0; post < COUNT_OF(positions); post++) {
        const uint32_t column = post % POSTS, row = post / POSTS;
        const float x = ((float)column / CELLS - 0.5F) * CHUNK_SIDE;
        const float z = ((float)row / CELLS - 0.5F) * CHUNK_SIDE;
        positions[post] = (ettin_vec3){x, height_at(seed, x, z), z};
        const ettin_color grass =
            mix_colors(rgb(0x6a9440), rgb(0xb0b858), clamp(positions[post].y / 7, 0, 1));
        colors[post] = mix_colors(rgb(0xd8c8a0), grass, smooth_step((hypotf(x, z) - 18) / 10));

        static const uint32_t cell[] = {0, POSTS, POSTS + 1, 0, POSTS + 1, 1};
        for (int i = 0; i < 6 && column < CELLS && row < CELLS; i++)
            indices[index_count++] = post + cell[i];
    }
    const ettin_submesh ground = {ETTIN_TRIANGLES, COUNT_OF(positions), index_count,
                                  positions,       .colors = colors,    .indices = indices};
    return kit_hold_mesh(kit,
                         ettin_mesh_create(kit->root, &(ettin_mesh_desc){"ground", &ground, 1}));
}

static void add_houses(sample_kit *kit) {
    static const uint32_t washes[] = {0xffffff, 0xffe2b8, 0xffd0c8, 0xd8e8ff};
    const float tall = kit_between(kit, 4, 7);
    ettin_mesh *house = KIT_MODEL(kit, "house", {BOX, {0}, {7, tall, 7}, 0xf4eee2},
                                  {BOX, {0, 0, -3.5F}, {1.2F, 2.2F, 0.2F}, 0x5a4030},
                                  {BOX, {-2.1F, 1.2F, 0}, {1.1F, 1.2F, 7.1F}, 0x485f7a},
                                  {BOX, {2.1F, 1.2F, 0}, {1.1F, 1.2F, 7.1F}, 0x485f7a},
                                  {PYRAMID, {0, tall, 0}, {11, 3.5F, 11}, 0xb85c40, .sides = 8});
    for (int i = 0; i < HOUSES; i++) {
        const float angle = 2 * PI * ((float)i + kit_between(kit, 0, 0.3F)) / HOUSES;
        const ettin_vec3 place = {0, 0, kit_between(kit, GREEN_RADIUS + 6, GREEN_RADIUS + 12)};
        const ettin_node node =
            kit_place(kit, house, NULL, ettin_quat_rotate(turn(angle), place), angle);
        ettin_node_set_tint(kit->scene, node, rgb(washes[kit_below(kit, COUNT_OF(washes))]));
    }
}

static void add_trees(sample_kit *kit, uint32_t seed) {
    ettin_mesh *tree =
        KIT_MODEL(kit, "tree", {PRISM, {0, -1, 0}, {0.7F, 3, 0.7F}, 0x6b4f38, .sides = 4},
                  {PYRAMID, {0, 1.6F, 0}, {5, 8, 5}, 0x4f8a48, .sides = 6});
    for (int i = 0; i < TREES; i++) {
        const float x = kit_between(kit, -CHUNK_SIDE / 2, CHUNK_SIDE / 2);
        const float z = kit_between(kit, -CHUNK_SIDE / 2, CHUNK_SIDE / 2);
        if (hypotf(x, z) < 40) continue;
        const ettin_node node =
            kit_place(kit, tree, NULL, (ettin_vec3){x, height_at(seed, x, z), z}, x);
        const float autumn = kit_between(kit, 0, 1);
        ettin_node_set_tint(kit->scene, node, (ettin_color){1 + 3 * autumn * autumn, 1, 1, 1});
    }
}

void countryside_save_chunk(ettin_root *root, uint32_t seed, const char *path) {
    sample_kit kit = {root, ettin_scene_create(root, "flat"), seed * 7919};
    kit_place(&kit, create_ground(&kit, seed), NULL, (ettin_vec3){0}, 0);
    add_houses(&kit);
    add_trees(&kit, seed);
    ettin_scene_save(kit.scene, path);
    ettin_scene_destroy(kit.scene);
    kit_release(&kit);
}

// Each limb follows its joint alone, and is told by where its vertices are.
static uint16_t joint_of(ettin_vec3 vertex) {
    if (fabsf(vertex.x) > 0.255F) return vertex.x < 0 ? LEFT_ARM : RIGHT_ARM;
    if (vertex.y < 0.82F) return vertex.x < 0 ? LEFT_LEG : RIGHT_LEG;
    return TRUNK;
}

static ettin_mesh *create_figure(sample_kit *kit) {
    const ettin_mesh_desc *model =
        ettin_mesh_describe(KIT_MODEL(kit, "figure", {BOX, {0, 0.83F, 0}, {0.5F, 0.65F, 0.28F}},
                                      {BOX, {0, 1.52F, 0}, {0.26F, 0.28F, 0.26F}},
                                      {BOX, {-0.13F, 0, 0}, {0.2F, 0.81F, 0.22F}, 0x707070},
                                      {BOX, {0.13F, 0, 0}, {0.2F, 0.81F, 0.22F}, 0x707070},
                                      {BOX, {-0.34F, 0.8F, 0}, {0.15F, 0.66F, 0.16F}},
                                      {BOX, {0.34F, 0.8F, 0}, {0.15F, 0.66F, 0.16F}}));
    if (!model) return NULL;
    ettin_submesh skin = model->submeshes[0];
    ettin_influence *influences = ettin_allocate(kit->root, skin.vertex_count, sizeof *influences);
    for (uint32_t i = 0; influences && i < skin.vertex_count; i++)
        influences[i] = (ettin_influence){{joint_of(skin.positions[i])}, {1}};
    skin.influences = influences;
    ettin_mesh *mesh = ettin_mesh_create(kit->root, &(ettin_mesh_desc){"walker", &skin, 1});
    ettin_free(kit->root, influences);
    return kit_hold_mesh(kit, mesh);
}

static void add_walk(ettin_scene *scene, const ettin_node joints[JOINT_COUNT]) {
    static const float times[] = {0, 0.55F, 1.1F};
    static const float swings[JOINT_COUNT] = {0, 0.5F, -0.5F, -0.45F, 0.45F};
    ettin_quat keys[JOINT_COUNT][COUNT_OF(times)];
    ettin_track tracks[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        for (uint32_t key = 0; key < COUNT_OF(times); key++)
            keys[i][key] =
                ettin_quat_from_axis_angle((ettin_vec3){1, 0, 0}, key % 2 ? -swings[i] : swings[i]);
        tracks[i] = (ettin_track){joints[i],    ETTIN_TRACK_ORIENTATION,
                                  ETTIN_LINEAR, COUNT_OF(times),
                                  times,        &keys[i][0].x};
    }
    ettin_animation_create(scene, &(ettin_animation_desc){"walk", tracks, JOINT_COUNT});
}

// A circle of radius 1, at one unit a second.
static void add_stroll(ettin_scene *scene, ettin_node pivot) {
    const float times[] = {0, 2 * PI / 3, 4 * PI / 3, 2 * PI};
    const ettin_quat keys[] = {turn(times[0]), turn(times[1]), turn(times[2]), turn(times[3])};
    const ettin_track track = {
        pivot, ETTIN_TRACK_ORIENTATION, ETTIN_LINEAR, COUNT_OF(times), times, &keys[0].x};
    ettin_animation_create(scene, &(ettin_animation_desc){"stroll", &track, 1});
}

ettin_prefab *countryside_create_walker(ettin_root *root) {
    static const ettin_vec3 hinges[JOINT_COUNT] = {
        {0}, {0, 0.81F, 0}, {0, 0.81F, 0}, {0, 1.4F, 0}, {0, 1.4F, 0}};
    ettin_scene *scene = ettin_scene_create(root, "flat");
    sample_kit kit = {root, scene};
    const ettin_node pivot = ettin_node_create(scene, NULL);
    const ettin_node body = ettin_node_create(scene, &(ettin_node_desc){pivot, "body"});
    ettin_node joints[JOINT_COUNT];
    ettin_transform inverse_binds[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        joints[i] = ettin_node_create(scene, &(ettin_node_desc){body, .position = hinges[i]});
        inverse_binds[i] =
            ettin_transform_compose((ettin_pose){{0, -hinges[i].y, 0}}, (ettin_vec3){1, 1, 1});
    }
    ettin_entity_create_skinned(scene, body, create_figure(&kit), NULL,
                                &(ettin_skin_desc){joints, inverse_binds, JOINT_COUNT});
    add_walk(scene, joints);
    add_stroll(scene, pivot);

    ettin_prefab *walker = ettin_prefab_create(scene, (ettin_node){0});
    ettin_scene_destroy(scene);
    kit_release(&kit);
    return walker;
}
