// Textures and materials, and how long every kind of resource lives.
#include "content.h"

#include <stdio.h>

static const uint8_t two_pixels[8] = {1, 2, 3, 4, 5, 6, 7, 8};

static ettin_texture *make_texture(ettin_root *root) {
    return ettin_texture_create(root, &(ettin_texture_desc){"pair", 2, 1, two_pixels});
}

typedef struct {
    uint64_t ids[16];
    uint32_t count;
    ettin_root *root;
    ettin_material *to_edit;
    ettin_status edit_status, listen_status;
} obituary;

static void note_freed(void *user, uint64_t id) {
    obituary *freed = user;
    freed->ids[freed->count++] = id;
    if (!freed->to_edit) return;
    freed->edit_status = ettin_material_edit(freed->to_edit, NULL);
    freed->listen_status = ettin_root_add_resource_listener(freed->root, note_freed, freed);
}

static void a_texture_copies_what_it_is_given(void **state) {
    fixture *f = *state;
    char name[] = "bricks";
    uint8_t pixel[4] = {9, 8, 7, 6};
    const ettin_texture *texture = ettin_texture_create(
        f->root, &(ettin_texture_desc){name, 1, 1, pixel, .wrap_v = ETTIN_WRAP_MIRROR});
    name[0] = 't';
    pixel[0] = 0;
    const ettin_texture_desc *desc = ettin_texture_describe(texture);
    assert_string_equal(desc->name, "bricks");
    assert_int_equal(desc->pixels[0], 9);
    assert_int_equal(desc->wrap_v, ETTIN_WRAP_MIRROR);

    desc = ettin_texture_describe(ettin_texture_create(f->root, &(ettin_texture_desc){NULL, 4, 4}));
    assert_null(desc->pixels);
    assert_string_equal(desc->name, "");
}

