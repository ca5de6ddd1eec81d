// Posing and bounding a skin's joints. A row of a transform fills four lanes as it lies in memory,
// so the product needs no transposing, and a vector holds the rows of one joint or two.
#include "scene/objects/skin_kernel.h"

#include "base/unroll.h"

#include <float.h>
#include <math.h>

enum { JOINTS_AT_ONCE = LANES / 4 };

#define SPLAT4(v, lane) SHUFFLE4(v, v, lane, lane, lane, lane)

// The last joint of a group, which is its first again at the end of an odd count.
SIMD_INLINE uint32_t partner_of(uint32_t joint, uint32_t count) {
    return joint + JOINTS_AT_ONCE <= count ? joint + JOINTS_AT_ONCE - 1 : joint;
}

SIMD_INLINE void pose_group(const ettin_posed_skin *skin, uint32_t joint, uint32_t partner,
                            floats rows[3]) {
    const ints is_translation =
        (ints)load_fours((const int32_t[]){0, 0, 0, -1}, (const int32_t[]){0, 0, 0, -1});
    const ettin_joint_factors a = ettin_factors_of(skin, joint),
                              b = ettin_factors_of(skin, partner);
    floats bind[3];
    EACH_AXIS(row) bind[row] = load_fours(a.inverse_bind->rows[row], b.inverse_bind->rows[row]);
    EACH_AXIS(row) {
        const floats w = load_fours(a.world->rows[row], b.world->rows[row]);
        rows[row] = SPLAT4(w, 0) * bind[0] + SPLAT4(w, 1) * bind[1] + SPLAT4(w, 2) * bind[2] +
                    (floats)((ints)w & is_translation);
    }
}

void ETTIN_KERNEL(ettin_pose_joints)(ettin_posed_skin skin, uint32_t first, uint32_t count,
                                     ettin_transform *transforms) {
    for (uint32_t i = 0; i < count; i += JOINTS_AT_ONCE) {
        const uint32_t partner = partner_of(i, count);
        floats rows[3];
        pose_group(&skin, first + i, first + partner, rows);
        EACH_AXIS(row)
        store_fours(transforms[i].rows[row], transforms[partner].rows[row], rows[row]);
    }
}

// Three lanes of every four hold x, y and z. What the fourth holds is never used.
ettin_box ETTIN_KERNEL(ettin_bound_joints)(ettin_posed_skin skin, ettin_joint_boxes joints) {
    floats least = splat(INFINITY), most = -least;
    const float sides[4] = {joints.margin.x, joints.margin.y, joints.margin.z};
    const floats margin = load_fours(sides, sides);
    ints overflowed = {0};
    for (uint32_t i = 0; i < joints.count; i += JOINTS_AT_ONCE) {
        const uint32_t partner = partner_of(i, joints.count);
        floats m[4];
        pose_group(&skin, i, partner, m);
        m[3] = m[2];
        transpose4(m);

        const char *a = (const char *)&joints.boxes[i], *b = (const char *)&joints.boxes[partner];
        const floats tail = load_fours(a + 2 * sizeof(float), b + 2 * sizeof(float));
        const floats low = 0.5F * load_fours(a, b), high = 0.5F * SHUFFLE4(tail, tail, 1, 2, 3, 1);
        const floats center = high + low, half = high - low + margin;
        const floats c =
            m[0] * SPLAT4(center, 0) + m[1] * SPLAT4(center, 1) + m[2] * SPLAT4(center, 2) + m[3];
        const floats h = absolute(m[0]) * SPLAT4(half, 0) + absolute(m[1]) * SPLAT4(half, 1) +
                         absolute(m[2]) * SPLAT4(half, 2);
        // An empty box becomes NaN, which `lesser` and `greater` pass over.
        const ints is_empty = SPLAT4(half, 0) < 0;
        overflowed |= ~(is_empty | (absolute(c) + h <= FLT_MAX));
        least = lesser((floats)((ints)(c - h) | is_empty), least);
        most = greater((floats)((ints)(c + h) | is_empty), most);
    }
    if (lane_bits(overflowed)) return ettin_box_infinite();
    enum { LAST = LANES - 4 };
    return ettin_box_merge((ettin_box){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}},
                           (ettin_box){{least[LAST], least[LAST + 1], least[LAST + 2]},
                                       {most[LAST], most[LAST + 1], most[LAST + 2]}});
}
