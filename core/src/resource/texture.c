// Textures: from pixels, or decoded by a plugin's image codec.
#include "ettin/codec.h"
#include "ettin/file.h"
#include "plugin/registry.h"
#include "resource/lifetime.h"

#include <string.h>

// As large as the largest texture is with no compression, and a little for headers.
#define MAX_IMAGE_FILE_SIZE ((size_t)ETTIN_MAX_TEXTURE_SIDE * (ETTIN_MAX_TEXTURE_SIDE + 64) * 4)

struct ettin_texture {
    ettin_resource resource;
    ettin_texture_desc desc;
    uint8_t *pixels;
    char name[];
};

static void release_pixels(ettin_resource *resource) {
    ettin_free(resource->root, ((ettin_texture *)resource)->pixels);
}

static const ettin_resource_class texture_class = {"texture", release_pixels};

static const char *name_of(const ettin_texture_desc *desc) { return desc->name ? desc->name : ""; }

static ettin_status check_texture(ettin_root *root, const ettin_texture_desc *desc) {
    ETTIN_TRY(ettin_resource_check_create(root));
    if (!desc) return ettin_fail(root, ETTIN_INVALID, "the texture's description is NULL");
    if (!desc->width || !desc->height)
        return ettin_fail(root, ETTIN_INVALID, "texture \"%s\" has no pixels", name_of(desc));
    if (desc->width > ETTIN_MAX_TEXTURE_SIDE || desc->height > ETTIN_MAX_TEXTURE_SIDE)
        return ettin_fail(root, ETTIN_TOO_LARGE, "texture \"%s\" is %u by %u; the limit is %d",
                          name_of(desc), desc->width, desc->height, ETTIN_MAX_TEXTURE_SIDE);
    if ((unsigned)desc->wrap_u > ETTIN_WRAP_MIRROR || (unsigned)desc->wrap_v > ETTIN_WRAP_MIRROR)
        return ettin_fail(root, ETTIN_INVALID, "texture \"%s\" has an unknown wrap mode",
                          name_of(desc));
    return ETTIN_OK;
}

// Takes over `pixels`, even when it fails.
static ettin_texture *make_texture(ettin_root *root, const ettin_texture_desc *desc,
                                   uint8_t *pixels) {
    const size_t name_size = strlen(name_of(desc)) + 1;
    ettin_texture *texture = NULL;
    if (check_texture(root, desc) == ETTIN_OK)
        texture = ettin_allocate(root, 1, sizeof *texture + name_size);
    if (!texture) {
        ettin_free(root, pixels);
        return NULL;
    }
    texture->desc = *desc;
    texture->desc.name = memcpy(texture->name, name_of(desc), name_size);
    texture->desc.pixels = texture->pixels = pixels;
    ettin_resource_add(root, &texture->resource, &texture_class);
    return texture;
}

ettin_texture *ettin_texture_create(ettin_root *root, const ettin_texture_desc *desc) {
    if (check_texture(root, desc) != ETTIN_OK) return NULL;
    if (!desc->pixels) return make_texture(root, desc, NULL);
    const size_t size = (size_t)desc->width * desc->height * 4;
    uint8_t *pixels = ettin_reallocate(root, NULL, size, 1);
    return pixels ? make_texture(root, desc, memcpy(pixels, desc->pixels, size)) : NULL;
}

static ettin_status decode_image(ettin_root *root, const char *name, const void *bytes, size_t size,
                                 ettin_image *image) {
    if (!bytes) return ettin_fail(root, ETTIN_INVALID, "%s: the bytes are NULL", name);
    const ettin_image_codec *codec = NULL;
    for (uint32_t i = 0; (codec = ettin_registry_service_at(root, ETTIN_SERVICE_IMAGE_CODEC, i));
         i++) {
        if (!codec->recognises(bytes, size)) continue;
        ETTIN_TRY(codec->decode(root, name, bytes, size, image));
        if (image->pixels) return ETTIN_OK;
        return ettin_fail(root, ETTIN_PLUGIN_FAULT, "%s: codec \"%s\" gave no pixels", name,
                          codec->name);
    }
    return ettin_fail(root, ETTIN_UNSUPPORTED,
                      "%s: no image codec that is loaded knows its format (Codec_STBI reads PNG "
                      "and JPEG, and Codec_WebP reads WebP)",
                      name);
}

ettin_texture *ettin_texture_decode(ettin_root *root, const void *bytes, size_t size,
                                    const ettin_texture_desc *desc) {
    ettin_texture_desc decoded = desc ? *desc : (ettin_texture_desc){0};
    const char *name = *name_of(&decoded) ? decoded.name : "an unnamed image";
    if (ettin_resource_check_create(root) != ETTIN_OK) return NULL;
    ettin_image image = {0};
    ettin_callback_enter(root);
    const ettin_status status = decode_image(root, name, bytes, size, &image);
    ettin_callback_leave(root);
    if (status != ETTIN_OK) return NULL;
    decoded.width = image.width;
    decoded.height = image.height;
    return make_texture(root, &decoded, image.pixels);
}

ettin_texture *ettin_texture_load(ettin_root *root, const char *path,
                                  const ettin_texture_desc *desc) {
    ettin_bytes file = {0};
    if (ettin_file_read(root, path, MAX_IMAGE_FILE_SIZE, &file) != ETTIN_OK) return NULL;
    ettin_texture_desc named = desc ? *desc : (ettin_texture_desc){0};
    if (!named.name) named.name = path;
    ettin_texture *texture = ettin_texture_decode(root, file.data, file.size, &named);
    ettin_free(root, file.data);
    return texture;
}

void ettin_texture_destroy(ettin_texture *texture) { ettin_resource_destroy(texture); }

const ettin_texture_desc *ettin_texture_describe(const ettin_texture *texture) {
    return texture ? &texture->desc : NULL;
}

ettin_resource_stamp ettin_texture_stamp(const ettin_texture *texture) {
    return ettin_resource_stamp_of(texture);
}
