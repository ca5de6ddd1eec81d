// Codec_DDS and Codec_TIFF.
#include "support.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

typedef struct {
    uint32_t words[256];
    size_t size;
} image_file;

enum { HEIGHT = 3, WIDTH, FLAGS = 20, CODE, BITS, MASKS, PIXELS = 32 };

static image_file make_dds(const char *code, uint32_t width, const void *data, size_t size) {
    image_file file = {{[HEIGHT] = 1, [WIDTH] = width, [FLAGS] = 4}, PIXELS * 4 + size};
    memcpy(file.words, (const char[4]){"DDS "}, 4);
    memcpy(&file.words[CODE], code, 4);
    memcpy(&file.words[PIXELS], data, size);
    return file;
}

static void expect_pixels(ettin_root *root, image_file file, const char *pixels, size_t count) {
    const ettin_texture *texture = ettin_texture_decode(root, file.words, file.size, NULL);
    assert_non_null(texture);
    const ettin_texture_desc *desc = ettin_texture_describe(texture);
    assert_int_equal(desc->width * desc->height, count);
    assert_memory_equal(desc->pixels, pixels, count * 4);
}

static void expect_refused(ettin_root *root, image_file file, ettin_status status) {
    assert_null(ettin_texture_decode(root, file.words, file.size, NULL));
    assert_int_equal(ettin_root_last_error(root).status, status);
}

// Colour blocks whose first row has the indices 0, 1, 2 and 3.
#define RED_TO_BLUE "\0\xF8\x1F\0\xE4\0\0\0"
#define BLUE_TO_RED "\x1F\0\0\xF8\xE4\0\0\0"

static void each_kind_of_block_decodes(void **state) {
    ettin_root *root = ((fixture *)*state)->root;
    expect_pixels(root, make_dds("DXT1", 4, RED_TO_BLUE, 8),
                  "\xFF\0\0\xFF\0\0\xFF\xFF\xAA\0\x55\xFF\x55\0\xAA\xFF", 4);
    expect_pixels(root, make_dds("DXT1", 4, BLUE_TO_RED, 8),
                  "\0\0\xFF\xFF\xFF\0\0\xFF\x80\0\x80\xFF\0\0\0\0", 4);
    expect_pixels(root, make_dds("DXT3", 3, "\x21\x03\0\0\0\0\0\0" BLUE_TO_RED, 16),
                  "\0\0\xFF\x11\xFF\0\0\x22\x55\0\xAA\x33", 3);
    // The indices are 0, 1 and 7.
    expect_pixels(root, make_dds("DXT5", 3, "\x46\0\xC8\x01\0\0\0\0" RED_TO_BLUE, 16),
                  "\xFF\0\0\x46\0\0\xFF\0\xAA\0\x55\x0A", 3);
    expect_pixels(root, make_dds("ATI1", 3, "\0\x46\xC8\x01\0\0\0\0", 8),
                  "\0\0\0\xFF\x46\x46\x46\xFF\xFF\xFF\xFF\xFF", 3);
    expect_pixels(root, make_dds("ATI2", 1, "\x80\0\0\0\0\0\0\0\x80\0\0\0\0\0\0\0", 16),
                  "\x80\x80\xFF\xFF", 1);
}

static void plain_pixels_follow_their_masks(void **state) {
    ettin_root *root = ((fixture *)*state)->root;
    image_file file = make_dds("none", 2, "\0\xF8\xE0\x07", 4);
    memcpy(&file.words[FLAGS], (const uint32_t[]){0x40, 0, 16, 0xF800, 0x7E0, 0x1F}, 24);
    expect_pixels(root, file, "\xFF\0\0\xFF\0\xFF\0\xFF", 2);
    const uint32_t bgra[] = {87, 3, 0, 1, 0, 0x04010203};
    expect_pixels(root, make_dds("DX10", 1, bgra, sizeof bgra), "\1\2\3\4", 1);
}

static void a_dds_that_is_short_or_of_another_kind_is_refused(void **state) {
    ettin_root *root = ((fixture *)*state)->root;
    expect_refused(root, make_dds("DXT1", 5, RED_TO_BLUE, 8), ETTIN_BAD_FILE);
    expect_refused(root, make_dds("DXT1", UINT32_MAX, RED_TO_BLUE, 8), ETTIN_BAD_FILE);
    expect_refused(root, make_dds("DX10", 1, "", 0), ETTIN_BAD_FILE);
    expect_refused(root, make_dds("DX10", 1, (const uint32_t[9]){98}, 36), ETTIN_UNSUPPORTED);
}

// One pixel wide and two high.
static image_file make_tiff(const char *pixels, uint16_t alpha, int compression) {
    TIFF *tiff = TIFFOpen("image.tif", "w");
    const struct {
        uint32_t tag;
        int value;
    } fields[] = {{TIFFTAG_IMAGEWIDTH, 1},
                  {TIFFTAG_IMAGELENGTH, 2},
                  {TIFFTAG_SAMPLESPERPIXEL, 4},
                  {TIFFTAG_BITSPERSAMPLE, 8},
                  {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
                  {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
                  {TIFFTAG_COMPRESSION, compression}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        TIFFSetField(tiff, fields[i].tag, fields[i].value);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    char strip[8];
    assert_int_equal(TIFFWriteEncodedStrip(tiff, 0, memcpy(strip, pixels, 8), 8), 8);
    TIFFClose(tiff);
    image_file file;
    file.size = ettin_file_peek("image.tif", file.words, sizeof file.words);
    remove("image.tif");
    return file;
}

static void a_tiff_decodes_with_plain_alpha(void **state) {
    ettin_root *root = ((fixture *)*state)->root;
    static const char pixels[] = "\x10\x20\x30\0\x33\x11\0\x33";
    expect_pixels(root, make_tiff(pixels, EXTRASAMPLE_UNASSALPHA, COMPRESSION_LZW), pixels, 2);
    image_file file = make_tiff(pixels, EXTRASAMPLE_ASSOCALPHA, COMPRESSION_NONE);
    expect_pixels(root, file, "\x10\x20\x30\0\xFF\x55\0\x33", 2);
    file.size /= 2;
    expect_refused(root, file, ETTIN_BAD_FILE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(each_kind_of_block_decodes),
        SCENE_TEST(plain_pixels_follow_their_masks),
        SCENE_TEST(a_dds_that_is_short_or_of_another_kind_is_refused),
        SCENE_TEST(a_tiff_decodes_with_plain_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
