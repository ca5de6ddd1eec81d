// The viewer's state, and opening and closing it.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "background_load.h"
#include "messages.h"
#include "options.h"
#include "stage.h"
#include "walker.h"
#include "window.h"

typedef struct {
    double update_ms, cull_ms, render_ms, frame_ms;
} frame_times;

// What the keys turn on and off.
typedef struct {
    bool overlay, key_list, occlusion, frozen, paused, headlight, shadows;
    bool dropped; // outline what a frozen camera leaves out
    bool cells, bounds, occluders, occlusion_buffer;
} viewer_switches;

// All that starts afresh with each file or sample.
typedef struct {
    camera_pilot pilot;
    camera_walker walker;
    ettin_camera *own_camera; // one of the file's, to look through in place of the pilot
    uint32_t own_camera_index;
    double seconds;
    ettin_object selected;
    frame_times manager_times[16]; // recent averages, by place in the registry
} stage_visit;

typedef struct {
    background_load load;
    double began_ms;
    char *next_path; // waits for a cancelled load to end
    bool is_first;   // it is the command line's
} file_opening;

typedef struct {
    viewer_options options;
    message_log messages;
    ettin_root *root;
    gl_window window;
    ettin_renderer *renderer; // NULL when only figures are wanted and nothing can draw
    pixel_size size;
    char manager[MAX_MANAGER_TEXT + 1]; // with its options

    viewer_stage stage;
    stage_visit visit;
    file_opening opening;
    viewer_switches switches;
    float dragged; // pixels since a mouse button went down
    bool quitting;

    // The latest frame.
    const ettin_queue *queue;
    frame_times times;
    world_sketch sketch;
    overlay_canvas canvas;
} viewer_state;

// Takes a viewer with its options and root set. Close it whether or not this succeeds.
bool viewer_open(viewer_state *viewer);
void viewer_close(viewer_state *viewer);

// On failure each keeps what was on show.
bool viewer_show_file(viewer_state *viewer, const char *path);
bool viewer_show_prefab(viewer_state *viewer, const ettin_prefab *prefab, const char *title,
                        double began_ms);
bool viewer_show_sample(viewer_state *viewer, const sample *script);

void viewer_go_home(viewer_state *viewer);
// The pilot, to steer. After one of the file's cameras, it starts from where that is.
camera_pilot *viewer_take_controls(viewer_state *viewer);
void viewer_obey_eye_and_target(viewer_state *viewer);
// The part of the frame that the viewer's own camera fills.
ettin_viewport viewer_viewport(const viewer_state *viewer);
// The camera that the person is looking through.
ettin_camera *viewer_point_of_view(const viewer_state *viewer);

#endif
