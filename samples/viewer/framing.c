// Finding a first view of a scene that came with none.
#include "framing.h"

#include "vectors.h"

enum { LEFT, RIGHT, BELOW, ABOVE, SIDE_COUNT };

// With fewer things on it than this, the ground is the subject.
enum { LEAST_LEVEL_COUNT = 8 };

// The view's four side planes, each pushed out until it clears every box.
typedef struct {
    ettin_vec3 normals[SIDE_COUNT];
    float reaches[SIDE_COUNT];
    ettin_box bounds;
    uint32_t count;
} view_fit;

static void enclose(view_fit *fit, ettin_box box) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        const ettin_vec3 normal = fit->normals[side];
        const int outermost = (normal.x > 0) | (normal.y > 0) << 1 | (normal.z > 0) << 2;
        fit->reaches[side] = fmaxf(fit->reaches[side], dot(normal, box_corner(box, outermost)));
    }
    fit->bounds = ettin_box_merge(fit->bounds, box);
    fit->count++;
}

ettin_object next_entity(const ettin_scene *scene, ettin_object entity) {
    do entity = ettin_scene_next_object(scene, entity);
    while (entity.generation && ettin_object_kind(scene, entity) != ETTIN_KIND_ENTITY);
    return entity;
}

bool framing_is_ground(ettin_box box, ettin_box whole) {
    const ettin_vec3 size = difference(box.max, box.min);
    return length(size) > distance(whole.min, whole.max) / 2 && size.y < fminf(size.x, size.z) / 50;
}

static view_fit fit_subject(ettin_scene *scene, view_fit empty) {
    const ettin_box whole = ettin_scene_bounds(scene);
    view_fit everything = empty, above_ground = empty;
    for (ettin_object o = {0}; (o = next_entity(scene, o)).generation;) {
        const ettin_box box = ettin_object_world_bounds(scene, o);
        if (!box_has_corners(box)) continue;
        enclose(&everything, box);
        if (!framing_is_ground(box, whole)) enclose(&above_ground, box);
    }
    if (above_ground.count >= LEAST_LEVEL_COUNT) return above_ground;

    // Nothing, or a single point, has no size to go by.
    const ettin_vec3 center = everything.count ? box_center(whole) : (ettin_vec3){0};
    if (!everything.count || distance(whole.min, whole.max) == 0)
        enclose(&everything, (ettin_box){add_scaled(center, (ettin_vec3){1, 1, 1}, -1),
                                         add_scaled(center, (ettin_vec3){1, 1, 1}, 1)});
    return everything;
}

scene_framing framing_find(ettin_scene *scene, float aspect) {
    camera_pilot pilot = {.yaw = 0.5F, .pitch = -0.6F};
    const ettin_quat facing = pilot_pose(&pilot).orientation;
    const float tall = tanf(PILOT_FOV_Y / 2) * 0.92F, wide = tall * aspect;
    const ettin_vec3 normals[] = {{-1, 0, wide}, {1, 0, wide}, {0, -1, tall}, {0, 1, tall}};
    view_fit fit = {.bounds = ettin_box_empty()};
    for (int side = 0; side < SIDE_COUNT; side++) {
        fit.normals[side] = ettin_quat_rotate(facing, normals[side]);
        fit.reaches[side] = -INFINITY;
    }
    fit = fit_subject(scene, fit);

    // Stand back until each pair of planes has met, then face the middle as nearly as they allow.
    const float *reach = fit.reaches;
    const float back = fmaxf((reach[RIGHT] + reach[LEFT]) / (2 * wide),
                             (reach[ABOVE] + reach[BELOW]) / (2 * tall));
    const ettin_quat to_view = {-facing.x, -facing.y, -facing.z, facing.w};
    const ettin_vec3 middle = ettin_quat_rotate(to_view, box_center(fit.bounds));
    const ettin_vec3 eye = {clamp(middle.x, reach[RIGHT] - wide * back, wide * back - reach[LEFT]),
                            clamp(middle.y, reach[ABOVE] - tall * back, tall * back - reach[BELOW]),
                            back};
    pilot.eye = ettin_quat_rotate(facing, eye);

    // The target is at the subject's middle height, so that zooming in does not end under a level.
    const float drop = pilot.eye.y - box_center(fit.bounds).y;
    pilot.reach = fmaxf(drop / sinf(-pilot.pitch), PILOT_LEAST_REACH);
    return (scene_framing){fit.bounds, pilot};
}
