// Codec_STBI and Codec_WebP, on images that the test encodes.
#include "support.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

enum { WIDTH = 24, HEIGHT = 16, SIZE = WIDTH * HEIGHT * 4 };

typedef enum { PNG, TGA, BMP, JPEG, WEBP, FORMAT_COUNT } format;

typedef struct {
    uint8_t pixels[SIZE];
    uint8_t bytes[4 * SIZE];
    size_t size;
} image_file;

static void append(void *user, void *bytes, int size) {
    image_file *file = user;
    memcpy(file->bytes + file->size, bytes, (size_t)size);
    file->size += (size_t)size;
}

static image_file encode(format kind) {
    image_file file = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const uint8_t alpha = kind == JPEG || kind == BMP ? 255 : (uint8_t)(255 - x);
            const uint8_t pixel[] = {(uint8_t)(x * 10), (uint8_t)(y * 15), 77, alpha};
            memcpy(&file.pixels[4 * (y * WIDTH + x)], pixel, 4);
        }
    if (kind == PNG) stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, 4, file.pixels, 0);
    if (kind == TGA) stbi_write_tga_to_func(append, &file, WIDTH, HEIGHT, 4, file.pixels);
    if (kind == BMP) stbi_write_bmp_to_func(append, &file, WIDTH, HEIGHT, 4, file.pixels);
    if (kind == JPEG) stbi_write_jpg_to_func(append, &file, WIDTH, HEIGHT, 4, file.pixels, 100);
    if (kind == WEBP) {
        uint8_t *bytes = NULL;
        const size_t size = WebPEncodeLosslessRGBA(file.pixels, WIDTH, HEIGHT, WIDTH * 4, &bytes);
        append(&file, bytes, (int)size);
        WebPFree(bytes);
    }
    return file;
}

static ettin_texture *decode(ettin_root *root, const image_file *file) {
    return ettin_texture_decode(root, file->bytes, file->size,
                                &(ettin_texture_desc){.name = "wall"});
}

static void check_decodes(ettin_root *root, format kind) {
    const image_file file = encode(kind);
    const ettin_texture *texture = decode(root, &file);
    assert_non_null(texture);
    const ettin_texture_desc *desc = ettin_texture_describe(texture);
    assert_int_equal(desc->width, WIDTH);
    assert_int_equal(desc->height, HEIGHT);
    for (int i = 0; i < SIZE; i++)
        assert_near(desc->pixels[i], file.pixels[i], kind == JPEG ? 4 : 0);
}

static void check_refused(ettin_root *root, const image_file *file, ettin_status status) {
    assert_null(decode(root, file));
    assert_int_equal(ettin_root_last_error(root).status, status);
    assert_contains(ettin_root_last_error(root).message, "wall");
}

static void each_format_decodes_to_rgba_with_the_top_row_first(void **state) {
    const fixture *f = *state;
    for (format kind = PNG; kind < FORMAT_COUNT; kind++) check_decodes(f->root, kind);
}

static void a_gif_decodes(void **state) {
    const fixture *f = *state;
    static const char one_pixel[] =
        "GIF89a\1\0\1\0\x80\0\0\x10\x20\x30\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;";
    const ettin_texture *texture =
        ettin_texture_decode(f->root, one_pixel, sizeof one_pixel - 1, NULL);
    assert_non_null(texture);
    assert_memory_equal(ettin_texture_describe(texture)->pixels, "\x10\x20\x30\xFF", 4);
}

static void the_programs_own_stb_image_settings_change_nothing(void **state) {
    const fixture *f = *state;
    stbi_set_flip_vertically_on_load(1);
    check_decodes(f->root, PNG);
}

static void a_file_that_is_cut_short_is_refused_by_name(void **state) {
    const fixture *f = *state;
    for (format kind = PNG; kind < FORMAT_COUNT; kind++) {
        image_file file = encode(kind);
        for (file.size -= 8; file.size > 20; file.size = file.size * 3 / 4)
            check_refused(f->root, &file, ETTIN_BAD_FILE);
    }
}

