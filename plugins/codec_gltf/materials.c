// Materials, and the maps that they name.
#include "gltf.h"

#include "importing/shading.h"

#include <math.h>

// A material as it is read: its values, and the file's reference to each of its maps.
typedef struct {
    ettin_material_desc desc;
    const json_t *maps[ETTIN_MAP_COUNT];
} material_draft;

static float read_share(gltf_file *file, const json_t *owner, const char *key, float fallback) {
    return clamp_share(gltf_number(file, owner, key, fallback));
}

static void read_specular_glossiness(gltf_file *file, const json_t *source, material_draft *draft) {
    ettin_material_desc *desc = &draft->desc;
    desc->specular_glossiness = true;
    desc->specular = (ettin_color){1, 1, 1, 1};
    gltf_numbers(file, source, "diffuseFactor", &desc->base_color, sizeof desc->base_color);
    gltf_numbers(file, source, "specularFactor", &desc->specular, 3 * sizeof(float));
    desc->smoothness = read_share(file, source, "glossinessFactor", 1);
    draft->maps[ETTIN_MAP_BASE_COLOR] = gltf_object(file, source, "diffuseTexture");
    draft->maps[ETTIN_MAP_SPECULAR] = gltf_object(file, source, "specularGlossinessTexture");
}

static void read_metallic_roughness(gltf_file *file, const json_t *source, material_draft *draft) {
    ettin_material_desc *desc = &draft->desc;
    gltf_numbers(file, source, "baseColorFactor", &desc->base_color, sizeof desc->base_color);
    desc->metallic = read_share(file, source, "metallicFactor", 1);
    desc->smoothness = 1 - read_share(file, source, "roughnessFactor", 1);
    draft->maps[ETTIN_MAP_BASE_COLOR] = gltf_object(file, source, "baseColorTexture");
    draft->maps[ETTIN_MAP_METALLIC_ROUGHNESS] =
        gltf_object(file, source, "metallicRoughnessTexture");
}

static void read_emission(gltf_file *file, const json_t *source, material_draft *draft) {
    float factor[3] = {0};
    gltf_numbers(file, source, "emissiveFactor", factor, sizeof factor);
    const float strength =
        gltf_number(file, gltf_extension(file, source, "KHR_materials_emissive_strength"),
                    "emissiveStrength", 1);
    draft->desc.emissive =
        (ettin_color){factor[0] * strength, factor[1] * strength, factor[2] * strength, 1};
    draft->maps[ETTIN_MAP_EMISSIVE] = gltf_object(file, source, "emissiveTexture");
}

// A map of no strength is dropped, since a mapping takes zero to mean the default.
static void read_scaled_map(gltf_file *file, const json_t *reference, const char *key,
                            ettin_map map, material_draft *draft) {
    draft->desc.mappings[map].strength = gltf_number(file, reference, key, 1);
    if (draft->desc.mappings[map].strength != 0) draft->maps[map] = reference;
}

// A solid is drawn as a thin pane, tinted by what its whole thickness absorbs (Beer's law).
static void tint_by_volume(gltf_file *file, const json_t *volume, ettin_color *color) {
    float passed[3] = {1, 1, 1};
    gltf_numbers(file, volume, "attenuationColor", passed, sizeof passed);
    const float depth = gltf_number(file, volume, "thicknessFactor", 0) /
                        gltf_number(file, volume, "attenuationDistance", INFINITY);
    if (!(depth > 0)) return;
    color->r *= powf(clamp_share(passed[0]), depth);
    color->g *= powf(clamp_share(passed[1]), depth);
    color->b *= powf(clamp_share(passed[2]), depth);
}

static void read_glass(gltf_file *file, const json_t *source, material_draft *draft) {
    const json_t *glass = gltf_extension(file, source, "KHR_materials_transmission");
    ettin_material_desc *desc = &draft->desc;
    desc->transmission = read_share(file, glass, "transmissionFactor", 0);
    if (desc->transmission == 0) return;
    // It is about to be blended, and the file means its alpha to be ignored.
    if (desc->alpha_mode == ETTIN_ALPHA_OPAQUE) desc->base_color.a = 1;
    draft->maps[ETTIN_MAP_TRANSMISSION] = gltf_object(file, glass, "transmissionTexture");
    tint_by_volume(file, gltf_extension(file, source, "KHR_materials_volume"), &desc->base_color);
}

// Sets 0 and 1 keep their places if they are used. Another takes a place that no map needs.
static gltf_uv_sets choose_uv_sets(gltf_file *file, const material_draft *draft) {
    gltf_uv_sets uvs = {{0, 1}};
    bool taken[2] = {false, false};
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++) {
        const uint32_t set = gltf_texture_uv_set(file, draft->maps[map]);
        if (draft->maps[map] && set < 2) taken[set] = true;
    }
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++) {
        const uint32_t set = gltf_texture_uv_set(file, draft->maps[map]);
        const int place = taken[0];
        if (set < 2 || set == uvs.sets[0] || taken[place]) continue;
        uvs.sets[place] = set;
        taken[place] = true;
    }
    return uvs;
}

static gltf_look finish(gltf_file *file, material_draft *draft) {
    const gltf_uv_sets uvs = choose_uv_sets(file, draft);
    import_image *images[ETTIN_MAP_COUNT] = {0};
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++) {
        const json_t *reference = draft->maps[map];
        if (!reference) continue;
        const uint32_t set = gltf_texture_uv_set(file, reference);
        if (set != uvs.sets[0] && set != uvs.sets[1]) {
            job_leave_out(file->job, "maps on a material's third set of texture coordinates");
            continue;
        }
        ettin_mapping *mapping = &draft->desc.mappings[map];
        mapping->lookup = set == uvs.sets[0] ? ETTIN_BY_UVS : ETTIN_BY_SECOND_UVS;
        gltf_texture_transform(file, reference, mapping);
        images[map] = gltf_texture(file, reference);
    }
    return (gltf_look){import_material(file->job, &draft->desc, images), uvs};
}

gltf_look gltf_material(gltf_file *file, uint32_t index) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    const json_t *source = index == GLTF_NONE ? NULL : gltf_item(file, "materials", index);
    if (!source) return (gltf_look){.uvs = {{0, 1}}};
    if (file->materials[index].material) return file->materials[index];

    material_draft draft = {0};
    draft.desc = (ettin_material_desc){
        .name = gltf_text(file, source, "name", ""),
        .base_color = {1, 1, 1, 1},
        .alpha_mode = gltf_choice(file, source, "alphaMode", alpha_modes, ETTIN_ALPHA_OPAQUE),
        .alpha_cutoff = gltf_number(file, source, "alphaCutoff", 0.5F),
        .two_sided = gltf_flag(file, source, "doubleSided"),
        .unlit = gltf_extension(file, source, "KHR_materials_unlit"),
        .literal = true,
    };
    const json_t *older = gltf_extension(file, source, "KHR_materials_pbrSpecularGlossiness");
    if (older)
        read_specular_glossiness(file, older, &draft);
    else
        read_metallic_roughness(file, gltf_object(file, source, "pbrMetallicRoughness"), &draft);
    read_emission(file, source, &draft);
    read_scaled_map(file, gltf_object(file, source, "normalTexture"), "scale", ETTIN_MAP_NORMAL,
                    &draft);
    read_scaled_map(file, gltf_object(file, source, "occlusionTexture"), "strength",
                    ETTIN_MAP_OCCLUSION, &draft);
    read_glass(file, source, &draft);
    gltf_report_extensions(file, source, " (approximated)");
    return file->materials[index] = finish(file, &draft);
}
