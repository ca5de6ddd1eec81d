// Making, aiming and describing cameras.
#include "view/camera.h"

#include "base/finite.h"
#include "cull/vec3d.h"
#include "scene/store/copying.h"
#include "scene/store/precise.h"
#include "view/resource_holds.h"

#include <string.h>

static ettin_root *root_of(const ettin_camera *camera) { return camera->belonging.scene->root; }

static void destroy(ettin_belonging *belonging) {
    ettin_root *root = belonging->scene->root;
    for (ettin_camera *camera = (ettin_camera *)belonging, *next = NULL; camera; camera = next) {
        next = camera->companion;
        ettin_queue_store_release(root, &camera->queue);
        ettin_events_release(root, &camera->events);
        ettin_occlusion_buffer_destroy(camera->occlusion);
        ettin_occlusion_buffer_destroy(camera->explaining);
        ettin_manager_state_release(camera);
        ettin_free(root, camera->name);
        ettin_free(root, camera);
    }
}

// Each row of a view matrix is a plane.
static void shift_matrices(ettin_camera *camera, const ettin_anchor *new_origin) {
    float(*columns)[4] = camera->given_view.columns;
    for (int row = 0; row < 4; row++) {
        ettin_plane plane = {{columns[0][row], columns[1][row], columns[2][row]}, columns[3][row]};
        ettin_shift_plane(&plane, &camera->anchors.view_rows[row], new_origin);
        columns[3][row] = plane.offset;
    }
    double *eye = camera->from_matrices.eye;
    ettin_anchor *anchor = &camera->anchors.eye;
    if (!vec3d_is_zero(vec3d_sub(vec3d_load(eye), anchor->high)))
        *anchor = (ettin_anchor){vec3d_load(eye)};
    *anchor = ettin_anchor_subtract(anchor, new_origin);
    for (int axis = 0; axis < 3; axis++) eye[axis] = vec3d_at(anchor->high, axis);
}

static void shift(ettin_belonging *belonging, const ettin_anchor *new_origin) {
    for (ettin_camera *camera = (ettin_camera *)belonging; camera; camera = camera->companion) {
        ettin_camera_desc *desc = &camera->desc;
        if (!desc->node.generation ||
            (ettin_node_lives(belonging->scene, desc->node) &&
             ettin_node_stands_for_origin(belonging->scene, desc->node.index)))
            ettin_shift_point(&desc->pose.position, &camera->anchors.position, new_origin);
        ettin_shift_plane(&desc->reflection, &camera->anchors.reflection, new_origin);
        ettin_shift_plane(&desc->clip, &camera->anchors.clip, new_origin);
        shift_matrices(camera, new_origin);
    }
}

static void hold_resources(ettin_belonging *belonging) {
    for (ettin_camera *camera = (ettin_camera *)belonging; camera; camera = camera->companion)
        ettin_queue_hold_resources(&camera->queue);
}

static void forget_style(ettin_belonging *belonging, uint32_t style) {
    for (ettin_camera *camera = (ettin_camera *)belonging; camera; camera = camera->companion)
        ettin_bins_forget(&camera->queue.bins, style);
}

static ettin_status expect_mesh_edit(ettin_belonging *belonging) {
    for (ettin_camera *camera = (ettin_camera *)belonging; camera; camera = camera->companion)
        ETTIN_TRY(ettin_queue_expect_mesh_edit(belonging->scene->root, &camera->queue));
    return ETTIN_OK;
}

static void fit_to_mesh(ettin_belonging *belonging, const ettin_mesh *mesh) {
    for (ettin_camera *camera = (ettin_camera *)belonging; camera; camera = camera->companion)
        ettin_queue_fit_to_mesh(&camera->queue, mesh);
}

static void leave_manager(ettin_belonging *belonging) {
    for (ettin_camera *camera = (ettin_camera *)belonging; camera; camera = camera->companion)
        ettin_manager_state_release(camera);
}

