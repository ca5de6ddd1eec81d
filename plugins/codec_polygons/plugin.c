// Codec_Polygons: the importer for OBJ, PLY and STL. Each reader fills a model, and one assembly
// makes entities of it.
#include "assembly.h"
#include "mtl_maps.h"
#include "readers.h"

#include <string.h>

static ettin_status load(ettin_import *import) {
    import_job job = job_begin(import);
    polygon_model model = model_begin(&job);
    const char *extension = strrchr(import->path, '.');
    if (same_word(extension, ".obj"))
        read_obj(&model);
    else if (same_word(extension, ".ply"))
        read_ply(&model);
    else
        read_stl(&model);
    if (job_ok(&job)) assemble_model(&model);
    model_release_geometry(&model);
    if (job_ok(&job) && import_decode_images(&job, MODEL_ASSEMBLED)) repack_maps(&model);
    ettin_free(job.root, model.materials.items);
    return job_end(&job);
}

static ettin_status install(ettin_root *root, void **state) {
    static const char *const extensions[] = {"obj", "ply", "stl", NULL};
    static const ettin_importer importer = {.size = sizeof importer,
                                            .name = "OBJ, PLY and STL",
                                            .extensions = extensions,
                                            .load = load};
    (void)state;
    return ettin_root_add_importer(root, &importer);
}

ETTIN_PLUGIN(polygons, .name = "Codec_Polygons", .install = install);
