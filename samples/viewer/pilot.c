// Where the person is looking from: an eye that orbits a target, or flies with it.
#include "pilot.h"

#include "vectors.h"

camera_pilot pilot_looking(ettin_vec3 eye, ettin_vec3 target) {
    const ettin_vec3 gaze = difference(target, eye);
    const float level = hypotf(gaze.x, gaze.z);
    return (camera_pilot){.eye = eye,
                          .yaw = level > 0 ? atan2f(-gaze.x, -gaze.z) : 0,
                          .pitch = atan2f(gaze.y, level),
                          .reach = fmaxf(length(gaze), PILOT_LEAST_REACH)};
}

ettin_pose pilot_pose(const camera_pilot *pilot) {
    const ettin_quat tilt = ettin_quat_from_axis_angle((ettin_vec3){1, 0, 0}, pilot->pitch);
    return (ettin_pose){pilot->eye, ettin_quat_multiply(turn(pilot->yaw), tilt)};
}

static ettin_vec3 to_world(const camera_pilot *pilot, ettin_vec3 direction) {
    return ettin_quat_rotate(pilot_pose(pilot).orientation, direction);
}

ettin_vec3 pilot_target(const camera_pilot *pilot) {
    return add_scaled(pilot->eye, to_world(pilot, (ettin_vec3){0, 0, -1}), pilot->reach);
}

static void stand_back_from(camera_pilot *pilot, ettin_vec3 target) {
    pilot->eye = add_scaled(target, to_world(pilot, (ettin_vec3){0, 0, 1}), pilot->reach);
}

void pilot_look(camera_pilot *pilot, float yaw, float pitch) {
    pilot->yaw = remainderf(pilot->yaw + yaw, 2 * PI);
    pilot->pitch = clamp(pilot->pitch + pitch, -PI / 2, PI / 2);
}

void pilot_orbit(camera_pilot *pilot, float yaw, float pitch) {
    const ettin_vec3 target = pilot_target(pilot);
    pilot_look(pilot, yaw, pitch);
    stand_back_from(pilot, target);
}

void pilot_move(camera_pilot *pilot, ettin_vec3 step) {
    pilot->eye = add_scaled(pilot->eye, to_world(pilot, step), pilot->reach);
}

void pilot_zoom(camera_pilot *pilot, float factor) {
    const ettin_vec3 target = pilot_target(pilot);
    pilot->reach = clamp(pilot->reach * factor, PILOT_LEAST_REACH, ETTIN_INDEX_LIMIT);
    stand_back_from(pilot, target);
}
