// Loading and saving scene files through importers, and undoing a load that fails.
#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "ettin/node.h"
#include "resource/lifetime.h"
#include "resource/texture.h"
#include "root/load.h"
#include "scene/store/store.h"

#include <math.h>

// An importer may load a file that its own file names, and that one may name the first.
#define MAX_NESTED_LOADS 16
static _Thread_local const ettin_load *innermost_load;

static ettin_status check_arguments(const ettin_scene *scene, const char *path) {
    ETTIN_TRY(ettin_check_edit(scene));
    return path ? ETTIN_OK
                : ettin_fail(scene->root, ETTIN_INVALID, "the scene file's path is NULL");
}

// The one added last wins, so that a program can replace a bundled importer.
static const ettin_importer *choose_importer(ettin_root *root, const char *path, bool to_save) {
    ettin_name_list known = {0};
    const ettin_importer *importer = NULL, *chosen = NULL;
    for (uint32_t i = 0; (importer = ettin_root_importer_at(root, i)); i++) {
        if (to_save && !importer->save) continue;
        for (const char *const *extension = importer->extensions; *extension; extension++) {
            if (ettin_same_word(*extension, ettin_path_extension(path))) chosen = importer;
            ettin_name_list_add(&known, *extension);
        }
    }
    if (!chosen)
        ettin_fail(root, ETTIN_UNSUPPORTED,
                   "%s: no loaded plugin %s this kind of file; the known extensions are: %s", path,
                   to_save ? "writes" : "reads", ettin_name_list_text(&known));
    return chosen;
}

ettin_status ettin_import_report(ettin_import *import, float done) {
    if (!import) return ETTIN_INVALID;
    ettin_load *self = (ettin_load *)import;
    self->done = fminf(fmaxf(self->done, done), 1);
    if (self->desc.progress && !self->cancelled) {
        ettin_callback_enter(import->root);
        self->cancelled = !self->desc.progress(self->desc.user, self->done);
        ettin_callback_leave(import->root);
    }
    return self->cancelled ? ETTIN_CANCELLED : ETTIN_OK;
}

ettin_texture *ettin_import_texture(ettin_import *import, const void *bytes, size_t size,
                                    const ettin_texture_desc *desc, bool may_shrink) {
    ettin_load *self = (ettin_load *)import;
    if (!import || ETTIN_RESERVE(import->root, self->textures, self->texture_capacity,
                                 self->texture_count + 1) != ETTIN_OK)
        return NULL;
    ettin_texture *texture = ettin_texture_share(import->root, bytes, size, desc, may_shrink);
    if (texture) self->textures[self->texture_count++] = texture;
    return texture;
}

static ettin_status run_importer(const ettin_importer *importer, ettin_load *self) {
    ettin_import *import = &self->import;
    ETTIN_TRY(ettin_import_report(import, 0));
    const unsigned failures = ettin_thread_failure_count();
    ettin_registry_pin(import->root, importer);
    const ettin_load *outer = innermost_load;
    innermost_load = self;
    const ettin_status status = importer->load(import);
    innermost_load = outer;
    ettin_registry_unpin(import->root, importer);
    if (status == ETTIN_OK) return ettin_import_report(import, 1);
    if (self->cancelled || ettin_thread_failure_count() != failures) return status;
    return ettin_fail(import->root, status, "the %s importer failed, and gave no reason",
                      importer->name);
}

static void destroy_parts_since(ettin_scene *scene, uint64_t serial) {
    for (int kind = 0; kind < ETTIN_PART_KINDS; kind++)
        while (scene->last_part[kind] && scene->last_part[kind]->serial >= serial)
            ettin_part_destroy(scene->last_part[kind]);
}

// Those of a nested load have their owner already.
static ettin_status adopt_parts_since(ettin_scene *scene, uint64_t serial, ettin_node owner) {
    for (int kind = 0; kind < ETTIN_PART_KINDS; kind++)
        for (ettin_part *part = scene->last_part[kind]; part && part->serial >= serial;
             part = part->previous)
            if (!part->owner) ETTIN_TRY(ettin_part_set_owner(part, owner.index));
    return ETTIN_OK;
}

