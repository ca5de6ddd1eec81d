// Taking code away from a live root: removing factories, and unloading and reloading plugins.
#include "base/text.h"
#include "plugin/lifecycle.h"
#include "plugin/options.h"
#include "scene/update/update.h"

static ettin_status refuse_for_scene(ettin_root *root, const char *name, const ettin_scene *scene) {
    return ettin_fail(
        root, ETTIN_BUSY,
        "%s is in use by the scene \"%s\"; destroy that, or change its manager, first", name,
        scene->name);
}

// NULL is the program.
static ettin_service *factory_of(ettin_root *root, const ettin_loaded_plugin *owner,
                                 const char *type_name) {
    ettin_service *factory = ettin_registry_next_factory(root->registry->first_service, type_name);
    while (factory && factory->owner != owner)
        factory = ettin_registry_next_factory(factory->next, type_name);
    return factory;
}

ettin_status ettin_root_remove_factory(ettin_root *root, const char *type_name) {
    ETTIN_TRY(ettin_check_root_edit(root));
    if (!ettin_root_find_factory(root, type_name))
        return type_name ? ETTIN_NOT_FOUND : ETTIN_INVALID;
    // During a reload two builds use the name, and each means its own.
    ettin_service *factory = factory_of(root, root->registry->running, type_name);
    if (!factory) factory = ettin_registry_next_factory(root->registry->first_service, type_name);

    for (const ettin_scene *scene = root->first_scene; scene; scene = scene->next)
        if (scene->index.choice.factory == factory->table)
            return refuse_for_scene(root, factory->name, scene);
    ettin_registry_remove(root, factory);
    return ETTIN_OK;
}

static ettin_loaded_plugin *plugin_called(ettin_root *root, const char *name) {
    if (!name) {
        ettin_fail(root, ETTIN_INVALID, "the plugin's name is NULL");
        return NULL;
    }
    ettin_name_list known = {0};
    for (ettin_loaded_plugin *p = root->registry->first_plugin; p; p = p->next) {
        if (ettin_same_word(p->steps.name, name) || factory_of(root, p, name)) return p;
        ettin_name_list_add(&known, p->steps.name);
    }
    ettin_fail(root, ETTIN_NOT_FOUND, "no plugin is called \"%.200s\"; the loaded ones are: %s",
               name, ettin_name_list_text(&known));
    return NULL;
}

// Only scenes may be using it.
static ettin_status find_idle_plugin(ettin_root *root, const char *name,
                                     ettin_loaded_plugin **plugin) {
    *plugin = plugin_called(root, name);
    if (!*plugin) return name ? ETTIN_NOT_FOUND : ETTIN_INVALID;
    if (!(*plugin)->pins) return ETTIN_OK;
    return ettin_fail(root, ETTIN_BUSY,
                      "%s is in use by a renderer, by a load, or by objects of its own kinds",
                      (*plugin)->steps.name);
}

// The first from `scene` on whose manager is the plugin's.
static ettin_scene *next_user(ettin_scene *scene, const ettin_loaded_plugin *plugin) {
    while (scene && ettin_registry_owner_of(scene->root, scene->index.choice.factory) != plugin)
        scene = scene->next;
    return scene;
}

static ettin_status unload(ettin_root *root, const char *name) {
    ettin_loaded_plugin *plugin = NULL;
    ETTIN_TRY(find_idle_plugin(root, name, &plugin));
    const ettin_scene *user = next_user(root->first_scene, plugin);
    if (user) return refuse_for_scene(root, plugin->steps.name, user);
    ettin_plugin_unload(root, plugin);
    return ETTIN_OK;
}

typedef struct {
    ettin_scene *scene;
    ettin_index index;
} new_index;

typedef struct {
    new_index *built;
    uint32_t count, capacity;
} new_indexes;

static ettin_status build_index(ettin_scene *scene, const ettin_loaded_plugin *fresh,
                                new_indexes *indexes) {
    ettin_root *root = scene->root;
    const char *type_name = scene->index.choice.factory->metadata.type_name;
    const ettin_service *factory = factory_of(root, fresh, type_name);
    if (!factory)
        return ettin_fail(root, ETTIN_NOT_FOUND,
                          "%s no longer provides %s, which the scene \"%s\" uses",
                          fresh->library.path, type_name, scene->name);

    const ettin_manager_choice choice =
        ettin_options_carry_over(root, &scene->index.choice, factory->table);
    ETTIN_TRY(ETTIN_RESERVE(root, indexes->built, indexes->capacity, indexes->count + 1));
    new_index *next = &indexes->built[indexes->count];
    *next = (new_index){.scene = scene};
    ETTIN_TRY(ettin_scene_build_index(scene, &choice, &next->index));
    indexes->count++;
    return ETTIN_OK;
}

// All of them, or none.
static ettin_status move_scenes(ettin_root *root, const ettin_loaded_plugin *old,
                                const ettin_loaded_plugin *fresh) {
    new_indexes indexes = {0};
    ettin_status status = ETTIN_OK;
    for (ettin_scene *scene = next_user(root->first_scene, old); scene && status == ETTIN_OK;
         scene = next_user(scene->next, old))
        status = build_index(scene, fresh, &indexes);

    for (uint32_t i = 0; i < indexes.count; i++)
        if (status == ETTIN_OK)
            ettin_scene_adopt_index(indexes.built[i].scene, &indexes.built[i].index);
        else
            ettin_index_destroy(root, &indexes.built[i].index);
    ettin_free(root, indexes.built);
    return status;
}

static ettin_status reload(ettin_root *root, const char *name) {
    ettin_loaded_plugin *old = NULL, *fresh = NULL;
    ETTIN_TRY(find_idle_plugin(root, name, &old));
    if (!old->library.path)
        return ettin_fail(root, ETTIN_UNSUPPORTED,
                          "%s is linked statically, so it has no file to reload", old->steps.name);
    ettin_library library;
    ETTIN_TRY(ettin_library_open(root, "", old->library.path, true, &library));
    ETTIN_TRY(ettin_plugin_install(root, "", &library, old, &fresh));
    ETTIN_TRY(ettin_plugin_initialise(root, "", fresh));

    const ettin_status status = move_scenes(root, old, fresh);
    fresh->replaces = NULL;
    ettin_plugin_unload(root, status == ETTIN_OK ? old : fresh);
    return status;
}

static ettin_status under_lock(ettin_status (*change)(ettin_root *, const char *), ettin_root *root,
                               const char *name) {
    ETTIN_TRY(ettin_check_plugin_edit(root));
    ettin_registry_lock(root);
    const ettin_status status = change(root, name);
    ettin_registry_unlock(root);
    return status;
}

ettin_status ettin_root_unload_plugin(ettin_root *root, const char *name) {
    return under_lock(unload, root, name);
}

ettin_status ettin_root_reload_plugin(ettin_root *root, const char *name) {
    return under_lock(reload, root, name);
}
