// A material's further maps, and how each lies on a surface.
#include "studio.h"

static const ettin_vec3 ahead = {0, 0, -10};
static const pixel dark_and_light[] = {{0, 0, 0, 255}, {255, 255, 255, 255}};

static ettin_texture *make_flat(studio *s, uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
    return make_texture(s, 1, 1, &(pixel){r, g, b, a});
}

static void each_map_has_its_own_coordinates_and_transform(void **state) {
    studio *s = *state;
    ettin_texture *halves = make_texture(s, 2, 1, dark_and_light);
    ettin_material_desc desc = {.base_color_map = halves, .detail_map = halves, .unlit = true};
    desc.mappings[ETTIN_MAP_BASE_COLOR] = (ettin_mapping){.transform = {{-1, 0, 1}, {0, 1, 0}}};
    desc.mappings[ETTIN_MAP_DETAIL] = (ettin_mapping){ETTIN_BY_SECOND_UVS, .strength = 0.5F};
    ettin_submesh square = square_submesh(make_material(s, desc));
    square.second_uvs = (const ettin_vec2[]){{0, 0}, {0, 0}, {1, 0}, {1, 0}};
    add_mesh(s, make_mesh(s, square), ahead, 8);
    shoot(s);
    assert_grey(seen_at(s, -4, 4, -10), encode(0.5));
    assert_grey(seen_at(s, -4, -4, -10), 0);
    assert_grey(seen_at(s, 4, 4, -10), 0);
}

static void a_light_map_replaces_the_ambient_and_falls_back_on_the_first_coordinates(void **state) {
    studio *s = *state;
    set_ambient(s, 0.3F);
    for (int unlit = 0; unlit < 2; unlit++) {
        ettin_material_desc desc = {.base_color = {0.25F, 0.25F, 0.25F, 1},
                                    .light_map = make_texture(s, 2, 1, dark_and_light),
                                    .specular_glossiness = true,
                                    .unlit = unlit};
        desc.mappings[ETTIN_MAP_LIGHT] = (ettin_mapping){ETTIN_BY_SECOND_UVS, .strength = 2};
        const ettin_node node = add_square(s, make_material(s, desc), ahead, 8);
        shoot(s);
        assert_grey(seen_at(s, -4, 0, -10), 0);
        assert_grey(seen_at(s, 4, 0, -10), encode(0.5));
        assert_ok(ettin_node_destroy(s->scene, node));
    }
}

static void a_sphere_map_follows_the_camera(void **state) {
    studio *s = *state;
    const pixel ball[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {9, 9, 9, 255}};
    ettin_material_desc desc = {.base_color_map = make_texture(s, 2, 2, ball), .unlit = true};
    desc.mappings[ETTIN_MAP_BASE_COLOR].lookup = ETTIN_BY_SPHERE;
    add_mesh(s, ettin_mesh_create_sphere(s->root, 6, 32, make_material(s, desc)), ahead, 1);
    look(s, (ettin_vec3){10, 0, -10}, ahead);
    shoot(s);
    assert_pixel(s->shot.rows[40][40], 255, 0, 0);
    assert_pixel(s->shot.rows[40][88], 0, 255, 0);
    assert_pixel(s->shot.rows[88][40], 0, 0, 255);
}

static void an_occlusion_map_dims_the_ambient_light_and_not_the_sun(void **state) {
    studio *s = *state;
    ettin_material_desc desc = {.occlusion_map = make_texture(s, 2, 1, dark_and_light),
                                .specular_glossiness = true};
    desc.mappings[ETTIN_MAP_OCCLUSION].strength = 0.5F;
    add_square(s, make_material(s, desc), ahead, 8);
    set_ambient(s, 0.3F);
    add_sun(s, 0.2F, ahead);
    shoot(s);
    const double ambient = 0.3 * (1 + 0.4 * 0.17);
    assert_grey(seen_at(s, 4, 0, -10), encode(0.2 + ambient));
    assert_grey(seen_at(s, -4, 0, -10), encode(0.2 + ambient / 2));
}

// The map leans right and up, by 0.48 and 0.6. The sun's side of a mirrored square is the other.
static void a_normal_map_tilts_alike_with_or_without_tangents(void **state) {
    studio *s = *state;
    const ettin_vec3 out = {0, 0, 1};
    const ettin_tangent right = {{1, 0, 0}, 1};
    ettin_material *material =
        make_material(s, (ettin_material_desc){.normal_map = make_flat(s, 189, 204, 209, 255),
                                               .specular_glossiness = true,
                                               .two_sided = true});
    const ettin_node sun = ettin_object_node(s->scene, add_sun(s, 0.5F, ahead));
    for (int variant = 0; variant < 12; variant++) {
        ettin_submesh square = square_submesh(material);
        const ettin_vec3 normals[] = {out, out, out, out};
        const ettin_tangent tangents[] = {right, right, right, right};
        square.normals = variant % 3 ? normals : NULL;
        square.tangents = variant % 3 == 2 ? tangents : NULL;
        const float x = variant / 3 % 2 ? -1 : 1, side = variant / 6 ? -1 : 1;
        const ettin_node node = add_mesh(s, make_mesh(s, square), ahead, 1);
        assert_ok(ettin_node_set_scale(s->scene, node, (ettin_vec3){8 * x, 8, 8}));
        look(s, (ettin_vec3){0, 0, -10 + 10 * side}, ahead);
        const ettin_vec3 shine = {-0.48F * x * side, -0.6F * side, -0.64F * side};
        assert_ok(ettin_node_look_at(s->scene, sun, shine, (ettin_vec3){0}));
        shoot(s);
        assert_grey(seen_at(s, 0, 0, -10), encode(0.5));
        assert_ok(ettin_node_destroy(s->scene, node));
    }
}

static void specular_gold_looks_as_metallic_gold_does(void **state) {
    studio *s = *state;
    const ettin_color gold = {1, 0.5029F, 0.2159F, 1};
    ettin_material *material = make_material(
        s, (ettin_material_desc){.base_color = gold, .metallic = 1, .smoothness = 0.6F});
    add_mesh(s, ettin_mesh_create_sphere(s->root, 6, 32, material), ahead, 1);
    add_sun(s, 1, (ettin_vec3){-1, -1, -2});
    set_ambient(s, 0.4F);
    shoot(s);
    const picture metallic = s->shot;
    assert_true(seen_at(s, 0, 0, -4).r > 100);

    const ettin_material_desc desc = {.base_color = {0, 0, 0, 1},
                                      .smoothness = 1,
                                      .specular_map = make_flat(s, 255, 188, 128, 153),
                                      .specular_glossiness = true,
                                      .specular = white};
    assert_ok(ettin_material_edit(material, &desc));
    shoot(s);
    assert_int_equal(count_differences(&s->shot, &metallic, 2), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_map_has_its_own_coordinates_and_transform),
        STUDIO_TEST(a_light_map_replaces_the_ambient_and_falls_back_on_the_first_coordinates),
        STUDIO_TEST(a_sphere_map_follows_the_camera),
        STUDIO_TEST(an_occlusion_map_dims_the_ambient_light_and_not_the_sun),
        STUDIO_TEST(a_normal_map_tilts_alike_with_or_without_tangents),
        STUDIO_TEST(specular_gold_looks_as_metallic_gold_does),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
