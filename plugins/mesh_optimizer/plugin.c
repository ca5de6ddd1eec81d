// Plugin_MeshOptimizer: levels of detail from meshoptimizer's simplifier.
//
// Each step halves the screen size, and simplifies as far as an error too small to see at that size
// allows. The simplifier knows only positions, so each result is reviewed, and tried again with
// the vertices pinned whose loss would show. A step that saves enough becomes a level.
#include "likeness.h"
#include "review.h"

#include <ettin/codec.h>
#include <ettin/plugin.h>
#include <math.h>
#include <meshoptimizer.h>
#include <string.h>

// As a share of the view's height: about a pixel.
#define UNSEEN_ERROR 0.001F
// A level keeps at most this share of the indices of the one before.
#define WORTHWHILE_SHARE 0.6

// The simplifier's error is a mean, and a review finds the worst, which may be this much more.
#define WORST_OVER_MEAN 2

// Each sparing round pins a vertex a triangle at most, which can triple their number.
enum {
    STEP_COUNT = ETTIN_MAX_LODS - 1,
    SPARING_ROUNDS = 10,
    MOST_ROUNDS = 20,
    DENSE_INDEX_COUNT = 6000
};

// Empty for lines and points, which are left as they are.
typedef struct {
    welded_mesh mesh;
    float mean_error, worst_error; // so far, in the mesh's units
} draft;

typedef struct {
    ettin_root *root;
    const ettin_mesh_desc *mesh;
    draft *drafts;     // one for each submesh
    uint32_t *scratch; // as long as the longest of them
    ettin_lod levels[STEP_COUNT];
    uint32_t level_count;
} simplifier;

static ettin_status start(simplifier *job) {
    job->drafts = ettin_allocate(job->root, job->mesh->submesh_count, sizeof *job->drafts);
    if (!job->drafts) return ETTIN_OUT_OF_MEMORY;
    uint32_t longest = 0;
    for (uint32_t i = 0; i < job->mesh->submesh_count; i++) {
        const ettin_submesh *submesh = &job->mesh->submeshes[i];
        if (submesh->topology != ETTIN_TRIANGLES) continue;
        const ettin_status status =
            weld(job->root, submesh, job->mesh->morph_count, &job->drafts[i].mesh);
        if (status != ETTIN_OK) return status;
        if (submesh->index_count > longest) longest = submesh->index_count;
    }
    job->scratch = ettin_allocate(job->root, longest, sizeof *job->scratch);
    return job->scratch ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static void finish(simplifier *job) {
    for (uint32_t i = 0; job->drafts && i < job->mesh->submesh_count; i++)
        weld_release(job->root, &job->drafts[i].mesh);
    for (uint32_t i = 0; i < job->level_count; i++)
        ettin_free(job->root, (void *)job->levels[i].submeshes);
    ettin_free(job->root, job->drafts);
    ettin_free(job->root, job->scratch);
}

// Spends up to `share` of the error that is left. The draft stays as it is if nothing simpler
// passes.
static ettin_status simplify_draft(simplifier *job, draft *work, float allowed_error, float share,
                                   uint32_t target) {
    welded_mesh *mesh = &work->mesh;
    const float *positions = (const float *)mesh->positions;
    const float scale = meshopt_simplifyScale(positions, mesh->vertex_count, sizeof(ettin_vec3));
    if (!(scale > 0)) return ETTIN_OK;

    // Submeshes that each moved a border they share would crack apart.
    const unsigned options = job->mesh->submesh_count > 1 ? meshopt_SimplifyLockBorder : 0;
    const float limit = share * (WORST_OVER_MEAN * allowed_error - work->worst_error);
    weld_unpin_all(mesh);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        float error = 0;
        const uint32_t count = (uint32_t)meshopt_simplify(
            job->scratch, mesh->indices, mesh->index_count, positions,
            (size_t)mesh->vertex_count + mesh->pin_count, sizeof(ettin_vec3), target,
            share * (allowed_error - work->mean_error) / scale, options, &error);
        if (!count || count == mesh->index_count) break;
        const proposal coarser = {{job->scratch, count}, limit, target || round >= SPARING_ROUNDS};
        float worst = 0;
        const ettin_status status = review(job->root, mesh, coarser, &worst);
        if (status != ETTIN_OK) return status;
        if (worst > limit) continue;
        memcpy(mesh->indices, job->scratch, count * sizeof *mesh->indices);
        mesh->index_count = count;
        work->mean_error += error * scale;
        work->worst_error += worst;
        break;
    }
    return ETTIN_OK;
}