// It stays while it is mounted on a node that does.
static void orphan(ettin_belonging *belonging) {
    const ettin_node mount = ((ettin_camera *)belonging)->desc.node;
    if (ettin_node_lives(belonging->scene, mount))
        ettin_belonging_set_owner(belonging, mount.index);
    else
        ettin_belonging_destroy(belonging);
}

static ettin_status copy_camera(const ettin_copying *copying, const ettin_belonging *belonging,
                                ettin_belonging **copy) {
    const ettin_camera *original = (const ettin_camera *)belonging;
    const ettin_node mount = ettin_copied_node(copying, original->desc.node);
    if (!mount.generation && !ettin_copying_owns(copying, belonging)) return ETTIN_OK;
    ettin_camera *camera = ettin_camera_create(copying->to, original->name, NULL);
    if (!camera) return ETTIN_OUT_OF_MEMORY;
    camera->desc = original->desc;
    camera->desc.node = mount;
    camera->has_matrices = original->has_matrices;
    camera->from_matrices = original->from_matrices;
    camera->given_view = original->given_view;
    camera->given_projection = original->given_projection;
    camera->given_range = original->given_range;
    camera->anchors = original->anchors;
    *copy = &camera->belonging;
    return ETTIN_OK;
}

static const ettin_belonging_class camera_class = {
    ETTIN_BELONGING_CAMERA, destroy,     shift,         hold_resources, forget_style,
    expect_mesh_edit,       fit_to_mesh, leave_manager, orphan,         copy_camera};

static ettin_status check_desc(const ettin_scene *scene, const ettin_camera_desc *desc) {
    ettin_root *root = scene->root;
    if (!desc) return ettin_fail(root, ETTIN_INVALID, "the camera's description is NULL");
    ETTIN_TRY(ettin_check_node_or_none(scene, desc->node));
    if (!ETTIN_IS_FINITE(desc->pose) || !ETTIN_IS_FINITE(desc->reflection) ||
        !ETTIN_IS_FINITE(desc->clip))
        return ettin_fail(root, ETTIN_INVALID,
                          "the camera's pose, reflection or clip plane is not finite");
    if (!(desc->lod_bias >= 0 && desc->draw_distance >= 0 && desc->min_screen_size >= 0))
        return ettin_fail(
            root, ETTIN_INVALID,
            "the camera's LOD bias, draw distance or least screen size is negative or NaN");
    const ettin_lens *lens = &desc->lens;
    ettin_volume volume;
    if (ettin_volume_from_lens(lens, &scene->nodes.frames[0].world, (ettin_plane){0}, &volume))
        return ETTIN_OK;
    return ettin_fail(
        root, ETTIN_INVALID,
        "the lens sees nothing (fov_y %g, height %g, aspect %g, near %g, far %g): the "
        "angle is in radians, below pi, and the far plane lies beyond the near one",
        lens->fov_y, lens->height, lens->aspect, lens->near_clip, lens->far_clip);
}

static void set_desc(ettin_camera *camera, const ettin_camera_desc *desc) {
    camera->desc = *desc;
    camera->desc.literal |= desc->visibility_mask != 0;
}

static ettin_camera *allocate(ettin_scene *scene, const char *name) {
    ettin_camera *camera = ettin_allocate(scene->root, 1, sizeof *camera);
    if (!camera) return NULL;
    camera->belonging.scene = scene;
    camera->name = ettin_copy_text(scene->root, name);
    if (camera->name) return camera;
    ettin_free(scene->root, camera);
    return NULL;
}

ettin_camera *ettin_camera_create(ettin_scene *scene, const char *name,
                                  const ettin_camera_desc *desc) {
    if (ettin_check_edit(scene) != ETTIN_OK || (desc && check_desc(scene, desc) != ETTIN_OK))
        return NULL;
    if (ettin_directory_reserve(scene->root, &scene->named_belongings[ETTIN_BELONGING_CAMERA]) !=
        ETTIN_OK)
        return NULL;
    ettin_camera *camera = allocate(scene, name);
    if (!camera) return NULL;
    if (desc) set_desc(camera, desc);
    ettin_belonging_add(scene, &camera->belonging, &camera_class);
    ettin_belonging_name(&camera->belonging, camera->name);
    return camera;
}