static void a_texture_that_could_not_be_drawn_is_refused(void **state) {
    fixture *f = *state;
    const struct {
        ettin_texture_desc desc;
        ettin_status status;
        const char *words;
    } cases[] = {
        {{"thin", 0, 1}, ETTIN_INVALID, "\"thin\" has no pixels"},
        {{"low", 1, 0}, ETTIN_INVALID, "\"low\" has no pixels"},
        {{"wide", 16385, 1}, ETTIN_TOO_LARGE, "16385 by 1"},
        {{"tall", 1, 16385}, ETTIN_TOO_LARGE, "1 by 16385"},
        {{"u", 1, 1, .wrap_u = 3}, ETTIN_INVALID, "\"u\" has an unknown wrap"},
        {{"v", 1, 1, .wrap_v = 3}, ETTIN_INVALID, "\"v\" has an unknown wrap"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(ettin_texture_create(f->root, &cases[i].desc));
        assert_refused(f, cases[i].status, cases[i].words);
    }
    assert_null(ettin_texture_create(f->root, NULL));
    assert_refused(f, ETTIN_INVALID, "NULL");
}

// A format of two bytes: '#', and a letter that says how decoding goes.
static bool recognise_letter(const void *bytes, size_t size) {
    return size == 2 && *(const char *)bytes == '#';
}

static ettin_status measure_letter(ettin_root *root, const char *name, const void *bytes,
                                   size_t size, ettin_image *image) {
    (void)root, (void)name;
    *image = (ettin_image){((const char *)bytes)[size - 1] == 'w' ? 20000 : 3, 2};
    return ETTIN_OK;
}

static ettin_status decode_letter(ettin_root *root, const char *name, const void *bytes,
                                  size_t size, ettin_image *image) {
    const char letter = ((const char *)bytes)[size - 1];
    if (letter == 'd') return ettin_fail(root, ETTIN_BAD_FILE, "%s is damaged", name);
    if (letter != 'n') image->pixels = ettin_allocate(root, image->width * 2, 4);
    return ETTIN_OK;
}

static const ettin_image_codec letter_codec = {sizeof letter_codec, "letter", recognise_letter,
                                               measure_letter, decode_letter};

static void images_are_decoded_by_the_codec_that_knows_them(void **state) {
    fixture *f = *state;
    assert_null(ettin_texture_decode(f->root, "#g", 2, NULL));
    assert_refused(f, ETTIN_UNSUPPORTED, "no image codec");
    assert_ok(ettin_root_add_image_codec(f->root, &letter_codec));

    const char *path = "resource_test.letter";
    assert_ok(ettin_file_write(f->root, path, "#g", 2));
    const ettin_texture_desc *desc = ettin_texture_describe(
        ettin_texture_load(f->root, path, &(ettin_texture_desc){.nearest = true}));
    const ettin_texture *named = ettin_texture_load(f->root, path, &(ettin_texture_desc){"g"});
    remove(path);
    assert_string_equal(desc->name, path);
    assert_true(desc->width == 3 && desc->height == 2 && desc->nearest);
    assert_string_equal(ettin_texture_describe(named)->name, "g");

    ettin_image header;
    assert_ok(ettin_image_measure(f->root, NULL, "#d", 2, &header));
    assert_true(header.width == 3 && header.height == 2 && !header.pixels);

    assert_null(ettin_texture_load(f->root, path, NULL));
    assert_refused(f, ETTIN_NOT_FOUND, path);
    assert_null(ettin_texture_decode(f->root, "#d", 2, &(ettin_texture_desc){"moss"}));
    assert_refused(f, ETTIN_BAD_FILE, "moss is damaged");
    assert_null(ettin_texture_decode(f->root, "#n", 2, NULL));
    assert_refused(f, ETTIN_PLUGIN_FAULT, "\"letter\" gave no pixels");
    assert_null(ettin_texture_decode(f->root, "#w", 2, NULL));
    assert_refused(f, ETTIN_TOO_LARGE, "20000 by 2");
    assert_null(ettin_texture_decode(f->root, NULL, 2, NULL));
    assert_refused(f, ETTIN_INVALID, "NULL");
}

static void a_zeroed_material_is_white_and_matt(void **state) {
    fixture *f = *state;
    const ettin_material *materials[3] = {
        NULL, ettin_material_create(f->root, NULL),
        ettin_material_create(f->root, &(ettin_material_desc){0})};
    for (int i = 0; i < 3; i++) {
        const ettin_material_desc *desc = ettin_material_describe(materials[i]);
        assert_memory_equal(&desc->base_color, (&(ettin_color){1, 1, 1, 1}), sizeof(ettin_color));
        assert_near(desc->alpha_cutoff, 0.5, 0);
        assert_near(desc->smoothness, 0, 0);
        assert_string_equal(desc->name, "");
    }
    const ettin_material *black =
        ettin_material_create(f->root, &(ettin_material_desc){.base_color = {0, 0, 0, 1}});
    assert_near(ettin_material_describe(black)->base_color.r, 0, 0);
}

static void a_material_can_be_edited_from_its_own_description(void **state) {
    fixture *f = *state;
    ettin_texture *texture = make_texture(f->root);
    ettin_material *material =
        ettin_material_create(f->root, &(ettin_material_desc){"tiles", .emissive_map = texture});
    ettin_texture_destroy(texture);
    const ettin_resource_stamp before = ettin_material_stamp(material);

    assert_ok(ettin_material_edit(material, ettin_material_describe(material)));
    const ettin_material_desc *desc = ettin_material_describe(material);
    assert_string_equal(desc->name, "tiles");
    assert_memory_equal(ettin_texture_describe(desc->emissive_map)->pixels, two_pixels, 8);
    assert_int_equal(ettin_material_stamp(material).id, before.id);
    assert_true(ettin_material_stamp(material).revision > before.revision);
}

static void a_refused_edit_leaves_the_material_as_it_was(void **state) {
    fixture *f = *state;
    ettin_root *other = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true});
    ettin_texture *foreign = make_texture(other);
    const struct {
        ettin_material_desc desc;
        const char *words;
    } cases[] = {
        {{"a", .base_color.g = NAN}, "\"a\" has a value that is not finite"},
        {{.base_color_map = foreign}, "texture belongs to another root"},
        {{"b", .emissive.r = INFINITY}, "\"b\" has a value that is not finite"},
        {{.emissive_map = foreign}, "texture belongs to another root"},
        {{"c", .metallic = NAN}, "\"c\" has a value that is not finite"},
        {{.metallic_roughness_map = foreign}, "texture belongs to another root"},
        {{.alpha_mode = ETTIN_ALPHA_MULTIPLY + 1}, "unknown alpha mode"},
    };
    ettin_material *material = ettin_material_create(f->root, &(ettin_material_desc){"kept"});
    const uint32_t revision = ettin_material_stamp(material).revision;
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(ettin_material_edit(material, &cases[i].desc), ETTIN_INVALID);
        assert_refused(f, ETTIN_INVALID, cases[i].words);
        assert_null(ettin_material_create(f->root, &cases[i].desc));
    }
    assert_string_equal(ettin_material_describe(material)->name, "kept");
    assert_int_equal(ettin_material_stamp(material).revision, revision);
    ettin_root_destroy(other);
}

