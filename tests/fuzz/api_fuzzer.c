// Sequences of API calls, in the steps that ettin-validate prints and replays. The quadtree and the
// octree must satisfy brute force, and answer each query exactly as flat does.
#include "checks.h"
#include "fuzz.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

enum { WORLD_COUNT = 3, BUSY_SLOTS = 300 };
static const char *const managers[WORLD_COUNT] = {"flat", "quadtree", "octree"};
static const char plugins[] =
    "Plugin=Plugin_OctreeSceneManager\nPlugin=Plugin_QuadtreeSceneManager";

static script taken;

static void require(bool right, const world *w, const char *problem) {
    if (right) return;
    fprintf(stderr, "%s: %s, after these steps:\n", w->subject.manager, problem);
    for (uint32_t i = 0; i < taken.count; i++) step_print(&taken.steps[i], stderr);
    fuzz_stop("a right answer", __FILE__, __LINE__);
}

// Most edits of a line spoil its wording. It then seeds a random step, so that no run is wasted.
static step read_step(const char *line) {
    step s;
    if (step_parse(line, &s)) return s;
    random_source source = {0};
    for (; *line; line++) source.state = random_bits(&source) + (uint8_t)*line;
    const step_kind kind = random_below(&source, STEP_KIND_COUNT);
    s = random_step(kind, random_below(&source, TERRAIN_COUNT), &source);
    s.first %= BUSY_SLOTS;
    s.count = 1 + s.count % BUSY_SLOTS;
    s.number %= BUSY_SLOTS;
    return s;
}

// libFuzzer cannot follow code that is unloaded, and needs runs that are quick and repeatable.
static bool suits_fuzzing(step_kind kind) {
    return kind != RELOAD && kind != WATCH_HEAP && kind != ASK_ON_THREADS;
}

// The core refuses a question that makes no sense, but must do so under every manager.
static void take_step(world worlds[WORLD_COUNT], step s) {
    if (!suits_fuzzing(s.kind) || taken.count == MAX_STEPS) return;
    taken.steps[taken.count++] = s;
    finding found[WORLD_COUNT] = {0};
    for (int i = 0; i < WORLD_COUNT; i++) {
        const bool right = world_take_step(&worlds[i], &s, &found[i]);
        if (found[0].fault == FAULT_REFUSAL)
            require(found[i].fault == FAULT_REFUSAL, &worlds[i], "only flat refused");
        else
            require(right, &worlds[i], found[i].message);
        require(worlds[i].digest == worlds[0].digest, &worlds[i], "the answer is not flat's");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_root(NULL); // keeps the managers' code loaded from one run to the next
    const char *plugins_file = fuzz_file("plugins.cfg", plugins, strlen(plugins));
    static world worlds[WORLD_COUNT];
    finding found = {0};
    taken.count = 0;
    for (int i = 0; i < WORLD_COUNT; i++)
        require(world_open(&worlds[i], &(subject){managers[i], plugins_file}, &found), &worlds[i],
                found.message);

    char *text = strndup((const char *)data, size), *rest = NULL;
    FUZZ_REQUIRE(text);
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        take_step(worlds, read_step(line));
    free(text);

    for (int i = 0; i < WORLD_COUNT; i++)
        require(world_close(&worlds[i], &found), &worlds[i], found.message);
    return 0;
}
