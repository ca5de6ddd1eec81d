// Walking the set's tree near to far, and drawing the faces that are not hidden by then.
#include "base/prefetch.h"
#include "cull/occlusion/footprint_lanes.h"
#include "cull/occlusion/set.h"

// Eight turns to each doubling of distance.
enum { TURNS = 256, TURN_SHIFT = 20 };
enum { SPECK_PIXELS = 16, MANY_FACES = 1024, FACES_PER_PIXEL = 8 };
#define IS_FACE 0x80000000U

typedef struct {
    ettin_occlusion_buffer *buffer;
    const ettin_face_table *table;
    const ettin_occlusion_view *view;
    uint32_t waiting_count; // entry 0 is none
    int turn, last_turn;
    uint32_t turns[TURNS]; // the first that waits for each
} walk;

SIMD_INLINE box_lanes children_of(const ettin_face_node *node, uint32_t first) {
    box_lanes b;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        b.min[axis] = load_floats(node->min[axis] + first);
        b.max[axis] = load_floats(node->max[axis] + first);
    }
    return b;
}

SIMD_INLINE unsigned lanes_near_view(const walk *w, box_lanes b) {
    const ettin_screen *screen = &w->buffer->screen;
    const floats depth = screen->orthographic ? splat(1) : reach_of(&b);
    b = grow_boxes(b, depth * (float)(FRINGE * screen->pixel_size));
    return lanes_within_planes(w->view->planes, w->view->planes->mask, &b);
}

SIMD_INLINE ints turns_for(const ettin_screen *screen, const box_lanes *b, floats depth) {
    floats distance = greater(depth - screen->nearest_depth, splat(0));
    if (!screen->orthographic) {
        distance = splat(0);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            distance += greater(greater(b->min[axis], -b->max[axis]), splat(0));
    }
    return ((ints)(distance + screen->grain) - (ints)splat(screen->grain)) >> TURN_SHIFT;
}

// Small faces cost about as much as large ones, and hide little. So the more have been drawn, the
// more pixels the next must span: slowly up to a speck's worth, and then, past many, without end.
SIMD_INLINE int least_pixels(const ettin_occlusion_buffer *buffer) {
    const int drawn = (int)buffer->outline_count;
    return smaller_int(drawn / FACES_PER_PIXEL, SPECK_PIXELS) +
           larger_int(drawn - MANY_FACES, 0) / FACES_PER_PIXEL;
}

SIMD_INLINE void enqueue(walk *w, int turn, ettin_waiting entry) {
    turn = smaller_int(larger_int(turn, w->turn), TURNS - 1);
    w->last_turn = larger_int(w->last_turn, turn);
    entry.next = w->turns[turn];
    w->turns[turn] = ++w->waiting_count;
    w->buffer->waiting[w->waiting_count] = entry;
}

static ettin_status open_node(walk *w, const ettin_face_node *node) {
    ettin_occlusion_buffer *buffer = w->buffer;

    ETTIN_TRY(ETTIN_RESERVE(buffer->root, buffer->waiting, buffer->waiting_capacity,
                            w->waiting_count + 1 + ETTIN_FAN_OUT));
    const uint32_t kind = node->is_leaf ? IS_FACE : 0;
    for (uint32_t first = 0; first < node->count; first += LANES) {
        const box_lanes b = boxes_relative_to(children_of(node, first), buffer->screen.origin);
        const unsigned in_view = lanes_near_view(w, b);
        const footprint_lanes f = project_boxes(&buffer->screen, b, 1);
        const ints rectangles = pack_rectangles(&f),
                   turns = turns_for(&buffer->screen, &b, f.depth);
        const unsigned large =
            lane_bits((f.x1 - f.x0 + 1) * (f.y1 - f.y0 + 1) > least_pixels(buffer));
        for (unsigned left = in_view & large & first_lanes(node->count - first); left;
             left &= left - 1) {
            const int lane = __builtin_ctz(left);
            const uint32_t child = node->children[first + (uint32_t)lane];
            prefetch_bytes(kind ? (const void *)&w->table->faces[child]
                                : &w->table->tree.nodes[child],
                           sizeof(ettin_face_node));
            enqueue(w, turns[lane],
                    (ettin_waiting){(uint32_t)rectangles[lane], f.nearness[lane], child | kind});
        }
    }
    return ETTIN_OK;
}

SIMD_INLINE bool counts_for(const ettin_face *face, const ettin_occlusion_view *view) {
    const ettin_occluder_terms *terms = &face->terms;
    if (!(terms->mask & view->mask) || (view->shadow_casters_only && !terms->casts_shadows))
        return false;
    const bool is_graded =
        view->least_radius > 0 || view->draw_distance < INFINITY || terms->draw_distance < INFINITY;
    return !is_graded || ettin_face_is_in_range(face, view);
}

static ettin_status draw_face(const walk *w, const ettin_face *face) {
    ettin_occlusion_buffer *buffer = w->buffer;
    if (!counts_for(face, w->view)) return ETTIN_OK;
    ETTIN_TRY(ETTIN_RESERVE(buffer->root, buffer->outlines, buffer->outline_capacity,
                            buffer->outline_count + 2));
    ettin_outline *outline = &buffer->outlines[buffer->outline_count + 1];
    if (!ETTIN_KERNEL(ettin_trace_outline)(buffer, face, outline)) return ETTIN_OK;
    buffer->outline_count++;
    ETTIN_KERNEL(ettin_fill_outline)(buffer, outline);
    ETTIN_KERNEL(ettin_fuse_outline)(buffer);
    return ETTIN_OK;
}

static ettin_status take_turn(walk *w) {
    while (w->turns[w->turn]) {
        const ettin_waiting entry = w->buffer->waiting[w->turns[w->turn]];
        w->turns[w->turn] = entry.next;
        if (!is_worth_drawing(w->buffer, unpack_footprint(entry.rectangle, entry.nearness)))
            continue;
        ETTIN_TRY(entry.child & IS_FACE ? draw_face(w, &w->table->faces[entry.child - IS_FACE])
                                        : open_node(w, &w->table->tree.nodes[entry.child]));
    }
    return ETTIN_OK;
}

// Each map is the one before it, across or up, overlapped with itself.
static void sum_up_blocks(ettin_occlusion_buffer *buffer) {
    for (int map = 1; map < SPAN * SPAN; map++) {
        const float *from = buffer->maps[map % SPAN ? map - 1 : map - SPAN];
        const int step = map % SPAN ? TILE_PITCH : 1;
        for (int i = 0; i < TILE_COLUMNS * TILE_PITCH; i += LANES)
            store_floats(&buffer->maps[map][i],
                         lesser(load_floats(from + i), load_floats(from + i + step)));
    }
}

ettin_status ETTIN_KERNEL(ettin_draw_occluders)(ettin_occlusion_buffer *buffer,
                                                const ettin_occluder_set *set,
                                                const ettin_occlusion_view *view) {
    walk w = {buffer, &set->faces, view};
    ETTIN_TRY(open_node(&w, &set->faces.tree.nodes[set->faces.tree.top]));
    for (; w.turn <= w.last_turn; w.turn++) ETTIN_TRY(take_turn(&w));
    if (buffer->outline_count) sum_up_blocks(buffer);
    return ETTIN_OK;
}
