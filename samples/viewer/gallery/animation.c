// At the back, three balls follow the same keys by step, line and cubic spline. In front, three
// skinned tentacles play one clip, another, and a blend of the two. The viewer keeps the time.
#include "gallery/sample.h"

enum { KEY_COUNT = 5, BEAD_COUNT = 72, JOINTS = 8, RINGS = 29, SIDES = 14 };

static const float key_times[KEY_COUNT] = {0, 1, 2, 3, 4};
static const float spacing = 4.2F, tentacle_length = 2.8F;

typedef struct {
    ettin_animation *sway, *curl;
} blended_clips;

static ettin_animation *play(sample_kit *kit, const char *name, const ettin_track *tracks,
                             uint32_t count) {
    ettin_animation *animation =
        ettin_animation_create(kit->scene, &(ettin_animation_desc){name, tracks, count});
    const ettin_animation_state state = {.enabled = true, .loop = true, .speed = 1, .weight = 1};
    ettin_animation_set_state(animation, &state);
    return animation;
}

// Steps the animation through its length, and leaves a bead wherever the ball goes.
static void lay_beads(sample_kit *kit, ettin_node ball, ettin_material *paint) {
    ettin_mesh *bead = kit_hold_mesh(kit, ettin_mesh_create_sphere(kit->root, 0.035F, 8, paint));
    for (int i = 0; i < BEAD_COUNT; i++) {
        kit_place(kit, bead, NULL, ettin_node_world_pose(kit->scene, ball).position, 0);
        ettin_scene_animate(kit->scene, key_times[KEY_COUNT - 1] / BEAD_COUNT);
    }
}

static void add_ball(sample_kit *kit, const char *name, ettin_interpolation interpolation, float x,
                     uint32_t color) {
    ettin_material *paint = kit_paint(kit, color, 0.7F);
    ettin_mesh *sphere = kit_hold_mesh(kit, ettin_mesh_create_sphere(kit->root, 0.36F, 24, paint));
    ettin_mesh *key = kit_hold_mesh(kit, ettin_mesh_create_sphere(kit->root, 0.1F, 12, NULL));
    const ettin_node ball = kit_place(kit, sphere, NULL, (ettin_vec3){0}, 0);
    ettin_node_set_name(kit->scene, ball, name);

    ettin_vec3 keys[KEY_COUNT], spline[KEY_COUNT][3];
    for (int i = 0; i < KEY_COUNT; i++) {
        const float across = 1.3F * cosf((float)i * PI / 2), up = 1.3F * sinf((float)i * PI / 2);
        keys[i] = spline[i][1] = (ettin_vec3){x + across, 5.4F + up, -2.5F};
        spline[i][0] = spline[i][2] = (ettin_vec3){-up * 1.66F, across * 1.66F, 0};
        if (i > 0) kit_place(kit, key, NULL, keys[i], 0);
    }
    const float *values = interpolation == ETTIN_CUBIC_SPLINE ? &spline[0][0].x : &keys[0].x;
    play(kit, name,
         &(ettin_track){ball, ETTIN_TRACK_POSITION, interpolation, KEY_COUNT, key_times, values},
         1);
    ettin_scene_animate(kit->scene, 0);
    if (interpolation != ETTIN_STEP) lay_beads(kit, ball, paint);
}

// A striped cone, each ring of which hangs between the two nearest joints.
static ettin_mesh *create_tentacle(sample_kit *kit) {
    ettin_vec3 positions[RINGS * SIDES], normals[RINGS * SIDES];
    ettin_color colors[RINGS * SIDES];
    ettin_influence influences[RINGS * SIDES];
    uint32_t indices[(RINGS - 1) * SIDES * 6], index_count = 0;
    for (uint32_t i = 0; i < RINGS * SIDES; i++) {
        const uint32_t ring = i / SIDES, next = ring * SIDES + (i + 1) % SIDES;
        const float angle = 2 * PI * (float)(i % SIDES) / SIDES, rise = (float)ring / (RINGS - 1);
        normals[i] = (ettin_vec3){sinf(angle), 0, cosf(angle)};
        positions[i] = add_scaled((ettin_vec3){0, rise * tentacle_length, 0}, normals[i],
                                  0.36F * powf(1 - rise, 0.6F));
        colors[i] = rgb(ring % 4 < 3 ? 0xffffff : 0x707080);

        const uint16_t below = (uint16_t)fminf(rise * (JOINTS - 1), JOINTS - 2);
        const float share = rise * (JOINTS - 1) - (float)below;
        influences[i] = (ettin_influence){{below, (uint16_t)(below + 1)}, {1 - share, share}};

        const uint32_t quad[] = {i, next, next + SIDES, i, next + SIDES, i + SIDES};
        for (int j = 0; j < 6 && ring < RINGS - 1; j++) indices[index_count++] = quad[j];
    }
    const ettin_submesh skin = {ETTIN_TRIANGLES, RINGS * SIDES,    index_count, positions,
                                normals,         .colors = colors, influences,  indices};
    return kit_hold_mesh(kit,
                         ettin_mesh_create(kit->root, &(ettin_mesh_desc){"tentacle", &skin, 1}));
}

