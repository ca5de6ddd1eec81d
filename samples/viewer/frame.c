// One frame: update the scene, cull it, and draw it.
#include "frame.h"

#include "headlight.h"
#include "markers.h"
#include "occlusion_view.h"
#include "opening.h"
#include "overlay.h"
#include "playback.h"
#include "roaming.h"
#include "stopwatch.h"

static bool update(viewer_state *viewer, const sample_frame *frame) {
    const viewer_stage *stage = &viewer->stage;
    if (stage->script.update) stage->script.update(frame, stage->script_state);

    // Until the clock moves, a file stands as it was saved.
    const double seconds = viewer->visit.seconds;
    const bool is_posed = seconds > 0 || viewer->options.holds_time || stage->script.build;
    if (is_posed && playback_seek(stage->scene, seconds) != ETTIN_OK) return false;
    return ettin_scene_update(stage->scene) == ETTIN_OK;
}

// A sample counts on the origin being where it put it.
static void bring_origin_near(viewer_state *viewer, ettin_lens lens) {
    stage_visit *visit = &viewer->visit;
    ettin_camera_view view = {.frustum.eye = visit->pilot.eye};
    if (viewer->stage.script.build) return;
    if (visit->own_camera) ettin_camera_get_view(visit->own_camera, ETTIN_DEPTH_ZERO_TO_ONE, &view);
    roaming_follow(&viewer->stage, &visit->pilot, view.frustum.eye,
                   visit->own_camera ? 0 : fminf(4 * lens.near_clip, visit->pilot.reach));
}

static bool aim_cameras(viewer_state *viewer) {
    const viewer_stage *stage = &viewer->stage;
    const stage_visit *visit = &viewer->visit;
    const ettin_lens lens = stage_lens(stage, &visit->pilot);
    bring_origin_near(viewer, lens);
    ettin_camera_desc desc = {.lens = lens,
                              .pose = pilot_pose(&visit->pilot),
                              .visibility_mask = stage->script.visibility_mask,
                              .lod_bias = stage->script.lod_bias};
    if (visit->own_camera) desc = ettin_camera_describe(visit->own_camera);
    desc.lens.aspect = aspect_of(viewer_viewport(viewer));
    if (ettin_camera_edit(viewer_point_of_view(viewer), &desc) != ETTIN_OK) return false;

    ettin_camera_desc culling = ettin_camera_describe(stage->camera);
    culling.no_occlusion = !viewer->switches.occlusion;
    return ettin_camera_edit(stage->camera, &culling) == ETTIN_OK;
}

static bool draw_views(viewer_state *viewer, sample_frame *frame) {
    const viewer_stage *stage = &viewer->stage;
    const world_sketch *sketch = &viewer->sketch;
    frame->main = (ettin_render_view){
        .camera = viewer_point_of_view(viewer),
        .queue = viewer->queue,
        .viewport = viewer_viewport(viewer),
        // The shadows of what was dropped would fall on what was kept, with nothing to cast them.
        .no_shadows = viewer->switches.frozen || !viewer->switches.shadows,
        .shadow_distance = stage_shadow_distance(stage, &viewer->visit.pilot),
        .lines = sketch->lines.vertices,
        .line_vertex_count = sketch->lines.count,
        .triangles = sketch->triangles.vertices,
        .triangle_vertex_count = sketch->triangles.count,
    };
    if (!stage->script.draw)
        return ettin_renderer_draw_view(viewer->renderer, &frame->main) == ETTIN_OK;

    const uint32_t error_count = viewer->messages.error_count;
    stage->script.draw(frame, stage->script_state);
    return viewer->messages.error_count == error_count;
}

// Outlines read best on a dark ground, and what was kept is worth seeing without fog.
static bool draw_frozen_views(viewer_state *viewer, sample_frame *frame) {
    const ettin_environment usual = ettin_scene_environment(frame->scene);
    const ettin_color night = rgb(0x161c29);
    ettin_scene_set_environment(frame->scene,
                                &(ettin_environment){usual.ambient, night, night, night});
    const bool is_drawn = draw_views(viewer, frame);
    ettin_scene_set_environment(frame->scene, &usual);
    return is_drawn;
}

static bool draw(viewer_state *viewer, sample_frame *frame) {
    ettin_renderer *renderer = viewer->renderer;
    if (ettin_renderer_begin_frame(renderer, frame->width, frame->height) != ETTIN_OK) return false;

    markers_sketch(viewer);
    const bool is_drawn =
        viewer->switches.frozen ? draw_frozen_views(viewer, frame) : draw_views(viewer, frame);
    if (viewer->switches.occlusion_buffer) occlusion_view_draw(viewer);
    if (viewer->switches.overlay) overlay_write(viewer);
    opening_draw(viewer);
    canvas_flush(&viewer->canvas, renderer);
    return ettin_renderer_end_frame(renderer) == ETTIN_OK && is_drawn;
}

bool frame_run(viewer_state *viewer) {
    sample_frame frame = {.scene = viewer->stage.scene,
                          .seconds = (float)viewer->visit.seconds,
                          .no_occlusion = !viewer->switches.occlusion,
                          .sketch = &viewer->sketch,
                          .eye = &viewer->visit.pilot.eye,
                          .is_headless = viewer->options.headless,
                          .renderer = viewer->renderer,
                          .canvas = &viewer->canvas,
                          .width = viewer->size.width,
                          .height = viewer->size.height,
                          .no_shadows = !viewer->switches.shadows,
                          .culler = viewer->stage.camera};
    sketch_clear(&viewer->sketch);
    canvas_begin(&viewer->canvas, frame.width, frame.height);

    double start = now_ms();
    if (!update(viewer, &frame)) return false;
    viewer->times.update_ms = lap_ms(&start);

    if (!aim_cameras(viewer) || !headlight_update(viewer) ||
        ettin_scene_prepare_frame(frame.scene) != ETTIN_OK)
        return false;
    start = now_ms();
    viewer->queue = ettin_camera_cull(viewer->stage.camera);
    viewer->times.cull_ms = lap_ms(&start);
    if (!viewer->queue) return false;

    if (viewer->renderer && !draw(viewer, &frame)) return false;
    viewer->times.render_ms = lap_ms(&start);
    return true;
}
