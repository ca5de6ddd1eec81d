// How an occluder's shape is stored: as clusters of quads under a tree, or as one flat polygon.
#ifndef ETTIN_OCCLUSION_MODEL_H
#define ETTIN_OCCLUSION_MODEL_H

#include "cull/occlusion.h"
#include "cull/occlusion/wide_tree.h"

// Corner k of the quad in a lane is number FAN_OUT * k + lane. So is the edge from it to the next.
enum { CLUSTER_CORNERS = 4 * FAN_OUT };

// Up to eight neighbouring quads. Each is the triangles 0 1 2 and 0 2 3, flat or not; a lone
// triangle ends with corner 0 again, and has no last edge.
typedef struct {
    float corners[3][CLUSTER_CORNERS]; // by axis
    uint8_t twins[CLUSTER_CORNERS];    // the bit of the lane that has this edge the other way round
    uint32_t submeshes[FAN_OUT];
    uint32_t edges; // a bit for each that exists, so the lowest eight are the lanes in use
} ettin_cluster;

struct ettin_occluder_model {
    // A polygon's outline, then its holes, which run the other way round.
    const ettin_polygon *loops;
    uint32_t loop_count;
    bool one_sided, is_flat, is_panel; // flat as far as doubles can tell

    bool is_solid; // one cluster that is closed all round, as a box is
    uint32_t cluster_count;
    const ettin_cluster *clusters;
    const ettin_wide_node *nodes; // their leaves are clusters; none if there is only one
    ettin_box bounds;
};

static inline ettin_sides ettin_occluder_sides(const ettin_occluder *occluder, uint32_t submesh) {
    if (occluder->sides_of) return occluder->sides_of(occluder->surfaces, submesh);
    return occluder->model->one_sided ? ETTIN_FRONT_SIDE : ETTIN_BOTH_SIDES;
}

#endif
