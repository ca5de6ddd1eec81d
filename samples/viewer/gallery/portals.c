// A museum for the pcz manager. Each hall is a zone, and each doorway a portal that is shut while
// its doors are. Nothing is told which hall it is in, not even the drones that fly through them.
#include "gallery/sample.h"

#include <ettin/pcz.h>

enum { SIDE = 15, MIDDLE = SIDE / 2, DOOR_COUNT = 2 * SIDE * (SIDE - 1), MAP_REACH = 4 };

#define HALL 10.0F
#define HEIGHT 4.2F
#define THICKNESS 0.4F
#define DOOR_WIDTH 2.6F
#define DOOR_HEIGHT 3.0F

typedef struct {
    ettin_object portal;
    ettin_node leaves[2];
    ettin_vec3 place;
    float phase;
} doorway;

typedef struct {
    ettin_node halls[SIDE][SIDE];
    ettin_object zones[SIDE][SIDE];
    doorway doors[DOOR_COUNT];
    uint32_t door_count;
    ettin_node drones[SIDE];
} museum;

typedef struct {
    ettin_mesh *hall, *wall, *end_wall, *leaf, *drone, *exhibits[3];
    ettin_material *glazes[5];
} museum_models;

static const uint32_t tints[] = {0xffb45a, 0x6ab8ff, 0xff7a8a, 0x7ae0a8, 0xc49aff};

static ettin_vec3 hall_place(int row, int column) {
    return (ettin_vec3){HALL * (float)(column - MIDDLE), 0, HALL * (float)(row - MIDDLE)};
}

static uint32_t paint_marble(float u, float v) {
    const int x = (int)(u * 10), y = (int)(v * 10);
    if (fmodf(u * 10, 1) < 0.03F || fmodf(v * 10, 1) < 0.03F) return 0xff4a4038;
    return (x + y) % 2 ? 0xffb9a88e : 0xff6e5f50;
}

// In a wall's own space, it runs along X. It starts below the floor, as the zones do.
static model_part panel(float left, float right, float bottom) {
    return (model_part){
        BOX, {(left + right) / 2, bottom, 0}, {right - left, HEIGHT - bottom, THICKNESS}, 0xece6da};
}

static model_part picture(float x, uint32_t color) {
    return (model_part){BOX, {x, 1.3F, 0}, {1.7F, 1.3F, THICKNESS + 0.08F}, color};
}

static museum_models create_models(sample_kit *kit) {
    const float jamb = DOOR_WIDTH / 2, end = HALL / 2;
    const ettin_material_desc marble = {.base_color_map = kit_texture(kit, 512, paint_marble),
                                        .smoothness = 0.6F};
    ettin_material *glow = kit_material(kit, &(ettin_material_desc){.unlit = true});
    const model_part plinth = {BOX, {0}, {0.8F, 1, 0.8F}, 0x8a8a8a};
    museum_models models = {
        .hall = KIT_MODEL(
            kit, "hall", {FLOOR, .size = {HALL, 0, HALL}, .material = kit_material(kit, &marble)},
            {BALL, {0, HEIGHT - 0.3F, 0}, {0.6F, 0.25F, 0.6F}, 0xfff6e0, glow, .sides = 16}),
        .wall =
            KIT_MODEL(kit, "wall", panel(-end, -jamb, -0.1F), panel(-jamb, jamb, DOOR_HEIGHT),
                      panel(jamb, end, -0.1F), picture(-3.1F, 0x2f6690), picture(3.1F, 0xc8553d)),
        .end_wall = KIT_MODEL(kit, "end wall", panel(-end, end, -0.1F), picture(0, 0xe0a830)),
        .leaf = KIT_MODEL(kit, "door", {BOX, {jamb / 2, 0, 0}, {jamb, DOOR_HEIGHT, 0.1F}, 0x7a3b22},
                          {BOX, {jamb / 2, 0.3F, 0}, {jamb - 0.4F, 2.4F, 0.14F}, 0x99502e},
                          {BOX, {0.1F, 1.1F, 0}, {0.05F, 0.5F, 0.2F}, 0xf2cc60}),
        .drone = KIT_MODEL(kit, "drone", {BALL, {0}, {0.5F, 0.2F, 0.5F}, 0x30343c, .sides = 16},
                           {BALL, {0, -0.08F, 0}, {0.2F, 0.2F, 0.2F}, 0x60ffe0, glow}),
        .exhibits =
            {KIT_MODEL(kit, "orb", plinth, {BALL, {0, 1, 0}, {0.8F, 0.8F, 0.8F}, .sides = 20}),
             KIT_MODEL(kit, "spire", plinth, {PYRAMID, {0, 1, 0}, {0.7F, 1.5F, 0.7F}, .sides = 4}),
             KIT_MODEL(kit, "gem", plinth, {ROCK, {0, 1, 0}, {0.7F, 1.1F, 0.7F}, .sides = 6})},
    };
    for (uint32_t i = 0; i < COUNT_OF(tints); i++)
        models.glazes[i] = kit_paint(kit, tints[i], 0.7F);
    return models;
}

