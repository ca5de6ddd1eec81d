// Codec_Assimp: the importer for FBX and COLLADA.
//
// assimp runs in a process of its own, which hands the model back as glTF. It crashes or never
// returns on some damaged files, cannot be cancelled through its C interface, and takes longer to
// load than all the rest of a program's start-up.
#include "codec_gltf/reader.h"
#include "conversion.h"

static const char plugin_name[] = "Codec_Assimp";

// How much larger than its file a model may be as glTF: FBX is compressed.
enum { COMPRESSION = 8 };

static ettin_status load(ettin_import *import) {
    import_job job = job_begin(import);
    job.growth *= COMPRESSION;
    byte_buffer model = {.job = &job};
    if (run_converter(&job, plugin_name, &model)) {
        job.progress_start = CONVERTED;
        gltf_read(&job, model.data, model.size);
    }
    buffer_release(&model);
    return job_end(&job);
}

static ettin_status install(ettin_root *root, void **state) {
    static const char *const extensions[] = {"fbx", "dae", NULL};
    static const ettin_importer importer = {
        .size = sizeof importer, .name = "assimp", .extensions = extensions, .load = load};
    (void)state;
    return ettin_root_add_importer(root, &importer);
}

ETTIN_PLUGIN(assimp, .name = plugin_name, .install = install);
