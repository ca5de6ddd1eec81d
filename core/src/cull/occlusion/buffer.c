// The occlusion buffer's life, and the way in to its kernels.
#include "cull/occlusion/buffer.h"

#include "base/column.h"
#include "cull/occlusion/set.h"

#include <string.h>

ettin_occlusion_buffer *ettin_occlusion_buffer_create(ettin_root *root) {
    ettin_occlusion_buffer *buffer = NULL;
    if (ETTIN_RESIZE_COLUMN(root, buffer, 0, 1) != ETTIN_OK) return NULL;
    // Tallies are most of it, and each is set up when it is first needed.
    const size_t rest = offsetof(ettin_occlusion_buffer, steps);
    memset(buffer, 0, offsetof(ettin_occlusion_buffer, tallies));
    memset((char *)buffer + rest, 0, sizeof *buffer - rest);
    buffer->root = root;
    return buffer;
}

void ettin_occlusion_buffer_destroy(ettin_occlusion_buffer *buffer) {
    if (!buffer) return;
    void *const arrays[] = {buffer->blocks, buffer->edges,   buffer->tasks,
                            buffer->frames, buffer->patches, buffer->points};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ettin_free(buffer->root, arrays[i]);
    ettin_column_free(buffer->root, buffer);
}

static void clear(ettin_occlusion_buffer *buffer) {
    if (buffer->has_backs) memset(buffer->backs, 0, sizeof buffer->backs);
    buffer->has_backs = false;
    if (buffer->piece_count) {
        for (int y = 0; y < buffer->screen.height; y++)
            memset(buffer->pixels[y], 0, (size_t)buffer->screen.width * sizeof **buffer->pixels);
        memset(buffer->maps[0], 0, sizeof buffer->maps[0]);
        memset(buffer->is_tallied, 0, sizeof buffer->is_tallied);
        memset(buffer->by_ends, 0, sizeof buffer->by_ends);
        memset(buffer->by_line, 0, sizeof buffer->by_line);
    }
    buffer->block_count = buffer->patch_count = buffer->piece_count = 0;
    buffer->edge_count = 1;
    buffer->loose_edges = buffer->vain_searches = 0;
    buffer->settled = LAST_CODE;
    buffer->is_futile = false;
}

ettin_status ettin_occlusion_draw(ettin_occlusion_buffer *buffer, const ettin_occluder_set *set,
                                  const ettin_occlusion_view *view, uint32_t *pieces_drawn) {
    clear(buffer);
    *pieces_drawn = 0;
    ettin_box bounds = ettin_box_empty();
    for (const ettin_tier *tier = set->tiers; tier < set->tiers + TIERS; tier++)
        if (tier->population && view->volume->orthographic)
            bounds = ettin_box_merge(bounds, ettin_wide_node_bounds(tier->tree.nodes));
    if (!ettin_screen_aim(&buffer->screen, view, &bounds)) return ETTIN_OK;
    ETTIN_TRY(ETTIN_DISPATCH(buffer->root, ettin_sweep)(buffer, set, view));
    *pieces_drawn = buffer->is_futile ? 0 : buffer->piece_count;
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

static float depth_of(const ettin_screen *screen, int code) {
    if (!code) return INFINITY;
    const float nearness = ldexpf(LEAST_NEARNESS * (1 + (float)(code % 1024) / 1024), code / 1024);
    return screen->orthographic ? screen->horizon - nearness / screen->scale
                                : screen->scale / nearness;
}

// The farthest of the buffer's pixels that one of the picture's overlaps.
static int code_under(const ettin_occlusion_buffer *buffer, int column, int row) {
    enum { COLUMNS = ETTIN_OCCLUSION_WIDTH, ROWS = ETTIN_OCCLUSION_HEIGHT };
    const int width = buffer->screen.width, height = buffer->screen.height;
    int least = LAST_CODE;
    for (int y = row * height / ROWS; y * ROWS < (row + 1) * height; y++)
        for (int x = column * width / COLUMNS; x * COLUMNS < (column + 1) * width; x++)
            least = buffer->pixels[y][x] < least ? buffer->pixels[y][x] : least;
    return least;
}

void ettin_occlusion_read(const ettin_occlusion_buffer *buffer, float *depths) {
    for (int row = ETTIN_OCCLUSION_HEIGHT - 1; row >= 0; row--)
        for (int column = 0; column < ETTIN_OCCLUSION_WIDTH; column++)
            *depths++ = depth_of(&buffer->screen, code_under(buffer, column, row));
}
