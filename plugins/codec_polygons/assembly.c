// Makes a node and an entity of each of a model's objects, with a submesh for each material.
#include "assembly.h"

#include "normals.h"
#include "polygon.h"

#include "importing/mesh_builder.h"
#include "importing/placement.h"
#include "importing/shading.h"

#include <float.h>
#include <stdlib.h>

typedef struct {
    polygon_model *model;
    import_job *job;
    vec3d offset; // taken off every position
    triangulator cutter;
    // Of the submesh in hand.
    LIST(uint32_t) indices;  // of corners at first, and then of vertices
    LIST(uint32_t) vertices; // the corner that each was made from
    // Most positions have one vertex, which is found here by the position. It counts from 1.
    uint32_t *first_vertices;
    ettin_table other_vertices;
    float linear_bytes[256];
} assembly;

static bool fits_floats(vec3d point) {
    return fabs(point.x) <= FLT_MAX && fabs(point.y) <= FLT_MAX && fabs(point.z) <= FLT_MAX;
}

// Returns the offset of a model in map coordinates.
static vec3d check_corners(polygon_model *model) {
    import_job *job = model->job;
    point_spread spread = {0};
    bool lacks_attributes = false;
    for (uint32_t i = 0; i < model->corners.count && job_ok(job); i++) {
        model_corner *corner = &model->corners.items[i];
        if (corner->position >= model->positions.count)
            job_refuse(job, "a face uses vertex %u, counting from 1, but there are only %u",
                       corner->position, model->positions.count - 1);
        else if (!fits_floats(model_position(model, i)))
            job_refuse(job, "vertex %u, counting from 1, is not finite", corner->position);
        else
            spread_add(&spread, model_position(model, i));
        if (corner->uv >= model->uvs.count) corner->uv = 0, lacks_attributes = true;
        if (corner->normal >= model->normals.count) corner->normal = 0, lacks_attributes = true;
        if (corner->color >= model->colors.count) corner->color = 0;
    }
    if (lacks_attributes)
        job_leave_out(job, "normals or texture coordinates that faces use but the file lacks");
    return spread_offset(spread, IMPORT_FAR);
}

// All that a vertex has but its position.
typedef struct {
    ettin_vec2 uv;
    ettin_vec3 normal;
    ettin_color color;
} vertex_looks;

static vertex_looks looks_of(const polygon_model *model, const model_corner *corner) {
    return (vertex_looks){model->uvs.items[corner->uv], model->normals.items[corner->normal],
                          model->colors.items[corner->color]};
}

static bool is_made_from(const assembly *self, uint32_t vertex, const model_corner *corner) {
    const model_corner *source = &self->model->corners.items[self->vertices.items[vertex - 1]];
    if (memcmp(source, corner, sizeof *corner) == 0) return true;
    const vertex_looks a = looks_of(self->model, source);
    const vertex_looks b = looks_of(self->model, corner);
    // NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): by bits, as hashed
    return source->position == corner->position && memcmp(&a, &b, sizeof a) == 0;
}

// From 1; or 0 if the job fails.
static uint32_t find_vertex(assembly *self, uint32_t corner_number) {
    const model_corner *corner = &self->model->corners.items[corner_number];
    uint32_t *first = &self->first_vertices[corner->position];
    if (!*first && LIST_ADD(self->job, self->vertices, corner_number))
        return *first = self->vertices.count;
    if (!*first || is_made_from(self, *first, corner)) return *first;

    ettin_table *table = &self->other_vertices;
    const vertex_looks looks = looks_of(self->model, corner);
    const uint64_t hash = ettin_hash_mix(ettin_hash_bytes(&looks, sizeof looks), corner->position);
    for (uint32_t n = ettin_table_first(table, hash); n; n = ettin_table_next(table, n))
        if (is_made_from(self, n, corner)) return n;
    if (!LIST_ADD(self->job, self->vertices, corner_number)) return 0;
    return enter_number(self->job, table, hash, self->vertices.count);
}

