// A maze of courtyards. Each wall is one occluder with holes for its doorway and window, and each
// door has an occluder of its own, which swings with it and counts in that same frame.
#include "gallery/sample.h"

enum { ROOMS = 24, DOOR_COUNT = 2 * ROOMS * (ROOMS + 1) };

#define ROOM 8.0F
#define HEIGHT 4.0F
#define THICKNESS 0.3F
#define SILL 0.0625F
#define LINTEL 3.0F

// In a wall's own space: it runs along X, and its doorway spans x = -1 to 1.
static const ettin_vec3 wall_corners[] = {{-4, 0}, {4, 0}, {4, HEIGHT}, {-4, HEIGHT}};
static const ettin_vec3 doorway_corners[] = {{-1, SILL}, {1, SILL}, {1, LINTEL}, {-1, LINTEL}};
static const ettin_vec3 window_corners[] = {{2, 1.25F}, {3, 1.25F}, {3, 2.25F}, {2, 2.25F}};
static const ettin_vec3 door_corners[] = {{0, SILL}, {2, SILL}, {2, LINTEL}, {0, LINTEL}};

typedef struct {
    ettin_node hinges[DOOR_COUNT];
    float phases[DOOR_COUNT];
    uint32_t count;
} door_list;

typedef struct {
    ettin_mesh *wall, *door, *pillar, *floor, *ornaments[4];
    ettin_material *plasters[6];
} room_models;

static model_part masonry(float left, float right, float bottom, float top) {
    return (model_part){
        BOX, {(left + right) / 2, bottom, 0}, {right - left, top - bottom, THICKNESS}};
}

static void create_ornaments(sample_kit *kit, ettin_mesh **ornaments) {
    ettin_material *glaze = kit_paint(kit, 0xffffff, 0.75F);
    const model_part plinth = {BOX, {0}, {0.7F, 0.9F, 0.7F}, 0xf4efe6};
    const model_part pot = {CYLINDER, {0}, {0.8F, 0.6F, 0.8F}, 0xc4653c, .sides = 14};
    ornaments[0] = KIT_MODEL(
        kit, "orb", plinth, {BALL, {0, 0.9F, 0}, {0.8F, 0.8F, 0.8F}, 0x1c5fc4, glaze, .sides = 20});
    ornaments[1] =
        KIT_MODEL(kit, "cactus", pot, {BALL, {0, 0.3F, 0}, {0.36F, 2.1F, 0.36F}, 0x4c8a4f},
                  {BALL, {0.22F, 0.4F, 0.1F}, {0.26F, 1.3F, 0.26F}, 0x63a05a},
                  {BALL, {-0.2F, 0.4F, -0.1F}, {0.24F, 0.9F, 0.24F}, 0x63a05a});
    ornaments[2] =
        KIT_MODEL(kit, "orange tree", pot, {CYLINDER, {0, 0.5F, 0}, {0.1F, 1.3F, 0.1F}, 0x6b4e3a},
                  {ROCK, {0, 1.5F, 0}, {1.4F, 1.3F, 1.4F}, 0x5c9440, .sides = 9},
                  {ROCK, {0.3F, 1.9F, 0.52F}, {0.16F, 0.16F, 0.16F}, 0xff9a1f},
                  {ROCK, {-0.5F, 2.2F, 0.38F}, {0.16F, 0.16F, 0.16F}, 0xff9a1f},
                  {ROCK, {0.1F, 2.1F, -0.66F}, {0.16F, 0.16F, 0.16F}, 0xff9a1f});
    ornaments[3] = KIT_MODEL(kit, "bench", {BOX, {0, 0.4F, 0}, {1.6F, 0.1F, 0.5F}, 0x9a6a42},
                             {BOX, {-0.6F, 0, 0}, {0.14F, 0.4F, 0.4F}, 0xf4efe6},
                             {BOX, {0.6F, 0, 0}, {0.14F, 0.4F, 0.4F}, 0xf4efe6});
}

static uint32_t paint_tiles(float u, float v) {
    if (fmodf(u * 2, 1) < 0.02F || fmodf(v * 2, 1) < 0.02F) return 0xffb0a08c;
    return (u < 0.5F) == (v < 0.5F) ? 0xffe6d6be : 0xffc89c78;
}

static uint32_t paint_floor(float u, float v) {
    return paint_tiles(fmodf(u * 4, 1), fmodf(v * 4, 1));
}

