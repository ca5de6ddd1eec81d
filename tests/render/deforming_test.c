// Morph targets and vertices with eight joints, as pixels.
#include "studio.h"

static const ettin_vec3 right[] = {{4, 0, 0}, {4, 0, 0}, {4, 0, 0}, {4, 0, 0}};
static const ettin_vec3 up[] = {{0, 4, 0}, {0, 4, 0}, {0, 4, 0}, {0, 4, 0}};
static const ettin_vec3 out[] = {{0, 0, 3}, {0, 0, 3}, {0, 0, 3}, {0, 0, 3}};

// Its targets move it right, turn its normals right, and move it up, which is the default.
static ettin_mesh *make_slider(studio *s, ettin_material *material) {
    ettin_submesh square = square_submesh(material);
    square.normals = out;
    square.morphs = (const ettin_morph[]){{right}, {NULL, right}, {up}};
    return ettin_mesh_create(s->root,
                             &(ettin_mesh_desc){"", &square, 1, NULL, 3, (const float[]){0, 0, 1}});
}

static ettin_object add_slider(studio *s, ettin_mesh *mesh, float z) {
    return ettin_node_first_object(s->scene, add_mesh(s, mesh, (ettin_vec3){0, 0, z}, 1));
}

static void each_instance_has_its_own_weights(void **state) {
    studio *s = *state;
    ettin_mesh *mesh =
        make_slider(s, make_material(s, (ettin_material_desc){.specular_glossiness = true}));
    const ettin_object gone = add_slider(s, mesh, -12), far = add_slider(s, mesh, -11);
    const ettin_object near = add_slider(s, mesh, -9);
    add_slider(s, mesh, -10);
    assert_ok(ettin_entity_set_morph_weights(s->scene, far, (const float[]){1, 1, 0}, 3));
    assert_ok(ettin_entity_set_morph_weights(s->scene, near, (const float[]){-1, 0, -1}, 3));
    add_sun(s, 0.5F, (ettin_vec3){0, 0, -1});
    const ettin_queue *queue = ettin_camera_cull(s->camera);
    assert_ok(ettin_object_destroy(s->scene, gone));
    shoot_views(s, &(ettin_render_view){.queue = queue}, 1);
    assert_int_equal(s->renderer->counts.draws, 1);
    assert_grey(seen_at(s, 0, 4, -10), encode(0.5));
    assert_grey(seen_at(s, 4, 0, -11), encode(0.3));
    assert_grey(seen_at(s, -4, -4, -9), encode(0.5));
    assert_grey(seen_at(s, 0, 0, -10), 0);
}

static void a_shadow_is_of_the_morphed_shape(void **state) {
    studio *s = *state;
    add_slider(s, make_slider(s, NULL), 5);
    add_square(s, NULL, (ettin_vec3){0, 0, -10}, 8);
    add_sun(s, 0.5F, (ettin_vec3){0, 0, -1});
    shoot(s);
    assert_grey(seen_at(s, 0, 4, -10), 0);
    assert_in_range(seen_at(s, 0, 0, -10).g, 120, 255);
}

// Its last joint, which has a quarter of each vertex, is 16 to the right. All are twice the size.
static void eight_joints_move_a_vertex_after_its_morphs(void **state) {
    studio *s = *state;
    ettin_node joints[8];
    for (int i = 0; i < 8; i++)
        joints[i] = add_mesh(s, NULL, (ettin_vec3){i < 7 ? 0 : 16, 0, -20}, 2);
    const ettin_influence first = {{0, 1, 2, 3}, {1, 1, 1, 1}};
    const ettin_influence more = {{4, 5, 6, 7}, {0.1F, 0.1F, 0.1F, 0.25F}};
    ettin_mesh *mesh = make_slider(s, make_unlit(s, white));
    ettin_mesh_desc desc = *ettin_mesh_describe(mesh);
    ettin_submesh square = *desc.submeshes;
    square.influences = (const ettin_influence[]){first, first, first, first};
    square.more_influences = (const ettin_influence[]){more, more, more, more};
    desc.submeshes = &square;
    assert_ok(ettin_mesh_edit(mesh, &desc));
    ettin_entity_create_skinned(s->scene, joints[0], mesh, NULL,
                                &(ettin_skin_desc){joints, NULL, 8});
    shoot(s);
    assert_grey(seen_at(s, 2.5F, 9.5F, -20), 255);
    assert_grey(seen_at(s, 5.5F, 6.5F, -20), 255);
    assert_grey(seen_at(s, 1.5F, 8, -20), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_instance_has_its_own_weights),
        STUDIO_TEST(a_shadow_is_of_the_morphed_shape),
        STUDIO_TEST(eight_joints_move_a_vertex_after_its_morphs),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
