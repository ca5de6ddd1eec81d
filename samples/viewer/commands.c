// What each key does.
#include "commands.h"

#include "frame.h"
#include "managers.h"
#include "opening.h"
#include "playback.h"
#include "screenshot.h"

#include <stdio.h>

static void next_camera(viewer_state *viewer) {
    stage_visit *visit = &viewer->visit;
    const uint32_t count = viewer->stage.own_camera_count;
    visit->own_camera_index = visit->own_camera ? visit->own_camera_index + 1 : 0;
    if (visit->own_camera_index >= count) {
        visit->own_camera = NULL;
        messages_show(&viewer->messages, count ? "Free camera" : "This scene brought no cameras");
        return;
    }
    visit->walker = (camera_walker){0};
    visit->own_camera = stage_own_camera(&viewer->stage, visit->own_camera_index);
    messages_show(&viewer->messages, "Camera %u of %u: %s", visit->own_camera_index + 1, count,
                  ettin_camera_name(visit->own_camera));
}

static void next_animation(viewer_state *viewer) {
    ettin_animation *next = playback_next(viewer->stage.scene);
    if (!next) {
        messages_show(&viewer->messages, "There is no other animation to play");
    } else if (playback_choose(viewer->stage.scene, next) == ETTIN_OK) {
        const char *name = ettin_animation_describe(next)->name;
        messages_show(&viewer->messages, "Playing %s", name && *name ? name : "the next animation");
    }
}

static void walk_or_fly(viewer_state *viewer) {
    camera_walker *walker = &viewer->visit.walker;
    if (walker->height > 0) {
        *walker = (camera_walker){0};
        messages_show(&viewer->messages, "Flying");
        return;
    }
    *walker = walker_start(viewer->stage.scene, viewer->stage.bounds, viewer_take_controls(viewer));
    if (walker->height > 0)
        messages_show(&viewer->messages, "Walking, at an eye height of %.3g. The wheel changes it.",
                      (double)walker->height);
    else
        messages_show(&viewer->messages, "There is no ground here to walk on");
}

static void next_warnings(viewer_state *viewer) { messages_turn_page(&viewer->messages); }

static bool file_exists(const char *path) {
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    if (file) SDL_RWclose(file);
    return file != NULL;
}

static void save_picture(viewer_state *viewer) {
    char path[32];
    unsigned number = 1;
    do snprintf(path, sizeof path, "ettin-%u.png", number++);
    while (file_exists(path));

    const int width = (int)viewer->size.width, height = (int)viewer->size.height;
    if (frame_run(viewer) && save_screenshot(viewer->renderer, path, width, height) == ETTIN_OK)
        messages_show(&viewer->messages, "Saved %s", path);
}

static void quit(viewer_state *viewer) {
    if (!opening_cancel(viewer)) viewer->quitting = true;
}

#define SWITCH(name) .switch_offset = offsetof(viewer_switches, name)

const key_command key_commands[] = {
    {SDLK_o, "occlusion culling", SWITCH(occlusion)},
    {SDLK_f, "freeze the culling camera", SWITCH(frozen)},
    {SDLK_g, "outline what it drops", SWITCH(dropped)},
    {SDLK_c, "cells", SWITCH(cells)},
    {SDLK_b, "bounds", SWITCH(bounds)},
    {SDLK_v, "occluders", SWITCH(occluders)},
    {SDLK_z, "occlusion buffer", SWITCH(occlusion_buffer)},
    {SDLK_l, "headlight", SWITCH(headlight)},
    {SDLK_x, "shadows", SWITCH(shadows)},
    {SDLK_SPACE, "pause", SWITCH(paused)},
    {SDLK_t, "walk or fly", walk_or_fly},
    {SDLK_i, "next page of warnings", next_warnings},
    {SDLK_m, "next scene manager", managers_choose_next},
    {SDLK_k, "next of the file's cameras", next_camera},
    {SDLK_n, "next animation", next_animation},
    {SDLK_h, "home view", viewer_go_home},
    {SDLK_p, "save a picture", save_picture},
    {SDLK_F1, "this list", SWITCH(key_list)},
    {SDLK_TAB, "overlay", SWITCH(overlay)},
    {SDLK_ESCAPE, "quit", quit},
    {0},
};

bool command_is_on(const viewer_state *viewer, const key_command *binding) {
    return !binding->run &&
           *(const bool *)((const char *)&viewer->switches + binding->switch_offset);
}

void command_open_sample(viewer_state *viewer, const sample *script) {
    opening_cancel(viewer);
    viewer->opening.is_first = false;
    messages_forget_warnings(&viewer->messages);
    viewer_show_sample(viewer, script);
}

void command_run(viewer_state *viewer, const key_command *binding) {
    if (binding->run)
        binding->run(viewer);
    else
        *(bool *)((char *)&viewer->switches + binding->switch_offset) =
            !command_is_on(viewer, binding);
}
