// Six cameras and one update: a split screen, a minimap, a mirror and a stereo pair. Cameras share
// nothing, so each is simply culled and drawn; masks choose what each of them shows.
#include "gallery/sample.h"

enum { MAIN = 1, MAP = 2, OTHERS = 4 };
enum { RIDER_COUNT = 8 };

static const float mirror_z = -8, ride_radius = 3.6F;

typedef struct {
    ettin_camera *mirror, *map, *chase, *eyes[2];
    ettin_texture *reflection;
    ettin_node carousel, riders[RIDER_COUNT];
} fairground;

static uint32_t paint_paving(float u, float v) {
    return ((int)(u * 16) + (int)(v * 16)) % 2 ? 0xfff0e6d4 : 0xffc8b8a4;
}

static uint32_t paint_disc(float u, float v) {
    return hypotf(u - 0.5F, v - 0.5F) < 0.5F ? 0xffffffff : 0x00ffffff;
}

static void add_garden(sample_kit *kit) {
    const ettin_material_desc paving = {.base_color_map = kit_texture(kit, 512, paint_paving)};
    ettin_mesh *ground =
        KIT_MODEL(kit, "ground", {FLOOR, {0, -0.1F, 0}, {900, 0, 900}, 0x78a858},
                  {FLOOR, .size = {20, 0, 20}, .material = kit_material(kit, &paving)});
    kit_place(kit, ground, NULL, (ettin_vec3){0}, 0);

    ettin_mesh *tree = KIT_MODEL(kit, "tree", {CYLINDER, {0, -0.1F, 0}, {0.4F, 2, 0.4F}, 0x6b4e3a},
                                 {ROCK, {0, 1.4F, 0}, {3, 4.4F, 3}, 0x4c9450, .sides = 9});
    for (int i = 0; i < 22; i++) {
        const float angle = 2 * PI * (float)i / 22;
        kit_place(kit, tree, NULL, (ettin_vec3){16 * sinf(angle), 0, 16 * cosf(angle)}, angle);
    }
}

static void add_carousel(sample_kit *kit, fairground *fair) {
    static const uint32_t colors[RIDER_COUNT] = {0xf04848, 0xff9830, 0xffd840, 0x58c860,
                                                 0x30c8d0, 0x3878f0, 0x9858e8, 0xf068b8};
    ettin_mesh *hub =
        KIT_MODEL(kit, "carousel", {CYLINDER, {0}, {9, 0.2F, 9}, 0x34507c, .sides = 40},
                  {CONE, {0, 0.2F, 0}, {1.4F, 3.4F, 1.4F}, 0xf6f0e6, .sides = 24});
    ettin_mesh *pawn = KIT_MODEL(kit, "rider", {CONE, {0}, {1, 1.5F, 1}, .sides = 20},
                                 {BALL, {0, 1.05F, 0}, {0.7F, 0.7F, 0.7F}, .sides = 16});
    fair->carousel = kit_place(kit, hub, NULL, (ettin_vec3){0}, 0);
    for (int i = 0; i < RIDER_COUNT; i++) {
        const ettin_node_desc rider = {
            .parent = fair->carousel, .mesh = pawn, .material = kit_paint(kit, colors[i], 0.65F)};
        fair->riders[i] = ettin_node_create(kit->scene, &rider);
    }

    // A billboard, which is round in every view.
    const ettin_material_desc disc = {.base_color_map = kit_texture(kit, 128, paint_disc),
                                      .alpha_mode = ETTIN_ALPHA_MASK,
                                      .unlit = true};
    const ettin_billboard beacon = {{0, 4.3F, 0}, {1.3F, 1.3F}, rgb(0xff2d78)};
    const ettin_billboard_set_desc set = {kit_material(kit, &disc), .billboards = &beacon, 1};
    ettin_billboard_set_create(kit->scene, fair->carousel, &set);
}

// The reflection is right only for the main view, so the others see plain glass.
static void add_mirror(sample_kit *kit, fairground *fair) {
    fair->reflection = kit_render_target(kit, 1024, 1024);
    fair->mirror = ettin_camera_create(kit->scene, "mirror", NULL);
    const ettin_material_desc silver = {.base_color = rgb(0xe4f0f8),
                                        .base_color_map = fair->reflection,
                                        .unlit = true,
                                        .screen_mapped = true};
    const ettin_vec3 place = {0, 0, mirror_z};
    ettin_mesh *pane = KIT_MODEL(kit, "mirror", {BOX, {0, 0.3F, -0.06F}, {13, 5.6F, 0.1F}});
    ettin_mesh *frame =
        KIT_MODEL(kit, "frame", {BOX, {0, 0, -0.25F}, {13.6F, 6.2F, 0.3F}, 0xe0a838});
    kit_place(kit, frame, NULL, place, 0);
    ettin_node_set_visibility_mask(
        kit->scene, kit_place(kit, pane, kit_material(kit, &silver), place, 0), MAIN);
    ettin_node_set_visibility_mask(
        kit->scene, kit_place(kit, pane, kit_paint(kit, 0xa8c4d8, 0.8F), place, 0), OTHERS);
}

