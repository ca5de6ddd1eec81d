// Random buildings, views and edits, against ray casting: nothing that is seen is lost, nor any
// light that falls on it. ETTIN_ROUNDS in the environment searches for longer.
#include "building.h"

#include <stdio.h>
#include <stdlib.h>

enum { THINGS = 160, LIGHTS = 8, VIEWS_IN_A_ROUND = 40, SAMPLES = 10 };

typedef enum { PERSPECTIVE, ORTHOGRAPHIC, MIRROR, SHADOW, MATRICES, VIEW_KINDS } view_kind;

typedef struct {
    fixture *f;
    uint64_t seed;
    random_source random;
    building building;
    ettin_object things[THINGS], lights[LIGHTS];
    ettin_frustum frustum;
    vec3d to_local[3], position; // of the building
    // Of the small things, in the views that left some zone unseen.
    struct {
        uint64_t views, in_frustum, kept, seen;
    } tallies[VIEW_KINDS];
    uint64_t lights_in_frustum, lights_kept, lights_needed;
} trial;

static bool chance(trial *t, uint32_t one_in) { return !random_below(&t->random, one_in); }

static ettin_transform world_of(const trial *t, ettin_node node) {
    return ettin_node_world_transform(t->f->scene, node);
}

static ettin_node node_of(const trial *t, ettin_object object) {
    return ettin_object_node(t->f->scene, object);
}

static ettin_vec3 pick_point(const trial *t) {
    return ettin_transform_point(world_of(t, t->building.node), building_pick_point(&t->building));
}

// Things are specks, crates, sheets that lie in a wall, or large enough to straddle several.
static void teleport(trial *t, ettin_object object) {
    const ettin_node node = node_of(t, object);
    const float size = chance(t, 12) ? 5 : chance(t, 3) ? 0.04F : 0.8F;
    ettin_vec3 scale = {size, size, size};
    if (chance(t, 4)) *(chance(t, 2) ? &scale.x : &scale.z) = 0;
    const bool rides = chance(t, 2);
    const ettin_pose pose = {rides ? building_pick_point(&t->building) : pick_point(t),
                             chance(t, 2) ? (ettin_quat){0} : random_quat(&t->random)};
    assert_ok(ettin_node_set_parent(t->f->scene, node, rides ? t->building.node : (ettin_node){0}));
    assert_ok(ettin_node_set_pose(t->f->scene, node, &pose));
    assert_ok(ettin_node_set_scale(t->f->scene, node, scale));
}

static void furnish(trial *t) {
    for (int i = 0; i < THINGS; i++) teleport(t, t->things[i] = add_cube(t->f, 0, 0, 0));
    for (int i = 0; i < LIGHTS; i++) {
        const ettin_light_desc desc = {.range = random_between(&t->random, 2, 12)};
        t->lights[i] = ettin_light_create(t->f->scene, ettin_node_create(t->f->scene, NULL), &desc);
        teleport(t, t->lights[i]);
    }
}

static void edit(trial *t) {
    ettin_scene *scene = t->f->scene;
    for (int i = 0; i < 4; i++) {
        building_alter(&t->building);
        teleport(t, t->things[random_below(&t->random, THINGS)]);
        for (int j = 0; j < 5; j++)
            assert_ok(ettin_node_translate(scene,
                                           node_of(t, t->things[random_below(&t->random, THINGS)]),
                                           random_vec3(&t->random, 0.7F), ETTIN_SPACE_PARENT));
    }
    teleport(t, t->lights[random_below(&t->random, LIGHTS)]);
    if (chance(t, 8))
        assert_ok(ettin_node_translate(scene, t->building.node, random_vec3(&t->random, 1),
                                       ETTIN_SPACE_PARENT));
    if (chance(t, 40)) building_place(&t->building);
    if (chance(t, 30)) assert_ok(ettin_scene_shift_origin(scene, random_vec3(&t->random, 50)));
    if (chance(t, 30))
        assert_ok(ettin_scene_set_manager(scene, chance(t, 2) ? "pcz" : "pcz leaf_size=4"));
}

