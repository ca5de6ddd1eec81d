// Running an importer, on a scene of its own.
#include "root/load.h"

#include "base/archive.h"
#include "base/file.h"
#include "ettin/node.h"
#include "resource/lifetime.h"
#include "resource/texture.h"
#include "root/importers.h"
#include "root/level.h"
#include "root/load_stack.h"
#include "scene/environment.h"
#include "scene/private.h"
#include "scene/store/store.h"

#include <math.h>

// An importer may load a file that its own file names, and that one may name the first.
enum { MAX_NESTED_LOADS = 16 };
// The rest of a level's progress bar is for preparing it.
#define LEVEL_IMPORTER_SHARE 0.5F

static ettin_status report(ettin_load *load, float done) {
    load->done = fminf(fmaxf(load->done, done), 1);
    if (load->desc.progress && !load->cancelled) {
        ettin_callback_enter(load->import.root);
        load->cancelled = !load->desc.progress(load->desc.user, load->done);
        ettin_callback_leave(load->import.root);
    }
    return load->cancelled ? ETTIN_CANCELLED : ETTIN_OK;
}

ettin_status ettin_import_report(ettin_import *import, float done) {
    if (!import) return ETTIN_INVALID;
    ettin_load *load = (ettin_load *)import;
    return report(load, fminf(fmaxf(done, 0), 1) * (load->desc.level ? LEVEL_IMPORTER_SHARE : 1));
}

static ettin_status report_level(void *load, float done) {
    return report(load, LEVEL_IMPORTER_SHARE + (1 - LEVEL_IMPORTER_SHARE) * done);
}

ettin_texture *ettin_import_texture(ettin_import *import, const void *bytes, size_t size,
                                    const ettin_texture_desc *desc, bool may_shrink) {
    ettin_load *load = (ettin_load *)import;
    if (!import || ETTIN_RESERVE(import->root, load->textures, load->texture_capacity,
                                 load->texture_count + 1) != ETTIN_OK)
        return NULL;
    ettin_texture *texture = ettin_texture_share(import->root, bytes, size, desc, may_shrink);
    if (texture) load->textures[load->texture_count++] = texture;
    return texture;
}

// A file that another one names reaches no further than that one does, or a chain of files could
// climb anywhere. One that is out of that reach was the importer's own choice.
static ettin_status find_home(ettin_load *load) {
    ettin_root *root = load->import.root;
    const char *path = load->import.path;
    ettin_path resolved;
    if (!ettin_path_resolve(root, &resolved, path) || !ettin_home_of(root, &load->home, path))
        return ettin_file_fail(root, "", "open", path);
    const ettin_load *outer = load->outer;
    const bool is_named = outer && ettin_reach_at(root, outer->reach_from, resolved.text);
    load->reach_from = is_named ? outer->reach_from : &load->home;
    return ETTIN_OK;
}

static ettin_status check_depth(const ettin_load *load) {
    int depth = 0;
    for (const ettin_load *outer = load->outer; outer; outer = outer->outer) depth++;
    if (depth < MAX_NESTED_LOADS) return ETTIN_OK;
    return ettin_fail(load->import.root, ETTIN_TOO_LARGE,
                      "files name one another in a circle, or more than %d deep", MAX_NESTED_LOADS);
}

static ettin_status run_importer(ettin_load *load, const ettin_importer *importer) {
    ettin_import *import = &load->import;
    load->can_be_saved = importer->save;
    ETTIN_TRY(report(load, 0));
    const unsigned failures = ettin_thread_failure_count();
    const ettin_status status = importer->load(import);
    if (status == ETTIN_OK || load->cancelled || ettin_thread_failure_count() != failures)
        return status;
    return ettin_fail(import->root, status, "the %s importer failed, and gave no reason",
                      importer->name);
}

static ettin_transform local_transform(const ettin_scene *scene, ettin_node node) {
    return ettin_transform_compose(ettin_node_pose(scene, node), ettin_node_scale(scene, node));
}

// Static geometry keeps its regions at the top of the scene, as does a load with no parent.
static ettin_status take_in_stray(ettin_scene *scene, ettin_node stray, ettin_node top) {
    ettin_transform into_top;
    if (ettin_transform_invert(local_transform(scene, top), &into_top)) {
        ettin_pose pose;
        ettin_vec3 scale;
        ettin_transform_decompose(ettin_transform_multiply(into_top, local_transform(scene, stray)),
                                  &pose, &scale);
        ETTIN_TRY(ettin_node_set_pose(scene, stray, &pose));
        ETTIN_TRY(ettin_node_set_scale(scene, stray, scale));
    }
    return ettin_node_set_parent(scene, stray, top);
}

// Has all that the importer made go with the top node.
static ettin_status gather(ettin_scene *scene, ettin_node top) {
    ETTIN_TRY(ettin_node_set_parent(scene, top, (ettin_node){0})); // which makes it the last
    for (uint32_t stray = 0; (stray = scene->nodes.first_children[0]) != top.index;)
        ETTIN_TRY(take_in_stray(scene, ettin_node_handle(scene, stray), top));
    for (int kind = 0; kind < ETTIN_BELONGING_KINDS; kind++)
        for (ettin_belonging *belonging = scene->first_belonging[kind]; belonging;
             belonging = belonging->next)
            if (!belonging->owner) ETTIN_TRY(ettin_belonging_set_owner(belonging, top.index));
    scene->nodes.roles[top.index] |= ETTIN_NODE_LOAD_TOP;
    return ETTIN_OK;
}

static ettin_status fill_scene(ettin_load *load, const ettin_environment *environment) {
    ettin_import *import = &load->import;
    ETTIN_TRY(find_home(load));
    ETTIN_TRY(check_depth(load));
    import->scene = ettin_private_scene_create(import->root, import->path);
    import->top = ettin_node_create(import->scene, NULL);
    if (!import->top.generation) return ETTIN_OUT_OF_MEMORY;
    if (environment) ettin_scene_hold_environment(import->scene, environment);

    const ettin_importer *importer = ettin_importer_take(import->root, import->path, false);
    if (!importer) return ETTIN_UNSUPPORTED;
    const ettin_status status = run_importer(load, importer);
    ettin_registry_unpin(import->root, importer);
    ETTIN_TRY(status);
    ETTIN_TRY(gather(import->scene, import->top));
    if (load->desc.level) ETTIN_TRY(ettin_level_prepare(import->scene, report_level, load));
    return report(load, 1);
}

ettin_status ettin_load_run(ettin_load *load, const ettin_environment *environment) {
    ettin_root *root = load->import.root;
    ettin_load_stack_push(load);
    ettin_status status = fill_scene(load, environment);
    ettin_load_stack_pop(load);
    if (load->cancelled) status = ettin_fail(root, ETTIN_CANCELLED, "loading was cancelled");

    if (status != ETTIN_OK) {
        ettin_private_scene_destroy(load->import.scene);
        load->import.scene = NULL;
    }
    for (uint32_t i = 0; i < load->folder_count; i++) ettin_free(root, load->folders[i]);
    for (uint32_t i = 0; i < load->texture_count; i++) ettin_resource_release(load->textures[i]);
    ettin_free(root, load->textures);
    return status;
}
