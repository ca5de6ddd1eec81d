// One planar occluder slides past a camera on a post. The main view looks on from outside, and
// colours each block by what that camera's cull made of it.
#include "gallery/sample.h"

enum { COLUMNS = 25, ROWS = 16, BLOCK_COUNT = COLUMNS * ROWS };

static const ettin_vec3 watcher_eye = {0, 2.2F, 0};
static const ettin_vec3 wall_corners[] = {{-1.8F, 0}, {1.8F, 0}, {1.8F, 2.6F}, {-1.8F, 2.6F}};
static const float field_depth = 44;

typedef struct {
    ettin_camera *watcher;
    ettin_node wall;
    ettin_object blocks[BLOCK_COUNT];
    ettin_material *kept, *hidden, *outside;
} occluder_field;

static void add_blocks(sample_kit *kit, occluder_field *field) {
    ettin_mesh *mesh = KIT_MODEL(kit, "block", {BOX, {0}, {1, 1, 1}});
    for (int i = 0; i < BLOCK_COUNT; i++) {
        const int column = i % COLUMNS - COLUMNS / 2, row = i / COLUMNS;
        const ettin_node_desc node = {.position = {2 * (float)column, 0, -11 - 2 * (float)row},
                                      .scale = {1, kit_between(kit, 0.5F, 1.9F), 1}};
        field->blocks[i] =
            ettin_entity_create(kit->scene, ettin_node_create(kit->scene, &node), mesh, NULL);
    }
}

static void build(sample_kit *kit, void *state) {
    occluder_field *field = state;
    kit_sky(kit, (sky_desc){0x5c8fd0, 0xdfe7f0, .ambient = 0xa0a8b8, .haze = 220});
    add_sun(kit->scene, (ettin_vec3){0.5F, -0.8F, -0.35F}, 0xfff6e8, 0.9F);
    kit_place(kit, KIT_MODEL(kit, "ground", {FLOOR, {0}, {1200, 0, 1200}, 0xdcdfe4}), NULL,
              (ettin_vec3){0}, 0);
    field->kept = kit_paint(kit, 0x2fbf8f, 0.3F);
    field->hidden = kit_paint(kit, 0xf0484f, 0.3F);
    field->outside = kit_paint(kit, 0xb8bec8, 0.3F);
    add_blocks(kit, field);

    // The occluder is an object like any other: attach it, and move the node.
    ettin_mesh *wall = KIT_MODEL(kit, "wall", {BOX, {0}, {3.6F, 2.6F, 0.12F}, 0xffb52e});
    field->wall = kit_place(kit, wall, NULL, (ettin_vec3){0}, 0);
    ettin_occluder_create(kit->scene, field->wall, &(ettin_occluder_desc){{wall_corners, 4}});

    ettin_mesh *post = KIT_MODEL(kit, "camera", {CYLINDER, {0, 0, 0.6F}, {0.15F, 2, 0.15F}},
                                 {CYLINDER, {0, 0, 0.6F}, {1.2F, 0.1F, 1.2F}, .sides = 20},
                                 {BOX, {0, 1.9F, 0.6F}, {0.6F, 0.6F, 1.1F}});
    kit_place(kit, post, kit_paint(kit, 0x2a3444, 0.4F), (ettin_vec3){0}, 0);
    const ettin_camera_desc watcher = {.lens = {.fov_y = 0.7F, .aspect = 16.0F / 9},
                                       .pose = {watcher_eye}};
    field->watcher = ettin_camera_create(kit->scene, "watcher", &watcher);
}

static void color_blocks(const sample_frame *frame, const occluder_field *field) {
    for (int i = 0; i < BLOCK_COUNT; i++) {
        ettin_explanation why = {0};
        ettin_camera_explain(field->watcher, field->blocks[i], &why);
        ettin_material *material = why.verdict == ETTIN_QUEUED ? field->kept : field->outside;
        if (why.verdict == ETTIN_HIDDEN) material = field->hidden;
        ettin_entity_set_mesh(frame->scene, field->blocks[i],
                              ettin_entity_mesh(frame->scene, field->blocks[i]), material);
    }
}

// The sides of the shadow that the wall casts from the watcher's eye.
static void sketch_shadow(const sample_frame *frame, const occluder_field *field) {
    const ettin_transform placed = ettin_node_world_transform(frame->scene, field->wall);
    for (int corner = 2; corner < 4; corner++) {
        const ettin_vec3 top = ettin_transform_point(placed, wall_corners[corner]);
        const ettin_vec3 end =
            add_scaled(watcher_eye, difference(top, watcher_eye), field_depth / -top.z);
        const ettin_vec3 side[] = {top, end, {end.x, 0, end.z}, {top.x, 0, top.z}};
        sketch_line(frame->sketch, watcher_eye, end, rgb(0xc8283c));
        sketch_fill(frame->sketch, (ettin_polygon){side, 4}, rgba(0xf0484f, 0.22F));
    }
}

static void update(const sample_frame *frame, void *state) {
    const occluder_field *field = state;
    const float time = frame->seconds;
    const ettin_pose pose = {{2.4F * sinf(time * 0.5F), 0, -7}, turn(0.6F * sinf(time * 0.8F))};
    ettin_node_set_pose(frame->scene, field->wall, &pose);

    ettin_camera_desc watcher = ettin_camera_describe(field->watcher);
    watcher.no_occlusion = frame->no_occlusion;
    ettin_camera_edit(field->watcher, &watcher);
    color_blocks(frame, field);
    sketch_shadow(frame, field);
    sketch_view(frame->sketch, field->watcher, 5, rgb(0x2a3444));
}

static void draw(const sample_frame *frame, void *state) {
    const occluder_field *field = state;
    ettin_renderer_draw_view(frame->renderer, &frame->main);

    const float share = 0.3F, height = share * 9 / 16 * aspect_of(frame->main.viewport);
    draw_inset(frame, field->watcher,
               (rectangle){1 - share, fmaxf(1 - height, 0), share, fminf(height, 1)},
               "what the camera sees");
}

const sample occluders_sample = {
    .name = "occluders",
    .summary = "a moving planar occluder; green blocks are kept, and red ones hidden",
    .state_size = sizeof(occluder_field),
    .build = build,
    .update = update,
    .draw = draw,
    .eye = {8, 11.5F, 7},
    .target = {1.5F, 0, -12},
    .shadow_distance = 90,
};
