// Makes the nodes that a file describes, and what they carry.
#include "importing/placement.h"

#include <math.h>
#include <stdio.h>

// The cosine between two axes below which they count as square. Files round to about six digits.
#define SHEAR_TOLERANCE 1e-4

const ettin_vec3 unit_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

ettin_node import_node(import_job *job, ettin_node_desc desc) {
    if (!job_ok(job)) return (ettin_node){0};
    desc.literal = true;
    const ettin_node node = ettin_node_create(job->scene, &desc);
    job_made(job, node.generation);
    return node;
}

static double dot_columns(const ettin_transform *m, int a, int b) {
    return (double)m->rows[0][a] * m->rows[0][b] + (double)m->rows[1][a] * m->rows[1][b] +
           (double)m->rows[2][a] * m->rows[2][b];
}

static bool is_sheared(const ettin_transform *m) {
    for (int a = 0; a < 3; a++) {
        const int b = (a + 1) % 3;
        const double lengths = sqrt(dot_columns(m, a, a) * dot_columns(m, b, b));
        if (fabs(dot_columns(m, a, b)) > SHEAR_TOLERANCE * lengths) return true;
    }
    return false;
}

// Turns the matrix's axes until they are square to each other, and returns the rotation that
// turns them back: Hestenes' one-sided Jacobi method for the singular value decomposition.
static ettin_quat square_axes(ettin_transform *m) {
    enum { SWEEPS = 8 };
    ettin_quat back = {0, 0, 0, 1};
    for (int step = 0; step < SWEEPS * 3; step++) {
        const int a = (step + 1) % 3;
        const int b = (step + 2) % 3;
        const double angle =
            atan2(2 * dot_columns(m, a, b), dot_columns(m, a, a) - dot_columns(m, b, b)) / 2;
        // Of the two turns that square these axes, the smaller converges.
        const double turn = remainder(angle, ETTIN_PI / 2);
        for (int row = 0; row < 3; row++) {
            const double first = m->rows[row][a];
            const double second = m->rows[row][b];
            m->rows[row][a] = (float)(first * cos(turn) + second * sin(turn));
            m->rows[row][b] = (float)(second * cos(turn) - first * sin(turn));
        }
        back = ettin_quat_multiply(ettin_quat_from_axis_angle(unit_axes[step % 3], (float)-turn),
                                   back);
    }
    return back;
}

static ettin_node square_node(import_job *job, ettin_node parent, const char *name,
                              ettin_transform matrix) {
    ettin_pose pose;
    ettin_vec3 scale;
    ettin_transform_decompose(matrix, &pose, &scale);
    return import_node(job, (ettin_node_desc){.parent = parent,
                                              .name = name,
                                              .position = pose.position,
                                              .orientation = pose.orientation,
                                              .scale = scale});
}

ettin_node import_matrix_node(import_job *job, ettin_node parent, const char *name,
                              ettin_transform matrix) {
    for (int i = 0; i < 12; i++)
        if (!isfinite(matrix.rows[i / 4][i % 4]))
            job_refuse(job, "the matrix of node \"%s\" is not finite", name);
    if (!is_sheared(&matrix)) return square_node(job, parent, name, matrix);

    const ettin_quat back = square_axes(&matrix);
    return import_node(job, (ettin_node_desc){.parent = square_node(job, parent, NULL, matrix),
                                              .name = name,
                                              .orientation = back,
                                              .scale = {1, 1, 1}});
}

ettin_object import_light(import_job *job, ettin_node node, const char *name,
                          ettin_light_desc desc) {
    if (!job_spend_text(job, name)) return (ettin_object){0};
    const bool darkens = desc.intensity < 0;
    if (darkens) job_warn(job, "light \"%s\" is off, because it would darken", name);
    desc.literal = true;
    desc.intensity = fmaxf(desc.intensity, 0);
    desc.range = fmaxf(desc.range, 0);
    desc.outer_angle = fminf(desc.outer_angle, (float)ETTIN_PI);
    desc.inner_angle = fminf(desc.inner_angle, desc.outer_angle);
    const ettin_object light = ettin_light_create(job->scene, node, &desc);
    if (job_made(job, light.generation) &&
        job_check(job, ettin_object_set_name(job->scene, light, name)) && darkens)
        job_check(job, ettin_object_set_visible(job->scene, light, false));
    return light;
}

ettin_camera *import_camera(import_job *job, const char *name, ettin_camera_desc desc) {
    if (!job_spend_text(job, name)) return NULL;
    ettin_mat4 projection;
    if (!ettin_lens_projection(&desc.lens, ETTIN_DEPTH_ZERO_TO_ONE, &projection)) {
        job_warn(job, "camera \"%s\" is left out, because its lens describes no view", name);
        return NULL;
    }
    ettin_camera *camera = ettin_camera_create(job->scene, name, &desc);
    job_made(job, camera);
    return camera;
}

static uint32_t count_blended(const ettin_mesh_desc *mesh, const ettin_material *own) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->submesh_count; i++)
        count += ettin_material_describe(own ? own : mesh->submeshes[i].material)->alpha_mode >=
                 ETTIN_ALPHA_BLEND;
    return count;
}

// Entities that are alike share a batch for each opaque part, so only the first pays for those. A
// few parts cost less than an entity's own text allows for, and are not worth looking into.
void import_spend_entity(import_job *job, ettin_object entity) {
    enum { FEW_PARTS = 16, BATCH_BYTES = 320 };
    if (!job_ok(job)) return;
    const ettin_mesh_desc *mesh = ettin_mesh_describe(ettin_entity_mesh(job->scene, entity));
    if (mesh->submesh_count <= FEW_PARTS) {
        job_spend_instances(job, 1, mesh->submesh_count);
        return;
    }
    const ettin_material *own = ettin_entity_material(job->scene, entity);
    const ettin_object_settings settings = ettin_object_configuration(job->scene, entity);
    char key[128];
    snprintf(key, sizeof key, "%p %p %x %x %a %x %x %d", (const void *)mesh, (const void *)own,
             settings.visibility_mask, settings.query_mask, settings.draw_distance,
             settings.priority, settings.queue_group, settings.casts_shadows);
    const table_entry *known = table_find(&job->blended_parts, key);
    uint32_t *blended = known ? known->value : job_allocate(job, 1, sizeof *blended);
    if (!blended) return;
    if (!known) {
        *blended = count_blended(mesh, own);
        job_spend(job, (uint64_t)mesh->submesh_count * BATCH_BYTES);
        job_remember(job, &job->blended_parts, key, blended);
    }
    job_spend_instances(job, 1, *blended);
}

void import_property(import_job *job, ettin_node node, const char *key, const char *value) {
    if (job_ok(job) && *key) job_check(job, ettin_node_set_property(job->scene, node, key, value));
}