static void weld(assembly *self) {
    self->vertices.count = 0;
    for (uint32_t i = 0; i < self->indices.count && job_ok(self->job); i++)
        self->indices.items[i] = find_vertex(self, self->indices.items[i]) - 1;
    for (uint32_t i = 0; i < self->vertices.count; i++)
        self->first_vertices[self->model->corners.items[self->vertices.items[i]].position] = 0;
    ettin_table_release(self->job->root, &self->other_vertices);
}

static void list_face(assembly *self, model_face face, ettin_topology topology) {
    const size_t corners = face.corner_count;
    const size_t count = topology == ETTIN_TRIANGLES ? (corners - 2) * 3
                         : topology == ETTIN_LINES   ? (corners - 1) * 2
                                                     : corners;
    if (!LIST_RESERVE(self->job, self->indices, self->indices.count + count)) return;
    uint32_t *indices = self->indices.items + self->indices.count;
    if (topology == ETTIN_TRIANGLES && !triangulate(&self->cutter, face, indices)) return;
    for (uint32_t i = 0; topology != ETTIN_TRIANGLES && i < count; i++)
        indices[i] = face.first_corner + (topology == ETTIN_LINES ? (i + 1) / 2 : i);
    self->indices.count += (uint32_t)count;
}

typedef struct {
    bool uvs, normals, colors;
} attribute_set;

// Those that any corner has.
static attribute_set find_attributes(const assembly *self) {
    attribute_set used = {0};
    for (uint32_t i = 0; i < self->indices.count; i++) {
        const model_corner corner = self->model->corners.items[self->indices.items[i]];
        used.uvs |= corner.uv != 0;
        used.normals |= corner.normal != 0;
        used.colors |= corner.color != 0;
    }
    return used;
}

static float linear_share(const assembly *self, float srgb) {
    const float share = clamp_share(srgb);
    const int byte = (int)lrintf(share * 255);
    return (float)byte / 255 == share ? self->linear_bytes[byte]
                                      : color_from_srgb((ettin_color){share}).r;
}

static ettin_vec2 place_uv(ettin_vec2 uv, const model_material *material) {
    const ettin_vec2 placed = {uv.x * material->uv_scale.x + material->uv_offset.x,
                               1 - (uv.y * material->uv_scale.y + material->uv_offset.y)};
    return isfinite(placed.x) && isfinite(placed.y) ? placed : (ettin_vec2){0};
}

static void add_part(assembly *self, mesh_builder *builder, const model_run *run,
                     attribute_set used) {
    import_job *job = self->job;
    const polygon_model *model = self->model;
    const model_material *material = &model->materials.items[run->material];
    const uint32_t count = self->vertices.count;
    if (!job_spend_geometry(job, count, 1U + used.uvs + used.normals + used.colors,
                            self->indices.count))
        return;
    import_pool *pool = &builder->memory;
    ettin_vec3 *positions = pool_allocate(job, pool, count, sizeof *positions);
    ettin_vec3 *normals = used.normals ? pool_allocate(job, pool, count, sizeof *normals) : NULL;
    ettin_vec2 *uvs = used.uvs ? pool_allocate(job, pool, count, sizeof *uvs) : NULL;
    ettin_color *colors = used.colors ? pool_allocate(job, pool, count, sizeof *colors) : NULL;
    if (!positions || !job_ok(job)) return;

    for (uint32_t i = 0; i < count; i++) {
        const uint32_t corner = self->vertices.items[i];
        const vertex_looks looks = looks_of(model, &model->corners.items[corner]);
        positions[i] = vec3d_round(vec3d_sub(model_position(model, corner), self->offset));
        if (normals) normals[i] = model->corners.items[corner].normal ? looks.normal : unit_axes[1];
        if (uvs) uvs[i] = place_uv(looks.uv, material);
        if (colors)
            colors[i] =
                (ettin_color){linear_share(self, looks.color.r), linear_share(self, looks.color.g),
                              linear_share(self, looks.color.b), clamp_share(looks.color.a)};
    }
    static const import_primitive primitives[] = {[ETTIN_TRIANGLES] = IMPORT_TRIANGLES,
                                                  [ETTIN_LINES] = IMPORT_LINES,
                                                  [ETTIN_POINTS] = IMPORT_POINTS};
    mesh_builder_add(builder, primitives[run->topology],
                     (ettin_submesh){.vertex_count = count,
                                     .index_count = self->indices.count,
                                     .positions = positions,
                                     .normals = normals,
                                     .uvs = uvs,
                                     .colors = colors,
                                     .indices = self->indices.items,
                                     .material = material->material});
}

