// A skin's inner loops: its joints' transforms and the bounds that they give, a joint to a lane.
#ifndef ETTIN_SCENE_OBJECTS_SKIN_KERNEL_H
#define ETTIN_SCENE_OBJECTS_SKIN_KERNEL_H

#include "base/kernel.h"
#include "ettin/animation.h"
#include "resource/resources.h"
#include "scene/store/store.h"

typedef struct {
    const ettin_scene *scene;
    const ettin_skin_desc *desc;
    const ettin_transform *own; // of the entity's node
} ettin_posed_skin;

// A joint's transform is their product.
typedef struct {
    const ettin_transform *world, *inverse_bind;
} ettin_joint_factors;

// The entity's own node stands in for a joint that has been destroyed, or that an edit of the mesh
// has brought in.
static inline ettin_joint_factors ettin_factors_of(ettin_posed_skin skin, uint32_t joint) {
    static const ettin_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const ettin_skin_desc *desc = skin.desc;
    if (joint >= desc->joint_count || !ettin_node_lives(skin.scene, desc->joints[joint]))
        return (ettin_joint_factors){skin.own, &identity};
    return (ettin_joint_factors){&skin.scene->nodes.frames[desc->joints[joint].index].world,
                                 desc->inverse_binds ? &desc->inverse_binds[joint] : &identity};
}

// Writes the transforms of `count` joints, from `first` on.
ETTIN_DECLARE_KERNEL(void, ettin_pose_joints,
                     (ettin_posed_skin skin, uint32_t first, uint32_t count,
                      ettin_transform *transforms));
// Around the boxes, each under the very transform that ettin_pose_joints gives.
ETTIN_DECLARE_KERNEL(ettin_box, ettin_bound_joints,
                     (ettin_posed_skin skin, ettin_joint_boxes joints));

#endif
