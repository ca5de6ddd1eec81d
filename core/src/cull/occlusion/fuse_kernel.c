// Filling the pixels that no face covers whole, but several cover together.
//
// A seam is two edges on one line, with their faces on opposite sides of it on screen. Whichever
// side a point is on, it is inside one of the two edges, so they can be left out of a patch. The
// same goes for all the edges through a joint: a point that seams lead all the way round.
#include "cull/occlusion/footprint_lanes.h"
#include "cull/occlusion/row_limits.h"

enum {
    LONGEST_SEARCH = 64, // of a chain, newest first, so that no scene takes quadratic time
    RING_STEPS = 2 * MOST_IN_PATCH,
    WIDEST_JOINT = 32, // a radius in pixels
};

// Edges count as side by side if they part by less than this for each pixel.
#define SHARP_SPREAD 0.25F

// One edge of an outline, as chains name it.
typedef uint32_t edge_name;

typedef struct {
    ettin_occlusion_buffer *buffer;
    edge_name next;
    ettin_course course;
    int steps_left;
} edge_search;

SIMD_INLINE ettin_outline *outline_of(const ettin_occlusion_buffer *buffer, edge_name name) {
    return &buffer->outlines[name / 4];
}

SIMD_INLINE ettin_drawn_edge *edge_of(const ettin_occlusion_buffer *buffer, edge_name name) {
    return &outline_of(buffer, name)->edges[name % 4];
}

// The edge that starts where this one ends.
SIMD_INLINE edge_name following(const ettin_occlusion_buffer *buffer, edge_name name) {
    const ettin_outline *outline = outline_of(buffer, name);
    const uint32_t last = outline->face->corner_count - 1U, edge = name % 4;
    if (outline->reversed) return edge ? name - 1 : name + last;
    return edge < last ? name + 1 : name - last;
}

SIMD_INLINE edge_search edges_against(ettin_occlusion_buffer *buffer, ettin_course course) {
    return (edge_search){buffer, course ? buffer->chains[(course ^ 1) % CHAIN_COUNT] : 0,
                         course ^ 1, LONGEST_SEARCH};
}

SIMD_INLINE edge_name next_edge(edge_search *search) {
    while (search->next && search->steps_left--) {
        const edge_name name = search->next;
        const ettin_drawn_edge *edge = edge_of(search->buffer, name);
        search->next = edge->next;
        if (edge->course == search->course) return name;
    }
    return 0;
}

// Of edges on opposite courses.
SIMD_INLINE bool edges_overlap(const ettin_drawn_edge *a, const ettin_drawn_edge *b) {
    return (a->start < -b->start) & (-b->end < a->end);
}

SIMD_INLINE void start_patch(ettin_patch *patch, float x0, float x1, float y0, float y1) {
    patch->footprint =
        (ettin_footprint){larger_int((int)x0, 0), smaller_int((int)x1, WIDTH - 1),
                          larger_int((int)y0, 0), smaller_int((int)y1, HEIGHT - 1), INFINITY};
    patch->limit_count = patch->ramp_count = 0;
}

SIMD_INLINE bool is_on_screen(const ettin_patch *patch) {
    return (patch->footprint.x0 <= patch->footprint.x1) &
           (patch->footprint.y0 <= patch->footprint.y1);
}

SIMD_INLINE float smaller(float a, float b) { return a < b ? a : b; }

SIMD_INLINE float larger(float a, float b) { return a > b ? a : b; }

SIMD_INLINE void add_to_patch(ettin_patch *patch, const ettin_outline *outline, unsigned left_out) {
    patch->ramps[patch->ramp_count++] = outline->ramp;
    patch->footprint.nearness = smaller(patch->footprint.nearness, outline->footprint.nearness);
    int count = patch->limit_count;
    for (unsigned left = outline->limit_mask & ~left_out; left; left &= left - 1)
        patch->limits[count++] = outline->limits[__builtin_ctz(left)];
    patch->limit_count = count;
}

