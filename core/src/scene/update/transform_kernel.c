// World transforms and bounds, for one node in each lane.
#include "scene/update/transform_kernel.h"

#include "base/unroll.h"
#include "cull/box_lanes.h"
#include "scene/store/precise.h"

#include <float.h>
#include <math.h>

// Nodes go in runs that stay in the first-level cache. Each run passes through several short loops
// rather than one long one, so that the processor can see far enough ahead to overlap its groups.
enum { RUN = 32, RUN_GROUPS = RUN / LANES };

typedef struct {
    floats rows[3][4];
} transforms;

SIMD_INLINE transforms compose(const floats position[3], const floats q[4], const floats scale[3]) {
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
        EACH_COLUMN
        world.rows[row][column] = p[0] * local->rows[0][column] + p[1] * local->rows[1][column] +
                                  p[2] * local->rows[2][column];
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

// Rounds exactly as ettin_transform_box does. Returns the lanes that the index can take, which are
// not those without a lead, because the shape of no style is NaN.
SIMD_INLINE unsigned bound(const void *const shapes[LANES], const transforms *world, ints mirrored,
                           box_lanes *box) {
    floats center[4], half[4], reach[3];
    gather4(shapes, offsetof(ettin_shape, center), center);
    gather4(shapes, offsetof(ettin_shape, half), half);
    EACH_AXIS(axis) {
        const floats *m = world->rows[axis];
        const floats c = m[0] * center[0] + m[1] * center[1] + m[2] * center[2] + m[3];
        const floats h =
            absolute(m[0]) * half[0] + absolute(m[1]) * half[1] + absolute(m[2]) * half[2];
        box->min[axis] = c - h;
        box->max[axis] = c + h;
        reach[axis] = absolute(c) + h;
    }
    return lane_bits((reach[0] + reach[1] + reach[2] <= ETTIN_INDEX_LIMIT) &
                     ~(mirrored ^ (ints)center[3]));
}

SIMD_INLINE void store_boxes(ettin_box *boxes, const box_lanes *b) {
    void *records[LANES];
    EACH_LANE
        records[lane] = &boxes[lane];
    scatter4(records, 0, b->min[0], b->min[1], b->min[2], b->max[0]);
    scatter4(records, 2 * sizeof(float), b->min[2], b->max[0], b->max[1], b->max[2]);
}

typedef struct {
    const ettin_node_motion *motions;
    ettin_node_frame *frames;
    const ettin_node_mount *mounts; // NULL if no node of the batch has a parent
    const ettin_shape *shapes;
} columns;

typedef struct {
    transforms world;
    ints mirrored;
} placed_group;

// The copy of each loop for consecutive nodes works out one address instead of many.
typedef struct {
    const uint32_t *list;
    size_t first;
    bool consecutive, looks_ahead;
} node_run;

SIMD_INLINE size_t node_at(node_run run, size_t i) {
    return run.consecutive ? run.first + i : run.list[i];
}

SIMD_INLINE void place_group(columns c, node_run run, size_t i, placed_group *placed,
                             ettin_tag *leads) {
    const void *from[LANES];
    floats motion[8], scale[4]; // each ends with half of the lead's tag
    EACH_LANE
        from[lane] = &c.motions[node_at(run, i + lane)];
    gather4(from, 0, motion);
    gather4(from, sizeof(float[4]), motion + 4);
    EACH_LANE
        from[lane] = &c.frames[node_at(run, i + lane)];
    gather4(from, offsetof(ettin_node_frame, scale), scale);
    store_pairs(leads, scale[3], motion[7]);

    const transforms local = compose(motion, motion + 3, scale);
    placed->mirrored = scale[0] * scale[1] * scale[2] < 0;
    EACH_AXIS(row) EACH_COLUMN placed->world.rows[row][column] = local.rows[row][column];
}

SIMD_INLINE void inherit(columns c, node_run run, size_t i, placed_group *placed) {
    const void *parents[LANES];
    EACH_LANE
        parents[lane] = &c.frames[c.mounts[node_at(run, i + lane)].parent].world;
    const transforms world = apply_parents(parents, &placed->world);
    placed->mirrored = is_mirrored(&world);
    EACH_AXIS(row) EACH_COLUMN placed->world.rows[row][column] = world.rows[row][column];
}

SIMD_INLINE void store_worlds(columns c, node_run run, size_t i, const transforms *world) {
    void *to[LANES];
    EACH_LANE
        to[lane] = &c.frames[node_at(run, i + lane)].world;
    EACH_AXIS(row) {
        const floats *m = world->rows[row];
        scatter4(to, row * sizeof(float[4]), m[0], m[1], m[2], m[3]);
    }
}

// For the group that is ETTIN_LOOK_AHEAD nodes after the one at `i`.
SIMD_INLINE void prefetch_ahead(const void *column, size_t record_size, node_run run, size_t i) {
    if (!run.looks_ahead) return;
    const int per_line = run.consecutive ? (int)(64 / record_size) : 1;
    EACH_LANE
        if (lane % per_line == 0)
            __builtin_prefetch((const char *)column +
                               node_at(run, i + lane + ETTIN_LOOK_AHEAD) * record_size);
}

SIMD_INLINE void place_run(columns c, node_run run, size_t count, placed_group *placed,
                           ettin_tag *leads) {
    for (size_t i = 0; i < count; i += LANES) {
        prefetch_ahead(c.motions, sizeof *c.motions, run, i);
        place_group(c, run, i, &placed[i / LANES], leads + i);
    }
    for (size_t i = 0; c.mounts && i < count; i += LANES) {
        prefetch_ahead(c.mounts, sizeof *c.mounts, run, i);
        inherit(c, run, i, &placed[i / LANES]);
    }
    for (size_t i = 0; i < count; i += LANES) {
        prefetch_ahead(c.frames, sizeof *c.frames, run, i);
        store_worlds(c, run, i, &placed[i / LANES].world);
    }
}

// A child's position is as coarse as its parent's. That shows only where, on some axis, it is
// nearer to zero by a power of two, and the parent is far enough out for floats to be 8 microns
// apart.
SIMD_INLINE unsigned lanes_too_coarse(const ettin_node_table *table, const uint32_t *nodes,
                                      const transforms *world) {
    const int32_t exponent = 0x7f800000;
    const void *parents[LANES];
    EACH_LANE
        parents[lane] = &table->frames[table->mounts[nodes[lane]].parent].world;
    ints coarse = {0};
    EACH_AXIS(axis) {
        floats row[4];
        gather4(parents, axis * sizeof(float[4]), row);
        coarse |=
            (floats)((ints)row[3] & exponent) > greater(absolute(world->rows[axis][3]), splat(32));
    }
    return lane_bits(coarse);
}

// For a scene that has anchors: places those children again, in doubles.
static __attribute__((noinline)) void refine_run(const ettin_node_table *table,
                                                 const uint32_t *nodes, size_t count,
                                                 placed_group *placed) {
    for (size_t i = 0; i < count; i += LANES) {
        transforms *world = &placed[i / LANES].world;
        for (unsigned left = lanes_too_coarse(table, nodes + i, world); left; left &= left - 1) {
            const int lane = __builtin_ctz(left);
            const vec3d position = ettin_precise_world_position(table, nodes[i + lane]);
            for (int axis = 0; axis < 3; axis++)
                table->frames[nodes[i + lane]].world.rows[axis][3] = world->rows[axis][3][lane] =
                    (float)vec3d_at(position, axis);
        }
    }
}

SIMD_INLINE bool are_consecutive(const uint32_t *nodes) {
    ints expected = (int32_t)nodes[0] + __builtin_convertvector(lane_numbers(), ints),
         same = ~(ints){0};
    for (size_t i = 0; i < RUN; i += LANES, expected += LANES)
        same &= (ints)load_floats(nodes + i) == expected;
    return lane_bits(same) == ALL_LANES;
}

// Closes up the block over the entries that the index cannot take.
static void sift(ettin_change_block *block, const uint8_t *usable) {
    const uint32_t count = block->count;
    block->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ettin_tag tag = block->tags[i];
        if (usable[i / LANES] >> i % LANES & 1) {
            block->boxes[block->count] = block->boxes[i];
            block->tags[block->count++] = tag;
        } else if (tag.item) {
            block->odd_items[block->odd_count++] = tag.item;
        }
    }
    if (block->odd_count)
        block->bounds =
            ettin_bucket_bounds(&(ettin_bucket){block->boxes, block->tags, block->count});
}

