// Reading images with the codecs that plugins have added.
#include "resource/image.h"

#include "plugin/registry.h"
#include "resource/lifetime.h"

// Pinned, for the caller to unpin.
static const ettin_image_codec *take_codec(ettin_root *root, const void *bytes, size_t size) {
    const ettin_image_codec *codec = NULL;
    ettin_registry_lock(root);
    ettin_callback_enter(root);
    for (uint32_t i = 0; (codec = ettin_registry_service_at(root, ETTIN_SERVICE_IMAGE_CODEC, i));
         i++)
        if (codec->recognises(bytes, size)) break;
    ettin_callback_leave(root);
    if (codec) ettin_registry_pin(root, codec);
    ettin_registry_unlock(root);
    return codec;
}

typedef enum { SIZE_ONLY, WITH_PIXELS } image_part;

static ettin_status ask_codec(ettin_root *root, const ettin_image_codec *codec, const char *name,
                              const void *bytes, size_t size, image_part part, ettin_image *image) {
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
    const ettin_image_codec *codec = take_codec(root, bytes, size);
    if (!codec)
        return ettin_fail(root, ETTIN_UNSUPPORTED,
                          "%s: no image codec that is loaded knows its format (Codec_STBI reads "
                          "PNG and JPEG; Codec_WebP, Codec_DDS and Codec_TIFF read theirs)",
                          name);
    ettin_callback_enter(root);
    const ettin_status status = ask_codec(root, codec, name, bytes, size, part, image);
    ettin_callback_leave(root);
    ettin_registry_unpin(root, codec);
    return status;
}

ettin_status ettin_image_measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                                 ettin_image *image) {
    return read_image(root, name, bytes, size, SIZE_ONLY, image);
}

ettin_status ettin_image_decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                                ettin_image *image) {
    return read_image(root, name, bytes, size, WITH_PIXELS, image);
}

bool ettin_image_is_known(ettin_root *root, const void *bytes, size_t size) {
    const ettin_image_codec *codec = take_codec(root, bytes, size);
    if (codec) ettin_registry_unpin(root, codec);
    return codec;
}