// The plane of a random wall, facing the eye.
static ettin_plane pick_mirror(trial *t, ettin_vec3 eye) {
    const wall *w = &t->building.walls[random_below(&t->random, (uint32_t)t->building.wall_count)];
    const ettin_transform world = world_of(t, t->building.node);
    const vec3d corner = vec3d_transform_point(&world, vec3d_load(w->low));
    vec3d normal = vec3d_normalize(vec3d_column(&world, w->axis));
    if (vec3d_dot(normal, vec3d_sub(vec3d_from(eye), corner)) < 0) normal = vec3d_scale(normal, -1);
    return (ettin_plane){vec3d_round(normal), (float)-vec3d_dot(normal, corner)};
}

static void aim(trial *t, view_kind kind) {
    random_source *random = &t->random;
    ettin_camera_desc desc = {
        .lens = {.fov_y = random_between(random, 0.2F, 2.6F),
                 .aspect = random_between(random, 0.5F, 2),
                 .near_clip = chance(t, 4) ? random_between(random, 0.001F, 2) : 0.05F,
                 .far_clip = chance(t, 2) ? 0 : 60},
        .pose = {pick_point(t), random_quat(random)},
        .shadow_casters_only = kind == SHADOW,
    };
    if (chance(t, 4)) desc.lens.shift = (ettin_vec2){random_between(random, -2, 2), 0.5F};
    if (chance(t, 4)) // square to the walls
        desc.pose.orientation = ettin_node_world_pose(t->f->scene, t->building.node).orientation;
    if (kind == ORTHOGRAPHIC || (kind != PERSPECTIVE && chance(t, 3))) {
        desc.lens.orthographic = true;
        desc.lens.height = random_between(random, 0.3F, chance(t, 4) ? 9 : 2.5F);
        desc.lens.near_clip = chance(t, 2) ? 0 : random_between(random, -3, 1);
    }
    if (kind == MIRROR) {
        desc.lens.fov_y /= 4;
        desc.reflection = desc.clip = pick_mirror(t, desc.pose.position);
        const vec3d ahead =
            vec3d_sub(vec3d_from(random_vec3(random, 0.5F)), vec3d_from(desc.clip.normal));
        desc.pose.orientation = ettin_quat_look(vec3d_round(ahead), random_vec3(random, 1));
    } else if (chance(t, 6)) {
        desc.clip = pick_mirror(t, pick_point(t));
    }
    ettin_camera *camera = t->f->camera;
    ettin_camera_view view;
    assert_ok(ettin_camera_set_matrices(camera, NULL, NULL, 0));
    assert_ok(ettin_camera_edit(camera, &desc));
    assert_ok(ettin_camera_get_view(camera, ETTIN_DEPTH_ZERO_TO_ONE, &view));
    if (kind == MATRICES) {
        // An oblique near plane, as a mirror's projection has.
        if (chance(t, 2)) view.projection.columns[0][2] += random_between(random, -0.3F, 0.3F);
        assert_ok(ettin_camera_set_matrices(camera, &view.view, &view.projection,
                                            ETTIN_DEPTH_ZERO_TO_ONE));
        assert_ok(ettin_camera_get_view(camera, ETTIN_DEPTH_ZERO_TO_ONE, &view));
    }
    t->frustum = view.frustum;
}

static vec3d in_building(const trial *t, vec3d point) {
    const vec3d offset = vec3d_sub(point, t->position);
    return (vec3d){vec3d_dot(t->to_local[0], offset), vec3d_dot(t->to_local[1], offset),
                   vec3d_dot(t->to_local[2], offset)};
}

