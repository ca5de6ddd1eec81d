// ettin-crowd-bench: times a frame of an animated crowd, as the peer's crowd driver does.
#include "crowd_race.h"
#include "require.h"

#include <ettin/ettin.h>

typedef struct {
    ettin_scene *scene;
    ettin_camera *camera;
    uint32_t joint_count;
} crowd;

static const char *const clip_names[CROWD_CLIPS] = {"walk", "run"};

static void add_clip(ettin_scene *scene, const ettin_node *joints, uint32_t count, uint32_t clip) {
    static float times[CROWD_KEYS], bobs[CROWD_KEYS][3], turns[CROWD_MOST_JOINTS][CROWD_KEYS][4];
    static ettin_track tracks[CROWD_MOST_JOINTS + 1];
    for (uint32_t key = 0; key < CROWD_KEYS; key++) {
        times[key] = crowd_key_time(key);
        bobs[key][1] = crowd_bob(key);
        for (uint32_t i = 0; i < count; i++) crowd_turn(clip, i, key, turns[i][key]);
    }
    for (uint32_t i = 0; i < count; i++)
        tracks[i] = (ettin_track){joints[i], ETTIN_TRACK_ORIENTATION, ETTIN_LINEAR, CROWD_KEYS,
                                  times,     (const float *)turns[i]};
    tracks[count] = (ettin_track){*joints, ETTIN_TRACK_POSITION, ETTIN_LINEAR, CROWD_KEYS,
                                  times,   (const float *)bobs};
    require(ettin_animation_create(scene,
                                   &(ettin_animation_desc){clip_names[clip], tracks, count + 1}));
}

// Its mesh is a point on each joint.
static ettin_prefab *make_figure(ettin_root *root, uint32_t count) {
    static ettin_node joints[CROWD_MOST_JOINTS];
    static ettin_transform inverse_binds[CROWD_MOST_JOINTS];
    static ettin_vec3 positions[CROWD_MOST_JOINTS];
    static ettin_influence influences[CROWD_MOST_JOINTS];
    ettin_scene *studio = ettin_scene_create(root, "flat");
    const ettin_node top = ettin_node_create(studio, NULL);
    for (uint32_t i = 0; i < count; i++) {
        joints[i] = ettin_node_create(
            studio, &(ettin_node_desc){.parent = i ? joints[crowd_parent(i)] : top,
                                       .position.y = i ? CROWD_BONE : 0});
        positions[i] = ettin_node_world_pose(studio, joints[i]).position;
        influences[i] = (ettin_influence){{(uint16_t)i}, {1}};
        require(ettin_transform_invert(ettin_node_world_transform(studio, joints[i]),
                                       &inverse_binds[i]));
    }
    const ettin_submesh points = {ETTIN_POINTS, count, .positions = positions,
                                  .influences = influences};
    ettin_mesh *mesh = ettin_mesh_create(root, &(ettin_mesh_desc){"figure", &points, 1});
    const ettin_skin_desc skin = {joints, inverse_binds, count};
    require(ettin_entity_create_skinned(studio, top, mesh, NULL, &skin).generation);
    for (uint32_t clip = 0; clip < CROWD_CLIPS; clip++) add_clip(studio, joints, count, clip);
    ettin_prefab *figure = ettin_prefab_create(studio, top);
    ettin_scene_destroy(studio);
    return figure;
}

static void add_figures(ettin_scene *scene, const ettin_prefab *figure, const crowd_plan *plan) {
    for (uint32_t i = 0; i < plan->count; i++) {
        float at[3];
        crowd_place(plan, i, at);
        const ettin_node top = ettin_prefab_instantiate(scene, figure, (ettin_node){0});
        require(ettin_node_set_position(scene, top, (ettin_vec3){at[0], at[1], at[2]}) == ETTIN_OK);
        const ettin_animation_state state = {true, true, crowd_start_time(i), 1,
                                             1 / (float)plan->clips};
        for (uint32_t clip = 0; clip < CROWD_CLIPS && clip < plan->clips; clip++)
            require(
                ettin_animation_set_state(ettin_animation_find_below(scene, top, clip_names[clip]),
                                          &state) == ETTIN_OK);
    }
}

static uint32_t play_frame(void *driver, float *matrices) {
    const crowd *c = driver;
    require(ettin_scene_animate(c->scene, CROWD_STEP) == ETTIN_OK);
    const ettin_queue *queue = ettin_camera_cull(c->camera);
    require(queue && queue->batch_count == 1);
    ettin_transform *next = (ettin_transform *)matrices;
    for (uint32_t i = 0; i < queue->batches->count; i++)
        next += ettin_entity_joint_transforms(
            c->scene, ettin_queue_object(queue, queue->batches->items[i]), next, c->joint_count);
    return queue->batches->count;
}

int main(int argc, char **argv) {
    const crowd_plan plan = crowd_read_plan(argc, argv);
    ettin_root *root = ettin_root_create(NULL);
    crowd c = {ettin_scene_create(root, "quadtree"), .joint_count = plan.joints};
    require(c.scene);
    add_figures(c.scene, make_figure(root, plan.joints), &plan);

    const float side = crowd_view_side(&plan);
    const ettin_pose above = {{side / 2, 10, side / 2},
                              ettin_quat_look((ettin_vec3){0, -1, 0}, (ettin_vec3){0, 0, -1})};
    c.camera = ettin_camera_create(
        c.scene, NULL, &(ettin_camera_desc){{.orthographic = true, .height = side}, .pose = above});
    crowd_run(&plan, &c, play_frame);
    ettin_root_destroy(root);
    return EXIT_SUCCESS;
}
