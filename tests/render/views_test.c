// Viewports, mirrors, debug shapes, the overlay and the window, as pixels.
#include "studio.h"

#include <glad/gl.h>
#include <string.h>

static const ettin_vec3 ahead = {0, 0, -10};

static void each_viewport_shows_its_own_camera(void **state) {
    studio *s = *state;
    add_square(s, make_unlit(s, red), (ettin_vec3){0, 0, -1}, 5);
    add_square(s, make_unlit(s, green), ahead, 2);
    ettin_camera *further =
        ettin_camera_create(s->scene, NULL, &(ettin_camera_desc){.pose = {{0, 0, -2}}});
    shoot_views(s,
                (ettin_render_view[]){{.viewport = {0, 0, SIDE, 100}},
                                      {further, .viewport = {64, 0, 64, 64}}},
                2);
    assert_pixel(s->shot.rows[32][63], 255, 0, 0);
    assert_pixel(s->shot.rows[64][96], 255, 0, 0);
    assert_pixel(s->shot.rows[32][96], 0, 255, 0);
    assert_grey(s->shot.rows[63][64], 0);
    assert_grey(s->shot.rows[100][10], 0);
}

static void a_mirror_shows_what_is_above_it_and_not_what_is_below(void **state) {
    studio *s = *state;
    ettin_texture *image =
        ettin_texture_create(s->root, &(ettin_texture_desc){.width = 100, .height = 100});
    ettin_material *glass = make_material(
        s, (ettin_material_desc){.base_color_map = image, .unlit = true, .screen_mapped = true});
    add_mesh(s, ettin_mesh_create_plane(s->root, 40, 40, glass), ahead, 1);
    add_square(s, make_unlit(s, red), (ettin_vec3){3, 5, -10}, 1);
    add_square(s, make_unlit(s, green), (ettin_vec3){-3, 0, -10}, 1.5F);
    look(s, (ettin_vec3){0, 2, 0}, (ettin_vec3){0, 2, -1});

    ettin_camera_desc desc = ettin_camera_describe(s->camera);
    desc.reflection = desc.clip = (ettin_plane){{0, 1, 0}, 0};
    ettin_camera *reflected = ettin_camera_create(s->scene, NULL, &desc);
    shoot_views(s, (ettin_render_view[]){{reflected, .target = image}, {0}}, 2);
    assert_pixel(seen_at(s, 3, 5, -10), 255, 0, 0);
    assert_pixel(seen_at(s, 3, -5, -10), 255, 0, 0);
    assert_pixel(seen_at(s, -3, -1, -10), 0, 255, 0);
    assert_grey(seen_at(s, -3, -5, -10), 0);

    shoot_views(s, &(ettin_render_view){reflected}, 1);
    assert_pixel(seen_at(s, -3, -1, -10), 0, 255, 0);
    assert_grey(seen_at(s, -3, 1, -10), 0);
}

static void a_programs_own_matrices_draw_as_the_lens_does(void **state) {
    studio *s = *state;
    add_floor(s, -2);
    add_block(s, NULL, ahead, (ettin_vec3){2, 2, 2});
    add_sun(s, 0.5F, (ettin_vec3){1, -1, -0.2F});
    set_ambient(s, 0.1F);
    const ettin_lens lenses[] = {
        {.shift = {0.3F, 0}, .far_clip = 100},
        {.orthographic = true, .height = 20, .near_clip = 1, .far_clip = 60}};
    for (int i = 0; i < 2 * 3; i++) {
        const ettin_depth_range range = (ettin_depth_range)(i % 3);
        assert_ok(ettin_camera_set_matrices(s->camera, NULL, NULL, range));
        set_lens(s, lenses[i / 3]);
        look(s, (ettin_vec3){6, 7, 3}, ahead);
        shoot_views(s, &(ettin_render_view){.shadow_distance = 50}, 1);
        const picture by_lens = s->shot;

        ettin_camera_view view;
        assert_ok(ettin_camera_get_view(s->camera, range, &view));
        assert_ok(ettin_camera_set_matrices(s->camera, &view.view, &view.projection, range));
        shoot_views(s, &(ettin_render_view){.shadow_distance = 50}, 1);
        assert_in_range(count_differences(&s->shot, &by_lens, 8), 0, 20);
    }
}

static void debug_shapes_lie_on_surfaces_and_hide_behind_them(void **state) {
    studio *s = *state;
    add_square(s, make_unlit(s, blue), ahead, 5);
    const float y = -10.0F / SIDE; // the middle of a row of pixels
    const ettin_debug_vertex lines[] = {{{-9, y, -10}, red},
                                        {{9, y, -10}, red},
                                        {{-y * 2, -18, -20}, red},
                                        {{-y * 2, 18, -20}, red}};
    const ettin_color tint = {0, 1, 0, 0.5F};
    const ettin_debug_vertex triangle[] = {
        {{1, 1, -10}, tint}, {{1, 4, -10}, tint}, {{4, 1, -10}, tint}};
    shoot_views(s,
                &(ettin_render_view){.lines = lines,
                                     .triangles = triangle,
                                     .line_vertex_count = 4,
                                     .triangle_vertex_count = 3},
                1);
    assert_pixel(seen_at(s, -3, y, -10), 255, 0, 0);
    assert_pixel(seen_at(s, -y, 7, -10), 255, 0, 0);
    assert_pixel(seen_at(s, -y, 3, -10), 0, 0, 255);
    assert_pixel(seen_at(s, 2, 2, -10), 0, encode(0.5), encode(0.5));
}

