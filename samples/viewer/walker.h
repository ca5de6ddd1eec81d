// Going on foot: an eye that stands on the ground, climbs steps, falls, and stops at walls.
#ifndef VIEWER_WALKER_H
#define VIEWER_WALKER_H

#include "pilot.h"

typedef struct {
    float height;     // of the eye; zero while not on foot
    float fall_speed; // in heights a second
} camera_walker;

// Stands the pilot on the floor under its eye or, from outside `bounds`, near its target. The
// walker is zeroed if there is none.
camera_walker walker_start(ettin_scene *scene, ettin_box bounds, camera_pilot *pilot);
// Scales its height, and keeps its feet where they are.
void walker_grow(camera_walker *walker, camera_pilot *pilot, float factor);
// `pace` is to the right (x) and backwards (z), in heights a second.
void walker_advance(camera_walker *walker, ettin_scene *scene, camera_pilot *pilot, ettin_vec3 pace,
                    float seconds);

#endif
