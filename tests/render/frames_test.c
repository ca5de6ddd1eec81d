// What holds from frame to frame: one picture however it is culled, edits, and memory.
#include "studio.h"

#include <glad/gl.h>

// Overlapping tiles and panes that tie in depth, blocks that occlude, lamps, billboards and a sun.
static void build_town(studio *s, uint64_t seed) {
    random_source random = {seed};
    ettin_submesh tile = square_submesh(NULL);
    tile.colors = (const ettin_color[]){red, green, blue, white};
    ettin_mesh *tiles[] = {make_mesh(s, tile), NULL};
    tile.material = make_material(
        s, (ettin_material_desc){.base_color = {1, 1, 1, 0.5F}, .alpha_mode = ETTIN_ALPHA_BLEND});
    tiles[1] = make_mesh(s, tile);
    ettin_mesh *block = ettin_mesh_create_box(s->root, (ettin_box){{-1, 0, -1}, {1, 2, 1}}, NULL);
    add_floor(s, 0);
    for (int i = 0; i < 40; i++) {
        const ettin_vec3 at = random_vec3(&random, 60);
        add_mesh(s, block, (ettin_vec3){at.x, 0, at.z - 65}, random_between(&random, 2, 5));
    }
    assert_ok(ettin_scene_make_occluders(s->scene, (ettin_node){0}));

    for (int i = 0; i < 900; i++) {
        const ettin_vec3 at = random_vec3(&random, 40);
        const ettin_vec3 place = {at.x, 2 + at.y / 40, -15 * (float)(1 + i % 7)};
        if (i % 3)
            add_mesh(s, tiles[i % 10 == 0], place, 1);
        else
            add_light(s, (ettin_light_desc){.intensity = 0.5F, .range = 3},
                      (ettin_vec3){at.x, 1, at.z - 45}, place);
        if (i % 30) continue;
        const ettin_billboard sign = {.size = {6, 2}, .color = {0.5F + at.x / 80, 0.5F, 0, 1}};
        ettin_billboard_set_create(s->scene, add_mesh(s, NULL, (ettin_vec3){at.x / 4, 6, -20}, 1),
                                   &(ettin_billboard_set_desc){.billboards = &sign, .count = 1});
    }
    add_sun(s, 0.4F, (ettin_vec3){1, -2, -1});
    set_ambient(s, 0.1F);
    look(s, (ettin_vec3){0, 3, 0}, (ettin_vec3){0, 3, -1});
}

static void set_occlusion(studio *s, bool on) {
    ettin_camera_desc desc = ettin_camera_describe(s->camera);
    desc.no_occlusion = !on;
    assert_ok(ettin_camera_edit(s->camera, &desc));
}

static void the_picture_is_the_same_however_it_is_culled(void **state) {
    studio *s = *state;
    build_town(s, 1);
    set_occlusion(s, false);
    shoot(s);
    const picture expected = s->shot;
    const uint64_t unculled = s->renderer->counts.triangles;

    const char *const managers[] = {"flat", "quadtree", "octree"};
    for (int i = 0; i < 3 * 2; i++) {
        assert_ok(ettin_scene_set_manager(s->scene, managers[i / 2]));
        set_occlusion(s, i % 2);
        shoot(s);
        assert_int_equal(count_differences(&s->shot, &expected, 0), 0);
        if (i % 2) assert_true(s->renderer->counts.triangles < unculled);
    }
}

static void a_settled_frame_allocates_nothing(void **state) {
    studio *s = *state;
    build_town(s, 2);
    shoot(s);
    const size_t before = s->allocations;
    shoot(s);
    assert_int_equal(s->allocations, before);
}

static ettin_status draw_with_a_new_renderer(studio *s, picture *drawn) {
    ettin_renderer *renderer =
        ettin_renderer_create(s->root, &(ettin_renderer_desc){NULL, SDL_GL_GetProcAddress, 1});
    if (!renderer) return ettin_root_last_error(s->root).status;
    const ettin_render_view view = {s->camera, ettin_camera_cull(s->camera), .no_shadows = true};
    assert_ok(ettin_renderer_begin_frame(renderer, SIDE, SIDE));
    const ettin_status status = ettin_renderer_draw_view(renderer, &view);
    if (status != ETTIN_OK) assert_ok(ettin_renderer_draw_view(renderer, &view));
    assert_ok(ettin_renderer_end_frame(renderer));
    assert_ok(ettin_renderer_read_pixels(renderer, (uint8_t *)drawn));
    ettin_renderer_destroy(renderer);
    return status;
}

