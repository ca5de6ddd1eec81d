// Makes the normals that a file leaves out.
#include "normals.h"

#include "polygon.h"

// Each has a normal of its own, after those of the file.
typedef struct {
    polygon_model *model;
    LIST(uint64_t) keys; // a position, and a smoothing group
    ettin_table by_key;
} smooth_points;

// From 1; or 0 if the job fails.
static uint32_t find_point(smooth_points *points, uint64_t key) {
    import_job *job = points->model->job;
    ettin_table *table = &points->by_key;
    const uint32_t next = points->keys.count + 1;
    if (!LIST_RESERVE(job, points->keys, next) || !points->keys.items) return 0;
    const uint64_t hash = ettin_hash_mix(0, key);
    for (uint32_t n = ettin_table_first(table, hash); n; n = ettin_table_next(table, n))
        if (points->keys.items[n - 1] == key) return n;
    if (!LIST_ADD(job, points->model->normals, (ettin_vec3){0})) return 0;
    points->keys.items[points->keys.count++] = key;
    return enter_number(job, table, hash, next);
}

static double angle_at(const polygon_model *model, model_face face, uint32_t corner) {
    const uint32_t first = face.first_corner;
    const uint32_t count = face.corner_count;
    const vec3d here = model_position(model, first + corner);
    const vec3d a = vec3d_sub(model_position(model, first + (corner + 1) % count), here);
    const vec3d b = vec3d_sub(model_position(model, first + (corner + count - 1) % count), here);
    return atan2(vec3d_length(vec3d_cross(a, b)), vec3d_dot(a, b));
}

// Weighing each face by its angle makes the sum independent of how the surface was cut up
// (Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets", 1998).
static void add_face(smooth_points *points, model_face face, uint32_t last_given) {
    polygon_model *model = points->model;
    const vec3d normal = polygon_normal(model, face);
    for (uint32_t i = 0; i < face.corner_count; i++) {
        model_corner *corner = &model->corners.items[face.first_corner + i];
        if (corner->normal) continue;
        const uint32_t point =
            find_point(points, (uint64_t)face.smoothing_group << 32 | corner->position);
        if (!point) return;
        corner->normal = last_given + point;
        ettin_vec3 *sum = &model->normals.items[corner->normal];
        *sum = vec3d_round(vec3d_add_scaled(vec3d_from(*sum), normal, angle_at(model, face, i)));
    }
}

static void normalize_from(polygon_model *model, uint32_t first) {
    ettin_vec3 *normals = model->normals.items;
    bool are_sound = true;
    for (uint32_t i = first; i < model->normals.count; i++) {
        const vec3d unit = vec3d_normalize(vec3d_from(normals[i]));
        normals[i] = vec3d_is_finite(unit) ? vec3d_round(unit) : (ettin_vec3){0};
        are_sound &= !vec3d_is_zero(vec3d_from(normals[i]));
    }
    for (uint32_t i = 0; !are_sound && i < model->corners.count; i++) {
        model_corner *corner = &model->corners.items[i];
        if (vec3d_is_zero(vec3d_from(normals[corner->normal]))) corner->normal = 0;
    }
}

void smooth_normals(polygon_model *model) {
    const uint32_t given = model->normals.count;
    normalize_from(model, 1);
    smooth_points points = {.model = model};
    for (uint32_t i = 0; i < model->runs.count; i++) {
        const model_run run = model->runs.items[i];
        const model_face *faces = &model->faces.items[run.first_face];
        for (uint32_t j = 0; run.topology == ETTIN_TRIANGLES && j < run.face_count; j++)
            if (faces[j].smoothing_group && job_ok(model->job))
                add_face(&points, faces[j], given - 1);
    }
    normalize_from(model, given);
    ettin_free(model->job->root, points.keys.items);
    ettin_table_release(model->job->root, &points.by_key);
}

void flatten_normals(polygon_model *model, model_face face) {
    uint32_t own = 0;
    for (uint32_t i = 0; i < face.corner_count; i++) {
        model_corner *corner = &model->corners.items[face.first_corner + i];
        if (corner->normal) continue;
        if (!own) {
            const vec3d normal = polygon_normal(model, face);
            if (!LIST_ADD(model->job, model->normals,
                          vec3d_is_zero(normal) ? (ettin_vec3){0, 1, 0} : vec3d_round(normal)))
                return;
            own = model->normals.count - 1;
        }
        corner->normal = own;
    }
}
