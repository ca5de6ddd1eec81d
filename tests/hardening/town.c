// A seeded scene with every kind of object, in which much moves.
#include "town.h"

static const ettin_box unit_box = {{-1, -1, -1}, {1, 1, 1}};
static const ettin_node origin = {0};

bool town_may_retry(town *t) {
    const ettin_error error = ettin_root_last_error(t->root);
    if (!t->memory.refused || t->reported || error.status != ETTIN_OUT_OF_MEMORY)
        fail_msg("%s", error.message);
    return t->reported = true;
}

void town_open(town *t, const char *manager, ettin_root_desc desc) {
    const long countdown = t->memory.countdown;
    t->memory.countdown = -1;
    desc.no_plugins_file = true;
    desc.logger = (ettin_logger){scarcity_ignore_log};
    if (!desc.allocator.reallocate)
        desc.allocator = (ettin_allocator){scarcity_reallocate, &t->memory};
    t->root = ettin_root_create(&desc);
    assert_ok(ettin_root_load_plugin(t->root, "Plugin_QuadtreeSceneManager"));
    assert_ok(ettin_root_load_plugin(t->root, "Plugin_OctreeSceneManager"));
    t->memory.countdown = countdown;

    const ettin_camera_desc view = {{.fov_y = 1.57079633F, .near_clip = 0.1F, .far_clip = 1000},
                                    .report_events = true};
    INSIST(t, t->scene = ettin_scene_create(t->root, manager));
    INSIST(t, t->camera = ettin_camera_create(t->scene, "eye", &view));
}

void town_close(town *t) {
    ettin_root_destroy(t->root);
    free(t->nodes);
    free(t->homes);
    assert_int_equal(t->memory.blocks, 0);
}

static ettin_node add_node(town *t, ettin_node_desc desc) {
    ettin_node node;
    INSIST(t, (node = ettin_node_create(t->scene, &desc)).generation);
    return node;
}

static void make_resources(town *t) {
    for (int i = 0; i < 3; i++) {
        const ettin_material_desc desc = {"paint", .alpha_mode = (ettin_alpha_mode)i};
        INSIST(t, t->materials[i] = ettin_material_create(t->root, &desc));
    }
    INSIST(t, t->meshes[0] = ettin_mesh_create_box(t->root, unit_box, NULL));
    INSIST(t, t->meshes[1] = ettin_mesh_create_cylinder(t->root, 1, 0, 2, 5, NULL));
    INSIST(t, t->meshes[2] = ettin_mesh_create_sphere(t->root, 1, 6, NULL));
    const ettin_lod coarse = {0.03F, ettin_mesh_lod(t->meshes[2], 0).submeshes};
    INSIST_OK(t, ettin_mesh_set_lods(t->meshes[2], &coarse, 1));
}

static void add_buildings(town *t) {
    const ettin_node street = add_node(t, (ettin_node_desc){.name = "street"});
    for (int i = -3; i <= 3; i++)
        add_node(t, (ettin_node_desc){street, .position = {13.0F * (float)i, 0, -25},
                                      .scale = {4, 9, 2}, .mesh = t->meshes[0]});
    ettin_static_geometry *merged = NULL;
    INSIST(t, merged = ettin_static_geometry_create(t->scene, 30));
    INSIST_OK(t, ettin_static_geometry_add_subtree(merged, street));
    INSIST_OK(t, ettin_static_geometry_build(merged));
    INSIST_OK(t, ettin_scene_make_occluders(t->scene, ettin_static_geometry_node(merged)));

    static const ettin_vec3 leaf[] = {{-3, -9, 0}, {3, -9, 0}, {3, 9, 0}, {-3, 9, 0}};
    static const ettin_vec3 pane[] = {{-1, 2, 0}, {1, 2, 0}, {1, 4, 0}, {-1, 4, 0}};
    const ettin_occluder_desc door = {{leaf, 4}, &(ettin_polygon){pane, 4}, 1};
    t->door = add_node(t, (ettin_node_desc){.position = {6, 0, -23}});
    INSIST(t, ettin_occluder_create(t->scene, t->door, &door).generation);
}