static void a_jpeg_needs_no_closing_marker(void **state) {
    const fixture *f = *state;
    image_file file = encode(JPEG);
    const ettin_texture_desc *whole = ettin_texture_describe(decode(f->root, &file));
    file.size -= 2;
    assert_memory_equal(ettin_texture_describe(decode(f->root, &file))->pixels, whole->pixels,
                        SIZE);
}

static void a_huffman_table_of_too_many_codes_is_refused(void **state) {
    const fixture *f = *state;
    image_file file = encode(JPEG);
    size_t tables = 0;
    while (file.bytes[tables] != 0xFF || file.bytes[tables + 1] != 0xC4) tables++;
    memset(file.bytes + tables + 5, 200, 16);
    check_refused(f->root, &file, ETTIN_BAD_FILE);
    assert_contains(ettin_root_last_error(f->root).message, "Huffman");
}

static void a_run_length_bmp_is_not_called_damaged(void **state) {
    const fixture *f = *state;
    image_file file = encode(BMP);
    file.bytes[30] = 1;
    check_refused(f->root, &file, ETTIN_UNSUPPORTED);
}

static void a_claimed_size_is_checked_before_any_pixels_are_allocated(void **state) {
    const fixture *f = *state;
    image_file file = encode(TGA);
    memcpy(file.bytes + 12, (const uint8_t[]){0x01, 0x40, 1, 0}, 4); // 16,385 by 1
    check_refused(f->root, &file, ETTIN_TOO_LARGE);
    memcpy(file.bytes + 12, (const uint8_t[]){0, 0x40, 0, 0x40}, 4);
    check_refused(f->root, &file, ETTIN_BAD_FILE);

    static const char wide[] = "RIFF\x16\0\0\0WEBPVP8X\x0A\0\0\0\0\0\0\0\x00\x40\0\0\0\0";
    file.size = sizeof wide - 1;
    memcpy(file.bytes, wide, file.size);
    check_refused(f->root, &file, ETTIN_TOO_LARGE);
    file.bytes[20] = 2; // the flag for animation
    check_refused(f->root, &file, ETTIN_UNSUPPORTED);
}

static void *fail_one(void *user, void *block, size_t size) {
    int *countdown = user;
    if (size) return --*countdown ? realloc(block, size) : NULL;
    free(block);
    return NULL;
}

static void each_failed_allocation_is_reported(void **state) {
    (void)state;
    int countdown = 0;
    ettin_root *root = ettin_root_create(&(ettin_root_desc){.allocator = {fail_one, &countdown}});
    for (format kind = PNG; kind < FORMAT_COUNT; kind++) {
        const image_file file = encode(kind);
        int refusals = 0;
        // stb_image gets past some failures, as it tries one format after another.
        for (int failing = 1; countdown <= 0; failing++) {
            countdown = failing;
            if (decode(root, &file)) continue;
            assert_int_equal(ettin_root_last_error(root).status, ETTIN_OUT_OF_MEMORY);
            refusals++;
        }
        assert_true(refusals > 0);
        countdown = 0;
    }
    ettin_root_destroy(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(each_format_decodes_to_rgba_with_the_top_row_first),
        SCENE_TEST(a_gif_decodes),
        SCENE_TEST(the_programs_own_stb_image_settings_change_nothing),
        SCENE_TEST(a_file_that_is_cut_short_is_refused_by_name),
        SCENE_TEST(a_jpeg_needs_no_closing_marker),
        SCENE_TEST(a_huffman_table_of_too_many_codes_is_refused),
        SCENE_TEST(a_run_length_bmp_is_not_called_damaged),
        SCENE_TEST(a_claimed_size_is_checked_before_any_pixels_are_allocated),
        SCENE_TEST(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
