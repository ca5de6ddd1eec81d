// Codec_glTF: the importer for glTF 2.0, as .gltf and .glb.
#include "gltf.h"

static void *allocate_for(gltf_file *file, const char *array, size_t size) {
    return job_allocate(&file->job, gltf_count(file, array), size);
}

static bool allocate_tables(gltf_file *file) {
    file->buffers = allocate_for(file, "buffers", sizeof(gltf_span));
    file->images = allocate_for(file, "images", sizeof(gltf_span));
    file->accessors = allocate_for(file, "accessors", sizeof(gltf_unpacked));
    file->materials = allocate_for(file, "materials", sizeof(ettin_material *));
    file->meshes = allocate_for(file, "meshes", sizeof(ettin_mesh *));
    file->nodes = allocate_for(file, "nodes", sizeof(ettin_node));
    return job_ok(&file->job);
}

static ettin_status load(ettin_import *import) {
    gltf_file file = {.job = job_begin(import)};
    if (gltf_open(&file) && allocate_tables(&file) && gltf_read_buffers(&file) &&
        gltf_check_limits(&file) && gltf_place_nodes(&file))
        gltf_read_animations(&file);
    json_decref(file.json);
    return job_end(&file.job);
}

static ettin_status install(ettin_root *root, void **state) {
    static const char *const extensions[] = {"gltf", "glb", NULL};
    static const ettin_importer importer = {
        .size = sizeof importer, .name = "glTF 2.0", .extensions = extensions, .load = load};
    (void)state;
    return ettin_root_add_importer(root, &importer);
}

ETTIN_PLUGIN(gltf, .name = "Codec_glTF", .install = install);
