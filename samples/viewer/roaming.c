// Keeping a file's origin near the eye, so that map coordinates are drawn without jitter.
#include "roaming.h"

// Floats are a ten-millionth of their size apart. At this many times the distance to a thing, that
// is a tenth of a pixel of it. A shift moves every object, so it should come no sooner.
static const float coarse_ratio = 1024;
static const float least_shift = 1024;

void roaming_centre(viewer_stage *stage) {
    const ettin_box bounds = ettin_scene_bounds(stage->scene);
    if (!box_has_corners(bounds)) return;
    const ettin_vec3 middle = box_center(bounds);
    if (length(middle) > fmaxf(least_shift, distance(bounds.min, bounds.max)))
        ettin_scene_shift_origin(stage->scene, middle);
}

ettin_vec3 roaming_locate(const viewer_stage *stage, ettin_vec3d point) {
    const ettin_vec3d origin = ettin_scene_origin(stage->scene);
    return (ettin_vec3){(float)(point.x - origin.x), (float)(point.y - origin.y),
                        (float)(point.z - origin.z)};
}

void roaming_follow(viewer_stage *stage, camera_pilot *pilot, ettin_vec3 eye, float nearest) {
    if (length(eye) <= fmaxf(least_shift, coarse_ratio * nearest) ||
        ettin_scene_shift_origin(stage->scene, eye) != ETTIN_OK)
        return;
    pilot->eye = difference(pilot->eye, eye);
    stage->bounds =
        (ettin_box){difference(stage->bounds.min, eye), difference(stage->bounds.max, eye)};
}
