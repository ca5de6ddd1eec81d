// Loading and saving scene files through importers, and undoing a load that fails.
#include "ettin/import.h"
#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "ettin/node.h"
#include "scene/store.h"

#include <math.h>

// An importer may load a file that its own file names, and that one may name the first.
#define MAX_NESTED_LOADS 16
static _Thread_local unsigned nested_loads;

typedef struct {
    ettin_import import; // first, so that the importer's pointer leads back here
    ettin_load_desc desc;
    float done;
    bool cancelled;
} load;

// The one added last wins, so that a program can replace a bundled importer.
static ettin_status choose_importer(ettin_root *root, const char *path, bool to_save,
                                    const ettin_importer **chosen) {
    if (!path) return ettin_fail(root, ETTIN_INVALID, "the scene file's path is NULL");
    ettin_name_list known = {0};
    const ettin_importer *importer = NULL;
    for (uint32_t i = 0; (importer = ettin_root_importer_at(root, i)); i++) {
        if (to_save && !importer->save) continue;
        for (const char *const *extension = importer->extensions; *extension; extension++) {
            if (ettin_same_word(*extension, ettin_path_extension(path))) *chosen = importer;
            ettin_name_list_add(&known, *extension);
        }
    }
    if (*chosen) return ETTIN_OK;
    return ettin_fail(root, ETTIN_UNSUPPORTED,
                      "%s: no loaded plugin %s this kind of file; the known extensions are: %s",
                      path, to_save ? "writes" : "reads", ettin_name_list_text(&known));
}

ettin_status ettin_import_report(ettin_import *import, float done) {
    if (!import) return ETTIN_INVALID;
    load *self = (load *)import;
    self->done = fminf(fmaxf(self->done, done), 1);
    if (self->desc.progress && !self->cancelled) {
        ettin_callback_enter(import->root);
        self->cancelled = !self->desc.progress(self->desc.user, self->done);
        ettin_callback_leave(import->root);
    }
    return self->cancelled ? ETTIN_CANCELLED : ETTIN_OK;
}

static bool is_in_folder(ettin_path *found, const char *folder, const char *name) {
    return ettin_path_join(found, folder, name) &&
           ettin_system_kind_of(found->text) == ETTIN_PATH_FILE;
}

static bool search_folders(const ettin_import *import, const char *name, ettin_path *found) {
    ettin_path beside;
    if (ettin_path_folder_of(&beside, import->path) && is_in_folder(found, beside.text, name))
        return true;
    const char *folder = NULL;
    for (uint32_t i = 0; (folder = ettin_root_resource_folder_at(import->root, i)); i++)
        if (is_in_folder(found, folder, name)) return true;
    return false;
}

ettin_status ettin_import_locate(ettin_import *import, const char *name, char **path) {
    if (!import) return ETTIN_INVALID;
    if (!name || !path)
        return ettin_fail(import->root, ETTIN_INVALID,
                          "the name to locate, or its result, is NULL");
    *path = NULL;
    ettin_path wanted, found;
    if (!ettin_path_format(&wanted, "%s", name)) return ETTIN_NOT_FOUND;
    ettin_path_use_slashes(wanted.text);

    // Exporters often write a path that held only on the artist's machine.
    const char *file_name = ettin_path_file_name(wanted.text);
    if (!search_folders(import, wanted.text, &found) &&
        (file_name == wanted.text || !search_folders(import, file_name, &found)))
        return ETTIN_NOT_FOUND;
    *path = ettin_copy_text(import->root, found.text);
    return *path ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static ettin_status run_importer(const ettin_importer *importer, load *self) {
    ettin_import *import = &self->import;
    ETTIN_TRY(ettin_import_report(import, 0));
    ETTIN_TRY(ettin_registry_pin(import->root, importer));
    nested_loads++;
    const ettin_status status = importer->load(import);
    nested_loads--;
    ettin_registry_unpin(import->root, importer);
    return status == ETTIN_OK ? ettin_import_report(import, 1) : status;
}

static void destroy_parts_since(ettin_scene *scene, uint64_t serial) {
    for (int kind = 0; kind < ETTIN_PART_KINDS; kind++)
        while (scene->last_part[kind] && scene->last_part[kind]->serial >= serial)
            ettin_part_destroy(scene->last_part[kind]);
}

static ettin_status load_or_undo(const ettin_importer *importer, load *self) {
    ettin_scene *scene = self->import.scene;
    const ettin_environment environment = scene->environment;
    const uint64_t parts_made = scene->parts_made;
    self->import.top = ettin_node_create(scene, &(ettin_node_desc){.parent = self->desc.parent});
    if (!self->import.top.generation) return ettin_root_last_error(scene->root).status;

    const ettin_status status = run_importer(importer, self);
    if (status == ETTIN_OK) return ETTIN_OK;
    destroy_parts_since(scene, parts_made);
    ettin_node_destroy(scene, self->import.top);
    scene->environment = environment;
    if (!self->cancelled) return status;
    return ettin_fail(scene->root, ETTIN_CANCELLED, "%s: loading was cancelled", self->import.path);
}

ettin_status ettin_scene_load(ettin_scene *scene, const char *path, const ettin_load_desc *desc,
                              ettin_node *top) {
    if (top) *top = (ettin_node){0};
    ETTIN_TRY(ettin_check_edit(scene));
    if (path && ettin_system_kind_of(path) == ETTIN_PATH_MISSING)
        return ettin_file_fail(scene->root, "", "open", path);
    const ettin_importer *importer = NULL;
    ETTIN_TRY(choose_importer(scene->root, path, false, &importer));
    if (nested_loads == MAX_NESTED_LOADS)
        return ettin_fail(scene->root, ETTIN_TOO_LARGE,
                          "%s: files name one another in a circle, or more than %d deep", path,
                          MAX_NESTED_LOADS);

    load self = {.import = {.root = scene->root, .scene = scene, .path = path}};
    if (desc) self.desc = *desc;
    const char *outer = ettin_set_failure_subject(path);
    const ettin_status status = load_or_undo(importer, &self);
    ettin_set_failure_subject(outer);
    if (top && status == ETTIN_OK) *top = self.import.top;
    return status;
}

ettin_status ettin_scene_save(ettin_scene *scene, const char *path) {
    ETTIN_TRY(ettin_check_edit(scene));
    const ettin_importer *importer = NULL;
    ETTIN_TRY(choose_importer(scene->root, path, true, &importer));
    const char *outer = ettin_set_failure_subject(path);
    const ettin_status status = importer->save(scene, path);
    ettin_set_failure_subject(outer);
    return status;
}
