// What the tests share: cmocka, a scene to start from, and assertions that NaN cannot pass.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ettin/ettin.h>
#include <math.h>

#include "random.h"

// A root with the bundled plugins, an empty scene, and a camera at the origin that looks along -Z
// with a 90 degree square view from 0.1 to 1000.
typedef struct {
    ettin_root *root;
    ettin_scene *scene;
    ettin_camera *camera;
    ettin_mesh *cube; // half-size 0.5
    const char *manager;
    char log[4096]; // warnings and errors so far
} fixture;

// cmocka steps. The initial state names the manager; NULL is the quadtree.
int fixture_set_up(void **state);
int fixture_tear_down(void **state);

#define TEST_UNDER(manager, test)                                                                  \
    { #test " [" manager "]", test, fixture_set_up, fixture_tear_down, manager }
#define SCENE_TEST(test) TEST_UNDER("quadtree", test)
#define EVERY_MANAGER_TEST(test)                                                                   \
    TEST_UNDER("flat", test), TEST_UNDER("quadtree", test), TEST_UNDER("octree", test)

// An entity on a node of its own.
ettin_object add_box(fixture *f, ettin_vec3 center, ettin_vec3 half);
ettin_object add_cube(fixture *f, float x, float y, float z);

bool queue_holds(const ettin_queue *queue, ettin_object object);
bool camera_keeps(ettin_camera *camera, ettin_object object);

#define assert_ok(status) assert_int_equal(status, ETTIN_OK)
#define assert_same_handle(a, b)                                                                   \
    assert_true((a).index == (b).index && (a).generation == (b).generation)

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(actual, x, y, z, tolerance)                                               \
    check_vec3_near(actual, (ettin_vec3){x, y, z}, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_vec3_near(ettin_vec3 actual, ettin_vec3 expected, double tolerance, const char *file,
                     int line);
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
