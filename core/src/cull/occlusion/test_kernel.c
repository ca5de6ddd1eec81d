// Testing cells and objects against a finished buffer.
#include "cull/occlusion/footprint_lanes.h"

enum { BATCH = 64, TINY_ROWS = 4, UPPER_CORNER = 7 };

bool ETTIN_KERNEL(ettin_buffer_hides)(const ettin_occlusion_buffer *buffer, const ettin_box *box) {
    const ettin_projector *projector = &buffer->screen.projector;
    const box_lanes lanes = {{splat(box->min.x), splat(box->min.y), splat(box->min.z)},
                             {splat(box->max.x), splat(box->max.y), splat(box->max.z)}};
    const footprint_lanes all =
        project_boxes(&buffer->screen, projector, boxes_relative_to(lanes, projector->origin), 4);
    const ettin_footprint f = footprint_in(&all, 0);
    return !footprint_shows(buffer, &f);
}

// The lanes that one look at a block of tiles shows to be hidden.
SIMD_INLINE unsigned behind_tiles(const ettin_occlusion_buffer *buffer, const footprint_lanes *f) {
    const ints column = f->x0 >> 3, row = f->y0 >> 3;
    const ints across = (f->x1 >> 3) - column, up = (f->y1 >> 3) - row;
    const ints fits = (across | up) < SPAN;
    const ints at = (across + SPAN * up) * MAP_SIZE + row * TILE_PITCH + column;
    return lane_bits(fits & (gather_codes((const int16_t *)buffer->maps, at & fits) > f->code));
}

// The lanes in which one upper corner shows, which is far cheaper to find than a footprint.
SIMD_INLINE unsigned corners_showing(const ettin_occlusion_buffer *buffer, const box_lanes *b) {
    const ettin_screen *screen = &buffer->screen;
    floats at[3];
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        const row_terms terms = terms_of(screen->projector.rows[row], b);
        at[row] = at_corner(&terms, UPPER_CORNER);
    }
    const floats scale = screen->orthographic ? splat(1) : 1 / at[2];
    const ints pixels =
        pixel_at(at[1] * scale, screen->height) * PITCH + pixel_at(at[0] * scale, screen->width);
    return lane_bits(gather_codes((const int16_t *)buffer->pixels, pixels) <=
                     codes_of(nearness_at(screen, at[2])));
}

// What is known to show, and what is undecided, sorted by size so that each loop over it is
// predictable.
typedef struct {
    footprint_lanes footprints[BATCH / LANES];
    uint64_t showing, tiny, small, large;
} batch;

static void project_batch(const ettin_occlusion_buffer *buffer, const ettin_plane_set *planes,
                          ettin_tests tests, const ettin_box *boxes, uint32_t count, batch *out) {
    const ettin_screen *screen = &buffer->screen;
    unsigned undecided[BATCH / LANES];
    uint64_t showing = 0, tiny = 0, small = 0, large = 0;
    bool in_the_open = true; // neighbours fare alike, so corners are tried for as long as most show
    for (uint32_t i = 0; i < count; i += LANES) {
        const box_lanes b = boxes_relative_to(count - i >= LANES ? load_boxes(boxes + i, LANES)
                                                                 : load_boxes(boxes + i, count - i),
                                              planes->origin);
        unsigned lanes = lanes_within_planes(planes, tests, &b) & first_lanes(count - i);
        if (lanes && in_the_open) {
            const unsigned shown = lanes & corners_showing(buffer, &b);
            showing |= (uint64_t)shown << i;
            lanes &= ~shown;
            in_the_open = __builtin_popcount(shown) > __builtin_popcount(lanes);
        }
        undecided[i / LANES] = lanes;
        if (lanes) out->footprints[i / LANES] = project_boxes(screen, &screen->projector, b, 1);
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        const footprint_lanes *f = &out->footprints[i / LANES];
        if (!undecided[i / LANES]) continue;
        const unsigned open = undecided[i / LANES] & ~behind_tiles(buffer, f);
        const unsigned fits = lane_bits((f->x1 - f->x0 < STRIP) & (f->y1 - f->y0 < TILE));
        const unsigned low = lane_bits(f->y1 - f->y0 < TINY_ROWS);
        tiny |= (uint64_t)(open & fits & low) << i;
        small |= (uint64_t)(open & fits & ~low) << i;
        large |= (uint64_t)(open & ~fits) << i;
    }
    out->showing = showing;
    out->tiny = tiny;
    out->small = small;
    out->large = large;
}

SIMD_INLINE uint64_t blocks_showing(const ettin_occlusion_buffer *buffer, const batch *b,
                                    uint64_t left, int rows) {
    uint64_t showing = 0;
    for (; left; left &= left - 1) {
        const uint32_t i = (uint32_t)__builtin_ctzll(left);
        const ettin_footprint f = footprint_in(&b->footprints[i / LANES], i % LANES);
        showing |= (uint64_t)block_shows(buffer, &f, rows) << i;
    }
    return showing;
}

static uint64_t showing_in_batch(const ettin_occlusion_buffer *buffer, const batch *b) {
    uint64_t showing = b->showing | blocks_showing(buffer, b, b->tiny, TINY_ROWS) |
                       blocks_showing(buffer, b, b->small, TILE);
    for (uint64_t left = b->large; left; left &= left - 1) {
        const uint32_t i = (uint32_t)__builtin_ctzll(left);
        const ettin_footprint f = footprint_in(&b->footprints[i / LANES], i % LANES);
        showing |= (uint64_t)footprint_shows(buffer, &f) << i;
    }
    return showing;
}

uint32_t ETTIN_KERNEL(ettin_buffer_keep)(const ettin_occlusion_buffer *buffer,
                                         const ettin_plane_set *planes, ettin_tests tests,
                                         const ettin_box *boxes, const ettin_tag *tags,
                                         uint32_t count, ettin_tag *kept) {
    uint32_t kept_count = 0;
    for (uint32_t first = 0; first < count; first += BATCH) {
        batch b;
        project_batch(buffer, planes, tests, boxes + first,
                      count - first < BATCH ? count - first : BATCH, &b);
        for (uint64_t left = showing_in_batch(buffer, &b); left; left &= left - 1)
            kept[kept_count++] = tags[first + (uint32_t)__builtin_ctzll(left)];
    }
    return kept_count;
}
