// Making models from convex pieces.
#include "cull/occlusion/model.h"

#include "cull/occlusion/lines.h"

enum { MAX_POINTS = 1 << 26 };

ettin_occluder_model *ettin_model_start(ettin_root *root, size_t points, size_t facets) {
    ettin_occluder_model *model = ettin_allocate(root, 1, sizeof *model);
    if (!model) return NULL;
    model->holders = 1;
    model->point_capacity = (uint32_t)points;
    model->facet_capacity = (uint32_t)facets;
    model->points = ettin_reallocate(root, NULL, points, sizeof *model->points);
    model->facets = ettin_reallocate(root, NULL, facets, sizeof *model->facets);
    if (model->points && model->facets) return model;
    ettin_occluder_model_release(root, model);
    return NULL;
}

void ettin_occluder_model_release(ettin_root *root, ettin_occluder_model *model) {
    if (!model || --model->holders) return;
    ettin_free(root, model->points);
    ettin_free(root, model->facets);
    ettin_free(root, model);
}

void ettin_model_add_facet(ettin_occluder_model *model, const uint32_t corners[4], bool one_sided) {
    ettin_facet *facet = &model->facets[model->facet_count++];
    facet->one_sided = one_sided;
    for (int i = 0; i < 4; i++) {
        facet->corners[i] = corners[i];
        facet->guides[i] = (ettin_guide){corners[i], corners[(i + 1) % 4]};
    }
}

// Takes a large quad from the middle of the polygon, and then likewise from what is left round
// it. A fan would be all slivers, and pixels that hold three faces are the hardest to fill.
static void add_facets(ettin_occluder_model *model, uint32_t first, uint32_t last, bool one_sided) {
    const uint32_t steps = last - first;
    if (steps < 2) return;
    const uint32_t corners[4] = {first, first + steps / 3, first + 2 * steps / 3, last};
    ettin_model_add_facet(model, corners, one_sided);
    for (int i = 0; i < 3; i++) add_facets(model, corners[i], corners[i + 1], one_sided);
}

static void stretch(const ettin_occluder_model *model, ettin_guide *guide, int axis,
                    uint32_t point) {
    const double at = vec3d_at(model->points[point], axis);
    if (at < vec3d_at(model->points[guide->from], axis)) guide->from = point;
    if (at > vec3d_at(model->points[guide->to], axis)) guide->to = point;
}

// `courses` has room for every edge, and `spans` for every line.
static void span_lines(ettin_occluder_model *model, ettin_line_table *table, ettin_course *courses,
                       ettin_guide *spans) {
    const uint32_t edge_count = 4 * model->facet_count;
    for (uint32_t edge = 0; edge < edge_count; edge += 4) {
        const ettin_guide *guides = model->facets[edge / 4].guides;
        ettin_segment segments[4];
        for (int i = 0; i < 4; i++)
            segments[i] =
                (ettin_segment){model->points[guides[i].from], model->points[guides[i].to]};
        ettin_lines_hold(table, segments, &courses[edge]);
    }
    // Lines are numbered in the order that they are first held.
    for (uint32_t edge = 0, newest = 0; edge < edge_count; edge++) {
        const ettin_guide own = model->facets[edge / 4].guides[edge % 4];
        const uint32_t line = course_line(courses[edge]);
        if (!line) continue;
        if (line > newest) spans[++newest] = (ettin_guide){own.from, own.from};
        stretch(model, &spans[line], course_axis(courses[edge]), own.from);
        stretch(model, &spans[line], course_axis(courses[edge]), own.to);
    }
    for (uint32_t edge = 0; edge < edge_count; edge++)
        if (courses[edge])
            model->facets[edge / 4].guides[edge % 4] = spans[course_line(courses[edge])];
}

// Gives the edges on each line one guide, between the two farthest of their ends.
static ettin_status share_guides(ettin_root *root, ettin_occluder_model *model) {
    if (model->facet_count < 2) return ETTIN_OK;
    const size_t edge_count = 4 * (size_t)model->facet_count;
    ettin_line_table table = {0};
    ettin_course *courses = ettin_allocate(root, edge_count, sizeof *courses);
    ettin_guide *spans = ettin_allocate(root, edge_count + 1, sizeof *spans);
    const ettin_status status =
        courses && spans ? ettin_lines_reserve(root, &table, edge_count) : ETTIN_OUT_OF_MEMORY;
    if (status == ETTIN_OK) span_lines(model, &table, courses, spans);
    ettin_lines_free(root, &table);
    ettin_free(root, courses);
    ettin_free(root, spans);
    return status;
}

ettin_status ettin_occluder_model_create(ettin_root *root, const ettin_occluder_piece *pieces,
                                         uint32_t count, ettin_occluder_model **model) {
    size_t points = 0, facets = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t corner_count = pieces[i].polygon.corner_count;
        points += corner_count;
        facets += corner_count > 4 ? corner_count - 3 : 1;
    }
    if (points > MAX_POINTS)
        return ettin_fail(root, ETTIN_TOO_LARGE, "one object may occlude with %d corners, not %zu",
                          MAX_POINTS, points);
    ettin_occluder_model *made = ettin_model_start(root, points, facets);
    if (!made) return ETTIN_OUT_OF_MEMORY;

    for (uint32_t number = 0; number < count; number++) {
        const ettin_occluder_piece *piece = &pieces[number];
        const uint32_t first = made->point_count;
        for (uint32_t i = 0; i < piece->polygon.corner_count; i++)
            ettin_model_add_point(made, vec3d_from(piece->polygon.corners[i]));
        if (made->point_count > first)
            add_facets(made, first, made->point_count - 1, piece->one_sided);
    }
    const ettin_status status = share_guides(root, made);
    if (status == ETTIN_OK)
        *model = made;
    else
        ettin_occluder_model_release(root, made);
    return status;
}
