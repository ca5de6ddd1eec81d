// What the tests share.
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void remember(void *user, ettin_log_level level, const char *message) {
    fixture *f = user;
    const size_t used = strlen(f->log);
    if (level != ETTIN_LOG_INFO) snprintf(f->log + used, sizeof f->log - used, "%s\n", message);
}

int fixture_set_up(void **state) {
    fixture *f = calloc(1, sizeof *f);
    assert_non_null(f);
    f->manager = *state ? *state : "quadtree";
    *state = f;
    f->root = ettin_root_create(&(ettin_root_desc){.logger = {remember, f}});
    f->scene = ettin_scene_create(f->root, f->manager);
    if (!f->scene) fail_msg("%s", f->log);
    const ettin_lens lens = {.fov_y = 1.57079633F, .near_clip = 0.1F, .far_clip = 1000};
    f->camera = ettin_camera_create(f->scene, NULL, &(ettin_camera_desc){.lens = lens});
    f->cube = ettin_mesh_create_box(f->root, (ettin_box){{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}},
                                    NULL);
    return f->camera && f->cube ? 0 : -1;
}

int fixture_tear_down(void **state) {
    fixture *f = *state;
    ettin_root_destroy(f->root);
    free(f);
    return 0;
}

ettin_object add_box(fixture *f, ettin_vec3 center, ettin_vec3 half) {
    const ettin_node node =
        ettin_node_create(f->scene, &(ettin_node_desc){.position = center, .mesh = f->cube});
    assert_ok(
        ettin_node_set_scale(f->scene, node, (ettin_vec3){2 * half.x, 2 * half.y, 2 * half.z}));
    return ettin_node_first_object(f->scene, node);
}

ettin_object add_cube(fixture *f, float x, float y, float z) {
    return add_box(f, (ettin_vec3){x, y, z}, (ettin_vec3){0.5F, 0.5F, 0.5F});
}

static bool lists(const uint32_t *items, uint32_t count, uint32_t item) {
    for (uint32_t i = 0; i < count; i++)
        if (items[i] == item) return true;
    return false;
}

bool queue_holds(const ettin_queue *queue, ettin_object object) {
    assert_non_null(queue);
    bool listed = lists(queue->lights, queue->light_count, object.index);
    for (uint32_t i = 0; i < queue->batch_count && !listed; i++)
        listed = lists(queue->batches[i].items, queue->batches[i].count, object.index);
    return listed && ettin_queue_object(queue, object.index).generation == object.generation;
}

bool camera_keeps(ettin_camera *camera, ettin_object object) {
    return queue_holds(ettin_camera_cull(camera), object);
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (actual == expected || fabs(actual - expected) <= tolerance) return;
    print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
    _fail(file, line);
}

void check_vec3_near(ettin_vec3 actual, ettin_vec3 expected, double tolerance, const char *file,
                     int line) {
    check_near(actual.x, expected.x, tolerance, file, line);
    check_near(actual.y, expected.y, tolerance, file, line);
    check_near(actual.z, expected.z, tolerance, file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}
