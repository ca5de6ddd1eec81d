// What the occluder tests share.
#ifndef TESTS_UNIT_OCCLUDERS_H
#define TESTS_UNIT_OCCLUDERS_H

#include "support.h"

enum { OCCLUSION_PIXELS = ETTIN_OCCLUSION_WIDTH * ETTIN_OCCLUSION_HEIGHT };

typedef struct {
    ettin_vec3 corners[4];
} quad;

// Facing +Z.
static inline quad rectangle(float x0, float x1, float y0, float y1, float z) {
    return (quad){{{x0, y0, z}, {x1, y0, z}, {x1, y1, z}, {x0, y1, z}}};
}

static inline ettin_node child_of(fixture *f, ettin_node parent) {
    return ettin_node_create(f->scene, &(ettin_node_desc){.parent = parent});
}

// These put the occluder on a new child of `parent`.
static inline ettin_object add_occluder(fixture *f, ettin_node parent, ettin_occluder_desc desc) {
    const ettin_object occluder = ettin_occluder_create(f->scene, child_of(f, parent), &desc);
    if (!occluder.generation) fail_msg("%s", ettin_root_last_error(f->root).message);
    return occluder;
}

static inline ettin_object add_quad(fixture *f, ettin_node parent, quad q) {
    return add_occluder(f, parent, (ettin_occluder_desc){{q.corners, 4}});
}

static inline ettin_object add_wall(fixture *f, float x0, float x1, float y0, float y1, float z) {
    return add_quad(f, (ettin_node){0}, rectangle(x0, x1, y0, y1, z));
}

static inline void aim(fixture *f, ettin_vec3 eye, ettin_vec3 target) {
    assert_ok(ettin_camera_look_at(f->camera, eye, target, (ettin_vec3){0}));
}

static inline void make_orthographic(fixture *f, float height) {
    ettin_camera_desc desc = ettin_camera_describe(f->camera);
    desc.lens.orthographic = true;
    desc.lens.height = height;
    assert_ok(ettin_camera_edit(f->camera, &desc));
}

// Culls, and counts the pixels that stop nothing.
static inline int open_pixels(fixture *f) {
    static float depths[OCCLUSION_PIXELS];
    assert_non_null(ettin_camera_cull(f->camera));
    assert_ok(ettin_camera_read_occlusion(f->camera, depths));
    int open = 0;
    for (int i = 0; i < OCCLUSION_PIXELS; i++) open += depths[i] == INFINITY;
    return open;
}

#endif
