// Saves pictures as PNG files.
#include "screenshot.h"

#include <ettin/file.h>
#include <stb_image_write.h>

typedef struct {
    ettin_root *root;
    const char *path;
    ettin_status status;
} png_file;

// stb_image_write hands over a PNG whole, in one call.
static void write_png_file(void *user, void *bytes, int size) {
    png_file *file = user;
    file->status = ettin_file_write(file->root, file->path, bytes, (size_t)size);
}

ettin_status save_png(ettin_root *root, const char *path, const uint8_t *pixels, int width,
                      int height) {
    png_file file = {.root = root, .path = path};
    if (!stbi_write_png_to_func(write_png_file, &file, width, height, 4, pixels, 0))
        return ettin_fail(root, ETTIN_OUT_OF_MEMORY, "%s: no memory to encode it", path);
    return file.status;
}

ettin_status save_screenshot(ettin_renderer *renderer, const char *path, int width, int height) {
    uint8_t *pixels = ettin_allocate(renderer->root, (size_t)width * (size_t)height, 4);
    if (!pixels) return ETTIN_OUT_OF_MEMORY;

    ettin_status status = ettin_renderer_read_pixels(renderer, pixels);
    if (status == ETTIN_OK) status = save_png(renderer->root, path, pixels, width, height);
    ettin_free(renderer->root, pixels);
    return status;
}
