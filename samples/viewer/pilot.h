// Where the person is looking from: an eye that orbits a target, or flies with it.
#ifndef VIEWER_PILOT_H
#define VIEWER_PILOT_H

#include <ettin/ettin.h>

#define PILOT_FOV_Y 0.9F
#define PILOT_LEAST_REACH 1e-9F

typedef struct {
    ettin_vec3 eye;
    float yaw, pitch; // zero looks along -Z; more is to the left, and up
    float reach;      // from the eye to the target; steps and speeds are in proportion to it
} camera_pilot;

camera_pilot pilot_looking(ettin_vec3 eye, ettin_vec3 target);

ettin_pose pilot_pose(const camera_pilot *pilot);
ettin_vec3 pilot_target(const camera_pilot *pilot);

// These turn about the eye, and about the target.
void pilot_look(camera_pilot *pilot, float yaw, float pitch);
void pilot_orbit(camera_pilot *pilot, float yaw, float pitch);
// `step` is in the view's own axes, and in reaches.
void pilot_move(camera_pilot *pilot, ettin_vec3 step);
// Scales the reach, and keeps the target.
void pilot_zoom(camera_pilot *pilot, float factor);

#endif