// The rows that an edge does not leave whole. The rest are no patch's business.
SIMD_INLINE ettin_row_limit beyond(ettin_row_limit limit) {
    const bool is_top = limit.low == -INFINITY;
    return (ettin_row_limit){limit.slope, is_top ? limit.high : -INFINITY,
                             is_top ? INFINITY : limit.low};
}

// The patch along two edges, where they run side by side. False if that is off screen.
SIMD_INLINE bool patch_between(const ettin_occlusion_buffer *buffer, edge_name a, edge_name b,
                               float spare, ettin_patch *patch) {
    const ettin_outline *p = outline_of(buffer, a), *q = outline_of(buffer, b);
    const uint32_t e = a % 4, f = b % 4;
    float low[2], high[2];
    spare += p->margin + q->margin;
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = larger(smaller(p->from[axis][e], p->to[axis][e]),
                           smaller(q->from[axis][f], q->to[axis][f]));
        high[axis] = smaller(larger(p->from[axis][e], p->to[axis][e]),
                             larger(q->from[axis][f], q->to[axis][f]));
    }
    start_patch(patch, low[0] - spare, high[0] + spare, low[1] - spare, high[1] + spare);
    if (!is_on_screen(patch)) return false;
    add_to_patch(patch, p, 1U << e);
    add_to_patch(patch, q, 1U << f);
    patch->limits[patch->limit_count++] = beyond(p->limits[e]);
    patch->limits[patch->limit_count++] = beyond(q->limits[f]);
    return true;
}

// A row of faces side by side, each sharing a seam with the next. All but the two at its ends are
// so narrow that a pixel can reach right across them.
typedef struct {
    ettin_footprint footprint;
    edge_name entries[MOST_IN_PATCH]; // the edge by which each face joined
    uint8_t left_out[MOST_IN_PATCH];
    int count, ends[2];
} row;

// The other edges of a face that run beside this one, and come within a pixel of it.
SIMD_INLINE unsigned edges_close_to(const ettin_outline *outline, uint32_t edge) {
    float4 sums[3];
    memcpy(sums, outline->lines, sizeof sums);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) sums[i] += outline->lines[i][edge];
    const float4 spread = greater4(sums[0], -sums[0]) + greater4(sums[1], -sums[1]);
    int4 close = {0};
#pragma GCC unroll 2
    for (int end = 0; end < 2; end++) {
        const float x = (end ? outline->to : outline->from)[0][edge];
        const float y = (end ? outline->to : outline->from)[1][edge];
        close |= sums[0] * x + sums[1] * y + sums[2] < 1;
    }
    return bits4(close & (spread < SHARP_SPREAD));
}

static void fill_row(ettin_occlusion_buffer *buffer, const row *r) {
    ettin_patch patch;
    patch.footprint = r->footprint;
    patch.limit_count = patch.ramp_count = 0;
    for (int i = 0; i < r->count; i++)
        add_to_patch(&patch, outline_of(buffer, r->entries[i]), r->left_out[i]);
    for (int side = 0; side < 2; side++) {
        const edge_name end = r->entries[r->ends[side]];
        patch.limits[patch.limit_count++] = beyond(outline_of(buffer, end)->limits[end % 4]);
    }
    ETTIN_KERNEL(ettin_fill_patch)(buffer, &patch);
}

static bool has_face(const edge_name *edges, int count, edge_name name) {
    for (int i = 0; i < count; i++)
        if (edges[i] / 4 == name / 4) return true;
    return false;
}

static void widen_row(ettin_occlusion_buffer *buffer, const row *r, int side, int *steps_left);

