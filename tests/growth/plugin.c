// A plugin that is built before the ABI grows: a manager, an importer, a codec and a render system.
#include "growth.h"

#include <string.h>

// ---- The manager, whose node is its slot plus one.

typedef struct {
    ettin_manager base;
    ettin_root *root;
    ettin_bucket bucket;
} list;

static ettin_status update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    list *self = (list *)manager;
    for (uint32_t i = 0; i < changes->count; i++) {
        uint32_t *place = (uint32_t *)changes->nodes + changes->tags[i].item;
        if (!*place) {
            EXPECT_OK(
                ettin_bucket_add(self->root, &self->bucket, changes->tags[i], &changes->boxes[i]));
            *place = self->bucket.count;
        }
        self->bucket.boxes[*place - 1] = changes->boxes[i];
    }
    return ETTIN_OK;
}

static void remove_item(ettin_manager *manager, void *nodes, uint32_t item) {
    uint32_t *places = nodes;
    if (!places[item]) return;
    places[ettin_bucket_remove(&((list *)manager)->bucket, places[item] - 1)] = places[item];
}

static void walk(const ettin_manager *manager, ettin_search *search) {
    search->cells.visited++;
    ettin_search_take(search, &((const list *)manager)->bucket, ETTIN_ALL_TESTS);
}

static ettin_manager *create_list(ettin_root *root, const char *name, const double *values) {
    static const ettin_manager_vtable vtable = {sizeof vtable, sizeof(uint32_t), 0,
                                                update_bounds, remove_item,      walk};
    EXPECT(name && values[0] == 3 && values[1] == 7);
    list *self = ettin_allocate(root, 1, sizeof *self);
    *self = (list){{&vtable}, root};
    return &self->base;
}

static void destroy_list(ettin_manager *manager) {
    list *self = (list *)manager;
    ettin_bucket_release(self->root, &self->bucket);
    ettin_free(self->root, self);
}

// ---- The importer and the codec.

static ettin_status load(ettin_import *import) {
    ettin_node_create(import->scene, &(ettin_node_desc){import->top, import->path});
    if (!ettin_import_texture(import, "e", 1, &(ettin_texture_desc){"image"}, false))
        return ETTIN_BAD_FILE;
    return ettin_import_report(import, 1);
}

static bool recognises(const void *bytes, size_t size) {
    return size && *(const char *)bytes == 'e';
}

static ettin_status measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                            ettin_image *image) {
    (void)root, (void)name, (void)bytes, (void)size;
    *image = (ettin_image){2, 1};
    return ETTIN_OK;
}

static ettin_status decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image) {
    (void)name, (void)bytes, (void)size;
    image->pixels = ettin_allocate(root, image->width, 4);
    return ETTIN_OK;
}

// ---- The render system, whose picture is what it was created with.

typedef struct {
    ettin_renderer base;
    uint8_t samples; // lost, if the core writes past the base
} painter;

static ettin_renderer *create_painter(ettin_root *root, const ettin_renderer_desc *desc) {
    painter *self = ettin_allocate(root, 1, sizeof *self);
    self->samples = (uint8_t)desc->samples;
    return &self->base;
}

static void destroy_painter(ettin_renderer *renderer) { ettin_free(renderer->root, renderer); }

static ettin_status begin_frame(ettin_renderer *renderer, uint32_t width, uint32_t height) {
    return renderer && width && height ? ETTIN_OK : ETTIN_INVALID;
}

static ettin_status draw_view(ettin_renderer *renderer, const ettin_render_view *view) {
    EXPECT(view->viewport.width == (int32_t)renderer->width);
    for (uint32_t i = 0; i < view->queue->batch_count; i++) {
        const ettin_batch *batch = &view->queue->batches[i];
        renderer->counts.draws++;
        if (!batch->mesh) continue;
        const ettin_submesh *submesh = &ettin_mesh_describe(batch->mesh)->submeshes[batch->submesh];
        renderer->counts.triangles += batch->count * submesh->index_count / 3;
    }
    return ETTIN_OK;
}

static ettin_status draw_overlay(ettin_renderer *renderer, const ettin_overlay_vertex *vertices,
                                 uint32_t count, const ettin_texture *texture) {
    (void)renderer, (void)vertices, (void)count, (void)texture;
    return ETTIN_OK;
}

static ettin_status end_frame(ettin_renderer *renderer) {
    return renderer ? ETTIN_OK : ETTIN_INVALID;
}

static ettin_status read_pixels(ettin_renderer *renderer, uint8_t *pixels) {
    memset(pixels, ((painter *)renderer)->samples, 4);
    return ETTIN_OK;
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_option options[] = {{"first", "", ETTIN_OPTION_INTEGER, 3},
                                           {"second", "", ETTIN_OPTION_INTEGER, 5}};
    static const ettin_manager_factory factory = {sizeof factory, {"earlier", ""}, options, 2,
                                                  create_list,    destroy_list};
    static const char *const extensions[] = {"earlier", NULL};
    static const ettin_importer importer = {sizeof importer, "earlier", extensions, load};
    static const ettin_image_codec codec = {sizeof codec, "earlier", recognises, measure, decode};
    static const ettin_render_system system = {sizeof system,   "earlier",   create_painter,
                                               destroy_painter, begin_frame, draw_view,
                                               draw_overlay,    end_frame,   read_pixels};
    (void)state;
    EXPECT_OK(ettin_root_add_factory(root, &factory));
    EXPECT_OK(ettin_root_add_importer(root, &importer));
    EXPECT_OK(ettin_root_add_image_codec(root, &codec));
    return ettin_root_add_render_system(root, &system);
}

ETTIN_PLUGIN(earlier, .name = "Earlier", .install = install);
