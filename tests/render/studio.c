// What the image tests share.
#include "studio.h"

#include "screenshot.h"

#include <stdio.h>
#include <stdlib.h>

static void *count_allocation(void *user, void *block, size_t size) {
    studio *s = user;
    if (size) return ++s->allocations == s->failing_allocation ? NULL : realloc(block, size);
    free(block);
    return NULL;
}

static void keep_quiet(void *user, ettin_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
}

int studio_open(void **state) {
    studio *s = calloc(1, sizeof *s);
    assert_non_null(s);
    *state = s;
    assert_true(window_open(&s->window, &(window_desc){"test", SIDE, SIDE, .hidden = true}));
    s->root = ettin_root_create(
        &(ettin_root_desc){.allocator = {count_allocation, s}, .logger = {keep_quiet}});
    s->renderer = ettin_renderer_create(
        s->root, &(ettin_renderer_desc){.get_proc_address = SDL_GL_GetProcAddress});
    if (!s->renderer) fail_msg("%s", ettin_root_last_error(s->root).message);
    return 0;
}

int studio_close(void **state) {
    studio *s = *state;
    ettin_renderer_destroy(s->renderer);
    ettin_root_destroy(s->root);
    window_close(&s->window);
    free(s);
    return 0;
}

int studio_set_up(void **state) {
    studio *s = *state;
    s->scene = ettin_scene_create(s->root, "quadtree");
    s->camera = ettin_camera_create(s->scene, NULL, NULL);
    set_lens(s, (ettin_lens){.fov_y = 1.57079633F, .near_clip = 0.1F, .far_clip = 1000});
    set_ambient(s, 0);
    return 0;
}

int studio_tear_down(void **state) {
    studio *s = *state;
    s->failing_allocation = 0;
    ettin_scene_destroy(s->scene);
    return 0;
}

ettin_material *make_material(studio *s, ettin_material_desc desc) {
    ettin_material *material = ettin_material_create(s->root, &desc);
    assert_non_null(material);
    return material;
}

ettin_material *make_unlit(studio *s, ettin_color color) {
    return make_material(s, (ettin_material_desc){.base_color = color, .unlit = true});
}

ettin_texture *make_texture(studio *s, uint32_t width, uint32_t height, const pixel *pixels) {
    const ettin_texture_desc desc = {
        .width = width, .height = height, .pixels = (const uint8_t *)pixels, .nearest = true};
    ettin_texture *texture = ettin_texture_create(s->root, &desc);
    assert_non_null(texture);
    return texture;
}

ettin_submesh square_submesh(ettin_material *material) {
    static const ettin_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    static const ettin_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (ettin_submesh){.vertex_count = 4,
                           .index_count = 6,
                           .positions = corners,
                           .uvs = uvs,
                           .indices = indices,
                           .material = material};
}

ettin_mesh *make_mesh(studio *s, ettin_submesh submesh) {
    ettin_mesh *mesh =
        ettin_mesh_create(s->root, &(ettin_mesh_desc){.submeshes = &submesh, .submesh_count = 1});
    assert_non_null(mesh);
    return mesh;
}

ettin_node add_mesh(studio *s, ettin_mesh *mesh, ettin_vec3 position, float scale) {
    const ettin_node_desc desc = {
        .position = position, .scale = {scale, scale, scale}, .mesh = mesh};
    const ettin_node node = ettin_node_create(s->scene, &desc);
    assert_true(node.generation);
    return node;
}

ettin_node add_square(studio *s, ettin_material *material, ettin_vec3 position, float half) {
    return add_mesh(s, make_mesh(s, square_submesh(material)), position, half);
}

ettin_node add_block(studio *s, ettin_material *material, ettin_vec3 center, ettin_vec3 half) {
    const ettin_box box = {{-half.x, -half.y, -half.z}, half};
    return add_mesh(s, ettin_mesh_create_box(s->root, box, material), center, 1);
}

ettin_node add_floor(studio *s, float y) {
    return add_mesh(s, ettin_mesh_create_plane(s->root, 1000, 1000, NULL), (ettin_vec3){0, y, 0},
                    1);
}