static void widen_across(ettin_occlusion_buffer *buffer, const row *r, int side, edge_name exit,
                         int *steps_left) {
    edge_search search = edges_against(buffer, edge_of(buffer, exit)->course);
    for (edge_name name = next_edge(&search); name; name = next_edge(&search)) {
        if (!edges_overlap(edge_of(buffer, exit), edge_of(buffer, name)) ||
            has_face(r->entries, r->count, name))
            continue;
        if (--*steps_left < 0) return;
        row wider = *r;
        wider.left_out[r->ends[side]] |= 1U << exit % 4;
        wider.ends[side] = wider.count++;
        wider.entries[r->count] = name;
        wider.left_out[r->count] = (uint8_t)(1U << name % 4);
        fill_row(buffer, &wider);
        widen_row(buffer, &wider, side, steps_left);
    }
}

static void widen_row(ettin_occlusion_buffer *buffer, const row *r, int side, int *steps_left) {
    for (; side < 2; side++) {
        const edge_name end = r->entries[r->ends[side]];
        for (unsigned left = edges_close_to(outline_of(buffer, end), end % 4); left;
             left &= left - 1)
            widen_across(buffer, r, side, end / 4 * 4 + (uint32_t)__builtin_ctz(left), steps_left);
    }
}

static void fill_seam(ettin_occlusion_buffer *buffer, edge_name a, edge_name b) {
    ettin_patch patch;
    if (!patch_between(buffer, a, b, 0, &patch)) return;
    ETTIN_KERNEL(ettin_fill_patch)(buffer, &patch);
    if (!(edges_close_to(outline_of(buffer, a), a % 4) |
          edges_close_to(outline_of(buffer, b), b % 4)))
        return;
    const row pair = {patch.footprint, {a, b}, {1U << a % 4, 1U << b % 4}, 2, {0, 1}};
    int steps_left = MOST_IN_PATCH - 2;
    widen_row(buffer, &pair, 0, &steps_left);
}

// Any two edges will do for this, wherever they are in space: where the sum of their lines is
// positive, one of them is. If the faces leave a slit between them, the sum is negative.
static void fill_lap(ettin_occlusion_buffer *buffer, edge_name a, edge_name b) {
    ettin_patch patch;
    if (!patch_between(buffer, a, b, 1, &patch)) return;
    double sum[3];
    for (int i = 0; i < 3; i++)
        sum[i] =
            (double)outline_of(buffer, a)->lines[i][a % 4] + outline_of(buffer, b)->lines[i][b % 4];
    patch.limits[patch.limit_count++] = limit_rows_by(vec3d_load(sum));
    ETTIN_KERNEL(ettin_fill_patch)(buffer, &patch);
}

// A path round a joint. Each face comes in to it along one edge, and leaves along the next edge or,
// at a T-junction, the same one.
typedef struct {
    ettin_occlusion_buffer *buffer;
    double joint[3];
    edge_name ins[MOST_IN_PATCH], outs[MOST_IN_PATCH];
    int count, steps_left;
} ring;

static bool close_ring(ring *r) {
    edge_search search =
        edges_against(r->buffer, edge_of(r->buffer, r->outs[r->count - 1])->course);
    const double at = course_progress(search.course, r->joint[course_axis(search.course)]);
    for (edge_name name = next_edge(&search); name; name = next_edge(&search)) {
        const ettin_drawn_edge *edge = edge_of(r->buffer, name);
        if (!(edge->start < at && at <= edge->end)) continue;
        if (name == r->ins[0]) return true;
        if (r->count == MOST_IN_PATCH || r->steps_left-- <= 0) return false;
        if (has_face(r->ins, r->count, name)) continue;
        r->ins[r->count] = name;
        r->outs[r->count++] = at == edge->end ? following(r->buffer, name) : name;
        if (close_ring(r)) return true;
        r->count--;
    }
    return false;
}

