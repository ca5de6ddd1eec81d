// own-renderer: ettin keeps and culls the scene, and the program draws it with its own OpenGL code.
#include "command_line.h"
#include "queue_painter.h"
#include "screenshot.h"
#include "window.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540, HALF_ROWS = 60 };

// The root frees these with itself.
static ettin_material *paint(ettin_root *root, ettin_color color) {
    const ettin_alpha_mode mode = color.a < 1 ? ETTIN_ALPHA_BLEND : ETTIN_ALPHA_OPAQUE;
    return ettin_material_create(root,
                                 &(ettin_material_desc){.base_color = color, .alpha_mode = mode});
}

// A rippling field of columns, round a ball in a glass case.
static void build_scene(ettin_scene *scene) {
    ettin_root *root = ettin_scene_root(scene);
    ettin_mesh *column = ettin_mesh_create_cylinder(root, 0.58F, 0.58F, 1, 6, NULL);
    ettin_material *stones[] = {paint(root, (ettin_color){0.8F, 0.75F, 0.62F, 1}),
                                paint(root, (ettin_color){0.1F, 0.36F, 0.3F, 1})};
    for (int row = -HALF_ROWS; row <= HALF_ROWS; row++)
        for (int place = -HALF_ROWS; place <= HALF_ROWS; place++) {
            const ettin_vec3 foot = {(float)place + (row % 2 ? 0.5F : 0), -8, (float)row * 0.866F};
            const float ripple = cosf(0.6F * hypotf(foot.x, foot.z));
            ettin_node_create(scene, &(ettin_node_desc){.position = foot,
                                                        .scale = {1, 5 + 0.8F * ripple, 1},
                                                        .mesh = column,
                                                        .material = stones[ripple < 0]});
        }
    ettin_material *red = paint(root, (ettin_color){0.9F, 0.08F, 0.04F, 1});
    ettin_material *glass = paint(root, (ettin_color){0.3F, 0.6F, 1, 0.3F});
    const ettin_box display_case = {{-2, -2, -2}, {2, 2, 2}};
    ettin_node_create(scene,
                      &(ettin_node_desc){.mesh = ettin_mesh_create_box(root, display_case, glass)});
    ettin_node_create(scene,
                      &(ettin_node_desc){.mesh = ettin_mesh_create_sphere(root, 1.5F, 16, red)});
}

static void circle(ettin_camera *camera, float seconds, int width, int height) {
    const ettin_lens lens = {
        .aspect = (float)width / (float)height, .near_clip = 1, .far_clip = 150};
    const float angle = 0.5F + 0.2F * seconds;
    ettin_camera_edit(camera, &(ettin_camera_desc){.lens = lens});
    ettin_camera_look_at(camera, (ettin_vec3){14 * sinf(angle), 5, 14 * cosf(angle)},
                         (ettin_vec3){0}, (ettin_vec3){0});
}

static bool show(queue_painter *painter, ettin_camera *camera, SDL_Window *window) {
    SDL_GL_SetSwapInterval(1);
    for (;;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
                return true;
        int width = 0;
        int height = 0;
        SDL_GL_GetDrawableSize(window, &width, &height);
        circle(camera, (float)SDL_GetTicks() / 1000, width, height);
        if (!painter_draw(painter, camera, width, height)) return false;
        SDL_GL_SwapWindow(window);
    }
}

static bool photograph(queue_painter *painter, ettin_camera *camera, const char *path) {
    static uint8_t rows[HEIGHT][WIDTH * 4];
    circle(camera, 0, WIDTH, HEIGHT);
    if (!painter_draw(painter, camera, WIDTH, HEIGHT)) return false;
    for (int y = 0; y < HEIGHT; y++) // OpenGL counts from the bottom
        painter->gl.ReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, rows[y]);
    ettin_root *root = ettin_scene_root(ettin_camera_scene(camera));
    return save_png(root, path, (const uint8_t *)rows, WIDTH, HEIGHT) == ETTIN_OK;
}

static GLADapiproc find_function(const char *name) {
    return (GLADapiproc)SDL_GL_GetProcAddress(name);
}

static bool run(ettin_root *root, SDL_Window *window, const char *screenshot) {
    ettin_scene *scene = ettin_scene_create(root, "quadtree");
    ettin_camera *camera = ettin_camera_create(scene, NULL, NULL);
    if (!camera) return false;
    build_scene(scene);

    queue_painter painter;
    if (!painter_start(&painter, find_function)) {
        ettin_fail(root, ETTIN_UNSUPPORTED, "OpenGL refused the shaders");
        return false;
    }
    const bool drawn =
        screenshot ? photograph(&painter, camera, screenshot) : show(&painter, camera, window);
    painter_stop(&painter, root);
    return drawn;
}

int main(int argc, char **argv) {
    const char *screenshot = NULL;
    const command_flag flags[] = {{"screenshot", "OUT.png",
                                   "draw one frame to a file; needs no display",
                                   .text = &screenshot},
                                  {0}};
    const command program = {.name = "own-renderer",
                             .summary = "Draws ettin's render queue with its own OpenGL code.",
                             .flags = flags};
    const command_arguments arguments = command_parse(&program, argc, argv);

    gl_window window;
    if (!window_open(&window, &(window_desc){program.name, WIDTH, HEIGHT, screenshot != NULL}))
        return EXIT_FAILURE;
    ettin_root *root =
        ettin_root_create(&(ettin_root_desc){.plugins_file = arguments.plugins_file});
    const bool drawn = root && run(root, window.handle, screenshot);
    ettin_root_destroy(root);
    window_close(&window);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