static ettin_status load_or_undo(const ettin_importer *importer, ettin_load *self) {
    ettin_scene *scene = self->import.scene;
    const ettin_environment environment = scene->environment;
    const uint64_t parts_made = scene->parts_made;
    self->import.top = ettin_node_create(scene, &(ettin_node_desc){.parent = self->desc.parent});
    if (!self->import.top.generation) return ettin_root_last_error(scene->root).status;

    ettin_status status = run_importer(importer, self);
    if (status == ETTIN_OK) status = ettin_check_node(scene, self->import.top);
    if (status == ETTIN_OK) status = adopt_parts_since(scene, parts_made, self->import.top);
    if (status != ETTIN_OK || self->desc.parent.generation) scene->environment = environment;
    if (status == ETTIN_OK) return ETTIN_OK;
    destroy_parts_since(scene, parts_made);
    ettin_node_destroy(scene, self->import.top);
    if (!self->cancelled) return status;
    return ettin_fail(scene->root, ETTIN_CANCELLED, "%s: loading was cancelled", self->import.path);
}

// A file that another one names reaches no further than that one does, or a chain of files could
// climb anywhere. One that is out of that reach was the importer's own choice.
static ettin_status begin_load(ettin_load *self) {
    ettin_root *root = self->import.root;
    const char *path = self->import.path;
    ettin_path resolved;
    if (!ettin_system_resolve(&resolved, path) || !ettin_home_of(&self->home, path))
        return ettin_file_fail(root, "", "open", path);
    const ettin_load *outer = innermost_load;
    self->depth = outer ? outer->depth + 1 : 0;
    self->reach_from = outer && ettin_reach_at(root, outer->reach_from, resolved.text)
                           ? outer->reach_from
                           : &self->home;
    if (self->depth < MAX_NESTED_LOADS) return ETTIN_OK;
    return ettin_fail(root, ETTIN_TOO_LARGE,
                      "%s: files name one another in a circle, or more than %d deep", path,
                      MAX_NESTED_LOADS);
}

static void end_load(ettin_load *self) {
    ettin_root *root = self->import.root;
    for (uint32_t i = 0; i < self->folder_count; i++) ettin_free(root, self->folders[i]);
    for (uint32_t i = 0; i < self->texture_count; i++) ettin_resource_release(self->textures[i]);
    ettin_free(root, self->textures);
}

ettin_status ettin_scene_load(ettin_scene *scene, const char *path, const ettin_load_desc *desc,
                              ettin_node *top) {
    if (top) *top = (ettin_node){0};
    ETTIN_TRY(check_arguments(scene, path));
    ettin_load self = {.import = {.root = scene->root, .scene = scene, .path = path}};
    if (desc) self.desc = *desc;
    ETTIN_TRY(begin_load(&self));
    const ettin_importer *importer = choose_importer(scene->root, path, false);
    if (!importer) return ETTIN_UNSUPPORTED;

    const char *outer = ettin_set_failure_subject(path);
    const ettin_status status = load_or_undo(importer, &self);
    ettin_set_failure_subject(outer);
    end_load(&self);
    if (status != ETTIN_OK) return status;
    scene->nodes.states[self.import.top.index] |= ETTIN_NODE_LOAD_TOP;
    if (top)
        *top = self.import.top;
    else if (importer->save && !self.desc.parent.generation)
        scene->at_origin = self.import.top;
    return status;
}

bool ettin_node_is_load_top(const ettin_scene *scene, ettin_node node) {
    return ettin_check_node(scene, node) == ETTIN_OK &&
           scene->nodes.states[node.index] & ETTIN_NODE_LOAD_TOP;
}

ettin_status ettin_scene_save(ettin_scene *scene, const char *path) {
    ETTIN_TRY(check_arguments(scene, path));
    const ettin_importer *importer = choose_importer(scene->root, path, true);
    if (!importer) return ETTIN_UNSUPPORTED;
    const char *outer = ettin_set_failure_subject(path);
    const ettin_status status = importer->save(scene, path);
    ettin_set_failure_subject(outer);
    return status;
}
