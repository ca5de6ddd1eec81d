// A city of over 100,000 objects. Each building carries a box occluder, and the traffic moves in
// one batched call. Freeze the camera and fly up to see how little of it is drawn.
#include "gallery/city_models.h"
#include "gallery/sample.h"

enum { BLOCKS = 40, CARS_PER_LANE = 2 * BLOCKS, CAR_COUNT = 4 * (BLOCKS - 1) * CARS_PER_LANE };

static const float half_city = BLOCKS * BLOCK_PITCH / 2;
static const float car_speed = 11;

typedef struct {
    ettin_pose start;
    ettin_vec3 heading;
    float head_start;
} car_route;

typedef struct {
    ettin_node cars[CAR_COUNT];
    car_route routes[CAR_COUNT];
    ettin_pose poses[CAR_COUNT];
} city_traffic;

static ettin_vec3 on_block(ettin_vec3 center, float angle, float x, float z) {
    return add_scaled(center, ettin_quat_rotate(turn(angle), (ettin_vec3){x, KERB, z}), 1);
}

// Towers gather downtown.
static void add_building(sample_kit *kit, const city_models *models, ettin_vec3 position) {
    const float downtown = expf(-powf(distance(position, (ettin_vec3){60, 0, -330}) / 330, 2));
    const float rank = powf(kit_between(kit, 0, 1), 1.6F) * (0.3F + 0.7F * downtown);
    const building_kind *building = &models->buildings[(int)(rank * BUILDING_KINDS)];
    ettin_mesh *mesh = building->meshes[kit_below(kit, BUILDING_STYLES)];

    const float angle = (float)kit_below(kit, 4) * PI / 2;
    const ettin_node node = kit_place(kit, mesh, NULL, position, angle);
    ettin_occluder_create_box(kit->scene, node, building->solid);
}

static void add_tree(sample_kit *kit, const city_models *models, ettin_vec3 position, float size) {
    ettin_mesh *mesh = models->trees[kit_below(kit, COUNT_OF(models->trees))];
    const ettin_node tree = kit_place(kit, mesh, NULL, position, kit_between(kit, 0, 2 * PI));
    size *= kit_between(kit, 0.85F, 1.15F);
    ettin_node_set_scale(kit->scene, tree, (ettin_vec3){size, size, size});
}

static void add_pavement(sample_kit *kit, const city_models *models, ettin_vec3 center,
                         float angle) {
    for (int i = -2; i <= 2; i++) {
        const ettin_vec3 spot = on_block(center, angle, (float)i * 9.5F, 23.4F);
        if (i % 2 == 0)
            add_tree(kit, models, spot, 1);
        else
            kit_place(kit, models->lamp, NULL, spot, angle);
    }
    for (int i = 0; i < 8; i++) {
        const float along = (float)i * 5.4F - 21 + kit_between(kit, 0, 4);
        const ettin_vec3 spot = on_block(center, angle, along, kit_between(kit, 21.2F, 22.6F));
        ettin_mesh *person = models->people[kit_below(kit, COUNT_OF(models->people))];
        kit_place(kit, person, NULL, spot, angle + PI / 2);
    }
}

static void add_park(sample_kit *kit, const city_models *models, ettin_vec3 center, float angle) {
    static const ettin_vec2 spots[] = {{6, 17}, {17, 17}, {17, 6}, {11, 11}};
    for (uint32_t i = 0; i < COUNT_OF(spots); i++)
        add_tree(kit, models, on_block(center, angle, spots[i].x, spots[i].y), 1.1F);
}

static void add_block(sample_kit *kit, const city_models *models, int column, int row) {
    const ettin_vec3 center = {((float)column + 0.5F) * BLOCK_PITCH - half_city, 0,
                               ((float)row + 0.5F) * BLOCK_PITCH - half_city};
    const bool is_park = (column * 7 + row * 3) % 19 == 13;
    kit_place(kit, is_park ? models->park : models->block, NULL, center, 0);

    for (int side = 0; side < 4; side++) {
        const float angle = (float)side * PI / 2;
        add_pavement(kit, models, center, angle);
        if (is_park)
            add_park(kit, models, center, angle);
        else
            add_building(kit, models, on_block(center, angle, 10.2F, 10.2F));
    }
}

static ettin_pose drive(const car_route *route, float seconds) {
    const float laps = (route->head_start + car_speed * seconds) / (2 * half_city);
    const float driven = (laps - floorf(laps)) * 2 * half_city;
    return (ettin_pose){add_scaled(route->start.position, route->heading, driven),
                        route->start.orientation};
}

// Every street has a lane each way. Cars go in pairs, a block apart, and those of the cross streets
// half a block later, so that they take turns at every junction.
static void add_traffic(sample_kit *kit, const city_models *models, city_traffic *traffic) {
    for (int car = 0; car < CAR_COUNT; car++) {
        const int lane = car / CARS_PER_LANE, street = 1 + lane / 4;
        const ettin_quat facing = turn((float)(lane % 4) * PI / 2);
        const ettin_vec3 start = {(float)street * BLOCK_PITCH - half_city + 2.6F, 0, half_city};
        const int half_blocks = car % CARS_PER_LANE / 2 * 2 + lane % 2;
        const float in_pair = (float)(car % 2) * 14 + kit_between(kit, 0, 8);
        traffic->routes[car] =
            (car_route){.start = {ettin_quat_rotate(facing, start), facing},
                        .heading = ettin_quat_rotate(facing, (ettin_vec3){0, 0, -1}),
                        .head_start = (float)half_blocks * BLOCK_PITCH / 2 + in_pair};
        ettin_mesh *mesh = models->cars[kit_below(kit, COUNT_OF(models->cars))];
        traffic->cars[car] =
            kit_place(kit, mesh, NULL, drive(&traffic->routes[car], 0).position, 0);
    }
}

static void build(sample_kit *kit, void *state) {
    kit_sky(kit, (sky_desc){0x2f78d0, 0xf3dcc4, .ambient = 0x8496b8, .haze = 1100});
    add_sun(kit->scene, (ettin_vec3){0.42F, -0.6F, -0.68F}, 0xffdfb0, 1.3F);

    const city_models models = city_models_create(kit);
    for (int row = 0; row < BLOCKS; row++)
        for (int column = 0; column < BLOCKS; column++) add_block(kit, &models, column, row);
    add_traffic(kit, &models, state);
}

static void update(const sample_frame *frame, void *state) {
    city_traffic *traffic = state;
    for (int car = 0; car < CAR_COUNT; car++)
        traffic->poses[car] = drive(&traffic->routes[car], frame->seconds);
    ettin_nodes_set_poses(frame->scene, traffic->cars, traffic->poses, CAR_COUNT);
}

const sample city_sample = {
    .name = "city",
    .summary = "over 100,000 objects, with traffic, and buildings that occlude",
    .state_size = sizeof(city_traffic),
    .build = build,
    .update = update,
    .eye = {1, 24, 150},
    .target = {19, 19, 60},
    .shadow_distance = 450,
};
