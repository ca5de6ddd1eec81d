// The meshes that the city is made of, in metres.
#include "gallery/city_models.h"

#define STOREY 3.2F

static float fraction(float x) { return x - floorf(x); }
static bool is_near(float x, float middle, float reach) { return fabsf(x - middle) < reach; }

// A facade's texture is eight storeys high and wide, so that its panes can differ.
static uint32_t pane(float u, float v, const uint32_t shades[4]) {
    const uint32_t index = (uint32_t)(u * 8) + 8 * (uint32_t)(v * 8) + 1;
    return shades[(index * index * 2654435761U) >> 30];
}

static uint32_t paint_masonry(float u, float v) {
    static const uint32_t glass[] = {0xff3d5068, 0xff485f7a, 0xff364559, 0xff7189a3};
    const float x = fraction(u * 8), y = fraction(v * 8);
    if (is_near(x, 0.5F, 0.22F) && is_near(y, 0.47F, 0.27F))
        return is_near(x, 0.5F, 0.016F) ? 0xffd8d8d8 : pane(u, v, glass);
    if (is_near(x, 0.5F, 0.27F) && is_near(y, 0.48F, 0.32F)) return 0xffffffff;
    return y > 0.95F ? 0xffd2d2d2 : 0xffe4e4e4;
}

static uint32_t paint_curtain_wall(float u, float v) {
    static const uint32_t glass[] = {0xff6b93b5, 0xff7aa3c2, 0xff628aad, 0xff93b8d1};
    if (fraction(v * 8) > 0.8F || fraction(u * 16) < 0.1F) return 0xffe8ecf0;
    return pane(u, v, glass);
}

// The edges of the texture are the middles of four streets.
static uint32_t paint_streets(float u, float v) {
    const float x = (0.5F - fabsf(u - 0.5F)) * BLOCK_PITCH;
    const float z = (0.5F - fabsf(v - 0.5F)) * BLOCK_PITCH;
    const float across = fminf(x, z), along = fmaxf(x, z);
    const bool is_crossing = is_near(along, 9, 1.5F) && across < 6.5F && fraction(across) < 0.5F;
    const bool is_lane_edge = along > 12 && is_near(across, 5, 0.07F);
    if (is_crossing || is_lane_edge) return 0xffdcdad4;
    return along > 12 && across < 0.15F ? 0xffe8c050 : 0xff5a5c64;
}

static ettin_material *textured(sample_kit *kit, uint32_t side, texture_painter *painter,
                                float gloss) {
    return kit_material(kit,
                        &(ettin_material_desc){.base_color_map = kit_texture(kit, side, painter),
                                               .smoothness = gloss});
}

static ettin_mesh *create_house(sample_kit *kit, ettin_material *walls, uint32_t color,
                                ettin_vec3 size) {
    const float top = size.y;
    return KIT_MODEL(kit, "house", {BOX, {0}, size, color, walls, 8 * STOREY},
                     {BOX, {0, STOREY - 0.2F, 0}, {size.x + 0.4F, 0.3F, size.z + 0.4F}, 0xf0e8dc},
                     {BOX, {0, top, 0}, {size.x + 0.8F, 0.6F, size.z + 0.8F}, 0xf0e8dc},
                     {BOX, {0, top + 0.6F, 0}, {size.x - 1.5F, 0.4F, size.z - 1.5F}, 0x8c8884},
                     {BOX, {3, top + 1, -2}, {5, 2.6F, 6}, color},
                     {BOX, {-4, top + 1, 4}, {3, 1.2F, 2}, 0xc4c8cc});
}

static ettin_mesh *create_tower(sample_kit *kit, ettin_material *walls, uint32_t color,
                                ettin_vec3 size, float crown) {
    const ettin_vec3 upper = {4 * STOREY, crown, 4 * STOREY};
    const float top = size.y + 0.8F;
    return KIT_MODEL(kit, "tower", {BOX, {0}, size, color, walls, 8 * STOREY},
                     {BOX, {0, top, 0}, upper, color, walls, 8 * STOREY},
                     {BOX, {0, size.y, 0}, {size.x + 0.5F, 0.8F, size.z + 0.5F}, 0xe8e6e0},
                     {BOX, {0, top + crown, 0}, {upper.x + 0.5F, 0.8F, upper.z + 0.5F}, 0xe8e6e0},
                     {CONE, {0, top + crown + 0.8F, 0}, {1, crown, 1}, 0xd8dce0, .sides = 4});
}

