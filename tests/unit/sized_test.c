// Callers whose structs are shorter or longer than the core's. .ci/growth tries real ones.
#include "support.h"

#include <stdio.h>
#include <string.h>

static void what_a_short_descriptor_lacks_is_zero(void **state) {
    fixture *f = *state;
    const ettin_node_desc desc = {.position = {1, 2, 3}, .scale = {5, 5, 5}};
    const ettin_node node =
        ettin_node_create_sized(f->scene, &desc, offsetof(ettin_node_desc, scale));
    assert_vec3_near(ettin_node_pose(f->scene, node).position, 1, 2, 3, 0);
    assert_vec3_near(ettin_node_scale(f->scene, node), 1, 1, 1, 0);
    assert_true(ettin_node_exists(f->scene, ettin_node_create_sized(f->scene, NULL, 0)));
}

static void a_short_edit_keeps_what_it_lacks(void **state) {
    fixture *f = *state;
    ettin_material *material =
        ettin_material_create(f->root, &(ettin_material_desc){.metallic = 1, .unlit = true});
    assert_ok(ettin_material_edit_sized(material, &(ettin_material_desc){.metallic = 0.5F},
                                        offsetof(ettin_material_desc, unlit)));
    assert_near(ettin_material_describe(material)->metallic, 0.5, 0);
    assert_true(ettin_material_describe(material)->unlit);
    ettin_material_destroy(material);
}

static void a_result_fills_the_callers_room_and_no_more(void **state) {
    fixture *f = *state;
    const ettin_environment whole = ettin_scene_environment(f->scene);
    ettin_environment results[2];
    memset(results, 0xff, sizeof results);
    ettin_scene_environment_sized(f->scene, results, offsetof(ettin_environment, sky_zenith));
    assert_near(results[0].ambient.a, whole.ambient.a, 0);
    assert_true(isnan(results[0].sky_zenith.r));

    ettin_scene_environment_sized(f->scene, results, sizeof results);
    assert_near(results[0].sky_zenith.r, whole.sky_zenith.r, 0);
    assert_near(results[1].fog_end, 0, 0);
}

static void elements_lose_what_their_caller_does_not_know(void **state) {
    fixture *f = *state;
    const ettin_submesh copied[] = {ettin_mesh_describe(f->cube)->submeshes[0],
                                    ettin_mesh_describe(f->cube)->submeshes[0]};
    assert_non_null(copied[1].uvs);
    const ettin_mesh_desc desc = {.submeshes = copied, .submesh_count = 2};
    ettin_mesh *mesh =
        ettin_mesh_create_sized(f->root, &desc, sizeof desc, offsetof(ettin_submesh, uvs));
    assert_non_null(ettin_mesh_describe(mesh)->submeshes[1].normals);
    assert_null(ettin_mesh_describe(mesh)->submeshes[1].uvs);
    ettin_mesh_destroy(mesh);
}

static void spare_room_that_was_never_set_is_no_fault(void **state) {
    fixture *f = *state;
    ettin_billboard quad = {.size = {1, 1}};
    memset(quad.spare, 0xff, sizeof quad.spare); // NaNs, if they were floats
    const ettin_billboard_set_desc desc = {.billboards = &quad, .count = 1};
    assert_true(ettin_object_exists(f->scene,
                                    ettin_billboard_set_create(f->scene, (ettin_node){0}, &desc)));
}

static void keep_message(void *kept, ettin_log_level level, const char *message) {
    if (level == ETTIN_LOG_ERROR) snprintf(kept, sizeof(ettin_error), "%s", message);
}

static void a_program_for_a_newer_abi_is_refused(void **state) {
    (void)state;
    char message[sizeof(ettin_error)] = "";
    const ettin_root_desc desc = {.logger = {keep_message, message}};
    assert_null(ettin_root_create_sized(&desc, sizeof desc, ETTIN_ABI_MAJOR, 99));
    assert_contains(message, "this program was built for ABI 2.99");
    assert_null(ettin_root_create_sized(&desc, sizeof desc, 9, 0));
    assert_contains(message, "this program was built for ABI 9.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(what_a_short_descriptor_lacks_is_zero),
        SCENE_TEST(a_short_edit_keeps_what_it_lacks),
        SCENE_TEST(a_result_fills_the_callers_room_and_no_more),
        SCENE_TEST(elements_lose_what_their_caller_does_not_know),
        SCENE_TEST(spare_room_that_was_never_set_is_no_fault),
        cmocka_unit_test(a_program_for_a_newer_abi_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