static void add_tentacle(sample_kit *kit, ettin_mesh *mesh, float x, uint32_t color,
                         ettin_node joints[JOINTS]) {
    ettin_mesh *drum = KIT_MODEL(kit, "drum", {CYLINDER, {0}, {2, 0.5F, 2}, 0xf4f0ea, .sides = 40});
    const ettin_node base = kit_place(kit, drum, NULL, (ettin_vec3){x, 0, 0}, 0);
    const float bone = tentacle_length / (JOINTS - 1);
    ettin_transform inverse_binds[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        const ettin_node_desc joint = {.parent = i > 0 ? joints[i - 1] : base,
                                       .position = {0, i > 0 ? bone : 0.45F, 0}};
        joints[i] = ettin_node_create(kit->scene, &joint);
        inverse_binds[i] =
            ettin_transform_compose((ettin_pose){{0, -bone * (float)i, 0}}, (ettin_vec3){1, 1, 1});
    }
    ettin_entity_create_skinned(kit->scene, base, mesh, kit_paint(kit, color, 0.6F),
                                &(ettin_skin_desc){joints, inverse_binds, JOINTS});
}

// Each joint bends about Z, by `curl` and by a wave that runs up the tentacle.
static ettin_animation *play_clip(sample_kit *kit, const char *name,
                                  const ettin_node joints[JOINTS], float curl, float wave) {
    ettin_quat bends[JOINTS][KEY_COUNT];
    ettin_track tracks[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        for (int key = 0; key < KEY_COUNT; key++) {
            const float phase = (float)key * PI / 2, joint = (float)i;
            const float angle = curl * joint * (1.4F + cosf(phase)) + wave * sinf(phase - joint);
            bends[i][key] = ettin_quat_from_axis_angle((ettin_vec3){0, 0, 1}, i > 0 ? angle : 0);
        }
        tracks[i] = (ettin_track){joints[i], ETTIN_TRACK_ORIENTATION, ETTIN_LINEAR, KEY_COUNT,
                                  key_times, &bends[i][0].x};
    }
    return play(kit, name, tracks, JOINTS);
}

static void build(sample_kit *kit, void *state) {
    kit_sky(kit, (sky_desc){0x1c2548, 0x46508a, .ambient = 0x8c90b0, .haze = 45});
    add_sun(kit->scene, (ettin_vec3){0.45F, -0.7F, -0.55F}, 0xfff2e0, 1.1F);
    kit_place(kit, KIT_MODEL(kit, "floor", {FLOOR, {0}, {400, 0, 400}, 0x5a6298}), NULL,
              (ettin_vec3){0}, 0);

    add_ball(kit, "step", ETTIN_STEP, -spacing, 0xff5d5d);
    add_ball(kit, "linear", ETTIN_LINEAR, 0, 0xffc040);
    add_ball(kit, "cubic spline", ETTIN_CUBIC_SPLINE, spacing, 0x3fd8a0);

    ettin_mesh *tentacle = create_tentacle(kit);
    ettin_node joints[JOINTS];
    add_tentacle(kit, tentacle, -spacing, 0x40b8ff, joints);
    play_clip(kit, "sway", joints, 0, 0.6F);
    add_tentacle(kit, tentacle, spacing, 0xff60a8, joints);
    play_clip(kit, "curl", joints, 0.075F, 0);
    add_tentacle(kit, tentacle, 0, 0xb088ff, joints);
    blended_clips *blend = state;
    blend->sway = play_clip(kit, "blended sway", joints, 0, 0.6F);
    blend->curl = play_clip(kit, "blended curl", joints, 0.075F, 0);
}

static void set_weight(ettin_animation *animation, float weight) {
    ettin_animation_state state = ettin_animation_get_state(animation);
    state.weight = weight;
    ettin_animation_set_state(animation, &state);
}

static void update(const sample_frame *frame, void *state) {
    const blended_clips *blend = state;
    const float share = 0.5F + 0.5F * sinf(frame->seconds * PI / 8);
    set_weight(blend->sway, 1 - share);
    set_weight(blend->curl, share);
}

static void draw(const sample_frame *frame, void *state) {
    static const char *const captions[][2] = {
        {"step", "sway"}, {"linear", "blend of both"}, {"cubic spline", "curl"}};
    (void)state;
    ettin_renderer_draw_view(frame->renderer, &frame->main);
    for (int i = 0; i < 3; i++) {
        const float x = (float)(i - 1) * spacing;
        draw_caption(frame, (ettin_vec3){x, 5.5F, -2.5F}, captions[i][0]);
        draw_caption(frame, (ettin_vec3){x, 0, 1.5F}, captions[i][1]);
    }
}

const sample animation_sample = {
    .name = "animation",
    .summary = "step, linear and cubic tracks, blending, and skinned meshes",
    .state_size = sizeof(blended_clips),
    .build = build,
    .update = update,
    .draw = draw,
    .eye = {0, 3.6F, 8.4F},
    .target = {0, 2.7F, 0},
    .shadow_distance = 30,
};
