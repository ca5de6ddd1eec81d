// A skin's inner loops: its joints' transforms and the bounds that they give.
#ifndef ETTIN_SCENE_OBJECTS_SKIN_KERNEL_H
#define ETTIN_SCENE_OBJECTS_SKIN_KERNEL_H

#include "base/kernel.h"
#include "ettin/animation.h"
#include "resource/resources.h"
#include "scene/store/store.h"

typedef struct {
    ettin_skin_desc desc;
    const uint32_t *generations; // of the scene's nodes
    const ettin_node_frame *frames;
    const ettin_transform *own; // of the entity's node
} ettin_posed_skin;

// A joint's transform is their product.
typedef struct {
    const ettin_transform *world, *inverse_bind;
} ettin_joint_factors;

// The entity's own node stands in for a joint that has been destroyed, or that an edit of the mesh
// has brought in.
static inline ettin_joint_factors ettin_factors_of(const ettin_posed_skin *skin, size_t joint) {
    static const ettin_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const ettin_node *node = joint < skin->desc.joint_count ? &skin->desc.joints[joint] : NULL;
    if (__builtin_expect(!node || skin->generations[node->index] != node->generation, 0))
        return (ettin_joint_factors){skin->own, &identity};
    const ettin_transform *binds = skin->desc.inverse_binds;
    return (ettin_joint_factors){&skin->frames[node->index].world,
                                 binds ? &binds[joint] : &identity};
}

// Writes the transforms of `count` joints, from `first` on.
ETTIN_DECLARE_KERNEL(void, ettin_pose_joints,
                     (ettin_posed_skin skin, uint32_t first, uint32_t count,
                      ettin_transform *transforms));
// Around the boxes, each under the very transform that ettin_pose_joints gives.
ETTIN_DECLARE_KERNEL(ettin_box, ettin_bound_joints,
                     (ettin_posed_skin skin, ettin_joint_boxes joints));

#endif
