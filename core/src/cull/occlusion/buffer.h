// How the occlusion buffer is stored, and the stages that draw into it.
//
// A pixel holds a nearness at which every sight line through it has been stopped. Faces are drawn
// in pieces, of which only the outline is traced. A piece that covers a pixel writes it at once;
// those whose outlines touch a pixel add to its tally, and write it when together they cover it.
#ifndef ETTIN_OCCLUSION_BUFFER_H
#define ETTIN_OCCLUSION_BUFFER_H

#include "cull/occlusion/model.h"
#include "cull/occlusion/screen.h"

enum {
    PITCH = MOST_WIDTH + 16, // sixteen pixels can be read from anywhere
    TILE = 8,
    TILE_COLUMNS = MOST_WIDTH / TILE,
    TILE_ROWS = MOST_HEIGHT / TILE,
    TILE_PITCH = TILE_COLUMNS + 16,
    MAP_SIZE = (TILE_ROWS + 1) * TILE_PITCH,
    SPAN = 4, // the most tiles across a block that has a map
    CHAIN_BITS = 12,
    BACK_BITS = 12,
    TURN_CODES = 64,      // the sweep takes sixteen turns to each doubling of depth
    MOST_IN_COLUMN = 127, // of one piece's edges, so that sums over them fit in a byte
};

_Static_assert(MOST_WIDTH % 16 == 0 && MOST_HEIGHT % TILE == 0 && MOST_WIDTH + GUARD < 2048,
               "see MARGIN");

// Whole pixels, both ends included, and the code of the nearest that something in them can be.
typedef struct {
    int x0, x1, y0, y1, code;
} ettin_footprint;

// Corners in the world and on screen, as many as a cluster has. The world is in doubles because
// rounding it to floats, far from the origin, would close real slits.
typedef struct {
    double world[3][CLUSTER_CORNERS];
    float x[CLUSTER_CORNERS], y[CLUSTER_CORNERS], nearness[CLUSTER_CORNERS];
} ettin_corner_block;

typedef enum {
    EDGE_ALONE,  // takes the worst case in the pixels that it touches
    EDGE_TWIN,   // undoes an earlier piece's edge, which had the same ends the other way round
    EDGE_INSIDE, // has its twin in its own piece, so neither is drawn
} ettin_edge_kind;

// Part of an outline. On screen, its face is on its left.
typedef struct {
    float ends[4];     // x and y of `from`, then of `to`
    uint32_t from, to; // CLUSTER_CORNERS times a block's number, plus the corner's
    uint32_t next_by_ends, next_by_line;
    float offset;      // of its line from the middle of the screen
    int16_t code;      // of its piece
    uint8_t kind;      // an ettin_edge_kind
    bool is_taken : 1; // by a twin
    bool is_plain : 1;
} ettin_edge;

// A nearness for each place on screen: per_column * x + per_row * y + at_origin.
typedef struct {
    float per_column, per_row, at_origin;
} ettin_ramp;

enum { MOST_RAMPS = 3 }; // as a box has sides in view

// Faces that are drawn together. Each is at least as near as `least`, and as one of the ramps.
typedef struct {
    ettin_footprint footprint;
    ettin_ramp ramps[MOST_RAMPS];
    float least;
    uint8_t ramp_count;
    int16_t tally_limit; // the nearest code that it may give a tally
    bool is_plain;       // has few faces round it, so even its short edges are worth splicing
} ettin_piece;

// Up to eight quads, in one block of corners.
typedef struct {
    const uint8_t *twins; // as a cluster's, or NULL
    uint32_t edges;       // likewise, for the lanes that count
    uint8_t mirrored, two_sided;
    bool is_plain, is_solid;
} ettin_quads;

// A piece that waits its turn: some of a block's quads, or else a polygon's outline.
typedef struct {
    ettin_piece piece;
    ettin_quads quads;
    uint32_t block;
    bool is_largest;  // of its block's
    uint8_t reversed; // the lanes whose corners run clockwise on screen
    uint8_t room;     // for more edges than the outline has
    uint32_t first_edge, edge_count;
} ettin_patch;

// A solid's face that is turned away.
typedef struct {
    uint32_t hash, block;
} ettin_back;

struct ettin_occlusion_buffer {
    int16_t pixels[MOST_HEIGHT][PITCH];
    // The least code in each tile. Map i + SPAN * j has that of the block that reaches i more tiles
    // across and j more up.
    int16_t maps[SPAN * SPAN][MAP_SIZE];
    _Alignas(64) int16_t tallies[2 * MOST_WIDTH * MOST_HEIGHT]; // as fill_kernel.c lays them out
    int16_t steps[MOST_WIDTH * (MOST_HEIGHT + 1)];              // zero between pieces
    bool is_tallied[TILE_COLUMNS][TILE_ROWS];
    uint32_t by_ends[1 << CHAIN_BITS], by_line[1 << CHAIN_BITS]; // edges that wait for twins
    ettin_back backs[1 << BACK_BITS];

