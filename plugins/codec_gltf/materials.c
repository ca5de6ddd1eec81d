// Materials, and the textures, samplers and images behind them.
#include "gltf.h"

#include "importing/shading.h"
#include "importing/textures.h"

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static ettin_wrap read_wrap(gltf_file *file, const json_t *sampler, const char *key) {
    const uint32_t wrap = gltf_whole(file, sampler, key, 0);
    if (wrap == CLAMP_TO_EDGE) return ETTIN_WRAP_CLAMP;
    return wrap == MIRRORED_REPEAT ? ETTIN_WRAP_MIRROR : ETTIN_WRAP_REPEAT;
}

static ettin_texture_desc read_sampling(gltf_file *file, const json_t *texture) {
    const uint32_t index = gltf_whole(file, texture, "sampler", GLTF_NONE);
    const json_t *sampler = index == GLTF_NONE ? NULL : gltf_item(file, "samplers", index);
    return (ettin_texture_desc){.wrap_u = read_wrap(file, sampler, "wrapS"),
                                .wrap_v = read_wrap(file, sampler, "wrapT"),
                                .nearest = gltf_whole(file, sampler, "magFilter", 0) == NEAREST};
}

static import_image *read_image(gltf_file *file, uint32_t index, ettin_texture_desc desc) {
    const json_t *image = gltf_item(file, "images", index);
    const char *uri = gltf_text(file, image, "uri", NULL);
    if (!job_ok(file->job)) return NULL;
    if (uri && !gltf_is_data_uri(uri)) {
        const char *name = gltf_unescape(file, uri);
        return name ? import_image_file(file->job, name, desc) : NULL;
    }
    gltf_span *bytes = &file->images[index];
    if (!bytes->data)
        *bytes = uri ? gltf_decode_data_uri(file, uri)
                     : gltf_view(file, gltf_whole(file, image, "bufferView", GLTF_NONE));
    desc.name = job_format(file->job, "%s#image%u", file->job->path, index);
    return desc.name ? import_image_bytes(file->job, bytes->data, bytes->size, desc) : NULL;
}

static import_image *read_texture(gltf_file *file, const json_t *owner, const char *key) {
    const json_t *reference = gltf_object(file, owner, key);
    if (!reference) return NULL;
    const json_t *texture =
        gltf_item(file, "textures", gltf_whole(file, reference, "index", GLTF_NONE));
    // A plain source beside a WebP one is there for readers without that codec, as we may be.
    const json_t *webp = gltf_extension(file, texture, "EXT_texture_webp");
    const uint32_t image =
        gltf_whole(file, texture, "source", gltf_whole(file, webp, "source", GLTF_NONE));
    return image == GLTF_NONE ? NULL : read_image(file, image, read_sampling(file, texture));
}

static json_t *specular_glossiness(gltf_file *file, const json_t *material) {
    return gltf_extension(file, material, "KHR_materials_pbrSpecularGlossiness");
}

static float read_share(gltf_file *file, const json_t *owner, const char *key) {
    return clamp_share(gltf_number(file, owner, key, 1));
}

static void read_surface(gltf_file *file, const json_t *source, ettin_material_desc *desc,
                         import_image **maps) {
    const json_t *older = specular_glossiness(file, source);
    if (older) {
        gltf_numbers(file, older, "diffuseFactor", &desc->base_color, sizeof desc->base_color);
        maps[ETTIN_MAP_BASE_COLOR] = read_texture(file, older, "diffuseTexture");
        desc->smoothness = read_share(file, older, "glossinessFactor");
        return;
    }
    const json_t *pbr = gltf_object(file, source, "pbrMetallicRoughness");
    gltf_numbers(file, pbr, "baseColorFactor", &desc->base_color, sizeof desc->base_color);
    maps[ETTIN_MAP_BASE_COLOR] = read_texture(file, pbr, "baseColorTexture");
    desc->metallic = read_share(file, pbr, "metallicFactor");
    desc->smoothness = 1 - read_share(file, pbr, "roughnessFactor");
    maps[ETTIN_MAP_METALLIC_ROUGHNESS] = read_texture(file, pbr, "metallicRoughnessTexture");
}

static void read_emission(gltf_file *file, const json_t *source, ettin_material_desc *desc,
                          import_image **maps) {
    float factor[3] = {0};
    gltf_numbers(file, source, "emissiveFactor", factor, sizeof factor);
    const float strength =
        gltf_number(file, gltf_extension(file, source, "KHR_materials_emissive_strength"),
                    "emissiveStrength", 1);
    desc->emissive =
        (ettin_color){factor[0] * strength, factor[1] * strength, factor[2] * strength, 1};
    maps[ETTIN_MAP_EMISSIVE] = read_texture(file, source, "emissiveTexture");
}

ettin_material *gltf_material(gltf_file *file, uint32_t index) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    const json_t *source = index == GLTF_NONE ? NULL : gltf_item(file, "materials", index);
    if (!source) return NULL;
    if (file->materials[index]) return file->materials[index];

    ettin_material_desc desc = {
        .name = gltf_text(file, source, "name", ""),
        .base_color = {1, 1, 1, 1},
        .alpha_mode = gltf_choice(file, source, "alphaMode", alpha_modes, ETTIN_ALPHA_OPAQUE),
        .alpha_cutoff = gltf_number(file, source, "alphaCutoff", 0.5F),
        .two_sided = gltf_flag(file, source, "doubleSided"),
        .unlit = gltf_extension(file, source, "KHR_materials_unlit"),
        .literal = true,
    };
    import_image *maps[ETTIN_MAP_COUNT] = {0};
    read_surface(file, source, &desc, maps);
    read_emission(file, source, &desc, maps);
    return file->materials[index] = import_material(file->job, &desc, maps);
}

json_t *gltf_leading_texture(gltf_file *file, uint32_t material) {
    const json_t *source = material == GLTF_NONE ? NULL : gltf_item(file, "materials", material);
    const json_t *pbr = gltf_object(file, source, "pbrMetallicRoughness");
    json_t *found = gltf_object(file, specular_glossiness(file, source), "diffuseTexture");
    if (!found) found = gltf_object(file, pbr, "baseColorTexture");
    if (!found) found = gltf_object(file, source, "emissiveTexture");
    return found ? found : gltf_object(file, pbr, "metallicRoughnessTexture");
}