// Each round costs a whole simplification, so a dense draft is first brought down by quarters.
// Those stages pin all that they fault at once, since the next one can still remove it.
static ettin_status simplify_by_stages(simplifier *job, draft *work, float allowed_error) {
    for (uint32_t count = work->mesh.index_count; count > DENSE_INDEX_COUNT;) {
        const ettin_status status = simplify_draft(job, work, allowed_error, 0.2F, count / 4);
        if (status != ETTIN_OK) return status;
        if (work->mesh.index_count > count / 3) break;
        count = work->mesh.index_count;
    }
    return simplify_draft(job, work, allowed_error, 1, 0);
}

static size_t count_indices(const simplifier *job) {
    size_t count = 0;
    for (uint32_t i = 0; i < job->mesh->submesh_count; i++)
        count += job->drafts[i].mesh.index_count;
    return count;
}

static ettin_status keep_level(simplifier *job, float screen_size) {
    const uint32_t submesh_count = job->mesh->submesh_count;
    ettin_index_list *lists = ettin_allocate(
        job->root, 1, submesh_count * sizeof *lists + count_indices(job) * sizeof(uint32_t));
    if (!lists) return ETTIN_OUT_OF_MEMORY;
    uint32_t *indices = (uint32_t *)(lists + submesh_count);
    for (uint32_t i = 0; i < submesh_count; i++) {
        const ettin_submesh *whole = &job->mesh->submeshes[i];
        const welded_mesh *mesh = &job->drafts[i].mesh;
        lists[i] = mesh->index_count ? (ettin_index_list){indices, mesh->index_count}
                                     : (ettin_index_list){whole->indices, whole->index_count};
        for (uint32_t k = 0; k < mesh->index_count; k++)
            *indices++ = mesh->originals[mesh->indices[k]];
    }
    job->levels[job->level_count++] = (ettin_lod){screen_size, lists};
    return ETTIN_OK;
}

static ettin_status find_levels(simplifier *job) {
    const float diameter = diagonal_of(*job->mesh->bounds);
    if (!isfinite(diameter)) return ETTIN_OK;
    ettin_status status = start(job);
    size_t finer_count = status == ETTIN_OK ? count_indices(job) : 0;
    for (int step = 1; step <= STEP_COUNT && finer_count && status == ETTIN_OK; step++) {
        const float screen_size = ldexpf(1, -step);
        for (uint32_t i = 0; i < job->mesh->submesh_count && status == ETTIN_OK; i++)
            status =
                simplify_by_stages(job, &job->drafts[i], diameter * (UNSEEN_ERROR / screen_size));
        if (status != ETTIN_OK) break;
        if ((double)count_indices(job) > WORTHWHILE_SHARE * (double)finer_count) continue;
        finer_count = count_indices(job);
        status = keep_level(job, screen_size);
    }
    return status;
}

// Given more levels than were asked for, takes the finest, the coarsest and an even spread between.
static ettin_status set_levels(const simplifier *job, ettin_mesh *mesh, uint32_t count) {
    ettin_lod chosen[STEP_COUNT];
    if (count > job->level_count) count = job->level_count;
    for (uint32_t i = 0; i < count; i++)
        chosen[i] = job->levels[i ? i * (job->level_count - 1) / (count - 1) : 0];
    return ettin_mesh_set_lods(mesh, chosen, count);
}

static ettin_status generate_lods(ettin_root *root, ettin_mesh *mesh, uint32_t count) {
    simplifier job = {root, ettin_mesh_describe(mesh)};
    ettin_status status = count ? find_levels(&job) : ETTIN_OK;
    if (status == ETTIN_OK) status = set_levels(&job, mesh, count);
    finish(&job);
    return status;
}

static const ettin_mesh_simplifier service = {sizeof service, "meshoptimizer", generate_lods};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_mesh_simplifier(root, &service);
}

ETTIN_PLUGIN(mesh_optimizer, .name = "Plugin_MeshOptimizer", .install = install);
