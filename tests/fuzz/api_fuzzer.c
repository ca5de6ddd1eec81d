// Sequences of API calls, in the steps that ettin-validate prints and replays. The quadtree and the
// octree must satisfy brute force, and answer each query exactly as flat does.
#include "fuzz.h"
#include "validate/world.h"

#include <stdlib.h>
#include <string.h>

enum { WORLD_COUNT = 3 };
static const char *const managers[WORLD_COUNT] = {"flat", "quadtree", "octree"};
static const char plugins[] =
    "Plugin=Plugin_OctreeSceneManager\nPlugin=Plugin_QuadtreeSceneManager";

// libFuzzer cannot follow code that is unloaded, and needs runs that are quick and repeatable.
static bool suits_fuzzing(step_kind kind) {
    return kind != RELOAD && kind != WATCH_HEAP && kind != ASK_ON_THREADS;
}

static void require(bool right, const world *w, const finding *found) {
    if (!right) fprintf(stderr, "%s: %s\n", w->subject.manager, found->message);
    FUZZ_REQUIRE(right);
}

// The core refuses a question that makes no sense, but must do so under every manager.
static void take_step(world worlds[WORLD_COUNT], const step *s) {
    finding found[WORLD_COUNT] = {0};
    for (int i = 0; i < WORLD_COUNT; i++) {
        const bool right = world_take_step(&worlds[i], s, &found[i]);
        require(found[0].fault == FAULT_REFUSAL ? found[i].fault == FAULT_REFUSAL : right,
                &worlds[i], &found[i]);
        require(worlds[i].digest == worlds[0].digest, &worlds[i],
                &(finding){.message = "the answer is not flat's"});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_root(NULL); // keeps the managers' code loaded from one run to the next
    const char *plugins_file = fuzz_file("plugins.cfg", plugins, strlen(plugins));
    static world worlds[WORLD_COUNT];
    finding found = {0};
    for (int i = 0; i < WORLD_COUNT; i++)
        require(world_open(&worlds[i], &(subject){managers[i], plugins_file}, &found), &worlds[i],
                &found);

    char *text = strndup((const char *)data, size), *rest = NULL;
    FUZZ_REQUIRE(text);
    step s;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        if (step_parse(line, &s) && suits_fuzzing(s.kind)) take_step(worlds, &s);
    free(text);

    for (int i = 0; i < WORLD_COUNT; i++)
        require(world_close(&worlds[i], &found), &worlds[i], &found);
    return 0;
}
