// What a sample is, and the list of them.
//
// Samples leave out error checks, to stay short. That is safe because a failed call logs its cause
// and returns a value that later calls refuse; the viewer sees the log, and gives up.
#ifndef GALLERY_SAMPLE_H
#define GALLERY_SAMPLE_H

#include "canvas.h"
#include "gallery/kit.h"
#include "sketch.h"

typedef struct {
    ettin_scene *scene;
    float seconds;
    bool no_occlusion;    // for a sample's own cameras to obey
    world_sketch *sketch; // shows in the main view
    ettin_vec3 *eye;      // of the main view, which `update` may move
    bool is_headless;     // the picture must be whole, and the same on every run

    // These are for `draw`.
    ettin_renderer *renderer;
    overlay_canvas *canvas;
    uint32_t width, height;
    bool no_shadows;        // for a sample's own views to obey
    ettin_render_view main; // the viewer's own, culled and ready
    ettin_camera *culler;   // which made its queue; another than its own while frozen
} sample_frame;

typedef struct {
    const char *name, *summary;
    size_t state_size;
    void (*build)(sample_kit *kit, void *state);
    // Optional. It may depend on the time, but not on earlier frames.
    void (*update)(const sample_frame *frame, void *state);
    // Optional: draws every view, the main one included.
    void (*draw)(const sample_frame *frame, void *state);
    // Optional: lets go of what the scene and the kit do not hold.
    void (*close)(void *state);

    // The main view.
    ettin_vec3 eye, target;
    float shadow_distance, lod_bias;
    uint32_t visibility_mask;
    rectangle main_area; // in shares of the frame; zero: all of it
} sample;

extern const sample city_sample, rooms_sample, occluders_sample, forest_sample, lights_sample,
    animation_sample, views_sample, queries_sample, portals_sample, streaming_sample;

enum { SAMPLE_COUNT = 10 };
extern const sample *const gallery[SAMPLE_COUNT];

// The pixels of an area given in shares of the frame: always at least one.
ettin_viewport viewport_of(rectangle area, uint32_t width, uint32_t height);
float aspect_of(ettin_viewport viewport);

// Fits a camera of the sample's own to the area, culls it, and draws it there with a caption.
void draw_inset(const sample_frame *frame, ettin_camera *camera, rectangle area,
                const char *caption);

// Writes `text` over a point of the main view, if the frame is large enough to spare the room.
void draw_caption(const sample_frame *frame, ettin_vec3 point, const char *text);
// False if the point is not in view.
bool project_point(ettin_camera *camera, ettin_viewport viewport, ettin_vec3 point,
                   ettin_vec2 *pixel);

#endif
