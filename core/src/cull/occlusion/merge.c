// Merging two faces that together are one quad.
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
    if (!ettin_terms_agree(&a->terms, &b->terms) || a->corner_count + b->corner_count != 8)
        return false;
    if (!unite_faces(a, b, &whole)) return false;

    *merged = (ettin_face){.terms = a->terms,
                           .slack = fmaxf(a->slack, b->slack),
                           .corner_count = 4,
                           .side = (int8_t)whole.side};
    if (!ettin_face_shape(merged, whole.corners, (vec3d){0})) return false;
    merged->terms.radius = fminf(a->terms.radius, b->terms.radius);
    merged->thickness += fmaxf(a->thickness, b->thickness);
    for (int i = 0; i < 4; i++) merged->courses[i] = whole.courses[i];
    *seam_axis = course_axis(whole.courses[1]);
    return true;
}