static void the_overlay_is_blended_over_the_views_in_pixels(void **state) {
    studio *s = *state;
    add_square(s, make_unlit(s, blue), (ettin_vec3){0, 0, -0.11F}, 5);
    const ettin_color tint = {1, 0, 0, 0.5F};
    const ettin_overlay_vertex plain[] = {
        {{0, 0}, .color = tint}, {{40, 0}, .color = tint}, {{0, 40}, .color = tint}};
    const ettin_overlay_vertex mapped[] = {
        {{60, 60}, {0, 0}, white}, {{60, 120}, {0, 1}, white}, {{120, 60}, {1, 0}, white}};
    const pixel pixels[] = {{0, 200, 0, 255}, {0, 0, 0, 0}};

    assert_ok(ettin_renderer_begin_frame(s->renderer, SIDE, SIDE));
    assert_ok(ettin_renderer_draw_view(
        s->renderer,
        &(ettin_render_view){s->camera, ettin_camera_cull(s->camera), {0, 0, SIDE, 110}}));
    assert_ok(ettin_renderer_draw_overlay(s->renderer, plain, 3, NULL));
    assert_ok(ettin_renderer_draw_overlay(s->renderer, mapped, 3, make_texture(s, 1, 2, pixels)));
    develop(s);
    assert_pixel(s->shot.rows[5][5], encode(0.5), 0, encode(0.5));
    assert_pixel(s->shot.rows[70][65], 0, 200, 0);
    assert_pixel(s->shot.rows[100][65], 0, 0, 255);
}

static GLADapiproc find_function(const char *name) {
    return (GLADapiproc)SDL_GL_GetProcAddress(name);
}

static void the_window_gets_the_frame_and_the_program_gets_its_context_back(void **state) {
    studio *s = *state;
    GladGLContext gl;
    assert_true(gladLoadGLContext(&gl, find_function));
    add_square(s, make_unlit(s, (ettin_color){0.5F, 0, 0, 1}), (ettin_vec3){0, 5, -10}, 2);
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor(0, 0, 1, 1);
    shoot(s);

    pixel in_window;
    gl.ReadPixels(SIDE / 2, SIDE * 3 / 4, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &in_window);
    assert_pixel(in_window, encode(0.5), 0, 0);
    const GLenum names[] = {
        GL_DRAW_FRAMEBUFFER_BINDING, GL_CURRENT_PROGRAM,     GL_BLEND, GL_DEPTH_TEST,
        GL_FRAMEBUFFER_SRGB,         GL_VERTEX_ARRAY_BINDING};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        GLint value = -1;
        gl.GetIntegerv(names[i], &value);
        assert_int_equal(value, 0);
    }
}

static const GLubyte *GLAD_API_PTR name_no_extension(GLenum name, GLuint index) {
    (void)name, (void)index;
    return (const GLubyte *)"";
}

static void *find_without_extensions(const char *name) {
    return strcmp(name, "glGetStringi") == 0 ? (void *)name_no_extension
                                             : SDL_GL_GetProcAddress(name);
}

static void plain_opengl_3_3_draws_the_same_picture(void **state) {
    studio *s = *state;
    add_floor(s, -2);
    add_block(s, NULL, (ettin_vec3){-2, 0, -6}, (ettin_vec3){1, 2, 1});
    add_sun(s, 0.5F, (ettin_vec3){1, -1, -0.2F});
    assert_ok(ettin_scene_set_environment(s->scene, &(ettin_environment){.sky_zenith = blue}));
    set_lens(s, (ettin_lens){.far_clip = 30});
    shoot(s);
    const picture with_extensions = s->shot;

    ettin_renderer *usual = s->renderer;
    s->renderer =
        ettin_renderer_create(s->root, &(ettin_renderer_desc){NULL, find_without_extensions});
    shoot(s);
    ettin_renderer_destroy(s->renderer);
    s->renderer = usual;
    assert_in_range(count_differences(&s->shot, &with_extensions, 2), 0, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_viewport_shows_its_own_camera),
        STUDIO_TEST(a_mirror_shows_what_is_above_it_and_not_what_is_below),
        STUDIO_TEST(a_programs_own_matrices_draw_as_the_lens_does),
        STUDIO_TEST(debug_shapes_lie_on_surfaces_and_hide_behind_them),
        STUDIO_TEST(the_overlay_is_blended_over_the_views_in_pixels),
        STUDIO_TEST(the_window_gets_the_frame_and_the_program_gets_its_context_back),
        STUDIO_TEST(plain_opengl_3_3_draws_the_same_picture),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
