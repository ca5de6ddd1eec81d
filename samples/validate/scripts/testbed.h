// A scene under test, with a root of its own, that carries out steps.
#ifndef VALIDATE_TESTBED_H
#define VALIDATE_TESTBED_H

#include "finding.h"
#include "ledger.h"
#include "step.h"

#include <ettin/ettin.h>

enum { CAMERA_COUNT = 4 };

typedef struct {
    const char *manager;      // a type name and its options
    const char *plugins_file; // NULL: the bundled one
    const char *world_file;   // for the steps that set a world; NULL: they do nothing
} subject;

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

    bool has_world;
    float world_size;
    // While there is a world, steps speak in its file's coordinates, in which this is the origin.
    ettin_vec3 origin;

    ledger memory;
    // Sums up the last query's answer. Every right manager gives the same one.
    uint64_t digest;
} testbed;

// Each returns false when it has reported a fault. Close a testbed even if it did not open.
bool testbed_open(testbed *bed, const subject *tested, finding *out);
bool testbed_take_step(testbed *bed, const step *s, finding *out);
bool testbed_take_steps(testbed *bed, const step *steps, size_t count, finding *out);
bool testbed_close(testbed *bed, finding *out);

// Reports the root's last error unless `status` is ETTIN_OK.
bool testbed_expect_ok(const testbed *bed, ettin_status status, finding *out);
// For a call that failed with no status to show.
bool testbed_report_refusal(const testbed *bed, finding *out);

// The families of steps.
void edit_slots(testbed *bed, const step *s);
bool edit_scene(testbed *bed, const step *s, finding *out);
bool edit_world(testbed *bed, const step *s, finding *out);
bool watch_growth(testbed *bed, const step *s, finding *out);
bool watch_sharing(testbed *bed, const step *s, finding *out);
bool ask_question(testbed *bed, const step *s, finding *out);

// Makes a scene with its cameras, in place of any that the testbed has.
bool testbed_start_scene(testbed *bed, finding *out);

static inline ettin_box box_around(ettin_vec3 center, ettin_vec3 size) {
    return (ettin_box){{center.x - size.x / 2, center.y - size.y / 2, center.z - size.z / 2},
                       {center.x + size.x / 2, center.y + size.y / 2, center.z + size.z / 2}};
}

#endif
