// The core's side of a renderer: it checks each call, so that no render system has to.
#include "view/renderer.h"

#include "base/host.h"
#include "base/text.h"
#include "plugin/registry.h"
#include "resource/lifetime.h"
#include "resource/split.h"
#include "scene/store/store.h"

#include <math.h>

enum { DEFAULT_SAMPLES = 4, DEFAULT_PRELOAD_BYTES = 1 << 20 };

static const ettin_render_system *find_system(ettin_root *root, const char *name) {
    const ettin_render_system *found = NULL;
    ettin_name_list known = {0};
    for (uint32_t i = 0;; i++) {
        const ettin_render_system *system =
            ettin_registry_service_at(root, ETTIN_SERVICE_RENDER_SYSTEM, i);
        if (!system) break;
        if (!name || ettin_same_word(name, system->name)) found = system;
        ettin_name_list_add(&known, system->name);
    }
    if (found) return found;

    if (known.text[0])
        ettin_fail(root, ETTIN_NOT_FOUND, "no render system is called \"%s\"; there are: %s", name,
                   known.text);
    else
        ettin_fail(root, ETTIN_NOT_FOUND,
                   "no render system is loaded; list one, such as RenderSystem_GL, in plugins.cfg");
    return NULL;
}

ettin_renderer *ettin_renderer_create(ettin_root *root, const ettin_renderer_desc *desc) {
    if (ettin_refuse_in_callback(root, "a renderer cannot be created") != ETTIN_OK) return NULL;
    ettin_renderer_desc filled = desc ? *desc : (ettin_renderer_desc){0};
    if (!filled.samples) filled.samples = DEFAULT_SAMPLES;

    const ettin_render_system *system = find_system(root, filled.render_system);
    if (!system) return NULL;
    ettin_registry_pin(root, system);
    const unsigned failures = ettin_thread_failure_count();
    ettin_renderer *renderer = system->create(root, &filled);
    if (!renderer) {
        ettin_registry_unpin(root, system);
        if (failures == ettin_thread_failure_count())
            ettin_fail(root, ETTIN_PLUGIN_FAULT, "render system \"%s\" made no renderer",
                       system->name);
        return NULL;
    }
    *renderer = (ettin_renderer){.root = root, .system = system};
    return renderer;
}

void ettin_renderer_destroy(ettin_renderer *renderer) {
    if (!renderer) return;
    ettin_root *root = renderer->root;
    if (ettin_refuse_in_callback(root, "a renderer cannot be destroyed") != ETTIN_OK) return;
    const ettin_render_system *system = renderer->system;
    system->destroy(renderer);
    ettin_registry_unpin(root, system);
}

ettin_status ettin_renderer_begin_frame(ettin_renderer *renderer, uint32_t width, uint32_t height) {
    if (!renderer) return ETTIN_INVALID;
    if (!width || !height)
        return ettin_fail(renderer->root, ETTIN_INVALID, "a frame of %u by %u pixels is empty",
                          width, height);
    if (width > ETTIN_MAX_TEXTURE_SIDE || height > ETTIN_MAX_TEXTURE_SIDE)
        return ettin_fail(renderer->root, ETTIN_TOO_LARGE,
                          "a frame of %u by %u pixels is past the limit of %d a side", width,
                          height, ETTIN_MAX_TEXTURE_SIDE);

    renderer->frame = ETTIN_FRAME_NONE;
    renderer->counts = (ettin_render_counts){0};
    renderer->width = width;
    renderer->height = height;
    ETTIN_TRY(renderer->system->begin_frame(renderer, width, height));
    renderer->frame = ETTIN_FRAME_BEGUN;
    return ETTIN_OK;
}

static ettin_status check_begun(const ettin_renderer *renderer) {
    if (!renderer) return ETTIN_INVALID;
    if (renderer->frame == ETTIN_FRAME_BEGUN) return ETTIN_OK;
    return ettin_fail(renderer->root, ETTIN_INVALID,
                      "no frame has begun; call ettin_renderer_begin_frame first");
}

static ettin_status check_vertices(ettin_root *root, const char *what, const void *vertices,
                                   uint32_t count, uint32_t corners) {
    if (count && !vertices) return ettin_fail(root, ETTIN_INVALID, "the %s are NULL", what);
    if (count % corners)
        return ettin_fail(root, ETTIN_INVALID, "the %s have %u vertices, not a multiple of %u",
                          what, count, corners);
    return ETTIN_OK;
}

