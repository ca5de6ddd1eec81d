// A seeded scene with every kind of object, in which much moves, under watched memory.
#ifndef TESTS_HARDENING_TOWN_H
#define TESTS_HARDENING_TOWN_H

#include "digest.h"
#include "scarcity.h"

// All motion repeats after this many frames.
enum { TOWN_PERIOD = 8 };

typedef struct {
    scarcity memory;
    bool reported; // a call has failed for want of memory
    ettin_root *root;
    ettin_scene *scene;
    ettin_camera *camera;
    ettin_mesh *meshes[3];
    ettin_material *materials[3];
    ettin_node door, *nodes;
    ettin_vec3 *homes;
    ettin_object sparks;
    uint32_t node_count;
} town;

// `desc` may give workers and kernels. Memory is watched, which is not safe on several threads,
// unless it gives an allocator too. `t->memory.countdown` must be set.
void town_open(town *t, const char *manager, ettin_root_desc desc);
// Checks that nothing has leaked.
void town_close(town *t);

void town_build(town *t, uint32_t node_count);
// Moves nodes, occluders, lights, billboards and the camera, and plays the animation.
void town_move(town *t, int frame);
const ettin_queue *town_cull(town *t);

// A call may fail once, when memory has been refused; it is then made again.
bool town_may_retry(town *t);
#define INSIST(t, succeeds) assert_true((succeeds) || (town_may_retry(t) && (succeeds)))
#define INSIST_OK(t, call) INSIST(t, (call) == ETTIN_OK)

// For tests that open their own towns. The state is the manager's name.
#define UNDER(manager, test)                                                                       \
    { #test " [" manager "]", test, NULL, NULL, manager }
#define UNDER_EVERY_MANAGER(test)                                                                  \
    UNDER("flat", test), UNDER("quadtree", test), UNDER("octree", test)

#endif
