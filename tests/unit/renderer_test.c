// What the core checks and fills in for a render system, with one that only takes notes.
#include "support.h"

typedef struct {
    ettin_renderer base;
    uint32_t samples, calls;
    ettin_viewport viewport;
} notebook;

static ettin_renderer *create(ettin_root *root, const ettin_renderer_desc *desc) {
    notebook *notes = desc->samples == 13 ? NULL : ettin_allocate(root, 1, sizeof *notes);
    if (notes) notes->samples = desc->samples;
    return (ettin_renderer *)notes;
}

static void destroy(ettin_renderer *renderer) { ettin_free(renderer->root, renderer); }

static ettin_status note(ettin_renderer *renderer) {
    ((notebook *)renderer)->calls++;
    return ETTIN_OK;
}

static ettin_status begin_frame(ettin_renderer *renderer, uint32_t width, uint32_t height) {
    return width == 13 && height == 13 ? ETTIN_UNSUPPORTED : note(renderer);
}

static ettin_status draw_view(ettin_renderer *renderer, const ettin_render_view *view) {
    ((notebook *)renderer)->viewport = view->viewport;
    renderer->counts.draws++;
    return note(renderer);
}

static ettin_status draw_overlay(ettin_renderer *renderer, const ettin_overlay_vertex *vertices,
                                 uint32_t count, const ettin_texture *texture) {
    (void)vertices, (void)count, (void)texture;
    return note(renderer);
}

static ettin_status read_pixels(ettin_renderer *renderer, uint8_t *pixels) {
    *pixels = 7;
    return note(renderer);
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_render_system system = {sizeof system, "notebook",  create,
                                               destroy,       begin_frame, draw_view,
                                               draw_overlay,  note,        read_pixels};
    (void)state;
    return ettin_root_add_render_system(root, &system);
}

static const ettin_plugin plugin = {ETTIN_ABI_MAJOR, ETTIN_ABI_MINOR, sizeof plugin, "Notes",
                                    install};

static ettin_renderer *open_notebook(const fixture *f) {
    assert_ok(ettin_root_install_plugin(f->root, &plugin));
    ettin_renderer *renderer = ettin_renderer_create(f->root, NULL);
    assert_non_null(renderer);
    return renderer;
}

static void a_missing_render_system_is_named_beside_those_there_are(void **state) {
    (void)state;
    ettin_root *root = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true});
    assert_null(ettin_renderer_create(root, NULL));
    assert_contains(ettin_root_last_error(root).message, "RenderSystem_GL");
    assert_ok(ettin_root_install_plugin(root, &plugin));
    assert_null(ettin_renderer_create(root, &(ettin_renderer_desc){.render_system = "Vulkan"}));
    assert_contains(ettin_root_last_error(root).message, "\"Vulkan\"; there are: notebook");
    ettin_root_destroy(root);
}

static void a_plugin_is_in_use_only_while_its_renderer_lives(void **state) {
    const fixture *f = *state;
    ettin_renderer *renderer = open_notebook(f);
    assert_null(ettin_renderer_create(f->root, &(ettin_renderer_desc){"notebook", .samples = 13}));
    assert_contains(ettin_root_last_error(f->root).message, "\"notebook\" made no renderer");
    assert_int_equal(ettin_root_unload_plugin(f->root, "Notes"), ETTIN_BUSY);
    ettin_renderer_destroy(renderer);
    assert_ok(ettin_root_unload_plugin(f->root, "Notes"));
}

static void defaults_are_filled_in_and_counts_start_each_frame_at_zero(void **state) {
    const fixture *f = *state;
    ettin_renderer *renderer = open_notebook(f);
    const notebook *notes = (notebook *)renderer;
    ettin_render_view view = {f->camera, ettin_camera_cull(f->camera)};
    assert_int_equal(notes->samples, 4);
    assert_ok(ettin_renderer_begin_frame(renderer, 30, 20));
    assert_ok(ettin_renderer_draw_view(renderer, &view));
    assert_true(notes->viewport.width == 30 && notes->viewport.height == 20);

    view.target = ettin_texture_create(f->root, &(ettin_texture_desc){.width = 8, .height = 4});
    assert_ok(ettin_renderer_draw_view(renderer, &view));
    assert_true(notes->viewport.width == 8 && notes->viewport.height == 4);
    assert_int_equal(renderer->counts.draws, 2);
    assert_ok(ettin_renderer_begin_frame(renderer, 30, 20));
    assert_int_equal(renderer->counts.draws, 0);
    ettin_renderer_destroy(renderer);
}

