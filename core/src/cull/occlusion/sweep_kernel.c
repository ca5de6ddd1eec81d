// Walking the set's trees and its members' from near to far, and drawing what is not hidden by
// then. The order and the tests here decide only how much is culled, and how quickly.
#include "base/prefetch.h"
#include "cull/occlusion/footprint_lanes.h"
#include "cull/occlusion/set.h"

enum { TURNS = LAST_CODE / TURN_CODES + 1 };

enum { SPECKS_ON_SCREEN = 3072, MOST_SPECKS = 24, FREE_WASTE = 512, WORTH_OF_HIDING = 128 };

// In turns. A tile is settled only once no flat patch that still waits could bring it nearer.
enum { MOST_WAIT = 8 };

enum { MOST_SMALL = 4096 }; // see is_crowded

// Occluders that lie in a heap hide none of one another, and a small file can ask for millions.
#define MOST_BYTES ((size_t)128 << 20)

enum {
    PANEL_BYTES = sizeof(ettin_occluder_model) + sizeof(ettin_polygon) + 4 * sizeof(ettin_vec3)
};

typedef enum { BRANCH, MEMBER, CLUSTER, PATCH } task_kind;

// A tree that is being walked: one of the set's, or an occluder's own.
struct ettin_frame {
    ettin_projector projector;
    const ettin_wide_node *nodes;
    ettin_occluder occluder;
};

struct ettin_task {
    int16_t x0, x1, y0, y1, code;
    uint16_t kind;
    uint32_t frame;
    uint32_t what; // a node, a member's place in its tree, a cluster or a patch
    uint32_t next;
};

typedef struct {
    ettin_occlusion_buffer *buffer;
    const ettin_occlusion_view *view;
    uint32_t task_count, frame_count; // task 0 is none
    int64_t waste; // rises with what is too small to draw, and falls with what is found hidden
    int small_members;
    int turn, last_turn, last_code;
    uint32_t turns[TURNS]; // the first task that waits for each
} sweep;

SIMD_INLINE void enqueue(sweep *s, int due, ettin_footprint f, task_kind kind, uint32_t frame,
                         uint32_t what) {
    const int turn = larger_int((LAST_CODE - due) / TURN_CODES, s->turn);
    s->last_turn = larger_int(s->last_turn, turn);
    s->buffer->tasks[++s->task_count] = (struct ettin_task){
        (int16_t)f.x0, (int16_t)f.x1, (int16_t)f.y0, (int16_t)f.y1, (int16_t)f.code,
        kind,          frame,         what,          s->turns[turn]};
    s->turns[turn] = s->task_count;
}

// For all that one task can add.
static ettin_status reserve(const sweep *s) {
    ettin_occlusion_buffer *b = s->buffer;
    ETTIN_TRY(ETTIN_RESERVE(b->root, b->tasks, b->task_capacity, s->task_count + 1 + 2 * FAN_OUT));
    ETTIN_TRY(ETTIN_RESERVE(b->root, b->patches, b->patch_capacity, b->patch_count + 2 * FAN_OUT));
    ETTIN_TRY(ETTIN_RESERVE(b->root, b->frames, b->frame_capacity, s->frame_count + 1));
    return ETTIN_RESERVE(b->root, b->blocks, b->block_capacity, b->block_count + 1);
}

static bool has_room(const sweep *s) {
    const ettin_occlusion_buffer *b = s->buffer;
    return s->task_count * sizeof *b->tasks + b->patch_count * sizeof *b->patches +
               s->frame_count * sizeof *b->frames + b->block_count * sizeof *b->blocks +
               b->edge_count * sizeof *b->edges <
           MOST_BYTES;
}

// The code whose turn a patch waits for. A solid's are explained in solid_lanes.h. Any other waits
// until the sweep is halfway through what is on screen of it. Drawn sooner, its far edges
// would join the tallies of nearer seams that cross them, and leave pinholes there.
static int due_code(const ettin_patch *patch) {
    const ettin_piece *piece = &patch->piece;
    const ettin_footprint *f = &piece->footprint;
    if (patch->quads.is_solid)
        return larger_int(patch->is_largest ? f->code - TURN_CODES
                                            : codes_of(splat(piece->least))[0] - 2 * TURN_CODES,
                          0);
    const ettin_ramp *ramp = piece->ramps;
    const float middle = ramp->at_origin + (ramp->per_column * (float)(f->x0 + f->x1 + 1) +
                                            ramp->per_row * (float)(f->y0 + f->y1 + 1)) /
                                               2;
    const float swing = (fabsf(ramp->per_column) * (float)(f->x1 - f->x0 + 1) +
                         fabsf(ramp->per_row) * (float)(f->y1 - f->y0 + 1)) /
                        2;
    const ints codes =
        codes_of(greater((floats){middle + swing, middle - swing}, splat(piece->least)));
    const int nearest = smaller_int(codes[0], f->code);
    return larger_int((nearest + codes[1]) / 2, nearest - MOST_WAIT * TURN_CODES);
}

