// Tints, as pixels.
#include "studio.h"

static void each_instance_of_one_draw_has_its_own_tint(void **state) {
    studio *s = *state;
    ettin_mesh *square = make_mesh(s, square_submesh(make_unlit(s, white)));
    const ettin_color tints[] = {red, white, {0, 1, 0, 0}, blue};
    const ettin_vec3 places[] = {{-20, 0, -40}, {0, 0, -5}, {10, 0, -20}, {0, 5, -10}};
    for (int i = 0; i < 4; i++)
        assert_ok(ettin_node_set_tint(s->scene, add_mesh(s, square, places[i], 1), tints[i]));
    shoot(s);
    assert_int_equal(s->renderer->counts.draws, 1);
    for (int i = 0; i < 4; i++)
        assert_pixel(seen_at(s, places[i].x, places[i].y, places[i].z), encode(tints[i].r),
                     encode(tints[i].g), encode(tints[i].b));

    static picture apart;
    apart = s->shot;
    ettin_static_geometry *geometry = ettin_static_geometry_create(s->scene, 1000);
    assert_ok(ettin_static_geometry_add_subtree(geometry, (ettin_node){0}));
    assert_ok(ettin_static_geometry_build(geometry));
    shoot(s);
    assert_int_equal(count_differences(&apart, &s->shot, 1), 0);
}

static void skins_and_billboards_are_tinted_and_only_glass_fades(void **state) {
    studio *s = *state;
    ettin_material *paint = make_unlit(s, white);
    const ettin_node joint = add_mesh(s, NULL, (ettin_vec3){-3, 0, -8}, 1);
    ettin_entity_create_skinned(s->scene, joint, make_mesh(s, square_submesh(paint)), NULL,
                                &(ettin_skin_desc){&joint, NULL, 1});
    const ettin_node sign = add_mesh(s, NULL, (ettin_vec3){3, 0, -8}, 1);
    const ettin_billboard billboard = {.size = {2, 2}, .color = white};
    ettin_billboard_set_create(
        s->scene, sign,
        &(ettin_billboard_set_desc){.material = paint, .billboards = &billboard, .count = 1});
    ettin_material_desc desc = {
        .base_color = white, .unlit = true, .alpha_mode = ETTIN_ALPHA_BLEND};
    const ettin_node glass = add_square(s, make_material(s, desc), (ettin_vec3){0, 3, -8}, 1);
    desc.alpha_mode = ETTIN_ALPHA_MASK;
    const ettin_node leaf = add_square(s, make_material(s, desc), (ettin_vec3){0, -3, -8}, 1);

    const ettin_node nodes[] = {joint, sign, glass, leaf};
    for (int i = 0; i < 4; i++)
        assert_ok(ettin_node_set_tint(s->scene, nodes[i], (ettin_color){0, 1, 0, 0.25F}));
    shoot(s);
    assert_pixel(seen_at(s, -3, 0, -8), 0, 255, 0);
    assert_pixel(seen_at(s, 3, 0, -8), 0, 255, 0);
    assert_pixel(seen_at(s, 0, 3, -8), 0, encode(0.25), 0);
    assert_pixel(seen_at(s, 0, -3, -8), 0, 255, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_instance_of_one_draw_has_its_own_tint),
        STUDIO_TEST(skins_and_billboards_are_tinted_and_only_glass_fades),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
