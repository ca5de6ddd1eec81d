// A program that is built before the ABI grows. It makes every ETTIN_SIZED call, and checks what
// comes back. Usage: program [LATER_LIBRARY]
#include "growth.h"

#include <dlfcn.h>
#include <string.h>

#define FILE_NAME "file.earlier"

// Spare room that was never set, as in an array from malloc.
#define SOIL(element) memset((element).spare, 0xaa, sizeof(element).spare)
// Padding at a struct's end, which holds anything.
#define SOIL_AFTER(whole, last)                                                                    \
    memset(&(whole).last + 1, 0xaa, (size_t)((char *)(&(whole) + 1) - (char *)(&(whole).last + 1)))

static const ettin_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};

static ettin_node node_at(const subjects *s, float z) {
    return ettin_node_create(s->scene, &(ettin_node_desc){.position = {0, 0, z}});
}

static void make_resources(subjects *s) {
    ettin_texture_desc sampling = {.wrap_v = ETTIN_WRAP_CLAMP};
    SOIL_AFTER(sampling, nearest);
    ettin_texture *const textures[] = {
        ettin_texture_load(s->root, FILE_NAME, &sampling),
        ettin_texture_decode(s->root, "e", 1, &sampling),
        ettin_texture_create(s->root,
                             &(ettin_texture_desc){NULL, 2, 1, .wrap_v = ETTIN_WRAP_CLAMP}),
    };
    for (int i = 0; i < 3; i++) {
        const ettin_texture_desc described = *ettin_texture_describe(textures[i]);
        EXPECT(described.width == 2 && described.wrap_v == ETTIN_WRAP_CLAMP);
    }
    s->material = ettin_material_create(s->root, &(ettin_material_desc){.metallic = 0.5F});
    const ettin_submesh triangle = {ETTIN_TRIANGLES, 3, 0, corners, .material = s->material};
    s->mesh = ettin_mesh_create(s->root, &(ettin_mesh_desc){"triangle", &triangle, 1});
}

static void make_objects(subjects *s) {
    s->scene = ettin_scene_create_with(s->root, &(ettin_scene_desc){"s", "earlier second=7"});
    s->camera = ettin_camera_create(s->scene, NULL, &(ettin_camera_desc){.lod_bias = 2});
    s->entity = ettin_entity_create(s->scene, node_at(s, -5), s->mesh, NULL);
    s->light = ettin_light_create(s->scene, node_at(s, -5), &(ettin_light_desc){.range = 3});

    ettin_billboard quads[] = {{.size = {1, 1}}, {.size = {2, 2}}};
    SOIL(quads[0]);
    s->billboards = ettin_billboard_set_create(s->scene, node_at(s, -20),
                                               &(ettin_billboard_set_desc){NULL, {0}, quads, 2});
    EXPECT_OK(ettin_billboard_set_write(s->scene, s->billboards, 2, quads, 2));
    EXPECT(ettin_billboard_set_describe(s->scene, s->billboards)->billboards[3].size.x == 2);

    const ettin_object marker =
        ettin_marker_create(s->scene, node_at(s, 0), &(ettin_marker_desc){"note", "abc", 4});
    EXPECT(!strcmp(ettin_marker_describe(s->scene, marker)->bytes, "abc"));
}

static bool note_progress(void *user, float done) {
    *(float *)user = done;
    return true;
}

static void load(const subjects *s) {
    float done = 0;
    ettin_node top;
    EXPECT_OK(ettin_scene_load(s->scene, FILE_NAME,
                               &(ettin_load_desc){.progress = note_progress, .user = &done}, &top));
    EXPECT(done == 1 &&
           strstr(ettin_node_name(s->scene, ettin_node_first_child(s->scene, top)), FILE_NAME));

    done = 0;
    ettin_prefab *prefab = ettin_prefab_load(
        s->root, FILE_NAME, &(ettin_prefab_desc){.progress = note_progress, .user = &done});
    EXPECT(prefab && done == 1 && ettin_prefab_environment(prefab).ambient.r > 0);
    ettin_prefab_destroy(prefab);
}

static void animate(subjects *s) {
    const ettin_node joint = node_at(s, 0);
    const float times[] = {0, 1}, places[] = {0, 0, 10, 0, 0, 30}, scales[] = {1, 1, 1, 3, 3, 3};
    ettin_track tracks[] = {{joint, ETTIN_TRACK_POSITION, ETTIN_LINEAR, 2, times, places},
                            {joint, ETTIN_TRACK_SCALE, ETTIN_LINEAR, 2, times, scales}};
    SOIL(tracks[0]);
    s->animation = ettin_animation_create(s->scene, &(ettin_animation_desc){"a", tracks, 2});
    ettin_animation_state state = ettin_animation_get_state(s->animation);
    state.enabled = true;
    EXPECT_OK(ettin_animation_set_state(s->animation, &state));
    EXPECT_OK(ettin_scene_animate(s->scene, 0.5F));
    EXPECT(ettin_node_pose(s->scene, joint).position.z == 20 &&
           ettin_node_scale(s->scene, joint).x == 2);

    const ettin_object skinned = ettin_entity_create_skinned(s->scene, joint, s->mesh, NULL,
                                                             &(ettin_skin_desc){&joint, NULL, 1});
    EXPECT(ettin_entity_skin(s->scene, skinned).joint_count == 1);
}

