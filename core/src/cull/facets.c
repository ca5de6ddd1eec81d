// Triangles become facets by losing, one by one, the edges between neighbours that lie in one plane
// and would be convex together (after Hertel and Mehlhorn).
#include "cull/facets.h"

#include "base/block.h"
#include "cull/vec3d.h"
#include "ettin/table.h"

#include <float.h>

#define NONE UINT32_MAX

enum {
    BUCKETS_PER_TRIANGLE = 3,
    MOST_PASSES = 16,     // a tidy grid needs three: quads, then strips, then the whole
    MOST_PROBES = 16,     // for a twin, however many triangles share one edge
    FLATNESS_SAMPLES = 6, // corners tried before a join; a finished facet is checked whole
    DRIFT_ALLOWED = 2,    // in tolerances, for what many joins add up to
};

// One side of an edge. Triangle i starts with edges 3i to 3i + 2.
typedef struct {
    uint32_t next, previous;
    uint32_t twin;     // the other side, on a neighbour that faces much the same way
    uint32_t collider; // the next with the same hash
    uint32_t pass;     // the last that tried to remove it
} edge;

// Each triangle starts as one. Only those that are their own parent are still whole.
typedef struct {
    vec3d area;       // the normal, as long as twice the area
    double tolerance; // about two steps of its largest coordinate
    uint32_t parent, edge;
    bool usable;
} face;

typedef struct {
    const ettin_triangle *triangles;
    uint32_t count;
    edge *edges;
    face *faces;
    uint32_t *buckets;
} surface;

static ettin_vec3 corner_at(const surface *s, uint32_t e) {
    return s->triangles[e / 3].corners[e % 3];
}
static vec3d start_of(const surface *s, uint32_t e) { return vec3d_from(corner_at(s, e)); }
static vec3d end_of(const surface *s, uint32_t e) { return start_of(s, s->edges[e].next); }

static face *face_of(const surface *s, uint32_t e) {
    uint32_t i = e / 3;
    while (s->faces[i].parent != i) i = s->faces[i].parent = s->faces[s->faces[i].parent].parent;
    return &s->faces[i];
}

static void start_face(const surface *s, uint32_t i) {
    const vec3d a = start_of(s, 3 * i), b = start_of(s, 3 * i + 1), c = start_of(s, 3 * i + 2);
    const vec3d size = vec3d_max(vec3d_abs(a), vec3d_max(vec3d_abs(b), vec3d_abs(c)));
    const vec3d area = vec3d_cross(vec3d_sub(b, a), vec3d_sub(c, a));
    s->faces[i] =
        (face){area, 2 * FLT_EPSILON * vec3d_length(size), i, 3 * i, !vec3d_is_zero(area)};
    for (uint32_t k = 0; k < 3; k++)
        s->edges[3 * i + k] = (edge){3 * i + (k + 1) % 3, 3 * i + (k + 2) % 3, NONE, NONE};
}

// The same for both sides of an edge.
static uint32_t *bucket_of(const surface *s, uint32_t e) {
    const vec3d sum = vec3d_add(start_of(s, e), end_of(s, e));
    const double parts[3] = {sum.x + 0.0, sum.y + 0.0, sum.z + 0.0}; // -0 becomes 0
    uint64_t words[3], hash = 0;
    memcpy(words, parts, sizeof words);
    for (int i = 0; i < 3; i++) hash = ettin_hash_mix(hash, words[i] ^ words[i] >> 32);
    return &s->buckets[ettin_table_digest(hash) % (BUCKETS_PER_TRIANGLE * s->count)];
}

static bool are_twins(const surface *s, uint32_t a, uint32_t b) {
    if (!vec3d_is_zero(vec3d_sub(start_of(s, a), end_of(s, b))) ||
        !vec3d_is_zero(vec3d_sub(end_of(s, a), start_of(s, b))) ||
        s->triangles[a / 3].one_sided != s->triangles[b / 3].one_sided)
        return false;
    return vec3d_dot(vec3d_normalize(s->faces[a / 3].area), vec3d_normalize(s->faces[b / 3].area)) >
           0.99;
}

// Edges wait in the table until their twin comes.
static void find_twin(const surface *s, uint32_t e) {
    uint32_t *bucket = bucket_of(s, e), *link = bucket;
    for (int probe = 0; probe < MOST_PROBES && *link != NONE; probe++) {
        edge *other = &s->edges[*link];
        if (are_twins(s, e, *link)) {
            s->edges[e].twin = *link;
            other->twin = e;
            *link = other->collider;
            return;
        }
        link = &other->collider;
    }
    s->edges[e].collider = *bucket;
    *bucket = e;
}

