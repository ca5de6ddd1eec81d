// Checking the shapes that a program gives, and making their models.
#include "base/finite.h"
#include "cull/occlusion/model.h"

#include <float.h>

// How far a corner may stray, as a share of the outline's size, beyond what rounding explains.
// Straying only ever makes an occluder hide less.
#define TOLERANCE 1e-4

static vec3d corner_at(ettin_polygon polygon, uint32_t i) {
    return vec3d_from(polygon.corners[i % polygon.corner_count]);
}

static ettin_polygon loop_at(const ettin_occluder_desc *desc, uint32_t loop) {
    return loop ? desc->holes[loop - 1] : desc->outline;
}

static ettin_status count_corners(ettin_root *root, const ettin_occluder_desc *desc,
                                  uint32_t *count) {
    if (desc->hole_count && !desc->holes)
        return ettin_fail(root, ETTIN_INVALID, "an occluder's holes are NULL");
    for (uint32_t loop = 0; loop <= desc->hole_count; loop++) {
        const ettin_polygon polygon = loop_at(desc, loop);
        const char *name = loop ? "a hole in an occluder" : "an occluder's outline";
        if (!polygon.corners || polygon.corner_count < 3)
            return ettin_fail(root, ETTIN_INVALID, "%s needs at least three corners", name);
        if (polygon.corner_count > ETTIN_MAX_OCCLUDER_CORNERS - *count)
            return ettin_fail(root, ETTIN_TOO_LARGE, "an occluder may have %d corners in all",
                              ETTIN_MAX_OCCLUDER_CORNERS);
        if (!ettin_all_finite(polygon.corners, polygon.corner_count * sizeof *polygon.corners))
            return ettin_fail(root, ETTIN_INVALID, "%s has a corner that is not finite", name);
        *count += polygon.corner_count;
    }
    return ETTIN_OK;
}

// Zero if the corners are in a line. Where the triangles of a fan cancel out, as a bow tie's do,
// any one of them serves to show that the outline is not convex.
static vec3d normal_of(ettin_polygon polygon) {
    const vec3d first = corner_at(polygon, 0);
    vec3d area = {0}, any = {0};
    for (uint32_t i = 2; i < polygon.corner_count; i++) {
        const vec3d triangle = vec3d_cross(vec3d_sub(corner_at(polygon, i - 1), first),
                                           vec3d_sub(corner_at(polygon, i), first));
        area = vec3d_add(area, triangle);
        if (!vec3d_is_zero(triangle)) any = triangle;
    }
    return vec3d_normalize(vec3d_is_zero(area) ? any : area);
}

static double tolerance_of(ettin_polygon polygon) {
    vec3d min = corner_at(polygon, 0), max = min;
    for (uint32_t i = 1; i < polygon.corner_count; i++) {
        min = vec3d_min(min, corner_at(polygon, i));
        max = vec3d_max(max, corner_at(polygon, i));
    }
    return TOLERANCE * vec3d_length(vec3d_sub(max, min)) +
           4 * FLT_EPSILON * vec3d_length(vec3d_max(vec3d_abs(min), vec3d_abs(max)));
}

static ettin_status measure_warp(ettin_root *root, const ettin_occluder_desc *desc,
                                 double tolerance, ettin_flatness *flatness) {
    const vec3d first = corner_at(desc->outline, 0);
    for (uint32_t loop = 0; loop <= desc->hole_count; loop++)
        for (uint32_t i = 0; i < loop_at(desc, loop).corner_count; i++) {
            const vec3d corner = corner_at(loop_at(desc, loop), i);
            const double height = fabs(vec3d_dot(flatness->normal, vec3d_sub(corner, first)));
            flatness->warp = fmax(flatness->warp, height);
            if (height <= tolerance) continue;
            return ettin_fail(root, ETTIN_INVALID,
                              "an occluder is not flat: corner %u of %s is %g from its plane", i,
                              loop ? "a hole" : "its outline", height);
        }
    return ETTIN_OK;
}

// `dented` is set if it is convex only within the tolerance.
static ettin_status check_convex(ettin_root *root, ettin_polygon outline, vec3d normal,
                                 double tolerance, bool *dented) {
    for (uint32_t edge = 0; edge < outline.corner_count; edge++) {
        const vec3d from = corner_at(outline, edge);
        const vec3d run = vec3d_sub(corner_at(outline, edge + 1), from);
        for (uint32_t i = 0; i < outline.corner_count; i++) {
            const vec3d offset = vec3d_sub(corner_at(outline, i), from);
            const double turn = vec3d_dot(normal, vec3d_cross(run, offset));
            if (turn >= 0) continue;
            *dented = true;
            if (-turn <= tolerance * fmax(vec3d_length(run), vec3d_length(offset))) continue;
            return ettin_fail(root, ETTIN_INVALID,
                              "an occluder's outline is not convex: corner %u is outside the edge "
                              "from corner %u; give the corners in order, or cut a hole",
                              i, edge);
        }
    }
    return ETTIN_OK;
}

ettin_status ettin_occluder_model_from_polygon(ettin_root *root, const ettin_occluder_desc *desc,
                                               ettin_occluder_model **model) {
    ettin_flatness flatness = {0};
    ETTIN_TRY(count_corners(root, desc, &flatness.corner_count));
    flatness.normal = normal_of(desc->outline);
    if (vec3d_is_zero(flatness.normal)) return ettin_occluder_model_create(root, NULL, 0, model);
    const double tolerance = tolerance_of(desc->outline);
    bool dented = false;
    ETTIN_TRY(measure_warp(root, desc, tolerance, &flatness));
    ETTIN_TRY(check_convex(root, desc->outline, flatness.normal, tolerance, &dented));

    // Quads between its corners would paper over a dent; the sweep follows it.
    if (desc->hole_count || (dented && desc->outline.corner_count > 4))
        return ettin_model_cut(root, desc, &flatness, model);
    return ettin_occluder_model_create(
        root, &(ettin_occluder_piece){desc->outline, desc->one_sided}, 1, model);
}

ettin_status ettin_occluder_model_from_box(ettin_root *root, ettin_box box,
                                           ettin_occluder_model **model) {
    if (!ETTIN_IS_FINITE(box) || ettin_box_is_empty(box))
        return ettin_fail(root, ETTIN_INVALID, "an occluder's box must be finite and not empty");

    *model = ettin_model_start(root, 8, 6);
    if (!*model) return ETTIN_OUT_OF_MEMORY;

    // Bits 1, 2 and 4 of a point's number pick the greater x, y and z.
    for (int bits = 0; bits < 8; bits++)
        ettin_model_add_point(*model, (vec3d){bits & 1 ? box.max.x : box.min.x,
                                              bits & 2 ? box.max.y : box.min.y,
                                              bits & 4 ? box.max.z : box.min.z});
    static const uint32_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int side = 0; side < 6; side++) ettin_model_add_facet(*model, sides[side], true);
    return ETTIN_OK;
}