static void enqueue_patches(sweep *s, uint32_t first) {
    const ettin_patch *patches = s->buffer->patches;
    for (uint32_t i = s->buffer->patch_count; i-- > first;)
        enqueue(s, due_code(&patches[i]), patches[i].piece.footprint, PATCH, 0, i);
}

static ettin_status place_quads(sweep *s, ettin_quads quads) {
    const uint32_t first = s->buffer->patch_count;
    ETTIN_TRY(ETTIN_KERNEL(ettin_place_quads)(s->buffer, quads));
    enqueue_patches(s, first);
    return ETTIN_OK;
}

static ettin_status place_polygon(sweep *s, const ettin_occluder *occluder) {
    const uint32_t first = s->buffer->patch_count;
    ETTIN_TRY(ettin_place_polygon(s->buffer, occluder));
    enqueue_patches(s, first);
    return ETTIN_OK;
}

static ettin_status open_cluster(sweep *s, const ettin_occluder *occluder, uint32_t number) {
    const ettin_cluster *cluster = &occluder->model->clusters[number];
    ettin_quads quads = {cluster->twins, 0, occluder->mirrored ? 0xff : 0,
                         .is_plain = occluder->model->cluster_count == 1};
    uint32_t submesh = cluster->submeshes[0];
    ettin_sides sides = ettin_occluder_sides(occluder, submesh);
    EACH_LANE (lane, cluster->edges & 0xff) {
        if (cluster->submeshes[lane] != submesh)
            sides = ettin_occluder_sides(occluder, submesh = cluster->submeshes[lane]);
        if (sides) quads.edges |= cluster->edges & 0x01010101U << lane;
        quads.two_sided |= (uint32_t)(sides == ETTIN_BOTH_SIDES) << lane;
    }
    if (!quads.edges) return ETTIN_OK;
    quads.is_solid = occluder->model->is_solid && quads.edges == cluster->edges;
    ETTIN_KERNEL(ettin_transform_cluster)
    (cluster, &occluder->world, &s->buffer->blocks[s->buffer->block_count]);
    return place_quads(s, quads);
}

static ettin_status find_member(const sweep *s, const ettin_wide_node *node, uint32_t lane,
                                ettin_occluder *occluder) {
    const ettin_box box = ettin_lane_box(node, lane);
    occluder->model = NULL;
    return s->view->find(s->view->context, ITEM_OF(node->children[lane]), &box, occluder);
}

// The panels in one node of the set make a cluster between them.
static ettin_status open_panels(sweep *s, const ettin_wide_node *node, uint32_t lanes) {
    ettin_corner_block *block = &s->buffer->blocks[s->buffer->block_count];
    ettin_quads quads = {.is_plain = true};
    memset(block->world, 0, sizeof block->world);
    // They are all found first, so that their reads from memory overlap.
    ettin_occluder panels[FAN_OUT];
    EACH_LANE (lane, lanes) {
        ETTIN_TRY(find_member(s, node, lane, &panels[lane]));
        if (panels[lane].model) prefetch_bytes(panels[lane].model, PANEL_BYTES);
    }
    EACH_LANE (lane, lanes) {
        const ettin_occluder *panel = &panels[lane];
        if (!panel->model) continue;
        const ettin_polygon *loop = panel->model->loops;
        for (uint32_t k = 0; k < 4; k++) {
            const vec3d corner = vec3d_from(loop->corners[k < loop->corner_count ? k : 0]);
            ettin_block_set_corner(block, FAN_OUT * k + lane,
                                   vec3d_transform_point(&panel->world, corner));
        }
        quads.edges |= (loop->corner_count == 4 ? 0x01010101U : 0x010101U) << lane;
        quads.mirrored |= (uint32_t)panel->mirrored << lane;
        quads.two_sided |= (uint32_t)!panel->model->one_sided << lane;
    }
    return place_quads(s, quads);
}

// The lanes that are not wholly a pixel beyond one side of the screen, or behind the eye.
SIMD_INLINE unsigned lanes_in_view(const ettin_screen *screen, const ettin_projector *projector,
                                   const box_lanes *b) {
    ints beyond = {0};
#pragma GCC unroll 4
    for (int side = 0; side < 4; side++) {
        const float *along = projector->rows[side % 2], *depth = projector->rows[2];
        const float limit = side < 2 ? 1 : (float)(side == 2 ? screen->width : screen->height) + 1;
        const float4 w = screen->orthographic ? (float4){0, 0, 0, 1}
                                              : (float4){depth[0], depth[1], depth[2], depth[3]};
        const float4 plane = limit * w + (side < 2 ? 1.0F : -1.0F) *
                                             (float4){along[0], along[1], along[2], along[3]};
        const row_terms terms = terms_of((float[]){plane[0], plane[1], plane[2], plane[3]}, b);
        beyond |= most_of(&terms) < 0;
    }
    return ~lane_bits(beyond) & ALL_LANES;
}

