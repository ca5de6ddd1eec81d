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

static ettin_status measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                            ettin_image *image) {
    WebPBitstreamFeatures features;
    const VP8StatusCode code = WebPGetFeatures(bytes, size, &features);
    if (code != VP8_STATUS_OK) return refuse(root, name, code);
    if (features.has_animation)
        return ettin_fail(root, ETTIN_UNSUPPORTED, "%s: an animation cannot be a texture", name);
    *image = (ettin_image){(uint32_t)features.width, (uint32_t)features.height};
    return ETTIN_OK;
}

static ettin_status decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return ettin_fail(root, ETTIN_UNSUPPORTED, "%s: libwebp is of another version", name);
    const size_t row_size = (size_t)image->width * 4;
    uint8_t *pixels = ettin_reallocate(root, NULL, image->height, row_size);
    if (!pixels) return ETTIN_OUT_OF_MEMORY;

    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){pixels, (int)row_size, row_size * image->height};
    const VP8StatusCode code = WebPDecode(bytes, size, &config);
    if (code != VP8_STATUS_OK) {
        ettin_free(root, pixels);
        return refuse(root, name, code);
    }
    image->pixels = pixels;
    return ETTIN_OK;
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_image_codec codec = {sizeof codec, "WebP", recognises, measure, decode};
    (void)state;
    return ettin_root_add_image_codec(root, &codec);
}

ETTIN_PLUGIN(codec_webp, .name = "Codec_WebP", .install = install);
