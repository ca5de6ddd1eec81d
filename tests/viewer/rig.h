// A viewer with no display, and ways to look at what it draws.
#ifndef TESTS_VIEWER_RIG_H
#define TESTS_VIEWER_RIG_H

#include "support.h"
#include "viewer.h"

enum { RIG_WIDTH = 256, RIG_HEIGHT = 144, RIG_PIXELS = RIG_WIDTH * RIG_HEIGHT };

typedef struct {
    uint8_t r, g, b, a;
} rig_pixel;

typedef struct {
    rig_pixel pixels[RIG_PIXELS];
} rig_picture;

// cmocka steps for a group, whose state is the viewer. Tests share it, as shaders compile slowly.
int rig_open(void **state);
int rig_close(void **state);

// Opens a sample, or a file beside the tests, with the keys as they start and time held.
viewer_state *rig_show_sample(void **state, const sample *script, double seconds);
viewer_state *rig_show_file(void **state, const char *name);

void rig_send(viewer_state *viewer, SDL_Event event);
void rig_press(viewer_state *viewer, SDL_Keycode key);

// Runs a frame, which must log no error.
rig_picture rig_draw(viewer_state *viewer);

// Where a point of the world shows in the viewer's own view.
ettin_vec2 rig_project(const viewer_state *viewer, ettin_vec3 point);
rig_pixel pixel_at(const rig_picture *picture, ettin_vec2 place);
int brightness(rig_pixel pixel);

int count_different(const rig_picture *a, const rig_picture *b);
// The pixels of `a` that are plainly darker than those of `b`.
int count_darker(const rig_picture *a, const rig_picture *b);

#endif
