// Adds up what a file would unfold into, so that one past the limits is refused before any work.
#include "gltf.h"

#include <string.h>

// jansson parses by recursion. glTF itself nests about eight deep.
enum { DEEPEST_NESTING = 128 };
// What jansson's values take, for each byte of the text.
enum { PARSED_BYTES = 16 };
// How much further a file may unfold if its geometry is compressed.
enum { COMPRESSION = 8 };

// Parsing is slow and takes ten times the text's memory, so this looks at the text itself.
bool gltf_check_text_limits(gltf_file *file, gltf_span text) {
    if (text.size > IMPORT_MAX_TEXT_BYTES)
        return job_fail(file->job, ETTIN_TOO_LARGE, "its JSON is longer than %zu bytes",
                        IMPORT_MAX_TEXT_BYTES);
    uint32_t commas[DEEPEST_NESTING + 1] = {0};
    uint32_t depth = 0;
    for (size_t at = 0; at < text.size; at++) {
        const uint8_t next = text.data[at];
        if (next == '"') at += gltf_string_size(text, at) - 1;
        if ((next == ']' || next == '}') && depth) commas[depth--] = 0;
        if ((next == '[' || next == '{') && ++depth > DEEPEST_NESTING)
            return job_fail(file->job, ETTIN_TOO_LARGE, "its JSON nests more than %d deep",
                            DEEPEST_NESTING);
        if (next == ',' && ++commas[depth] == IMPORT_MAX_NODES)
            return job_fail(file->job, ETTIN_TOO_LARGE, "one of its lists has more than %u items",
                            IMPORT_MAX_NODES);
    }
    return job_spend(file->job, (uint64_t)text.size * PARSED_BYTES);
}

static uint32_t count_of(gltf_file *file, const json_t *owner, const char *accessor) {
    return gltf_accessor_count(file, gltf_whole(file, owner, accessor, GLTF_NONE));
}

static bool is_blended(gltf_file *file, const json_t *primitive) {
    const uint32_t index = gltf_whole(file, primitive, "material", GLTF_NONE);
    const json_t *material = index == GLTF_NONE ? NULL : gltf_item(file, "materials", index);
    return strcmp(gltf_text(file, material, "alphaMode", ""), "BLEND") == 0 ||
           gltf_extension(file, material, "KHR_materials_transmission");
}

// Returns how many of its parts are blended.
static uint32_t measure_mesh(gltf_file *file, const json_t *mesh) {
    uint32_t blended = 0;
    const json_t *primitives = gltf_array(file, mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i);
        const json_t *attributes = gltf_object(file, primitive, "attributes");
        job_spend_geometry(file->job, count_of(file, attributes, "POSITION"),
                           json_object_size(attributes), count_of(file, primitive, "indices"));
        blended += is_blended(file, primitive);
    }
    return blended;
}

static void measure_animation(gltf_file *file, const json_t *animation) {
    enum { KEY_BYTES = sizeof(float) + sizeof(ettin_quat) };
    const json_t *channels = gltf_array(file, animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const uint32_t sampler =
            gltf_whole(file, json_array_get(channels, i), "sampler", GLTF_NONE);
        const json_t *keys = gltf_item_of(file, animation, "samplers", sampler);
        job_spend(file->job, count_of(file, keys, "output") * (uint64_t)KEY_BYTES);
    }
}

static void measure_nodes(gltf_file *file, const uint32_t *blended_parts) {
    enum { JOINT_BYTES = 128 };
    const json_t *nodes = gltf_array(file, file->json, "nodes");
    uint64_t total = json_array_size(nodes);
    for (size_t i = 0; job_check_node_count(file->job, total) && i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        const uint64_t instances = gltf_instance_count(file, node);
        total += instances;
        const uint32_t mesh = gltf_whole(file, node, "mesh", GLTF_NONE);
        if (mesh != GLTF_NONE || instances)
            job_spend_instances(file->job, instances ? instances : 1,
                                mesh < gltf_count(file, "meshes") ? blended_parts[mesh] : 0);
        const uint32_t skin = gltf_whole(file, node, "skin", GLTF_NONE);
        if (skin == GLTF_NONE) continue;
        const json_t *joints = gltf_array(file, gltf_item(file, "skins", skin), "joints");
        job_spend(file->job, json_array_size(joints) * (uint64_t)JOINT_BYTES);
    }
}

// Sparse accessors count: a face's many morph targets each move a few of its vertices.
static bool is_compressed(gltf_file *file) {
    const json_t *accessors = gltf_array(file, file->json, "accessors");
    for (size_t i = 0; i < json_array_size(accessors); i++)
        if (json_object_get(json_array_get(accessors, i), "sparse")) return true;
    return gltf_lists(file, "extensionsUsed", GLTF_DRACO) ||
           gltf_lists(file, "extensionsUsed", GLTF_MESHOPT);
}

bool gltf_check_limits(gltf_file *file) {
    // As a float, and then perhaps as an integer, or in a colour.
    enum { NUMBER_BYTES = 12 };
    import_job *job = file->job;
    if (is_compressed(file)) job->growth = IMPORT_GROWTH * COMPRESSION;
    uint32_t *blended_parts = job_allocate(job, gltf_count(file, "meshes"), sizeof *blended_parts);
    for (uint32_t i = 0; job_ok(job) && i < gltf_count(file, "accessors"); i++)
        job_spend(job, (uint64_t)gltf_accessor_count(file, i) * gltf_accessor_width(file, i) *
                           NUMBER_BYTES);
    for (uint32_t i = 0; job_ok(job) && i < gltf_count(file, "meshes"); i++)
        blended_parts[i] = measure_mesh(file, gltf_item(file, "meshes", i));
    for (uint32_t i = 0; job_ok(job) && i < gltf_count(file, "animations"); i++)
        measure_animation(file, gltf_item(file, "animations", i));
    measure_nodes(file, blended_parts);
    return job_ok(job);
}
