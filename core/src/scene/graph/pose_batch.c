// Setting many poses in one call: all of them, or none.
#include "base/finite.h"
#include "ettin/node.h"
#include "scene/store/node_table.h"

enum { WORTH_SHARING = 16384 };

typedef struct {
    ettin_scene *scene;
    const ettin_node *nodes;
    const ettin_pose *poses;
    size_t count;
    size_t faults[2]; // the first in each half, or `count`
} pose_batch;

static void check_half(void *context, size_t half) {
    pose_batch *batch = context;
    const pose_batch b = *batch;
    const size_t end = half ? b.count : b.count / 2;
    size_t i = half ? b.count / 2 : 0;
    while (i < end && ettin_node_lives(b.scene, b.nodes[i]) && ETTIN_IS_FINITE(b.poses[i])) i++;
    batch->faults[half] = i < end ? i : b.count;
}

// Two tasks share this by job rather than by node, because a node may come twice.
enum { WRITE = 1, MARK = 2 };

static inline void apply(const pose_batch *batch, size_t jobs) {
    const pose_batch b = *batch;
    ettin_node_motion *const motions = b.scene->nodes.motions;
    for (size_t i = 0; i < b.count; i++) {
        if (jobs & WRITE) motions[b.nodes[i].index].pose = b.poses[i];
        if (jobs & MARK) ettin_node_mark_moved(b.scene, b.nodes[i].index);
    }
}

static void apply_one_job(void *context, size_t task) { apply(context, task ? MARK : WRITE); }

static ettin_status set_poses(pose_batch *b, bool with_workers) {
    if (with_workers)
        ettin_root_run_tasks(b->scene->root, check_half, b, 2);
    else
        for (size_t half = 0; half < 2; half++) check_half(b, half);
    const size_t fault = b->faults[0] < b->count ? b->faults[0] : b->faults[1];
    // This fails, and says why.
    if (fault < b->count) return ettin_node_set_pose(b->scene, b->nodes[fault], &b->poses[fault]);

    if (with_workers)
        ettin_root_run_tasks(b->scene->root, apply_one_job, b, 2);
    else
        apply(b, WRITE | MARK);
    return ETTIN_OK;
}

ettin_status ettin_nodes_set_poses(ettin_scene *scene, const ettin_node *nodes,
                                   const ettin_pose *poses, size_t count) {
    ETTIN_TRY(ettin_check_edit(scene));
    if (count && (!nodes || !poses))
        return ettin_fail(scene->root, ETTIN_INVALID, "the nodes or their poses are NULL");
    pose_batch batch = {scene, nodes, poses, count};
    return set_poses(&batch, scene->root->workers.parallel_for && count >= WORTH_SHARING);
}