static ettin_status check_view(ettin_root *root, const ettin_render_view *view) {
    if (!view || !view->camera || !view->queue)
        return ettin_fail(root, ETTIN_INVALID, "a view needs a camera and a queue");
    const ettin_scene *scene = ettin_camera_scene(view->camera);
    if (ettin_scene_root(scene) != root)
        return ettin_fail(root, ETTIN_STALE, "the view's camera belongs to another root");
    if (view->queue->scene != scene)
        return ettin_fail(root, ETTIN_STALE, "the view's queue and camera are of different scenes");
    if (!isfinite(view->shadow_distance) || view->shadow_distance < 0)
        return ettin_fail(root, ETTIN_INVALID, "a shadow distance cannot be %g",
                          (double)view->shadow_distance);
    ETTIN_TRY(ettin_resource_check_root(root, view->target));
    if (view->target && ettin_texture_describe(view->target)->pixels)
        return ettin_fail(root, ETTIN_INVALID, "a view's target must be a texture without pixels");
    ETTIN_TRY(check_vertices(root, "debug lines", view->lines, view->line_vertex_count, 2));
    return check_vertices(root, "debug triangles", view->triangles, view->triangle_vertex_count, 3);
}

static ettin_status settle_viewport(const ettin_renderer *renderer, ettin_render_view *view) {
    const ettin_texture_desc *target = view->target ? ettin_texture_describe(view->target) : NULL;
    const int32_t width = (int32_t)(target ? target->width : renderer->width);
    const int32_t height = (int32_t)(target ? target->height : renderer->height);
    ettin_viewport *port = &view->viewport;
    if (!port->x && !port->y && !port->width && !port->height)
        *port = (ettin_viewport){0, 0, width, height};

    if (port->width > 0 && port->width <= ETTIN_MAX_TEXTURE_SIDE && port->height > 0 &&
        port->height <= ETTIN_MAX_TEXTURE_SIDE)
        return ETTIN_OK;
    return ettin_fail(renderer->root, ETTIN_INVALID, "a viewport cannot be %d by %d pixels",
                      port->width, port->height);
}

ettin_status ettin_renderer_draw_view(ettin_renderer *renderer, const ettin_render_view *view) {
    ETTIN_TRY(check_begun(renderer));
    ETTIN_TRY(check_view(renderer->root, view));
    ettin_render_view settled = *view;
    ETTIN_TRY(settle_viewport(renderer, &settled));
    return renderer->system->draw_view(renderer, &settled);
}

ettin_status ettin_renderer_draw_overlay(ettin_renderer *renderer,
                                         const ettin_overlay_vertex *vertices, uint32_t count,
                                         const ettin_texture *texture) {
    ETTIN_TRY(check_begun(renderer));
    ETTIN_TRY(check_vertices(renderer->root, "overlay's triangles", vertices, count, 3));
    ETTIN_TRY(ettin_resource_check_root(renderer->root, texture));
    return renderer->system->draw_overlay(renderer, vertices, count, texture);
}

static ettin_status preload_style(ettin_renderer *renderer, const ettin_style_key *key,
                                  size_t *budget) {
    const ettin_split *split = key->mesh ? ettin_mesh_split_of(key->mesh) : NULL;
    if (split) ETTIN_TRY(renderer->system->preload(renderer, split->mesh, NULL, budget));
    for (uint32_t i = 0; *budget && i < ettin_style_submesh_count(key); i++)
        ETTIN_TRY(renderer->system->preload(renderer, i ? NULL : key->mesh,
                                            ettin_style_material(key, i), budget));
    return ETTIN_OK;
}

// Goes once round the styles. What is there already costs only a look-up.
ettin_status ettin_renderer_preload_scene(ettin_renderer *renderer, const ettin_scene *scene,
                                          size_t bytes, bool *ready) {
    ETTIN_TRY(check_begun(renderer));
    const ettin_styles *table = &scene->styles;
    atomic_uint *bookmark = (atomic_uint *)&table->preload_bookmark;
    const uint32_t start = atomic_load(bookmark);
    size_t budget = bytes ? bytes : DEFAULT_PRELOAD_BYTES;
    for (uint32_t i = 0; renderer->system->preload && budget && i < table->count; i++) {
        const uint32_t style = (start + i) % table->count;
        if (style && table->styles[style].population)
            ETTIN_TRY(preload_style(renderer, &table->styles[style].key, &budget));
        if (!budget) atomic_store(bookmark, style);
    }
    *ready = budget > 0;
    return ETTIN_OK;
}

ettin_status ettin_renderer_end_frame(ettin_renderer *renderer) {
    ETTIN_TRY(check_begun(renderer));
    renderer->frame = ETTIN_FRAME_ENDED;
    return renderer->system->end_frame(renderer);
}

ettin_status ettin_renderer_read_pixels(ettin_renderer *renderer, uint8_t *pixels) {
    if (!renderer) return ETTIN_INVALID;
    if (!pixels) return ettin_fail(renderer->root, ETTIN_INVALID, "the pixels to write are NULL");
    if (renderer->frame != ETTIN_FRAME_ENDED)
        return ettin_fail(renderer->root, ETTIN_INVALID,
                          "no frame has ended; call ettin_renderer_end_frame first");
    return renderer->system->read_pixels(renderer, pixels);
}
