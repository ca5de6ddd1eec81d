// World transforms and bounds, for one node in each lane.
#include "scene/transform_kernel.h"

#include "cull/box_lanes.h"

#include <float.h>
#include <math.h>

#define EACH_LANE _Pragma("GCC unroll 8") for (int lane = 0; lane < LANES; lane++)
#define EACH_AXIS(axis) _Pragma("GCC unroll 3") for (int axis = 0; (axis) < 3; (axis)++)

enum { PREFETCH_AHEAD = 24 };

typedef struct {
    floats rows[3][4];
} transforms;

SIMD_INLINE transforms compose(const floats position[4], const floats q[4], const floats scale[4]) {
    const floats x = q[0], y = q[1], z = q[2], w = q[3];
    // Dividing by the squared length makes any quaternion a rotation, and a zeroed one none.
    const floats s = 2 / greater((x * x + y * y) + (z * z + w * w), splat(FLT_MIN));
    const floats sx = s * x, sy = s * y, sz = s * z;
    const floats xx = sx * x, yy = sy * y, zz = sz * z, xy = sx * y, xz = sx * z, yz = sy * z;
    const floats wx = sx * w, wy = sy * w, wz = sz * w;
    return (transforms){{
        {(1 - (yy + zz)) * scale[0], (xy - wz) * scale[1], (xz + wy) * scale[2], position[0]},
        {(xy + wz) * scale[0], (1 - (xx + zz)) * scale[1], (yz - wx) * scale[2], position[1]},
        {(xz - wy) * scale[0], (yz + wx) * scale[1], (1 - (xx + yy)) * scale[2], position[2]},
    }};
}

SIMD_INLINE transforms apply_parents(const void *const parents[LANES], const transforms *local) {
    transforms world;
    EACH_AXIS(row) {
        floats p[4];
        gather4(parents, row * sizeof(float[4]), p);
#pragma GCC unroll 4
        for (int column = 0; column < 4; column++)
            world.rows[row][column] = p[0] * local->rows[0][column] +
                                      p[1] * local->rows[1][column] + p[2] * local->rows[2][column];
        world.rows[row][3] += p[3];
    }
    return world;
}

SIMD_INLINE ints is_mirrored(const transforms *t) {
    const floats(*m)[4] = t->rows;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) +
               m[0][1] * (m[1][2] * m[2][0] - m[1][0] * m[2][2]) <
           m[0][2] * (m[1][1] * m[2][0] - m[1][0] * m[2][1]);
}

// Rounds exactly as ettin_transform_box does. Returns the lanes that the index can take.
SIMD_INLINE ints bound(const void *const shapes[LANES], const transforms *world, box_lanes *box) {
    floats center[4], half[4];
    gather4(shapes, offsetof(ettin_shape, center), center);
    gather4(shapes, offsetof(ettin_shape, half), half);
    floats reach = {0};
    EACH_AXIS(axis) {
        const floats *m = world->rows[axis];
        const floats c = m[0] * center[0] + m[1] * center[1] + m[2] * center[2] + m[3];
        const floats h =
            absolute(m[0]) * half[0] + absolute(m[1]) * half[1] + absolute(m[2]) * half[2];
        box->min[axis] = c - h;
        box->max[axis] = c + h;
        reach += absolute(c) + h;
    }
    return (reach <= ETTIN_INDEX_LIMIT) & ~(is_mirrored(world) ^ (ints)center[3]);
}

SIMD_INLINE void store_boxes(ettin_box *boxes, const box_lanes *b) {
    void *records[LANES];
    EACH_LANE records[lane] = &boxes[lane];
    scatter4(records, 0, b->min[0], b->min[1], b->min[2], b->max[0]);
    scatter4(records, 2 * sizeof(float), b->min[2], b->max[0], b->max[1], b->max[2]);
}

// Closes up the entries that were just stored, when only some of them are wanted.
static uint32_t sift(ettin_change_block *block, uint32_t count, uint32_t lanes, unsigned usable) {
    const uint32_t first = count;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const ettin_tag tag = block->tags[first + lane];
        if (!tag.item) continue;
        if (!(usable >> lane & 1)) {
            block->odd_items[block->odd_count++] = tag.item;
            continue;
        }
        block->boxes[count] = block->boxes[first + lane];
        block->tags[count++] = tag;
    }
    return count;
}

void ETTIN_KERNEL(ettin_transform_nodes)(const ettin_scene *scene, const uint32_t *list,
                                         uint32_t count, ettin_change_block *block) {
    const ettin_node_motion *const all_motions = scene->nodes.motions;
    const ettin_node_mount *const all_mounts = scene->nodes.mounts;
    ettin_transform *const all_worlds = scene->nodes.worlds;
    const ettin_shape *const all_shapes = scene->styles.shapes;
    const uint32_t end = count < ETTIN_BLOCK_SIZE ? count : ETTIN_BLOCK_SIZE;
    uint32_t kept = 0;
    block->odd_count = 0;

    for (uint32_t i = 0; i < end; i += LANES) {
        const uint32_t *nodes = list + i, lanes = end - i < LANES ? end - i : LANES;
        uint32_t padded[LANES];
        if (lanes < LANES) {
            EACH_LANE padded[lane] = nodes[(uint32_t)lane < lanes ? lane : 0];
            nodes = padded;
        }
        // The processor foresees a dense list by itself.
        if (i + PREFETCH_AHEAD + LANES <= count &&
            nodes[PREFETCH_AHEAD] - nodes[0] > PREFETCH_AHEAD)
            EACH_LANE {
                const uint32_t node = nodes[PREFETCH_AHEAD + lane];
                __builtin_prefetch(&all_motions[node]);
                __builtin_prefetch(&all_mounts[node]);
                __builtin_prefetch(&all_worlds[node], 1);
                __builtin_prefetch(&all_worlds[node].rows[2], 1);
            }

        const void *from[LANES];
        floats position[4], orientation[4], scale[4];
        EACH_LANE from[lane] = &all_motions[nodes[lane]];
        gather4(from, offsetof(ettin_node_motion, position), position);
        gather4(from, offsetof(ettin_node_motion, orientation), orientation);
        EACH_LANE from[lane] = &all_mounts[nodes[lane]];
        gather4(from, offsetof(ettin_node_mount, scale), scale);
        transforms world = compose(position, orientation, scale);
        if (lane_bits((ints)scale[3] != 0)) {
            EACH_LANE from[lane] = &all_worlds[all_mounts[nodes[lane]].parent];
            world = apply_parents(from, &world);
        }

        bool all_lead = lanes == LANES;
        EACH_LANE {
            const ettin_tag lead = all_mounts[nodes[lane]].lead;
            block->tags[kept + lane] = lead;
            from[lane] = &all_shapes[lead.style];
            all_lead &= lead.style != 0;
        }
        void *to[LANES];
        EACH_LANE to[lane] = &all_worlds[nodes[lane]];
        EACH_AXIS(row) {
            const floats *m = world.rows[row];
            scatter4(to, row * sizeof(float[4]), m[0], m[1], m[2], m[3]);
        }

        box_lanes boxes;
        const unsigned usable = lane_bits(bound(from, &world, &boxes));
        store_boxes(block->boxes + kept, &boxes);
        kept = all_lead && usable == ALL_LANES ? kept + LANES : sift(block, kept, lanes, usable);
    }
    block->count = kept;
}
