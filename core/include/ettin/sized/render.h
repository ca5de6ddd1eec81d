// The ETTIN_SIZED calls of ettin/render.h, which includes this.
#ifndef ETTIN_SIZED_RENDER_H
#define ETTIN_SIZED_RENDER_H

ETTIN_API ettin_renderer *ettin_renderer_create_sized(ettin_root *root,
                                                      const ettin_renderer_desc *desc, size_t size);
ETTIN_API ettin_status ettin_renderer_draw_view_sized(ettin_renderer *renderer,
                                                      const ettin_render_view *view, size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_renderer *ettin_renderer_create(ettin_root *root,
                                                    const ettin_renderer_desc *desc) {
    return ettin_renderer_create_sized(root, desc, sizeof *desc);
}

static inline ettin_status ettin_renderer_draw_view(ettin_renderer *renderer,
                                                    const ettin_render_view *view) {
    return ettin_renderer_draw_view_sized(renderer, view, sizeof *view);
}
#endif

#endif