SIMD_INLINE int speck_pixels(const ettin_screen *screen) {
    return screen->width * screen->height / SPECKS_ON_SCREEN;
}

SIMD_INLINE int wasted(const sweep *s) {
    // What is drawn now may yet pay, for as long as there is much depth to go.
    const int half_doublings = larger_int(s->last_turn - s->turn, 0) / 8;
    const int allowance = FREE_WASTE << smaller_int(half_doublings, 4);
    const int64_t excess = s->buffer->loose_edges + s->waste - allowance;
    const int most = MOST_SPECKS * speck_pixels(&s->buffer->screen);
    return excess < 0 ? 0 : excess < most ? (int)excess : most;
}

// Small things cost about as much as large ones, so the more loose edges there are, the more pixels
// the next must span, up to a speck's worth. Where little is being hidden, as when a city is seen
// from above, that goes on to MOST_SPECKS. The parts of a wall are twins of one another, so however
// small and many they are, they leave no edges loose and are all drawn.
SIMD_INLINE int least_pixels(const sweep *s) {
    return smaller_int(s->buffer->loose_edges / 8, speck_pixels(&s->buffer->screen)) + wasted(s);
}

SIMD_INLINE int small_pixels(const sweep *s) { return 4 * speck_pixels(&s->buffer->screen); }

// A crowd of small occluders, such as voxels, can always hide a few more of itself, but each costs
// as much as testing a hundred objects does. The nearest hide the most, so the rest are left out.
// The parts of one mesh are never counted.
SIMD_INLINE bool is_crowded(const sweep *s) { return s->small_members >= MOST_SMALL; }

// A face cannot fill its border pixels alone, so those are left out, except at the screen's edge.
SIMD_INLINE bool is_worth_drawing(const ettin_occlusion_buffer *buffer, ettin_footprint f) {
    const int wide = f.x1 - f.x0 > 3, tall = f.y1 - f.y0 > 3;
    f.x0 += wide & (f.x0 > 0);
    f.x1 -= wide & (f.x1 < buffer->screen.width - 1);
    f.y0 += tall & (f.y0 > 0);
    f.y1 -= tall & (f.y1 < buffer->screen.height - 1);
    f.code = smaller_int(f.code, buffer->settled);
    return footprint_shows(buffer, &f);
}

static ettin_status open_node(sweep *s, uint32_t frame_number, uint32_t number) {
    const ettin_occlusion_buffer *buffer = s->buffer;
    const struct ettin_frame *frame = &buffer->frames[frame_number];
    const ettin_wide_node *node = &frame->nodes[number];
    const ettin_occluder_model *model = frame->occluder.model;
    const int least = larger_int(least_pixels(s), !model && is_crowded(s) ? small_pixels(s) : 0);
    uint32_t panels = 0;
    for (uint32_t first = 0; first < FAN_OUT && node->lanes >> first; first += LANES) {
        box_lanes b;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            b.min[axis] = load_floats(node->min[axis] + first);
            b.max[axis] = load_floats(node->max[axis] + first);
        }
        b = boxes_relative_to(b, frame->projector.origin);
        // With this much caution, a footprint holds every pixel that an edge in it can touch.
        const footprint_lanes all = project_boxes(&buffer->screen, &frame->projector, b, 16);
        const ints pixels = (all.x1 - all.x0 + 1) * (all.y1 - all.y0 + 1);
        unsigned lanes = node->lanes >> first & lane_bits(all.code >= s->last_code);
        const unsigned unsure = lanes & lane_bits(all.is_aside & (all.code == LAST_CODE));
        lanes &= ~lane_bits(all.is_aside);
        if (unsure) lanes |= unsure & lanes_in_view(&buffer->screen, &frame->projector, &b);
        const unsigned large = lane_bits(pixels > least);
        s->waste += __builtin_popcount(lanes & ~large);
        EACH_LANE (i, lanes & large) {
            const ettin_footprint f = footprint_in(&all, i);
            const uint32_t lane = first + i, child = node->children[lane];
            if (!(child & IS_LEAF)) {
                prefetch_bytes(&frame->nodes[child], sizeof *node);
                enqueue(s, f.code, f, BRANCH, frame_number, child);
            } else if (model) {
                prefetch_bytes(&model->clusters[child - IS_LEAF], sizeof *model->clusters);
                enqueue(s, f.code, f, CLUSTER, frame_number, child - IS_LEAF);
            } else if (!(child & IS_PANEL)) {
                enqueue(s, f.code, f, MEMBER, frame_number, FAN_OUT * number + lane);
            } else {
                panels |= (uint32_t)is_worth_drawing(buffer, f) << lane;
            }
        }
    }
    return panels ? open_panels(s, node, panels) : ETTIN_OK;
}

