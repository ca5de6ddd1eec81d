// Materials.
#include "base/finite.h"
#include "resource/lifetime.h"

struct ettin_material {
    ettin_resource resource;
    ettin_material_desc desc;
    char *name;
};

static const ettin_material_desc default_material = {
    .name = "", .base_color = {1, 1, 1, 1}, .alpha_cutoff = 0.5F, .literal = true};

static void release_contents(ettin_resource *resource) {
    const ettin_material *material = (ettin_material *)resource;
    ettin_resource_release(material->desc.base_color_map);
    ettin_resource_release(material->desc.emissive_map);
    ettin_resource_release(material->desc.metallic_roughness_map);
    ettin_free(resource->root, material->name);
}

static const ettin_resource_class material_class = {"material", release_contents};

static ettin_status check_material(ettin_root *root, const ettin_material_desc *desc) {
    const char *name = desc->name ? desc->name : "";
    const float factors[] = {desc->metallic, desc->smoothness, desc->alpha_cutoff};
    if (!ETTIN_IS_FINITE(desc->base_color) || !ETTIN_IS_FINITE(desc->emissive) ||
        !ETTIN_IS_FINITE(factors))
        return ettin_fail(root, ETTIN_INVALID, "material \"%s\" has a value that is not finite",
                          name);
    if ((unsigned)desc->alpha_mode > ETTIN_ALPHA_ADD)
        return ettin_fail(root, ETTIN_INVALID, "material \"%s\" has an unknown alpha mode", name);
    ETTIN_TRY(ettin_resource_check_root(root, desc->base_color_map));
    ETTIN_TRY(ettin_resource_check_root(root, desc->emissive_map));
    return ettin_resource_check_root(root, desc->metallic_roughness_map);
}

// `desc` may be the material's own, so the old contents go last.
static ettin_status set_contents(ettin_material *material, const ettin_material_desc *desc) {
    if (!desc) desc = &default_material;
    ETTIN_TRY(check_material(material->resource.root, desc));
    char *name = ettin_copy_text(material->resource.root, desc->name);
    if (!name) return ETTIN_OUT_OF_MEMORY;

    ettin_material_desc filled = *desc;
    filled.name = name;
    filled.literal = true;
    if (!desc->literal) filled.base_color = ettin_color_or_white(desc->base_color);
    if (!desc->literal && desc->alpha_cutoff == 0)
        filled.alpha_cutoff = default_material.alpha_cutoff;
    ettin_resource_retain(filled.base_color_map);
    ettin_resource_retain(filled.emissive_map);
    ettin_resource_retain(filled.metallic_roughness_map);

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
