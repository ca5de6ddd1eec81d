// Which extensions are read, which a file can do without, and which end its load.
#include "gltf.h"

#include <string.h>

static const char *const honoured[] = {
    GLTF_DRACO,
    GLTF_MESHOPT,
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
};

// Extensions of materials that change nothing while one member has its default.
static const struct {
    const char *name, *member;
    float idle;
} switched[] = {
    {"KHR_materials_anisotropy", "anisotropyStrength", 0},
    {"KHR_materials_clearcoat", "clearcoatFactor", 0},
    {"KHR_materials_diffuse_transmission", "diffuseTransmissionFactor", 0},
    {"KHR_materials_dispersion", "dispersion", 0},
    {"KHR_materials_ior", "ior", 1.5F},
    {"KHR_materials_iridescence", "iridescenceFactor", 0},
    {"KHR_materials_volume", "thicknessFactor", 0},
};

static bool is_honoured(const char *name) {
    for (size_t i = 0; i < COUNT_OF(honoured); i++)
        if (strcmp(name, honoured[i]) == 0) return true;
    return false;
}

// The scene is whole without these, and they are reported where they are met.
static bool is_reported_in_use(const char *name) {
    return strstr(name, "_materials_") || strstr(name, "_texture_") ||
           strcmp(name, "KHR_animation_pointer") == 0;
}

bool gltf_lists(gltf_file *file, const char *list, const char *extension) {
    const json_t *names = gltf_array(file, file->json, list);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && strcmp(name, extension) == 0) return true;
    }
    return false;
}

bool gltf_check_extensions(gltf_file *file) {
    const json_t *required = gltf_array(file, file->json, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name) return job_refuse(file->job, "\"extensionsRequired\" must hold names");
        if (!is_honoured(name) && !is_reported_in_use(name))
            return job_fail(file->job, ETTIN_UNSUPPORTED,
                            "it requires the extension %s, which is not supported", name);
    }
    file->requires_draco = gltf_lists(file, "extensionsRequired", GLTF_DRACO);
    const json_t *used = json_object_get(file->json, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && !is_honoured(name) && !is_reported_in_use(name))
            job_leave_out(file->job, "%s", name);
    }
    return job_ok(file->job);
}

static bool has_effect(const char *name, const json_t *extension) {
    for (size_t i = 0; i < COUNT_OF(switched); i++) {
        const json_t *member = json_object_get(extension, switched[i].member);
        if (strcmp(name, switched[i].name) == 0)
            return member && json_number_value(member) != switched[i].idle;
    }
    return json_object_size(extension) > 0;
}

void gltf_report_extensions(gltf_file *file, const json_t *owner, const char *remark) {
    json_t *extensions = gltf_object(file, owner, "extensions");
    for (void *each = json_object_iter(extensions); each;
         each = json_object_iter_next(extensions, each)) {
        const char *name = json_object_iter_key(each);
        if (!is_honoured(name) && is_reported_in_use(name) &&
            has_effect(name, json_object_iter_value(each)))
            job_leave_out(file->job, "%s%s", name, remark);
    }
}
