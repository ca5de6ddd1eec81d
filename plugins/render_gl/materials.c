// Turns a material into features, textures, uniforms and blending.
#include "materials.h"

#include "textures.h"

#include <math.h>

static bool is_default(const ettin_mapping *mapping) {
    const float(*m)[3] = mapping->transform;
    return mapping->lookup == ETTIN_BY_UVS && mapping->strength == 1 && m[0][0] == 1 &&
           m[0][1] == 0 && m[0][2] == 0 && m[1][0] == 0 && m[1][1] == 1 && m[1][2] == 0;
}

// The least alpha in the base colour map that passes the mask. Zero if all do, or none, or if the
// map has no mipmaps that could be cut.
static gl_reading cut_of(const ettin_material_desc *material) {
    if (material->alpha_mode != ETTIN_ALPHA_MASK || material->screen_mapped) return 0;
    const ettin_texture_desc *map = ettin_texture_describe(material->base_color_map);
    if (!map || !map->pixels || (map->width | map->height) == 1) return 0;
    const float least = ceilf(255 * material->alpha_cutoff / material->base_color.a);
    return least >= 1 && least <= 255 ? (gl_reading)least : 0;
}

static gl_reading reading_of(const ettin_material_desc *material, ettin_map map) {
    const gl_features linear = FEATURE(METALLIC_ROUGHNESS_MAP) | FEATURE(NORMAL_MAP) |
                               FEATURE(OCCLUSION_MAP) | FEATURE(TRANSMISSION_MAP);
    if (map == ETTIN_MAP_BASE_COLOR) return cut_of(material);
    return FEATURE_OF_MAP(map) & linear ? READ_LINEAR : READ_SRGB;
}

// Unrolled, each map is one load.
static gl_features maps_of(const ettin_material_desc *material) {
    gl_features maps = 0;
#pragma GCC unroll 16
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++)
        if (ettin_material_map(material, map)) maps |= FEATURE_OF_MAP(map);
    return maps;
}

static ettin_map first_map(gl_features maps) { return (ettin_map)__builtin_ctzll(maps); }

// For those of the `wanted` maps that it has.
static gl_features map_features(const ettin_material_desc *material, gl_features wanted,
                                gl_features offered) {
    gl_features features = maps_of(material) & wanted;
    for (gl_features maps = features; maps; maps &= maps - 1) {
        const ettin_map map = first_map(maps);
        if (!is_default(&material->mappings[map])) features |= FEATURE(MAPPINGS);
        if (material->mappings[map].lookup == ETTIN_BY_SPHERE)
            features |= offered & FEATURE(NORMALS);
    }
    return cut_of(material) ? features | FEATURE(CUT_MIPMAPS) : features;
}

gl_features gl_material_depth_features(const ettin_material_desc *material, gl_features offered) {
    const gl_features placing =
        FEATURE(BILLBOARD) | FEATURE(SKINNED) | FEATURE(MORE_JOINTS) | FEATURE(MORPHED);
    const gl_features features = (offered & placing) | FEATURE(UNLIT);
    if (material->alpha_mode != ETTIN_ALPHA_MASK) return features;
    return features | FEATURE(MASK) | (offered & FEATURE(COLORS)) |
           map_features(material, FEATURE(BASE_COLOR_MAP) | FEATURE(DETAIL_MAP), offered);
}

// Only blending depends on the order in which a shape's two sides are drawn.
static gl_features alpha_features(const gl_device *device, const ettin_material_desc *material,
                                  gl_features offered) {
    const ettin_alpha_mode mode = material->alpha_mode;
    if (mode == ETTIN_ALPHA_OPAQUE) return 0;
    if (mode == ETTIN_ALPHA_MASK) return device->samples ? FEATURE(SMOOTH_MASK) : FEATURE(MASK);
    if (mode == ETTIN_ALPHA_MULTIPLY) return FEATURE(TRANSPARENT) | FEATURE(MULTIPLY);
    const bool in_order = mode == ETTIN_ALPHA_BLEND && material->two_sided;
    return FEATURE(TRANSPARENT) | (in_order ? offered & FEATURE(BACK_FIRST) : 0);
}

static gl_features lit_features(const ettin_material_desc *material, gl_features offered) {
    const bool glass = material->alpha_mode == ETTIN_ALPHA_BLEND && material->transmission > 0;
    gl_features unused = glass ? 0 : FEATURE(TRANSMISSION_MAP);
    unused |=
        material->specular_glossiness ? FEATURE(METALLIC_ROUGHNESS_MAP) : FEATURE(SPECULAR_MAP);
    gl_features features = map_features(material, EVERY_MAP & ~unused, offered);
    if (glass) features |= FEATURE(GLASS);
    if (material->specular_glossiness) features |= FEATURE(SPECULAR_GLOSSINESS);
    return material->normal_map ? features | (offered & FEATURE(TANGENTS)) : features;
}

