// Opens and closes a testbed, and hands each step to its family.
#include "testbed.h"

#include <ettin/vec3d.h>
#include <string.h>

// Random edits are often refused, as they should be.
static void ignore_message(void *user, ettin_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
}

bool testbed_report_refusal(const testbed *bed, finding *out) {
    return report(out, FAULT_REFUSAL, "%s", ettin_root_last_error(bed->root).message);
}

bool testbed_expect_ok(const testbed *bed, ettin_status status, finding *out) {
    return status == ETTIN_OK || testbed_report_refusal(bed, out);
}

bool testbed_start_scene(testbed *bed, finding *out) {
    if (bed->scene) ettin_scene_destroy(bed->scene);
    memset(bed->slots, 0, sizeof bed->slots);
    bed->has_world = false;
    bed->origin = (ettin_vec3){0};
    bed->scene = ettin_scene_create(bed->root, bed->subject.manager);
    bool made = bed->scene != NULL;
    for (int i = 0; i < CAMERA_COUNT && made; i++) {
        bed->cameras[i] = ettin_camera_create(bed->scene, NULL, NULL);
        made = bed->cameras[i] != NULL;
    }
    return made || testbed_report_refusal(bed, out);
}

bool testbed_open(testbed *bed, const subject *tested, finding *out) {
    *bed = (testbed){.subject = *tested};
    bed->root = ettin_root_create(&(ettin_root_desc){.plugins_file = tested->plugins_file,
                                                     .allocator = ledger_open(&bed->memory),
                                                     .logger = {ignore_message}});
    if (!bed->root) return report(out, FAULT_REFUSAL, "no root could be created");
    bed->cube =
        ettin_mesh_create_box(bed->root, box_around((ettin_vec3){0}, (ettin_vec3){1, 1, 1}), NULL);
    return testbed_start_scene(bed, out);
}

// The rest take other steps, which see to their own points.
static bool is_placed(step_kind kind) {
    return kind != NUDGE && (kind < COMPARE_AFTER_SWAPS || kind >= FIRST_QUESTION);
}

bool testbed_take_step(testbed *bed, const step *given, finding *out) {
    step s = *given;
    if (is_placed(s.kind))
        s.point = vec3d_round(vec3d_sub(vec3d_from(s.point), vec3d_from(bed->origin)));
    bed->digest = 0;
    if (s.kind >= FIRST_QUESTION) return ask_question(bed, &s, out);
    if (s.kind >= FIRST_SHARING_WATCH) return watch_sharing(bed, &s, out);
    if (s.kind >= FIRST_GROWTH_WATCH) return watch_growth(bed, &s, out);
    if (s.kind >= FIRST_WORLD_STEP) return edit_world(bed, &s, out);
    if (s.kind >= FIRST_SCENE_STEP) return edit_scene(bed, &s, out);
    edit_slots(bed, &s);
    return true;
}

bool testbed_take_steps(testbed *bed, const step *steps, size_t count, finding *out) {
    for (size_t i = 0; i < count; i++)
        if (!testbed_take_step(bed, &steps[i], out)) return false;
    return true;
}

bool testbed_close(testbed *bed, finding *out) {
    ettin_root_destroy(bed->root);
    const size_t leaked = bed->memory.blocks;
    return !leaked || report(out, FAULT_LEAK, "the root's allocator is left with %zu live block%s",
                             leaked, leaked == 1 ? "" : "s");
}
