// Occluders that together seal a view leave no pixel of it open, however they are cut and turned.
#include "occluders.h"

#define TURN 6.2831853F

// Each of these walls covers x and y from -8 to 8, near z = 0.
typedef void builder(fixture *f, ettin_node node);

static void add_triangle(fixture *f, ettin_node node, ettin_vec3 a, ettin_vec3 b, ettin_vec3 c) {
    add_occluder(f, node, (ettin_occluder_desc){{(ettin_vec3[]){a, b, c}, 3}});
}

static void add_solid(fixture *f, ettin_node node, ettin_box box) {
    assert_true(ettin_occluder_create_box(f->scene, child_of(f, node), box).generation);
}

static void shared_edge(fixture *f, ettin_node node) {
    add_quad(f, node, rectangle(-8, 0, -8, 8, 0));
    add_quad(f, node, rectangle(8, 0, -9, 9, 0));
}

static void folded_screen(fixture *f, ettin_node node) {
    for (int i = -4; i < 4; i++) {
        const float x = 2 * (float)i, z = i % 2 ? 1 : -1;
        add_quad(f, node, (quad){{{x, -8, z}, {x + 2, -8, -z}, {x + 2, 8, -z}, {x, 8, z}}});
    }
}

static void brickwork(fixture *f, ettin_node node) {
    for (int row = -4; row < 4; row++)
        for (int x = -9 + (row & 1); x < 8; x += 2) {
            const float y = 2 * (float)row;
            const ettin_object brick =
                add_quad(f, node, rectangle((float)x, (float)x + 2, y, y + 2, 0));
            // Neighbours with different masks cannot be merged.
            ettin_node_set_visibility_mask(f->scene, ettin_object_node(f->scene, brick),
                                           x & 2 ? 1 : 2);
        }
}

static void pinwheel(fixture *f, ettin_node node) {
    add_quad(f, node, rectangle(-8, 1, -8, -1, 0));
    add_quad(f, node, rectangle(1, 8, -8, 1, 0));
    add_quad(f, node, rectangle(-1, 8, 1, 8, 0));
    add_quad(f, node, rectangle(-8, -1, -1, 8, 0));
    add_quad(f, node, rectangle(-1, 1, -1, 1, 0));
}

static void slanted_t_junction(fixture *f, ettin_node node) {
    const ettin_vec3 low = {-9, -12, 0}, high = {9, 12, 0}, split = {0.75F, 1, 0};
    add_triangle(f, node, low, high, (ettin_vec3){-20, 20, 0});
    add_triangle(f, node, low, split, (ettin_vec3){20, -20, 1});
    add_triangle(f, node, split, high, (ettin_vec3){20, -20, 1});
}

static ettin_vec3 on_circle(int i, int count, float radius) {
    const float angle = TURN * (float)(i % count) / (float)count;
    return (ettin_vec3){radius * cosf(angle), radius * sinf(angle), 0};
}

static void pyramid(fixture *f, ettin_node node) {
    for (int i = 0; i < 7; i++)
        add_triangle(f, node, (ettin_vec3){0.3F, 0.1F, 2}, on_circle(i, 7, 14),
                     on_circle(i + 1, 7, 14));
}

static void wide_overlap(fixture *f, ettin_node node) {
    add_quad(f, node, rectangle(-8, 2, -8, 8, 0));
    add_quad(f, node, rectangle(-2, 8, -9, 9, -1));
}

static void narrow_overlap(fixture *f, ettin_node node) {
    add_quad(f, node, rectangle(-8, 0.005F, -8, 8, 0));
    add_quad(f, node, rectangle(0, 8, -9, 9, 0));
}

static void overlapping_tiles(fixture *f, ettin_node node) {
    for (int i = 0; i < 16; i++) {
        const int column = i % 4, row = i / 4;
        const float x = (float)(4 * column - 8), y = (float)(4 * row - 8);
        add_quad(f, node, rectangle(x, x + 4.0078125F, y, y + 4.0078125F, 0));
    }
}

static void walls_that_overshoot_a_corner(fixture *f, ettin_node node) {
    add_quad(f, node,
             (quad){{{-8, -8, 2}, {0.008F, -8, -0.002F}, {0.008F, 8, -0.002F}, {-8, 8, 2}}});
    add_quad(f, node,
             (quad){{{8, -8, 2}, {-0.008F, -8, -0.002F}, {-0.008F, 8, -0.002F}, {8, 8, 2}}});
}

static void stacked_boxes(fixture *f, ettin_node node) {
    add_solid(f, node, (ettin_box){{-8, -8, -1}, {0, 0, 0}});
    add_solid(f, node, (ettin_box){{0, -8, -1}, {8, 1, 0}});
    add_solid(f, node, (ettin_box){{-8, 0, -1}, {0, 8, 0}});
    add_solid(f, node, (ettin_box){{0, 1, -2}, {8, 8, 0}});
}