static void add_hall(sample_kit *kit, const museum_models *models, museum *m, int row, int column) {
    ettin_scene *scene = kit->scene;
    const ettin_vec3 place = hall_place(row, column);
    const ettin_node hall = m->halls[row][column] = kit_place(kit, models->hall, NULL, place, 0);
    // Zones meet in the middle of the walls.
    m->zones[row][column] = ettin_zone_create(
        scene, hall, (ettin_box){{-HALL / 2, -0.1F, -HALL / 2}, {HALL / 2, HEIGHT, HALL / 2}});

    const uint32_t tint = (uint32_t)(2 * row + column) % COUNT_OF(tints);
    const ettin_light_desc lamp = {
        .color = mix_colors(rgb(tints[tint]), rgb(0xffffff), 0.4F), .intensity = 11, .range = 8};
    ettin_light_create(
        scene, ettin_node_create(scene, &(ettin_node_desc){hall, .position = {0, 2.9F, 0}}), &lamp);
    for (int i = 0; i < 8; i++) {
        const ettin_vec3 spot = i % 2 ? (ettin_vec3){2, 0, -3.6F} : (ettin_vec3){-2, 0, -3.6F};
        const float angle = (float)(i >> 1) * PI / 2;
        ettin_mesh *exhibit = models->exhibits[kit_below(kit, COUNT_OF(models->exhibits))];
        kit_place(kit, exhibit, models->glazes[tint],
                  add_scaled(place, ettin_quat_rotate(turn(angle), spot), 1), angle);
    }
}

// Between a hall and the one before it, which is none at the museum's edge.
static void add_wall(sample_kit *kit, const museum_models *models, museum *m, ettin_vec3 place,
                     float angle, const ettin_node halls[2]) {
    static const ettin_vec3 corners[] = {{-DOOR_WIDTH / 2, 0},
                                         {DOOR_WIDTH / 2, 0},
                                         {DOOR_WIDTH / 2, DOOR_HEIGHT},
                                         {-DOOR_WIDTH / 2, DOOR_HEIGHT}};
    const bool is_inner = halls[0].generation && halls[1].generation;
    const ettin_node wall =
        kit_place(kit, is_inner ? models->wall : models->end_wall, NULL, place, angle);
    if (!is_inner) return;
    doorway *door = &m->doors[m->door_count++];
    *door = (doorway){.place = place, .phase = 0.23F * place.x + 0.03F * place.z};
    door->portal =
        ettin_portal_create(kit->scene, wall, (ettin_polygon){corners, 4}, halls[0], halls[1]);
    for (int i = 0; i < 2; i++)
        door->leaves[i] =
            ettin_node_create(kit->scene, &(ettin_node_desc){wall, .scale = {i ? -1 : 1, 1, 1},
                                                             .mesh = models->leaf});
}

static ettin_node hall_at(const museum *m, int row, int column) {
    const bool exists = row >= 0 && row < SIDE && column >= 0 && column < SIDE;
    return exists ? m->halls[row][column] : (ettin_node){0};
}

static void build(sample_kit *kit, void *state) {
    museum *m = state;
    kit_sky(kit, (sky_desc){0x10141c, 0x1c2230, .ambient = 0x8c8888});
    const museum_models models = create_models(kit);
    for (int i = 0; i < SIDE * SIDE; i++) add_hall(kit, &models, m, i / SIDE, i % SIDE);
    for (int line = 0; line <= SIDE; line++)
        for (int i = 0; i < SIDE; i++) {
            add_wall(kit, &models, m,
                     add_scaled(hall_place(line, i), (ettin_vec3){0, 0, -HALL}, 0.5F), 0,
                     (ettin_node[]){hall_at(m, line, i), hall_at(m, line - 1, i)});
            add_wall(kit, &models, m,
                     add_scaled(hall_place(i, line), (ettin_vec3){-HALL, 0, 0}, 0.5F), PI / 2,
                     (ettin_node[]){hall_at(m, i, line), hall_at(m, i, line - 1)});
        }
    // The ceiling faces down, so that from above the halls can be seen into.
    const ettin_vec3 whole = {SIDE * HALL, 0, SIDE * HALL};
    ettin_node_create(
        kit->scene,
        &(ettin_node_desc){.position = {0, HEIGHT, 0},
                           .scale = {1, -1, 1},
                           .mesh = KIT_MODEL(kit, "ceiling", {FLOOR, .size = whole, 0xd8d4cc})});
    for (int i = 0; i < SIDE; i++)
        m->drones[i] = kit_place(kit, models.drone, NULL, (ettin_vec3){0}, 0);
}

