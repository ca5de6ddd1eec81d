// One geometry case, as a file gives it.
#ifndef TESTS_GEOMETRY_CASE_H
#define TESTS_GEOMETRY_CASE_H

#include <ettin/cull.h>
#include <jansson.h>

typedef enum {
    FRUSTUM_POINT,
    FRUSTUM_SPHERE,
    FRUSTUM_BOX,
    FRUSTUM_ORIENTED_BOX,
    OCCLUDER_SPHERE,
    OCCLUDER_BOX,
} case_kind;

// The first three are ettin_containment's.
typedef enum { OUTSIDE, INTERSECT, INSIDE, VISIBLE, HIDDEN } answer;

extern const char *const answer_names[];

typedef struct {
    const char *name; // belongs to the JSON
    case_kind kind;
    ettin_lens lens;
    ettin_pose pose;
    ettin_sphere sphere; // also a point
    ettin_box box;
    ettin_oriented_box oriented_box;
    ettin_vec3 occluder[4];
    answer expected;
    bool exact_only; // INTERSECT will do for OUTSIDE
} geometry_case;

// What is wrong with the case, or NULL.
const char *read_case(const json_t *json, geometry_case *out);

#endif
