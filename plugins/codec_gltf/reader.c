// The steps of a glTF load, in order.
#include "reader.h"

#include "gltf.h"

const char gltf_plugin_name[] = "Codec_glTF";

static void *allocate_for(gltf_file *file, const char *array, size_t size) {
    return job_allocate(file->job, gltf_count(file, array), size);
}

static bool allocate_tables(gltf_file *file) {
    file->buffers = allocate_for(file, "buffers", sizeof(gltf_span));
    file->images = allocate_for(file, "images", sizeof(gltf_span));
    file->decoded_views = allocate_for(file, "bufferViews", sizeof(gltf_span));
    file->accessors = allocate_for(file, "accessors", sizeof(gltf_unpacked));
    file->materials = allocate_for(file, "materials", sizeof(gltf_look));
    file->meshes = allocate_for(file, "meshes", sizeof(gltf_shape));
    file->parents = allocate_for(file, "nodes", sizeof(uint32_t));
    file->nodes = allocate_for(file, "nodes", sizeof(ettin_node));
    return job_ok(file->job);
}

void gltf_read(import_job *job, const void *bytes, size_t size) {
    gltf_file file = {.job = job};
    if (gltf_open(&file, (gltf_span){bytes, size}) && allocate_tables(&file) &&
        gltf_read_buffers(&file) && gltf_check_limits(&file) && gltf_find_far_keys(&file) &&
        gltf_place_nodes(&file) && gltf_read_animations(&file))
        import_decode_images(job, GLTF_ANIMATED);
    helper_stop(&file.draco);
    import_recentre(job);
    // The file's lights are in physical units.
    if (file.has_lights && job_ok(job)) job_check(job, ettin_scene_fit_exposure(job->scene));
    json_decref(file.json);
}
