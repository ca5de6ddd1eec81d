// Morph targets, and the weights that a mesh or a node gives them.
#include "gltf.h"

#include <string.h>

uint32_t gltf_target_count(gltf_file *file, const json_t *mesh) {
    const json_t *primitives = gltf_array(file, mesh, "primitives");
    size_t most = 0;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const size_t count =
            json_array_size(gltf_array(file, json_array_get(primitives, i), "targets"));
        if (count > most) most = count;
    }
    return (uint32_t)most;
}

// NULL if the owner has none. Those that it lacks are zero.
static const float *read_weights(gltf_file *file, const json_t *owner, uint32_t count) {
    const json_t *source = gltf_array(file, owner, "weights");
    float *weights = source ? job_allocate(file->job, count, sizeof *weights) : NULL;
    for (size_t i = 0; weights && i < count && i < json_array_size(source); i++)
        weights[i] = gltf_to_float(file, json_array_get(source, i), "weights");
    return weights;
}

// The specification has no place for names, but notes that most writers put them here.
static const char *const *read_names(gltf_file *file, const json_t *mesh, uint32_t count) {
    const char *text =
        json_string_value(json_object_get(json_object_get(mesh, "extras"), "targetNames"));
    if (!text) return NULL;
    const gltf_span span = {(const uint8_t *)text, strlen(text)};
    json_error_t error;
    json_t *list = gltf_check_text_limits(file, span) ? gltf_parse(file, span, &error) : NULL;
    const char **names = (const char **)job_allocate(file->job, count, sizeof *names);
    for (uint32_t i = 0; names && i < count; i++) {
        const char *name = json_string_value(json_array_get(list, i));
        names[i] = name ? job_format(file->job, "%s", name) : "";
    }
    json_decref(list);
    return names;
}

void gltf_describe_morphs(gltf_file *file, const json_t *mesh, uint32_t count,
                          mesh_builder *builder) {
    if (!count) return;
    if (count > ETTIN_MAX_MORPHS) {
        job_leave_out(file->job, "morph targets past the first %d", ETTIN_MAX_MORPHS);
        count = ETTIN_MAX_MORPHS;
    }
    builder->morph_count = count;
    builder->morph_weights = read_weights(file, mesh, count);
    builder->morph_names = read_names(file, mesh, count);
}

static ettin_morph read_target(gltf_file *file, json_t *target, ettin_submesh *part) {
    for (void *each = json_object_iter(target); each; each = json_object_iter_next(target, each)) {
        const char *name = json_object_iter_key(each);
        // Without them the renderer derives tangents from the surface, wherever that has moved.
        if (strcmp(name, "TANGENT") == 0)
            part->tangents = NULL;
        else if (strcmp(name, "POSITION") != 0 && strcmp(name, "NORMAL") != 0)
            job_leave_out(file->job, "the morphing of %s", name);
    }
    const uint32_t count = part->vertex_count;
    return (ettin_morph){gltf_attribute(file, target, "POSITION", 3, count),
                         part->normals ? gltf_attribute(file, target, "NORMAL", 3, count) : NULL};
}

void gltf_read_morphs(gltf_file *file, const json_t *primitive, uint32_t count,
                      ettin_submesh *part) {
    const size_t own_count = json_array_size(gltf_array(file, primitive, "targets"));
    if (!own_count) return;
    ettin_morph *morphs = job_allocate(file->job, count, sizeof *morphs);
    for (uint32_t i = 0; job_ok(file->job) && i < count && i < own_count; i++)
        morphs[i] = read_target(file, gltf_item_of(file, primitive, "targets", i), part);
    part->morphs = morphs;
    job_spend_submesh(file->job, part, count);
}

void gltf_set_weights(gltf_file *file, const json_t *node, ettin_object entity) {
    import_job *job = file->job;
    if (!job_ok(job) || !json_object_get(node, "weights")) return;
    const uint32_t count = ettin_entity_morph_weights(job->scene, entity, NULL, 0);
    // Once here, once in the load's own scene, and once in the copy.
    job_spend(job, 3 * (uint64_t)count * sizeof(float));
    const float *weights = count ? read_weights(file, node, count) : NULL;
    if (weights && job_ok(job))
        job_check(job, ettin_entity_set_morph_weights(job->scene, entity, weights, count));
}
