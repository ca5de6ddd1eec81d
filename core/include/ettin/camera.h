// Cameras, and the cull that fills their render queues.
//
// Cameras share no state. Calls that take only a camera, other than `destroy`, count as [shared]
// on its scene: threads may aim and cull different cameras at once.
#ifndef ETTIN_CAMERA_H
#define ETTIN_CAMERA_H

#include "ettin/cull.h"
#include "ettin/queue.h"

typedef struct {
    ettin_lens lens;
    ettin_node node; // if given, the pose is relative to this node, whose scale is ignored
    ettin_pose pose;

    ettin_plane reflection; // with a normal: the view is mirrored in this world plane
    ettin_plane clip;       // with a normal: nothing behind this world plane is seen

    uint32_t visibility_mask; // 0: all bits
    float lod_bias;           // scales screen sizes, so that more is finer; 0: 1
    float draw_distance;      // 0: no limit
    float min_screen_size;    // drop what spans less of the view's height than this
    bool no_occlusion;
    bool shadow_casters_only;
    bool report_events; // fill the queue's `entered` and `left`
    bool literal;       // a mask of zero is meant; set once it has been given another
    // Even if orthographic, divide screen sizes by the distance when picking levels of detail. A
    // camera for shadows can then pick the levels that a view from its eye does.
    bool lod_by_distance;
} ettin_camera_desc;

// `name` and `desc` may be NULL.
ETTIN_SIZED ettin_camera *ettin_camera_create(ettin_scene *scene, const char *name,
                                              const ettin_camera_desc *desc);
ETTIN_API void ettin_camera_destroy(ettin_camera *camera);
// A second camera that this one owns and the scene does not list, for a renderer to aim at will,
// as for shadows. Made on the first call.
ETTIN_API ettin_camera *ettin_camera_companion(ettin_camera *camera);
// [shared]
ETTIN_API ettin_camera *ettin_camera_find(const ettin_scene *scene, const char *name);
// [shared] In the order they were made. Start with NULL.
ETTIN_API ettin_camera *ettin_scene_next_camera(const ettin_scene *scene,
                                                const ettin_camera *camera);

ETTIN_API ettin_scene *ettin_camera_scene(const ettin_camera *camera);
ETTIN_API const char *ettin_camera_name(const ettin_camera *camera);
// Read it, change fields, and pass it to ettin_camera_edit.
ETTIN_SIZED ettin_camera_desc ettin_camera_describe(const ettin_camera *camera);
ETTIN_SIZED ettin_status ettin_camera_edit(ettin_camera *camera, const ettin_camera_desc *desc);
// Sets the pose, so all three are relative to its node, if it has one. A zero `up` is +Y.
ETTIN_API ettin_status ettin_camera_look_at(ettin_camera *camera, ettin_vec3 eye, ettin_vec3 target,
                                            ettin_vec3 up);
// Uses the caller's matrices in place of the lens, node, pose and reflection. NULL for both
// returns to those.
ETTIN_API ettin_status ettin_camera_set_matrices(ettin_camera *camera, const ettin_mat4 *view,
                                                 const ettin_mat4 *projection,
                                                 ettin_depth_range range);
// Those matrices, as ettin_scene_shift_origin has left them. False if it has none. Any of the
// three may be NULL.
ETTIN_API bool ettin_camera_get_matrices(const ettin_camera *camera, ettin_mat4 *view,
                                         ettin_mat4 *projection, ettin_depth_range *range);

typedef struct {
    ettin_mat4 view, projection;
    ettin_frustum frustum;
    bool mirrored;
    ETTIN_SPARE(63);
} ettin_camera_view;

// The camera as it stands now, with its projection in the given depth range.
ETTIN_API ettin_status ettin_camera_get_view(ettin_camera *camera, ettin_depth_range range,
                                             ettin_camera_view *view);
// The ray from the near plane through a point of the view: (0, 0) top left, (1, 1) bottom right.
ETTIN_API ettin_ray ettin_camera_ray(ettin_camera *camera, ettin_vec2 point);

// Finds what the camera sees. It owns the queue until its next cull. NULL on failure.
ETTIN_API const ettin_queue *ettin_camera_cull(ettin_camera *camera);

typedef enum {
    ETTIN_QUEUED,
    ETTIN_NOT_DRAWABLE, // detached, without bounds, an occluder or a marker
    ETTIN_MASKED,       // by its visibility, its mask, or casting no shadow
    ETTIN_OUTSIDE_PLANE,
    ETTIN_TOO_FAR,
    ETTIN_TOO_SMALL,
    ETTIN_HIDDEN,             // by occluders
    ETTIN_DROPPED_BY_MANAGER, // as when it is behind a shut portal
} ettin_verdict;

typedef struct {
    ettin_verdict verdict;
    ettin_frustum_plane plane; // for ETTIN_OUTSIDE_PLANE
    const char *text;          // a phrase for people, which lasts at least as long as the camera
    ETTIN_SPARE(32);
} ettin_explanation;

// Why a cull now would queue the object or not. Leaves the queue as it is.
ETTIN_API ettin_status ettin_camera_explain(ettin_camera *camera, ettin_object object,
                                            ettin_explanation *explanation);

enum { ETTIN_OCCLUSION_WIDTH = 256, ETTIN_OCCLUSION_HEIGHT = 192 };

// Writes the last cull's occlusion buffer, top row first: for each pixel, the view depth past
// which all is hidden, or INFINITY.
ETTIN_API ettin_status ettin_camera_read_occlusion(const ettin_camera *camera, float *depths);

#include "ettin/sized/camera.h"

#endif
