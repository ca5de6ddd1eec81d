// A scene under test, with a root of its own, that carries out steps.
#ifndef VALIDATE_WORLD_H
#define VALIDATE_WORLD_H

#include "finding.h"
#include "step.h"

#include <ettin/ettin.h>
#include <stdatomic.h>

enum { CAMERA_COUNT = 4 };

typedef struct {
    const char *manager;      // a type name and its options
    const char *plugins_file; // NULL: the bundled one
} subject;

// An object's user data points to its slot.
typedef struct {
    ettin_node node;
    ettin_object object;
} slot;

typedef struct {
    subject subject;
    ettin_root *root;
    ettin_mesh *cube;
    ettin_scene *scene, *second_scene;
    ettin_camera *cameras[CAMERA_COUNT];
    slot slots[SLOT_COUNT];

    atomic_long live_blocks;
    atomic_long allocations_until_failure; // zero or less: none fails
    // Sums up the last query's answer. Every right manager gives the same one.
    uint64_t digest;
} world;

// Each returns false when it has reported a fault. Close a world even if it did not open.
bool world_open(world *w, const subject *tested, finding *out);
bool world_take_step(world *w, const step *s, finding *out);
bool world_close(world *w, finding *out);

// Reports the root's last error unless `status` is ETTIN_OK.
bool world_expect_ok(const world *w, ettin_status status, finding *out);
// For a call that failed with no status to show.
bool world_report_refusal(const world *w, finding *out);

// The three families of steps.
void edit_slots(world *w, const step *s);
bool edit_scene(world *w, const step *s, finding *out);
bool ask_question(world *w, const step *s, finding *out);

// Makes a scene with its cameras, in place of any that the world has.
bool world_start_scene(world *w, finding *out);

static inline ettin_box box_around(ettin_vec3 center, ettin_vec3 size) {
    return (ettin_box){{center.x - size.x / 2, center.y - size.y / 2, center.z - size.z / 2},
                       {center.x + size.x / 2, center.y + size.y / 2, center.z + size.z / 2}};
}

#endif
