// A workload, built as an ettin scene through the public API.
#ifndef BENCH_WORKLOAD_SCENE_H
#define BENCH_WORKLOAD_SCENE_H

#include "require.h"
#include "workload.h"

#include <ettin/ettin.h>

typedef struct {
    ettin_scene *scene;
    ettin_camera *camera;
    ettin_mesh **meshes;
    ettin_material **materials;
    ettin_node *nodes, *movers; // by their indices in the workload
} workload_scene;

// Everything but the nodes and occluders, as the peers have before their clock starts.
workload_scene workload_scene_start(ettin_root *root, const char *manager, const workload *w);
void workload_scene_build(workload_scene *s, const workload *w);
void workload_scene_release(workload_scene *s);

static inline ettin_vec3 vec3_from(const float v[3]) { return (ettin_vec3){v[0], v[1], v[2]}; }

#endif