static void each_failed_allocation_is_reported_and_the_next_try_draws(void **state) {
    studio *s = *state;
    ettin_texture *map = make_texture(s, 1, 1, &(pixel){0, 200, 0, 255});
    ettin_mesh *square =
        make_mesh(s, square_submesh(make_material(
                         s, (ettin_material_desc){.base_color_map = map, .unlit = true})));
    add_mesh(s, square, (ettin_vec3){-3, 0, -10}, 2);
    add_mesh(s, square, (ettin_vec3){3, 0, -10}, 2);
    add_light(s, (ettin_light_desc){0}, (ettin_vec3){0, 0, -5}, (ettin_vec3){0, 0, -1});
    assert_ok(draw_with_a_new_renderer(s, &s->shot));
    assert_pixel(seen_at(s, 3, 0, -10), 0, 200, 0);

    size_t failures = 0;
    for (;; failures++) {
        picture drawn = s->shot;
        s->failing_allocation = s->allocations + failures + 1;
        const ettin_status status = draw_with_a_new_renderer(s, &drawn);
        assert_int_equal(count_differences(&drawn, &s->shot, 0), 0);
        if (s->allocations < s->failing_allocation) break;
        assert_int_equal(status, ETTIN_OUT_OF_MEMORY);
    }
    assert_true(failures >= 10);
}

static void an_edited_mesh_is_drawn_as_it_now_is(void **state) {
    studio *s = *state;
    ettin_submesh part = square_submesh(make_unlit(s, white));
    ettin_mesh *mesh = make_mesh(s, part);
    add_mesh(s, mesh, (ettin_vec3){0, 0, -10}, 5);
    shoot(s);
    assert_grey(seen_at(s, -3, 3, -10), 255);
    part.index_count = 3;
    assert_ok(ettin_mesh_edit(mesh, &(ettin_mesh_desc){.submeshes = &part, .submesh_count = 1}));
    shoot(s);
    assert_grey(seen_at(s, -3, 3, -10), 0);
    assert_grey(seen_at(s, 3, -3, -10), 255);
}

static void what_is_destroyed_after_the_cull_is_not_drawn(void **state) {
    studio *s = *state;
    const ettin_node top = add_mesh(s, NULL, (ettin_vec3){0, 0, -10}, 1);
    ettin_material *material = make_unlit(s, white);
    ettin_mesh *mesh = make_mesh(s, square_submesh(material));
    ettin_entity_create(s->scene, top, mesh, NULL);
    ettin_entity_create_skinned(s->scene, top, mesh, NULL, &(ettin_skin_desc){&top, NULL, 1});
    ettin_billboard_set_create(
        s->scene, top,
        &(ettin_billboard_set_desc){material, .billboards = &(ettin_billboard){.size = {1, 1}},
                                    .count = 1});
    ettin_light_create(s->scene, top, &(ettin_light_desc){0});
    ettin_mesh_destroy(mesh);
    ettin_material_destroy(material);
    shoot(s);
    assert_int_equal(s->renderer->counts.draws, 3);

    const ettin_queue *queue = ettin_camera_cull(s->camera);
    assert_ok(ettin_node_destroy(s->scene, top));
    shoot_views(s, &(ettin_render_view){.queue = queue}, 1);
    assert_int_equal(s->renderer->counts.draws, 0);
    assert_grey(seen_at(s, 0, 0, -10), 0);
}

static void a_freed_mesh_leaves_opengl_at_the_next_frame(void **state) {
    studio *s = *state;
    unsigned char (*is_buffer)(unsigned) =
        (unsigned char (*)(unsigned))SDL_GL_GetProcAddress("glIsBuffer");
    ettin_material *material = make_unlit(s, white);
    ettin_node nodes[600];
    for (int i = 0; i < 600; i++) {
        ettin_mesh *mesh = make_mesh(s, square_submesh(material));
        nodes[i] = add_mesh(s, mesh, (ettin_vec3){0, 0, -100}, 1);
        ettin_mesh_destroy(mesh);
    }
    int buffers[2] = {0};
    for (int round = 0; round < 2; round++) {
        shoot(s);
        for (unsigned name = 1; name < 2000; name++) buffers[round] += is_buffer(name);
        for (int i = 0; i < 600 && !round; i++) assert_ok(ettin_node_destroy(s->scene, nodes[i]));
        assert_non_null(ettin_camera_cull(s->camera)); // until then its queue holds the meshes
    }
    assert_int_equal(buffers[0] - buffers[1], 600);
}

static GLADapiproc find_function(const char *name) {
    return (GLADapiproc)SDL_GL_GetProcAddress(name);
}

