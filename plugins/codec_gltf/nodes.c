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

static ettin_node place_node(gltf_file *file, const json_t *source, uint32_t index) {
    import_job *job = file->job;
    const uint32_t parent = file->parents[index];
    const vec3d offset = gltf_key_offset(file, index);
    const ettin_node above =
        import_offset_node(job, parent == GLTF_NONE ? job->import->top : file->nodes[parent],
                           gltf_allow_for_rounding(file, parent, offset));
    const ettin_node node = make_node(file, source, above);
    const vec3d position = vec3d_sub(gltf_translation(source), offset);
    if (!job_ok(job) || (vec3d_is_zero(offset) && !import_is_far(position))) return node;

    // A sheared matrix has been split, and the position is on its first half.
    const ettin_node half = ettin_node_parent(job->scene, node);
    const ettin_node placed = half.index == above.index ? node : half;
    import_set_position(job, placed, gltf_allow_for_rounding(file, parent, position));
    return node;
}

static void add_node(gltf_file *file, node_list *made, uint32_t index, uint32_t parent) {
    const json_t *source = gltf_item(file, "nodes", index);
    if (!source) return;
    if (file->nodes[index].generation) {
        job_refuse(file->job, "nodes[%u] has two parents, or is its own ancestor", index);
        return;
    }
    file->parents[index] = parent;
    file->nodes[index] = place_node(file, source, index);
    made->indices[made->count++] = index;
}

static void add_nodes(gltf_file *file, node_list *made, const json_t *owner, const char *key,
                      uint32_t parent) {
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
        if (!is_child[i]) add_node(file, made, i, GLTF_NONE);
}

// Parents come first in the list, so each hidden branch is walked once.
static void hide_nodes(gltf_file *file, const node_list *made) {
    import_job *job = file->job;
    bool *hidden = job_allocate(job, gltf_count(file, "nodes"), sizeof *hidden);
    for (uint32_t i = 0; job_ok(job) && i < made->count; i++) {
        const uint32_t index = made->indices[i], parent = file->parents[index];
        const json_t *source =
            gltf_extension(file, gltf_item(file, "nodes", index), "KHR_node_visibility");
        const bool inherited = parent != GLTF_NONE && hidden[parent];
        hidden[index] = inherited || json_is_false(json_object_get(source, "visible"));
        if (hidden[index] && !inherited)
            job_check(job, ettin_node_set_visible(job->scene, file->nodes[index], false));
    }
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
                  GLTF_NONE);
    else
        add_parentless_nodes(file, &made, count);
    const float halfway = (GLTF_PARSED + GLTF_PLACED) / 2;
    for (uint32_t i = 0; i < made.count && job_progress(job, GLTF_PARSED, halfway, i, count); i++)
        add_nodes(file, &made, gltf_item(file, "nodes", made.indices[i]), "children",
                  made.indices[i]);
    if (!has_scene && made.count < count) return job_refuse(job, "its nodes form a cycle");

    // Only now do all of a skin's joints exist.
    for (uint32_t i = 0; i < made.count && job_progress(job, halfway, GLTF_PLACED, i, made.count);
         i++)
        gltf_attach(file, gltf_item(file, "nodes", made.indices[i]), file->nodes[made.indices[i]]);
    hide_nodes(file, &made);
    if (gltf_count(file, "scenes") > 1) job_leave_out(job, "all but its default scene");
    return job_ok(job);
}
