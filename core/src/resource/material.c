// Materials.
#include "base/finite.h"
#include "resource/lifetime.h"

struct ettin_material {
    ettin_resource resource;
    ettin_material_desc desc;
    char *name;
};

#define PLAIN                                                                                      \
    { ETTIN_BY_UVS, {{1, 0, 0}, {0, 1, 0}}, 1 }
static const ettin_material_desc default_material = {
    .name = "",
    .base_color = {1, 1, 1, 1},
    .alpha_cutoff = 0.5F,
    .literal = true,
    .mappings = {PLAIN, PLAIN, PLAIN, PLAIN, PLAIN, PLAIN, PLAIN, PLAIN, PLAIN},
};

static void release_contents(ettin_resource *resource) {
    const ettin_material *material = (ettin_material *)resource;
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++)
        ettin_resource_release(ettin_material_map(&material->desc, map));
    ettin_free(resource->root, material->name);
}

static const ettin_resource_class material_class = {"material", release_contents};

static const char *material_fault(const ettin_material_desc *desc) {
    const float factors[] = {desc->metallic, desc->smoothness, desc->alpha_cutoff,
                             desc->transmission};
    if (!ETTIN_IS_FINITE(desc->base_color) || !ETTIN_IS_FINITE(desc->emissive) ||
        !ETTIN_IS_FINITE(desc->specular) || !ETTIN_IS_FINITE(factors))
        return "a value that is not finite";
    if ((unsigned)desc->alpha_mode > ETTIN_ALPHA_MULTIPLY) return "an unknown alpha mode";
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++) {
        const ettin_mapping *mapping = &desc->mappings[map];
        if ((unsigned)mapping->lookup > ETTIN_BY_SPHERE) return "a map with an unknown lookup";
        if (!ETTIN_IS_FINITE(mapping->transform) || !ETTIN_IS_FINITE(mapping->strength))
            return "a map with a value that is not finite";
    }
    return NULL;
}

static ettin_status check_material(ettin_root *root, const ettin_material_desc *desc) {
    const char *fault = material_fault(desc);
    if (fault)
        return ettin_fail(root, ETTIN_INVALID, "material \"%s\" has %s",
                          desc->name ? desc->name : "", fault);
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++)
        ETTIN_TRY(ettin_resource_check_root(root, ettin_material_map(desc, map)));
    return ETTIN_OK;
}

static ettin_mapping fill_mapping(ettin_mapping mapping) {
    bool is_zero = true;
    for (int i = 0; i < 6; i++) is_zero &= mapping.transform[i / 3][i % 3] == 0;
    if (is_zero) mapping.transform[0][0] = mapping.transform[1][1] = 1;
    if (mapping.strength == 0) mapping.strength = 1;
    return mapping;
}

// Glass is given a transparent mode, so that nothing else need know of it to sort it, or to keep it
// from occluding.
static ettin_material_desc with_defaults(const ettin_material_desc *desc) {
    ettin_material_desc filled = *desc;
    filled.literal = true;
    if (!desc->literal) filled.base_color = ettin_color_or_white(desc->base_color);
    if (!desc->literal && desc->alpha_cutoff == 0)
        filled.alpha_cutoff = default_material.alpha_cutoff;
    if (desc->transmission > 0 && desc->alpha_mode < ETTIN_ALPHA_BLEND)
        filled.alpha_mode = ETTIN_ALPHA_BLEND;
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++)
        filled.mappings[map] = fill_mapping(desc->mappings[map]);
    return filled;
}

// `desc` may be the material's own, so the old contents go last.
static ettin_status set_contents(ettin_material *material, const ettin_material_desc *desc) {
    if (!desc) desc = &default_material;
    ETTIN_TRY(check_material(material->resource.root, desc));
    char *name = ettin_copy_text(material->resource.root, desc->name);
    if (!name) return ETTIN_OUT_OF_MEMORY;

    ettin_material_desc filled = with_defaults(desc);
    filled.name = name;
    for (ettin_map map = 0; map < ETTIN_MAP_COUNT; map++)
        ettin_resource_retain(ettin_material_map(&filled, map));

    release_contents(&material->resource);
    material->desc = filled;
    material->name = name;
    return ETTIN_OK;
}

ettin_material *ettin_material_create(ettin_root *root, const ettin_material_desc *desc) {
    if (ettin_resource_check_create(root) != ETTIN_OK) return NULL;
    ettin_material *material = ettin_allocate(root, 1, sizeof *material);
    if (!material) return NULL;
    material->resource.root = root;
    if (set_contents(material, desc) != ETTIN_OK) {
        ettin_free(root, material);
        return NULL;
    }
    ettin_resource_add(root, &material->resource, &material_class);
    return material;
}

ettin_status ettin_material_replace(ettin_material *material, const ettin_material_desc *desc) {
    ETTIN_TRY(set_contents(material, desc));
    material->resource.revision++;
    return ETTIN_OK;
}

void ettin_material_destroy(ettin_material *material) { ettin_resource_destroy(material); }

const ettin_material_desc *ettin_material_describe(const ettin_material *material) {
    return material ? &material->desc : &default_material;
}

uint32_t ettin_material_coverage(const ettin_material *material) {
    const ettin_material_desc *desc = ettin_material_describe(material);
    return 2 * (uint32_t)desc->alpha_mode + desc->two_sided;
}

ettin_resource_stamp ettin_material_stamp(const ettin_material *material) {
    return ettin_resource_stamp_of(material);
}

void ettin_material_retain(ettin_material *material) { ettin_resource_retain(material); }
void ettin_material_release(ettin_material *material) { ettin_resource_release(material); }
ettin_root *ettin_material_root(const ettin_material *material) { return material->resource.root; }