// As a program's own drawing might, or its user interface library.
static void disturb(const GladGLContext *gl, GLuint buffer, GLuint sampler) {
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, SIDE / 2);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 1);
    gl->BindSampler(0, sampler);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    gl->Enable(GL_RASTERIZER_DISCARD);
    gl->Disable(GL_MULTISAMPLE);
    gl->DepthRange(1, 0.1);
    gl->Enable(GL_COLOR_LOGIC_OP);
    gl->LogicOp(GL_XOR);
    gl->Enable(GL_SAMPLE_COVERAGE);
    gl->SampleCoverage(0.5F, GL_FALSE);
    gl->Enable(GL_SAMPLE_MASK);
    gl->SampleMaski(0, 1);
    gl->Enable(GL_NONE); // an error
}

static void what_the_program_left_in_opengl_changes_no_pixel(void **state) {
    studio *s = *state;
    GladGLContext gl;
    assert_true(gladLoadGLContext(&gl, find_function));
    GLuint buffer = 0, sampler = 0;
    gl.GenBuffers(1, &buffer);
    gl.GenSamplers(1, &sampler);
    const pixel checks[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {9, 9, 9, 255}};
    ettin_material_desc desc = {.base_color_map = make_texture(s, 2, 2, checks), .unlit = true};
    ettin_material *material = make_material(s, desc);
    const ettin_node square = add_square(s, material, (ettin_vec3){0, 0, -10}, 5);
    assert_ok(ettin_node_set_orientation(s->scene, square,
                                         ettin_quat_from_axis_angle((ettin_vec3){0, 0, 1}, 0.3F)));
    shoot(s);
    const picture expected = s->shot;

    desc.base_color_map = make_texture(s, 2, 2, checks); // so that it is uploaded again
    assert_ok(ettin_material_edit(material, &desc));
    disturb(&gl, buffer, sampler);
    shoot(s);
    assert_int_equal(count_differences(&s->shot, &expected, 0), 0);

    picture read = {0};
    disturb(&gl, buffer, sampler);
    assert_ok(ettin_renderer_read_pixels(s->renderer, (uint8_t *)&read));
    assert_int_equal(count_differences(&read, &expected, 0), 0);
    gl.DeleteSamplers(1, &sampler);
    gl.DeleteBuffers(1, &buffer);
}

static void the_render_system_stays_loaded_while_a_renderer_lives(void **state) {
    studio *s = *state;
    assert_int_equal(ettin_root_unload_plugin(s->root, "RenderSystem_GL"), ETTIN_BUSY);
    assert_null(ettin_renderer_create(s->root, NULL));
    assert_contains(ettin_root_last_error(s->root).message, "get_proc_address");
}

// As a toolkit's widget has. It may have several samples.
static GLuint bind_new_framebuffer(const GladGLContext *gl, GLuint colour, GLsizei samples) {
    GLuint framebuffer = 0;
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, colour);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, SIDE, SIDE);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    return framebuffer;
}

static void the_frame_goes_to_the_framebuffer_that_was_bound(void **state) {
    studio *s = *state;
    GladGLContext gl;
    assert_true(gladLoadGLContext(&gl, find_function));
    add_square(s, make_unlit(s, (ettin_color){0.5F, 0, 0, 1}), (ettin_vec3){0, 5, -10}, 4);
    for (GLsizei samples = 0; samples <= 4; samples += 4) {
        GLuint colours[2], framebuffers[2];
        gl.GenRenderbuffers(2, colours);
        framebuffers[0] = bind_new_framebuffer(&gl, colours[0], 0);
        framebuffers[1] = bind_new_framebuffer(&gl, colours[1], samples);
        shoot(s);
        GLint bound = 0;
        gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
        assert_int_equal(bound, framebuffers[1]);

        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[0]);
        gl.BlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[0]);
        pixel shown;
        gl.ReadPixels(SIDE / 2, SIDE * 3 / 4, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &shown);
        assert_pixel(shown, encode(0.5), 0, 0);
        gl.DeleteFramebuffers(2, framebuffers);
        gl.DeleteRenderbuffers(2, colours);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_picture_is_the_same_however_it_is_culled),
        STUDIO_TEST(a_settled_frame_allocates_nothing),
        STUDIO_TEST(each_failed_allocation_is_reported_and_the_next_try_draws),
        STUDIO_TEST(an_edited_mesh_is_drawn_as_it_now_is),
        STUDIO_TEST(what_is_destroyed_after_the_cull_is_not_drawn),
        STUDIO_TEST(a_freed_mesh_leaves_opengl_at_the_next_frame),
        STUDIO_TEST(what_the_program_left_in_opengl_changes_no_pixel),
        STUDIO_TEST(the_render_system_stays_loaded_while_a_renderer_lives),
        STUDIO_TEST(the_frame_goes_to_the_framebuffer_that_was_bound),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
