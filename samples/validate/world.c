// Opens and closes a world, and counts its memory.
#include "world.h"

#include <stdlib.h>
#include <string.h>

static void *reallocate_and_count(void *user, void *block, size_t size) {
    world *w = user;
    if (!size) {
        w->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (atomic_fetch_sub(&w->allocations_until_failure, 1) == 1) return NULL;
    const bool is_new = !block;
    void *resized = realloc(block, size);
    w->live_blocks += is_new && resized;
    return resized;
}

// Random edits are often refused, as they should be.
static void ignore_message(void *user, ettin_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
}

bool world_report_refusal(const world *w, finding *out) {
    return report(out, FAULT_REFUSAL, "%s", ettin_root_last_error(w->root).message);
}

bool world_expect_ok(const world *w, ettin_status status, finding *out) {
    return status == ETTIN_OK || world_report_refusal(w, out);
}

bool world_start_scene(world *w, finding *out) {
    if (w->scene) ettin_scene_destroy(w->scene);
    memset(w->slots, 0, sizeof w->slots);
    w->scene = ettin_scene_create(w->root, w->subject.manager);
    bool made = w->scene != NULL;
    for (int i = 0; i < CAMERA_COUNT && made; i++) {
        w->cameras[i] = ettin_camera_create(w->scene, NULL, NULL);
        made = w->cameras[i] != NULL;
    }
    return made || world_report_refusal(w, out);
}

bool world_open(world *w, const subject *tested, finding *out) {
    *w = (world){.subject = *tested};
    w->root = ettin_root_create(&(ettin_root_desc){.plugins_file = tested->plugins_file,
                                                   .allocator = {reallocate_and_count, w},
                                                   .logger = {ignore_message}});
    if (!w->root) return report(out, FAULT_REFUSAL, "no root could be created");
    w->cube =
        ettin_mesh_create_box(w->root, box_around((ettin_vec3){0}, (ettin_vec3){1, 1, 1}), NULL);
    return world_start_scene(w, out);
}

bool world_take_step(world *w, const step *s, finding *out) {
    w->digest = 0;
    if (s->kind >= FIRST_QUESTION) return ask_question(w, s, out);
    if (s->kind >= FIRST_SCENE_STEP) return edit_scene(w, s, out);
    edit_slots(w, s);
    return true;
}

bool world_close(world *w, finding *out) {
    ettin_root_destroy(w->root);
    const long leaked = w->live_blocks;
    return !leaked || report(out, FAULT_LEAK, "the root's allocator is left with %ld live block%s",
                             leaked, leaked == 1 ? "" : "s");
}