static void an_edited_material_moves_its_entities_in_the_next_cull(void **state) {
    fixture *f = *state;
    ettin_material *glass = ettin_material_create(f->root, NULL);
    ettin_entity_create(f->scene, add_node(f, 0, 0, -5), f->cube, glass);
    assert_false(ettin_camera_cull(f->camera)->batches[0].transparent);
    assert_ok(ettin_material_edit(glass, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND}));
    assert_true(ettin_camera_cull(f->camera)->batches[0].transparent);
}

static void a_resource_lives_while_anything_uses_it(void **state) {
    fixture *f = *state;
    obituary freed = {0};
    assert_ok(ettin_root_add_resource_listener(f->root, note_freed, &freed));
    ettin_texture *texture = make_texture(f->root);
    ettin_material *material =
        ettin_material_create(f->root, &(ettin_material_desc){.base_color_map = texture});
    ettin_mesh *mesh = ettin_mesh_create_box(f->root, unit_box, material);
    const ettin_object entity = ettin_entity_create(f->scene, add_node(f, 0, 0, -5), mesh, NULL);
    const uint64_t ids[] = {ettin_mesh_stamp(mesh).id, ettin_material_stamp(material).id,
                            ettin_texture_stamp(texture).id};
    ettin_texture_destroy(texture);
    ettin_material_destroy(material);
    ettin_mesh_destroy(mesh);
    ettin_mesh_destroy(mesh);
    assert_refused(f, ETTIN_STALE, "mesh has been destroyed already");
    assert_true(camera_keeps(f->camera, entity));
    assert_int_equal(freed.count, 0);

    assert_ok(ettin_object_destroy(f->scene, entity));
    assert_int_equal(freed.count, 0);
    assert_false(camera_keeps(f->camera, entity));
    assert_int_equal(freed.count, 3);
    assert_memory_equal(freed.ids, ids, sizeof ids);
    assert_true(ettin_texture_stamp(make_texture(f->root)).id > ids[0]);
    ettin_root_remove_resource_listener(f->root, note_freed, &freed);
}

static void listeners_hear_once_of_each_resource_until_they_are_removed(void **state) {
    (void)state;
    ettin_root *root = ettin_root_create(
        &(ettin_root_desc){.no_plugins_file = true, .logger = {scarcity_ignore_log}});
    obituary kept = {0}, removed = {0};
    assert_int_equal(ettin_root_add_resource_listener(root, NULL, NULL), ETTIN_INVALID);
    assert_ok(ettin_root_add_resource_listener(root, note_freed, &kept));
    assert_ok(ettin_root_add_resource_listener(root, note_freed, &removed));
    ettin_root_remove_resource_listener(root, note_freed, &removed);
    ettin_root_remove_resource_listener(root, NULL, &kept);

    // The material is older than one thing that it holds, and than one that holds it.
    ettin_material *material = ettin_material_create(root, NULL);
    ettin_texture *texture = make_texture(root);
    assert_ok(ettin_material_edit(material, &(ettin_material_desc){.base_color_map = texture}));
    assert_non_null(ettin_mesh_create_box(root, unit_box, material));
    ettin_texture_destroy(texture);
    ettin_material_destroy(material);
    ettin_root_destroy(root);
    assert_int_equal(kept.count, 3);
    assert_int_equal(removed.count, 0);
}