ettin_camera *ettin_camera_companion(ettin_camera *camera) {
    if (!camera) return NULL;
    if (!camera->companion) camera->companion = allocate(camera->belonging.scene, NULL);
    if (camera->companion) camera->companion->is_companion = true;
    return camera->companion;
}

void ettin_camera_destroy(ettin_camera *camera) {
    if (!camera || ettin_check_edit(camera->belonging.scene) != ETTIN_OK) return;
    if (camera->is_companion)
        ettin_fail(root_of(camera), ETTIN_INVALID, "a companion is destroyed with its camera");
    else
        ettin_belonging_destroy(&camera->belonging);
}

ettin_camera *ettin_scene_next_camera(const ettin_scene *scene, const ettin_camera *camera) {
    return ettin_belonging_after(scene, ETTIN_BELONGING_CAMERA, camera);
}

ettin_camera *ettin_camera_find(const ettin_scene *scene, const char *name) {
    return scene ? ettin_directory_find(&scene->named_belongings[ETTIN_BELONGING_CAMERA], name)
                 : NULL;
}

ettin_scene *ettin_camera_scene(const ettin_camera *camera) {
    return camera ? camera->belonging.scene : NULL;
}

const char *ettin_camera_name(const ettin_camera *camera) { return camera ? camera->name : ""; }

ettin_camera_desc ettin_camera_describe(const ettin_camera *camera) {
    return camera ? camera->desc : (ettin_camera_desc){0};
}

ettin_status ettin_check_camera_edit(const ettin_camera *camera) {
    if (!camera) return ETTIN_INVALID;
    if (!camera->culling) return ETTIN_OK;
    return ettin_fail(root_of(camera), ETTIN_BUSY,
                      "camera \"%s\" cannot be aimed or culled from inside its own cull",
                      camera->name);
}

ettin_status ettin_camera_edit(ettin_camera *camera, const ettin_camera_desc *desc) {
    ETTIN_TRY(ettin_check_camera_edit(camera));
    ETTIN_TRY(check_desc(camera->belonging.scene, desc));
    set_desc(camera, desc);
    return ETTIN_OK;
}

ettin_status ettin_camera_look_at(ettin_camera *camera, ettin_vec3 eye, ettin_vec3 target,
                                  ettin_vec3 up) {
    ETTIN_TRY(ettin_check_camera_edit(camera));
    const ettin_vec3 direction = vec3d_round(vec3d_sub(vec3d_from(target), vec3d_from(eye)));
    if (!ETTIN_IS_FINITE(direction) || !ETTIN_IS_FINITE(up))
        return ettin_fail(root_of(camera), ETTIN_INVALID,
                          "the camera's eye, target or up is not finite");
    camera->desc.pose = (ettin_pose){eye, ettin_quat_look(direction, up)};
    return ETTIN_OK;
}

ettin_status ettin_camera_set_matrices(ettin_camera *camera, const ettin_mat4 *view,
                                       const ettin_mat4 *projection, ettin_depth_range range) {
    ETTIN_TRY(ettin_check_camera_edit(camera));
    ettin_volume volume = {0};
    if ((view || projection) &&
        !(view && projection && ettin_volume_from_matrices(view, projection, range, &volume)))
        return ettin_fail(root_of(camera), ETTIN_INVALID,
                          "the camera's matrices describe no view: each must be finite and "
                          "invertible, and the depth range must be the projection's");
    camera->has_matrices = view != NULL;
    camera->from_matrices = volume;
    if (!view) return ETTIN_OK;
    camera->given_view = *view;
    camera->given_projection = *projection;
    camera->given_range = range;
    return ETTIN_OK;
}

