// Textures, with their samplers and images, and how they lie on a surface.
#include "gltf.h"

#include <float.h>
#include <math.h>
#include <string.h>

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

static bool is_ktx2(const char *type, const char *uri) {
    const char *extension = uri ? strrchr(uri, '.') : NULL;
    return same_word(type, "image/ktx2") || (extension && same_word(extension, ".ktx2"));
}

static import_image *read_image(gltf_file *file, uint32_t index, ettin_texture_desc desc) {
    const json_t *image = gltf_item(file, "images", index);
    const char *uri = gltf_text(file, image, "uri", NULL);
    if (!job_ok(file->job)) return NULL;
    if (is_ktx2(gltf_text(file, image, "mimeType", ""), uri)) {
        job_leave_out(file->job, "KTX2 textures");
        return NULL;
    }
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

import_image *gltf_texture(gltf_file *file, const json_t *reference) {
    const json_t *texture =
        gltf_item(file, "textures", gltf_whole(file, reference, "index", GLTF_NONE));
    // A plain source beside another is there for readers without that codec, as we may be.
    const json_t *webp = gltf_extension(file, texture, "EXT_texture_webp");
    const uint32_t image =
        gltf_whole(file, texture, "source", gltf_whole(file, webp, "source", GLTF_NONE));
    gltf_report_extensions(file, reference, "");
    if (image != GLTF_NONE) return read_image(file, image, read_sampling(file, texture));
    if (gltf_extension(file, texture, "KHR_texture_basisu"))
        job_leave_out(file->job, "KTX2 textures in Basis Universal (KHR_texture_basisu)");
    else
        gltf_report_extensions(file, texture, " (its textures)");
    return NULL;
}

uint32_t gltf_texture_uv_set(gltf_file *file, const json_t *reference) {
    return gltf_whole(file, gltf_extension(file, reference, "KHR_texture_transform"), "texCoord",
                      gltf_whole(file, reference, "texCoord", 0));
}

void gltf_texture_transform(gltf_file *file, const json_t *reference, ettin_mapping *mapping) {
    const json_t *source = gltf_extension(file, reference, "KHR_texture_transform");
    if (!source) return;
    ettin_vec2 offset = {0, 0};
    ettin_vec2 scale = {1, 1};
    gltf_numbers(file, source, "offset", &offset, sizeof offset);
    gltf_numbers(file, source, "scale", &scale, sizeof scale);
    if (scale.x == 0 && scale.y == 0) scale.x = FLT_EPSILON; // or it could pass for the identity
    const float angle = gltf_number(file, source, "rotation", 0);
    const float rows[2][3] = {{cosf(angle) * scale.x, sinf(angle) * scale.y, offset.x},
                              {-sinf(angle) * scale.x, cosf(angle) * scale.y, offset.y}};
    memcpy(mapping->transform, rows, sizeof rows);
}