static void a_listener_cannot_edit(void **state) {
    fixture *f = *state;
    obituary freed = {.root = f->root, .to_edit = ettin_material_create(f->root, NULL)};
    assert_ok(ettin_root_add_resource_listener(f->root, note_freed, &freed));
    ettin_texture_destroy(make_texture(f->root));
    ettin_root_remove_resource_listener(f->root, note_freed, &freed);
    assert_int_equal(freed.edit_status, ETTIN_BUSY);
    assert_int_equal(freed.listen_status, ETTIN_BUSY);
}

static void null_resources_are_harmless(void **state) {
    (void)state;
    ettin_texture_destroy(NULL);
    ettin_root_remove_resource_listener(NULL, note_freed, NULL);
    assert_null(make_texture(NULL));
    assert_null(ettin_texture_decode(NULL, "#g", 2, NULL));
    assert_null(ettin_material_create(NULL, NULL));
    assert_null(ettin_mesh_create_box(NULL, unit_box, NULL));
    assert_null(ettin_texture_describe(NULL));
    assert_null(ettin_mesh_describe(NULL));
    assert_int_equal(ettin_mesh_stamp(NULL).id, 0);
    assert_int_equal(ettin_mesh_triangle_count(NULL), 0);
    assert_int_equal(ettin_mesh_lod_count(NULL), 0);
    assert_null(ettin_mesh_lod(NULL, 0).submeshes);
    assert_int_equal(ettin_material_edit(NULL, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_mesh_edit(NULL, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_mesh_set_lods(NULL, NULL, 0), ETTIN_INVALID);
    assert_int_equal(ettin_mesh_generate_lods(NULL, 1), ETTIN_INVALID);
    assert_int_equal(ettin_root_add_resource_listener(NULL, note_freed, NULL), ETTIN_INVALID);
}

static void make_one_of_each(scarcity *s) {
    ettin_root *root = s->f.root;
    scarcity_begin(s);
    ettin_texture *texture = make_texture(root);
    ettin_material *material =
        ettin_material_create(root, &(ettin_material_desc){.base_color_map = texture});
    const bool edited = ettin_material_edit(material, &(ettin_material_desc){"new"}) == ETTIN_OK;
    const ettin_mesh *ball = ettin_mesh_create_sphere(root, 1, 4, material);
    const ettin_mesh *cone = ettin_mesh_create_cylinder(root, 1, 0, 1, 4, material);
    const ettin_mesh *plane = ettin_mesh_create_plane(root, 1, 1, material);
    scarcity_end(s, texture && edited && ball && cone && plane);
    assert_string_equal(ettin_material_describe(material)->name, edited ? "new" : "");
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    under_scarcity(make_one_of_each);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_texture_copies_what_it_is_given),
        SCENE_TEST(a_texture_that_could_not_be_drawn_is_refused),
        SCENE_TEST(images_are_decoded_by_the_codec_that_knows_them),
        SCENE_TEST(a_zeroed_material_is_white_and_matt),
        SCENE_TEST(a_material_can_be_edited_from_its_own_description),
        SCENE_TEST(a_refused_edit_leaves_the_material_as_it_was),
        EVERY_MANAGER_TEST(an_edited_material_moves_its_entities_in_the_next_cull),
        SCENE_TEST(a_resource_lives_while_anything_uses_it),
        cmocka_unit_test(listeners_hear_once_of_each_resource_until_they_are_removed),
        SCENE_TEST(a_listener_cannot_edit),
        cmocka_unit_test(null_resources_are_harmless),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
