// Building a box tree from the top, by halving the longest side of the box round the centres.
#include "cull/box_tree.h"

#include "base/host.h"

#include <math.h>

// Below this, nodes are halved by count, which ends within 32 more levels whatever the boxes are.
enum { SPATIAL_DEPTH = 128 };

// Centres that choose a split. A few are quick to read, and are not swayed by rare, distant boxes.
enum { SAMPLES = 16, BINS = 16 };

typedef struct {
    ettin_root *root;
    ettin_box_tree *tree;
    ettin_box_list list;
    uint32_t leaf_size;
} builder;

static ettin_box bounds_of(const ettin_box *boxes, uint32_t count) {
    ettin_box bounds = ettin_box_empty();
    for (uint32_t i = 0; i < count; i++) bounds = ettin_box_merge(bounds, boxes[i]);
    return bounds;
}

static ettin_vec3 center_of(const ettin_box *box) {
    return (ettin_vec3){0.5F * box->min.x + 0.5F * box->max.x,
                        0.5F * box->min.y + 0.5F * box->max.y,
                        0.5F * box->min.z + 0.5F * box->max.z};
}

static float along(ettin_vec3 v, int axis) {
    const float parts[3] = {v.x, v.y, v.z};
    return parts[axis];
}

// Moves the boxes whose centres are below `level` to the front, and counts them. It always swaps,
// because a branch here could not be predicted.
static inline uint32_t partition(ettin_box *boxes, uint32_t *ids, uint32_t count, int axis,
                                 float level) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ettin_box box = boxes[i];
        const uint32_t id = ids[i];
        boxes[i] = boxes[below];
        ids[i] = ids[below];
        boxes[below] = box;
        ids[below] = id;
        below += along(center_of(&box), axis) < level;
    }
    return below;
}

static ettin_box bounds_of_centers(const ettin_box *boxes, uint32_t count, uint32_t stride) {
    ettin_box spread = ettin_box_empty();
    for (uint32_t i = 0; i < count; i += stride) {
        const ettin_vec3 center = center_of(&boxes[i]);
        spread = ettin_box_merge(spread, (ettin_box){center, center});
    }
    return spread;
}

// Both splits return how many boxes go to the first child.
static uint32_t split(ettin_box *boxes, uint32_t *ids, uint32_t count) {
    const ettin_box spread = bounds_of_centers(boxes, count, count / SAMPLES | 1);
    const ettin_vec3 middle = center_of(&spread);
    const float x = spread.max.x - middle.x, y = spread.max.y - middle.y,
                z = spread.max.z - middle.z;
    if (x >= y && x >= z) return partition(boxes, ids, count, 0, middle.x);
    if (y >= z) return partition(boxes, ids, count, 1, middle.y);
    return partition(boxes, ids, count, 2, middle.z);
}

// Girth in place of area makes a leaf shallow from every side. One costs the same however full.
static float cost_of(const ettin_box *box, uint32_t count, uint32_t leaf_size) {
    const float girth = ettin_box_girth(*box);
    const uint32_t leaves = (count + leaf_size - 1) / leaf_size;
    return girth * girth * (float)leaves;
}

// The surface area heuristic: of BINS - 1 cuts across each axis, the cheapest.
static uint32_t split_with_care(ettin_box *boxes, uint32_t *ids, uint32_t count,
                                uint32_t leaf_size) {
    const ettin_box spread = bounds_of_centers(boxes, count, 1);
    float least = INFINITY, best_level = 0;
    int best_axis = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float low = along(spread.min, axis), step = (along(spread.max, axis) - low) / BINS;
        if (!isnormal(step)) continue;
        ettin_box bins[BINS], side = ettin_box_empty();
        uint32_t counts[BINS] = {0};
        float costs[BINS];
        for (int bin = 0; bin < BINS; bin++) bins[bin] = side;
        for (uint32_t i = 0; i < count; i++) {
            const int place = (int)((along(center_of(&boxes[i]), axis) - low) / step);
            const int bin = place < BINS ? place : BINS - 1;
            bins[bin] = ettin_box_merge(bins[bin], boxes[i]);
            counts[bin]++;
        }
        for (uint32_t bin = BINS - 1, above = 0; bin; bin--) {
            side = ettin_box_merge(side, bins[bin]);
            costs[bin] = cost_of(&side, above += counts[bin], leaf_size);
        }
        side = bins[0];
        for (uint32_t bin = 1, below = counts[0]; bin < BINS; below += counts[bin++]) {
            const float cost = costs[bin] + cost_of(&side, below, leaf_size);
            side = ettin_box_merge(side, bins[bin]);
            if (!(cost < least)) continue;
            least = cost;
            best_axis = axis;
            best_level = low + step * (float)bin;
        }
    }
    return partition(boxes, ids, count, best_axis, best_level);
}

static ettin_status build_node(const builder *b, uint32_t node, uint32_t first, uint32_t count,
                               uint32_t depth) {
    ettin_box_tree *tree = b->tree;
    ettin_box *boxes = b->list.boxes + first;
    if (count <= b->leaf_size) {
        tree->nodes[node] = (ettin_box_node){bounds_of(boxes, count), first, count};
        return ETTIN_OK;
    }
    const uint32_t child = tree->count;
    ETTIN_TRY(ETTIN_RESERVE(b->root, tree->nodes, tree->capacity, child + 2));
    tree->count += 2;
    uint32_t below = 0, *ids = b->list.ids + first;
    if (depth < SPATIAL_DEPTH)
        below = b->list.is_worth_care ? split_with_care(boxes, ids, count, b->leaf_size)
                                      : split(boxes, ids, count);
    if (below == 0 || below == count) below = count / 2;
    ETTIN_TRY(build_node(b, child, first, below, depth + 1));
    ETTIN_TRY(build_node(b, child + 1, first + below, count - below, depth + 1));
    tree->nodes[node] = (ettin_box_node){
        ettin_box_merge(tree->nodes[child].bounds, tree->nodes[child + 1].bounds), child, 0};
    return ETTIN_OK;
}

ettin_status ettin_box_tree_build(ettin_root *root, ettin_box_tree *tree, ettin_box_list list,
                                  uint32_t leaf_size) {
    ETTIN_TRY(ETTIN_RESERVE(root, tree->nodes, tree->capacity, 1));
    tree->count = 1;
    return build_node(&(builder){root, tree, list, leaf_size}, 0, 0, list.count, 0);
}
