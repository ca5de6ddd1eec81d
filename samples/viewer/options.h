// The viewer's command line.
#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include "command_line.h"

enum { MAX_MANAGER_TEXT = 4096 };

// Text is NULL where it was not given.
typedef struct {
    const char *file, *sample, *manager, *plugins_file, *resources_file, *screenshot;
    const char *headlight;   // "on" or "off"
    ettin_vec3d eye, target; // on the map
    bool has_eye, has_target;
    double time;
    bool holds_time;
    pixel_size size;
    uint32_t frames, threads;
    uint32_t antialiasing; // zero: the renderer's default
    bool headless;         // draw `frames` frames where nobody sees them, and end
    bool list, stats, no_occlusion, no_shadows, watch, z_is_up;
} viewer_options;

// Exits after --help and on wrong usage.
viewer_options options_parse(int argc, char **argv);

#endif