static void find_building(trial *t) {
    const ettin_transform world = world_of(t, t->building.node);
    t->position = vec3d_column(&world, 3);
    for (int axis = 0; axis < 3; axis++) { // it is never sheared
        const vec3d along = vec3d_column(&world, axis);
        t->to_local[axis] = vec3d_scale(along, 1 / vec3d_dot(along, along));
    }
}

static bool is_clear(const trial *t, vec3d from, vec3d to) {
    const double tolerance = 0x1p-22 * fmin(vec3d_length(from), vec3d_length(to));
    return !building_blocks(&t->building, in_building(t, from), in_building(t, to), tolerance);
}

static vec3d sight_at(const trial *t, vec3d point) {
    return t->frustum.orthographic ? vec3d_from(t->frustum.forward)
                                   : vec3d_normalize(vec3d_sub(point, vec3d_from(t->frustum.eye)));
}

// Goes back along the sight line to where that enters the view.
static bool is_seen(const trial *t, vec3d point) {
    const ettin_frustum *view = &t->frustum;
    const vec3d from_eye = vec3d_sub(point, vec3d_from(view->eye));
    const vec3d sight = sight_at(t, point);
    double back = view->orthographic ? INFINITY : vec3d_length(from_eye);
    for (int i = 0; i < ETTIN_PLANE_COUNT; i++) {
        if (!(view->plane_mask >> i & 1)) continue;
        const vec3d normal = vec3d_from(view->planes[i].normal);
        const double height = vec3d_dot(normal, from_eye) + view->planes[i].offset;
        if (height < 1e-3) return false;
        if (i >= ETTIN_PLANE_NEAR && vec3d_dot(normal, sight) > 0)
            back = fmin(back, height / vec3d_dot(normal, sight));
    }
    return is_clear(t, vec3d_add_scaled(point, sight, -back), point);
}

static void check_lights_at(trial *t, const ettin_queue *queue, vec3d point) {
    for (int i = 0; i < LIGHTS; i++) {
        ettin_light_state light;
        assert_ok(ettin_light_describe(t->f->scene, t->lights[i], &light));
        const vec3d from = vec3d_from(light.position);
        if (vec3d_length(vec3d_sub(point, from)) > 0.999 * light.desc.range ||
            !is_clear(t, from, point))
            continue;
        t->lights_needed++;
        if (!queue_holds(queue, t->lights[i])) fail_msg("seed %d lost light %d", (int)t->seed, i);
    }
}

// Returns whether it was kept.
static bool check_thing(trial *t, view_kind kind, const ettin_queue *queue, int thing,
                        bool counts) {
    const ettin_object object = t->things[thing];
    ettin_explanation why;
    assert_ok(ettin_camera_explain(t->f->camera, object, &why));
    const bool kept = queue_holds(queue, object);
    assert_int_equal(kept, why.verdict == ETTIN_QUEUED);
    if (why.verdict == ETTIN_OUTSIDE_PLANE) return false;

    const ettin_transform world = world_of(t, node_of(t, object));
    bool seen = false;
    for (int i = 0; i < SAMPLES && !seen; i++) {
        const vec3d corner = {i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5};
        const vec3d point = vec3d_transform_point(
            &world, i < 8 ? corner : vec3d_from(random_vec3(&t->random, 0.5F)));
        seen = is_seen(t, point);
        if (seen && !kept)
            fail_msg("seed %d lost thing %d in a view of kind %d", (int)t->seed, thing, kind);
        // A light behind a wall does not count for what lies flat in that wall.
        const vec3d before = vec3d_add_scaled(point, sight_at(t, point), -0.1);
        if (seen && kind != SHADOW && is_seen(t, before)) check_lights_at(t, queue, before);
    }
    if (!counts || ettin_node_scale(t->f->scene, node_of(t, object)).y > 1) return kept;
    t->tallies[kind].in_frustum++;
    t->tallies[kind].kept += kept;
    t->tallies[kind].seen += seen;
    return kept;
}

