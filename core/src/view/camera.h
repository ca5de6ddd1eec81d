// A camera, with everything that belongs to one view.
#ifndef ETTIN_VIEW_CAMERA_H
#define ETTIN_VIEW_CAMERA_H

#include "cull/occlusion.h"
#include "ettin/camera.h"
#include "scene/store/store.h"
#include "view/events.h"
#include "view/queue.h"
#include "view/steering.h"

struct ettin_camera {
    ettin_belonging belonging;
    char *name;
    ettin_camera_desc desc;
    bool has_matrices;
    ettin_volume from_matrices;
    ettin_mat4 given_view, given_projection;
    ettin_depth_range given_range;
    struct {
        ettin_anchor position, reflection, clip, eye, view_rows[4];
    } anchors;
    ettin_camera *companion;
    bool is_companion, culling;

    ettin_queue_store queue;
    ettin_events events;
    ettin_occlusion_buffer *occlusion; // NULL until a cull meets occluders
    ettin_occlusion_buffer *explaining;

    ettin_manager_state manager;
    char dropped_text[128]; // for an explanation that names the manager
};

// A callback may aim and cull any camera but the one whose cull called it. `camera` may be NULL.
ettin_status ettin_check_camera_edit(const ettin_camera *camera);

// What the camera sees now. The scene must be settled if the camera is on a node.
ettin_status ettin_camera_volume(const ettin_camera *camera, ettin_volume *volume);

// Whether distance can drop an object from its view, or choose a level of detail.
static inline bool ettin_camera_grades(const ettin_camera *camera) {
    return camera->belonging.scene->styles.graded_count || camera->desc.draw_distance > 0 ||
           camera->desc.min_screen_size > 0;
}

// Draws the scene's occluders into `*buffer`, which is made if need be. The scene must be prepared.
ettin_status ettin_camera_draw_occluders(const ettin_camera *camera, const ettin_volume *volume,
                                         const ettin_plane_set *planes,
                                         ettin_occlusion_buffer **buffer, uint32_t *pieces_drawn);

static inline uint32_t ettin_camera_mask(const ettin_camera *camera) {
    return camera->desc.literal ? camera->desc.visibility_mask : UINT32_MAX;
}

static inline ettin_audience ettin_camera_audience(const ettin_camera *camera) {
    return ettin_view_audience(ettin_camera_mask(camera), camera->desc.shadow_casters_only);
}

#endif
