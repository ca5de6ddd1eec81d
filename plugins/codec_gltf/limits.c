// Adds up what a file would unfold into, so that one past the limits is refused before any work.
#include "gltf.h"

// jansson parses by recursion. glTF itself nests about eight deep.
enum { DEEPEST_NESTING = 128 };
// About what a node and its entity take.
enum { INSTANCE_BYTES = 200 };

// The place of the quote that ends the string, or the text's size.
static size_t skip_string(gltf_span text, size_t at) {
    while (++at < text.size && text.data[at] != '"') at += text.data[at] == '\\';
    return at;
}

// Parsing is slow and takes ten times the text's memory, so this looks at the text itself.
bool gltf_check_text_limits(gltf_file *file, gltf_span text) {
    if (text.size > IMPORT_MAX_TEXT_BYTES)
        return job_fail(file->job, ETTIN_TOO_LARGE, "its JSON is longer than %zu bytes",
                        IMPORT_MAX_TEXT_BYTES);
    uint32_t commas[DEEPEST_NESTING + 1] = {0};
    uint32_t depth = 0;
    for (size_t at = 0; at < text.size; at++) {
        const uint8_t next = text.data[at];
        if (next == '"') at = skip_string(text, at);
        if ((next == ']' || next == '}') && depth) commas[depth--] = 0;
        if ((next == '[' || next == '{') && ++depth > DEEPEST_NESTING)
            return job_fail(file->job, ETTIN_TOO_LARGE, "its JSON nests more than %d deep",
                            DEEPEST_NESTING);
        if (next == ',' && ++commas[depth] == IMPORT_MAX_NODES)
            return job_fail(file->job, ETTIN_TOO_LARGE, "one of its lists has more than %u items",
                            IMPORT_MAX_NODES);
    }
    return true;
}

static uint32_t count_of(gltf_file *file, const json_t *owner, const char *accessor) {
    return gltf_accessor_count(file, gltf_whole(file, owner, accessor, GLTF_NONE));
}

static void measure_mesh(gltf_file *file, const json_t *mesh) {
    const json_t *primitives = gltf_array(file, mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i);
        const json_t *attributes = gltf_object(file, primitive, "attributes");
        job_spend_geometry(file->job, count_of(file, attributes, "POSITION"),
                           json_object_size(attributes), count_of(file, primitive, "indices"));
    }
}

static void measure_animation(gltf_file *file, const json_t *animation) {
    const json_t *channels = gltf_array(file, animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const uint32_t sampler =
            gltf_whole(file, json_array_get(channels, i), "sampler", GLTF_NONE);
        const json_t *keys = gltf_item_of(file, animation, "samplers", sampler);
        job_spend(file->job, count_of(file, keys, "output") * (uint64_t)sizeof(ettin_quat));
    }
}

static void measure_nodes(gltf_file *file) {
    const json_t *nodes = gltf_array(file, file->json, "nodes");
    uint64_t total = json_array_size(nodes);
    for (size_t i = 0; job_check_node_count(file->job, total) && i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        const uint64_t instances = gltf_instance_count(file, node);
        total += instances;
        job_spend(file->job, instances * INSTANCE_BYTES);
        const uint32_t skin = gltf_whole(file, node, "skin", GLTF_NONE);
        if (skin == GLTF_NONE) continue;
        const json_t *joints = gltf_array(file, gltf_item(file, "skins", skin), "joints");
        job_spend(file->job, json_array_size(joints) * (uint64_t)sizeof(ettin_transform));
    }
}

bool gltf_check_limits(gltf_file *file) {
    import_job *job = file->job;
    for (uint32_t i = 0; job_ok(job) && i < gltf_count(file, "accessors"); i++)
        job_spend(job, (uint64_t)gltf_accessor_count(file, i) * gltf_accessor_width(file, i) *
                           sizeof(float));
    for (uint32_t i = 0; job_ok(job) && i < gltf_count(file, "meshes"); i++)
        measure_mesh(file, gltf_item(file, "meshes", i));
    for (uint32_t i = 0; job_ok(job) && i < gltf_count(file, "animations"); i++)
        measure_animation(file, gltf_item(file, "animations", i));
    measure_nodes(file);
    return job_ok(job);
}
