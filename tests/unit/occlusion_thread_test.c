// Culling with occluders on several threads at once.
#include "occluders.h"
#include "threading.h"

enum { THREADS = 4, WALLS = 80 };

typedef struct {
    ettin_camera *camera;
    ettin_object subject;
    ettin_cull_counts counts;
    ettin_explanation why;
} viewer;

static void *look(void *user) {
    viewer *v = user;
    const ettin_queue *queue = ettin_camera_cull(v->camera);
    if (queue) v->counts = queue->counts;
    ettin_camera_explain(v->camera, v->subject, &v->why);
    return NULL;
}

// They race to apply the edits to the occluders, and then all read them.
static void threads_see_what_each_would_see_alone(void **state) {
    fixture *f = *state;
    random_source random = {1};
    ettin_node walls[WALLS];
    ettin_object subject = {0};
    for (int i = 0; i < WALLS; i++) {
        walls[i] = child_of(f, (ettin_node){0});
        add_quad(f, walls[i], rectangle(-9, 9, -9, 9, 0));
        const ettin_vec3 at = random_vec3(&random, 40);
        subject = add_cube(f, at.x, at.y, at.z);
    }
    ettin_camera *cameras[THREADS];
    for (int i = 0; i < THREADS; i++) {
        cameras[i] =
            ettin_camera_create(f->scene, NULL, &(ettin_camera_desc){.report_events = true});
        assert_ok(ettin_camera_look_at(cameras[i], random_vec3(&random, 60), (ettin_vec3){0},
                                       (ettin_vec3){0}));
    }

    for (int frame = 0; frame < 20; frame++) {
        for (int i = 0; i < (frame % 4 ? 3 : WALLS); i++) {
            const ettin_vec3 at = random_vec3(&random, 40);
            assert_ok(
                ettin_node_set_pose(f->scene, walls[i], &(ettin_pose){at, random_quat(&random)}));
        }
        viewer together[THREADS];
        for (int i = 0; i < THREADS; i++) together[i] = (viewer){cameras[i], subject};
        run_on_threads(look, together, sizeof *together, THREADS);
        for (int i = 0; i < THREADS; i++) {
            viewer alone = {cameras[i], subject};
            look(&alone);
            assert_true(alone.counts.occluders_drawn > 0);
            assert_memory_equal(&alone.counts, &together[i].counts, sizeof alone.counts);
            assert_string_equal(alone.why.text, together[i].why.text);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(threads_see_what_each_would_see_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
