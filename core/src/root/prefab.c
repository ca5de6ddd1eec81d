// Prefabs: private scenes, to copy from.
#include "root/load.h"
#include "scene/copy.h"
#include "scene/environment.h"
#include "scene/private.h"
#include "scene/store/store.h"
#include "view/renderer.h"

// The scene is never edited again. It does not even follow edits of its meshes and materials, since
// a copy takes nothing from it that depends on them.
struct ettin_prefab {
    ettin_scene *scene;
    ettin_node top;
    ettin_prefab *next, *previous; // in the root
};

static ettin_prefab *enlist(ettin_prefab *prefab, ettin_scene *scene, ettin_node top) {
    ettin_root *root = scene->root;
    pthread_mutex_lock(&root->prefab_lock);
    *prefab = (ettin_prefab){scene, top, root->first_prefab};
    if (prefab->next) prefab->next->previous = prefab;
    root->first_prefab = prefab;
    pthread_mutex_unlock(&root->prefab_lock);
    return prefab;
}

static ettin_prefab *allocate(ettin_root *root, const char *path) {
    if (ettin_refuse_in_callback(root, "a prefab cannot be made") != ETTIN_OK) return NULL;
    if (path) return ettin_allocate(root, 1, sizeof(ettin_prefab));
    ettin_fail(root, ETTIN_INVALID, "the prefab's path is NULL");
    return NULL;
}

ettin_prefab *ettin_prefab_load(ettin_root *root, const char *path, const ettin_prefab_desc *desc) {
    ettin_load load = {.import = {.root = root, .path = path}, .in_background = true};
    if (desc) load.desc = *desc;
    ettin_failure_scope scope = {root, path, {ETTIN_INVALID, "the root is NULL"}};
    ettin_failure_scope_enter(&scope);
    ettin_prefab *prefab = allocate(root, path);
    // An importer may call the file bad where the core called an argument invalid.
    if (prefab) scope.latest.status = ettin_load_run(&load, NULL);
    const bool loaded = prefab && scope.latest.status == ETTIN_OK;
    ettin_failure_scope_leave(&scope);
    if (load.desc.error) *load.desc.error = loaded ? (ettin_error){0} : scope.latest;
    if (loaded) return enlist(prefab, load.import.scene, load.import.top);
    ettin_free(root, prefab);
    return NULL;
}

ettin_prefab *ettin_prefab_create(const ettin_scene *scene, ettin_node top) {
    if (ettin_check_node_or_none(scene, top) != ETTIN_OK) return NULL;
    ettin_prefab *prefab = allocate(scene->root, scene->name);
    ettin_scene *own = prefab ? ettin_scene_extract(scene, top, &top) : NULL;
    if (own) return enlist(prefab, own, top);
    ettin_free(scene->root, prefab);
    return NULL;
}

void ettin_prefab_destroy(ettin_prefab *prefab) {
    if (!prefab) return;
    ettin_root *root = prefab->scene->root;
    if (ettin_refuse_in_callback(root, "a prefab cannot be destroyed") != ETTIN_OK) return;
    pthread_mutex_lock(&root->prefab_lock);
    if (prefab->next) prefab->next->previous = prefab->previous;
    *(prefab->previous ? &prefab->previous->next : &root->first_prefab) = prefab->next;
    pthread_mutex_unlock(&root->prefab_lock);
    ettin_private_scene_destroy(prefab->scene);
    ettin_free(root, prefab);
}

static ettin_status instantiate(ettin_scene *scene, const ettin_prefab *prefab, ettin_node parent,
                                ettin_node *top) {
    ETTIN_TRY(ettin_check_edit(scene));
    ETTIN_TRY(ettin_check_node_or_none(scene, parent));
    if (!prefab || prefab->scene->root != scene->root)
        return ettin_fail(scene->root, ETTIN_INVALID, "the prefab is NULL, or another root's");
    return ettin_scene_copy(scene, parent, prefab->scene, prefab->top, top);
}

ettin_node ettin_prefab_instantiate(ettin_scene *scene, const ettin_prefab *prefab,
                                    ettin_node parent) {
    ettin_node top = {0};
    instantiate(scene, prefab, parent, &top);
    return top;
}

ettin_environment ettin_prefab_environment(const ettin_prefab *prefab) {
    return ettin_scene_environment(prefab ? prefab->scene : NULL);
}

ettin_status ettin_renderer_preload(ettin_renderer *renderer, const ettin_prefab *prefab,
                                    size_t bytes, bool *ready) {
    if (!renderer) return ETTIN_INVALID;
    if (!ready || !prefab || prefab->scene->root != renderer->root)
        return ettin_fail(renderer->root, ETTIN_INVALID,
                          "`ready` or the prefab is NULL, or the prefab is another root's");
    return ettin_renderer_preload_scene(renderer, prefab->scene, bytes, ready);
}

// A saved scene's positions are measured from the origin that it had then.
static void restore_origin(ettin_scene *scene, const ettin_scene *loaded, bool was_empty) {
    if (vec3d_is_zero(loaded->origin.high)) return;
    if (was_empty) scene->origin = loaded->origin;
    const vec3d gap = ettin_anchor_subtract(&loaded->origin, &scene->origin).high;
    if (!vec3d_is_zero(gap))
        ettin_log(scene->root, ETTIN_LOG_WARNING,
                  "%s was saved with another origin; to put it where it was on the map, move its "
                  "top node by (%.3f, %.3f, %.3f)",
                  loaded->name, gap.x, gap.y, gap.z);
}

// The two steps in one, with a prefab that lasts only for the call.
ettin_status ettin_scene_load(ettin_scene *scene, const char *path, const ettin_load_desc *desc,
                              ettin_node *top) {
    if (top) *top = (ettin_node){0};
    const ettin_load_desc given = desc ? *desc : (ettin_load_desc){0};
    ETTIN_TRY(ettin_check_edit(scene));
    ETTIN_TRY(ettin_check_node_or_none(scene, given.parent));
    if (!path) return ettin_fail(scene->root, ETTIN_INVALID, "the scene file's path is NULL");

    ettin_load load = {.import = {.root = scene->root, .path = path},
                       .desc = {.progress = given.progress, .user = given.user}};
    ettin_failure_scope scope = {scene->root, path};
    ettin_failure_scope_enter(&scope);
    ettin_status status = ettin_load_run(&load, &scene->environment);
    const ettin_prefab prefab = {load.import.scene, load.import.top};
    const bool was_empty = !scene->nodes.live_count;
    ettin_node made = {0};
    if (status == ETTIN_OK) status = instantiate(scene, &prefab, given.parent, &made);
    ettin_failure_scope_leave(&scope);

    if (status == ETTIN_OK && !given.parent.generation) {
        ettin_scene_hold_environment(scene, &prefab.scene->environment);
        restore_origin(scene, prefab.scene, was_empty);
        if (!top && load.can_be_saved) scene->at_origin = made;
    }
    if (top) *top = made;
    ettin_private_scene_destroy(prefab.scene);
    return status;
}
