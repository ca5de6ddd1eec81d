// What the samples build with: materials, painted textures, a sky and random numbers.
#include "gallery/kit.h"

static void let_go(kit_resource resource) {
    if (resource.mesh) ettin_mesh_destroy(resource.mesh);
    if (resource.material) ettin_material_destroy(resource.material);
    if (resource.texture) ettin_texture_destroy(resource.texture);
}

void kit_release(sample_kit *kit) {
    for (uint32_t i = 0; i < kit->held_count; i++) let_go(kit->held[i]);
    if (kit->held) ettin_free(kit->root, kit->held);
}

static kit_resource hold(sample_kit *kit, kit_resource resource) {
    if (ETTIN_RESERVE(kit->root, kit->held, kit->held_capacity, kit->held_count + 1) != ETTIN_OK) {
        let_go(resource);
        return (kit_resource){0};
    }
    return kit->held[kit->held_count++] = resource;
}

// A linear congruential generator, of which only the high bits are good.
float kit_between(sample_kit *kit, float low, float high) {
    kit->seed = kit->seed * 1664525U + 1013904223U;
    return low + (high - low) * (float)(kit->seed >> 12) * 0x1p-20F;
}

uint32_t kit_below(sample_kit *kit, uint32_t limit) {
    return (uint32_t)kit_between(kit, 0, (float)limit);
}

ettin_mesh *kit_hold_mesh(sample_kit *kit, ettin_mesh *mesh) {
    return hold(kit, (kit_resource){.mesh = mesh}).mesh;
}

ettin_material *kit_material(sample_kit *kit, const ettin_material_desc *desc) {
    return hold(kit, (kit_resource){.material = ettin_material_create(kit->root, desc)}).material;
}

ettin_material *kit_paint(sample_kit *kit, uint32_t hex, float smoothness) {
    return kit_material(kit,
                        &(ettin_material_desc){.base_color = rgb(hex), .smoothness = smoothness});
}

static ettin_texture *create_texture(sample_kit *kit, uint32_t width, uint32_t height,
                                     const uint8_t *pixels) {
    const ettin_texture_desc desc = {.width = width, .height = height, .pixels = pixels};
    return hold(kit, (kit_resource){.texture = ettin_texture_create(kit->root, &desc)}).texture;
}

ettin_texture *kit_render_target(sample_kit *kit, uint32_t width, uint32_t height) {
    return create_texture(kit, width, height, NULL);
}

ettin_texture *kit_texture(sample_kit *kit, uint32_t side, texture_painter *painter) {
    uint8_t *pixels = ettin_allocate(kit->root, (size_t)side * side, 4);
    if (!pixels) return NULL;

    uint8_t *byte = pixels;
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            const uint32_t argb =
                painter(((float)x + 0.5F) / (float)side, ((float)y + 0.5F) / (float)side);
            *byte++ = (uint8_t)(argb >> 16);
            *byte++ = (uint8_t)(argb >> 8);
            *byte++ = (uint8_t)argb;
            *byte++ = (uint8_t)(argb >> 24);
        }
    }
    ettin_texture *texture = create_texture(kit, side, side, pixels);
    ettin_free(kit->root, pixels);
    return texture;
}

ettin_node kit_place(sample_kit *kit, ettin_mesh *mesh, ettin_material *material,
                     ettin_vec3 position, float angle) {
    const ettin_node_desc desc = {
        .position = position, .orientation = turn(angle), .mesh = mesh, .material = material};
    return ettin_node_create(kit->scene, &desc);
}

void kit_sky(sample_kit *kit, sky_desc sky) {
    const ettin_environment environment = {
        .ambient = rgb(sky.ambient),
        .sky_zenith = rgb(sky.zenith),
        .sky_horizon = rgb(sky.horizon),
        .sky_ground = rgb(sky.horizon),
        .fog_mode = sky.haze > 0 ? ETTIN_FOG_EXP2 : ETTIN_FOG_NONE,
        .fog_color = rgb(sky.horizon),
        .fog_density = sky.haze > 0 ? 1 / sky.haze : 0,
    };
    ettin_scene_set_environment(kit->scene, &environment);
}

void add_sun(ettin_scene *scene, ettin_vec3 direction, uint32_t hex, float intensity) {
    const ettin_node_desc node = {.name = "sun",
                                  .orientation = ettin_quat_look(direction, (ettin_vec3){0})};
    const ettin_light_desc light = {
        .type = ETTIN_LIGHT_DIRECTIONAL, .color = rgb(hex), .intensity = intensity};
    ettin_light_create(scene, ettin_node_create(scene, &node), &light);
}
