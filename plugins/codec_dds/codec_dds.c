// Codec_DDS: the first level of the first face of a DirectDraw surface.
#include "blocks.h"
#include "importing/bytes.h"

#include <ettin/ettin.h>

// Where the header's fields are.
enum { HEIGHT = 12, WIDTH = 16, FLAGS = 80, CODE = 84, BITS = 88, MASKS = 92, HEADER_END = 128 };
enum { DXGI_HEADER_SIZE = 20 };
enum { HAS_ALPHA = 0x3, HAS_CODE = 0x4, HAS_RGB = 0x40, HAS_GREY = 0x20000 };

typedef struct {
    block_format blocks;
    uint32_t pixel_size, masks[4]; // if it has no blocks
} pixel_format;

static const struct {
    char code[5];
    uint32_t first_dxgi, last_dxgi; // Direct3D 10's numbers for it
    pixel_format format;
} named_formats[] = {
    {"DXT1", 70, 72, {BC1}},
    {"DXT2", 73, 75, {BC2}},
    {"DXT3", 73, 75, {BC2}},
    {"DXT4", 76, 78, {BC3}},
    {"DXT5", 76, 78, {BC3}},
    {"ATI1", 79, 80, {BC4}},
    {"BC4U", 79, 80, {BC4}},
    {"ATI2", 82, 83, {BC5}},
    {"BC5U", 82, 83, {BC5}},
    {"DX10", 27, 29, {NO_BLOCKS, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
    {"DX10", 61, 61, {NO_BLOCKS, 1, {0xFF, 0xFF, 0xFF}}},
    {"DX10", 87, 87, {NO_BLOCKS, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
    {"DX10", 88, 88, {NO_BLOCKS, 4, {0xFF0000, 0xFF00, 0xFF}}},
    {"DX10", 90, 91, {NO_BLOCKS, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
};

static bool recognises(const void *bytes, size_t size) {
    return size >= 4 && memcmp(bytes, "DDS ", 4) == 0;
}

static bool has_dxgi_header(const uint8_t *file) {
    return read_little(file + FLAGS, 4) & HAS_CODE && memcmp(file + CODE, "DX10", 4) == 0;
}

static size_t pixels_start(const uint8_t *file) {
    return HEADER_END + (has_dxgi_header(file) ? DXGI_HEADER_SIZE : 0);
}

// Zero if it is not one that is read.
static pixel_format read_format(const uint8_t *file) {
    const uint32_t flags = read_little(file + FLAGS, 4), bits = read_little(file + BITS, 4);
    const uint32_t dxgi = has_dxgi_header(file) ? read_little(file + HEADER_END, 4) : 0;
    for (size_t i = 0; flags & HAS_CODE && i < sizeof named_formats / sizeof *named_formats; i++)
        if (has_dxgi_header(file)
                ? dxgi >= named_formats[i].first_dxgi && dxgi <= named_formats[i].last_dxgi
                : memcmp(file + CODE, named_formats[i].code, 4) == 0)
            return named_formats[i].format;
    pixel_format format = {0};
    if (flags & HAS_CODE || !(flags & (HAS_RGB | HAS_GREY | HAS_ALPHA)) || bits % 8 || bits > 32)
        return format;
    format.pixel_size = bits / 8;
    for (size_t i = 0; flags & (HAS_RGB | HAS_GREY) && i < 3; i++)
        format.masks[i] = read_little(file + MASKS + (flags & HAS_GREY ? 0 : 4 * i), 4);
    if (flags & HAS_ALPHA) format.masks[3] = read_little(file + MASKS + 12, 4);
    return format;
}

static ettin_status refuse(ettin_root *root, const char *name, const char *reason) {
    return ettin_fail(root, ETTIN_BAD_FILE, "%s: the DDS image is damaged (%s)", name, reason);
}

static ettin_status measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                            ettin_image *image) {
    const uint8_t *file = bytes;
    if (size < HEADER_END || size < pixels_start(file))
        return refuse(root, name, "it is cut short");
    const pixel_format format = read_format(file);
    if (!format.blocks && !format.pixel_size)
        return ettin_fail(root, ETTIN_UNSUPPORTED,
                          "%s: this DDS image's pixel format is not supported; DXT1 to DXT5, BC4, "
                          "BC5 and whole numbers of up to 32 bits a pixel are",
                          name);
    const uint64_t width = read_little(file + WIDTH, 4), height = read_little(file + HEIGHT, 4);
    if (!width || !height) return refuse(root, name, "it has no pixels");
    const uint64_t units = format.blocks ? (width + 3) / 4 * ((height + 3) / 4) : width * height;
    const size_t unit_size = format.blocks ? block_size(format.blocks) : format.pixel_size;
    if (units > (size - pixels_start(file)) / unit_size)
        return refuse(root, name, "it is cut short");
    *image = (ettin_image){(uint32_t)width, (uint32_t)height};
    return ETTIN_OK;
}

static void decode_blocks(block_format format, const uint8_t *from, const ettin_image *image) {
    for (size_t y = 0; y < image->height; y += 4)
        for (size_t x = 0; x < image->width; x += 4, from += block_size(format)) {
            uint8_t pixels[16][4];
            decode_block(format, from, pixels);
            const size_t columns = image->width - x < 4 ? image->width - x : 4;
            for (size_t row = 0; row < 4 && y + row < image->height; row++)
                memcpy(image->pixels + ((y + row) * image->width + x) * 4,
                       (uint8_t *)pixels + row * 16, columns * 4);
        }
}

static void decode_pixels(pixel_format format, const uint8_t *from, const ettin_image *image) {
    const size_t count = (size_t)image->width * image->height;
    for (size_t channel = 0; channel < 4; channel++) {
        const uint32_t mask = format.masks[channel];
        const double scale = mask ? 255.0 / mask : 0, least = !mask && channel == 3 ? 255 : 0.5;
        for (size_t i = 0; i < count; i++) {
            const uint32_t pixel = read_little(from + i * format.pixel_size, format.pixel_size);
            image->pixels[i * 4 + channel] = (uint8_t)(least + (pixel & mask) * scale);
        }
    }
}

static ettin_status decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image) {
    const uint8_t *file = bytes;
    (void)name, (void)size;
    image->pixels = ettin_reallocate(root, NULL, image->height, (size_t)image->width * 4);
    if (!image->pixels) return ETTIN_OUT_OF_MEMORY;
    const pixel_format format = read_format(file);
    if (format.blocks)
        decode_blocks(format.blocks, file + pixels_start(file), image);
    else
        decode_pixels(format, file + pixels_start(file), image);
    return ETTIN_OK;
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_image_codec codec = {sizeof codec, "DDS", recognises, measure, decode};
    (void)state;
    return ettin_root_add_image_codec(root, &codec);
}

ETTIN_PLUGIN(codec_dds, .name = "Codec_DDS", .install = install);
