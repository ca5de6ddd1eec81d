// Joining a piece to those before it. An edge with a twin is no edge of the two pieces together.
//
// Twins have exactly the same ends in the world, the other way round. That is all that joins
// clusters, meshes and instances, so nothing about an occluder's neighbours is ever stored. Edges
// that only share a stretch of one line, or overlap side by side, are spliced into twins.
//
// The chains are not an ettin_table, whose upkeep would be most of the cost of an edge.
#include "base/simd.h"
#include "cull/occlusion/buffer.h"

enum {
    MOST_TRIED = 12,     // in one chain, so that a heap of like edges takes linear time
    SPLICED_LENGTH = 32, // in pixels: shorter edges of a large mesh look only for twins
    ROUND = 32,          // edges that are joined together: a bit for each
    LINE_CELL = 4,       // in pixels, across the lines that share a chain
};

enum { MOST_IN_VAIN = 128, WORTH_OF_SPLICE = 3 };

// How far apart the lines of spliced edges may pass the middle of the screen, in pixels. A wider
// overlap is sealed already. A large mesh is not given overlaps, which would rob its edges of
// twins.
#define MOST_OVERLAP 1.5F
#define MOST_MISFIT 0.125F

static uint32_t bits_of(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static int pixel_at(float place, int last) {
    return place <= 0 ? 0 : place < (float)last ? (int)place : last;
}

void ettin_footprint_take_in(ettin_footprint *f, const ettin_occlusion_buffer *buffer,
                             uint32_t corner) {
    const ettin_corner_block *block = &buffer->blocks[corner / CLUSTER_CORNERS];
    const uint32_t i = corner % CLUSTER_CORNERS;
    const float x = block->x[i], y = block->y[i], nearness = block->nearness[i];
    const ettin_footprint own = {
        pixel_at(x - 2 * MARGIN, buffer->screen.width - 1),
        pixel_at(x + 2 * MARGIN, buffer->screen.width - 1),
        pixel_at(y - 2 * MARGIN, buffer->screen.height - 1),
        pixel_at(y + 2 * MARGIN, buffer->screen.height - 1),
        nearness > LEAST_NEARNESS ? (int)(bits_of(nearness) >> CODE_SHIFT & LAST_CODE) : 0};
    *f = (ettin_footprint){own.x0 < f->x0 ? own.x0 : f->x0, own.x1 > f->x1 ? own.x1 : f->x1,
                           own.y0 < f->y0 ? own.y0 : f->y0, own.y1 > f->y1 ? own.y1 : f->y1,
                           own.code > f->code ? own.code : f->code};
}

typedef struct {
    ettin_occlusion_buffer *buffer;
    ettin_piece *piece;
    uint32_t first; // of the piece's edges
    int room;
    int16_t code; // of the piece before any splice: it may stay out of pixels that are nearer
} joining;

// In the world, and in nearness.
static inline bool same_point(const ettin_occlusion_buffer *buffer, uint32_t a, uint32_t b) {
    const ettin_corner_block *p = &buffer->blocks[a / CLUSTER_CORNERS];
    const ettin_corner_block *q = &buffer->blocks[b / CLUSTER_CORNERS];
    const uint32_t i = a % CLUSTER_CORNERS, j = b % CLUSTER_CORNERS;
    unsigned differs = p->nearness[i] != q->nearness[j];
    for (int axis = 0; axis < 3; axis++) differs |= p->world[axis][i] != q->world[axis][j];
    return !differs;
}

static bool same_corner(const ettin_occlusion_buffer *buffer, uint32_t a, uint32_t b) {
    const ettin_corner_block *p = &buffer->blocks[a / CLUSTER_CORNERS];
    const ettin_corner_block *q = &buffer->blocks[b / CLUSTER_CORNERS];
    const uint32_t i = a % CLUSTER_CORNERS, j = b % CLUSTER_CORNERS;
    return p->x[i] == q->x[j] && p->y[i] == q->y[j] && same_point(buffer, a, b);
}

static float4 ends_of(const ettin_edge *edge) {
    float4 ends;
    memcpy(&ends, edge->ends, sizeof ends);
    return ends;
}

static void pair(const joining *j, ettin_edge *edge, uint32_t earlier) {
    ettin_edge *other = &j->buffer->edges[earlier];
    other->is_taken = true;
    edge->kind = EDGE_TWIN;
    if (earlier >= j->first) edge->kind = other->kind = EDGE_INSIDE;
}

// Twins hash alike, being the same but for order.
static uint32_t *ends_chain(ettin_occlusion_buffer *buffer, const ettin_edge *edge) {
    const float *ends = edge->ends;
    const uint32_t hash = (bits_of(ends[0]) + bits_of(ends[2])) * 0x9e3779b1U +
                          (bits_of(ends[1]) + bits_of(ends[3])) * 0x85ebca77U;
    return &buffer->by_ends[hash >> (32 - CHAIN_BITS)];
}

// Or else leaves the edge to wait for one.
static bool find_twin(const joining *j, uint32_t number, uint32_t *chain) {
    ettin_occlusion_buffer *buffer = j->buffer;
    ettin_edge *edge = &buffer->edges[number];
    const float4 reversed = __builtin_shufflevector(ends_of(edge), ends_of(edge), 2, 3, 0, 1);
    uint32_t *link = chain;
    for (int tried = 0; *link && tried < MOST_TRIED; tried++) {
        ettin_edge *other = &buffer->edges[*link];
        if (!bits4(ends_of(other) != reversed) && !other->is_taken &&
            same_point(buffer, edge->from, other->to) &&
            same_point(buffer, edge->to, other->from)) {
            pair(j, edge, *link);
            // A cluster's own twins say nothing of whether it is part of something larger.
            const int worth = edge->from / CLUSTER_CORNERS == other->to / CLUSTER_CORNERS ? 1 : 3;
            buffer->loose_edges = buffer->loose_edges > worth ? buffer->loose_edges - worth : 0;
            *link = other->next_by_ends;
            return true;
        }
        link = &other->next_by_ends;
    }
    buffer->loose_edges++;
    edge->next_by_ends = *chain;
    *chain = number;
    return false;
}

// Whether the corner is on the edge's line, or is sure to be on its face's side as the eye sees it.
//
// A coordinate in the world has been rounded three times in being placed, and is rounded thrice
// more here, each time by 2^-53 of its size; a corner made by clipping, a few times more. A
// triangle that errors of 2^-48 could flatten counts as a line. Each axis is judged by its own
// size, so that a slit along the plane x = 0 stays open however narrow it is.
static bool is_on_or_inside(const ettin_occlusion_buffer *buffer, const ettin_edge *edge,
                            uint32_t corner, bool may_overlap) {
    const vec3d a = ettin_corner_in_world(buffer, edge->from);
    const vec3d b = ettin_corner_in_world(buffer, edge->to);
    const vec3d c = ettin_corner_in_world(buffer, corner);
    const vec3d run = vec3d_sub(b, a), offset = vec3d_sub(c, a), normal = vec3d_cross(run, offset);
    const vec3d error =
        vec3d_scale(vec3d_max(vec3d_abs(a), vec3d_max(vec3d_abs(b), vec3d_abs(c))), 0x1p-48);
    const vec3d size = vec3d_add(vec3d_abs(run), vec3d_abs(offset));
    const vec3d doubt = {error.y * size.z + error.z * size.y, error.z * size.x + error.x * size.z,
                         error.x * size.y + error.y * size.x};
    if (fabs(normal.x) <= doubt.x && fabs(normal.y) <= doubt.y && fabs(normal.z) <= doubt.z)
        return true;
    if (!may_overlap) return false;
    const vec3d to_eye = ettin_screen_to_eye(&buffer->screen, a);
    const double side = vec3d_dot(normal, to_eye);
    return (buffer->screen.mirrored ? -side : side) > vec3d_dot(doubt, vec3d_abs(to_eye));
}

// Whether they run opposite ways along a common stretch, with no gap between their faces.
static bool can_splice(const joining *j, const ettin_edge *edge, const ettin_edge *other) {
    const bool may_overlap = edge->is_plain && other->is_plain;
    const bool is_near =
        fabsf(edge->offset + other->offset) < (may_overlap ? MOST_OVERLAP : MOST_MISFIT);
    const float *own = edge->ends, dx = own[2] - own[0], dy = own[3] - own[1];
    const float starts = (other->ends[0] - own[0]) * dx + (other->ends[1] - own[1]) * dy;
    const float stops = (other->ends[2] - own[0]) * dx + (other->ends[3] - own[1]) * dy;
    const float length = dx * dx + dy * dy;
    const float common = (starts < length ? starts : length) - (stops > 0 ? stops : 0);
    // Corners that merely overlap would spoil both edges for their true neighbours.
    const float shorter = starts - stops < length ? starts - stops : length;
    const float plenty = 2 * (fabsf(dx) + fabsf(dy));
    return (is_near & (common > 0) & (common > (shorter / 2 < plenty ? shorter / 2 : plenty))) &&
           is_on_or_inside(j->buffer, other, edge->from, may_overlap) &&
           is_on_or_inside(j->buffer, edge, other->from, may_overlap);
}

// The two edges swap ends: A to B and C to D become A to D and C to B. That takes away the loop
// A B C D, which has no area or else is where their faces overlap. So the piece's outline goes from
// C to B, back along the earlier edge as its twin, and from A to D.
static void splice(joining *j, ettin_edge *edge, uint32_t earlier) {
    ettin_occlusion_buffer *buffer = j->buffer;
    const uint32_t a = buffer->edges[earlier].from, b = buffer->edges[earlier].to;
    edge->kind = EDGE_INSIDE;
    edge->is_taken = true;
    pair(j, ettin_add_edge(buffer, b, a), earlier);
    if (!same_corner(buffer, a, edge->to)) ettin_add_edge(buffer, a, edge->to);
    if (!same_corner(buffer, edge->from, b)) ettin_add_edge(buffer, edge->from, b);
    ettin_piece *piece = j->piece;
    const uint32_t corners[] = {a, b, edge->from, edge->to};
    for (int i = 0; i < 4; i++) ettin_footprint_take_in(&piece->footprint, buffer, corners[i]);
    // This twin is not on the piece's faces, so the ramp need not be behind it. See fill_border.
    if (earlier < j->first && buffer->edges[earlier].code < piece->tally_limit)
        piece->tally_limit = buffer->edges[earlier].code;
    j->room -= 2;
}

static uint32_t *line_chain(ettin_occlusion_buffer *buffer, int direction, float offset) {
    const uint32_t cell = (uint32_t)((offset + 4 * GUARD) * (1.0F / LINE_CELL));
    return &buffer->by_line[((uint32_t)direction * 0x9e3779b1U >> (32 - CHAIN_BITS) ^ cell) %
                            (1U << CHAIN_BITS)];
}

static bool splice_from(joining *j, ettin_edge *edge, uint32_t *link) {
    for (int tried = 0; *link && tried < MOST_TRIED && j->room >= 2;) {
        ettin_edge *other = &j->buffer->edges[*link];
        if (other->is_taken) {
            *link = other->next_by_line;
        } else if (can_splice(j, edge, other)) {
            splice(j, edge, *link);
            return true;
        } else {
            link = &other->next_by_line;
            tried++;
        }
    }
    return false;
}

static float length_of(const ettin_edge *edge) {
    return fabsf(edge->ends[2] - edge->ends[0]) + fabsf(edge->ends[3] - edge->ends[1]);
}

// A short edge of a plain piece is worth a search while searches succeed, as they do in a wall of
// bricks. In a crowd of separate things they seldom do, and what they find would have found a twin.
static float shortest_spliced(const ettin_occlusion_buffer *buffer, const ettin_piece *piece) {
    if (!piece->is_plain) return SPLICED_LENGTH;
    return buffer->vain_searches < MOST_IN_VAIN ? 1 : SPLICED_LENGTH / 2.0F;
}

// Edges are chained by their direction in the world, roughly, and by where their lines pass the
// middle of the screen. A reversed edge negates both.
typedef struct {
    uint32_t *own, *low, *high; // the last two are for edges that it may be spliced to
} line_chains;

static line_chains find_chains(const joining *j, ettin_edge *edge) {
    ettin_occlusion_buffer *buffer = j->buffer;
    const float *ends = edge->ends, dx = ends[2] - ends[0], dy = ends[3] - ends[1];
    edge->offset = ((ends[0] - (float)buffer->screen.width / 2) * dy -
                    (ends[1] - (float)buffer->screen.height / 2) * dx) /
                   length_of(edge);
    edge->is_plain = j->piece->is_plain;
    edge->code = j->code;
    const vec3d run = vec3d_sub(ettin_corner_in_world(buffer, edge->to),
                                ettin_corner_in_world(buffer, edge->from));
    const vec3d way = vec3d_scale(run, 61.7 / vec3d_reach(run)); // no usual slope is near a step
    const int direction = (int)way.x + 128 * (int)way.y + 16384 * (int)way.z;
    const float reach = edge->is_plain ? MOST_OVERLAP : MOST_MISFIT;
    return (line_chains){line_chain(buffer, direction, edge->offset),
                         line_chain(buffer, -direction, -edge->offset - reach),
                         line_chain(buffer, -direction, -edge->offset + reach)};
}

// Or else leaves the edge to wait for one.
static void find_splice(joining *j, uint32_t number, line_chains chains) {
    ettin_edge *edge = &j->buffer->edges[number];
    if (edge->is_taken) return;
    int *vain = &j->buffer->vain_searches;
    if ((*chains.low | *chains.high) &&
        (splice_from(j, edge, chains.low) ||
         (chains.high != chains.low && splice_from(j, edge, chains.high)))) {
        *vain = *vain > WORTH_OF_SPLICE ? *vain - WORTH_OF_SPLICE : 0;
        return;
    }
    ++*vain;
    edge->next_by_line = *chains.own;
    *chains.own = number;
}

void ettin_join_piece(ettin_occlusion_buffer *buffer, ettin_piece *piece, uint32_t first,
                      int room) {
    joining j = {buffer, piece, first, room, (int16_t)piece->footprint.code};
    piece->tally_limit = LAST_CODE;
    const ettin_footprint *f = &piece->footprint;
    const float4 low = {(float)f->x0 - 1, (float)f->y0 - 1, (float)f->x0 - 1, (float)f->y0 - 1};
    const float4 high = {(float)f->x1 + 2, (float)f->y1 + 2, (float)f->x1 + 2, (float)f->y1 + 2};
    const float shortest = shortest_spliced(buffer, piece);
    // Twins come first, since they cost less. Splices add edges, which make another round.
    for (uint32_t start = first, end = 0; start < buffer->edge_count; start = end) {
        end = buffer->edge_count - start < ROUND ? buffer->edge_count : start + ROUND;
        uint32_t loose = 0, lengthy = 0, *twins[ROUND];
        for (uint32_t i = 0; i < end - start; i++) {
            const ettin_edge *edge = &buffer->edges[start + i];
            const unsigned outside = bits4(ends_of(edge) < low) | bits4(ends_of(edge) > high) << 4;
            loose |= (uint32_t)((edge->kind == EDGE_ALONE) & !(outside & outside >> 2 & 0x33)) << i;
            lengthy |= (uint32_t)(length_of(edge) > shortest) << i;
            twins[i] = ends_chain(buffer, edge);
            __builtin_prefetch(&buffer->edges[*twins[i]]);
        }
        EACH_LANE (i, loose) loose ^= (uint32_t)find_twin(&j, start + i, twins[i]) << i;
        loose &= lengthy;
        // Working out every edge's chains first keeps divisions off the path of the branches.
        line_chains chains[ROUND];
        EACH_LANE (i, loose) chains[i] = find_chains(&j, &buffer->edges[start + i]);
        EACH_LANE (i, loose) find_splice(&j, start + i, chains[i]);
    }
}