// Takes the runs that belong with the first, and returns the one after them.
static const model_run *add_submesh(assembly *self, mesh_builder *builder, const model_run *first) {
    polygon_model *model = self->model;
    const model_run *end = first;
    self->indices.count = 0;
    for (; end <= &LIST_LAST(model->runs) && same_submesh(first, end); end++)
        for (uint32_t i = 0; i < end->face_count && job_ok(self->job); i++)
            list_face(self, model->faces.items[end->first_face + i], first->topology);

    const attribute_set used = find_attributes(self);
    if (used.normals && first->topology == ETTIN_TRIANGLES)
        for (const model_run *run = first; run < end; run++)
            for (uint32_t i = 0; i < run->face_count; i++)
                flatten_normals(model, model->faces.items[run->first_face + i]);
    weld(self);
    add_part(self, builder, first, used);
    return end;
}

static const model_run *add_entity(assembly *self, ettin_node node, const model_run *run) {
    import_job *job = self->job;
    const uint32_t object = run->object;
    mesh_builder builder = {.job = job, .name = self->model->objects.items[object].name};
    while (job_ok(job) && run <= &LIST_LAST(self->model->runs) && run->object == object)
        run = add_submesh(self, &builder, run);
    ettin_mesh *mesh = mesh_builder_finish(&builder);
    if (!mesh) return run;
    const ettin_object entity = ettin_entity_create(job->scene, node, mesh, NULL);
    if (job_made(job, entity.generation)) import_spend_entity(job, entity);
    return run;
}

static void add_objects(assembly *self) {
    import_job *job = self->job;
    const polygon_model *model = self->model;
    const ettin_node top = job->import->top;
    ettin_node holder = top;
    const model_run *run = model->runs.items;
    const uint32_t count = model->objects.count;
    for (uint32_t i = 0; i < count && job_progress(job, MODEL_READ, MODEL_ASSEMBLED, i, count);
         i++) {
        const model_object object = model->objects.items[i];
        const bool has_faces = run <= &LIST_LAST(model->runs) && run->object == i;
        if (object.is_group && !has_faces) continue;
        const ettin_node node =
            import_node(job, (ettin_node_desc){.parent = object.is_group ? holder : top,
                                               .name = object.name,
                                               .scale = {1, 1, 1}});
        if (!object.is_group) holder = node;
        if (has_faces) run = add_entity(self, node, run);
    }
    if (!vec3d_is_zero(self->offset)) import_set_position(job, top, self->offset);
}

static int compare_runs(const void *left, const void *right) {
    const model_run *a = left;
    const model_run *b = right;
    if (a->object != b->object) return a->object < b->object ? -1 : 1;
    if (a->material != b->material) return a->material < b->material ? -1 : 1;
    if (a->topology != b->topology) return a->topology < b->topology ? -1 : 1;
    return (a->first_face > b->first_face) - (a->first_face < b->first_face);
}

void assemble_model(polygon_model *model) {
    import_job *job = model->job;
    if (!model->runs.count) {
        job_refuse(job, "it holds no model");
        return;
    }
    assembly self = {.model = model, .job = job, .cutter.model = model};
    self.offset = check_corners(model);
    if (!job_ok(job)) return;
    smooth_normals(model);
    qsort(model->runs.items, model->runs.count, sizeof *model->runs.items, compare_runs);
    for (size_t i = 0; i < COUNT_OF(self.linear_bytes); i++)
        self.linear_bytes[i] = color_from_srgb((ettin_color){(float)i / 255}).r;
    self.first_vertices = job_allocate(job, model->positions.count, sizeof *self.first_vertices);
    if (self.first_vertices) add_objects(&self);
    ettin_free(job->root, self.indices.items);
    ettin_free(job->root, self.vertices.items);
    triangulator_release(&self.cutter);
}
