// Times RenderSystem_GL's own work in a frame, with a driver whose functions do nothing.
#include "random.h"

#include <ettin/ettin.h>
#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FRAMES = 41 };

static int do_nothing(void) { return 0; }
static GLuint make_program(void) { return 1; }

static const char *get_string(GLenum name) { return name == GL_VERSION ? "3.3" : ""; }

static void get_integer(GLenum name, GLint *value) {
    *value = name == GL_NUM_EXTENSIONS ? 1 : 1 << 27;
}

static void get_status(GLuint object, GLenum name, GLint *value) {
    (void)object, (void)name;
    *value = GL_TRUE;
}

static GLenum check_framebuffer(void) { return GL_FRAMEBUFFER_COMPLETE; }

// In the C calling conventions of 64-bit systems, a function may ignore its arguments.
static void *find_idle_function(const char *name) {
    if (strncmp(name, "glGetString", strlen("glGetString")) == 0) return (void *)get_string;
    if (strcmp(name, "glGetIntegerv") == 0) return (void *)get_integer;
    if (strcmp(name, "glGetShaderiv") == 0 || strcmp(name, "glGetProgramiv") == 0)
        return (void *)get_status;
    if (strcmp(name, "glCreateProgram") == 0) return (void *)make_program;
    if (strcmp(name, "glCheckFramebufferStatus") == 0) return (void *)check_framebuffer;
    return (void *)do_nothing;
}

typedef struct {
    uint32_t entities, meshes, lamps, billboards;
} workload;

// All in view of a camera at the origin.
static ettin_node add_node(ettin_scene *scene, random_source *random, ettin_mesh *mesh) {
    const ettin_vec3 at = random_vec3(random, 500);
    return ettin_node_create(
        scene, &(ettin_node_desc){.position = {at.x, -20, at.z - 1500}, .mesh = mesh});
}

static void populate(ettin_scene *scene, workload load) {
    ettin_root *root = ettin_scene_root(scene);
    random_source random = {1};
    for (uint32_t i = 0; i < load.meshes; i++) {
        ettin_material *material = ettin_material_create(root, &(ettin_material_desc){0});
        ettin_mesh *mesh = ettin_mesh_create_box(root, (ettin_box){.max = {1, 1, 1}}, material);
        for (uint32_t j = 0; j < load.entities / load.meshes; j++) add_node(scene, &random, mesh);
    }
    for (uint32_t i = 0; i < load.lamps; i++)
        ettin_light_create(scene, add_node(scene, &random, NULL), &(ettin_light_desc){.range = 12});
    if (!load.billboards) return;

    const ettin_billboard_set_desc smoke = {
        ettin_material_create(root, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND})};
    const ettin_object set =
        ettin_billboard_set_create(scene, add_node(scene, &random, NULL), &smoke);
    for (uint32_t i = 0; i < load.billboards; i++)
        ettin_billboard_set_write(scene, set, i,
                                  &(ettin_billboard){random_vec3(&random, 100), {1, 1}}, 1);
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool time_frames(ettin_renderer *renderer, workload load) {
    ettin_scene *scene = ettin_scene_create(renderer->root, "quadtree");
    populate(scene, load);
    ettin_camera *camera = ettin_camera_create(scene, NULL, NULL);
    const ettin_render_view view = {camera, ettin_camera_cull(camera)};
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        const double start = milliseconds();
        if (ettin_renderer_begin_frame(renderer, 1280, 720) != ETTIN_OK ||
            ettin_renderer_draw_view(renderer, &view) != ETTIN_OK ||
            ettin_renderer_end_frame(renderer) != ETTIN_OK)
            return false;
        times[i] = milliseconds() - start;
    }
    qsort(times, FRAMES, sizeof *times, by_value);
    printf("%9u %7u %7u %10u %10.3f\n", view.queue->counts.entities, renderer->counts.draws,
           view.queue->light_count, load.billboards, times[FRAMES / 2]);
    ettin_scene_destroy(scene);
    return true;
}

int main(void) {
    static const workload loads[] = {
        {1000, 10},   {100000, 10},    {1000000, 10},    {100000, 5000},
        {5000, 5000}, {.lamps = 1000}, {.lamps = 10000}, {.billboards = 100000},
    };
    ettin_root *root = ettin_root_create(NULL);
    ettin_renderer *renderer =
        ettin_renderer_create(root, &(ettin_renderer_desc){NULL, find_idle_function});
    bool fine = renderer != NULL;
    puts(" entities   draws   lamps billboards  median ms");
    for (size_t i = 0; fine && i < sizeof loads / sizeof *loads; i++)
        fine = time_frames(renderer, loads[i]);
    ettin_renderer_destroy(renderer);
    ettin_root_destroy(root);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
