// Setting up a scene, aiming a camera at it, and judging three culls.
#include "trial.h"

#include "stage.h"
#include "support.h"

enum { SPECKS = 40, ROUNDS = 3 };

typedef enum { UNUSED, SEEN, COVERED } role;

typedef struct {
    stage stage;
    ettin_camera *camera;
    ettin_frustum frustum;
    bool at_origin;
    float ground; // nothing is put below this, which gives walls their skirts
    sheet sheets[MOST_SHEETS];
    int sheet_count;
    ettin_object specks[SPECKS];
    role roles[SPECKS];
} trial;

static float between(trial *t, float low, float high) {
    return random_between(&t->stage.random, low, high);
}

static ettin_vec3 rounded(point p) { return (ettin_vec3){(float)p.x, (float)p.y, (float)p.z}; }

static point any_direction(trial *t) { return unit(point_from(random_vec3(&t->stage.random, 1))); }

static const sheet *any_sheet(trial *t) {
    return &t->sheets[random_below(&t->stage.random, (uint32_t)t->sheet_count)];
}

// A corner, or a point on an edge.
static point any_edge_point(trial *t, const sheet *s) {
    const int loop = (int)random_below(&t->stage.random, (uint32_t)s->loop_count);
    const int first = loop ? s->loop_ends[loop - 1] : 0, count = s->loop_ends[loop] - first;
    const int i = (int)random_below(&t->stage.random, (uint32_t)count);
    const point from = s->corners[first + i], to = s->corners[first + (i + 1) % count];
    return plus(from, plus(to, from, -1), one_in(&t->stage, 3) ? 0 : between(t, 0, 1));
}

// On a line between two points of its edges: from 0 to 1 is on the sheet, or in a hole.
static point any_plane_point(trial *t, const sheet *s, float low, float high) {
    const point from = any_edge_point(t, s), to = any_edge_point(t, s);
    return plus(from, plus(to, from, -1), between(t, low, high));
}

static void lay_floor(trial *t) {
    stage *s = &t->stage;
    s->unit = one_in(s, 2) ? 1 : fabsf(any_size(s, 1e-3F, 1e3F));
    t->at_origin = one_in(s, 2);
    const float distance = t->at_origin ? 9 : fabsf(any_size(s, 1, 2e6F));
    ettin_node_desc desc = {.position = random_vec3(&s->random, s->unit * distance)};
    if (one_in(s, 2)) desc.position.y = -s->unit;
    if (one_in(s, 6)) desc.orientation = random_quat(&s->random);
    s->floor = ettin_node_create(s->scene, &desc);
    t->ground = one_in(s, 2) ? desc.position.y : -INFINITY;
}

// Anywhere, or almost in the plane of a wall. Both that and the target are in world space.
static point choose_eye(trial *t, point target) {
    stage *s = &t->stage;
    if (one_in(s, 4)) {
        const sheet *wall = any_sheet(t);
        const point in_plane = any_plane_point(t, wall, -1, 2);
        return plus(in_plane, wall->normal, s->unit * any_size(s, 1e-8F, 0.3F));
    }
    const point direction = any_direction(t);
    point eye = plus(target, direction, s->unit * fabsf(any_size(s, 0.3F, 300)));
    if (isfinite(t->ground) && !one_in(s, 3)) eye.y = t->ground + s->unit * any_size(s, 0.01F, 9);
    return eye;
}

static ettin_lens choose_lens(trial *t) {
    stage *s = &t->stage;
    ettin_lens lens = {.orthographic = one_in(s, 4)};
    lens.fov_y = one_in(s, 6) ? fabsf(any_size(s, 0.01F, 3)) : between(t, 0.6F, 1.8F);
    lens.height = s->unit * fabsf(any_size(s, 1, 100));
    lens.aspect = between(t, 0.5F, 2.5F);
    lens.near_clip = s->unit * any_size(s, 1e-3F, 5);
    if (!lens.orthographic) lens.near_clip = fabsf(lens.near_clip);
    if (one_in(s, 2)) lens.far_clip = s->unit * fabsf(any_size(s, 10, 1e6F));
    if (one_in(s, 5)) lens.shift.x = between(t, -2, 2);
    if (one_in(s, 5)) lens.shift.y = between(t, -2, 2);
    return lens;
}

// The camera's own matrices, with the near plane tilted. The eye is at the origin, and so exact.
static void use_oblique_matrices(trial *t) {
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(t->camera, ETTIN_DEPTH_ZERO_TO_ONE, &view));
    for (int i = 0; i < 2; i++)
        view.projection.columns[i][2] += view.projection.columns[2][2] * between(t, -0.4F, 0.4F);
    assert_ok(ettin_camera_set_matrices(t->camera, &view.view, &view.projection,
                                        ETTIN_DEPTH_ZERO_TO_ONE));
}

static void aim_camera(trial *t) {
    stage *s = &t->stage;
    t->sheet_count = list_sheets(s, (point){0}, NULL, t->sheets);
    const point target = any_plane_point(t, any_sheet(t), 0, 1);
    const bool oblique = t->at_origin && one_in(s, 4);
    point eye = oblique ? (point){0} : choose_eye(t, target), forward = plus(target, eye, -1);
    if (one_in(s, 6)) forward = (point){0, 0, copysign(1, forward.z)};

    ettin_camera_desc desc = {.lens = choose_lens(t), .visibility_mask = 1};
    if (one_in(s, 6)) {
        desc.reflection.normal.x = 1;
        eye.x = -eye.x;
        forward.x = -forward.x;
    }
    if (one_in(s, 6)) {
        const point normal = any_direction(t);
        desc.clip = (ettin_plane){rounded(normal), (float)-dot(normal, target)};
    }
    const ettin_vec3 up = one_in(s, 3) ? random_vec3(&s->random, 1) : (ettin_vec3){0};
    desc.pose = (ettin_pose){rounded(eye), ettin_quat_look(rounded(forward), up)};
    t->camera = ettin_camera_create(s->scene, NULL, &desc);
    if (oblique) use_oblique_matrices(t);
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(t->camera, ETTIN_DEPTH_ZERO_TO_ONE, &view));
    t->frustum = view.frustum;
}

