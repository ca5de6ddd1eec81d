// What the three parts of .ci/growth share.
#ifndef TESTS_GROWTH_H
#define TESTS_GROWTH_H

#include <ettin/ettin.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define EXPECT_OK(call) EXPECT((call) == ETTIN_OK)

static inline void expect(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    abort();
}

// What the earlier program and the later library both work on.
typedef struct {
    ettin_root *root;
    ettin_scene *scene;
    ettin_camera *camera;
    ettin_material *material;
    ettin_mesh *mesh, *copy;
    ettin_animation *animation;
    ettin_object entity, light, billboards;
} subjects;

// The later library marks the new fields before the program edits, and checks them afterwards.
typedef struct {
    void (*mark)(const subjects *s);
    void (*check)(const subjects *s);
} later_steps;

#endif