bool ettin_camera_get_matrices(const ettin_camera *camera, ettin_mat4 *view, ettin_mat4 *projection,
                               ettin_depth_range *range) {
    if (!camera || !camera->has_matrices) return false;
    if (view) *view = camera->given_view;
    if (projection) *projection = camera->given_projection;
    if (range) *range = camera->given_range;
    return true;
}

static ettin_status place(const ettin_camera *camera, ettin_transform *placement) {
    const ettin_scene *scene = camera->belonging.scene;
    const ettin_node node = camera->desc.node;
    *placement = ettin_transform_compose(camera->desc.pose, (ettin_vec3){1, 1, 1});
    if (!node.generation) return ETTIN_OK;
    if (!ettin_node_lives(scene, node))
        return ettin_fail(scene->root, ETTIN_STALE, "the node of camera \"%s\" has been destroyed",
                          camera->name);

    ettin_pose mount;
    ettin_transform_decompose(scene->nodes.frames[node.index].world, &mount, NULL);
    *placement =
        ettin_transform_multiply(ettin_transform_compose(mount, (ettin_vec3){1, 1, 1}), *placement);
    if (!scene->nodes.anchor_count) return ETTIN_OK;

    // The node may be far from the origin, and the camera as far from the node.
    const ettin_quat q = mount.orientation;
    const vec3d eye = vec3d_add(
        ettin_precise_world_position(&scene->nodes, node.index),
        vec3d_rotate(vec3d_from(camera->desc.pose.position), (vec3d){q.x, q.y, q.z}, q.w));
    for (int axis = 0; axis < 3; axis++) placement->rows[axis][3] = (float)vec3d_at(eye, axis);
    return ETTIN_OK;
}

ettin_status ettin_camera_volume(const ettin_camera *camera, ettin_volume *volume) {
    const ettin_camera_desc *desc = &camera->desc;
    if (camera->has_matrices) {
        *volume = camera->from_matrices;
    } else {
        ettin_transform placement;
        ETTIN_TRY(place(camera, &placement));
        if (!ettin_volume_from_lens(&desc->lens, &placement, desc->reflection, volume))
            return ettin_fail(root_of(camera), ETTIN_INVALID,
                              "the world transform of camera \"%s\" is not finite", camera->name);
    }
    ettin_volume_clip(volume, desc->clip);
    return ETTIN_OK;
}

static ettin_status current_volume(ettin_camera *camera, ettin_volume *volume) {
    if (!camera) return ETTIN_INVALID;
    if (camera->desc.node.generation) ETTIN_TRY(ettin_scene_update(camera->belonging.scene));
    return ettin_camera_volume(camera, volume);
}

ettin_status ettin_camera_get_view(ettin_camera *camera, ettin_depth_range range,
                                   ettin_camera_view *view) {
    ettin_volume volume;
    ETTIN_TRY(current_volume(camera, &volume));
    if (!view || (unsigned)range > ETTIN_DEPTH_REVERSED)
        return ettin_fail(root_of(camera), ETTIN_INVALID,
                          "the view to fill is NULL, or the depth range unknown");
    view->frustum = ettin_volume_frustum(&volume);
    view->mirrored = volume.mirrored;
    ettin_volume_matrices(&volume, range, &view->view, &view->projection);
    return ETTIN_OK;
}

ettin_ray ettin_camera_ray(ettin_camera *camera, ettin_vec2 point) {
    ettin_volume volume;
    if (current_volume(camera, &volume) != ETTIN_OK) return (ettin_ray){0};
    if (ETTIN_IS_FINITE(point))
        return ettin_volume_ray(&volume, 2.0 * point.x - 1, 1 - 2.0 * point.y);
    ettin_fail(root_of(camera), ETTIN_INVALID, "the point on screen is not finite");
    return (ettin_ray){0};
}