// How far `point` stands out from the line between its neighbours; negative for a dent.
static double bulge(vec3d before, vec3d point, vec3d after, vec3d normal) {
    const vec3d chord = vec3d_sub(after, before);
    return vec3d_dot(vec3d_cross(vec3d_sub(point, before), chord), normal) / vec3d_length(chord);
}

// Whether an outline could go from edge `in` straight on to edge `out`.
static bool stays_convex(const surface *s, uint32_t in, uint32_t out, vec3d normal,
                         double tolerance) {
    const vec3d before = start_of(s, in), point = start_of(s, out), after = end_of(s, out);
    const double height = bulge(before, point, after, normal);
    const bool goes_on = vec3d_dot(vec3d_sub(point, before), vec3d_sub(after, point)) > 0;
    return height > tolerance || (height >= -tolerance && goes_on);
}

// Whether the corners that follow `e` lie in the plane through its start.
static bool stays_flat(const surface *s, uint32_t e, vec3d normal, double tolerance) {
    const vec3d origin = start_of(s, e);
    for (int i = 0; i < FLATNESS_SAMPLES; i++, e = s->edges[e].next)
        if (fabs(vec3d_dot(vec3d_sub(end_of(s, e), origin), normal)) > tolerance) return false;
    return true;
}

// Whether the two faces at `e` share the following edge too.
static bool border_goes_on(const surface *s, uint32_t e) {
    return s->edges[s->edges[e].next].twin == s->edges[s->edges[e].twin].previous;
}

// The last edge of the border that `e` is on. Marks those on the way as tried.
static uint32_t follow_border(const surface *s, uint32_t e, uint32_t pass) {
    for (;; e = s->edges[e].next) {
        s->edges[e].pass = s->edges[s->edges[e].twin].pass = pass;
        if (!border_goes_on(s, e) || s->edges[s->edges[e].next].pass == pass) return e;
    }
}

static void link_edges(const surface *s, uint32_t in, uint32_t out) {
    s->edges[in].next = out;
    s->edges[out].previous = in;
}

// Joins the faces on either side of `e`, if they make a facet.
static bool try_join(const surface *s, uint32_t e, uint32_t pass) {
    edge *edges = s->edges;
    face *a = face_of(s, e), *b = face_of(s, edges[e].twin);
    if (a == b) return false;
    const uint32_t a_last = follow_border(s, e, pass),
                   b_last = follow_border(s, edges[e].twin, pass);
    const uint32_t a_in = edges[edges[b_last].twin].previous, a_out = edges[a_last].next;
    const uint32_t b_in = edges[edges[a_last].twin].previous, b_out = edges[b_last].next;

    const bool a_is_larger = vec3d_dot(a->area, a->area) >= vec3d_dot(b->area, b->area);
    const vec3d normal = vec3d_normalize((a_is_larger ? a : b)->area);
    const double tolerance = fmax(a->tolerance, b->tolerance);
    if (!stays_convex(s, a_in, b_out, normal, tolerance) ||
        !stays_convex(s, b_in, a_out, normal, tolerance) ||
        !stays_flat(s, a_is_larger ? b_out : a_out, normal, tolerance))
        return false;

    for (uint32_t gone = edges[a_in].next; gone != a_out; gone = edges[gone].next) {
        edges[edges[gone].twin].twin = NONE;
        edges[gone].twin = NONE;
    }
    link_edges(s, a_in, b_out);
    link_edges(s, b_in, a_out);
    *a = (face){vec3d_add(a->area, b->area), tolerance, a->parent, a_out, true};
    b->parent = a->parent;
    b->usable = false;
    return true;
}

static double squared_length(const surface *s, uint32_t e) {
    const vec3d along = vec3d_sub(end_of(s, e), start_of(s, e));
    return vec3d_dot(along, along);
}

static bool is_longest_around(const surface *s, uint32_t e) {
    return squared_length(s, e) >=
           fmax(squared_length(s, s->edges[e].next), squared_length(s, s->edges[e].previous));
}

// The first pass takes only diagonals, since quads join up far better than the odd shapes that
// their halves would make with other quads' halves.
static void join_faces(const surface *s) {
    bool joined = true;
    for (uint32_t pass = 1; pass <= MOST_PASSES && joined; pass++) {
        joined = pass == 1;
        for (uint32_t e = 0; e < 3 * s->count; e++) {
            if (s->edges[e].twin == NONE || s->edges[e].pass == pass) continue;
            if (pass == 1 && !(is_longest_around(s, e) && is_longest_around(s, s->edges[e].twin)))
                continue;
            joined |= try_join(s, e, pass);
        }
    }
}

