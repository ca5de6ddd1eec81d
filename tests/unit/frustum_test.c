// Frustums and single occluders, against answers found by clipping and by casting rays.
#include "support.h"

#define RIGHT_ANGLE 1.57079633F

typedef struct {
    ettin_lens lens;
    ettin_pose pose;
    ettin_frustum frustum;
} view;

static ettin_frustum frustum_of(ettin_lens lens) {
    ettin_frustum frustum;
    assert_true(ettin_frustum_from_lens(&lens, NULL, &frustum));
    return frustum;
}

static ettin_box box_at(float x, float y, float z, float half) {
    return (ettin_box){{x - half, y - half, z - half}, {x + half, y + half, z + half}};
}

static ettin_vec3 add_scaled(ettin_vec3 a, ettin_vec3 b, float by) {
    return (ettin_vec3){a.x + b.x * by, a.y + b.y * by, a.z + b.z * by};
}

static view random_view(random_source *random) {
    view v = {{.orthographic = random_below(random, 3) == 0, .height = 10, .far_clip = 20}};
    v.lens.fov_y = random_between(random, 0.3F, 2);
    v.lens.aspect = random_between(random, 0.5F, 2);
    v.lens.shift.x = random_between(random, -1.5F, 1.5F);
    v.lens.shift.y = random_between(random, -0.5F, 0.5F);
    v.lens.near_clip = random_between(random, v.lens.orthographic ? -3 : 0.1F, 3);
    v.pose.position = random_vec3(random, 5);
    v.pose.orientation = random_quat(random);
    assert_true(ettin_frustum_from_lens(&v.lens, &v.pose, &v.frustum));
    return v;
}

static ettin_vec3 to_world(const view *v, ettin_vec3 local) {
    return add_scaled(v->pose.position, ettin_quat_rotate(v->pose.orientation, local), 1);
}

static ettin_vec3 to_view(const view *v, ettin_vec3 point) {
    const ettin_quat q = v->pose.orientation;
    return ettin_quat_rotate((ettin_quat){q.x, q.y, q.z, -q.w},
                             add_scaled(point, v->pose.position, -1));
}

// Positive inside that side of the view, straight from what a lens means.
static float clearance(const view *v, int side, ettin_vec3 point) {
    const ettin_vec3 p = to_view(v, point);
    const float height = v->lens.orthographic ? v->lens.height / 2 : -p.z * tanf(v->lens.fov_y / 2);
    const float width = height * v->lens.aspect;
    const float x = p.x - v->lens.shift.x * width, y = p.y - v->lens.shift.y * height;
    const float sides[6] = {width + x,
                            width - x,
                            height + y,
                            height - y,
                            -p.z - v->lens.near_clip,
                            v->lens.far_clip + p.z};
    return sides[side];
}

static float least_clearance(const view *v, ettin_vec3 point) {
    float least = INFINITY;
    for (int side = 0; side < 6; side++) least = fminf(least, clearance(v, side, point));
    return least;
}

// Clips a quad to the view, drawn in by `margin`, and says whether any is left.
static bool quad_meets_view(const view *v, const ettin_vec3 quad[4], float margin) {
    ettin_vec3 outlines[2][16] = {{quad[0], quad[1], quad[2], quad[3]}};
    int count = 4;
    for (int side = 0; side < 6; side++) {
        const ettin_vec3 *from = outlines[side & 1];
        ettin_vec3 *to = outlines[~side & 1];
        int kept = 0;
        for (int i = 0; i < count; i++) {
            const ettin_vec3 a = from[i], b = from[(i + 1) % count];
            const float da = clearance(v, side, a) - margin, db = clearance(v, side, b) - margin;
            if (da >= 0) to[kept++] = a;
            if ((da >= 0) != (db >= 0))
                to[kept++] = add_scaled(a, add_scaled(b, a, -1), da / (da - db));
        }
        count = kept;
    }
    return count > 0;
}

static ettin_vec3 corner_of(const ettin_oriented_box *box, unsigned bits) {
    ettin_vec3 corner = box->center;
    for (int i = 0; i < 3; i++)
        corner = add_scaled(corner, box->half_axes[i], bits >> i & 1 ? 1 : -1);
    return corner;
}