static room_models create_models(sample_kit *kit) {
    static const uint32_t colors[] = {0xf0648c, 0xf5b02e, 0xf6efe2, 0xe8703c, 0x4f8fd8, 0xb890d4};
    const ettin_material_desc tiles = {.base_color_map = kit_texture(kit, 512, paint_floor)};
    room_models models = {
        .wall = KIT_MODEL(kit, "wall", masonry(-3.8F, -1, 0, HEIGHT), masonry(-1, 1, 0, SILL),
                          masonry(-1, 1, LINTEL, HEIGHT), masonry(1, 2, 0, HEIGHT),
                          masonry(2, 3, 0, 1.25F), masonry(2, 3, 2.25F, HEIGHT),
                          masonry(3, 3.8F, 0, HEIGHT)),
        .door = KIT_MODEL(kit, "door", {BOX, {1, SILL, 0}, {2, LINTEL - SILL, 0.08F}, 0x1f8a8a},
                          {BOX, {1, 0.35F, 0}, {1.5F, 0.85F, 0.12F}, 0x2ba3a0},
                          {BOX, {1, 1.5F, 0}, {1.5F, 1.2F, 0.12F}, 0x2ba3a0},
                          {BOX, {1.85F, 1.2F, 0}, {0.05F, 0.3F, 0.22F}, 0xf2cc60}),
        .pillar = KIT_MODEL(kit, "pillar", {BOX, {0}, {0.6F, HEIGHT + 0.25F, 0.6F}, 0xf6efe2}),
        .floor = KIT_MODEL(kit, "floor",
                           {FLOOR, .size = {ROOM, 0, ROOM}, .material = kit_material(kit, &tiles)}),
    };
    for (uint32_t i = 0; i < COUNT_OF(colors); i++)
        models.plasters[i] = kit_paint(kit, colors[i], 0);
    create_ornaments(kit, models.ornaments);
    return models;
}

static void add_wall(sample_kit *kit, const room_models *models, door_list *doors,
                     const ettin_node_desc *placing, float phase) {
    const ettin_node wall = ettin_node_create(kit->scene, placing);
    const ettin_polygon holes[] = {{doorway_corners, 4}, {window_corners, 4}};
    ettin_occluder_create(kit->scene, wall, &(ettin_occluder_desc){{wall_corners, 4}, holes, 2});

    const ettin_node hinge = ettin_node_create(
        kit->scene, &(ettin_node_desc){.parent = wall, .position = {-1}, .mesh = models->door});
    ettin_occluder_create(kit->scene, hinge, &(ettin_occluder_desc){{door_corners, 4}});
    doors->hinges[doors->count] = hinge;
    doors->phases[doors->count++] = phase;
}

static void furnish(sample_kit *kit, const room_models *models, ettin_vec3 center) {
    kit_place(kit, models->floor, NULL, center, 0);
    for (int side = 0; side < 4; side++) {
        const float angle = (float)side * PI / 2;
        const ettin_vec3 offset = ettin_quat_rotate(turn(angle), (ettin_vec3){-2.5F, 0, -3});
        ettin_mesh *ornament = models->ornaments[kit_below(kit, COUNT_OF(models->ornaments))];
        kit_place(kit, ornament, NULL, add_scaled(center, offset, 1), angle);
    }
}

static void build(sample_kit *kit, void *doors) {
    kit_sky(kit, (sky_desc){0x2f78d0, 0xc8e2f5, .ambient = 0xa8a2b0});
    add_sun(kit->scene, (ettin_vec3){0.5F, -0.78F, -0.42F}, 0xfff0d8, 1.1F);
    const room_models models = create_models(kit);

    for (int row = 0; row <= ROOMS; row++) {
        for (int column = 0; column <= ROOMS; column++) {
            const float x = ROOM * ((float)column - ROOMS / 2.0F), z = ROOM * (float)-row;
            const float phase = 2.1F * x / ROOM + 0.17F * z / ROOM;
            ettin_node_desc wall = {.position = {x, 0, z + ROOM / 2},
                                    .mesh = models.wall,
                                    .material = models.plasters[(row + 5 + column * 2) % 6]};
            if (column < ROOMS) add_wall(kit, &models, doors, &wall, phase);

            wall.position = (ettin_vec3){x - ROOM / 2, 0, z};
            wall.orientation = (ettin_quat){0, 1, 0, 1}; // a quarter turn, without rounding
            wall.material = models.plasters[(row * 2 + column + 1) % 6];
            if (row < ROOMS) add_wall(kit, &models, doors, &wall, phase + 1);

            kit_place(kit, models.pillar, NULL, (ettin_vec3){x - ROOM / 2, 0, z + ROOM / 2}, 0);
            if (row < ROOMS && column < ROOMS) furnish(kit, &models, (ettin_vec3){x, 0, z});
        }
    }
}

static void update(const sample_frame *frame, void *state) {
    const door_list *doors = state;
    for (uint32_t i = 0; i < doors->count; i++) {
        const float open =
            clamp(0.6F + 1.2F * cosf(frame->seconds * 0.6F + doors->phases[i]), 0, 1);
        const float eased = open * open * (3 - 2 * open);
        ettin_node_set_orientation(frame->scene, doors->hinges[i], turn(eased * 1.45F));
    }
}

const sample rooms_sample = {
    .name = "rooms",
    .summary = "walls with holes, and doors that open and shut",
    .state_size = sizeof(door_list),
    .build = build,
    .update = update,
    .eye = {0.6F, 1.7F, 2.9F},
    .target = {0.3F, 1.95F, -4},
    .shadow_distance = 70,
};
