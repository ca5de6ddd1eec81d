// The viewer's state, and opening and closing it.
#include "viewer.h"

#include "managers.h"
#include "opening.h"
#include "roaming.h"
#include "stopwatch.h"

#include <stdio.h>
#include <string.h>

ettin_viewport viewer_viewport(const viewer_state *viewer) {
    const rectangle area = viewer->stage.script.main_area;
    return viewport_of(area.width > 0 ? area : (rectangle){0, 0, 1, 1}, viewer->size.width,
                       viewer->size.height);
}

ettin_camera *viewer_point_of_view(const viewer_state *viewer) {
    return viewer->switches.frozen ? viewer->stage.observer : viewer->stage.camera;
}

void viewer_go_home(viewer_state *viewer) {
    viewer->visit.pilot = stage_home(&viewer->stage, aspect_of(viewer_viewport(viewer)));
    viewer->visit.own_camera = NULL;
    viewer->visit.walker = (camera_walker){0};
}

camera_pilot *viewer_take_controls(viewer_state *viewer) {
    stage_visit *visit = &viewer->visit;
    ettin_camera_view view;
    if (visit->own_camera &&
        ettin_camera_get_view(visit->own_camera, ETTIN_DEPTH_ZERO_TO_ONE, &view) == ETTIN_OK) {
        const ettin_vec3 eye = view.frustum.eye;
        const float reach = distance(eye, box_center(viewer->stage.bounds));
        visit->pilot = pilot_looking(eye, add_scaled(eye, view.frustum.forward, reach));
    }
    visit->own_camera = NULL;
    return &visit->pilot;
}

static bool starts_with_headlight(const viewer_state *viewer) {
    const char *choice = viewer->options.headlight;
    if (choice) return strcmp(choice, "on") == 0;
    return !viewer->stage.script.build && viewer->stage.loaded.lights == 0;
}

static bool change_stage(viewer_state *viewer, viewer_stage *next, bool is_whole) {
    is_whole = is_whole && managers_suit_world(viewer, next->scene);
    stage_close(is_whole ? &viewer->stage : next);
    if (!is_whole) return false;

    viewer->stage = *next;
    viewer->visit = (stage_visit){.seconds = viewer->options.time};
    viewer->switches.frozen = false;
    viewer->switches.headlight = starts_with_headlight(viewer);
    viewer->queue = NULL;
    viewer_go_home(viewer);

    char title[sizeof next->title + 16];
    snprintf(title, sizeof title, "%s - ettin", next->title);
    if (viewer->window.handle) SDL_SetWindowTitle(viewer->window.handle, title);
    return true;
}

bool viewer_show_prefab(viewer_state *viewer, const ettin_prefab *prefab, const char *title,
                        double began_ms) {
    viewer_stage next = {0};
    snprintf(next.title, sizeof next.title, "%s", title);
    const bool is_whole =
        stage_open_prefab(&next, viewer->root, viewer->manager, prefab, viewer->options.z_is_up);
    next.load_ms = now_ms() - began_ms;
    return change_stage(viewer, &next, is_whole);
}

bool viewer_show_file(viewer_state *viewer, const char *path) {
    const double began_ms = now_ms();
    ettin_prefab *prefab =
        ettin_prefab_load(viewer->root, path, &(ettin_prefab_desc){.level = true});
    const bool is_shown = prefab && viewer_show_prefab(viewer, prefab, file_name(path), began_ms);
    ettin_prefab_destroy(prefab);
    return is_shown;
}

// A sample does not check its calls: any that fails is logged, and counted here. It can do without
// what a missing plugin would have added.
bool viewer_show_sample(viewer_state *viewer, const sample *script) {
    const uint32_t error_count = viewer->messages.error_count;
    viewer_stage next = {0};
    const bool is_open = stage_open_sample(&next, viewer->root, viewer->manager, script);
    const bool is_whole = viewer->messages.error_count == error_count ||
                          ettin_root_last_error(viewer->root).status == ETTIN_UNSUPPORTED;
    return change_stage(viewer, &next, is_open && is_whole);
}

static bool open_renderer(viewer_state *viewer) {
    const window_desc window = {.title = "ettin",
                                .width = (int)viewer->size.width,
                                .height = (int)viewer->size.height,
                                .hidden = viewer->options.headless};
    if (!window_open(&viewer->window, &window)) return false;

    const ettin_renderer_desc renderer = {.get_proc_address = SDL_GL_GetProcAddress,
                                          .samples = viewer->options.antialiasing};
    viewer->renderer = ettin_renderer_create(viewer->root, &renderer);
    return viewer->renderer != NULL;
}

static const sample *find_sample(const char *name) {
    for (int i = 0; name && i < SAMPLE_COUNT; i++)
        if (strcmp(gallery[i]->name, name) == 0) return gallery[i];
    return gallery[0];
}

void viewer_obey_eye_and_target(viewer_state *viewer) {
    const viewer_options *options = &viewer->options;
    viewer_stage *stage = &viewer->stage;
    camera_pilot *pilot = &viewer->visit.pilot;
    if (!options->has_eye && !options->has_target) return;
    if (options->has_eye && !stage->script.build)
        roaming_follow(stage, pilot, roaming_locate(stage, options->eye), 0);
    *pilot = pilot_looking(options->has_eye ? roaming_locate(stage, options->eye) : pilot->eye,
                           options->has_target ? roaming_locate(stage, options->target)
                                               : pilot_target(pilot));
}

// A line that fails is logged, and the others still count.
static bool add_resource_folders(ettin_root *root, const char *path) {
    return !path || ettin_root_load_resources_file(root, path) == ETTIN_OK ||
           ettin_root_resource_folder_at(root, 0);
}

bool viewer_open(viewer_state *viewer) {
    const viewer_options *options = &viewer->options;
    viewer->size = options->size;
    viewer->sketch.root = viewer->canvas.root = viewer->root;
    viewer->switches = (viewer_switches){.overlay = !options->headless,
                                         .occlusion = !options->no_occlusion,
                                         .paused = options->holds_time,
                                         .shadows = !options->no_shadows,
                                         .key_list = true,
                                         .dropped = true};
    managers_choose_first(viewer);
    if (!add_resource_folders(viewer->root, options->resources_file)) return false;

    const bool needs_picture = !options->headless || options->screenshot;
    if (!open_renderer(viewer) && needs_picture) return false;
    if (viewer->renderer) font_open(&viewer->canvas.font, viewer->root, VIEWER_FONT);

    if (options->file && !options->headless) {
        opening_start(viewer, options->file);
        viewer->opening.is_first = true;
        return viewer_show_prefab(viewer, NULL, file_name(options->file), now_ms());
    }
    const bool is_shown = options->file ? viewer_show_file(viewer, options->file)
                                        : viewer_show_sample(viewer, find_sample(options->sample));
    if (is_shown) viewer_obey_eye_and_target(viewer);
    return is_shown;
}

void viewer_close(viewer_state *viewer) {
    opening_stop(viewer);
    if (viewer->renderer) ettin_renderer_destroy(viewer->renderer);
    stage_close(&viewer->stage);
    sketch_release(&viewer->sketch);
    canvas_release(&viewer->canvas);
    window_close(&viewer->window);
}
