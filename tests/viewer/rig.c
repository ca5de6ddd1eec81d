// A viewer with no display, and ways to look at what it draws.
#include "rig.h"

#include "controls.h"
#include "frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int rig_open(void **state) {
    viewer_state *viewer = *state = calloc(1, sizeof *viewer);
    if (!viewer) return -1;
    viewer->options = (viewer_options){.file = SCENES "wall.gltf",
                                       .screenshot = "unused.png",
                                       .size = {RIG_WIDTH, RIG_HEIGHT},
                                       .headless = true};
    viewer->root =
        ettin_root_create(&(ettin_root_desc){.logger = messages_logger(&viewer->messages)});
    return viewer->root && viewer_open(viewer) ? 0 : -1;
}

int rig_close(void **state) {
    viewer_state *viewer = *state;
    viewer_close(viewer);
    ettin_root_destroy(viewer->root);
    free(viewer);
    return 0;
}

static viewer_state *start_afresh(void **state, double seconds) {
    viewer_state *viewer = *state;
    viewer->switches = (viewer_switches){
        .key_list = true, .occlusion = true, .paused = true, .dropped = true, .shadows = true};
    viewer->options.time = seconds;
    viewer->options.headless = true;
    viewer->quitting = false;
    snprintf(viewer->manager, sizeof viewer->manager, "quadtree");
    return viewer;
}

viewer_state *rig_show_sample(void **state, const sample *script, double seconds) {
    viewer_state *viewer = start_afresh(state, seconds);
    const uint32_t error_count = viewer->messages.error_count;
    assert_true(viewer_show_sample(viewer, script));
    assert_int_equal(viewer->messages.error_count, error_count);
    return viewer;
}

viewer_state *rig_show_file(void **state, const char *name) {
    viewer_state *viewer = start_afresh(state, 0);
    char path[4096];
    snprintf(path, sizeof path, "%s%s", SCENES, name);
    assert_true(viewer_show_file(viewer, path));
    return viewer;
}

void rig_send(viewer_state *viewer, SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    controls_poll(viewer, 0);
}

void rig_press(viewer_state *viewer, SDL_Keycode key) {
    const SDL_Keysym symbol = {SDL_GetScancodeFromKey(key), key};
    rig_send(viewer, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
}

rig_picture rig_draw(viewer_state *viewer) {
    const uint32_t error_count = viewer->messages.error_count;
    rig_picture picture;
    assert_true(frame_run(viewer));
    assert_ok(ettin_renderer_read_pixels(viewer->renderer, &picture.pixels[0].r));
    assert_int_equal(viewer->messages.error_count, error_count);
    return picture;
}

ettin_vec2 rig_project(const viewer_state *viewer, ettin_vec3 point) {
    ettin_vec2 place = {0};
    assert_true(
        project_point(viewer_point_of_view(viewer), viewer_viewport(viewer), point, &place));
    return place;
}

rig_pixel pixel_at(const rig_picture *picture, ettin_vec2 place) {
    assert_true(place.x >= 0 && place.x < RIG_WIDTH && place.y >= 0 && place.y < RIG_HEIGHT);
    return picture->pixels[(int)place.y * RIG_WIDTH + (int)place.x];
}

int brightness(rig_pixel pixel) { return (pixel.r + pixel.g + pixel.b) / 3; }

int count_different(const rig_picture *a, const rig_picture *b) {
    int count = 0;
    for (int i = 0; i < RIG_PIXELS; i++)
        count += memcmp(&a->pixels[i], &b->pixels[i], sizeof(rig_pixel)) != 0;
    return count;
}

int count_darker(const rig_picture *a, const rig_picture *b) {
    int count = 0;
    for (int i = 0; i < RIG_PIXELS; i++)
        count += brightness(a->pixels[i]) + 12 < brightness(b->pixels[i]);
    return count;
}
