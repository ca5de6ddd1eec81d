// A level's floors: where a person could stand, and how tall they make one out to be.
#ifndef VIEWER_FLOORS_H
#define VIEWER_FLOORS_H

#include <ettin/ettin.h>

enum { MAX_FLOOR_SPOTS = 2048 };

#define UPWARDS ((ettin_vec3){0, 1, 0})
#define DOWNWARDS ((ettin_vec3){0, -1, 0})
#define SOLID_THINGS ((ettin_filter){.kinds = ETTIN_KIND_ENTITY, .visible_only = true})

typedef struct {
    ettin_vec3 point;
    float headroom; // infinite in the open
} floor_spot;

typedef struct {
    floor_spot spots[MAX_FLOOR_SPOTS]; // the least headroom first
    uint32_t count;
} floor_survey;

// The first triangle that way; infinitely far if there is none.
ettin_hit floors_cast(ettin_scene *scene, ettin_vec3 from, ettin_vec3 way, float radius);
// Whether a hit is on a floor, and not on a steep slope or the unseen back of a ceiling.
bool floors_include(ettin_scene *scene, ettin_hit hit);

void floors_survey(floor_survey *survey, ettin_scene *scene);
// A guess, since a file seldom says what its units are.
float floors_eye_height(const floor_survey *survey, ettin_box bounds);
// Moves `point` to the nearest spot with room for someone of that eye height, if there is one.
bool floors_find_room(const floor_survey *survey, ettin_scene *scene, float height,
                      ettin_vec3 *point);

#endif
