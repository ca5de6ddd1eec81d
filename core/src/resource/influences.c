// Weights that sum to one keep a vertex between the places where its joints alone would put it,
// which is what a skin's bounds rely on. The first four do so on their own too, so a renderer that
// knows of no more draws nearly the same shape, inside the same bounds.
#include "resource/influences.h"

#include <math.h>

static double sum_of(const ettin_influence *influence) {
    double sum = 0;
    for (int i = 0; i < 4; i++) sum += influence->weights[i];
    return sum;
}

static void add_shares(ettin_joint_shares *all, const ettin_influence *influence, double scale) {
    for (int i = 0; i < 4; i++) {
        if (influence->weights[i] == 0) continue;
        all->joints[all->count] = influence->joints[i];
        all->shares[all->count++] = influence->weights[i] * scale;
    }
}

ettin_joint_shares ettin_joint_shares_of(const ettin_submesh *submesh, uint32_t vertex) {
    const ettin_influence *more = submesh->more_influences;
    ettin_joint_shares all = {0};
    add_shares(&all, &submesh->influences[vertex], more ? 1 - sum_of(&more[vertex]) : 1);
    if (more) add_shares(&all, &more[vertex], 1);
    return all;
}

uint32_t ettin_count_joints(const ettin_mesh_desc *desc) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < desc->submesh_count; i++) {
        const ettin_submesh *submesh = &desc->submeshes[i];
        if (!submesh->influences) continue;
        if (!count) count = 1;
        for (uint32_t vertex = 0; vertex < submesh->vertex_count; vertex++) {
            const ettin_joint_shares all = ettin_joint_shares_of(submesh, vertex);
            for (uint32_t k = 0; k < all.count; k++)
                if (all.joints[k] >= count) count = all.joints[k] + 1U;
        }
    }
    return count;
}

static ettin_influence without_idle_joints(ettin_influence influence) {
    for (int i = 0; i < 4; i++)
        if (influence.weights[i] == 0) influence.joints[i] = 0;
    return influence;
}

static ettin_influence summing_to_one(ettin_influence influence) {
    const double sum = sum_of(&influence);
    if (sum == 0) return (ettin_influence){.weights = {1}};
    for (int i = 0; i < 4; i++) influence.weights[i] = (float)(influence.weights[i] / sum);
    return without_idle_joints(influence);
}

// Rounds down, so that what is left for the first four is never negative.
static ettin_influence summing_to_one_at_most(ettin_influence influence) {
    const double sum = sum_of(&influence);
    for (int i = 0; sum > 1 && i < 4; i++)
        influence.weights[i] = nextafterf((float)(influence.weights[i] / sum), 0);
    return without_idle_joints(influence);
}

void ettin_pack_influences(ettin_block *block, ettin_submesh *submesh) {
    const uint32_t count = submesh->vertex_count;
    ettin_influence *first = ettin_block_take(block, count, sizeof *first);
    ettin_influence *more = ETTIN_BLOCK_COPY(block, submesh->more_influences, count);
    for (uint32_t i = 0; first && i < count; i++) {
        first[i] =
            summing_to_one(submesh->influences ? submesh->influences[i] : (ettin_influence){0});
        if (more) more[i] = summing_to_one_at_most(more[i]);
    }
    submesh->influences = first;
    submesh->more_influences = more;
}

void ettin_measure_joints(const ettin_submesh *submesh, ettin_box *boxes) {
    for (uint32_t i = 0; i < submesh->vertex_count; i++) {
        const ettin_joint_shares all = ettin_joint_shares_of(submesh, i);
        const ettin_box point = {submesh->positions[i], submesh->positions[i]};
        for (uint32_t k = 0; k < all.count; k++)
            boxes[all.joints[k]] = ettin_box_merge(boxes[all.joints[k]], point);
    }
}
