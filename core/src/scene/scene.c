// A scene's life, and the calls that concern the whole of it.
#include "cull/occlusion.h"
#include "scene/environment.h"
#include "scene/private.h"
#include "scene/store/node_table.h"
#include "scene/store/object_table.h"
#include "scene/update/update.h"

#include <assert.h>
#include <stdio.h>

ettin_scene *ettin_root_find_scene(ettin_root *root, const char *name) {
    return root ? ettin_directory_find(&root->scenes, name) : NULL;
}

static ettin_status give_name(ettin_scene *scene, const char *name) {
    ettin_root *root = scene->root;
    if (ettin_root_find_scene(root, name))
        return ettin_fail(root, ETTIN_ALREADY_EXISTS, "there is already a scene called \"%s\"",
                          name);
    char made_up[32];
    while (!name || ettin_root_find_scene(root, name)) {
        if (name) root->scenes_made++;
        snprintf(made_up, sizeof made_up, "scene%u", root->scenes_made);
        name = made_up;
    }
    ETTIN_TRY(ettin_directory_reserve(root, &root->scenes));
    scene->name = ettin_copy_text(root, name);
    return scene->name ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

// `number` tells it from a scene that was at the same address before.
static ettin_scene *allocate(ettin_root *root, uint64_t number) {
    ettin_scene *scene = ettin_allocate(root, 1, sizeof *scene);
    if (!scene) return NULL;
    scene->root = root;
    scene->salt = 2 + (uint32_t)(ettin_hash_mix((uintptr_t)scene, number) % (UINT32_MAX - 2));
    scene->contents = ettin_box_empty();
    scene->environment = ettin_clear_day;
    pthread_mutex_init(&scene->lock, NULL);
    ettin_scene_unsettle(scene);
    return scene;
}

static ettin_status start(ettin_scene *scene, const ettin_manager_choice *choice) {
    ettin_root *root = scene->root;
    ETTIN_TRY(ettin_nodes_start(scene));
    ETTIN_TRY(ettin_objects_start(scene));
    ETTIN_TRY(ettin_styles_start(root, &scene->styles));
    ETTIN_TRY(ettin_index_create(scene, choice, &scene->index));
    return ettin_index_create(scene, &(ettin_manager_choice){&ettin_flat_factory},
                              &scene->unbounded);
}

static void stop(ettin_scene *scene) {
    ettin_root *root = scene->root;
    for (int kind = ETTIN_BELONGING_KINDS; kind--;) {
        while (scene->last_belonging[kind]) ettin_belonging_destroy(scene->last_belonging[kind]);
        ettin_directory_release(root, &scene->named_belongings[kind]);
    }
    assert(ettin_styles_are_valid(&scene->styles));
    ettin_objects_stop(scene);
    ettin_nodes_stop(scene);
    ettin_index_destroy(root, &scene->index);
    ettin_index_destroy(root, &scene->unbounded);
    ettin_occluder_set_destroy(scene->occluders);
    ettin_styles_stop(root, &scene->styles);
    ettin_updater_destroy(scene);
    ettin_scene_hold_environment(scene, &ettin_clear_day);
    pthread_mutex_destroy(&scene->lock);
    ettin_free(root, scene->name);
    ettin_free(root, scene);
}

ettin_scene *ettin_scene_create_with(ettin_root *root, const ettin_scene_desc *desc) {
    if (ettin_refuse_in_callback(root, "a scene cannot be created") != ETTIN_OK) return NULL;
    const ettin_scene_desc given = desc ? *desc : (ettin_scene_desc){0};
    ettin_scene *scene = allocate(root, ++root->scenes_made);
    if (!scene) return NULL;
    ettin_manager_choice choice;
    if (ettin_registry_choose(root, given.manager, given.scene_type_mask, &choice) != ETTIN_OK ||
        give_name(scene, given.name) != ETTIN_OK || start(scene, &choice) != ETTIN_OK) {
        stop(scene);
        return NULL;
    }
    scene->next = root->first_scene;
    if (scene->next) scene->next->previous = scene;
    root->first_scene = scene;
    scene->listing = ettin_directory_add(&root->scenes, scene->name, scene);
    return scene;
}

ettin_scene *ettin_scene_create(ettin_root *root, const char *manager) {
    return ettin_scene_create_with(root, &(ettin_scene_desc){.manager = manager});
}

void ettin_scene_destroy(ettin_scene *scene) {
    if (ettin_check_edit(scene) != ETTIN_OK || ettin_check_manager_idle(scene) != ETTIN_OK) return;
    if (scene->is_private) {
        ettin_fail(scene->root, ETTIN_BUSY,
                   "an importer cannot destroy the scene that it is given");
        return;
    }
    *(scene->previous ? &scene->previous->next : &scene->root->first_scene) = scene->next;
    if (scene->next) scene->next->previous = scene->previous;
    ettin_directory_remove(&scene->root->scenes, scene->listing);
    stop(scene);
}

ettin_scene *ettin_private_scene_create(ettin_root *root, const char *name) {
    ettin_scene *scene = allocate(root, (uint64_t)++root->private_scenes_made << 32);
    if (!scene) return NULL;
    scene->is_private = true;
    scene->name = ettin_copy_text(root, name);
    if (scene->name && start(scene, &(ettin_manager_choice){&ettin_flat_factory}) == ETTIN_OK)
        return scene;
    stop(scene);
    return NULL;
}

void ettin_private_scene_destroy(ettin_scene *scene) {
    if (scene) stop(scene);
}

ettin_root *ettin_scene_root(const ettin_scene *scene) { return scene ? scene->root : NULL; }

const char *ettin_scene_name(const ettin_scene *scene) { return scene ? scene->name : ""; }

const ettin_manager_factory *ettin_scene_factory(const ettin_scene *scene) {
    return scene ? scene->index.choice.factory : NULL;
}

ettin_status ettin_scene_set_manager(ettin_scene *scene, const char *manager) {
    ETTIN_TRY(ettin_check_edit(scene));
    ettin_manager_choice choice;
    ettin_index index;
    ETTIN_TRY(ettin_registry_choose(scene->root, manager, 0, &choice));
    ETTIN_TRY(ettin_scene_build_index(scene, &choice, &index));
    ettin_scene_adopt_index(scene, &index);
    return ETTIN_OK;
}
