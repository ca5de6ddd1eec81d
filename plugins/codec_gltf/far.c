// Nodes and keys in map coordinates, which the JSON holds as doubles.
#include "gltf.h"

enum { MOST_ANCESTORS = 64 };

// The members have been checked.
static vec3d read_three(const json_t *array, size_t first, double fallback) {
    if (!array) return vec3d_make(fallback, fallback, fallback);
    return vec3d_make(json_number_value(json_array_get(array, first)),
                      json_number_value(json_array_get(array, first + 1)),
                      json_number_value(json_array_get(array, first + 2)));
}

vec3d gltf_translation(const json_t *node) {
    const json_t *matrix = json_object_get(node, "matrix");
    return matrix ? read_three(matrix, 12, 0)
                  : read_three(json_object_get(node, "translation"), 0, 0);
}

static vec3d carry_up(const json_t *node, vec3d v) {
    const json_t *matrix = json_object_get(node, "matrix");
    if (matrix) {
        const vec3d x = vec3d_scale(read_three(matrix, 0, 0), v.x);
        const vec3d xy = vec3d_add_scaled(x, read_three(matrix, 4, 0), v.y);
        return vec3d_add_scaled(xy, read_three(matrix, 8, 0), v.z);
    }
    const json_t *rotation = json_object_get(node, "rotation");
    return vec3d_rotate(vec3d_multiply(v, read_three(json_object_get(node, "scale"), 0, 1)),
                        read_three(rotation, 0, 0), json_number_value(json_array_get(rotation, 3)));
}

static vec3d carry_down(const ettin_scene *scene, ettin_node node, vec3d v) {
    const ettin_quat q = ettin_node_pose(scene, node).orientation;
    const vec3d scale = vec3d_from(ettin_node_scale(scene, node));
    return vec3d_multiply(vec3d_rotate(v, vec3d_make(q.x, q.y, q.z), -q.w),
                          vec3d_make(1 / scale.x, 1 / scale.y, 1 / scale.z));
}

// Rounding a rotation or a scale to floats moves what is millions of metres off by decimetres. So
// the position goes up through the file's ancestors, and comes back down through ours.
vec3d gltf_allow_for_rounding(gltf_file *file, uint32_t parent, vec3d position) {
    if (parent == GLTF_NONE || !import_is_far(position)) return position;
    const ettin_scene *scene = file->job->scene;
    ettin_node ancestors[MOST_ANCESTORS];
    uint32_t count = 0;
    for (ettin_node node = file->nodes[parent]; node.generation;
         node = ettin_node_parent(scene, node)) {
        if (count == MOST_ANCESTORS) return position;
        ancestors[count++] = node;
    }
    vec3d carried = position;
    for (uint32_t above = parent; above != GLTF_NONE; above = file->parents[above])
        carried = carry_up(gltf_item(file, "nodes", above), carried);
    while (count) carried = carry_down(scene, ancestors[--count], carried);
    // Past a scale of zero there is no way back.
    return vec3d_length(vec3d_sub(carried, position)) < 1e-3 * vec3d_length(position) ? carried
                                                                                      : position;
}

static vec3d *key_offset(gltf_file *file, uint32_t node) {
    if (!file->key_offsets)
        file->key_offsets = job_allocate(file->job, gltf_count(file, "nodes"), sizeof(vec3d));
    return file->key_offsets ? &file->key_offsets[node] : NULL;
}

vec3d gltf_key_offset(const gltf_file *file, uint32_t node) {
    return file->key_offsets ? file->key_offsets[node] : vec3d_make(0, 0, 0);
}

static bool is_tangent(const ettin_track *track, size_t value) {
    return track->interpolation == ETTIN_CUBIC_SPLINE && value % 3 != 1;
}

void gltf_note_keys(gltf_file *file, uint32_t node, const ettin_track *track) {
    const ettin_vec3 *values = (const ettin_vec3 *)track->values;
    point_spread spread = {0};
    for (size_t i = 0; values && i < gltf_value_count(track) && spread.count < 16; i++)
        if (!is_tangent(track, i)) spread_add(&spread, vec3d_from(values[i]));
    const vec3d offset = spread_offset(spread, IMPORT_VERY_FAR);
    if (!vec3d_is_zero(offset) && key_offset(file, node)) *key_offset(file, node) = offset;
}

void gltf_offset_keys(gltf_file *file, uint32_t node, ettin_track *track) {
    const vec3d offset = gltf_key_offset(file, node);
    if (vec3d_is_zero(offset)) return;
    const ettin_vec3 *values = (const ettin_vec3 *)track->values;
    job_spend(file->job, gltf_value_count(track) * sizeof *values);
    ettin_vec3 *moved = job_allocate(file->job, gltf_value_count(track), sizeof *moved);
    for (size_t i = 0; moved && i < gltf_value_count(track); i++)
        moved[i] = is_tangent(track, i) ? values[i]
                                        : vec3d_round(vec3d_sub(vec3d_from(values[i]), offset));
    track->values = (const float *)moved;
}
