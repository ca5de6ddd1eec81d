// Uploads that are spread over frames.
#include "studio.h"

enum { TEXTURE_SIDE = 256, BUDGET = 30000 };

// Each call makes new resources, with the same contents.
static ettin_prefab *create_chunk(studio *s) {
    static pixel pixels[TEXTURE_SIDE * TEXTURE_SIDE];
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++)
        pixels[i] = (pixel){(uint8_t)i, (uint8_t)(i / TEXTURE_SIDE), (uint8_t)(i * 37), 255};
    ettin_texture *texture = make_texture(s, TEXTURE_SIDE, TEXTURE_SIDE, pixels);
    ettin_material *material =
        make_material(s, (ettin_material_desc){.base_color_map = texture, .unlit = true});
    const ettin_node node = add_mesh(s, ettin_mesh_create_sphere(s->root, 1, 96, material),
                                     (ettin_vec3){1.5F, 0, -2}, 1);
    assert_ok(ettin_scene_split_meshes(s->scene, node));
    ettin_prefab *prefab = ettin_prefab_create(s->scene, node);
    assert_ok(ettin_node_destroy(s->scene, node));
    return prefab;
}

// Returns how many frames it took, if that is fewer than `most`.
static int preload(studio *s, const ettin_prefab *prefab, int most) {
    int frames = 0;
    for (bool ready = false; !ready && frames < most; frames++) {
        assert_ok(ettin_renderer_begin_frame(s->renderer, SIDE, SIDE));
        assert_ok(ettin_renderer_preload(s->renderer, prefab, BUDGET, &ready));
        assert_ok(ettin_renderer_end_frame(s->renderer));
    }
    return frames;
}

static void shoot_instance(studio *s, ettin_prefab *prefab) {
    const ettin_node top = ettin_prefab_instantiate(s->scene, prefab, (ettin_node){0});
    shoot(s);
    assert_ok(ettin_node_destroy(s->scene, top));
    ettin_prefab_destroy(prefab);
}

static void a_prefab_looks_the_same_however_much_of_it_was_preloaded(void **state) {
    studio *s = *state;
    static const picture black;
    static picture expected;
    shoot_instance(s, create_chunk(s));
    expected = s->shot;
    assert_true(count_differences(&expected, &black, 0) > 1000);

    ettin_prefab *whole = create_chunk(s);
    const int frames = preload(s, whole, 1000);
    assert_in_range(frames, 4 * TEXTURE_SIDE * TEXTURE_SIDE / BUDGET + 5, 100);
    assert_int_equal(preload(s, whole, 1000), 1);
    shoot_instance(s, whole);
    assert_int_equal(count_differences(&expected, &s->shot, 0), 0);

    for (int most = 1; most < frames; most += 3) {
        ettin_prefab *prefab = create_chunk(s);
        preload(s, prefab, most);
        shoot_instance(s, prefab);
        assert_int_equal(count_differences(&expected, &s->shot, 0), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_prefab_looks_the_same_however_much_of_it_was_preloaded),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
