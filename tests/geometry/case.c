// Reading a geometry case from JSON.
#include "case.h"

#include <float.h>
#include <math.h>
#include <string.h>

const char *const answer_names[] = {"outside", "intersect", "inside", "visible", "hidden", NULL};

static const char *const kind_names[] = {"frustum-point",
                                         "frustum-sphere",
                                         "frustum-aabb",
                                         "frustum-obb",
                                         "occluder-sphere",
                                         "occluder-aabb",
                                         NULL};

// Its place among the names, or -1.
static int read_choice(const json_t *json, const char *const *names) {
    for (int i = 0; json_is_string(json) && names[i]; i++)
        if (strcmp(json_string_value(json), names[i]) == 0) return i;
    return -1;
}

static bool read_number(const json_t *json, float *out) {
    if (!json_is_number(json) || fabs(json_number_value(json)) > FLT_MAX) return false;
    *out = (float)json_number_value(json);
    return true;
}

static bool read_vector(const json_t *json, ettin_vec3 *out) {
    return json_array_size(json) == 3 && read_number(json_array_get(json, 0), &out->x) &&
           read_number(json_array_get(json, 1), &out->y) &&
           read_number(json_array_get(json, 2), &out->z);
}

static bool read_vectors(const json_t *json, ettin_vec3 *out, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!read_vector(json_array_get(json, i), &out[i])) return false;
    return json_array_size(json) == count;
}

static bool read_lens(const json_t *camera, ettin_lens *lens) {
    const json_t *size = json_object_get(camera, "ortho_size"),
                 *far_clip = json_object_get(camera, "far");
    if (!read_number(json_object_get(camera, "near"), &lens->near_clip)) return false;
    if (!json_is_null(far_clip) && !read_number(far_clip, &lens->far_clip)) return false;
    if (!size)
        return read_number(json_object_get(camera, "fov_y"), &lens->fov_y) &&
               read_number(json_object_get(camera, "aspect"), &lens->aspect);

    float width = 0;
    if (!read_number(json_array_get(size, 0), &width) ||
        !read_number(json_array_get(size, 1), &lens->height))
        return false;
    lens->orthographic = true;
    lens->aspect = width / lens->height;
    return true;
}

static bool read_pose(const json_t *camera, ettin_pose *pose) {
    ettin_vec3 eye, target, up;
    if (!read_vector(json_object_get(camera, "eye"), &eye) ||
        !read_vector(json_object_get(camera, "target"), &target) ||
        !read_vector(json_object_get(camera, "up"), &up))
        return false;
    const ettin_vec3 direction = {target.x - eye.x, target.y - eye.y, target.z - eye.z};
    *pose = (ettin_pose){eye, ettin_quat_look(direction, up)};
    return true;
}

static bool read_shape(const json_t *shape, geometry_case *out) {
    switch (out->kind) {
    case FRUSTUM_POINT:
        return read_vector(json_object_get(shape, "point"), &out->sphere.center);
    case FRUSTUM_SPHERE:
    case OCCLUDER_SPHERE:
        return read_vector(json_object_get(shape, "center"), &out->sphere.center) &&
               read_number(json_object_get(shape, "radius"), &out->sphere.radius);
    case FRUSTUM_ORIENTED_BOX:
        return read_vector(json_object_get(shape, "center"), &out->oriented_box.center) &&
               read_vectors(json_object_get(shape, "half_axes"), out->oriented_box.half_axes, 3);
    default:
        return read_vector(json_object_get(shape, "min"), &out->box.min) &&
               read_vector(json_object_get(shape, "max"), &out->box.max);
    }
}

const char *read_case(const json_t *json, geometry_case *out) {
    const json_t *camera = json_object_get(json, "camera");
    const int kind = read_choice(json_object_get(json, "kind"), kind_names);
    const int expected = read_choice(json_object_get(json, "expect"), answer_names);
    const bool has_occluder = kind >= OCCLUDER_SPHERE;
    *out = (geometry_case){.name = json_string_value(json_object_get(json, "name")),
                           .kind = (case_kind)kind,
                           .expected = (answer)expected,
                           .exact_only = json_is_true(json_object_get(json, "exact_only"))};
    if (!out->name) return "it has no \"name\"";
    if (kind < 0) return "its \"kind\" is missing or unknown";
    if (expected < 0 || has_occluder != (expected >= VISIBLE))
        return "its \"expect\" is no answer for its kind";
    if (!read_lens(camera, &out->lens) || !read_pose(camera, &out->pose))
        return "its \"camera\" needs eye, target, up, near, far, and ortho_size or fov_y and "
               "aspect";
    if (!read_shape(json_object_get(json, "shape"), out))
        return "its \"shape\" does not suit its kind";
    if (has_occluder && !read_vectors(json_object_get(json, "occluder"), out->occluder, 4))
        return "its \"occluder\" is not four corners";
    return NULL;
}
