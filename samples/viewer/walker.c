// Going on foot: an eye that stands on the ground, climbs steps, falls, and stops at walls.
//
// The head and the body are spheres that slide along what they meet. The body floats a step above
// the ground on a leg, which is a cast downwards, so that stairs pass under it.
#include "walker.h"

#include "floors.h"
#include "vectors.h"

// In heights of the eye, and seconds.
static const float head_radius = 0.1F, body_radius = 0.2F, foot_radius = 0.08F;
static const float step_height = 0.3F, body_level = 0.5F;
static const float gravity = 5.8F, step_speed = 4;
static const float reach = 4; // the pilot's, which keeps the near plane inside the head
static const float longest_tick = 1.0F / 60;

// Negative where the ground has risen past the feet.
static float gap_under(ettin_scene *scene, ettin_vec3 eye, float height) {
    const ettin_vec3 body = add_scaled(eye, UPWARDS, (body_level - 1) * height);
    return floors_cast(scene, body, DOWNWARDS, foot_radius * height).distance / height +
           foot_radius - body_level;
}

static ettin_vec3 allowed_motion(ettin_scene *scene, ettin_sphere sphere, ettin_vec3 motion) {
    const ettin_vec3 start = sphere.center;
    uint32_t count = 0;
    ettin_query_slide(scene, &sphere, motion, &SOLID_THINGS, NULL, 0, &count);
    return difference(sphere.center, start);
}

static ettin_vec3 slide(ettin_scene *scene, ettin_vec3 eye, float height, ettin_vec3 motion) {
    const ettin_sphere head = {eye, head_radius * height};
    const ettin_sphere body = {add_scaled(eye, UPWARDS, (body_level - 1) * height),
                               body_radius * height};
    motion = allowed_motion(scene, body, add_scaled((ettin_vec3){0}, motion, height));
    return add_scaled(eye, allowed_motion(scene, head, motion), 1);
}

static void tick(camera_walker *walker, ettin_scene *scene, ettin_vec3 *eye, ettin_vec3 stride,
                 float seconds) {
    const float height = walker->height;
    const ettin_vec3 ahead = slide(scene, *eye, height, stride);
    // A fall off the edge of the world would never end.
    if (isfinite(gap_under(scene, ahead, height))) *eye = ahead;
    const float gap = gap_under(scene, *eye, height);
    if (!isfinite(gap)) return;

    const bool is_standing = gap <= (walker->fall_speed > 0 ? 0 : step_height);
    walker->fall_speed = is_standing ? 0 : walker->fall_speed + gravity * seconds;
    const float farthest = (is_standing ? step_speed : walker->fall_speed) * seconds;
    if (fabsf(gap) <= farthest) walker->fall_speed = 0;
    *eye = slide(scene, *eye, height, (ettin_vec3){0, clamp(-gap, -farthest, farthest), 0});
}

void walker_advance(camera_walker *walker, ettin_scene *scene, camera_pilot *pilot, ettin_vec3 pace,
                    float seconds) {
    const ettin_vec3 velocity = ettin_quat_rotate(turn(pilot->yaw), pace);
    const int count = (int)ceilf(seconds / longest_tick);
    for (int i = 0; i < count; i++) {
        const float each = seconds / (float)count;
        tick(walker, scene, &pilot->eye, add_scaled((ettin_vec3){0}, velocity, each), each);
    }
}

void walker_grow(camera_walker *walker, camera_pilot *pilot, float factor) {
    const float height = clamp(walker->height * factor, PILOT_LEAST_REACH, ETTIN_INDEX_LIMIT);
    pilot->eye.y += height - walker->height;
    pilot->reach = reach * height;
    walker->height = height;
}

static bool is_over(ettin_box box, ettin_vec3 point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.z >= box.min.z &&
           point.z <= box.max.z;
}

// Towards the farthest thing in sight, rather than a wall or the empty sky.
static void face_the_longest_view(ettin_scene *scene, camera_pilot *pilot) {
    enum { WAY_COUNT = 32 };
    float longest = 0;
    for (int i = 0; i < WAY_COUNT; i++) {
        const float yaw = 2 * PI * (float)i / WAY_COUNT;
        const ettin_vec3 way = ettin_quat_rotate(turn(yaw), (ettin_vec3){0, 0, -1});
        const float view = floors_cast(scene, pilot->eye, way, 0).distance;
        if (!isfinite(view) || view <= longest) continue;
        longest = view;
        pilot->yaw = yaw;
    }
}

camera_walker walker_start(ettin_scene *scene, ettin_box bounds, camera_pilot *pilot) {
    floor_survey survey;
    floors_survey(&survey, scene);
    const float height = floors_eye_height(&survey, bounds);

    const ettin_hit below = floors_cast(scene, pilot->eye, DOWNWARDS, 0);
    const bool is_over_floor = is_over(bounds, pilot->eye) && floors_include(scene, below);
    ettin_vec3 ground = pilot_target(pilot);
    if (is_over_floor || !floors_find_room(&survey, scene, height, &ground)) {
        if (!isfinite(below.distance)) return (camera_walker){0};
        ground = below.position;
    }
    *pilot =
        (camera_pilot){add_scaled(ground, UPWARDS, height), pilot->yaw, .reach = reach * height};
    if (!is_over_floor) face_the_longest_view(scene, pilot);
    return (camera_walker){height};
}
