// Testing cells and objects against a finished buffer.
#include "cull/occlusion/footprint_lanes.h"

enum { BATCH = 64, SMALL_WIDTH = 8, SMALL_HEIGHT = 5, UPPER_CORNER = 7 };

bool ETTIN_KERNEL(ettin_buffer_hides)(const ettin_occlusion_buffer *buffer, const ettin_box *box) {
    const box_lanes lanes = {{splat(box->min.x), splat(box->min.y), splat(box->min.z)},
                             {splat(box->max.x), splat(box->max.y), splat(box->max.z)}};
    const footprint_lanes f =
        project_boxes(&buffer->screen, boxes_relative_to(lanes, buffer->screen.origin), 4);
    return !footprint_shows(buffer,
                            &(ettin_footprint){f.x0[0], f.x1[0], f.y0[0], f.y1[0], f.nearness[0]});
}

// The lanes that one look at a block of tiles shows to be hidden.
SIMD_INLINE unsigned behind_tiles(const ettin_occlusion_buffer *buffer, const footprint_lanes *f) {
    const ints column = f->x0 >> 3, row = f->y0 >> 3;
    const ints across = (f->x1 >> 3) - column, up = (f->y1 >> 3) - row;
    const ints fits = (across | up) < SPAN;
    const ints at = (across + SPAN * up) * MAP_SIZE + column * TILE_PITCH + row;
    return lane_bits(fits & (gather_floats((const float *)buffer->maps, at & fits) > f->nearness));
}

// The lanes in which one upper corner shows, which is far cheaper to find than a footprint.
SIMD_INLINE unsigned corners_showing(const ettin_occlusion_buffer *buffer, const box_lanes *b) {
    const ettin_screen *screen = &buffer->screen;
    floats at[3];
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        const row_terms terms = terms_of(screen->box_rows[row], b);
        at[row] = at_corner(&terms, UPPER_CORNER);
    }
    const floats scale = screen->orthographic ? splat(1) : 1 / at[2];
    const floats nearness = screen->orthographic ? screen->horizon - at[2] : scale;
    const ints pixels =
        pixel_at(at[1] * scale, HEIGHT - 1) * PITCH + pixel_at(at[0] * scale, WIDTH - 1);
    return lane_bits(gather_floats((const float *)buffer->pixels, pixels) <= nearness);
}

// As footprint_shows, without a branch.
SIMD_INLINE bool small_footprint_shows(const ettin_occlusion_buffer *buffer,
                                       const ettin_footprint *f) {
    const float *first = &buffer->pixels[f->y0][f->x0];
    const int last = (f->y1 - f->y0) * PITCH;
    unsigned columns = 0;
#pragma GCC unroll 2
    for (int part = 0; part < SMALL_WIDTH; part += LANES) {
        floats least = lesser(load_floats(first + part), load_floats(first + part + last));
#pragma GCC unroll 8
        for (int row = 1; row < SMALL_HEIGHT - 1; row++)
            least = lesser(least, load_floats(first + part + smaller_int(row * PITCH, last)));
        columns |= lane_bits(least <= f->nearness) << part;
    }
    return columns & bit_range(0, f->x1 - f->x0);
}

// What is known to show, and what is undecided, sorted by size so that each loop over it is
// predictable.
typedef struct {
    uint32_t rectangles[BATCH];
    float nearness[BATCH];
    uint64_t showing, small, large;
} batch;

static void project_batch(const ettin_occlusion_buffer *buffer, const ettin_plane_set *planes,
                          ettin_tests tests, const ettin_box *boxes, uint32_t count, batch *out) {
    footprint_lanes footprints[BATCH / LANES];
    unsigned undecided[BATCH / LANES];
    uint64_t showing = 0, small = 0, large = 0;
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
        if (lanes) footprints[i / LANES] = project_boxes(&buffer->screen, b, 1);
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        const footprint_lanes *f = &footprints[i / LANES];
        if (!undecided[i / LANES]) continue;
        const unsigned open = undecided[i / LANES] & ~behind_tiles(buffer, f);
        const unsigned fits =
            lane_bits((f->x1 - f->x0 < SMALL_WIDTH) & (f->y1 - f->y0 < SMALL_HEIGHT));
        small |= (uint64_t)(open & fits) << i;
        large |= (uint64_t)(open & ~fits) << i;
        store_floats(out->rectangles + i, (floats)pack_rectangles(f));
        store_floats(out->nearness + i, f->nearness);
    }
    out->showing = showing;
    out->small = small;
    out->large = large;
}

static uint64_t showing_in_batch(const ettin_occlusion_buffer *buffer, const batch *b) {
    uint64_t showing = b->showing;
    for (uint64_t left = b->small; left; left &= left - 1) {
        const int i = __builtin_ctzll(left);
        const ettin_footprint f = unpack_footprint(b->rectangles[i], b->nearness[i]);
        showing |= (uint64_t)small_footprint_shows(buffer, &f) << i;
    }
    for (uint64_t left = b->large; left; left &= left - 1) {
        const int i = __builtin_ctzll(left);
        const ettin_footprint f = unpack_footprint(b->rectangles[i], b->nearness[i]);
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
