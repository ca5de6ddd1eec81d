// Codec_Assimp: the importer for OBJ, FBX, COLLADA, PLY and STL.
//
// assimp runs in a process of its own, which hands the model back as glTF. It crashes or never
// returns on some damaged files, cannot be cancelled through its C interface, and takes longer to
// load than all the rest of a program's start-up.
#include "codec_gltf/reader.h"
#include "conversion.h"

#include <string.h>

static const char plugin_name[] = "Codec_Assimp";

// How much larger than its file a model may be as glTF: FBX is compressed, and OBJ is terse.
enum { COMPRESSION = 8 };

// The converter is installed beside the plugin. Another thread may be unloading other plugins, so
// this reads none of their names, and counts down as the list would shift.
static const char *find_converter(import_job *job) {
    ettin_plugin_info plugin;
    uint32_t count = 0;
    while (ettin_root_plugin_at(job->root, count, &plugin)) count++;
    while (count--) {
        if (!ettin_root_plugin_at(job->root, count, &plugin) || plugin.name != plugin_name ||
            !plugin.path)
            continue;
        const int folder_length = (int)(path_file_name(plugin.path) - plugin.path);
        return job_format(job, "%.*settin-assimp", folder_length, plugin.path);
    }
    job_fail(job, ETTIN_UNSUPPORTED, "%s cannot find its converter when it is linked statically",
             plugin_name);
    return NULL;
}

static ettin_status load(ettin_import *import) {
    import_job job = job_begin(import);
    job.growth *= COMPRESSION;
    byte_buffer model = {.job = &job};
    const char *converter = find_converter(&job);
    if (converter && run_converter(&job, converter, &model)) {
        job.progress_start = CONVERTED;
        gltf_read(&job, model.data, model.size);
    }
    buffer_release(&model);
    return job_end(&job);
}

static ettin_status install(ettin_root *root, void **state) {
    static const char *const extensions[] = {"obj", "fbx", "dae", "ply", "stl", NULL};
    static const ettin_importer importer = {
        .size = sizeof importer, .name = "assimp", .extensions = extensions, .load = load};
    (void)state;
    return ettin_root_add_importer(root, &importer);
}

ETTIN_PLUGIN(assimp, .name = plugin_name, .install = install);
