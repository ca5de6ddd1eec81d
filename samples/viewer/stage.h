// What is on show: a scene made from a file or a sample, and the viewer's cameras in it.
#ifndef VIEWER_STAGE_H
#define VIEWER_STAGE_H

#include "gallery/sample.h"
#include "pilot.h"

typedef struct {
    char title[256];
    ettin_scene *scene;
    ettin_camera *camera;   // culls
    ettin_camera *observer; // the point of view while `camera` is frozen
    ettin_node headlight;   // while it is on

    sample script; // zeroed for a file
    void *script_state;
    sample_kit kit;

    // As loaded, before the viewer added anything.
    ettin_scene_counts loaded;
    uint32_t own_camera_count;
    double load_ms;

    ettin_box bounds; // of what is worth looking at
} viewer_stage;

// Each fills in a zeroed stage. Close it whether or not that succeeds.
// With no prefab, it is empty.
bool stage_open_prefab(viewer_stage *stage, ettin_root *root, const char *manager,
                       const ettin_prefab *prefab, bool z_is_up);
bool stage_open_sample(viewer_stage *stage, ettin_root *root, const char *manager,
                       const sample *script);
void stage_close(viewer_stage *stage);

const char *file_name(const char *path);

// Measures `bounds`, and returns where a visit starts.
camera_pilot stage_home(viewer_stage *stage, float aspect);
// The file's own cameras, from zero.
ettin_camera *stage_own_camera(const viewer_stage *stage, uint32_t index);
// A lens whose near plane is as far off as it can be without cutting anything.
ettin_lens stage_lens(const viewer_stage *stage, const camera_pilot *pilot);
float stage_shadow_distance(const viewer_stage *stage, const camera_pilot *pilot);

#endif
