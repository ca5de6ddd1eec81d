// A random scene comes back the same from a save, or the save says what it left out.
// usage: round_trip_test [SCENES]
#include "random_edits.h"

enum { SESSIONS = 3, EDITS_A_SESSION = 120 };

static unsigned long scene_count = 24;

static void expect_reported(const char *log, char *losses) {
    if (!*losses) assert_string_equal(log, "");
    for (char *rest = NULL, *loss = strtok_r(losses, "\n", &rest); loss;
         loss = strtok_r(NULL, "\n", &rest))
        assert_contains(log, loss);
}

// Edits the scene, saves it, and goes on with what is loaded, as an editor does.
static void run_session(sandbox *box, editor *e) {
    for (int i = 0; i < EDITS_A_SESSION; i++) edit_at_random(e);
    const path_text path = path_of(box, "level.scene");
    const scene_listing before = list_scene(e->scene);
    forget_log(box);
    if (ettin_scene_save(e->scene, path.text) != ETTIN_OK) fail_msg("%s", box->trouble);
    expect_reported(box->trouble, before.losses);
    ettin_scene_destroy(e->scene);

    e->scene = load(box, path);
    assert_string_equal(box->trouble, "");
    const scene_listing after = list_scene(e->scene);
    expect_same_facts(before.facts, after.facts);
    free_listing(before);
    free_listing(after);
}

static void a_round_trip_gives_the_same_scene_or_says_what_it_left_out(void **state) {
    sandbox *box = *state;
    const path_text image = put_png(box, "image.png"), chunk = put_seed(box, "gltf/animated.gltf");
    editor e = {.root = box->root, .image = image.text, .chunk = chunk.text};
    for (unsigned long seed = 0; seed < scene_count; seed++) {
        e.random.state = seed;
        e.lossy = seed % 2;
        e.scene = ettin_scene_create(box->root, "quadtree");
        for (int i = 0; i < SESSIONS; i++) run_session(box, &e);
        ettin_scene_destroy(e.scene);
    }
    for (uint32_t i = 0; i < e.edit_count; i++)
        if (!e.records[i].successes) fail_msg("this never succeeded: %s", e.records[i].text);
}

int main(int argc, char **argv) {
    if (argc > 1) scene_count = strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(a_round_trip_gives_the_same_scene_or_says_what_it_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
