// Loading and saving scene files, through importers that plugins add.
#ifndef ETTIN_IMPORT_H
#define ETTIN_IMPORT_H

#include "ettin/resource.h"
#include "ettin/scene.h"

typedef struct {
    ettin_node parent;
    // Called now and then with a share from 0 to 1. Return false to cancel.
    bool (*progress)(void *user, float done);
    void *user;
} ettin_load_desc;

// Chooses an importer by the file's extension, and loads it under a new node, which is stored in
// `top`. On failure the scene is as it was. A mesh or texture that the file names and that is
// missing is logged, and the rest loads. `desc` and `top` may be NULL.
// Destroying the top node destroys the file's cameras, animations and static geometry too. Only a
// load with no parent sets the environment.
ETTIN_SIZED ettin_status ettin_scene_load(ettin_scene *scene, const char *path,
                                          const ettin_load_desc *desc, ettin_node *top);
// [shared] Whether ettin_scene_load made this node to hold a file.
ETTIN_API bool ettin_node_is_load_top(const ettin_scene *scene, ettin_node node);
// On failure the old file is whole. What the file cannot hold is logged.
ETTIN_API ettin_status ettin_scene_save(ettin_scene *scene, const char *path);
// Saves what ettin_prefab_create would copy: `top`, as a top-level node, and what is below it.
ETTIN_API ettin_status ettin_node_save(ettin_scene *scene, ettin_node top, const char *path);

#define ETTIN_MAX_RESOURCE_FOLDERS 1024

// Where to look for a mesh, material or texture that is not beside the file that names it.
// Any scene file may read anything in these folders, and below them. An archive will do.
ETTIN_API ettin_status ettin_root_add_resource_folder(ettin_root *root, const char *folder);
// Adds the FileSystem folders of an Ogre resources.cfg, and its Zip archives with their folders.
ETTIN_API ettin_status ettin_root_load_resources_file(ettin_root *root, const char *path);
// [shared] NULL past the last.
ETTIN_API const char *ettin_root_resource_folder_at(ettin_root *root, uint32_t index);

// One load in progress, as its importer sees it.
typedef struct {
    ettin_root *root;
    ettin_scene *scene; // the load's own, which is copied once the importer has returned
    const char *path;
    ettin_node top; // make every node below this one, and attach every object
} ettin_import;

// ETTIN_CANCELLED if the importer should stop.
ETTIN_API ettin_status ettin_import_report(ettin_import *import, float done);

// What an importer will do with a file. Data may be in the import's own folder or a resource
// folder, or below. What it will decode, and not merely copy, may also be below the folder above.
typedef enum { ETTIN_USE_DATA, ETTIN_USE_IMAGE, ETTIN_USE_MESH } ettin_file_use;

// The resolved path of a file that the import names; free it with ettin_free. If need be, letter
// case is ignored, and then the name's own folders. ETTIN_NOT_FOUND is not logged, but
// ETTIN_FORBIDDEN is, with how to allow the file.
ETTIN_API ettin_status ettin_import_locate_as(ettin_import *import, const char *name,
                                              ettin_file_use use, char **path);
// The same for data, or for a file that proves to be an image. What is forbidden is not found.
ETTIN_API ettin_status ettin_import_locate(ettin_import *import, const char *name, char **path);

#define ETTIN_MAX_IMPORT_FOLDERS 64

// A folder that the file itself lists, to be searched first. It does not widen the file's reach.
ETTIN_API ettin_status ettin_import_add_folder(ettin_import *import, const char *folder);

// Visits the files with this extension in each folder that is searched, as data. A failure of the
// visitor ends the visit.
typedef ettin_status ettin_file_visitor(void *user, const char *path);
ETTIN_API ettin_status ettin_import_visit_files(ettin_import *import, const char *extension,
                                                ettin_file_visitor *visit, void *user);

// As ettin_texture_decode, but loads share one texture where its bytes, name and sampling are the
// same. The load holds it: do not destroy it. With `may_shrink`, a large image of one colour
// becomes one pixel.
ETTIN_SIZED ettin_texture *ettin_import_texture(ettin_import *import, const void *bytes,
                                                size_t size, const ettin_texture_desc *desc,
                                                bool may_shrink);

typedef struct {
    uint32_t size; // sizeof(ettin_importer)
    const char *name;
    const char *const *extensions; // lower case, without the dot; ends with NULL
    // It may run on any thread, and on several at once, so it touches only the import's scene and
    // the resources that it makes, and destroys those whether it fails or not. The core puts the
    // path in front of each failure's message that lacks it.
    ettin_status (*load)(ettin_import *import);
    ettin_status (*save)(ettin_scene *scene, const char *path); // optional
} ettin_importer;

ETTIN_API ettin_status ettin_root_add_importer(ettin_root *root, const ettin_importer *importer);
// [shared] NULL past the last.
ETTIN_API const ettin_importer *ettin_root_importer_at(ettin_root *root, uint32_t index);

#include "ettin/sized/import.h"

#endif
