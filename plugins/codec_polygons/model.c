// Fills the lists of a model.
#include "model.h"

#include "importing/utf8.h"

#include <string.h>

bool list_grow(import_job *job, void *address, uint32_t *capacity, size_t needed, size_t size) {
    return job_spend(job, (uint64_t)(needed > *capacity * 2ULL ? needed : *capacity) * size) &&
           job_check(job, ettin_grow(job->root, address, capacity, needed, size));
}

uint32_t enter_number(import_job *job, ettin_table *table, uint64_t hash, uint32_t number) {
    const ettin_status status = ettin_table_reserve(job->root, table, number);
    if (status == ETTIN_OK) ettin_table_add(table, hash, number);
    return job_check(job, status) ? number : 0;
}

polygon_model model_begin(import_job *job) {
    polygon_model model = {.job = job};
    LIST_ADD(job, model.positions, (vec3d){0});
    LIST_ADD(job, model.uvs, (ettin_vec2){0});
    LIST_ADD(job, model.normals, (ettin_vec3){0});
    LIST_ADD(job, model.colors, (ettin_color){1, 1, 1, 1});
    LIST_ADD(job, model.materials, PLAIN_MATERIAL(NULL));
    model_add_object(&model, "", true);
    return model;
}

void model_release_geometry(polygon_model *model) {
    void *const lists[] = {model->positions.items, model->uvs.items,     model->normals.items,
                           model->colors.items,    model->corners.items, model->faces.items,
                           model->runs.items,      model->objects.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++) ettin_free(model->job->root, lists[i]);
    *model = (polygon_model){.job = model->job, .materials = model->materials};
}

const char *copy_name(import_job *job, const char *name) {
    const uint8_t *from = (const uint8_t *)name;
    const bool widens = !is_utf8(name);
    uint8_t *copy = job_allocate(job, strlen(name) + 1, 1U + widens);
    for (uint8_t *to = copy; copy && *from; from++) {
        const bool is_wide = widens && *from >= 0x80;
        if (is_wide) *to++ = 0xC0 | *from >> 6;
        *to++ = is_wide ? *from & 0xBF : *from;
    }
    return (const char *)copy;
}

void model_add_object(polygon_model *model, const char *name, bool is_group) {
    import_job *job = model->job;
    const char *copy = copy_name(job, *name ? name : path_file_name(job->path));
    if (copy && job_spend_text(job, copy) && job_check_node_count(job, model->objects.count))
        LIST_ADD(job, model->objects, (model_object){copy, is_group});
}

void model_close_face(polygon_model *model, ettin_topology topology) {
    import_job *job = model->job;
    const model_face face = {model->closed_corners, model->corners.count - model->closed_corners,
                             model->smoothing_group};
    if (!face.corner_count || !job_ok(job)) return;
    if (face.corner_count == 2 && topology == ETTIN_TRIANGLES) topology = ETTIN_LINES;
    if (face.corner_count == 1) topology = ETTIN_POINTS;
    model->closed_corners = model->corners.count;

    const model_run run = {model->objects.count - 1, model->material, topology, model->faces.count};
    const bool continues = model->runs.count && same_submesh(&LIST_LAST(model->runs), &run);
    if ((continues || LIST_ADD(job, model->runs, run)) && LIST_ADD(job, model->faces, face))
        LIST_LAST(model->runs).face_count++;
}

void model_add_cloud(polygon_model *model) {
    const uint32_t count = model->positions.count;
    for (uint32_t i = 1; i < count && job_ok(model->job); i++)
        if (vec3d_is_finite(model->positions.items[i]))
            LIST_ADD(model->job, model->corners,
                     (model_corner){i, model->uvs.count == count ? i : 0,
                                    model->normals.count == count ? i : 0,
                                    i < model->colors.count ? i : 0});
    model_close_face(model, ETTIN_POINTS);
}

void model_scale_colors(polygon_model *model) {
    ettin_color *colors = model->colors.items;
    float most = 0;
    for (uint32_t i = 1; i < model->colors.count; i++)
        most = fmaxf(fmaxf(most, colors[i].r), fmaxf(colors[i].g, colors[i].b));
    for (uint32_t i = 1; most >= 2 && i < model->colors.count; i++)
        colors[i] = (ettin_color){colors[i].r / 255, colors[i].g / 255, colors[i].b / 255,
                                  colors[i].a > 1 ? colors[i].a / 255 : colors[i].a};
}

bool model_progress(polygon_model *model, size_t step, size_t bytes_done, size_t bytes) {
    enum { STEPS_PER_REPORT = 4096, SHARES = 1000 };
    if (step % STEPS_PER_REPORT) return job_ok(model->job);
    return job_progress(model->job, 0, MODEL_READ, (size_t)((uint64_t)bytes_done * SHARES / bytes),
                        SHARES);
}
