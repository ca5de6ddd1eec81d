// Zeros that are meant: in what was described and edited, in files, and through a save.
#include "formats.h"

static void expect_zeros(ettin_scene *scene) {
    const ettin_material_desc *material =
        ettin_material_describe(ettin_entity_material(scene, object_on(scene, "shadow")));
    assert_color_near(material->base_color, 0, 0, 0, 0);
    assert_near(material->alpha_cutoff, 0, 0);

    const ettin_light_desc light = light_named(scene, "torch").desc;
    assert_color_near(light.color, 0, 0, 0, 0);
    assert_true(light.intensity == 0 && light.outer_angle == 0);
    assert_true(ettin_object_configuration(scene, ettin_object_find(scene, "torch")).visible);

    const ettin_billboard *puffs =
        ettin_billboard_set_describe(scene, object_on(scene, "smoke"))->billboards;
    assert_color_near(puffs[0].color, 0, 0, 0, 0);
    assert_color_near(puffs[1].color, 1, 1, 1, 1);

    assert_vec3_near(ettin_node_scale(scene, node_named(scene, "gone")), 0, 0, 0, 0);
    assert_int_equal(ettin_camera_cull(ettin_camera_find(scene, "blind"))->batch_count, 0);
    assert_int_not_equal(ettin_camera_cull(ettin_camera_find(scene, "plain"))->batch_count, 0);
}

static ettin_node ahead(ettin_scene *scene, const char *name) {
    return ettin_node_create(scene, &(ettin_node_desc){.name = name, .position = {0, 0, -9}});
}

static void what_was_described_can_be_edited_to_zero_and_saved(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    ettin_material *material = ettin_material_create(box->root, &(ettin_material_desc){0});
    ettin_material_desc surface = *ettin_material_describe(material);
    surface.base_color = (ettin_color){0};
    surface.alpha_cutoff = 0;
    assert_ok(ettin_material_edit(material, &surface));
    ettin_entity_create(scene, ahead(scene, "shadow"),
                        ettin_mesh_create_plane(box->root, 1, 1, NULL), material);

    const ettin_object torch =
        ettin_light_create(scene, ahead(scene, NULL), &(ettin_light_desc){ETTIN_LIGHT_SPOT});
    assert_ok(ettin_object_set_name(scene, torch, "torch"));
    ettin_light_desc light = light_named(scene, "torch").desc;
    light.color = (ettin_color){0};
    light.intensity = light.outer_angle = 0;
    assert_ok(ettin_light_edit(scene, torch, &light));

    const ettin_billboard puffs[] = {{.size = {1, 1}, .color.a = 1}, {.size = {1, 1}}};
    const ettin_object smoke = ettin_billboard_set_create(
        scene, ahead(scene, "smoke"), &(ettin_billboard_set_desc){.billboards = puffs, .count = 2});
    ettin_billboard puff = *ettin_billboard_set_describe(scene, smoke)->billboards;
    puff.color.a = 0;
    assert_ok(ettin_billboard_set_write(scene, smoke, 0, &puff, 1));

    ettin_node_create(scene, &(ettin_node_desc){.name = "gone", .literal = true});
    ettin_camera_create(scene, "plain", NULL);
    ettin_camera *blind =
        ettin_camera_create(scene, "blind", &(ettin_camera_desc){.visibility_mask = 4});
    ettin_camera_desc view = ettin_camera_describe(blind);
    view.visibility_mask &= ~4U;
    assert_ok(ettin_camera_edit(blind, &view));

    expect_zeros(scene);
    const path_text path = path_of(box, "zeros.scene");
    assert_ok(ettin_scene_save(scene, path.text));
    expect_zeros(load(box, path));
}

static void an_edit_that_starts_from_nothing_still_gets_the_defaults(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    ettin_material *material =
        ettin_material_create(box->root, &(ettin_material_desc){.literal = true});
    assert_ok(ettin_material_edit(material, &(ettin_material_desc){.metallic = 1}));
    assert_color_near(ettin_material_describe(material)->base_color, 1, 1, 1, 1);
    assert_near(ettin_material_describe(material)->alpha_cutoff, 0.5, 0);

    const ettin_object lamp =
        ettin_light_create(scene, ahead(scene, NULL), &(ettin_light_desc){.literal = true});
    ettin_light_state light;
    assert_ok(ettin_light_edit(scene, lamp, &(ettin_light_desc){0}));
    assert_ok(ettin_light_describe(scene, lamp, &light));
    assert_true(light.desc.intensity == 1 && light.desc.color.g == 1 && light.desc.range == 16);

    ettin_camera *camera = ettin_camera_create(scene, NULL, &(ettin_camera_desc){.literal = true});
    assert_false(camera_keeps(camera, lamp));
    assert_ok(ettin_camera_edit(camera, &(ettin_camera_desc){0}));
    assert_true(camera_keeps(camera, lamp));
}

static void a_files_zeros_are_passed_on(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load(
        box, put_format(box, "zeros.gltf",
                        "{'asset':{'version':'2.0'},'nodes':[{'name':'a','mesh':0,'scale':[0,0,0],"
                        "'extensions':{'KHR_lights_punctual':{'light':0}}}],"
                        "'extensions':{'KHR_lights_punctual':{'lights':[{'name':'off',"
                        "'type':'point','intensity':0}]}},"
                        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
                        "'accessors':[{'componentType':5126,'count':3,'type':'VEC3'}],"
                        "'materials':[{'alphaMode':'MASK','alphaCutoff':0,"
                        "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,0]}}]}"));
    const ettin_material_desc *material = material_on(scene, "a", 0);
    assert_true(material->alpha_mode == ETTIN_ALPHA_MASK && material->alpha_cutoff == 0);
    assert_true(material->base_color.r == 0 && material->base_color.a == 0);
    assert_near(light_named(scene, "off").desc.intensity, 0, 0);
    assert_vec3_near(ettin_node_scale(scene, node_named(scene, "a")), 0, 0, 0, 0);

    scene = load(box, put_format(box, "zeros.scene",
                                 "<scene formatVersion='1.1'><nodes><node name='a'><billboardSet>"
                                 "<billboard><colourDiffuse r='0' g='0' b='0' a='0'/></billboard>"
                                 "</billboardSet><light name='black'>"
                                 "<colourDiffuse r='0' g='0' b='0' a='0'/></light>"
                                 "</node></nodes></scene>"));
    assert_color_near(light_named(scene, "black").desc.color, 0, 0, 0, 0);
    assert_color_near(ettin_billboard_set_describe(scene, object_on(scene, "a"))->billboards->color,
                      0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(what_was_described_can_be_edited_to_zero_and_saved),
        FORMAT_TEST(an_edit_that_starts_from_nothing_still_gets_the_defaults),
        FORMAT_TEST(a_files_zeros_are_passed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
