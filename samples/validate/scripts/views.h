// The kinds of view that steps ask for.
#ifndef VALIDATE_VIEWS_H
#define VALIDATE_VIEWS_H

#include "testbed.h"

static inline bool is_view(step_kind kind) { return kind >= CULL && kind <= CULL_BY_MATRICES; }

static inline ettin_camera *camera_of(const testbed *bed, const step *s) {
    return bed->cameras[s->number % CAMERA_COUNT];
}

bool aim_camera(const testbed *bed, const step *s, finding *out);

#endif