// Two deep, so that there are buried faces in every direction.
static void voxels(fixture *f, ettin_node node) {
    for (int x = -8; x < 8; x++)
        for (int y = -8; y < 8; y++)
            for (int z = -2; z < 0; z++)
                add_solid(f, node,
                          (ettin_box){{(float)x, (float)y, (float)z},
                                      {(float)x + 1, (float)y + 1, (float)z + 1}});
}

// Flattened, so that three sides fill the view.
static void corner_of_a_box(fixture *f, ettin_node node) {
    const ettin_quat turn = ettin_quat_look((ettin_vec3){1, 1, 1}, (ettin_vec3){0});
    const ettin_node flat =
        ettin_node_create(f->scene, &(ettin_node_desc){.parent = node, .scale = {1, 1, 0.2F}});
    const ettin_node_desc turned = {.parent = flat,
                                    .orientation = {turn.x, turn.y, turn.z, -turn.w}};
    add_solid(f, ettin_node_create(f->scene, &turned), (ettin_box){{0}, {30.1F, 30.2F, 30.3F}});
}

static void disc(fixture *f, ettin_node node) {
    ettin_vec3 corners[40];
    for (int i = 0; i < 40; i++) corners[i] = on_circle(i, 40, 12);
    add_occluder(f, node, (ettin_occluder_desc){{corners, 40}});
}

static void shuttered_windows(fixture *f, ettin_node node) {
    const quad outline = rectangle(-8, 8, -8, 8, 0);
    const quad windows[] = {rectangle(-3, -1, -1, 2, 0), rectangle(1, 2.5F, -2, 1, 0)};
    const ettin_polygon holes[] = {{windows[0].corners, 4}, {windows[1].corners, 4}};
    add_occluder(f, node, (ettin_occluder_desc){{outline.corners, 4}, holes, 2});
    add_quad(f, node, windows[0]);
    add_quad(f, node, windows[1]);
}

static void wall_with_holes_out_of_sight(fixture *f, ettin_node node) {
    const quad outline = rectangle(-20.1F, 20.2F, -20.3F, 20.4F, 0);
    const ettin_vec3 arch[] = {{-2.1F, 12, 0}, {1.7F, 13, 0}, {0.9F, 16, 0}, {-0.6F, 17, 0}};
    const quad window = rectangle(-1.3F, 2.9F, -17.7F, -12.1F, 0);
    const ettin_polygon holes[] = {{arch, 4}, {window.corners, 4}};
    add_occluder(f, node, (ettin_occluder_desc){{outline.corners, 4}, holes, 2});
}

static void slats_thinner_than_a_pixel(fixture *f, ettin_node node) {
    const float edges[] = {-8, -1, -0.99F, 1, 1.005F, 1.01F, 8};
    for (int i = 0; i < 6; i++) {
        const float near = i % 2 ? 0.002F : 0, far = i % 2 ? 0 : 0.002F;
        add_quad(f, node,
                 (quad){{{edges[i], -8, near},
                         {edges[i + 1], -8, far},
                         {edges[i + 1], 8, far},
                         {edges[i], 8, near}}});
    }
}

// From about ten units in front of the wall, in perspective, off axis, orthographic and mirrored.
static void choose_view(fixture *f, ettin_node node, int view, random_source *random) {
    ettin_camera_desc desc = {.lens = {.fov_y = 0.6F, .height = 6, .near_clip = 0.1F},
                              .node = node};
    desc.lens.orthographic = view % 4 == 1;
    desc.lens.shift.x = view % 4 == 2 ? 0.3F : 0;
    ettin_vec3 eye = random_vec3(random, 3);
    eye.z = random_between(random, 8, 11);
    const ettin_vec3 up = view < 4 ? (ettin_vec3){0} : random_vec3(random, 1);
    desc.pose = (ettin_pose){eye, ettin_quat_look((ettin_vec3){-eye.x, -eye.y, -eye.z}, up)};
    if (view % 4 == 3) {
        const ettin_transform world = ettin_node_world_transform(f->scene, node);
        const ettin_vec3 n = ettin_transform_vector(world, (ettin_vec3){1, 0, 0});
        const ettin_vec3 at = ettin_transform_point(world, (ettin_vec3){0});
        desc.reflection = (ettin_plane){n, -(n.x * at.x + n.y * at.y + n.z * at.z)};
    }
    assert_ok(ettin_camera_edit(f->camera, &desc));
}

