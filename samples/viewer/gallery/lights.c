// Four thousand lanterns drift over a causeway at night. Lights are in the index like anything
// else, so a cull returns only those that can matter to the view.
#include "gallery/sample.h"

#include <stb_perlin.h>

enum {
    COLUMNS_ACROSS = 120,
    STAR_COUNT = 1500,
    LANTERNS_ACROSS = 64,
    LANTERN_COUNT = LANTERNS_ACROSS * LANTERNS_ACROSS
};

static const float field_width = 200;

typedef struct {
    ettin_vec3 homes[LANTERN_COUNT];
    ettin_node nodes[LANTERN_COUNT];
    ettin_pose poses[LANTERN_COUNT];
    ettin_billboard glows[LANTERN_COUNT];
    ettin_object glow_set;
} lantern_swarm;

static float ground_height(float x, float z) {
    return 6 + 5 * stb_perlin_noise3(x / 28, 0.4F, z / 28, 0, 0, 0);
}

static void raise_columns(sample_kit *kit) {
    const float pitch = field_width / COLUMNS_ACROSS, width = pitch * 1.1F;
    ettin_mesh *column =
        KIT_MODEL(kit, "column", {PRISM, {0, -6, 0}, {width, 6, width}, .sides = 6});
    ettin_material *basalt = kit_paint(kit, 0xb4b4bc, 0.45F);
    for (int row = 0; row < COLUMNS_ACROSS * 8 / 7; row++) {
        for (int i = 0; i < COLUMNS_ACROSS; i++) {
            const float x = ((float)i + (float)(row % 2) / 2) * pitch - field_width / 2;
            const float z = (float)row * pitch * 0.866F - field_width / 2;
            const float y = ground_height(x, z) + 1.6F * powf(kit_between(kit, 0, 1), 6);
            kit_place(kit, column, basalt, (ettin_vec3){x, y, z}, 0);
        }
    }
}

// Neighbours share a hue, so that the colours lie in drifts and do not mix to white.
static ettin_color lantern_color(sample_kit *kit, ettin_vec3 home) {
    static const uint32_t hues[] = {0x20e0c0, 0x30a0ff, 0x9a50ff, 0xff3c8c, 0xff7a24, 0xffc040};
    const float drift = stb_perlin_noise3(home.x / 22, 7.3F, home.z / 22, 0, 0, 0);
    return rgb(hues[(int)clamp(3 + 6 * drift + kit_between(kit, -0.6F, 0.6F), 0, 5)]);
}

static uint32_t paint_glow(float u, float v) {
    const float radius = fminf(2 * hypotf(u - 0.5F, v - 0.5F), 1);
    const float halo = 0.35F * powf(1 - radius, 4) + clamp((0.14F - radius) * 80, 0, 1);
    return (uint32_t)(255 * fminf(halo, 1)) << 24 | 0xffffffU;
}

static void release_lanterns(sample_kit *kit, lantern_swarm *swarm, ettin_material *glow) {
    const float pitch = field_width / LANTERNS_ACROSS;
    for (int i = 0; i < LANTERN_COUNT; i++) {
        const int column = i % LANTERNS_ACROSS, row = i / LANTERNS_ACROSS;
        const float x = ((float)column + kit_between(kit, 0, 1)) * pitch - field_width / 2;
        const float z = ((float)row + kit_between(kit, 0, 1)) * pitch - field_width / 2;
        swarm->homes[i] = (ettin_vec3){x, ground_height(x, z) + kit_between(kit, 1.1F, 1.7F), z};
        const ettin_color color = lantern_color(kit, swarm->homes[i]);

        swarm->nodes[i] = ettin_node_create(kit->scene, NULL);
        ettin_light_create(kit->scene, swarm->nodes[i],
                           &(ettin_light_desc){.color = color, .intensity = 2.2F, .range = 3.4F});
        swarm->glows[i] = (ettin_billboard){.size = {1.3F, 1.3F},
                                            .color = mix_colors(color, rgb(0xffffff), 0.25F)};
    }
    swarm->glow_set = ettin_billboard_set_create(kit->scene, ettin_node_create(kit->scene, NULL),
                                                 &(ettin_billboard_set_desc){glow});
}

static void hang_stars(sample_kit *kit, ettin_material *glow) {
    ettin_billboard stars[STAR_COUNT] = {{{-46, 31, -20}, {36, 36}, rgb(0xfff0d0)}}; // the moon
    for (int i = 1; i < STAR_COUNT; i++) {
        const ettin_quat bearing = turn(kit_between(kit, 0, 2 * PI));
        const float rise = kit_between(kit, 0.2F, 1), size = kit_between(kit, 0.5F, 1.7F);
        const ettin_vec3 place = {0, 110 * rise, 110 * sqrtf(1 - rise * rise)};
        stars[i] =
            (ettin_billboard){ettin_quat_rotate(bearing, place), {size, size}, rgb(0xc8d8ff)};
    }
    ettin_billboard_set_create(kit->scene, ettin_node_create(kit->scene, NULL),
                               &(ettin_billboard_set_desc){glow, .billboards = stars, STAR_COUNT});
}

static void build(sample_kit *kit, void *swarm) {
    kit_sky(kit, (sky_desc){0x05081a, 0x1e2650, .ambient = 0x262c48, .haze = 120});
    raise_columns(kit);

    const ettin_material_desc halo = {.base_color = {2, 2, 2, 1},
                                      .base_color_map = kit_texture(kit, 256, paint_glow),
                                      .alpha_mode = ETTIN_ALPHA_ADD,
                                      .unlit = true};
    ettin_material *glow = kit_material(kit, &halo);
    release_lanterns(kit, swarm, glow);
    hang_stars(kit, glow);
}

static void update(const sample_frame *frame, void *state) {
    lantern_swarm *swarm = state;
    for (int i = 0; i < LANTERN_COUNT; i++) {
        const float phase = frame->seconds * 0.7F + (float)i * 2.4F;
        const ettin_vec3 drift = {cosf(phase), 0.3F * sinf(phase * 1.7F), sinf(phase)};
        swarm->poses[i].position = swarm->glows[i].position =
            add_scaled(swarm->homes[i], drift, 0.8F);
    }
    ettin_nodes_set_poses(frame->scene, swarm->nodes, swarm->poses, LANTERN_COUNT);
    ettin_billboard_set_write(frame->scene, swarm->glow_set, 0, swarm->glows, LANTERN_COUNT);
}

const sample lights_sample = {
    .name = "lights",
    .summary = "a night scene with 4,096 moving lights",
    .state_size = sizeof(lantern_swarm),
    .build = build,
    .update = update,
    .eye = {0, 14, 70},
    .target = {0, 10, 45},
};
