// Cutting a polygon with holes into trapezoids, by sweeping across it. The holes may be concave,
// overlap each other and cross the outline.
#include "cull/occlusion/lines.h"
#include "cull/occlusion/model.h"

#include <stdlib.h>

enum { MOST_CROSSINGS = 4096 };

// The sweep runs along u. Edges that run straight along v are not among these.
typedef struct edge {
    ettin_guide ends; // in order of u
    double u[2], v[2];
    uint32_t loop; // 0 is the outline
    int winding;
    double level; // its v in the middle of the present slab

    // The trapezoid that stands on it, while that is still growing.
    const struct edge *roof;
    uint32_t opened, reached; // stops
} edge;

// A u at which the order of the edges may change.
typedef struct {
    double u;
    ettin_guide guide; // for the sides of trapezoids there; both ends are equal until it has one
} stop;

typedef struct {
    ettin_root *root;
    ettin_occluder_model *model;
    int u_axis, v_axis;
    double v_sign; // makes the outline run anticlockwise
    bool one_sided;
    edge *edges, **active;
    stop *stops;
    int *windings; // of each loop
    uint32_t edge_count, stop_count, stop_capacity;
} sweep;

static double u_of(const sweep *s, uint32_t point) {
    return vec3d_at(s->model->points[point], s->u_axis);
}

static double v_of(const sweep *s, uint32_t point) {
    return s->v_sign * vec3d_at(s->model->points[point], s->v_axis);
}

static double level_at(const edge *e, double u) {
    if (u == e->u[1]) return e->v[1];
    return e->v[0] + (e->v[1] - e->v[0]) * ((u - e->u[0]) / (e->u[1] - e->u[0]));
}

static ettin_status add_stop(sweep *s, stop added) {
    ETTIN_TRY(ETTIN_RESERVE(s->root, s->stops, s->stop_capacity, s->stop_count + 1));
    s->stops[s->stop_count++] = added;
    return ETTIN_OK;
}

static ettin_status add_loop(sweep *s, ettin_polygon polygon, uint32_t loop) {
    const uint32_t first = s->model->point_count;
    for (uint32_t i = 0; i < polygon.corner_count; i++)
        ettin_model_add_point(s->model, vec3d_from(polygon.corners[i]));
    for (uint32_t i = 0; i < polygon.corner_count; i++) {
        const uint32_t a = first + i, b = first + (i + 1) % polygon.corner_count;
        const bool upright = u_of(s, a) == u_of(s, b), forwards = u_of(s, a) < u_of(s, b);
        const bool guides = upright && v_of(s, a) != v_of(s, b);
        ETTIN_TRY(add_stop(s, (stop){u_of(s, a), {a, guides ? b : a}}));
        if (upright) continue;
        const ettin_guide ends = {forwards ? a : b, forwards ? b : a};
        s->edges[s->edge_count++] = (edge){ends,
                                           {u_of(s, ends.from), u_of(s, ends.to)},
                                           {v_of(s, ends.from), v_of(s, ends.to)},
                                           loop,
                                           forwards ? 1 : -1};
    }
    return ETTIN_OK;
}

static ettin_status add_crossings(sweep *s) {
    const uint32_t limit = s->stop_count + MOST_CROSSINGS;
    for (const edge *a = s->edges; a < s->edges + s->edge_count; a++)
        for (const edge *b = s->edges; b < a; b++) {
            const double from = fmax(a->u[0], b->u[0]), to = fmin(a->u[1], b->u[1]);
            if (from >= to) continue;
            const double before = level_at(a, from) - level_at(b, from);
            const double after = level_at(a, to) - level_at(b, to);
            if (before * after >= 0) continue;
            if (s->stop_count == limit)
                return ettin_fail(s->root, ETTIN_TOO_LARGE,
                                  "the edges of an occluder's holes cross more than %d times",
                                  MOST_CROSSINGS);
            ETTIN_TRY(add_stop(s, (stop){from + (to - from) * before / (before - after)}));
        }
    return ETTIN_OK;
}

static bool has_guide(const stop *at) { return at->guide.from != at->guide.to; }

// Of those at one u, an edge of the outline comes first, and then an edge of a hole.
static int compare_stops(const void *first, const void *second) {
    const stop *a = first, *b = second;
    if (a->u != b->u) return a->u < b->u ? -1 : 1;
    if (has_guide(a) != has_guide(b)) return has_guide(a) ? -1 : 1;
    return (a->guide.from > b->guide.from) - (a->guide.from < b->guide.from);
}

static void sort_stops(sweep *s) {
    if (!s->stops) return;
    qsort(s->stops, s->stop_count, sizeof *s->stops, compare_stops);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < s->stop_count; i++)
        if (s->stops[i].u != s->stops[kept - 1].u) s->stops[kept++] = s->stops[i];
    s->stop_count = kept;
}

static uint32_t point_on(const sweep *s, const edge *e, double u) {
    if (u == e->u[0] || u == e->u[1]) return u == e->u[0] ? e->ends.from : e->ends.to;
    const vec3d from = s->model->points[e->ends.from], to = s->model->points[e->ends.to];
    const vec3d along =
        vec3d_add_scaled(from, vec3d_sub(to, from), (u - e->u[0]) / (e->u[1] - e->u[0]));
    double point[3] = {along.x, along.y, along.z};
    point[s->u_axis] = u;
    return ettin_model_add_point(s->model, vec3d_load(point));
}