// The seams fill the rest, from where the lines of each face's two edges have parted by a pixel.
static float radius_of(const ring *r) {
    float parting = 1;
    for (int i = 0; i < r->count; i++) {
        const ettin_outline *outline = outline_of(r->buffer, r->ins[i]);
        const float *a = outline->lines[0], *b = outline->lines[1];
        const uint32_t in = r->ins[i] % 4, out = r->outs[i] % 4;
        parting = smaller(parting, in == out ? 1 : fabsf(a[in] * b[out] - b[in] * a[out]));
    }
    return 0.5F + 1 / larger(parting, 1.0F / WIDEST_JOINT);
}

// Round the end of the edge `marker`, starting with the face that has the edges `in` and `out`.
static void fill_joint(ettin_occlusion_buffer *buffer, edge_name in, edge_name out,
                       edge_name marker) {
    const ettin_outline *marked = outline_of(buffer, marker);
    const float x = marked->to[0][marker % 4], y = marked->to[1][marker % 4];
    if (fabsf(x - WIDTH / 2.0F) > WIDTH / 2.0F + WIDEST_JOINT ||
        fabsf(y - HEIGHT / 2.0F) > HEIGHT / 2.0F + WIDEST_JOINT)
        return;

    ring r;
    r.buffer = buffer;
    for (int axis = 0; axis < 3; axis++)
        r.joint[axis] = marked->face->corners[axis][(marker + !marked->reversed) % 4];
    r.ins[0] = in;
    r.outs[0] = out;
    r.count = 1;
    r.steps_left = RING_STEPS;
    if (!close_ring(&r)) return;

    const float radius = radius_of(&r);
    ettin_patch patch;
    start_patch(&patch, x - radius, x + radius, y - radius, y + radius);
    if (!is_on_screen(&patch)) return;
    for (int i = 0; i < r.count; i++)
        add_to_patch(&patch, outline_of(buffer, r.ins[i]),
                     1U << r.ins[i] % 4 | 1U << r.outs[i] % 4);
    ETTIN_KERNEL(ettin_fill_patch)(buffer, &patch);
}

// True if the edge has any.
SIMD_INLINE bool fill_seams(ettin_occlusion_buffer *buffer, edge_name name) {
    const ettin_drawn_edge *edge = edge_of(buffer, name);
    edge_search search = edges_against(buffer, edge->course);
    bool found = false;
    for (edge_name other = next_edge(&search); other; other = next_edge(&search)) {
        if (!edges_overlap(edge, edge_of(buffer, other))) continue;
        found = true;
        fill_seam(buffer, name, other);
        if (-edge_of(buffer, other)->end > edge->start) fill_joint(buffer, name, name, other);
    }
    return found;
}

SIMD_INLINE void fill_laps(ettin_occlusion_buffer *buffer, edge_name name) {
    const ettin_outline *outline = outline_of(buffer, name);
    const ettin_course lap = outline->face->laps[name % 4];
    if (!lap || !edge_of(buffer, name)->course) return;
    edge_search search = edges_against(buffer, lap ^ outline->reversed);
    for (edge_name other = next_edge(&search); other; other = next_edge(&search))
        if (edges_overlap(edge_of(buffer, name), edge_of(buffer, other)))
            fill_lap(buffer, name, other);
}

void ETTIN_KERNEL(ettin_fuse_outline)(ettin_occlusion_buffer *buffer) {
    const edge_name first = 4 * buffer->outline_count;
    for (edge_name name = first; name < first + 4; name++) {
        ettin_drawn_edge *edge = edge_of(buffer, name);
        if (!edge->course) continue;
        edge->next = buffer->chains[edge->course % CHAIN_COUNT];
        buffer->chains[edge->course % CHAIN_COUNT] = name;
    }
    unsigned seamed = 0;
    for (edge_name name = first; name < first + 4; name++) {
        seamed |= (unsigned)fill_seams(buffer, name) << name % 4;
        fill_laps(buffer, name);
    }
    for (unsigned left = seamed; left; left &= left - 1) {
        const edge_name in = first + (uint32_t)__builtin_ctz(left), out = following(buffer, in);
        if (seamed >> out % 4 & 1) fill_joint(buffer, in, out, in);
    }
}