// The most pixels that are open in any view, before the wall is turned or after.
static int worst_leak(fixture *f, builder *build) {
    int worst = 0;
    random_source random = {3};
    const ettin_node node = child_of(f, (ettin_node){0});
    build(f, node);
    for (int view = 0; view < 64; view++) {
        if (view >= 16) {
            const ettin_vec3 position = random_vec3(&random, 100);
            assert_ok(
                ettin_node_set_pose(f->scene, node, &(ettin_pose){position, random_quat(&random)}));
        }
        choose_view(f, node, view, &random);
        const int open = open_pixels(f);
        if (open > worst) worst = open;
    }
    return worst;
}

#define SEALS(build)                                                                               \
    static void no_pixel_leaks_through_##build(void **state) {                                     \
        assert_int_equal(worst_leak(*state, build), 0);                                            \
    }

SEALS(shared_edge)
SEALS(folded_screen)
SEALS(brickwork)
SEALS(pinwheel)
SEALS(slanted_t_junction)
SEALS(pyramid)
SEALS(wide_overlap)
SEALS(narrow_overlap)

SEALS(walls_that_overshoot_a_corner)
SEALS(stacked_boxes)
SEALS(voxels)
SEALS(corner_of_a_box)
SEALS(disc)
SEALS(shuttered_windows)
SEALS(wall_with_holes_out_of_sight)
SEALS(slats_thinner_than_a_pixel)

// Up to four crossings are in view, and each is less than a pixel wide, so it touches at most four.
static void narrow_overlaps_leak_only_where_they_cross(void **state) {
    assert_in_range(worst_leak(*state, overlapping_tiles), 0, 4 * 4);
}

// In a hundred views together. One open seam would be thousands.
static int leak_from_within(fixture *f, float reach) {
    int open = 0;
    random_source random = {5};
    for (int view = 0; view < 100; view++) {
        const ettin_vec3 eye = random_vec3(&random, reach);
        aim(f, eye, random_vec3(&random, 100));
        open += open_pixels(f);
    }
    return open;
}

static ettin_vec3 on_cube(int side, float u, float v) {
    float at[3];
    at[side / 2] = side % 2 ? 1 : -1;
    at[(side / 2 + 1) % 3] = u;
    at[(side / 2 + 2) % 3] = v;
    return (ettin_vec3){at[0], at[1], at[2]};
}

static void a_wall_of_voxels_hardly_leaks_from_any_angle(void **state) {
    fixture *f = *state;
    voxels(f, (ettin_node){0});
    ettin_camera_desc desc = {.lens.fov_y = 0.12F};
    assert_ok(ettin_camera_edit(f->camera, &desc));
    int open = 0;
    random_source random = {6};
    for (int view = 0; view < 100; view++) {
        ettin_vec3 eye = random_vec3(&random, 20);
        eye.z = random_between(&random, 8, 20);
        aim(f, eye, (ettin_vec3){0});
        open += open_pixels(f);
    }
    assert_in_range(open, 0, 200); // one open seam in each view would be 20,000
}

static void a_crowd_of_voxels_takes_bounded_work(void **state) {
    fixture *f = *state;
    for (int x = -50; x < 50; x++)
        for (int y = -3; y < 0; y++)
            for (int z = -50; z < 50; z++)
                add_solid(f, (ettin_node){0},
                          (ettin_box){{(float)x, (float)y, (float)z},
                                      {(float)x + 1, (float)y + 1, (float)z + 1}});
    aim(f, (ettin_vec3){0, 30, -60}, (ettin_vec3){0});
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_non_null(queue);
    assert_in_range(queue->counts.occluders_drawn, 1, 2 * 4096); // a largest face, and sides
}

// The long wall waits its turn, and the short one behind its near end is drawn first.
static void a_long_wall_keeps_its_depth_before_a_short_one(void **state) {
    fixture *f = *state;
    static float alone[OCCLUSION_PIXELS], together[OCCLUSION_PIXELS];
    add_quad(f, (ettin_node){0}, (quad){{{-1, -9, 1}, {-1, -9, -90}, {-1, 9, -90}, {-1, 9, 1}}});
    assert_in_range(open_pixels(f), 1, OCCLUSION_PIXELS - 1);
    assert_ok(ettin_camera_read_occlusion(f->camera, alone));
    add_wall(f, -20, -1.2F, -9, 9, -6);
    assert_non_null(ettin_camera_cull(f->camera));
    assert_ok(ettin_camera_read_occlusion(f->camera, together));
    for (int i = 0; i < OCCLUSION_PIXELS; i++) assert_true(together[i] <= alone[i]);
}

static void a_room_of_six_walls_is_sealed(void **state) {
    fixture *f = *state;
    const ettin_node room = ettin_node_create(f->scene, &(ettin_node_desc){.scale = {5, 3, 4}});
    for (int side = 0; side < 6; side++)
        add_quad(f, room,
                 (quad){{on_cube(side, -1, -1), on_cube(side, 1, -1), on_cube(side, 1, 1),
                         on_cube(side, -1, 1)}});
    assert_int_equal(leak_from_within(f, 2.5F), 0);
}