static void check_view(trial *t, view_kind kind) {
    aim(t, kind);
    find_building(t);
    const ettin_queue *queue = ettin_camera_cull(t->f->camera);
    assert_non_null(queue);
    bool left_a_zone = false;
    for (int cell = 0; cell < CELL_COUNT; cell++)
        left_a_zone |=
            !ettin_scene_pcz(t->f->scene)->saw_zone(t->f->camera, t->building.zones[cell]);
    t->tallies[kind].views += left_a_zone;
    uint32_t kept = 0;
    for (int i = 0; i < THINGS; i++) kept += check_thing(t, kind, queue, i, left_a_zone);
    assert_int_equal(queue->counts.entities, kept); // so each is there once

    for (int i = 0; i < LIGHTS; i++) {
        ettin_explanation why;
        assert_ok(ettin_camera_explain(t->f->camera, t->lights[i], &why));
        t->lights_in_frustum +=
            why.verdict == ETTIN_QUEUED || why.verdict == ETTIN_DROPPED_BY_MANAGER;
    }
    t->lights_kept += queue->light_count;
}

static void check_query(trial *t) {
    const ettin_vec3 a = pick_point(t), b = pick_point(t);
    const ettin_box box = ettin_box_merge((ettin_box){a, a}, (ettin_box){b, b});
    uint32_t least = 0, most = 0, found = 0;
    for (int i = 0; i < THINGS; i++) {
        const ettin_box own = ettin_object_world_bounds(t->f->scene, t->things[i]);
        const vec3d gaps = vec3d_max(vec3d_sub(vec3d_from(own.min), vec3d_from(box.max)),
                                     vec3d_sub(vec3d_from(box.min), vec3d_from(own.max)));
        const double gap = fmax(gaps.x, fmax(gaps.y, gaps.z));
        least += gap < -0.01;
        most += gap < 0.01;
    }
    assert_ok(ettin_query_box(t->f->scene, box, NULL, NULL, 0, &found));
    assert_in_range(found, least, most);
}

static void play_round(trial *t) {
    fixture *f = t->f;
    ettin_scene_destroy(f->scene);
    f->scene = ettin_scene_create(f->root, "pcz");
    f->camera = ettin_camera_create(f->scene, NULL, NULL);
    t->random = (random_source){t->seed};
    building_make(&t->building, f->scene, &t->random);
    furnish(t);
    for (int view = 0; view < VIEWS_IN_A_ROUND; view++) {
        check_view(t, (view_kind)(view % VIEW_KINDS));
        check_query(t);
        edit(t);
    }
}

static void all_that_is_seen_is_kept_and_most_of_the_rest_is_not(void **state) {
    static trial t;
    t.f = *state;
    const char *asked = getenv("ETTIN_ROUNDS");
    const uint64_t rounds = asked ? strtoull(asked, NULL, 10) : 150;
    for (t.seed = 1; t.seed <= rounds; t.seed++) play_round(&t);

    for (view_kind kind = 0; kind < VIEW_KINDS; kind++) {
        const double all = (double)t.tallies[kind].in_frustum;
        const double kept = (double)t.tallies[kind].kept / all,
                     seen = (double)t.tallies[kind].seen / all;
        const double views =
            (double)t.tallies[kind].views * VIEW_KINDS / VIEWS_IN_A_ROUND / (double)rounds;
        print_message("kind %d: portals worked in %.2f of views; %.2f was kept and %.2f seen\n",
                      kind, views, kept, seen);
        assert_true(views > 0.3 && seen > 0.05 && kept < 0.8);
    }
    print_message("lights: %d kept of %d\n", (int)t.lights_kept, (int)t.lights_in_frustum);
    assert_true(t.lights_needed > 1000 && t.lights_kept < t.lights_in_frustum * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_UNDER("pcz", all_that_is_seen_is_kept_and_most_of_the_rest_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
