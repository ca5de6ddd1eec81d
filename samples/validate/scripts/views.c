// Aims a step's camera. Each camera has a lens of its own for each kind of view, so whatever a
// manager keeps in one goes from kind to kind.
#include "views.h"

#include "sight.h"

#include <ettin/vec3d.h>

static ettin_camera_desc plain_view(const step *s) {
    static const ettin_camera_desc kinds[CAMERA_COUNT] = {
        {.lens = {.fov_y = 1.0F, .aspect = 1.8F}},
        {.lens = {.fov_y = 2.0F, .shift = {0.4F, -0.2F}}, .visibility_mask = 1},
        {.lens = {.orthographic = true, .height = 120}},
        {.lens = {.fov_y = 0.3F}, .no_occlusion = true},
    };
    ettin_camera_desc desc = kinds[s->number % CAMERA_COUNT];
    desc.lens.far_clip = s->amount >= 1 ? s->amount : 0;
    return desc;
}

// The last has a near plane so far out that it reaches through walls.
static ettin_lens perspective_lens(const step *s) {
    const float size = s->amount;
    const ettin_lens lenses[CAMERA_COUNT] = {
        {.fov_y = 1.0F, .aspect = 1.8F, .near_clip = size / 200},
        {.fov_y = 2.0F, .shift = {0.4F, -0.2F}, .near_clip = size / 200, .far_clip = size * 8},
        {.fov_y = 2.8F, .near_clip = size / 50},
        {.fov_y = 1.2F, .near_clip = size},
    };
    return lenses[s->number % CAMERA_COUNT];
}

// The last starts behind its eye, as a view for shadows does.
static ettin_lens orthographic_lens(const step *s) {
    const float size = s->amount;
    const ettin_lens lenses[CAMERA_COUNT] = {
        {true, .height = size / 4},
        {true, .height = size, .aspect = 2, .far_clip = size * 8},
        {true, .height = size * 4, .shift = {0.5F, 0}, .near_clip = size / 4},
        {true, .height = size, .near_clip = -size * 2, .far_clip = size * 4},
    };
    return lenses[s->number % CAMERA_COUNT];
}

// Just in front of the wall that the eye faces, so that the mirrored eye is behind that wall.
static ettin_plane mirror_for(const testbed *bed, const step *s) {
    const vec3d ahead = vec3d_normalize(vec3d_from(s->vector));
    vec3d normal = vec3d_scale(ahead, -1);
    vec3d point = vec3d_add_scaled(vec3d_from(s->point), ahead, s->amount / 4);
    ettin_hit hit;
    if (bed->has_world && first_in_sight(bed->scene, (ettin_ray){s->point, s->vector}, 0, &hit)) {
        normal = vec3d_from(hit.normal);
        point = vec3d_add_scaled(vec3d_from(hit.position), normal, s->amount / 100);
    }
    return (ettin_plane){vec3d_round(normal), (float)-vec3d_dot(normal, point)};
}

static ettin_camera_desc describe(const testbed *bed, const step *s) {
    if (s->kind == CULL) return plain_view(s);
    const bool in_parallel = s->kind == CULL_ORTHOGRAPHIC || s->kind == CULL_PARALLEL_MIRROR;
    ettin_camera_desc desc = {in_parallel ? orthographic_lens(s) : perspective_lens(s)};
    if (s->kind == CULL_MIRROR || s->kind == CULL_PARALLEL_MIRROR)
        desc.reflection = desc.clip = mirror_for(bed, s);
    return desc;
}

// The pose then says nothing of where the camera is.
static ettin_status take_matrices(ettin_camera *camera) {
    ettin_camera_view view;
    ettin_status status = ettin_camera_get_view(camera, ETTIN_DEPTH_REVERSED, &view);
    if (status == ETTIN_OK) status = ettin_camera_edit(camera, &(ettin_camera_desc){0});
    if (status != ETTIN_OK) return status;
    return ettin_camera_set_matrices(camera, &view.view, &view.projection, ETTIN_DEPTH_REVERSED);
}

bool aim_camera(const testbed *bed, const step *s, finding *out) {
    ettin_camera *camera = camera_of(bed, s);
    ettin_camera_desc desc = describe(bed, s);
    desc.pose = (ettin_pose){s->point, ettin_quat_look(s->vector, (ettin_vec3){0})};
    ettin_status status = ettin_camera_set_matrices(camera, NULL, NULL, 0);
    if (status == ETTIN_OK) status = ettin_camera_edit(camera, &desc);
    if (status == ETTIN_OK && s->kind == CULL_BY_MATRICES) status = take_matrices(camera);
    return testbed_expect_ok(bed, status, out);
}
