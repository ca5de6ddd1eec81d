// Codec_WebP: still WebP images, through libwebp.
#include <ettin/ettin.h>
#include <string.h>
#include <webp/decode.h>

static bool recognises(const void *bytes, size_t size) {
    const char *header = bytes;
    return size >= 12 && memcmp(header, "RIFF", 4) == 0 && memcmp(header + 8, "WEBP", 4) == 0;
}

static ettin_status refuse(ettin_root *root, const char *name, VP8StatusCode code) {
    if (code == VP8_STATUS_OUT_OF_MEMORY)
        return ettin_fail(root, ETTIN_OUT_OF_MEMORY, "%s: out of memory", name);
    return ettin_fail(root, ETTIN_BAD_FILE, "%s: the WebP image is %s", name,
                      code == VP8_STATUS_NOT_ENOUGH_DATA ? "cut short" : "damaged");
}

static ettin_status decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return ettin_fail(root, ETTIN_UNSUPPORTED, "%s: libwebp is of another version", name);
    VP8StatusCode code = WebPGetFeatures(bytes, size, &config.input);
    if (code != VP8_STATUS_OK) return refuse(root, name, code);
    if (config.input.has_animation)
        return ettin_fail(root, ETTIN_UNSUPPORTED, "%s: an animation cannot be a texture", name);

    const uint32_t width = (uint32_t)config.input.width;
    const uint32_t height = (uint32_t)config.input.height;
    if (width > ETTIN_MAX_TEXTURE_SIDE || height > ETTIN_MAX_TEXTURE_SIDE)
        return ettin_fail(root, ETTIN_TOO_LARGE,
                          "%s: an image of %u by %u pixels is past the limit of %d a side", name,
                          width, height, ETTIN_MAX_TEXTURE_SIDE);
    const size_t row_size = (size_t)width * 4;
    uint8_t *pixels = ettin_reallocate(root, NULL, height, row_size);
    if (!pixels) return ETTIN_OUT_OF_MEMORY;

    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){pixels, (int)row_size, row_size * height};
    code = WebPDecode(bytes, size, &config);
    if (code != VP8_STATUS_OK) {
        ettin_free(root, pixels);
        return refuse(root, name, code);
    }
    *image = (ettin_image){width, height, pixels};
    return ETTIN_OK;
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_image_codec codec = {sizeof codec, "WebP", recognises, decode};
    (void)state;
    return ettin_root_add_image_codec(root, &codec);
}

ETTIN_PLUGIN(codec_webp, .name = "Codec_WebP", .install = install);
