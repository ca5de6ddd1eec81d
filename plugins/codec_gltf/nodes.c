// Builds the default scene's hierarchy, breadth first, so that its depth costs no stack.
#include "gltf.h"

#include "importing/placement.h"

// The nodes that have been made, in order. Those not yet visited are the queue.
typedef struct {
    uint32_t *indices;
    uint32_t count;
} node_list;

static ettin_node make_node(gltf_file *file, const json_t *source, ettin_node parent) {
    ettin_node_desc desc = {
        .parent = parent, .name = gltf_text(file, source, "name", ""), .scale = {1, 1, 1}};
    ettin_mat4 matrix;
    if (gltf_numbers(file, source, "matrix", &matrix, sizeof matrix))
        return import_matrix_node(file->job, parent, desc.name, gltf_to_transform(&matrix));
    gltf_numbers(file, source, "translation", &desc.position, sizeof desc.position);
    gltf_numbers(file, source, "rotation", &desc.orientation, sizeof desc.orientation);
    gltf_numbers(file, source, "scale", &desc.scale, sizeof desc.scale);
    return import_node(file->job, desc);
}

static void add_node(gltf_file *file, node_list *made, uint32_t index, ettin_node parent) {
    const json_t *source = gltf_item(file, "nodes", index);
    if (!source) return;
    if (file->nodes[index].generation) {
        job_refuse(file->job, "nodes[%u] has two parents, or is its own ancestor", index);
        return;
    }
    file->nodes[index] = make_node(file, source, parent);
    made->indices[made->count++] = index;
}

static void add_nodes(gltf_file *file, node_list *made, const json_t *owner, const char *key,
                      ettin_node parent) {
    const json_t *indices = gltf_array(file, owner, key);
    for (size_t i = 0; job_ok(file->job) && i < json_array_size(indices); i++)
        add_node(file, made, gltf_to_index(file, json_array_get(indices, i), key), parent);
}

// For a file that lists no scene.
static void add_parentless_nodes(gltf_file *file, node_list *made, size_t count) {
    bool *is_child = job_allocate(file->job, count, sizeof *is_child);
    for (uint32_t i = 0; job_ok(file->job) && i < count; i++) {
        const json_t *children = gltf_array(file, gltf_item(file, "nodes", i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            const uint32_t child = gltf_to_index(file, json_array_get(children, j), "children");
            if (gltf_item(file, "nodes", child)) is_child[child] = true;
        }
    }
    for (uint32_t i = 0; job_ok(file->job) && i < count; i++)
        if (!is_child[i]) add_node(file, made, i, file->job->import->top);
}

bool gltf_place_nodes(gltf_file *file) {
    import_job *job = file->job;
    const size_t count = gltf_count(file, "nodes");
    const uint32_t scene = gltf_whole(file, file->json, "scene", GLTF_NONE);
    const bool has_scene = scene != GLTF_NONE || gltf_count(file, "scenes");
    node_list made = {.indices = job_allocate(job, count, sizeof *made.indices)};
    if (!made.indices) return false;

    if (has_scene)
        add_nodes(file, &made, gltf_item(file, "scenes", scene == GLTF_NONE ? 0 : scene), "nodes",
                  job->import->top);
    else
        add_parentless_nodes(file, &made, count);
    const float halfway = (GLTF_PARSED + GLTF_PLACED) / 2;
    for (uint32_t i = 0; i < made.count && job_progress(job, GLTF_PARSED, halfway, i, count); i++)
        add_nodes(file, &made, gltf_item(file, "nodes", made.indices[i]), "children",
                  file->nodes[made.indices[i]]);
    if (!has_scene && made.count < count) return job_refuse(job, "its nodes form a cycle");

    // Only now do all of a skin's joints exist.
    for (uint32_t i = 0; i < made.count && job_progress(job, halfway, GLTF_PLACED, i, made.count);
         i++)
        gltf_attach(file, gltf_item(file, "nodes", made.indices[i]), file->nodes[made.indices[i]]);
    return job_ok(job);
}