static void a_room_of_thin_slabs_leaks_only_at_its_corners(void **state) {
    fixture *f = *state;
    for (int side = 0; side < 2; side++) {
        const float in = side ? 4 : -4.01F, out = side ? 4.01F : -4;
        add_solid(f, (ettin_node){0}, (ettin_box){{-4.01F, in, -4.01F}, {4.01F, out, 4.01F}});
        add_solid(f, (ettin_node){0}, (ettin_box){{in, -4, -4.01F}, {out, 4, 4.01F}});
        add_solid(f, (ettin_node){0}, (ettin_box){{-4, -4, in}, {4, 4, out}});
    }
    assert_in_range(leak_from_within(f, 3.5F), 0, 600);
}

static ettin_vec3 on_cave(int side, int u, int v) {
    const ettin_vec3 p = on_cube(side, (float)u / 4 - 1, (float)v / 4 - 1);
    const float bump = sinf(9 * p.x) * cosf(7 * p.y + 5 * p.z);
    const float scale = (10 + bump) / sqrtf(p.x * p.x + p.y * p.y + p.z * p.z);
    return (ettin_vec3){p.x * scale, p.y * scale, p.z * scale};
}

static void a_cave_of_768_triangles_hardly_leaks(void **state) {
    fixture *f = *state;
    for (int i = 0; i < 6 * 64; i++) {
        const int side = i / 64, u = i / 8 % 8, v = i % 8;
        const ettin_vec3 first = on_cave(side, u, v), across = on_cave(side, u + 1, v + 1);
        add_triangle(f, (ettin_node){0}, first, on_cave(side, u + 1, v), across);
        add_triangle(f, (ettin_node){0}, first, across, on_cave(side, u, v + 1));
    }
    assert_in_range(leak_from_within(f, 4), 0, 20);
}

static void buildings_hide_what_stands_behind_them_at_the_horizon(void **state) {
    fixture *f = *state;
    add_solid(f, (ettin_node){0}, (ettin_box){{-50, 0, -310}, {0, 20, -300}});
    add_solid(f, (ettin_node){0}, (ettin_box){{0, 0, -310}, {50, 30, -300}});
    const ettin_object behind = add_cube(f, 0, 0.5F, -320), before = add_cube(f, 0, 0.5F, -290);
    aim(f, (ettin_vec3){0, 1.7F, 0}, (ettin_vec3){0, 1.7F, -1});
    assert_false(camera_keeps(f->camera, behind));
    assert_true(camera_keeps(f->camera, before));

    // Now the ground is not the lowest thing, and this can be seen under the buildings.
    assert_true(camera_keeps(f->camera, add_cube(f, 0, -1, -320)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(no_pixel_leaks_through_shared_edge),
        SCENE_TEST(no_pixel_leaks_through_folded_screen),
        SCENE_TEST(no_pixel_leaks_through_brickwork),
        SCENE_TEST(no_pixel_leaks_through_pinwheel),
        SCENE_TEST(no_pixel_leaks_through_slanted_t_junction),
        SCENE_TEST(no_pixel_leaks_through_pyramid),
        SCENE_TEST(no_pixel_leaks_through_wide_overlap),
        SCENE_TEST(no_pixel_leaks_through_narrow_overlap),
        SCENE_TEST(narrow_overlaps_leak_only_where_they_cross),
        SCENE_TEST(no_pixel_leaks_through_walls_that_overshoot_a_corner),
        SCENE_TEST(no_pixel_leaks_through_stacked_boxes),
        SCENE_TEST(no_pixel_leaks_through_voxels),
        SCENE_TEST(no_pixel_leaks_through_corner_of_a_box),
        SCENE_TEST(no_pixel_leaks_through_disc),
        SCENE_TEST(no_pixel_leaks_through_shuttered_windows),
        SCENE_TEST(no_pixel_leaks_through_wall_with_holes_out_of_sight),
        SCENE_TEST(no_pixel_leaks_through_slats_thinner_than_a_pixel),
        SCENE_TEST(a_wall_of_voxels_hardly_leaks_from_any_angle),
        SCENE_TEST(a_crowd_of_voxels_takes_bounded_work),
        SCENE_TEST(a_long_wall_keeps_its_depth_before_a_short_one),
        SCENE_TEST(a_room_of_six_walls_is_sealed),
        SCENE_TEST(a_room_of_thin_slabs_leaks_only_at_its_corners),
        SCENE_TEST(a_cave_of_768_triangles_hardly_leaks),
        EVERY_MANAGER_TEST(buildings_hide_what_stands_behind_them_at_the_horizon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