void ETTIN_KERNEL(ettin_transform_nodes)(const ettin_scene *scene, const ettin_move_batch *batch,
                                         ettin_change_block *block) {
    const columns c = {scene->nodes.motions, scene->nodes.frames,
                       batch->states & ETTIN_NODE_HAS_PARENT ? scene->nodes.mounts : NULL,
                       scene->styles.shapes};
    const size_t end = batch->count;
    const floats far = splat(INFINITY);
    box_lanes all = {{far, far, far}, {-far, -far, -far}};
    uint8_t usable[ETTIN_BLOCK_SIZE / LANES];
    unsigned all_usable = ALL_LANES;
    uint32_t padded[RUN] = {0};

    for (size_t start = 0; start < end; start += RUN) {
        const uint32_t *nodes = batch->nodes + start;
        const size_t size = end - start < RUN ? end - start : RUN;
        const bool more = start + RUN + ETTIN_LOOK_AHEAD <= end + batch->count_ahead;
        placed_group placed[RUN_GROUPS];
        if (size % LANES) {
            for (size_t i = 0; i < size + LANES - size % LANES; i++)
                padded[i] = nodes[i < size ? i : 0];
            nodes = padded;
        }
        if (more && are_consecutive(nodes)) {
            const bool continues = nodes[ETTIN_LOOK_AHEAD] == *nodes + ETTIN_LOOK_AHEAD;
            place_run(c, (node_run){nodes, *nodes, true, continues}, RUN, placed,
                      block->tags + start);
        } else {
            place_run(c, (node_run){nodes, .looks_ahead = more}, size, placed, block->tags + start);
        }
        if (c.mounts && scene->nodes.anchor_count) refine_run(&scene->nodes, nodes, size, placed);

        for (size_t i = start; i < start + size; i += LANES) {
            const placed_group *group = &placed[(i - start) / LANES];
            const void *shapes[LANES];
            box_lanes boxes;
            EACH_LANE
                shapes[lane] = &c.shapes[block->tags[i + lane].style];
            all_usable &= usable[i / LANES] =
                (uint8_t)bound(shapes, &group->world, group->mirrored, &boxes);
            store_boxes(block->boxes + i, &boxes);
            EACH_AXIS(axis) {
                all.min[axis] = lesser(boxes.min[axis], all.min[axis]);
                all.max[axis] = greater(boxes.max[axis], all.max[axis]);
            }
        }
    }
    block->count = (uint32_t)end;
    block->odd_count = 0;
    block->bounds = box_round_lanes(&all);
    if (all_usable != ALL_LANES) sift(block, usable);
}