ettin_object add_light(studio *s, ettin_light_desc desc, ettin_vec3 position,
                       ettin_vec3 direction) {
    const ettin_node_desc place = {.position = position,
                                   .orientation = ettin_quat_look(direction, (ettin_vec3){0})};
    const ettin_object light =
        ettin_light_create(s->scene, ettin_node_create(s->scene, &place), &desc);
    assert_true(light.generation);
    return light;
}

ettin_object add_sun(studio *s, float intensity, ettin_vec3 direction) {
    return add_light(s, (ettin_light_desc){ETTIN_LIGHT_DIRECTIONAL, .intensity = intensity},
                     (ettin_vec3){0}, direction);
}

void set_ambient(studio *s, float level) {
    assert_ok(ettin_scene_set_environment(s->scene,
                                          &(ettin_environment){.ambient = {level, level, level}}));
}

void set_lens(studio *s, ettin_lens lens) {
    ettin_camera_desc desc = ettin_camera_describe(s->camera);
    desc.lens = lens;
    assert_ok(ettin_camera_edit(s->camera, &desc));
}

void look(studio *s, ettin_vec3 eye, ettin_vec3 target) {
    assert_ok(ettin_camera_look_at(s->camera, eye, target, (ettin_vec3){0}));
}

void develop(studio *s) {
    assert_ok(ettin_renderer_end_frame(s->renderer));
    assert_ok(ettin_renderer_read_pixels(s->renderer, (uint8_t *)&s->shot));

    static int saved;
    const char *folder = getenv("ETTIN_TEST_PICTURES");
    if (!folder) return;
    char path[1024];
    snprintf(path, sizeof path, "%s/%03d.png", folder, saved++);
    const size_t allocations = s->allocations;
    assert_ok(save_png(s->root, path, (const uint8_t *)&s->shot, SIDE, SIDE));
    s->allocations = allocations;
}

void shoot_views(studio *s, const ettin_render_view *views, size_t count) {
    assert_ok(ettin_renderer_begin_frame(s->renderer, SIDE, SIDE));
    for (size_t i = 0; i < count; i++) {
        ettin_render_view view = views[i];
        if (!view.camera) view.camera = s->camera;
        if (!view.queue) view.queue = ettin_camera_cull(view.camera);
        if (ettin_renderer_draw_view(s->renderer, &view) != ETTIN_OK)
            fail_msg("%s", ettin_root_last_error(s->root).message);
    }
    develop(s);
}

void shoot(studio *s) { shoot_views(s, &(ettin_render_view){0}, 1); }

static void apply(const ettin_mat4 *matrix, double point[4]) {
    const double from[] = {point[0], point[1], point[2], point[3]};
    for (int row = 0; row < 4; row++) {
        point[row] = 0;
        for (int i = 0; i < 4; i++) point[row] += matrix->columns[i][row] * from[i];
    }
}

pixel seen_at(studio *s, float x, float y, float z) {
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(s->camera, ETTIN_DEPTH_ZERO_TO_ONE, &view));
    double point[] = {x, y, z, 1};
    apply(&view.view, point);
    apply(&view.projection, point);
    assert_true(fabs(point[0]) < point[3] && fabs(point[1]) < point[3]);
    return s->shot.rows[(int)(SIDE * (0.5 - 0.5 * point[1] / point[3]))]
                       [(int)(SIDE * (0.5 + 0.5 * point[0] / point[3]))];
}

static bool differs(pixel a, int r, int g, int b, int tolerance) {
    return abs(a.r - r) > tolerance || abs(a.g - g) > tolerance || abs(a.b - b) > tolerance;
}

int count_differences(const picture *a, const picture *b, int tolerance) {
    int count = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const pixel other = b->rows[y][x];
            count += differs(a->rows[y][x], other.r, other.g, other.b, tolerance);
        }
    return count;
}

int encode(double linear) {
    return (int)lround(
        255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}

void check_pixel(pixel actual, int r, int g, int b, const char *file, int line) {
    if (!differs(actual, r, g, b, 2) && actual.a == 255) return;
    print_error("the pixel is (%d, %d, %d, %d), not (%d, %d, %d, 255)\n", actual.r, actual.g,
                actual.b, actual.a, r, g, b);
    _fail(file, line);
}