static void add_cameras(sample_kit *kit, fairground *fair) {
    const ettin_camera_desc map = {
        .lens = {.orthographic = true, .height = 18, .far_clip = 40},
        .pose = {{0, 30, 0}, ettin_quat_look((ettin_vec3){0, -1, 0}, (ettin_vec3){0, 0, -1})},
        .visibility_mask = MAP};
    fair->map = ettin_camera_create(kit->scene, "map", &map);

    const ettin_camera_desc chase = {
        .node = fair->carousel,
        .pose = {{7, 3, 4.5F}, ettin_quat_look((ettin_vec3){-4, -0.7F, -4}, (ettin_vec3){0})},
        .visibility_mask = OTHERS};
    fair->chase = ettin_camera_create(kit->scene, "chase", &chase);

    // The eyes look the same way. Shifting their lenses makes the views meet at the carousel.
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1 : 1;
        const ettin_camera_desc eye = {.lens = {.shift = {-side * 0.05F, 0}},
                                       .pose = {{side * 0.25F, 2.4F, 9.5F}},
                                       .visibility_mask = OTHERS};
        fair->eyes[i] = ettin_camera_create(kit->scene, i == 0 ? "left eye" : "right eye", &eye);
    }
}

static void build(sample_kit *kit, void *fair) {
    kit_sky(kit, (sky_desc){0x3c80d8, 0xd4e6f4, .ambient = 0xa0a8b8, .haze = 160});
    add_sun(kit->scene, (ettin_vec3){0.55F, -0.75F, -0.3F}, 0xfff2dc, 1);
    add_garden(kit);
    add_carousel(kit, fair);
    add_mirror(kit, fair);
    add_cameras(kit, fair);
}

static void update(const sample_frame *frame, void *state) {
    const fairground *fair = state;
    ettin_node_set_orientation(frame->scene, fair->carousel, turn(frame->seconds * 0.4F));
    for (int i = 0; i < RIDER_COUNT; i++) {
        const float angle = 2 * PI * (float)i / RIDER_COUNT;
        const float hop = 0.21F + 0.6F * fabsf(sinf(frame->seconds * 2 + angle));
        ettin_node_set_position(
            frame->scene, fair->riders[i],
            (ettin_vec3){ride_radius * sinf(angle), hop, ride_radius * cosf(angle)});
    }
}

// The main camera, mirrored in the glass, and blind to all that is behind it.
static void draw_reflection(const sample_frame *frame, const fairground *fair) {
    ettin_camera_desc desc = ettin_camera_describe(frame->main.camera);
    desc.reflection = desc.clip = (ettin_plane){{0, 0, 1}, -mirror_z};
    desc.visibility_mask = OTHERS;
    ettin_camera_edit(fair->mirror, &desc);

    const ettin_render_view view = {.camera = fair->mirror,
                                    .no_shadows = frame->no_shadows,
                                    .queue = ettin_camera_cull(fair->mirror),
                                    .target = fair->reflection,
                                    .shadow_distance = frame->main.shadow_distance};
    ettin_renderer_draw_view(frame->renderer, &view);
}

static void draw(const sample_frame *frame, void *state) {
    const fairground *fair = state;
    draw_reflection(frame, fair);
    ettin_renderer_draw_view(frame->renderer, &frame->main);
    draw_inset(frame, fair->map, (rectangle){0.43F, 0.7F, 0.17F, 0.3F}, "map");
    draw_inset(frame, fair->chase, (rectangle){0.6F, 0, 0.4F, 0.55F}, "second player");
    draw_inset(frame, fair->eyes[0], (rectangle){0.6F, 0.55F, 0.2F, 0.45F}, "left eye");
    draw_inset(frame, fair->eyes[1], (rectangle){0.8F, 0.55F, 0.2F, 0.45F}, "right eye");
}

const sample views_sample = {
    .name = "views",
    .summary = "split screen, a minimap, a mirror and stereo, from one update",
    .state_size = sizeof(fairground),
    .build = build,
    .update = update,
    .draw = draw,
    .eye = {-5, 5, 11.5F},
    .target = {-0.6F, 1.2F, -2},
    .shadow_distance = 50,
    .visibility_mask = MAIN,
    .main_area = {0, 0, 0.6F, 1},
};
