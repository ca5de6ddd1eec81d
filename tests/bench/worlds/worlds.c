// The camera, props and clocks of every kind.
#include "worlds.h"

#include <math.h>
#include <sys/resource.h>
#include <time.h>

double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double peak_mb(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

ettin_camera *add_camera(ettin_scene *scene, float near_clip, float far_clip) {
    const ettin_lens lens = {.aspect = 16.0F / 9, .near_clip = near_clip, .far_clip = far_clip};
    ettin_camera *camera = ettin_camera_create(scene, NULL, &(ettin_camera_desc){.lens = lens});
    require(camera != NULL);
    return camera;
}

void aim(ettin_camera *camera, const tour_pose *pose, ettin_vec3 up) {
    require(ettin_camera_look_at(camera, pose->eye, pose->target, up) == ETTIN_OK &&
            ettin_scene_prepare_frame(ettin_camera_scene(camera)) == ETTIN_OK);
}

ettin_node *add_props(ettin_scene *scene, const tour *t) {
    ettin_node *nodes = allocate_or_exit(t->prop_count + 1, sizeof *nodes);
    ettin_mesh *cube =
        ettin_mesh_create_box(ettin_scene_root(scene), (ettin_box){{-1, -1, -1}, {1, 1, 1}}, NULL);
    require(cube != NULL);
    for (uint32_t i = 0; i < t->prop_count; i++) {
        const float half = t->props[i].half;
        nodes[i] = ettin_node_create(scene, &(ettin_node_desc){.position = t->props[i].center,
                                                               .scale = {half, half, half},
                                                               .mesh = cube});
        require(nodes[i].generation);
    }
    ettin_mesh_destroy(cube);
    return nodes;
}

double time_us(const tour *t, void (*frame)(void *context, uint32_t pose), void *context) {
    double best = INFINITY;
    for (int pass = 0; pass < 5; pass++) {
        const double start = cpu_ms();
        for (uint32_t pose = 0; pose < t->pose_count; pose++) frame(context, pose);
        best = fmin(best, cpu_ms() - start);
    }
    return best * 1e3 / t->pose_count;
}
