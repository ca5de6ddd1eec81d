// Finds places in a world for scripts to put things and cameras, knowing nothing of its kind.
#ifndef VALIDATE_SURVEY_H
#define VALIDATE_SURVEY_H

#include "testbed.h"

enum { PLACE_COUNT = 256 };

typedef struct {
    ettin_vec3 places[PLACE_COUNT]; // in the open, with a front face in sight
    float room_size;                // how far one commonly sees from them
} survey;

bool survey_world(const subject *tested, survey *result, finding *out);

#endif
