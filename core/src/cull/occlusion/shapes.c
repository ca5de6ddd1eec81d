// Checking the shapes that a program gives, and making their models.
#include "base/block.h"
#include "base/finite.h"
#include "base/host.h"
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

static ettin_status check_corners(ettin_root *root, const ettin_occluder_desc *desc) {
    uint32_t count = 0;
    if (desc->hole_count && !desc->holes)
        return ettin_fail(root, ETTIN_INVALID, "an occluder's holes are NULL");
    for (uint32_t loop = 0; loop <= desc->hole_count; loop++) {
        const ettin_polygon polygon = loop_at(desc, loop);
        const char *name = loop ? "a hole in an occluder" : "an occluder's outline";
        if (!polygon.corners || polygon.corner_count < 3)
            return ettin_fail(root, ETTIN_INVALID, "%s needs at least three corners", name);
        if (polygon.corner_count > ETTIN_MAX_OCCLUDER_CORNERS - count)
            return ettin_fail(root, ETTIN_TOO_LARGE, "an occluder may have %d corners in all",
                              ETTIN_MAX_OCCLUDER_CORNERS);
        if (!ettin_all_finite(polygon.corners, polygon.corner_count * sizeof *polygon.corners))
            return ettin_fail(root, ETTIN_INVALID, "%s has a corner that is not finite", name);
        count += polygon.corner_count;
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

static ettin_status check_flat(ettin_root *root, const ettin_occluder_desc *desc, vec3d normal,
                               double tolerance, double *warp) {
    const vec3d first = corner_at(desc->outline, 0);
    for (uint32_t loop = 0; loop <= desc->hole_count; loop++)
        for (uint32_t i = 0; i < loop_at(desc, loop).corner_count; i++) {
            const vec3d corner = corner_at(loop_at(desc, loop), i);
            const double height = fabs(vec3d_dot(normal, vec3d_sub(corner, first)));
            *warp = fmax(*warp, height);
            if (height <= tolerance) continue;
            return ettin_fail(root, ETTIN_INVALID,
                              "an occluder is not flat: corner %u of %s is %g from its plane", i,
                              loop ? "a hole" : "its outline", height);
        }
    return ETTIN_OK;
}

// Positive if a, b and c run anticlockwise round the normal.
static double turn_of(vec3d normal, vec3d a, vec3d b, vec3d c) {
    return vec3d_dot(normal, vec3d_cross(vec3d_sub(b, a), vec3d_sub(c, a)));
}

static ettin_status check_convex(ettin_root *root, ettin_polygon outline, vec3d normal,
                                 double tolerance) {
    for (uint32_t edge = 0; edge < outline.corner_count; edge++) {
        const vec3d from = corner_at(outline, edge), to = corner_at(outline, edge + 1);
        for (uint32_t i = 0; i < outline.corner_count; i++) {
            const vec3d corner = corner_at(outline, i);
            const double turn = turn_of(normal, from, to, corner);
            if (turn >= 0 || -turn <= tolerance * fmax(vec3d_length(vec3d_sub(to, from)),
                                                       vec3d_length(vec3d_sub(corner, from))))
                continue;
            return ettin_fail(root, ETTIN_INVALID,
                              "an occluder's outline is not convex: corner %u is outside the edge "
                              "from corner %u; give the corners in order, or cut a hole",
                              i, edge);
        }
    }
    return ETTIN_OK;
}

// Whether a to b has c and d on its line or on either side of it.
static bool parts(vec3d normal, vec3d a, vec3d b, vec3d c, vec3d d) {
    return turn_of(normal, a, b, c) * turn_of(normal, a, b, d) <= 0;
}

// Whether any two of its edges that are not neighbours may meet.
static bool is_tangled(ettin_polygon loop, vec3d normal) {
    for (uint32_t i = 0; i < loop.corner_count; i++)
        for (uint32_t j = i + 2; j < loop.corner_count - (i == 0); j++) {
            const vec3d a = corner_at(loop, i), b = corner_at(loop, i + 1);
            const vec3d c = corner_at(loop, j), d = corner_at(loop, j + 1);
            const vec3d gap = vec3d_max(vec3d_sub(vec3d_min(a, b), vec3d_max(c, d)),
                                        vec3d_sub(vec3d_min(c, d), vec3d_max(a, b)));
            if (gap.x <= 0 && gap.y <= 0 && gap.z <= 0 && parts(normal, a, b, c, d) &&
                parts(normal, c, d, a, b))
                return true;
        }
    return false;
}

// The loops of a model, as they are written.
typedef struct {
    ettin_polygon *loops;
    ettin_vec3 *corners;
    uint32_t count;
} loop_list;

// Copies it to where the next loop goes, without corners that repeat the one before.
static ettin_polygon copy_loop(const loop_list *list, ettin_polygon from) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < from.corner_count; i++)
        if (!vec3d_is_zero(vec3d_sub(corner_at(from, i), corner_at(from, i + 1))))
            list->corners[count++] = from.corners[i];
    return (ettin_polygon){list->corners, count};
}

