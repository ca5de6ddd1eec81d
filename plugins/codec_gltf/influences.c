// The joints that move each vertex, and their weights.
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

enum { SET_SIZE = 4, KEPT = 2 * SET_SIZE };

typedef struct {
    uint32_t count, joints[GLTF_JOINT_SETS], weights[GLTF_JOINT_SETS];
} set_accessors;

struct gltf_influences {
    set_accessors sets;
    uint32_t vertex_count;
    ettin_influence *first, *more;
};

typedef struct {
    float joint, weight;
} joint_share;

static set_accessors find_sets(gltf_file *file, const json_t *attributes) {
    set_accessors sets = {0};
    for (; sets.count < GLTF_JOINT_SETS; sets.count++) {
        const uint32_t joints = gltf_numbered(file, attributes, "JOINTS", sets.count);
        const uint32_t weights = gltf_numbered(file, attributes, "WEIGHTS", sets.count);
        if (joints == GLTF_NONE || weights == GLTF_NONE) break;
        sets.joints[sets.count] = joints;
        sets.weights[sets.count] = weights;
    }
    return sets;
}

static int heavier_first(const void *a, const void *b) {
    const joint_share *first = a, *second = b;
    if (first->weight != second->weight) return first->weight > second->weight ? -1 : 1;
    return (first->joint > second->joint) - (first->joint < second->joint);
}

// Returns how many are kept. Their weights then sum to 1.
static uint32_t keep_heaviest(joint_share *shares, uint32_t count) {
    qsort(shares, count, sizeof *shares, heavier_first);
    if (count > KEPT) count = KEPT;
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += shares[i].weight;
    for (uint32_t i = 0; i < count; i++) shares[i].weight = (float)(shares[i].weight / sum);
    return count;
}

static ettin_influence *allocate_influences(gltf_file *file, uint32_t count) {
    job_spend(file->job, (uint64_t)count * sizeof(ettin_influence));
    return job_allocate(file->job, count, sizeof(ettin_influence));
}

static void store(gltf_file *file, gltf_influences *all, uint32_t vertex, const joint_share *shares,
                  uint32_t count) {
    if (count > SET_SIZE && !all->more) all->more = allocate_influences(file, all->vertex_count);
    for (uint32_t i = 0; i < count; i++) {
        if (!(shares[i].joint >= 0 && shares[i].joint <= UINT16_MAX))
            job_refuse(file->job, "a vertex cannot have joint %.0f", shares[i].joint);
        if (!job_ok(file->job)) return;
        ettin_influence *influence = i < SET_SIZE ? &all->first[vertex] : &all->more[vertex];
        influence->joints[i % SET_SIZE] = (uint16_t)shares[i].joint;
        influence->weights[i % SET_SIZE] = shares[i].weight;
    }
}

static void convert(gltf_file *file, gltf_influences *all) {
    const float *joints[GLTF_JOINT_SETS], *weights[GLTF_JOINT_SETS];
    const uint32_t set_count = all->sets.count;
    for (uint32_t set = 0; set < set_count; set++) {
        joints[set] = gltf_floats(file, all->sets.joints[set], SET_SIZE, all->vertex_count);
        weights[set] = gltf_floats(file, all->sets.weights[set], SET_SIZE, all->vertex_count);
    }
    all->first = allocate_influences(file, all->vertex_count);
    bool too_many = false;
    for (uint32_t vertex = 0; job_ok(file->job) && vertex < all->vertex_count; vertex++) {
        joint_share shares[GLTF_JOINT_SETS * SET_SIZE];
        uint32_t count = 0;
        for (uint32_t i = 0; i < set_count * SET_SIZE; i++) {
            const size_t at = (size_t)vertex * SET_SIZE + i % SET_SIZE;
            if (weights[i / SET_SIZE][at] > 0)
                shares[count++] =
                    (joint_share){joints[i / SET_SIZE][at], weights[i / SET_SIZE][at]};
        }
        too_many |= count > KEPT;
        store(file, all, vertex, shares, count > SET_SIZE ? keep_heaviest(shares, count) : count);
    }
    if (too_many) job_leave_out(file->job, "all but the %d heaviest joints of a vertex", KEPT);
}

void gltf_read_influences(gltf_file *file, const json_t *attributes, ettin_submesh *part) {
    const set_accessors sets = find_sets(file, attributes);
    if (!sets.count || !gltf_floats(file, sets.joints[0], SET_SIZE, part->vertex_count)) return;
    // Many primitives may share one array of vertices.
    gltf_influences **kept = &file->accessors[sets.joints[0]].influences;
    if (!*kept || memcmp(&(*kept)->sets, &sets, sizeof sets) != 0) {
        *kept = job_allocate(file->job, 1, sizeof **kept);
        if (!*kept) return;
        **kept = (gltf_influences){sets, gltf_accessor_count(file, sets.joints[0])};
        convert(file, *kept);
    }
    part->influences = (*kept)->first;
    part->more_influences = (*kept)->more;
}
