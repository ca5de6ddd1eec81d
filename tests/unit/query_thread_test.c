// Queries from several threads at once.
#include "support.h"
#include "threading.h"

enum { THREADS = 4, BALLS = 12 };

typedef struct {
    ettin_scene *scene;
    uint32_t hits, pairs;
} answers;

static void *ask(void *user) {
    answers *a = user;
    const ettin_ray_query query = {{{0}, {0, 0, -1}}, 0, ETTIN_RAY_SORTED, true};
    ettin_query_ray(a->scene, &query, NULL, 0, &a->hits);
    ettin_query_pairs(a->scene, NULL, NULL, 0, &a->pairs);
    return NULL;
}

// They race both to apply the pending edits and to build each mesh's tree.
static void threads_that_ask_together_get_the_same_answers(void **state) {
    fixture *f = *state;
    for (int i = 1; i <= BALLS; i++)
        ettin_node_create(
            f->scene, &(ettin_node_desc){.position = {0, 0, -1.5F * (float)i},
                                         .mesh = ettin_mesh_create_sphere(f->root, 1, 64, NULL)});
    answers found[THREADS];
    for (int i = 0; i < THREADS; i++) found[i] = (answers){f->scene};
    run_on_threads(ask, found, sizeof *found, THREADS);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(found[i].hits, BALLS);
        assert_int_equal(found[i].pairs, BALLS - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(threads_that_ask_together_get_the_same_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
