// Plugin_DotScene: the importers for Ogre's .scene and .mesh files.
#include "load/loader.h"
#include "save/saver.h"

static ettin_status load_mesh(ettin_import *import) {
    import_job job = job_begin(import);
    ogre_library library = library_begin(&job);
    const char *name = path_file_name(import->path);
    const ogre_model *model = mesh_read(&library, import->path, name, NULL);
    const ettin_node node = import_node(
        &job, (ettin_node_desc){.parent = import->top, .name = name, .scale = {1, 1, 1}});
    if (model) model_place(&job, model, model->mesh, NULL, node);
    import_decode_images(&job, 0);
    library_release(&library);
    return job_end(&job);
}

static ettin_status install(ettin_root *root, void **state) {
    static const char *const scene_extensions[] = {"scene", NULL};
    static const char *const mesh_extensions[] = {"mesh", "xml", NULL}; // to say how to convert it
    static const ettin_importer scenes = {.size = sizeof scenes,
                                          .name = "DotScene",
                                          .extensions = scene_extensions,
                                          .load = load_scene,
                                          .save = save_scene};
    static const ettin_importer meshes = {.size = sizeof meshes,
                                          .name = "Ogre mesh",
                                          .extensions = mesh_extensions,
                                          .load = load_mesh};
    (void)state;
    const ettin_status status = ettin_root_add_importer(root, &scenes);
    return status == ETTIN_OK ? ettin_root_add_importer(root, &meshes) : status;
}

ETTIN_PLUGIN(dot_scene, .name = "Plugin_DotScene", .install = install);