// Keeps the copy, turned so that it runs anticlockwise round `normal`.
static void keep_loop(loop_list *list, ettin_polygon copy, vec3d normal) {
    if (copy.corner_count < 3) return;
    if (vec3d_dot(normal_of(copy), normal) < 0)
        for (ettin_vec3 *a = list->corners, *b = a + copy.corner_count - 1; a < b; a++, b--) {
            const ettin_vec3 corner = *a;
            *a = *b;
            *b = corner;
        }
    list->loops[list->count++] = copy;
    list->corners += copy.corner_count;
}

// A hole takes one from the winding number of all that is in it. The lobes of one that crosses
// itself would run both ways, so that becomes a fan of triangles, which covers at least as much.
static void add_hole(loop_list *list, ettin_polygon hole, vec3d backwards) {
    const ettin_polygon copy = copy_loop(list, hole);
    if (!is_tangled(copy, backwards)) {
        keep_loop(list, copy, backwards);
        return;
    }
    for (uint32_t i = 2; i < hole.corner_count; i++) {
        const ettin_vec3 corners[] = {hole.corners[0], hole.corners[i - 1], hole.corners[i]};
        keep_loop(list, copy_loop(list, (ettin_polygon){corners, 3}), backwards);
    }
}

static ettin_occluder_model *lay_out(ettin_block *block, const ettin_occluder_desc *desc,
                                     loop_list *list) {
    size_t triangles = 0; // as many as fans would have
    for (uint32_t i = 0; i < desc->hole_count; i++) triangles += desc->holes[i].corner_count - 2;
    ettin_occluder_model *model = ettin_block_take(block, 1, sizeof *model);
    list->loops = ettin_block_take(block, 1 + triangles, sizeof *list->loops);
    list->corners =
        ettin_block_take(block, desc->outline.corner_count + 3 * triangles, sizeof *list->corners);
    return model;
}

static ettin_status polygon_model(ettin_root *root, const ettin_occluder_desc *desc,
                                  ettin_occluder_model **model) {
    ETTIN_TRY(check_corners(root, desc));
    const vec3d normal = normal_of(desc->outline);
    const double tolerance = tolerance_of(desc->outline);
    double warp = 0;
    ETTIN_TRY(check_flat(root, desc, normal, tolerance, &warp));
    ETTIN_TRY(check_convex(root, desc->outline, normal, tolerance));

    ettin_block block = {0};
    loop_list list = {0};
    lay_out(&block, desc, &list);
    ETTIN_TRY(ettin_block_open(root, &block));
    *model = lay_out(&block, desc, &list);
    **model = (ettin_occluder_model){list.loops, .bounds = ettin_box_empty()};
    if (vec3d_is_zero(normal)) return ETTIN_OK;

    const ettin_polygon outline = copy_loop(&list, desc->outline);
    keep_loop(&list, outline, normal);
    for (uint32_t i = 0; i < desc->hole_count; i++)
        add_hole(&list, desc->holes[i], vec3d_scale(normal, -1));
    for (const ettin_vec3 *c = outline.corners; c < outline.corners + outline.corner_count; c++)
        (*model)->bounds = ettin_box_merge((*model)->bounds, (ettin_box){*c, *c});
    (*model)->loop_count = list.count;
    (*model)->one_sided = desc->one_sided;
    (*model)->is_flat = warp <= 8 * DBL_EPSILON * box_diagonal((*model)->bounds);
    (*model)->is_panel = (*model)->is_flat && list.count == 1 && outline.corner_count <= 4;
    return ETTIN_OK;
}

static ettin_status box_model(ettin_root *root, ettin_box box, ettin_occluder_model **model) {
    if (!ETTIN_IS_FINITE(box) || ettin_box_is_empty(box))
        return ettin_fail(root, ETTIN_INVALID, "an occluder's box must be finite and not empty");

    // Bits 1, 2 and 4 of a corner's number pick the greater x, y and z.
    ettin_vec3 corners[8];
    for (int bits = 0; bits < 8; bits++)
        corners[bits] =
            (ettin_vec3){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                         bits & 4 ? box.max.z : box.min.z};
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    const ettin_submesh sides = {.positions = corners};
    return ettin_occluder_model_from_mesh(root, &(ettin_mesh_desc){"box", &sides, 1},
                                          &(ettin_index_list){indices, 36}, model);
}

ettin_status ettin_occluder_model_from_shape(ettin_root *root, const ettin_occluder_shape *shape,
                                             ettin_occluder_model **model) {
    return shape->is_box ? box_model(root, shape->box, model)
                         : polygon_model(root, &shape->polygon, model);
}
