// The occlusion buffer's life, and the way in to its kernels.
#include "cull/occlusion/buffer.h"

#include "base/column.h"
#include "cull/occlusion/set.h"

#include <string.h>

ettin_occlusion_buffer *ettin_occlusion_buffer_create(ettin_root *root) {
    ettin_occlusion_buffer *buffer = NULL;
    if (ETTIN_RESIZE_COLUMN(root, buffer, 0, 1) != ETTIN_OK) return NULL;
    memset(buffer, 0, sizeof *buffer);
    buffer->root = root;
    return buffer;
}

void ettin_occlusion_buffer_destroy(ettin_occlusion_buffer *buffer) {
    if (!buffer) return;
    ettin_free(buffer->root, buffer->outlines);
    ettin_free(buffer->root, buffer->waiting);
    ettin_column_free(buffer->root, buffer);
}

static void clear(ettin_occlusion_buffer *buffer) {
    if (!buffer->outline_count) return;
    memset(buffer->pixels, 0, sizeof buffer->pixels);
    memset(buffer->maps[0], 0, sizeof buffer->maps[0]);
    memset(buffer->chains, 0, sizeof buffer->chains);
    buffer->outline_count = 0;
}

ettin_status ettin_occlusion_draw(ettin_occlusion_buffer *buffer, const ettin_occluder_set *set,
                                  const ettin_occlusion_view *view, uint32_t *pieces_drawn) {
    clear(buffer);
    *pieces_drawn = 0;
    if (!set->faces.tree.top) return ETTIN_OK;
    const ettin_box bounds = ettin_face_tree_bounds(&set->faces.tree);
    if (!ettin_screen_aim(&buffer->screen, view, &bounds)) return ETTIN_OK;
    ETTIN_TRY(ETTIN_DISPATCH(buffer->root, ettin_draw_occluders)(buffer, set, view));
    *pieces_drawn = buffer->outline_count;
    return ETTIN_OK;
}

bool ettin_occlusion_hides(const ettin_occlusion_buffer *buffer, const ettin_box *box) {
    return ETTIN_DISPATCH(buffer->root, ettin_buffer_hides)(buffer, box);
}

uint32_t ettin_occlusion_keep(const ettin_occlusion_buffer *buffer, const ettin_plane_set *planes,
                              ettin_tests tests, const ettin_box *boxes, const ettin_tag *tags,
                              uint32_t count, ettin_tag *kept) {
    return ETTIN_DISPATCH(buffer->root, ettin_buffer_keep)(buffer, planes, tests, boxes, tags,
                                                           count, kept);
}

static float depth_from(const ettin_screen *screen, float nearness) {
    if (nearness == 0) return INFINITY;
    return screen->orthographic ? screen->horizon - nearness : 1 / nearness;
}

void ettin_occlusion_read(const ettin_occlusion_buffer *buffer, float *depths) {
    for (int y = HEIGHT - 1; y >= 0; y--)
        for (int x = 0; x < WIDTH; x++)
            *depths++ = depth_from(&buffer->screen, buffer->pixels[y][x]);
}