static void read_change_and_write_back(const subjects *s) {
    ettin_material_desc material = *ettin_material_describe(s->material);
    material.smoothness = material.metallic / 2;
    EXPECT_OK(ettin_material_edit(s->material, &material));
    EXPECT(ettin_material_describe(s->material)->smoothness == 0.25F);

    ettin_camera_desc camera = ettin_camera_describe(s->camera);
    camera.lod_bias *= 2;
    EXPECT_OK(ettin_camera_edit(s->camera, &camera));
    EXPECT(ettin_camera_describe(s->camera).lod_bias == 4);

    ettin_environment environment = ettin_scene_environment(s->scene);
    environment.fog_end = 9;
    EXPECT_OK(ettin_scene_set_environment(s->scene, &environment));
    EXPECT(ettin_scene_environment(s->scene).fog_end == 9);

    ettin_object_settings settings = ettin_object_configuration(s->scene, s->entity);
    settings.priority = 7;
    EXPECT_OK(ettin_object_configure(s->scene, s->entity, &settings));
    EXPECT(ettin_object_configuration(s->scene, s->entity).priority == 7);

    ettin_light_state light;
    EXPECT_OK(ettin_light_describe(s->scene, s->light, &light));
    EXPECT(light.desc.range == 3 && light.position.z == -5);
    EXPECT_OK(ettin_light_edit(s->scene, s->light, &light.desc));
}

static void copy_the_mesh(subjects *s) {
    const ettin_submesh original = ettin_mesh_describe(s->mesh)->submeshes[0];
    const ettin_submesh twice[] = {original, original};
    s->copy = ettin_mesh_create(s->root, &(ettin_mesh_desc){"copy", twice, 1});
    EXPECT_OK(ettin_mesh_edit(s->copy, &(ettin_mesh_desc){"copy", twice, 2}));
    EXPECT(ettin_mesh_describe(s->copy)->submeshes[1].material == s->material);

    const ettin_index_list lists[] = {{original.indices, 3}, {original.indices, 3}};
    ettin_lod lods[] = {{0.002F, lists}, {0.001F, lists}};
    SOIL(lods[0]);
    EXPECT_OK(ettin_mesh_set_lods(s->copy, lods, 2));
    EXPECT(ettin_mesh_lod(s->copy, 2).screen_size == 0.001F);
    ettin_entity_create(s->scene, node_at(s, -8), s->copy, NULL);
}

static void look(const subjects *s) {
    const ettin_ray_query ray = {
        {{0}, {0, 0, -1}}, 0, ETTIN_RAY_SORTED, true, {0, ETTIN_KIND_ENTITY}};
    ettin_hit hits[2];
    uint32_t count = 0;
    EXPECT_OK(ettin_query_ray(s->scene, &ray, hits, 2, &count));
    EXPECT(count == 2 && hits[0].distance == 5 && hits[1].distance == 8);
    EXPECT(ettin_scene_count(s->scene).triangles == 4);

    const ettin_queue *queue = ettin_camera_cull(s->camera);
    EXPECT(queue->counts.entities == 2 && queue->counts.cells.visited == 1);
    ettin_renderer *renderer = ettin_renderer_create(s->root, &(ettin_renderer_desc){.samples = 2});
    uint8_t pixel[4];
    EXPECT_OK(ettin_renderer_begin_frame(renderer, 1, 1));
    EXPECT_OK(ettin_renderer_draw_view(renderer, &(ettin_render_view){s->camera, queue}));
    EXPECT_OK(ettin_renderer_end_frame(renderer));
    EXPECT_OK(ettin_renderer_read_pixels(renderer, pixel));
    EXPECT(renderer->counts.draws == 4 && renderer->counts.triangles == 3 && pixel[3] == 2);
    ettin_renderer_destroy(renderer);
}

int main(int argc, char **argv) {
    subjects s = {ettin_root_create(&(ettin_root_desc){.no_plugins_file = true})};
    if (!s.root) return 1;
    const later_steps *later = argc > 1 ? dlsym(dlopen(argv[1], RTLD_NOW), "later") : NULL;
    EXPECT(later || argc == 1);
    EXPECT_OK(ettin_root_load_plugin(s.root, "./plugin.so"));

    make_resources(&s);
    make_objects(&s);
    load(&s);
    animate(&s);
    if (later) later->mark(&s);
    read_change_and_write_back(&s);
    copy_the_mesh(&s);
    look(&s);
    if (later) later->check(&s);
    ettin_root_destroy(s.root);
}