static void calls_out_of_order_are_refused(void **state) {
    const fixture *f = *state;
    ettin_renderer *renderer = open_notebook(f);
    const ettin_render_view view = {f->camera, ettin_camera_cull(f->camera)};
    uint8_t pixel[4] = {0};
    assert_int_equal(ettin_renderer_begin_frame(renderer, 13, 13), ETTIN_UNSUPPORTED);
    assert_int_equal(ettin_renderer_draw_view(renderer, &view), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_draw_overlay(renderer, NULL, 0, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_end_frame(renderer), ETTIN_INVALID);
    assert_contains(f->log, "ettin_renderer_begin_frame");

    assert_ok(ettin_renderer_begin_frame(renderer, 1, 1));
    assert_int_equal(ettin_renderer_read_pixels(renderer, pixel), ETTIN_INVALID);
    assert_ok(ettin_renderer_draw_overlay(renderer, NULL, 0, NULL));
    assert_ok(ettin_renderer_end_frame(renderer));
    assert_int_equal(ettin_renderer_read_pixels(renderer, NULL), ETTIN_INVALID);
    assert_ok(ettin_renderer_read_pixels(renderer, pixel));
    assert_int_equal(pixel[0], 7);
    assert_int_equal(((notebook *)renderer)->calls, 4);
    ettin_renderer_destroy(renderer);
}

static void bad_arguments_never_reach_the_render_system(void **state) {
    const fixture *f = *state;
    ettin_renderer *renderer = open_notebook(f);
    assert_int_equal(ettin_renderer_begin_frame(renderer, 0, 1), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_begin_frame(renderer, 1, 0), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_begin_frame(renderer, 1, 16385), ETTIN_TOO_LARGE);
    assert_int_equal(ettin_renderer_begin_frame(renderer, 16385, 1), ETTIN_TOO_LARGE);
    assert_ok(ettin_renderer_begin_frame(renderer, 1, 1));

    ettin_camera *camera = f->camera;
    const ettin_queue *queue = ettin_camera_cull(camera);
    const ettin_debug_vertex vertices[3] = {0};
    const uint8_t black[4] = {0};
    ettin_texture *image = ettin_texture_create(f->root, &(ettin_texture_desc){NULL, 1, 1, black});
    const ettin_render_view views[] = {
        {camera},
        {NULL, queue},
        {camera, queue, .viewport = {1, 0, 0, 0}},
        {camera, queue, .viewport = {0, 1, 5, -5}},
        {camera, queue, .viewport = {0, 0, 16385, 5}},
        {camera, queue, .viewport = {0, 0, 0, 5}},
        {camera, queue, .viewport = {0, 0, 5, 16385}},
        {camera, queue, .target = image},
        {camera, queue, .shadow_distance = NAN},
        {camera, queue, .shadow_distance = -1},
        {camera, queue, .line_vertex_count = 2},
        {camera, queue, .lines = vertices, .line_vertex_count = 3},
        {camera, queue, .triangles = vertices, .triangle_vertex_count = 2},
    };
    for (size_t i = 0; i < sizeof views / sizeof *views; i++)
        assert_int_equal(ettin_renderer_draw_view(renderer, &views[i]), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_draw_view(renderer, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_draw_overlay(renderer, NULL, 3, NULL), ETTIN_INVALID);
    assert_int_equal(((notebook *)renderer)->calls, 1);
    ettin_renderer_destroy(renderer);
}

static void what_belongs_elsewhere_is_refused(void **state) {
    const fixture *f = *state;
    ettin_renderer *renderer = open_notebook(f);
    ettin_root *other = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true});
    ettin_camera *foreign = ettin_camera_create(ettin_scene_create(other, "flat"), NULL, NULL);
    const ettin_queue *foreign_queue = ettin_camera_cull(foreign);
    ettin_texture *image =
        ettin_texture_create(other, &(ettin_texture_desc){.width = 1, .height = 1});
    assert_ok(ettin_renderer_begin_frame(renderer, 1, 1));
    ettin_render_view view = {foreign, foreign_queue};
    assert_int_equal(ettin_renderer_draw_view(renderer, &view), ETTIN_STALE);
    view.camera = f->camera;
    assert_int_equal(ettin_renderer_draw_view(renderer, &view), ETTIN_STALE);
    view = (ettin_render_view){f->camera, ettin_camera_cull(f->camera), .target = image};
    assert_int_equal(ettin_renderer_draw_view(renderer, &view), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_draw_overlay(renderer, NULL, 0, image), ETTIN_INVALID);
    ettin_root_destroy(other);
    ettin_renderer_destroy(renderer);
}

static void no_renderer_is_an_error_and_not_a_crash(void **state) {
    (void)state;
    assert_null(ettin_renderer_create(NULL, NULL));
    assert_int_equal(ettin_renderer_begin_frame(NULL, 1, 1), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_end_frame(NULL), ETTIN_INVALID);
    assert_int_equal(ettin_renderer_read_pixels(NULL, NULL), ETTIN_INVALID);
    ettin_renderer_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_missing_render_system_is_named_beside_those_there_are),
        SCENE_TEST(a_plugin_is_in_use_only_while_its_renderer_lives),
        SCENE_TEST(defaults_are_filled_in_and_counts_start_each_frame_at_zero),
        SCENE_TEST(calls_out_of_order_are_refused),
        SCENE_TEST(bad_arguments_never_reach_the_render_system),
        SCENE_TEST(what_belongs_elsewhere_is_refused),
        SCENE_TEST(no_renderer_is_an_error_and_not_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