static void drop_warped_faces(const surface *s) {
    for (uint32_t e = 0; e < 3 * s->count; e++) {
        face *f = face_of(s, e);
        const double height = vec3d_dot(vec3d_sub(start_of(s, e), start_of(s, f->edge)), f->area);
        const double limit = 2 * DRIFT_ALLOWED * f->tolerance;
        if (height * height > limit * limit * vec3d_dot(f->area, f->area)) f->usable = false;
    }
}

// The next edge after `e` that starts at a true corner; `e` itself if there is no other.
static uint32_t next_corner(const surface *s, uint32_t e, vec3d normal, double tolerance) {
    uint32_t at = s->edges[e].next;
    while (at != e && !(bulge(start_of(s, s->edges[at].previous), start_of(s, at), end_of(s, at),
                              normal) > tolerance))
        at = s->edges[at].next;
    return at;
}

// Whether the outline between two corners caves in, so that a straight edge would cover too much.
static bool sags(const surface *s, uint32_t from, uint32_t to, vec3d normal, double tolerance) {
    for (uint32_t e = s->edges[from].next; e != to; e = s->edges[e].next)
        if (!(bulge(start_of(s, from), start_of(s, e), start_of(s, to), normal) >=
              -DRIFT_ALLOWED * tolerance))
            return true;
    return false;
}

// Writes the face's corners and counts them; none if they are not a convex outline of it.
static uint32_t trace_outline(const surface *s, const face *f, ettin_vec3 *corners) {
    const vec3d normal = vec3d_normalize(f->area);
    const uint32_t first = next_corner(s, f->edge, normal, f->tolerance);
    uint32_t count = 0, e = first;
    do {
        const uint32_t next = next_corner(s, e, normal, f->tolerance);
        if (sags(s, e, next, normal, f->tolerance)) return 0;
        corners[count++] = corner_at(s, e);
        e = next;
    } while (e != first);

    for (uint32_t i = 0; i < count; i++)
        if (!(bulge(vec3d_from(corners[i]), vec3d_from(corners[(i + 1) % count]),
                    vec3d_from(corners[(i + 2) % count]), normal) > 0))
            return 0;
    return count;
}

static ettin_vec3 *lay_out_facets(ettin_block *block, const surface *s, ettin_facets *facets) {
    size_t count = 0;
    for (uint32_t i = 0; i < s->count; i++) count += s->faces[i].usable;
    facets->pieces = ettin_block_take(block, count, sizeof *facets->pieces);
    facets->areas = ettin_block_take(block, count, sizeof *facets->areas);
    // Each join costs an outline two edges at least.
    return ettin_block_take(block, s->count + 2 * count, sizeof(ettin_vec3));
}

static ettin_status list_facets(ettin_root *root, const surface *s, ettin_facets *facets) {
    ettin_block block = {0};
    lay_out_facets(&block, s, facets);
    ETTIN_TRY(ettin_block_open(root, &block));
    ettin_vec3 *corners = lay_out_facets(&block, s, facets);
    for (uint32_t i = 0; i < s->count; i++) {
        const uint32_t corner_count =
            s->faces[i].usable ? trace_outline(s, &s->faces[i], corners) : 0;
        if (!corner_count) continue;
        facets->pieces[facets->count] =
            (ettin_occluder_piece){{corners, corner_count}, s->triangles[i].one_sided};
        facets->areas[facets->count++] = 0.5 * vec3d_length(s->faces[i].area);
        corners += corner_count;
    }
    return ETTIN_OK;
}

static void lay_out_surface(ettin_block *block, surface *s) {
    s->faces = ettin_block_take(block, s->count, sizeof *s->faces);
    s->edges = ettin_block_take(block, 3 * (size_t)s->count, sizeof *s->edges);
    s->buckets =
        ettin_block_take(block, BUCKETS_PER_TRIANGLE * (size_t)s->count, sizeof *s->buckets);
}

ettin_status ettin_facets_find(ettin_root *root, const ettin_triangle *triangles, uint32_t count,
                               ettin_facets *facets) {
    *facets = (ettin_facets){0};
    if (!count) return ETTIN_OK;
    surface s = {triangles, count};
    ettin_block block = {0};
    lay_out_surface(&block, &s);
    ETTIN_TRY(ettin_block_open(root, &block));
    lay_out_surface(&block, &s);
    memset(s.buckets, 0xff, BUCKETS_PER_TRIANGLE * (size_t)count * sizeof *s.buckets);

    for (uint32_t i = 0; i < count; i++) {
        start_face(&s, i);
        for (uint32_t k = 0; k < 3 && s.faces[i].usable; k++) find_twin(&s, 3 * i + k);
    }
    join_faces(&s);
    drop_warped_faces(&s);
    const ettin_status status = list_facets(root, &s, facets);
    ettin_free(root, block.memory);
    return status;
}
