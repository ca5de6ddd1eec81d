// A valley at sunrise. Trees change detail with their size on screen, thousands of stones are
// merged into static geometry, grass and clouds are billboards, and the sun casts shadows.
#include "gallery/sample.h"
#include "gallery/terrain.h"

#include <stb_perlin.h>

enum { TREE_COUNT = 7000, STONE_COUNT = 2500, PATCH_TUFTS = 260, CLOUD_COUNT = 26 };

static ettin_mesh *create_fir(sample_kit *kit, uint32_t dark, uint32_t light) {
    return KIT_MODEL(kit, "fir", {PYRAMID, {0, -1, 0}, {0.7F, 6, 0.7F}, 0x5a4030, .sides = 6},
                     {PYRAMID, {0, 1.4F, 0}, {4.6F, 4, 4.6F}, dark, .sides = 16},
                     {PYRAMID, {0, 3.3F, 0}, {3.7F, 3.7F, 3.7F}, dark, .sides = 15},
                     {PYRAMID, {0, 5.2F, 0}, {2.8F, 3.3F, 2.8F}, light, .sides = 14},
                     {PYRAMID, {0, 7, 0}, {1.8F, 3, 1.8F}, light, .sides = 12});
}

static ettin_mesh *create_birch(sample_kit *kit, uint32_t leaves) {
    return KIT_MODEL(kit, "birch", {PYRAMID, {0, -1, 0}, {0.5F, 7, 0.5F}, 0xe8e2d4, .sides = 6},
                     {ROCK, {0, 2.8F, 0}, {3.8F, 4.8F, 3.8F}, leaves, .sides = 13},
                     {ROCK, {1.2F, 2.2F, 0.6F}, {2.4F, 2.4F, 2.4F}, leaves, .sides = 10});
}

// A place on dry land, below the tree line.
static ettin_vec3 find_ground(sample_kit *kit, float reach) {
    for (;;) {
        const float x = kit_between(kit, -reach, reach), z = kit_between(kit, -reach, reach);
        const float y = terrain_height(x, z);
        if (y > 0.5F && y < 52) return (ettin_vec3){x, y, z};
    }
}

static ettin_node scatter(sample_kit *kit, ettin_mesh *mesh, ettin_vec3 position, float size) {
    const ettin_node node = kit_place(kit, mesh, NULL, position, kit_between(kit, 0, 2 * PI));
    ettin_node_set_scale(kit->scene, node, (ettin_vec3){size, size, size});
    return node;
}

static void plant_trees(sample_kit *kit) {
    ettin_mesh *kinds[] = {create_fir(kit, 0x2c5e44, 0x3c7850), create_fir(kit, 0x3d7040, 0x5a8c48),
                           create_birch(kit, 0xeeb030), create_birch(kit, 0xdc6a2c)};
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) ettin_mesh_generate_lods(kinds[i], 3);

    for (int planted = 0; planted < TREE_COUNT;) {
        const ettin_vec3 spot = find_ground(kit, TERRAIN_REACH * 0.8F);
        const bool is_in_clearing = spot.z > 0 && hypotf(spot.x / 21, (spot.z - 70) / 55) < 1;
        if (is_in_clearing || stb_perlin_noise3(spot.x / 45, 3.5F, spot.z / 45, 0, 0, 0) < -0.15F)
            continue;
        ettin_mesh *kind = kinds[kit_below(kit, spot.y < 12 ? 4 : 2)];
        scatter(kit, kind, spot, kit_between(kit, 0.8F, 1.5F));
        planted++;
    }
}

static void merge_stones(sample_kit *kit) {
    ettin_mesh *stone =
        KIT_MODEL(kit, "stone", {ROCK, {0, -0.3F, 0}, {1.3F, 0.8F, 1}, 0x9a968e, .sides = 6});
    ettin_static_geometry *stones = ettin_static_geometry_create(kit->scene, 60);
    for (int i = 0; i < STONE_COUNT; i++) {
        const ettin_vec3 spot = find_ground(kit, 130);
        const float size = 0.4F + 2.2F * powf(kit_between(kit, 0, 1), 5);
        ettin_static_geometry_add_subtree(stones, scatter(kit, stone, spot, size));
    }
    ettin_static_geometry_build(stones);
}