static void update(const sample_frame *frame, void *state) {
    const museum *m = state;
    ettin_vec3 drones[SIDE];
    for (int i = 0; i < SIDE; i++) {
        const float z =
            -8 + 0.4F * HALL * SIDE * sinf(0.03F * frame->seconds + (float)(i - MIDDLE));
        drones[i] = (ettin_vec3){hall_place(0, i).x + 0.4F, 2.3F, z};
        ettin_node_set_position(frame->scene, m->drones[i], drones[i]);
    }
    for (const doorway *door = m->doors; door < m->doors + m->door_count; door++) {
        const ettin_vec3 drone = drones[(int)lroundf(door->place.x / HALL - 0.1F) + MIDDLE];
        const float by_clock = 0.5F + 1.6F * cosf(0.6F * frame->seconds + door->phase);
        const float open = clamp(fmaxf(by_clock, 3.6F - distance(drone, door->place)), 0, 1);
        const float slide = open * open * (3 - 2 * open) * (DOOR_WIDTH / 2 - 0.2F);
        ettin_node_set_position(frame->scene, door->leaves[0], (ettin_vec3){slide, 0, 0});
        ettin_node_set_position(frame->scene, door->leaves[1], (ettin_vec3){-slide, 0, 0});
        ettin_portal_set_open(frame->scene, door->portal, open > 0);
    }
}

static void mark_on_map(const sample_frame *frame, ettin_vec3 offset, float size, uint32_t hex) {
    const float side = (float)frame->height / 3.6F, scale = side / ((2 * MAP_REACH + 1) * HALL);
    if (fmaxf(fabsf(offset.x), fabsf(offset.z)) > (MAP_REACH + 0.1F) * HALL) return;
    const float x = (float)frame->width - 0.55F * side, y = (float)frame->height - 0.55F * side;
    canvas_fill(frame->canvas,
                (rectangle){x + (offset.x - size / 2) * scale, y + (offset.z - size / 2) * scale,
                            size * scale, size * scale},
                rgb(hex));
}

// A plan of the halls round the eye: those that the cull looked into, and the doors that are open.
static void draw(const sample_frame *frame, void *state) {
    const museum *m = state;
    ettin_renderer_draw_view(frame->renderer, &frame->main);
    const ettin_pcz *pcz = ettin_scene_pcz(frame->scene);
    const ettin_vec3 eye = ettin_camera_describe(frame->culler).pose.position;
    const ettin_object here = pcz ? pcz->zone_at(frame->scene, eye) : (ettin_object){0};
    if (!here.generation) return;

    const ettin_vec3 middle =
        ettin_node_pose(frame->scene, ettin_object_node(frame->scene, here)).position;
    mark_on_map(frame, (ettin_vec3){0}, (2 * MAP_REACH + 1.2F) * HALL, 0x10141c);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            mark_on_map(frame, difference(hall_place(row, column), middle), 0.86F * HALL,
                        pcz->saw_zone(frame->culler, m->zones[row][column]) ? 0xf2cc60 : 0x39414f);
    for (const doorway *door = m->doors; door < m->doors + m->door_count; door++)
        if (!ettin_portal_describe(frame->scene, door->portal)->is_shut)
            mark_on_map(frame, difference(door->place, middle), DOOR_WIDTH, 0xaab4c4);
    mark_on_map(frame, difference(eye, middle), 2.4F, 0xf0484f);
}

const sample portals_sample = {
    .name = "portals",
    .summary = "zones joined by portals, behind doors that open",
    .state_size = sizeof(museum),
    .build = build,
    .update = update,
    .draw = draw,
    .eye = {-0.7F, 1.7F, 3.6F},
    .target = {0.1F, 1.75F, -5},
};
