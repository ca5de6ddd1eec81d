// Timing the calls that are not part of a plain frame, at several sizes of scene.
#ifndef BENCH_OPERATIONS_H
#define BENCH_OPERATIONS_H

#include "random.h"
#include "require.h"

#include <ettin/ettin.h>

// Each operation gets a root of its own, with an empty scene.
typedef struct {
    uint32_t size;
    ettin_root *root;
    ettin_scene *scene;
    ettin_camera *camera; // at street level, seeing about an eighth of the field
    ettin_mesh *mesh;
    ettin_node *nodes; // room for `size`
    float half;        // half the side of a field that holds `size` objects at a fixed density
    random_source random;
    double started_ms;
} trial;

typedef struct {
    const char *name;
    const char *unit; // what one repeat is: "node", "frame"
    // Returns what stop_clock does.
    double (*run)(trial *t);
    uint32_t largest; // size that it is run at; 0: any
} operation;

ettin_vec3 anywhere(trial *t);
// Fills `nodes` with entities all over the field, and culls once.
void populate(trial *t);
void cull(trial *t);

void start_clock(trial *t);
// The nanoseconds that each of `repeats` took.
double stop_clock(const trial *t, double repeats);

// Each file's list ends with a zeroed operation.
extern const operation editing_operations[];
extern const operation ageing_operations[];
extern const operation file_operations[];
extern const operation content_operations[];
extern const operation triangle_operations[];
extern const operation occluder_operations[];

#endif
