// Turns a .mesh file's list of vertices, bones and weights into influences.
#include "ogre/mesh_draft.h"

void read_bone_weight(mesh_draft *draft, draft_part *part) {
    chunk_reader *file = &draft->file;
    const uint32_t vertex = take_number(file, 4);
    const uint32_t bone = take_number(file, 2);
    const float weight = take_float(file);
    if (vertex >= part->own.vertex_count || !(weight > 0)) return; // as Ogre passes them over
    if (!part->bones &&
        job_spend(file->job, (uint64_t)part->own.vertex_count * sizeof *part->bones))
        part->bones =
            pool_allocate(file->job, file->memory, part->own.vertex_count, sizeof *part->bones);
    if (!part->bones) return;

    vertex_bones *kept = &part->bones[vertex];
    int lightest = 0;
    for (int i = 1; i < VERTEX_BONES; i++)
        if (kept->weights[i] < kept->weights[lightest]) lightest = i;
    if (kept->weights[lightest] > 0)
        job_leave_out(file->job, "the bones of a vertex past its %d heaviest", VERTEX_BONES);
    if (weight <= kept->weights[lightest]) return;
    kept->bones[lightest] = (uint16_t)bone;
    kept->weights[lightest] = weight;
}

static bool has_more_than_four(const draft_part *part) {
    for (uint32_t i = 0; part->bones && i < part->own.vertex_count; i++)
        if (part->bones[i].weights[4] > 0) return true;
    return false;
}

// A vertex that no bone moves is given to the joint after the last bone, which is the entity's
// node.
static void give_influences(mesh_draft *draft, draft_part *part) {
    chunk_reader *file = &draft->file;
    const uint32_t count = part->own.vertex_count;
    const vertex_bones unmoved = {{(uint16_t)draft->model->skeleton->bone_count}, {1}};
    ettin_influence *sets[2] = {pool_allocate(file->job, file->memory, count, sizeof **sets)};
    if (has_more_than_four(part))
        sets[1] = pool_allocate(file->job, file->memory, count, sizeof **sets);
    for (uint32_t i = 0; job_ok(file->job) && sets[0] && i < count; i++) {
        const vertex_bones *from =
            part->bones && part->bones[i].weights[0] > 0 ? &part->bones[i] : &unmoved;
        float total = 0;
        for (int j = 0; j < VERTEX_BONES; j++) total += from->weights[j];
        for (int j = 0; j < (sets[1] ? VERTEX_BONES : 4); j++) {
            sets[j / 4][i].joints[j % 4] = from->bones[j];
            sets[j / 4][i].weights[j % 4] = from->weights[j] / total;
            if (from->bones[j] >= draft->model->joint_count)
                draft->model->joint_count = from->bones[j] + 1U;
        }
    }
    part->own.influences = sets[0];
    part->own.more_influences = sets[1];
}

void settle_bones(mesh_draft *draft) {
    if (!draft->model->skeleton) return;
    draft->model->joint_count = draft->model->skeleton->bone_count;
    for (uint32_t i = 0; i < draft->part_count; i++)
        if (draft->parts[i].own.vertex_count) give_influences(draft, &draft->parts[i]);
}