static void add_extra(town *t, ettin_node node, uint32_t choice) {
    static const ettin_custom_type marker = {"marker", true};
    const ettin_skin_desc skin = {t->nodes, NULL, 1};
    if (choice == 0)
        INSIST(t, ettin_light_create(t->scene, node, &(ettin_light_desc){.range = 9}).generation);
    if (choice == 1)
        INSIST(t, ettin_custom_create(t->scene, node, &marker, unit_box, t).generation);
    if (choice == 2) INSIST(t, ettin_occluder_create_box(t->scene, node, unit_box).generation);
    if (choice == 3)
        INSIST(t,
               ettin_entity_create_skinned(t->scene, node, t->meshes[1], NULL, &skin).generation);
    if (choice == 4) INSIST_OK(t, ettin_node_set_name(t->scene, node, "somebody"));
    if (choice == 5) INSIST_OK(t, ettin_node_set_property(t->scene, node, "role", "extra"));
}

static void add_crowd(town *t) {
    random_source random = {9};
    for (uint32_t i = 0; i < t->node_count; i++) {
        const bool is_child = i % 4 == 3;
        t->homes[i] = random_vec3(&random, is_child ? 3 : 90);
        t->homes[i].y *= 0.3F;
        ettin_node_desc desc = {is_child ? t->nodes[i - 1] : origin, .position = t->homes[i]};
        desc.orientation = random_quat(&random);
        desc.scale = (ettin_vec3){i % 7 ? 1 : -1, 1, 1};
        desc.mesh = t->meshes[random_below(&random, 3)];
        desc.material = t->materials[random_below(&random, 3)];
        t->nodes[i] = add_node(t, desc);
        add_extra(t, t->nodes[i], random_below(&random, 20 + i / 8));
    }
}

void town_build(town *t, uint32_t node_count) {
    t->node_count = node_count;
    t->nodes = calloc(node_count, sizeof *t->nodes);
    t->homes = calloc(node_count, sizeof *t->homes);
    assert_true(t->nodes && t->homes);
    make_resources(t);
    add_buildings(t);
    add_crowd(t);

    const ettin_node mill = add_node(t, (ettin_node_desc){.mesh = t->meshes[1]});
    const ettin_light_desc sun = {ETTIN_LIGHT_DIRECTIONAL};
    INSIST(t, ettin_light_create(t->scene, mill, &sun).generation);
    INSIST(t, (t->sparks = ettin_billboard_set_create(t->scene, mill, NULL)).generation);
    const ettin_track track = {mill, .key_count = 2, .times = (float[]){0, TOWN_PERIOD},
                               .values = (float[]){-9, 0, -9, 9, 0, -40}};
    ettin_animation *animation = NULL;
    INSIST(t, animation = ettin_animation_create(t->scene, &(ettin_animation_desc){"", &track, 1}));
    assert_ok(ettin_animation_set_state(animation, &(ettin_animation_state){true, true, 0, 1, 1}));
}

void town_move(town *t, int frame) {
    const float angle = 6.2831853F * (float)(frame % TOWN_PERIOD) / TOWN_PERIOD;
    const ettin_vec3 up = {0, 1, 0};
    const ettin_quat turn = ettin_quat_from_axis_angle(up, angle);
    for (uint32_t i = 0; i < t->node_count; i++) {
        const ettin_vec3 home = t->homes[i],
                         step = ettin_quat_rotate(turn, (ettin_vec3){(float)(i % 9)});
        const ettin_pose pose = {{home.x + step.x, home.y, home.z + step.z}, turn};
        if (i % 3) assert_ok(ettin_node_set_pose(t->scene, t->nodes[i], &pose));
    }
    assert_ok(ettin_node_set_orientation(t->scene, t->door, turn));
    const ettin_billboard spark = {{angle}, {1, 1}};
    INSIST_OK(t, ettin_billboard_set_write(t->scene, t->sparks, 0, &spark, 1));
    assert_ok(ettin_scene_animate(t->scene, 1));
    assert_ok(ettin_camera_look_at(t->camera, (ettin_vec3){angle}, (ettin_vec3){0, 0, -30}, up));
}

const ettin_queue *town_cull(town *t) {
    const ettin_queue *queue = NULL;
    INSIST(t, queue = ettin_camera_cull(t->camera));
    return queue;
}
