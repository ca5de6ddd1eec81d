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

static const ettin_image_codec *find_codec(ettin_root *root, const void *bytes, size_t size) {
    for (uint32_t i = 0;; i++) {
        const ettin_image_codec *codec =
            ettin_registry_service_at(root, ETTIN_SERVICE_IMAGE_CODEC, i);
        if (!codec || codec->recognises(bytes, size)) return codec;
    }
}

typedef enum { SIZE_ONLY, WITH_PIXELS } image_part;

static ettin_status ask_codec(ettin_root *root, const char *name, const void *bytes, size_t size,
                              image_part part, ettin_image *image) {
    const ettin_image_codec *codec = find_codec(root, bytes, size);
    if (!codec)
        return ettin_fail(root, ETTIN_UNSUPPORTED,
                          "%s: no image codec that is loaded knows its format (Codec_STBI reads "
                          "PNG and JPEG, and Codec_WebP reads WebP)",
                          name);
    ETTIN_TRY(codec->measure(root, name, bytes, size, image));
    if (image->width > ETTIN_MAX_TEXTURE_SIDE || image->height > ETTIN_MAX_TEXTURE_SIDE)
        return ettin_fail(root, ETTIN_TOO_LARGE,
                          "%s: an image of %u by %u pixels is past the limit of %d a side", name,
                          image->width, image->height, ETTIN_MAX_TEXTURE_SIDE);
    if (part == SIZE_ONLY) return ETTIN_OK;
    ETTIN_TRY(codec->decode(root, name, bytes, size, image));
    if (image->pixels) return ETTIN_OK;
    return ettin_fail(root, ETTIN_PLUGIN_FAULT, "%s: codec \"%s\" gave no pixels", name,
                      codec->name);
}

static ettin_status read_image(ettin_root *root, const char *name, const void *bytes, size_t size,
                               image_part part, ettin_image *image) {
    ETTIN_TRY(ettin_resource_check_create(root));
    if (!name || !*name) name = "an unnamed image";
    if (!bytes || !image)
        return ettin_fail(root, ETTIN_INVALID, "%s: the bytes, or their destination, are NULL",
                          name);
    *image = (ettin_image){0};
    ettin_callback_enter(root);
    const ettin_status status = ask_codec(root, name, bytes, size, part, image);
    ettin_callback_leave(root);
    return status;
}

ettin_status ettin_image_measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                                 ettin_image *image) {
    return read_image(root, name, bytes, size, SIZE_ONLY, image);
}

ettin_texture *ettin_texture_decode(ettin_root *root, const void *bytes, size_t size,
                                    const ettin_texture_desc *desc) {
    ettin_texture_desc decoded = desc ? *desc : (ettin_texture_desc){0};
    ettin_image image = {0};
    if (read_image(root, decoded.name, bytes, size, WITH_PIXELS, &image) != ETTIN_OK) return NULL;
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
