// Codec_glTF: the importer for glTF 2.0, as .gltf and .glb.
#include "reader.h"

#include <string.h>

static ettin_status load(ettin_import *import) {
    import_job job = job_begin(import);
    const bool is_text = same_word(strrchr(import->path, '.'), ".gltf");
    const size_t limit = is_text ? IMPORT_MAX_TEXT_BYTES : IMPORT_MAX_FILE_BYTES;
    ettin_bytes file;
    if (job_read(&job, &job.memory, import->path, limit, &file))
        gltf_read(&job, file.data, file.size);
    return job_end(&job);
}

static ettin_status install(ettin_root *root, void **state) {
    static const char *const extensions[] = {"gltf", "glb", NULL};
    static const ettin_importer importer = {
        .size = sizeof importer, .name = "glTF 2.0", .extensions = extensions, .load = load};
    (void)state;
    return ettin_root_add_importer(root, &importer);
}

ETTIN_PLUGIN(gltf, .name = gltf_plugin_name, .install = install);
