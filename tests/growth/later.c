// A library that is built with the grown headers, and so sees the fields that the program cannot.
#include "growth.h"

static void mark(const subjects *s) {
    ettin_material_desc material = *ettin_material_describe(s->material);
    ettin_camera_desc camera = ettin_camera_describe(s->camera);
    ettin_environment environment = ettin_scene_environment(s->scene);
    ettin_light_state light;
    EXPECT_OK(ettin_light_describe(s->scene, s->light, &light));
    ettin_submesh submesh = ettin_mesh_describe(s->mesh)->submeshes[0];
    EXPECT(!material.grown && !camera.grown && !environment.grown && !light.desc.grown);

    material.grown = camera.grown = environment.grown = light.desc.grown = submesh.grown = 1;
    EXPECT_OK(ettin_material_edit(s->material, &material));
    EXPECT_OK(ettin_camera_edit(s->camera, &camera));
    EXPECT_OK(ettin_scene_set_environment(s->scene, &environment));
    EXPECT_OK(ettin_light_edit(s->scene, s->light, &light.desc));
    EXPECT_OK(ettin_mesh_edit(s->mesh, &(ettin_mesh_desc){NULL, &submesh, 1}));
}

static void check(const subjects *s) {
    // Edits keep what they do not know of.
    ettin_light_state light;
    EXPECT_OK(ettin_light_describe(s->scene, s->light, &light));
    EXPECT(light.desc.grown == 1);
    EXPECT(ettin_material_describe(s->material)->grown == 1);
    EXPECT(ettin_camera_describe(s->camera).grown == 1);
    EXPECT(ettin_scene_environment(s->scene).grown == 1);

    // Elements drop it, whether it was copied or never set.
    EXPECT(ettin_mesh_describe(s->mesh)->submeshes[0].grown == 1);
    EXPECT(!ettin_mesh_describe(s->copy)->submeshes[0].grown);
    EXPECT(!ettin_mesh_lod(s->copy, 1).grown);
    EXPECT(!ettin_animation_describe(s->animation)->tracks[0].grown);
    const ettin_billboard_set_desc *set = ettin_billboard_set_describe(s->scene, s->billboards);
    EXPECT(!set->billboards[0].grown && !set->billboards[2].grown);

    // The earlier plugin's tables have empty new slots.
    const ettin_manager_factory *factory = ettin_root_find_factory(s->root, "earlier");
    EXPECT(!factory->grown && !factory->options[1].grown);
    EXPECT(!ettin_root_importer_at(s->root, 0)->grown);
}

const later_steps later = {mark, check};