static sight_line choose_line(trial *t) {
    const sheet *s = any_sheet(t);
    point through =
        one_in(&t->stage, 4) ? any_plane_point(t, s, -0.2F, 1.2F) : any_edge_point(t, s);
    const point aside = any_direction(t);
    through = plus(through, aside, t->stage.unit * any_size(&t->stage, 1e-8F, 0.3F));
    if (!t->frustum.orthographic) return (sight_line){{0}, unit(through)};
    const point forward = unit(point_from(t->frustum.forward));
    return (sight_line){plus(through, forward, -dot(through, forward)), forward};
}

static float float_below(double value) {
    const float nearest = (float)value;
    return nearest <= value ? nearest : nextafterf(nearest, -INFINITY);
}

static ettin_box box_round(point p, double radius, float ground) {
    return (ettin_box){
        {float_below(p.x - radius), fmaxf(float_below(p.y - radius), ground),
         float_below(p.z - radius)},
        {-float_below(-p.x - radius), -float_below(-p.y - radius), -float_below(-p.z - radius)}};
}

static role choose_speck(trial *t, ettin_box *box) {
    stage *s = &t->stage;
    const sight_line line = choose_line(t);
    const point start = plus(point_from(t->frustum.eye), line.origin, 1);
    double from = 0, to = 0, clipped = 0, ignored = 0;
    clip_to_view(&t->frustum, line, 1e-5, &from, &to);
    clip_to_view(&t->frustum, line, -1e-5, &clipped, &ignored);
    to = fmin(to, from + s->unit * fabsf(any_size(s, 10, 1e5F)));
    if (line.direction.y < 0) to = fmin(to, (t->ground - start.y) / line.direction.y * (1 - 1e-9));
    if (!(from < to)) return UNUSED;

    const double hit = first_hit(t->sheets, t->sheet_count, line, clipped);
    const role chosen = hit < from || (hit < to && one_in(s, 4)) ? COVERED : SEEN;
    const point at = plus(start, line.direction, chosen == SEEN ? fmin(hit, to) : to);
    if (!(at.y >= t->ground)) return UNUSED;
    *box = box_round(at, one_in(s, 4) ? s->unit * fabsf(any_size(s, 1e-3F, 3)) : 0, t->ground);
    return chosen;
}

static void set_occlusion(const trial *t, bool on) {
    ettin_camera_desc desc = ettin_camera_describe(t->camera);
    desc.no_occlusion = !on;
    assert_ok(ettin_camera_edit(t->camera, &desc));
}

// A cull without occlusion says what is drawn of the entities.
static void place_specks(trial *t, bool blind) {
    set_occlusion(t, false);
    const ettin_queue *drawn = ettin_camera_cull(t->camera);
    t->sheet_count = list_sheets(&t->stage, point_from(t->frustum.eye), drawn, t->sheets) - blind;
    set_occlusion(t, true);
    for (int i = 0; i < SPECKS; i++) {
        ettin_box box = ettin_box_empty();
        t->roles[i] = UNUSED;
        for (int tries = 0; tries < 3 && t->sheet_count > 0 && t->roles[i] == UNUSED; tries++)
            t->roles[i] = choose_speck(t, &box);
        assert_ok(ettin_custom_set_bounds(t->stage.scene, t->specks[i], box));
    }
}

static void judge_cull(const trial *t, tally *total) {
    const ettin_queue *queue = ettin_camera_cull(t->camera);
    for (int i = 0; i < SPECKS; i++) {
        const bool queued = queue_holds(queue, t->specks[i]);
        total->seen += t->roles[i] == SEEN;
        total->lost += t->roles[i] == SEEN && !queued;
        total->covered += t->roles[i] == COVERED;
        total->dropped += t->roles[i] == COVERED && !queued;
        total->fingerprint = total->fingerprint * 1000003 + queued;
    }
}

void run_trial(ettin_root *root, const char *manager, uint64_t seed, bool blind, tally *total) {
    static const ettin_custom_type speck_type = {.name = "speck"};
    static trial t;
    t.stage = (stage){.random = {seed}, .scene = ettin_scene_create(root, manager)};
    t.stage.has_meshes = seed % 2;
    t.stage.random.state = random_bits(&t.stage.random);
    assert_non_null(t.stage.scene);
    lay_floor(&t);
    set_stage(&t.stage);
    aim_camera(&t);
    const ettin_node world = ettin_node_create(t.stage.scene, NULL);
    for (int i = 0; i < SPECKS; i++)
        t.specks[i] =
            ettin_custom_create(t.stage.scene, world, &speck_type, ettin_box_empty(), NULL);

    for (int round = 0; round < ROUNDS; round++) {
        if (round) disturb_stage(&t.stage);
        place_specks(&t, blind);
        judge_cull(&t, total);
    }
    ettin_scene_destroy(t.stage.scene);
}
