// What the image tests share: a hidden window, a dark scene, and ways to look at its picture.
//
// With ETTIN_TEST_PICTURES naming a folder, every picture is also saved there.
#ifndef TESTS_RENDER_STUDIO_H
#define TESTS_RENDER_STUDIO_H

#include "support.h"
#include "window.h"

enum { SIDE = 128 };

typedef struct {
    uint8_t r, g, b, a;
} pixel;

typedef struct {
    pixel rows[SIDE][SIDE];
} picture;

// Tests share the root and the renderer, whose shaders are slow to build. Each has a new scene,
// black and with no light, and a camera like the fixture's.
typedef struct {
    gl_window window;
    ettin_root *root;
    ettin_renderer *renderer;
    ettin_scene *scene;
    ettin_camera *camera;
    picture shot;
    size_t allocations;
    size_t failing_allocation; // the value of `allocations` that fails; 0: none
} studio;

int studio_open(void **state);
int studio_close(void **state);
int studio_set_up(void **state);
int studio_tear_down(void **state);

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_set_up, studio_tear_down)

static const ettin_color white = {1, 1, 1, 1};
static const ettin_color red = {1, 0, 0, 1};
static const ettin_color green = {0, 1, 0, 1};
static const ettin_color blue = {0, 0, 1, 1};

ettin_material *make_material(studio *s, ettin_material_desc desc);
ettin_material *make_unlit(studio *s, ettin_color color);
// Not filtered when magnified.
ettin_texture *make_texture(studio *s, uint32_t width, uint32_t height, const pixel *pixels);
// A square from -1 to 1 that faces +Z, with texture coordinates and no normals.
ettin_submesh square_submesh(ettin_material *material);
ettin_mesh *make_mesh(studio *s, ettin_submesh submesh);

ettin_node add_mesh(studio *s, ettin_mesh *mesh, ettin_vec3 position, float scale);
ettin_node add_square(studio *s, ettin_material *material, ettin_vec3 position, float half);
ettin_node add_block(studio *s, ettin_material *material, ettin_vec3 center, ettin_vec3 half);
// A large, white plane at this height.
ettin_node add_floor(studio *s, float y);
ettin_object add_light(studio *s, ettin_light_desc desc, ettin_vec3 position, ettin_vec3 direction);
ettin_object add_sun(studio *s, float intensity, ettin_vec3 direction);
void set_ambient(studio *s, float level);
void set_lens(studio *s, ettin_lens lens);
void look(studio *s, ettin_vec3 eye, ettin_vec3 target);

// Each draws a frame into `shot`. A view's camera defaults to the studio's, and its queue to a
// cull.
void shoot(studio *s);
void shoot_views(studio *s, const ettin_render_view *views, size_t count);
// Ends a frame that the test began, and reads it into `shot`.
void develop(studio *s);

// The pixel of `shot` on which the studio's camera sees this point.
pixel seen_at(studio *s, float x, float y, float z);
int count_differences(const picture *a, const picture *b, int tolerance);
// A linear value as an sRGB byte.
int encode(double linear);

#define assert_pixel(actual, r, g, b) check_pixel(actual, r, g, b, __FILE__, __LINE__)
#define assert_grey(actual, level) assert_pixel(actual, level, level, level)
// Within two steps.
void check_pixel(pixel actual, int r, int g, int b, const char *file, int line);

#endif
