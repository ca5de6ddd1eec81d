// Sequences of API calls, in the steps that ettin-validate prints and replays. The quadtree and the
// octree must satisfy brute force, and answer each query exactly as flat does.
#include "checks.h"
#include "fuzz.h"
#include "testbed.h"

#include <stdlib.h>
#include <string.h>

enum { BED_COUNT = 3, BUSY_SLOTS = 300 };
static const char *const managers[BED_COUNT] = {"flat", "quadtree", "octree"};
static const char plugins[] =
    "Plugin=Plugin_OctreeSceneManager\nPlugin=Plugin_QuadtreeSceneManager";

static script taken;

static void require(bool right, const testbed *bed, const char *problem) {
    if (right) return;
    fprintf(stderr, "%s: %s, after these steps:\n", bed->subject.manager, problem);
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
    const bool watches = kind >= FIRST_GROWTH_WATCH && kind < FIRST_QUESTION;
    return kind != RELOAD && kind != ASK_ON_THREADS && !watches;
}

// The core refuses a question that makes no sense, but must do so under every manager.
static void take_step(testbed beds[BED_COUNT], step s) {
    if (!suits_fuzzing(s.kind) || taken.count == MAX_STEPS) return;
    taken.steps[taken.count++] = s;
    finding found[BED_COUNT] = {0};
    for (int i = 0; i < BED_COUNT; i++) {
        const bool right = testbed_take_step(&beds[i], &s, &found[i]);
        if (found[0].fault == FAULT_REFUSAL)
            require(found[i].fault == FAULT_REFUSAL, &beds[i], "only flat refused");
        else
            require(right, &beds[i], found[i].message);
        require(beds[i].digest == beds[0].digest, &beds[i], "the answer is not flat's");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_root(NULL); // keeps the managers' code loaded from one run to the next
    const char *plugins_file = fuzz_file("plugins.cfg", plugins, strlen(plugins));
    static testbed beds[BED_COUNT];
    finding found = {0};
    taken.count = 0;
    for (int i = 0; i < BED_COUNT; i++)
        require(testbed_open(&beds[i], &(subject){managers[i], plugins_file}, &found), &beds[i],
                found.message);

    char *text = strndup((const char *)data, size), *rest = NULL;
    FUZZ_REQUIRE(text);
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        take_step(beds, read_step(line));
    free(text);

    for (int i = 0; i < BED_COUNT; i++)
        require(testbed_close(&beds[i], &found), &beds[i], found.message);
    return 0;
}
