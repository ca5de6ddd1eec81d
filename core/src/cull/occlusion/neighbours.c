// Merging faces, and noting where they overlap narrowly.
#include "cull/occlusion/neighbours.h"

// A quad read from one of its edges, in either direction. Edges 0 and 2 are its rails, edge 1 is
// its front and edge 3 its back.
typedef struct {
    vec3d corners[4];
    ettin_course courses[4];
    int side;
} strip;

static strip strip_from(const ettin_face *face, int edge, bool backwards) {
    strip s = {.side = backwards ? -face->side : face->side};
    for (int i = 0; i < 4; i++) {
        s.corners[i] = ettin_face_corner(face, backwards ? edge + 5 - i : edge + i);
        s.courses[i] = backwards ? course_reversed(face->courses[(edge + 4 - i) % 4])
                                 : face->courses[(edge + i) % 4];
    }
    return s;
}

// Where one end of a strip meets each rail, growing towards the front.
typedef struct {
    double left, right;
} end;

static end end_at(const strip *s, int left, int right) {
    const ettin_course up = s->courses[0], down = s->courses[2];
    return (end){course_progress(up, vec3d_at(s->corners[left], course_axis(up))),
                 -course_progress(down, vec3d_at(s->corners[right], course_axis(down)))};
}

static end back_of(const strip *s) { return end_at(s, 0, 3); }

static end front_of(const strip *s) { return end_at(s, 1, 2); }

static bool is_behind(end a, end b) { return a.left <= b.left && a.right <= b.right; }

// Of strips on the same rails, that touch or overlap right across.
static bool unite(const strip *a, const strip *b, strip *whole) {
    if (a->courses[2] != b->courses[2] || a->side != b->side) return false;
    if (!is_behind(back_of(a), front_of(b)) || !is_behind(back_of(b), front_of(a))) return false;
    const strip *back = is_behind(back_of(a), back_of(b)) ? a : b;
    const strip *front = is_behind(front_of(b), front_of(a)) ? a : b;
    if (!is_behind(back_of(back), back_of(a)) || !is_behind(front_of(a), front_of(front)))
        return false;

    *whole = *back;
    whole->corners[1] = front->corners[1];
    whole->corners[2] = front->corners[2];
    whole->courses[1] = front->courses[1];
    return true;
}

static bool unite_faces(const ettin_face *a, const ettin_face *b, strip *whole) {
    for (int i = 0; i < 2; i++) {
        const uint32_t left = course_line(a->courses[i]), right = course_line(a->courses[i + 2]);
        for (int j = 0; j < 4 && left && right; j++) {
            if (course_line(b->courses[j]) != left || course_line(b->courses[j ^ 2]) != right)
                continue;
            const strip first = strip_from(a, i, false);
            const strip second = strip_from(b, j, b->courses[j] != a->courses[i]);
            if (unite(&first, &second, whole)) return true;
        }
    }
    return false;
}

bool ettin_faces_merge(const ettin_face *a, const ettin_face *b, ettin_face *merged,
                       int *seam_axis) {
    strip whole;
    if (a->mask != b->mask || a->corner_count + b->corner_count != 8) return false;
    if (!unite_faces(a, b, &whole)) return false;

    *merged = (ettin_face){.mask = a->mask,
                           .slack = fmaxf(a->slack, b->slack),
                           .corner_count = 4,
                           .side = (int8_t)whole.side};
    if (!ettin_face_shape(merged, whole.corners, (vec3d){0})) return false;
    merged->thickness += fmaxf(a->thickness, b->thickness);
    for (int i = 0; i < 4; i++) merged->courses[i] = whole.courses[i];
    *seam_axis = course_axis(whole.courses[1]);
    return true;
}

// Edges count as side by side if their ends are about equally far apart, and that is less than
// this much of the smaller face's shortest edge. A wider overlap covers whole pixels by itself, for
// as long as the face is large enough on screen to matter.
#define WIDEST_LAP 0.25

static double squared(vec3d v) { return vec3d_dot(v, v); }

static vec3d run_of(const ettin_face *face, int edge) {
    return vec3d_sub(ettin_face_corner(face, edge + 1), ettin_face_corner(face, edge));
}

static double shortest_edge_squared(const ettin_face *face) {
    double shortest = INFINITY;
    for (int edge = 0; edge < face->corner_count; edge++) {
        const double length = squared(run_of(face, edge));
        if (length < shortest) shortest = length;
    }
    return shortest;
}

static bool overlap_along(const double *a, int edge, const double *b, int other) {
    const double a0 = a[edge], a1 = a[(edge + 1) % 4], b0 = b[other], b1 = b[(other + 1) % 4];
    return (a0 < a1 ? a0 : a1) < (b0 < b1 ? b1 : b0) && (b0 < b1 ? b0 : b1) < (a0 < a1 ? a1 : a0);
}

// The squared distance from an edge's line to the farther end of another edge.
static double gap_between(const ettin_face *a, int edge, const ettin_face *b, int other) {
    const vec3d run = run_of(a, edge), from = ettin_face_corner(a, edge);
    const double first = squared(vec3d_cross(run, vec3d_sub(ettin_face_corner(b, other), from)));
    const double last = squared(vec3d_cross(run, vec3d_sub(ettin_face_corner(b, other + 1), from)));
    return (first > last ? first : last) / squared(run);
}

// `line` in the direction of `like`.
static ettin_course alongside(ettin_course line, ettin_course like) {
    return (line & ~1U) | (like & 1);
}

void ettin_faces_find_laps(ettin_face *face, ettin_face *neighbour, double gaps[4]) {
    for (int pair = 0; pair < 16; pair++) {
        const int edge = pair / 4, other = pair % 4;
        const ettin_course mine = face->courses[edge], theirs = neighbour->courses[other];
        const int axis = course_axis(mine);
        if (!mine || !theirs || axis != course_axis(theirs) || (mine ^ theirs) < 2 ||
            !overlap_along(face->corners[axis], edge, neighbour->corners[axis], other))
            continue;
        // One-sided faces are on opposite sides on screen only if their edges run opposite ways.
        if (face->side * neighbour->side == ((mine ^ theirs) & 1 ? -1 : 1)) continue;
        const double gap = gap_between(face, edge, neighbour, other);
        const double needed = gap / (WIDEST_LAP * WIDEST_LAP);
        if (gap > gaps[edge] || needed > shortest_edge_squared(face) ||
            needed > shortest_edge_squared(neighbour))
            continue;
        gaps[edge] = gap;
        face->laps[edge] = alongside(theirs, mine);
        neighbour->laps[other] = alongside(mine, theirs);
    }
}
