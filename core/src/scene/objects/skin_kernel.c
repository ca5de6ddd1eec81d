// Posing and bounding a skin's joints.
#include "scene/objects/skin_kernel.h"

#include "base/unroll.h"
#include "cull/box_lanes.h"

#include <float.h>
#include <math.h>

typedef struct {
    floats rows[3][4];
} transform_lanes;

// Lanes past `count` repeat the first joint.
SIMD_INLINE transform_lanes pose_group(ettin_posed_skin skin, uint32_t first, uint32_t count) {
    const void *worlds[LANES], *binds[LANES];
    EACH_LANE {
        const ettin_joint_factors factors =
            ettin_factors_of(skin, first + ((uint32_t)lane < count ? lane : 0));
        worlds[lane] = factors.world;
        binds[lane] = factors.inverse_bind;
    }
    transform_lanes bind, pose;
    EACH_AXIS(row) gather4(binds, row * sizeof(float[4]), bind.rows[row]);
    EACH_AXIS(row) {
        floats w[4];
        gather4(worlds, row * sizeof(float[4]), w);
        EACH_COLUMN pose.rows[row][column] =
            w[0] * bind.rows[0][column] + w[1] * bind.rows[1][column] + w[2] * bind.rows[2][column];
        pose.rows[row][3] += w[3];
    }
    return pose;
}

void ETTIN_KERNEL(ettin_pose_joints)(ettin_posed_skin skin, uint32_t first, uint32_t count,
                                     ettin_transform *transforms) {
    for (uint32_t i = 0; i < count; i += LANES) {
        const transform_lanes pose = pose_group(skin, first + i, count - i);
        void *to[LANES];
        EACH_LANE to[lane] = &transforms[i + lane < count ? i + lane : i];
        EACH_AXIS(row) {
            const floats *m = pose.rows[row];
            scatter4(to, row * sizeof(float[4]), m[0], m[1], m[2], m[3]);
        }
    }
}

ettin_box ETTIN_KERNEL(ettin_bound_joints)(ettin_posed_skin skin, ettin_joint_boxes joints) {
    const floats far = splat(INFINITY);
    box_lanes all = {{far, far, far}, {-far, -far, -far}};
    ints overflowed = {0};
    for (uint32_t i = 0; i < joints.count; i += LANES) {
        const transform_lanes pose = pose_group(skin, i, joints.count - i);
        const box_lanes box = load_boxes(joints.boxes + i, joints.count - i);
        const ints moves_any = box.min[0] <= box.max[0];
        floats center[3], half[3];
        EACH_AXIS(axis) {
            center[axis] = 0.5F * box.max[axis] + 0.5F * box.min[axis];
            half[axis] = 0.5F * box.max[axis] - 0.5F * box.min[axis];
        }
        EACH_AXIS(axis) {
            const floats *m = pose.rows[axis];
            const floats c = m[0] * center[0] + m[1] * center[1] + m[2] * center[2] + m[3];
            const floats h =
                absolute(m[0]) * half[0] + absolute(m[1]) * half[1] + absolute(m[2]) * half[2];
            overflowed |= moves_any & ~(absolute(c) + h <= FLT_MAX);
            all.min[axis] = lesser(choose(moves_any, c - h, far), all.min[axis]);
            all.max[axis] = greater(choose(moves_any, c + h, -far), all.max[axis]);
        }
    }
    return lane_bits(overflowed) ? ettin_box_infinite() : box_round_lanes(&all);
}