// Gives a trapezoid its corners and its side at one stop. Where it comes to a point, but for
// rounding, it has only one corner.
static ettin_guide add_side(const sweep *s, const edge *floor, stop *at, uint32_t *low,
                            uint32_t *high) {
    *low = *high = point_on(s, floor, at->u);
    const uint32_t top = point_on(s, floor->roof, at->u);
    if (v_of(s, top) - v_of(s, *low) > s->model->slack) *high = top;
    if (!has_guide(at)) at->guide = (ettin_guide){*low, *high};
    return at->guide;
}

static ettin_status close_trapezoid(const sweep *s, edge *floor) {
    ettin_occluder_model *model = s->model;
    ETTIN_TRY(ETTIN_RESERVE(s->root, model->points, model->point_capacity, model->point_count + 4));
    ETTIN_TRY(ETTIN_RESERVE(s->root, model->facets, model->facet_capacity, model->facet_count + 1));
    ettin_facet *facet = &model->facets[model->facet_count++];
    uint32_t *corners = facet->corners;
    facet->one_sided = s->one_sided;
    facet->guides[0] = floor->ends;
    facet->guides[1] = add_side(s, floor, &s->stops[floor->reached], &corners[1], &corners[2]);
    facet->guides[2] = floor->roof->ends;
    facet->guides[3] = add_side(s, floor, &s->stops[floor->opened], &corners[0], &corners[3]);
    floor->roof = NULL;
    return ETTIN_OK;
}

static ettin_status extend_trapezoid(const sweep *s, edge *floor, const edge *roof, uint32_t slab) {
    if (floor->roof && (floor->roof != roof || floor->reached != slab))
        ETTIN_TRY(close_trapezoid(s, floor));
    if (!floor->roof) floor->opened = slab;
    floor->roof = roof;
    floor->reached = slab + 1;
    return ETTIN_OK;
}

static int compare_levels(const void *first, const void *second) {
    const edge *a = *(edge *const *)first, *b = *(edge *const *)second;
    if (a->level != b->level) return a->level < b->level ? -1 : 1;
    return (a > b) - (a < b);
}

// Between one stop and the next, from the bottom up.
static ettin_status sweep_slab(const sweep *s, uint32_t slab) {
    const double from = s->stops[slab].u, to = s->stops[slab + 1].u;
    uint32_t count = 0;
    for (edge *e = s->edges; e < s->edges + s->edge_count; e++) {
        if (e->u[0] > from || e->u[1] < to) continue;
        e->level = level_at(e, (from + to) / 2);
        s->active[count++] = e;
    }
    qsort(s->active, count, sizeof(edge *), compare_levels);

    int holes_entered = 0;
    for (uint32_t i = 0; i < count; i++) {
        edge *e = s->active[i];
        const int before = s->windings[e->loop], after = s->windings[e->loop] += e->winding;
        if (e->loop) holes_entered += (after != 0) - (before != 0);
        if (s->windings[0] > 0 && !holes_entered && s->active[i + 1]->level > e->level)
            ETTIN_TRY(extend_trapezoid(s, e, s->active[i + 1], slab));
    }
    return ETTIN_OK;
}

static ettin_status run_sweep(sweep *s, const ettin_occluder_desc *desc) {
    ETTIN_TRY(add_loop(s, desc->outline, 0));
    for (uint32_t i = 0; i < desc->hole_count; i++) ETTIN_TRY(add_loop(s, desc->holes[i], i + 1));
    s->model->slack += 1e-14 * vec3d_length(s->model->reach);
    ETTIN_TRY(add_crossings(s));
    sort_stops(s);
    for (uint32_t slab = 0; slab + 1 < s->stop_count; slab++) ETTIN_TRY(sweep_slab(s, slab));
    for (edge *e = s->edges; e < s->edges + s->edge_count; e++)
        if (e->roof) ETTIN_TRY(close_trapezoid(s, e));
    return ETTIN_OK;
}

ettin_status ettin_model_cut(ettin_root *root, const ettin_occluder_desc *desc,
                             const ettin_flatness *flatness, ettin_occluder_model **model) {
    // The cuts are upright in a wall, like the sides of its doors and windows.
    const int dropped = vec3d_major_axis(flatness->normal);
    const uint32_t corners = flatness->corner_count;
    sweep s = {root,
               ettin_model_start(root, corners, corners),
               .u_axis = dropped == 0 ? 2 : 0,
               .v_axis = dropped == 1 ? 2 : 1,
               .v_sign = copysign(1, vec3d_at(flatness->normal, dropped)) * (dropped == 2 ? 1 : -1),
               .one_sided = desc->one_sided,
               .edges = ettin_allocate(root, corners, sizeof(edge)),
               .active = ettin_allocate(root, corners, sizeof(edge *)),
               .windings = ettin_allocate(root, desc->hole_count + 1, sizeof(int))};
    ettin_status status = ETTIN_OUT_OF_MEMORY;
    if (s.model && s.edges && s.active && s.windings) {
        s.model->slack = 4 * flatness->warp;
        status = run_sweep(&s, desc);
    }
    ettin_free(root, s.edges);
    ettin_free(root, s.active);
    ettin_free(root, s.stops);
    ettin_free(root, s.windings);
    if (status == ETTIN_OK)
        *model = s.model;
    else
        ettin_occluder_model_release(root, s.model);
    return status;
}