    ettin_root *root;
    ettin_screen screen;
    ettin_corner_block *blocks;
    ettin_edge *edges; // edge 0 is none
    uint32_t block_count, block_capacity, edge_count, edge_capacity;
    uint32_t patch_count, piece_count;
    int loose_edges;   // rises with those that find no twin, and falls faster with those that do
    int vain_searches; // likewise, for splices
    int settled;       // tiles that are wholly nearer than this take no more; it never rises
    bool has_backs;
    bool is_futile; // what has been drawn is not worth testing objects against

    // The sweep's own, and the clipper's.
    struct ettin_task *tasks;
    struct ettin_frame *frames;
    ettin_patch *patches;
    vec3d *points;
    uint32_t task_capacity, frame_capacity, patch_capacity, point_capacity;
};

static inline vec3d ettin_corner_in_world(const ettin_occlusion_buffer *buffer, uint32_t corner) {
    const ettin_corner_block *block = &buffer->blocks[corner / CLUSTER_CORNERS];
    const uint32_t i = corner % CLUSTER_CORNERS;
    return (vec3d){block->world[0][i], block->world[1][i], block->world[2][i]};
}

static inline float ettin_corner_nearness(const ettin_occlusion_buffer *buffer, uint32_t corner) {
    return buffer->blocks[corner / CLUSTER_CORNERS].nearness[corner % CLUSTER_CORNERS];
}

static inline void ettin_block_set_corner(ettin_corner_block *block, uint32_t i, vec3d corner) {
    block->world[0][i] = corner.x;
    block->world[1][i] = corner.y;
    block->world[2][i] = corner.z;
}

// Makes room for a piece with this many edges, and for those that joining it may add.
static inline ettin_status ettin_reserve_edges(ettin_occlusion_buffer *buffer, size_t count) {
    return ETTIN_RESERVE(buffer->root, buffer->edges, buffer->edge_capacity,
                         buffer->edge_count + count + 2 * (size_t)MOST_IN_COLUMN);
}

static inline ettin_edge *ettin_add_edge(ettin_occlusion_buffer *buffer, uint32_t from,
                                         uint32_t to) {
    const ettin_corner_block *a = &buffer->blocks[from / CLUSTER_CORNERS];
    const ettin_corner_block *b = &buffer->blocks[to / CLUSTER_CORNERS];
    const uint32_t i = from % CLUSTER_CORNERS, j = to % CLUSTER_CORNERS;
    ettin_edge *edge = &buffer->edges[buffer->edge_count++];
    *edge = (ettin_edge){{a->x[i], a->y[i], b->x[j], b->y[j]}, from, to};
    return edge;
}

// Widens the footprint so that it holds the corner, and all that an edge from it can touch.
void ettin_footprint_take_in(ettin_footprint *footprint, const ettin_occlusion_buffer *buffer,
                             uint32_t corner);

// The stages, from first to last. Each calls only those after it.

// Draws the set from near to far, passing over what is hidden already.
ETTIN_DECLARE_KERNEL(ettin_status, ettin_sweep,
                     (ettin_occlusion_buffer * buffer, const ettin_occluder_set *set,
                      const ettin_occlusion_view *view));

// Puts a cluster's corners in the world.
ETTIN_DECLARE_KERNEL(void, ettin_transform_cluster,
                     (const ettin_cluster *cluster, const ettin_transform *world,
                      ettin_corner_block *block));
// The quads are in the buffer's next block. Adds their patches: at most two for each.
ETTIN_DECLARE_KERNEL(ettin_status, ettin_place_quads,
                     (ettin_occlusion_buffer * buffer, ettin_quads quads));
ETTIN_DECLARE_KERNEL(ettin_status, ettin_draw_patch,
                     (ettin_occlusion_buffer * buffer, ettin_patch *patch));

// These two clip faces, and add a patch for each. A quad is the triangles 0 1 2 and 0 2 3.
ettin_status ettin_place_polygon(ettin_occlusion_buffer *buffer, const ettin_occluder *occluder);
ettin_status ettin_place_clipped_quad(ettin_occlusion_buffer *buffer, const vec3d corners[4],
                                      const ettin_quads *quads, uint32_t lane);

// Finds twins for the edges from `first` on, which are the piece's outline. That may change the
// outline, by up to `room` more edges.
void ettin_join_piece(ettin_occlusion_buffer *buffer, ettin_piece *piece, uint32_t first, int room);

// Narrows the piece to where it may show, joins it and fills it in. Or drops its edges.
ETTIN_DECLARE_KERNEL(void, ettin_draw_piece,
                     (ettin_occlusion_buffer * buffer, ettin_piece *piece, uint32_t first,
                      int room));

ETTIN_DECLARE_KERNEL(bool, ettin_buffer_hides,
                     (const ettin_occlusion_buffer *buffer, const ettin_box *box));
ETTIN_DECLARE_KERNEL(uint32_t, ettin_buffer_keep,
                     (const ettin_occlusion_buffer *buffer, const ettin_plane_set *planes,
                      ettin_tests tests, const ettin_box *boxes, const ettin_tag *tags,
                      uint32_t count, ettin_tag *kept));

#endif
