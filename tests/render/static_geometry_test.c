// Static geometry, as pixels.
#include "studio.h"

static void merging_does_not_change_the_picture(void **state) {
    studio *s = *state;
    random_source random = {11};
    ettin_material *checks = make_material(
        s, (ettin_material_desc){.base_color_map = make_texture(
                                     s, 2, 1, (pixel[]){{255, 0, 0, 255}, {255, 255, 0, 255}}),
                                 .smoothness = 0.5F,
                                 .two_sided = true});
    ettin_mesh *meshes[] = {ettin_mesh_create_sphere(s->root, 1, 12, NULL),
                            ettin_mesh_create_cylinder(s->root, 1, 0, 2, 8, checks),
                            make_mesh(s, square_submesh(checks)),
                            make_mesh(s, square_submesh(NULL))};
    set_ambient(s, 0.1F);
    add_sun(s, 0.8F, (ettin_vec3){-1, -2, -3});
    static const picture black;

    // Under this parent they are sheared, and their own scales mirror half of them.
    const ettin_node top = ettin_node_create(
        s->scene, &(ettin_node_desc){.position = {0, 0, -14}, .scale = {1.5F, 1, 0.5F}});
    for (int i = 0; i < 80; i++) {
        ettin_node_desc desc = {.parent = top, .mesh = meshes[i % 4]};
        desc.position = random_vec3(&random, 9);
        desc.orientation = random_quat(&random);
        desc.scale = random_vec3(&random, 3);
        ettin_node_create(s->scene, &desc);
    }
    shoot(s);
    const picture separate = s->shot;
    assert_true(count_differences(&separate, &black, 0) > SIDE * SIDE / 4);

    ettin_static_geometry *geometry = ettin_static_geometry_create(s->scene, 10);
    assert_ok(ettin_static_geometry_add_subtree(geometry, top));
    assert_ok(ettin_static_geometry_build(geometry));
    assert_ok(ettin_node_destroy(s->scene, top));
    shoot(s);
    // Rounding can move an edge across a sample.
    assert_in_range(count_differences(&s->shot, &separate, 2), 0, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {STUDIO_TEST(merging_does_not_change_the_picture)};
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
