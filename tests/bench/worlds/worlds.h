// What the kinds of ettin-bench-worlds share. A kind is a file, and a line in main.c.
#ifndef BENCH_WORLDS_H
#define BENCH_WORLDS_H

#include "require.h"
#include "tour.h"

typedef struct {
    const char *name, *usage;
    int argument_count;
    void (*run)(ettin_root *root, char **arguments); // prints one line of JSON
} world_kind;

extern const world_kind pcz_kind;

double cpu_ms(void);
double peak_mb(void);

// 60 degrees from top to bottom, at 16:9, as the peers' is.
ettin_camera *add_camera(ettin_scene *scene, float near_clip, float far_clip);
// Aims the camera, and lets the manager prepare the frame.
void aim(ettin_camera *camera, const tour_pose *pose, ettin_vec3 up);
// Each prop's node, in the tour's order. Free the array.
ettin_node *add_props(ettin_scene *scene, const tour *t);

// Microseconds for each pose, in the fastest of five tours.
double time_us(const tour *t, void (*frame)(void *context, uint32_t pose), void *context);

#endif
