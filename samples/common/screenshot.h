// Saves pictures as PNG files.
#ifndef SAMPLES_SCREENSHOT_H
#define SAMPLES_SCREENSHOT_H

#include <ettin/render.h>

// `pixels` is RGBA, top row first. On failure the old file is whole.
ettin_status save_png(ettin_root *root, const char *path, const uint8_t *pixels, int width,
                      int height);
// Saves the frame that the renderer last ended, which had this size.
ettin_status save_screenshot(ettin_renderer *renderer, const char *path, int width, int height);

#endif