static ettin_status open_member(sweep *s, const ettin_wide_node *node, uint32_t lane) {
    struct ettin_frame *frame = &s->buffer->frames[s->frame_count];
    ETTIN_TRY(find_member(s, node, lane, &frame->occluder));
    const ettin_occluder_model *model = frame->occluder.model;
    if (!model) return ETTIN_OK;
    if (model->loop_count) return place_polygon(s, &frame->occluder);
    if (!model->nodes)
        return model->cluster_count ? open_cluster(s, &frame->occluder, 0) : ETTIN_OK;
    frame->projector = ettin_screen_projector(&s->buffer->screen, &frame->occluder.world);
    frame->nodes = model->nodes;
    return open_node(s, s->frame_count++, 0);
}

static ettin_status run_task(sweep *s, struct ettin_task task) {
    ettin_occlusion_buffer *buffer = s->buffer;
    const int pixels = (task.x1 - task.x0 + 1) * (task.y1 - task.y0 + 1);
    if (pixels <= wasted(s)) return ETTIN_OK;
    if (!is_worth_drawing(buffer,
                          (ettin_footprint){task.x0, task.x1, task.y0, task.y1, task.code})) {
        if (task.kind != PATCH) s->waste -= WORTH_OF_HIDING;
        return ETTIN_OK;
    }
    if (task.kind == PATCH)
        return ETTIN_KERNEL(ettin_draw_patch)(buffer, &buffer->patches[task.what]);
    ETTIN_TRY(reserve(s));
    const struct ettin_frame *frame = &buffer->frames[task.frame];
    if (task.kind == BRANCH) return open_node(s, task.frame, task.what);
    if (task.kind == CLUSTER) return open_cluster(s, &frame->occluder, task.what);
    // Members at one depth are all opened before any is drawn, so small ones count in advance.
    if (pixels <= small_pixels(s)) {
        if (is_crowded(s)) return ETTIN_OK;
        s->small_members++;
        s->waste += 2;
    }
    return open_member(s, &frame->nodes[task.what / FAN_OUT], task.what % FAN_OUT);
}

static bool has_shut_tile(const ettin_occlusion_buffer *buffer) {
    shorts any = {0};
    for (int i = 0; i < TILE_ROWS * TILE_PITCH; i += STRIP) any |= load_shorts(&buffer->maps[0][i]);
    return short_bits(any > 0);
}

// Each map is the one before it, across or up, overlapped with itself.
static void sum_up_blocks(ettin_occlusion_buffer *buffer) {
    const int columns = buffer->screen.width / TILE, rows = buffer->screen.height / TILE;
    for (int map = 1; map < SPAN * SPAN; map++) {
        const int16_t *from = buffer->maps[map < SPAN ? map - 1 : map - SPAN];
        const int step = map < SPAN ? 1 : TILE_PITCH;
        for (int column = 0; column < columns; column += STRIP)
            for (int i = column; i < rows * TILE_PITCH; i += TILE_PITCH)
                store_shorts(&buffer->maps[map][i],
                             farther(load_shorts(from + i), load_shorts(from + i + step)));
    }
}

ettin_status ETTIN_KERNEL(ettin_sweep)(ettin_occlusion_buffer *buffer,
                                       const ettin_occluder_set *set,
                                       const ettin_occlusion_view *view) {
    sweep s = {buffer, view, .last_code = codes_of(splat(buffer->screen.least_in_view))[0]};
    for (const ettin_tier *tier = set->tiers; tier < set->tiers + TIERS; tier++) {
        if (!tier->population) continue;
        ETTIN_TRY(reserve(&s));
        buffer->frames[s.frame_count] =
            (struct ettin_frame){buffer->screen.projector, tier->tree.nodes};
        ETTIN_TRY(open_node(&s, s.frame_count++, 0));
    }
    for (; s.turn <= s.last_turn; s.turn++)
        while (s.turns[s.turn] && has_room(&s)) {
            buffer->settled =
                smaller_int(LAST_CODE - (s.turn - MOST_WAIT - 1) * TURN_CODES, LAST_CODE);
            const struct ettin_task task = buffer->tasks[s.turns[s.turn]];
            s.turns[s.turn] = task.next;
            ETTIN_TRY(run_task(&s, task));
        }
    buffer->is_futile = wasted(&s) && !has_shut_tile(buffer);
    if (buffer->piece_count) sum_up_blocks(buffer);
    return ETTIN_OK;
}
