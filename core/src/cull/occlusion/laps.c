// Noting where two faces may overlap by less than a pixel, so that a cull tries to fuse them.
#include "base/simd.h"
#include "cull/occlusion/neighbours.h"

// As a share of the shortest edge of either face. A wider overlap covers whole pixels by itself,
// for as long as the faces are large enough on screen to matter.
#define WIDEST_LAP 0.25F

static void bound_edges(const ettin_face *face, int axis, float4 *low, float4 *high) {
    const double *at = face->corners[axis];
    const float4 from = {(float)at[0], (float)at[1], (float)at[2], (float)at[3]};
    const float4 to = __builtin_shufflevector(from, from, 1, 2, 3, 0);
    *low = lesser4(from, to);
    *high = greater4(from, to);
}

ettin_lap_search ettin_laps_begin(ettin_face *face) {
    ettin_lap_search search = {face, .gaps = {INFINITY, INFINITY, INFINITY, INFINITY}};
    for (int axis = 0; axis < 3; axis++) {
        float4 low, high;
        bound_edges(face, axis, &low, &high);
        memcpy(search.low[axis], &low, sizeof low);
        memcpy(search.high[axis], &high, sizeof high);
    }
    return search;
}

// The neighbour's edges that run along the same axis, on another line, and near enough.
static unsigned edges_beside(const ettin_lap_search *search, int edge, const ettin_face *neighbour,
                             const float4 low[3], const float4 high[3], float widest) {
    const ettin_course mine = search->face->courses[edge];
    int4 theirs;
    memcpy(&theirs, neighbour->courses, sizeof theirs);
    const int4 difference = theirs ^ (int32_t)mine;
    int4 beside = (theirs != 0) & (difference > 1) & (difference < 1 << 30);
    // One-sided faces are on opposite sides on screen only if their edges run opposite ways.
    beside &= 1 - 2 * (difference & 1) != search->face->side * neighbour->side;
    for (int axis = 0; axis < 3; axis++) {
        const float spare = axis == course_axis(mine) ? 0 : widest;
        beside &= (low[axis] - search->high[axis][edge] < spare) &
                  (search->low[axis][edge] - high[axis] < spare);
    }
    return mine ? bits4(beside) : 0;
}

// The squared distance from an edge's line to the farther end of another edge.
static double gap_between(const ettin_face *a, int edge, const ettin_face *b, int other) {
    const vec3d from = ettin_face_corner(a, edge);
    const vec3d run = vec3d_sub(ettin_face_corner(a, edge + 1), from);
    double farthest = 0;
    for (int end = other; end < other + 2; end++) {
        const vec3d area = vec3d_cross(run, vec3d_sub(ettin_face_corner(b, end), from));
        if (vec3d_dot(area, area) > farthest) farthest = vec3d_dot(area, area);
    }
    return farthest / vec3d_dot(run, run);
}

// `line` in the direction of `like`.
static ettin_course alongside(ettin_course line, ettin_course like) {
    return (line & ~1U) | (like & 1);
}

void ettin_laps_find(ettin_lap_search *search, ettin_face *neighbour) {
    ettin_face *face = search->face;
    const float widest =
        WIDEST_LAP * (face->shortest_edge < neighbour->shortest_edge ? face->shortest_edge
                                                                     : neighbour->shortest_edge);
    float4 low[3], high[3];
    for (int axis = 0; axis < 3; axis++) bound_edges(neighbour, axis, &low[axis], &high[axis]);
    unsigned pairs = 0;
    for (int edge = 0; edge < 4; edge++)
        pairs |= edges_beside(search, edge, neighbour, low, high, widest) << 4 * edge;

    for (; pairs; pairs &= pairs - 1) {
        const int edge = __builtin_ctz(pairs) / 4, other = __builtin_ctz(pairs) % 4;
        const double gap = gap_between(face, edge, neighbour, other);
        if (gap > search->gaps[edge] || gap > (double)widest * widest) continue;
        search->gaps[edge] = gap;
        face->laps[edge] = alongside(neighbour->courses[other], face->courses[edge]);
        neighbour->laps[other] = alongside(face->courses[edge], neighbour->courses[other]);
    }
}
