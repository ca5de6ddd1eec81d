// Drawing render queues, through a render system that a plugin adds.
//
// The program owns the window and the graphics context. Make every call on that context's thread.
#ifndef ETTIN_RENDER_H
#define ETTIN_RENDER_H

#include "ettin/camera.h"
#include "ettin/prefab.h"

// The first member of a render system's own struct.
typedef struct ettin_renderer ettin_renderer;

typedef struct {
    const char *render_system;                   // NULL: the one added last
    void *(*get_proc_address)(const char *name); // such as SDL_GL_GetProcAddress
    uint32_t samples;                            // for antialiasing; 0: 4, 1: none
} ettin_renderer_desc;

// Pixels, from the top left.
typedef struct {
    int32_t x, y, width, height;
} ettin_viewport;

typedef struct {
    ettin_vec3 position;
    ettin_color color;
} ettin_debug_vertex;

typedef struct {
    ettin_camera *camera;     // the point of view
    const ettin_queue *queue; // what to draw: usually that camera's latest cull
    ettin_viewport viewport;  // zero: the whole target
    ettin_texture *target;    // one without pixels, to draw into; NULL: the frame
    bool no_shadows;          // otherwise the brightest directional light that casts any does
    float shadow_distance;    // how far from the eye shadows reach; 0: chosen from the view
    // In world space, unlit and depth-tested: pairs, and blended triples.
    const ettin_debug_vertex *lines, *triangles;
    uint32_t line_vertex_count, triangle_vertex_count;
} ettin_render_view;

typedef struct {
    ettin_vec2 position; // pixels, from the top left
    ettin_vec2 uv;
    ettin_color color;
} ettin_overlay_vertex;

// Since the frame began.
typedef struct {
    uint32_t draws;        // of queued batches
    uint32_t shadow_draws; // likewise, into shadow maps
    uint64_t triangles;
    ETTIN_SPARE(32);
} ettin_render_counts;

// The RenderSystem vtable. The functions after it say what each slot does. The core checks the
// arguments and the order of calls, and fills in the defaults of `samples` and `viewport`.
typedef struct {
    uint32_t size; // sizeof(ettin_render_system)
    const char *name;
    ettin_renderer *(*create)(ettin_root *root, const ettin_renderer_desc *desc);
    void (*destroy)(ettin_renderer *renderer);
    ettin_status (*begin_frame)(ettin_renderer *renderer, uint32_t width, uint32_t height);
    ettin_status (*draw_view)(ettin_renderer *renderer, const ettin_render_view *view);
    ettin_status (*draw_overlay)(ettin_renderer *renderer, const ettin_overlay_vertex *vertices,
                                 uint32_t count, const ettin_texture *texture);
    ettin_status (*end_frame)(ettin_renderer *renderer);
    ettin_status (*read_pixels)(ettin_renderer *renderer, uint8_t *pixels);
    // Optional. Uploads more of the mesh and of the material's textures, and takes that off the
    // budget, of which it leaves some only if they are whole. Either may be NULL.
    ettin_status (*preload)(ettin_renderer *renderer, const ettin_mesh *mesh,
                            const ettin_material *material, size_t *budget);
} ettin_render_system;

typedef enum { ETTIN_FRAME_NONE, ETTIN_FRAME_BEGUN, ETTIN_FRAME_ENDED } ettin_frame_state;

struct ettin_renderer {
    ettin_render_counts counts; // zeroed by the core, and raised by the render system
    // The core keeps the rest.
    ettin_root *root;
    const ettin_render_system *system;
    uint32_t width, height; // of the frame that was last begun
    ettin_frame_state frame;
    ETTIN_SPARE(64);
};

ETTIN_API ettin_status ettin_root_add_render_system(ettin_root *root,
                                                    const ettin_render_system *system);

// Destroy it before its context and its root.
ETTIN_SIZED ettin_renderer *ettin_renderer_create(ettin_root *root,
                                                  const ettin_renderer_desc *desc);
ETTIN_API void ettin_renderer_destroy(ettin_renderer *renderer);

// Starts with a black frame. Neither side may exceed ETTIN_MAX_TEXTURE_SIDE.
ETTIN_API ettin_status ettin_renderer_begin_frame(ettin_renderer *renderer, uint32_t width,
                                                  uint32_t height);
// Replaces all that is in the viewport. Culls the camera's companion to find shadow casters.
ETTIN_SIZED ettin_status ettin_renderer_draw_view(ettin_renderer *renderer,
                                                  const ettin_render_view *view);
// Blended triangles over the views. `texture` may be NULL.
ETTIN_API ettin_status ettin_renderer_draw_overlay(ettin_renderer *renderer,
                                                   const ettin_overlay_vertex *vertices,
                                                   uint32_t count, const ettin_texture *texture);
// A view uploads at once whatever it draws for the first time. To spread that over frames, call
// this in each until `*ready`, and only then instantiate. It uploads about `bytes`; 0: 1 MiB.
ETTIN_API ettin_status ettin_renderer_preload(ettin_renderer *renderer, const ettin_prefab *prefab,
                                              size_t bytes, bool *ready);
// Leaves the frame in the window's back buffer.
ETTIN_API ettin_status ettin_renderer_end_frame(ettin_renderer *renderer);
// Writes the frame that was last ended, as sRGB RGBA, top row first.
ETTIN_API ettin_status ettin_renderer_read_pixels(ettin_renderer *renderer, uint8_t *pixels);

#include "ettin/sized/render.h"

#endif