// For a box too small to hold the whole view.
static ettin_containment box_by_clipping(const view *v, const ettin_oriented_box *box,
                                         float margin) {
    static const unsigned faces[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                         {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    bool inside = true, meets = false;
    for (unsigned i = 0; i < 8; i++) inside &= least_clearance(v, corner_of(box, i)) >= margin;
    for (int f = 0; f < 6 && !meets; f++) {
        ettin_vec3 quad[4];
        for (int i = 0; i < 4; i++) quad[i] = corner_of(box, faces[f][i]);
        meets = quad_meets_view(v, quad, margin);
    }
    if (inside) return ETTIN_INSIDE;
    return meets ? ETTIN_INTERSECT : ETTIN_OUTSIDE;
}

static void boxes_are_classified_exactly(void **state) {
    (void)state;
    random_source random = {1};
    int seen[3] = {0};
    for (int i = 0; i < 6000; i++) {
        const view v = random_view(&random);
        ettin_oriented_box box = {
            to_world(&v, add_scaled(random_vec3(&random, 9), (ettin_vec3){0, 0, -10}, 1))};
        for (int axis = 0; axis < 3; axis++)
            box.half_axes[axis] = random_vec3(&random, i % 4 ? 4 : 1);
        if (i % 7 == 0) box.half_axes[1] = (ettin_vec3){0};
        ettin_containment found = ettin_frustum_test_oriented_box(&v.frustum, box);
        if (i % 3 == 0) {
            const ettin_vec3 h = {fabsf(box.half_axes[0].x), fabsf(box.half_axes[1].y),
                                  fabsf(box.half_axes[2].z)};
            box = (ettin_oriented_box){box.center, {{h.x, 0, 0}, {0, h.y, 0}, {0, 0, h.z}}};
            found = ettin_frustum_test_box(&v.frustum,
                                           (ettin_box){corner_of(&box, 0), corner_of(&box, 7)});
        }
        assert_in_range(found, box_by_clipping(&v, &box, 1e-3F), box_by_clipping(&v, &box, -1e-3F));
        seen[found]++;
    }
    assert_true(seen[ETTIN_OUTSIDE] > 100 && seen[ETTIN_INTERSECT] > 100 &&
                seen[ETTIN_INSIDE] > 100);
}

static void a_verdict_on_a_sphere_holds_for_each_point_in_it(void **state) {
    (void)state;
    random_source random = {2};
    for (int i = 0; i < 2000; i++) {
        const view v = random_view(&random);
        const ettin_sphere sphere = {
            to_world(&v, add_scaled(random_vec3(&random, 9), (ettin_vec3){0, 0, -10}, 1)), 2};
        const ettin_containment found = ettin_frustum_test_sphere(&v.frustum, sphere);
        for (int k = 0; k < 10; k++) {
            const ettin_vec3 point =
                add_scaled(sphere.center,
                           ettin_quat_rotate(random_quat(&random), (ettin_vec3){1, 0, 0}), 1.99F);
            const float room = least_clearance(&v, point);
            const ettin_containment truth = room > 0 ? ETTIN_INSIDE : ETTIN_OUTSIDE;
            assert_true(found == ETTIN_INTERSECT || found == truth);
            if (fabsf(room) > 1e-3F)
                assert_int_equal(ettin_frustum_test_point(&v.frustum, point), truth);
        }
    }
}

static void a_projection_gives_back_its_frustum_in_every_depth_range(void **state) {
    (void)state;
    random_source random = {3};
    for (int i = 0; i < 300; i++) {
        const ettin_depth_range range = (ettin_depth_range)(i % 3);
        const ettin_lens lens = random_view(&random).lens;
        const ettin_frustum expected = frustum_of(lens);
        ettin_mat4 projection;
        ettin_frustum found;
        assert_true(ettin_lens_projection(&lens, range, &projection));
        assert_true(ettin_frustum_from_matrix(&projection, range, &found));
        assert_true(found.has_corners && found.orthographic == lens.orthographic);
        assert_vec3_near(found.forward, 0, 0, -1, 1e-6);
        for (int k = 0; k < 8; k++) {
            const ettin_vec3 corner = expected.corners[k];
            assert_vec3_near(found.corners[k], corner.x, corner.y, corner.z, 0.02);
        }
    }
}

static void projections_are_the_usual_ones(void **state) {
    (void)state;
    const ettin_lens lens = {.fov_y = RIGHT_ANGLE, .aspect = 2, .near_clip = 1, .far_clip = 3};
    const float depth_rows[3][2] = {{-2, -3}, {-1.5F, -1.5F}, {0.5F, 1.5F}};
    for (ettin_depth_range range = 0; range <= ETTIN_DEPTH_REVERSED; range++) {
        const float expected[4][4] = {{0.5F, 0, 0, 0},
                                      {0, 1, 0, 0},
                                      {0, 0, depth_rows[range][0], -1},
                                      {0, 0, depth_rows[range][1], 0}};
        ettin_mat4 found;
        assert_true(ettin_lens_projection(&lens, range, &found));
        for (int i = 0; i < 16; i++)
            assert_near(found.columns[i / 4][i % 4], expected[i / 4][i % 4], 1e-6);
    }
}

static void a_distant_far_plane_is_exact_and_a_matrix_never_draws_it_in(void **state) {
    (void)state;
    const ettin_lens distant = {.near_clip = 0.05F, .far_clip = 1e7F},
                     endless = {.near_clip = 0.05F};
    const ettin_box before = box_at(0, 0, -9e6F, 1000), beyond = box_at(0, 0, -2e7F, 1000);
    ettin_frustum frustum = frustum_of(distant);
    assert_int_equal(ettin_frustum_test_box(&frustum, before), ETTIN_INSIDE);
    assert_int_equal(ettin_frustum_test_box(&frustum, beyond), ETTIN_OUTSIDE);
    for (ettin_depth_range range = 0; range <= ETTIN_DEPTH_REVERSED; range++) {
        ettin_mat4 projection;
        assert_true(ettin_lens_projection(&distant, range, &projection));
        assert_true(ettin_frustum_from_matrix(&projection, range, &frustum));
        assert_int_equal(ettin_frustum_test_box(&frustum, before), ETTIN_INSIDE);
        assert_true(ettin_lens_projection(&endless, range, &projection));
        assert_true(ettin_frustum_from_matrix(&projection, range, &frustum));
        assert_false(frustum.has_corners);
        assert_int_equal(ettin_frustum_test_box(&frustum, beyond), ETTIN_INSIDE);
    }
}

static void what_describes_no_volume_is_refused(void **state) {
    (void)state;
    const ettin_lens lenses[] = {{.fov_y = -1},
                                 {.fov_y = 3.2F},
                                 {.fov_y = NAN},
                                 {.aspect = -1},
                                 {.aspect = INFINITY},
                                 {.near_clip = -1},
                                 {.near_clip = 5, .far_clip = 5},
                                 {.far_clip = NAN},
                                 {.shift = {NAN, 0}},
                                 {.orthographic = true, .height = -1},
                                 {.orthographic = true, .near_clip = -INFINITY}};
    ettin_frustum frustum;
    ettin_mat4 matrix = {0};
    for (size_t i = 0; i < sizeof lenses / sizeof *lenses; i++) {
        assert_false(ettin_frustum_from_lens(&lenses[i], NULL, &frustum));
        assert_false(ettin_lens_projection(&lenses[i], ETTIN_DEPTH_REVERSED, &matrix));
    }
    assert_false(ettin_frustum_from_lens(NULL, &(ettin_pose){{NAN, 0, 0}}, &frustum));
    assert_false(ettin_frustum_from_lens(NULL, NULL, NULL));
    assert_false(ettin_frustum_from_matrix(NULL, ETTIN_DEPTH_REVERSED, &frustum));
    assert_false(ettin_frustum_from_matrix(&matrix, ETTIN_DEPTH_REVERSED, &frustum));
    assert_false(ettin_lens_projection(NULL, (ettin_depth_range)3, &matrix));
    assert_true(ettin_lens_projection(NULL, ETTIN_DEPTH_ZERO_TO_ONE, &matrix));
    assert_false(ettin_frustum_from_matrix(&matrix, (ettin_depth_range)3, &frustum));
    matrix.columns[3][2] = 0; // every point is at one depth
    assert_false(ettin_frustum_from_matrix(&matrix, ETTIN_DEPTH_ZERO_TO_ONE, &frustum));
}

static void odd_shapes_are_kept_unless_they_are_empty(void **state) {
    (void)state;
    const ettin_frustum frustum = frustum_of((ettin_lens){.orthographic = true, .far_clip = 10});
    const ettin_oriented_box sprite = {.half_axes = {{0.5F, 0, 0}, {0, 0.5F, 0}}};
    const ettin_box behind = {{-INFINITY, -INFINITY, 1}, {INFINITY, INFINITY, INFINITY}};
    assert_int_equal(ettin_frustum_test_oriented_box(&frustum, sprite), ETTIN_INSIDE);
    assert_int_equal(ettin_frustum_test_box(&frustum, ettin_box_infinite()), ETTIN_INTERSECT);
    assert_int_equal(ettin_frustum_test_box(&frustum, behind), ETTIN_OUTSIDE);
    assert_int_equal(ettin_frustum_test_box(&frustum, box_at(NAN, 0, -5, 0.5F)), ETTIN_INTERSECT);
    assert_int_equal(ettin_frustum_test_box(&frustum, ettin_box_empty()), ETTIN_OUTSIDE);
    assert_int_equal(ettin_frustum_test_point(&frustum, (ettin_vec3){NAN, 0, 0}), ETTIN_INTERSECT);
    assert_int_equal(ettin_frustum_test_sphere(&frustum, (ettin_sphere){{0, 0, -5}, -1}),
                     ETTIN_OUTSIDE);
    assert_int_equal(ettin_frustum_test_point(NULL, (ettin_vec3){0}), ETTIN_INTERSECT);
    assert_int_equal(ettin_frustum_test_box(NULL, behind), ETTIN_INTERSECT);
    assert_int_equal(ettin_frustum_test_oriented_box(NULL, sprite), ETTIN_INTERSECT);
}

static float triple_product(ettin_vec3 a, ettin_vec3 b, ettin_vec3 c) {
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
           a.z * (b.x * c.y - b.y * c.x);
}

// Positive if the sight line from the near plane to `point` crosses the parallelogram, which is
// given in the view's space as a centre and two half-axes.
static float depth_in_shadow(const view *v, const ettin_oriented_box *wall, ettin_vec3 point) {
    const ettin_vec3 p = to_view(v, point), a = wall->half_axes[0], b = wall->half_axes[1];
    const ettin_vec3 back =
        v->lens.orthographic ? (ettin_vec3){0, 0, 1} : add_scaled((ettin_vec3){0}, p, -1);
    const ettin_vec3 offset = add_scaled(p, wall->center, -1);
    const float volume = triple_product(a, b, back), t = -triple_product(a, b, offset) / volume;
    const float along_a = triple_product(offset, b, back) / volume,
                along_b = triple_product(a, offset, back) / volume;
    const float past_near = -(p.z + t * back.z) - v->lens.near_clip;
    return fminf(fminf(1 - fabsf(along_a), 1 - fabsf(along_b)), fminf(t, past_near));
}

static void a_polygon_hides_just_the_boxes_whose_sight_lines_all_cross_it(void **state) {
    (void)state;
    random_source random = {4};
    int hidden_count = 0;
    for (int i = 0; i < 20000; i++) {
        const view v = random_view(&random);
        ettin_oriented_box wall = {add_scaled(random_vec3(&random, 2), (ettin_vec3){0, 0, -3}, 1)};
        for (int axis = 0; axis < 2; axis++) wall.half_axes[axis] = random_vec3(&random, 6);
        ettin_vec3 corners[4];
        for (unsigned k = 0; k < 4; k++) corners[k] = to_world(&v, corner_of(&wall, k ^ k >> 1));
        const ettin_oriented_box cube = {
            to_world(&v, add_scaled(random_vec3(&random, 4), (ettin_vec3){0, 0, -9}, 1)),
            {{0.5F, 0, 0}, {0, 0.5F, 0}, {0, 0, 0.5F}}};
        float depth = INFINITY;
        for (unsigned k = 0; k < 8; k++)
            depth = fminf(depth, depth_in_shadow(&v, &wall, corner_of(&cube, k)));

        const ettin_polygon occluder = {corners, 4};
        const bool hidden = ettin_polygon_hides_box(
            occluder, &v.frustum, (ettin_box){corner_of(&cube, 0), corner_of(&cube, 7)});
        if (fabsf(depth) > 1e-3F) assert_int_equal(hidden, depth > 0);
        // One sphere lies within the cube, and the other holds it.
        if (hidden)
            assert_true(ettin_polygon_hides_sphere(occluder, &v.frustum,
                                                   (ettin_sphere){cube.center, 0.49F}));
        else
            assert_false(ettin_polygon_hides_sphere(occluder, &v.frustum,
                                                    (ettin_sphere){cube.center, 0.87F}));
        hidden_count += hidden;
    }
    assert_true(hidden_count > 1000);
}

static void a_shadow_widens_only_in_perspective(void **state) {
    (void)state;
    const ettin_vec3 corners[] = {{-2, -2, -5}, {2, -2, -5}, {2, 2, -5}, {-2, 2, -5}, {-2, -2, -5}};
    const ettin_polygon wall = {corners, 5};
    const ettin_frustum perspective = frustum_of((ettin_lens){.fov_y = RIGHT_ANGLE});
    const ettin_frustum parallel = frustum_of((ettin_lens){.orthographic = true, .height = 20});
    assert_true(ettin_polygon_hides_box(wall, &perspective, box_at(4, 0, -50, 0.5F)));
    assert_false(ettin_polygon_hides_box(wall, &parallel, box_at(4, 0, -50, 0.5F)));
    assert_true(ettin_polygon_hides_box(wall, &parallel, box_at(0, 0, -50, 0.5F)));
}

static void in_doubt_a_polygon_hides_nothing(void **state) {
    (void)state;
    const ettin_frustum frustum = frustum_of((ettin_lens){.fov_y = RIGHT_ANGLE});
    const ettin_vec3 corners[] = {{-5, -5, -10}, {5, -5, -10}, {5, 5, -10}, {-5, 5, -10}};
    const ettin_vec3 edge_on[] = {{0, -5, 5}, {0, -5, -5}, {0, 5, -5}, {0, 5, 5}};
    const ettin_vec3 notched[] = {
        {-5, -5, -10}, {5, -5, -10}, {5, 5, -10}, {0, -3, -10}, {-5, 5, -10}};
    const ettin_vec3 broken[] = {{-5, -5, -10}, {5, -5, -10}, {NAN, 5, -10}};
    const ettin_polygon wall = {corners, 4};
    const ettin_polygon useless[] = {
        {edge_on, 4}, {notched, 5}, {broken, 3}, {corners, 2}, {NULL, 4}};
    const ettin_box behind = box_at(2, 0, -20, 0.5F);
    assert_true(ettin_polygon_hides_box(wall, &frustum, behind));
    for (size_t i = 0; i < sizeof useless / sizeof *useless; i++)
        assert_false(ettin_polygon_hides_box(useless[i], &frustum, behind));
    assert_false(ettin_polygon_hides_box(wall, &frustum, box_at(0, 0, -11, 1)));
    assert_false(ettin_polygon_hides_box(wall, &frustum, box_at(10, 0, -20, 0)));
    assert_false(ettin_polygon_hides_box(wall, &frustum, box_at(NAN, 0, -20, 1)));
    assert_false(ettin_polygon_hides_box(wall, &frustum, ettin_box_empty()));
    assert_false(ettin_polygon_hides_box(wall, NULL, behind));
    assert_false(ettin_polygon_hides_sphere(wall, NULL, (ettin_sphere){{0, 0, -20}, 1}));
    assert_false(ettin_polygon_hides_sphere(wall, &frustum, (ettin_sphere){{0, 0, -20}, -1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_are_classified_exactly),
        cmocka_unit_test(a_verdict_on_a_sphere_holds_for_each_point_in_it),
        cmocka_unit_test(a_projection_gives_back_its_frustum_in_every_depth_range),
        cmocka_unit_test(projections_are_the_usual_ones),
        cmocka_unit_test(a_distant_far_plane_is_exact_and_a_matrix_never_draws_it_in),
        cmocka_unit_test(what_describes_no_volume_is_refused),
        cmocka_unit_test(odd_shapes_are_kept_unless_they_are_empty),
        cmocka_unit_test(a_polygon_hides_just_the_boxes_whose_sight_lines_all_cross_it),
        cmocka_unit_test(a_shadow_widens_only_in_perspective),
        cmocka_unit_test(in_doubt_a_polygon_hides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