gl_features gl_material_features(const gl_device *device, const ettin_material_desc *material,
                                 gl_features offered) {
    gl_features features = (offered & ~(FEATURE(TANGENTS) | FEATURE(BACK_FIRST))) |
                           alpha_features(device, material, offered);
    if (material->screen_mapped && material->base_color_map) features |= FEATURE(SCREEN_MAPPED);
    if (!material->unlit && !(offered & FEATURE(UNLIT)))
        return features | lit_features(material, offered);

    const gl_features lighting = FEATURE(NORMALS) | EVERY_SUN | FEATURE(SHADOWS) | FEATURE(LAMPS) |
                                 FEATURE(SKY_BOX) | FEATURE(HARD_TONES);
    const gl_features maps = FEATURE(BASE_COLOR_MAP) | FEATURE(DETAIL_MAP) | FEATURE(LIGHT_MAP);
    return (features & ~lighting) | FEATURE(UNLIT) | map_features(material, maps, offered);
}

// The target's own alpha always stays 1.
static void set_blending(const gl_device *device, ettin_alpha_mode mode, gl_features features) {
    static const GLenum factors[][2] = {
        [ETTIN_ALPHA_OPAQUE] = {GL_ONE, GL_ZERO},
        [ETTIN_ALPHA_MASK] = {GL_ONE, GL_ZERO},
        [ETTIN_ALPHA_BLEND] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [ETTIN_ALPHA_ADD] = {GL_SRC_ALPHA, GL_ONE},
        [ETTIN_ALPHA_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
    };
    const GLenum behind = features & FEATURE(GLASS) ? GL_SRC1_COLOR : factors[mode][1];
    device->gl.BlendFuncSeparate(factors[mode][0], behind, GL_ZERO, GL_ONE);
    gl_set_switch(device, GL_BLEND, features & (FEATURE(TRANSPARENT) | FEATURE(SMOOTH_MASK)));
    gl_set_switch(device, GL_SAMPLE_ALPHA_TO_COVERAGE, features & FEATURE(SMOOTH_MASK));
    device->gl.DepthMask(!(features & FEATURE(TRANSPARENT)));
}

static void set_mappings(const GladGLContext *gl, const gl_program *program,
                         const ettin_mapping *mappings) {
    float rows[2 * ETTIN_MAP_COUNT][4];
    for (int row = 0; row < 2 * ETTIN_MAP_COUNT; row++) {
        const ettin_mapping *mapping = &mappings[row / 2];
        for (int i = 0; i < 3; i++) rows[row][i] = mapping->transform[row % 2][i];
        rows[row][3] = row % 2 ? mapping->strength : (float)mapping->lookup;
    }
    gl->Uniform4fv(program->mappings, 2 * ETTIN_MAP_COUNT, (const float *)rows);
}

ettin_status gl_material_use(gl_cache *cache, const gl_program *program,
                             const ettin_material_desc *material) {
    const gl_device *device = cache->device;
    const gl_features features = program->features;
    for (gl_features maps = features & EVERY_MAP; maps; maps &= maps - 1) {
        const ettin_map map = first_map(maps);
        TRY(gl_texture_bind(cache, ettin_material_map(material, map), reading_of(material, map),
                            (gl_unit)map));
    }
    if (features & FEATURE(MAPPINGS)) set_mappings(&device->gl, program, material->mappings);

    // Fog hides light that is added, but must not itself be added a second time.
    const float fog_brightness = material->alpha_mode == ETTIN_ALPHA_ADD ? 0 : 1;
    const float samples = features & FEATURE(SMOOTH_MASK) ? (float)device->samples : 1;
    const ettin_color base = material->base_color, glow = material->emissive;
    const ettin_color specular = material->specular;
    const float values[4][4] = {
        {base.r, base.g, base.b, base.a},
        {glow.r, glow.g, glow.b, material->alpha_cutoff},
        {material->metallic, 1 - material->smoothness, fog_brightness, samples},
        {specular.r, specular.g, specular.b,
         material->transmission < 1 ? material->transmission : 1},
    };
    device->gl.Uniform4fv(program->material, 4, (const float *)values);
    set_blending(device, material->alpha_mode, features);
    return ETTIN_OK;
}

ettin_status gl_material_preload(gl_cache *cache, const ettin_material_desc *material,
                                 size_t *budget) {
    const gl_features features = gl_material_features(cache->device, material, 0);
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++)
        if (features & FEATURE_OF_MAP(map))
            TRY(gl_texture_preload(cache, ettin_material_map(material, map),
                                   reading_of(material, map), budget));
    return ETTIN_OK;
}
