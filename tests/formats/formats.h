// What the importers' tests share: a sandbox with the bundled plugins, and ways to fill and load
// it.
#ifndef TESTS_FORMATS_H
#define TESTS_FORMATS_H

#include "loader/sandbox.h"

#include <stdio.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define QUARTER_TURN 1.57079633

int formats_set_up(void **state);

#define FORMAT_TEST(test)                                                                          \
    { #test, test, formats_set_up, sandbox_tear_down, #test }

// Writes a file from a format in which ' stands for ", so that JSON and XML need no escapes.
path_text put_format(sandbox *box, const char *name, const char *format, ...) ETTIN_PRINTF(3, 4);
// Writes `start`, then `repeated` many times, then `end`. Each %u in `repeated`, of up to two, is
// its number from 1. Quotes are as above.
path_text put_repeated(sandbox *box, const char *name, const char *start, const char *repeated,
                       uint32_t count, const char *end);
// A red pixel, then a blue one.
extern const uint8_t two_pixel_png[70];
path_text put_png(sandbox *box, const char *name);
// Copies a fuzz target's seed, "target/name", to "name".
path_text put_seed(sandbox *box, const char *seed);
// The files that the seeds name.
void put_companions(sandbox *box);
// Those, and a scene with a textured skin, occluders, a camera and an animation.
path_text put_level(sandbox *box);
// The caller frees it with ettin_free.
ettin_bytes read_whole(sandbox *box, path_text path);

typedef struct {
    uint32_t reports, cancel_at; // from 1
    float done, longest_step;
} progress_log;

// A load's `progress`, with a progress_log. It checks that the share never falls.
bool note_progress(void *user, float done);

// Into a new scene, with the log cleared first.
ettin_scene *load(sandbox *box, path_text path);
// The load must fail with one message, which names the file and holds `cause`, and must leave a
// scene as it was.
void expect_refusal(sandbox *box, path_text path, ettin_status status, const char *cause);

// A scene with a node, an entity and a camera, and the check that it still has only those.
ettin_scene *create_lived_in_scene(sandbox *box);
void expect_untouched(ettin_scene *scene);

// These take a node's name, and fail the test if there is no such thing.
ettin_node node_named(ettin_scene *scene, const char *name);
ettin_vec3 world_point(ettin_scene *scene, const char *name, ettin_vec3 local);
ettin_vec3 world_position(ettin_scene *scene, const char *name);
ettin_object object_on(ettin_scene *scene, const char *name);
const ettin_submesh *part_on(ettin_scene *scene, const char *name, uint32_t index);
const ettin_material_desc *material_on(ettin_scene *scene, const char *name, uint32_t index);

ettin_light_state light_named(ettin_scene *scene, const char *name);
// Holds that animation, alone, at a time.
void pose_at(ettin_scene *scene, const char *animation, float time);
// "0 1 2 "
path_text list_indices(const ettin_submesh *part);
uint32_t count_lines(const char *text);

#define assert_color_near(color, red, green, blue, alpha)                                          \
    do {                                                                                           \
        assert_vec3_near(((ettin_vec3){(color).r, (color).g, (color).b}), red, green, blue, 1e-3); \
        assert_near((color).a, alpha, 1e-3);                                                       \
    } while (0)

// One half in sRGB, as a linear value.
#define SRGB_HALF 0.2140F

#endif