// Seven blades that lean outwards from one root.
static uint32_t paint_tuft(float u, float v) {
    for (int blade = -3; blade <= 3; blade++) {
        const float rise = (1 - v) / (1 - 0.1F * (float)((blade * blade + blade + 6) % 5));
        const float middle = 0.5F + (float)blade * (0.02F + 0.05F * rise + 0.08F * rise * rise);
        if (fabsf(u - middle) < 0.03F * (1 - rise * rise)) return 0xffffffff;
    }
    return 0x00ffffff;
}

static uint32_t paint_cloud(float u, float v) {
    const float billow = stb_perlin_fbm_noise3(u * 5, v * 3, 0.5F, 2, 0.5F, 4);
    const float edge = 1 - 2 * hypotf(u - 0.5F, v - 0.5F);
    return (uint32_t)(255 * clamp(edge * (1.3F + 1.6F * billow) - 0.15F, 0, 1)) << 24 | 0xffffffU;
}

// One set a patch, so that each is culled on its own. The tufts turn only about the vertical.
static void sow_patch(sample_kit *kit, ettin_material *material, float west, float north) {
    ettin_billboard tufts[PATCH_TUFTS];
    uint32_t count = 0;
    for (int i = 0; i < PATCH_TUFTS; i++) {
        const float x = west + kit_between(kit, 0, 10), z = north + kit_between(kit, 0, 10);
        const float y = terrain_height(x, z), size = kit_between(kit, 0.4F, 0.9F);
        const float dryness =
            kit_between(kit, 0, 0.5F) + stb_perlin_noise3(x / 6, 0, z / 6, 0, 0, 0);
        const ettin_color color = mix_colors(rgb(0x5c8c34), rgb(0xd0c058), clamp(dryness, 0, 1));
        if (y > 0) tufts[count++] = (ettin_billboard){{x, y + size * 0.4F, z}, {size, size}, color};
    }
    const ettin_billboard_set_desc set = {material, .axis = {0, 1, 0}, tufts, count};
    ettin_billboard_set_create(kit->scene, ettin_node_create(kit->scene, NULL), &set);
}

static void sow_grass(sample_kit *kit) {
    const ettin_material_desc blades = {.base_color_map = kit_texture(kit, 128, paint_tuft),
                                        .alpha_mode = ETTIN_ALPHA_MASK};
    ettin_material *material = kit_material(kit, &blades);
    for (int row = 0; row < 5; row++)
        for (int column = -3; column < 3; column++)
            sow_patch(kit, material, 10 * (float)column, 55 + 10 * (float)row);
}

static void hang_clouds(sample_kit *kit) {
    ettin_billboard clouds[CLOUD_COUNT];
    for (int i = 0; i < CLOUD_COUNT; i++) {
        const float angle = 2 * PI * (float)i / CLOUD_COUNT, width = kit_between(kit, 120, 260);
        const float height = kit_between(kit, 130, 230);
        clouds[i] = (ettin_billboard){
            {460 * sinf(angle), height, 460 * cosf(angle)}, {width, width * 0.3F}, rgb(0xfff4ea)};
    }
    const ettin_material_desc vapour = {.base_color_map = kit_texture(kit, 128, paint_cloud),
                                        .alpha_mode = ETTIN_ALPHA_BLEND,
                                        .unlit = true};
    const ettin_billboard_set_desc set = {kit_material(kit, &vapour), .billboards = clouds,
                                          CLOUD_COUNT};
    ettin_billboard_set_create(kit->scene, ettin_node_create(kit->scene, NULL), &set);
}

static void build(sample_kit *kit, void *state) {
    (void)state;
    kit_sky(kit, (sky_desc){0x4c88d0, 0xdde4ea, .ambient = 0x8092b4, .haze = 850});
    add_sun(kit->scene, (ettin_vec3){0.87F, -0.46F, -0.15F}, 0xffdca8, 1.8F);
    terrain_create(kit);
    plant_trees(kit);
    merge_stones(kit);
    sow_grass(kit);
    hang_clouds(kit);
}

const sample forest_sample = {
    .name = "forest",
    .summary = "billboards, levels of detail, static geometry and shadows",
    .state_size = 1,
    .build = build,
    .eye = {0, 11, 100},
    .target = {0, 12, 50},
    .shadow_distance = 380,
    .lod_bias = 0.4F,
};