static void create_buildings(sample_kit *kit, building_kind *buildings) {
    static const float storeys[BUILDING_KINDS] = {4,  5,  6,  7,  9,  11, 14,
                                                  17, 21, 25, 30, 36, 43, 52};
    static const uint32_t plaster[] = {0xf6e3c5, 0xd9805c, 0xf2c078, 0xf5f0e6, 0xb8664f,
                                       0xa9c4b5, 0xe8b4a0, 0xcfc6b8, 0x9db4cc};
    static const uint32_t tints[BUILDING_STYLES] = {0xffffff, 0xb5e0dc, 0xa8bce0, 0xf0dcc0};
    ettin_material *masonry = textured(kit, 512, paint_masonry, 0.1F);
    ettin_material *glass = textured(kit, 512, paint_curtain_wall, 0.6F);

    for (uint32_t kind = 0; kind < BUILDING_KINDS; kind++) {
        const ettin_vec3 size = {6 * STOREY, storeys[kind] * STOREY, 6 * STOREY};
        buildings[kind].solid =
            (ettin_box){{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
        for (uint32_t style = 0; style < BUILDING_STYLES; style++) {
            const uint32_t color = plaster[(kind * BUILDING_STYLES + style) % COUNT_OF(plaster)];
            const bool is_glass = storeys[kind] > 12 && style != kind % BUILDING_STYLES;
            buildings[kind].meshes[style] =
                storeys[kind] < 12
                    ? create_house(kit, masonry, color, size)
                    : create_tower(kit, is_glass ? glass : masonry, is_glass ? tints[style] : color,
                                   size, (float)(2 + style) * STOREY);
        }
    }
}

static ettin_mesh *create_car(sample_kit *kit, ettin_material *gloss, uint32_t color) {
    return KIT_MODEL(kit, "car", {BOX, {0, 0.3F, 0}, {1.8F, 0.6F, 4.3F}, color, gloss},
                     {BOX, {0, 0.9F, 0.3F}, {1.6F, 0.45F, 2.2F}, 0x26323f, gloss},
                     {BOX, {0, 1.35F, 0.3F}, {1.64F, 0.08F, 2.1F}, color, gloss},
                     {BOX, {0, 0, -1.35F}, {1.9F, 0.6F, 0.65F}, 0x1c1c20, gloss},
                     {BOX, {0, 0, 1.35F}, {1.9F, 0.6F, 0.65F}, 0x1c1c20, gloss});
}

static void create_street_life(sample_kit *kit, city_models *models) {
    static const uint32_t leaves[] = {0x5f9444, 0x86a83f, 0xd9a03a};
    static const uint32_t coats[] = {0xd94f4f, 0x3f6fb5, 0xf2efe6, 0xe8b13c};
    static const uint32_t paints[] = {0xf5c02c, 0xd8382f, 0xf2f2f0, 0x2f66b8, 0xf5c02c, 0x3fa7a0};
    ettin_material *gloss = kit_paint(kit, 0xffffff, 0.6F);

    models->lamp = KIT_MODEL(kit, "lamp", {BOX, {0}, {0.16F, 7, 0.16F}, 0x3a4048},
                             {BOX, {0, 7, 1}, {0.3F, 0.14F, 2.4F}, 0x3a4048});
    for (uint32_t i = 0; i < COUNT_OF(leaves); i++)
        models->trees[i] =
            KIT_MODEL(kit, "tree", {PYRAMID, {0}, {0.6F, 5, 0.6F}, 0x6b4e3a, .sides = 4},
                      {ROCK, {0, 2.4F, 0}, {4.6F, 4.8F, 4.6F}, leaves[i], .sides = 7});
    for (uint32_t i = 0; i < COUNT_OF(coats); i++)
        models->people[i] = KIT_MODEL(kit, "person", {BOX, {0}, {0.36F, 0.8F, 0.22F}, 0x303848},
                                      {BOX, {0, 0.8F, 0}, {0.5F, 0.66F, 0.28F}, coats[i]},
                                      {BOX, {0, 1.5F, 0}, {0.22F, 0.26F, 0.22F}, 0xc89878});
    for (uint32_t i = 0; i < COUNT_OF(paints); i++)
        models->cars[i] = create_car(kit, gloss, paints[i]);
}

city_models city_models_create(sample_kit *kit) {
    const model_part streets = {FLOOR, .size = {BLOCK_PITCH, 0, BLOCK_PITCH},
                                .material = textured(kit, 1024, paint_streets, 0.15F)};
    const model_part pavement = {BOX, {0}, {50, KERB, 50}, 0xc2bab0};
    city_models models = {
        .block = KIT_MODEL(kit, "block", streets, pavement),
        .park =
            KIT_MODEL(kit, "park", streets, pavement, {BOX, {0, KERB, 0}, {40, 0.2F, 40}, 0x7fa650},
                      {CYLINDER, {0, KERB, 0}, {13, 0.6F, 13}, 0xe6dfd2, .sides = 20},
                      {CYLINDER, {0, KERB, 0}, {11.5F, 0.7F, 11.5F}, 0x5fb0d0, .sides = 20}),
    };
    create_buildings(kit, models.buildings);
    create_street_life(kit, &models);
    return models;
}
