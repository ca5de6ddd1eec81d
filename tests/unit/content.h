// What the tests of resources and of the objects made from them share.
#ifndef TESTS_UNIT_CONTENT_H
#define TESTS_UNIT_CONTENT_H

#include "scarcity.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

#define assert_refused(f, expected, words)                                                         \
    do {                                                                                           \
        const ettin_error error = ettin_root_last_error((f)->root);                                \
        assert_contains(error.message, words);                                                     \
        assert_int_equal(error.status, expected);                                                  \
    } while (0)

static const ettin_box unit_box = {{-1, -1, -1}, {1, 1, 1}};

static inline ettin_node add_node(fixture *f, float x, float y, float z) {
    return ettin_node_create(f->scene, &(ettin_node_desc){.position = {x, y, z}});
}

// Turned at random, and stretched and mirrored along each axis.
static inline ettin_node add_random_node(fixture *f, random_source *random, ettin_node parent,
                                         float reach) {
    ettin_node_desc desc = {.parent = parent};
    desc.position = random_vec3(random, reach);
    desc.orientation = random_quat(random);
    desc.scale = random_vec3(random, 1);
    desc.scale.x += copysignf(0.5F, desc.scale.x);
    desc.scale.y += copysignf(0.5F, desc.scale.y);
    desc.scale.z += copysignf(0.5F, desc.scale.z);
    return ettin_node_create(f->scene, &desc);
}

static inline ettin_vec3 plus(ettin_vec3 a, ettin_vec3 b, float times) {
    return (ettin_vec3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static inline float dot(ettin_vec3 a, ettin_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length_of(ettin_vec3 v) { return sqrtf(dot(v, v)); }

// Twice the triangle's area long, towards the side from which it runs anticlockwise.
static inline ettin_vec3 facing(ettin_vec3 a, ettin_vec3 b, ettin_vec3 c) {
    const ettin_vec3 u = plus(b, a, -1), v = plus(c, a, -1);
    return (ettin_vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static inline bool box_holds(ettin_box box, ettin_vec3 point, float slack) {
    return point.x >= box.min.x - slack && point.x <= box.max.x + slack &&
           point.y >= box.min.y - slack && point.y <= box.max.y + slack &&
           point.z >= box.min.z - slack && point.z <= box.max.z + slack;
}

static inline void assert_box_near(ettin_box actual, ettin_box expected, float tolerance) {
    check_vec3_near(actual.min, expected.min, tolerance, __FILE__, __LINE__);
    check_vec3_near(actual.max, expected.max, tolerance, __FILE__, __LINE__);
}

#endif
