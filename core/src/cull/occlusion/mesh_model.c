// Making a mesh's model: its triangles are paired into quads, and those gathered into clusters.
// Nothing is dropped, moved or simplified.
#include "base/block.h"
#include "base/host.h"
#include "cull/occlusion/model.h"
#include "ettin/sort.h"
#include "ettin/table.h"

// The most edges between two points that are told apart.
enum { MOST_ALIKE = 16 };

#define MOST_TRIANGLES (1U << 28)
#define NONE UINT32_MAX

// The cosine of the sharpest bend in a quad. Both halves of one then mostly face the same way.
#define LEAST_FLATNESS 0.9

// An edge has the number of the corner that it starts at: three times its triangle's, plus 0 to 2.
typedef struct {
    uint32_t edges[4]; // a lone triangle's last is NONE
} quad;

typedef struct {
    ettin_root *root;
    uint32_t edge_count;
    ettin_vec3 *corners, *normals; // by edge and by triangle
    uint32_t *submeshes;           // by triangle
    uint32_t *twins;               // the edge with the same ends the other way round, or NONE
    uint32_t *owners;              // the quad of each triangle, or NONE
    ettin_keyed *keys, *spare_keys;
    quad *quads;
    ettin_box_list list; // of quads

    ettin_wide_tree tree;
    ettin_cluster *clusters;
    uint32_t cluster_count, cluster_capacity;
} workbench;

static void lay_out(workbench *w, ettin_block *block, size_t triangles) {
    w->corners = ettin_block_take(block, 3 * triangles, sizeof *w->corners);
    w->normals = ettin_block_take(block, triangles, sizeof *w->normals);
    w->submeshes = ettin_block_take(block, triangles, sizeof *w->submeshes);
    w->twins = ettin_block_take(block, 3 * triangles, sizeof *w->twins);
    w->owners = ettin_block_take(block, triangles, sizeof *w->owners);
    w->keys = ettin_block_take(block, 3 * triangles, sizeof *w->keys);
    w->spare_keys = ettin_block_take(block, 3 * triangles, sizeof *w->spare_keys);
    w->quads = ettin_block_take(block, triangles, sizeof *w->quads);
    w->list.boxes = ettin_block_take(block, triangles, sizeof *w->list.boxes);
    w->list.ids = ettin_block_take(block, triangles, sizeof *w->list.ids);
}

static uint32_t next(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

static bool same(ettin_vec3 a, ettin_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static vec3d run_of(const workbench *w, uint32_t edge) {
    return vec3d_sub(vec3d_from(w->corners[next(edge)]), vec3d_from(w->corners[edge]));
}

// A triangle with three corners in a line is kept, since it may be what seals a T-junction.
static void add_triangles(workbench *w, const ettin_vec3 *positions, ettin_index_list list,
                          uint32_t submesh) {
    for (uint32_t i = 0; i + 2 < list.count; i += 3) {
        const uint32_t first = w->edge_count;
        ettin_vec3 *c = &w->corners[first];
        for (uint32_t k = 0; k < 3; k++) {
            c[k] = positions[list.indices[i + k]];
            w->twins[first + k] = NONE;
        }
        if (same(c[0], c[1]) || same(c[1], c[2]) || same(c[2], c[0])) continue;
        w->normals[first / 3] =
            vec3d_round(vec3d_normalize(vec3d_cross(run_of(w, first), run_of(w, first + 1))));
        w->submeshes[first / 3] = submesh;
        w->owners[first / 3] = NONE;
        w->edge_count += 3;
    }
}

static double flatness(const workbench *w, uint32_t edge, uint32_t twin) {
    return vec3d_dot(vec3d_from(w->normals[edge / 3]), vec3d_from(w->normals[twin / 3]));
}

// Adding zero makes the two zeros one.
static uint64_t hash_corner(ettin_vec3 corner) {
    return ettin_hash_bytes(&(ettin_vec3){corner.x + 0.0F, corner.y + 0.0F, corner.z + 0.0F},
                            sizeof corner);
}

// Where there is a choice, as on a wall with a face for each side, the flattest twin is taken.
static void find_twins(workbench *w) {
    for (uint32_t edge = 0; edge < w->edge_count; edge++)
        w->keys[edge] = (ettin_keyed){
            (hash_corner(w->corners[edge]) + hash_corner(w->corners[next(edge)])) >> 37, edge};
    const ettin_keyed *sorted = ettin_sort(w->keys, w->spare_keys, w->edge_count);
    for (uint32_t i = 0; i < w->edge_count; i++) {
        const uint32_t edge = sorted[i].value;
        uint32_t best = NONE;
        for (uint32_t j = i + 1; j < w->edge_count && j < i + MOST_ALIKE; j++) {
            if (sorted[j].key != sorted[i].key || w->twins[edge] != NONE) break;
            const uint32_t other = sorted[j].value;
            if (w->twins[other] == NONE && same(w->corners[edge], w->corners[next(other)]) &&
                same(w->corners[other], w->corners[next(edge)]) &&
                (best == NONE || flatness(w, edge, other) > flatness(w, edge, best)))
                best = other;
        }
        if (best == NONE) continue;
        w->twins[edge] = best;
        w->twins[best] = edge;
    }
}

static void add_quad(workbench *w, quad added) {
    const uint32_t number = w->list.count++;
    ettin_box box = ettin_box_empty();
    for (int k = 0; k < 4 && added.edges[k] != NONE; k++) {
        const ettin_vec3 corner = w->corners[added.edges[k]];
        box = ettin_box_merge(box, (ettin_box){corner, corner});
        w->owners[added.edges[k] / 3] = number;
    }
    w->quads[number] = added;
    w->list.boxes[number] = box;
    w->list.ids[number] = number;
}

// Joins triangles across their longest edges first, which finds the quads that they were cut from.
static void find_quads(workbench *w) {
    uint32_t count = 0;
    for (uint32_t edge = 0; edge < w->edge_count; edge++) {
        const uint32_t twin = w->twins[edge];
        if (twin < edge && w->submeshes[edge / 3] == w->submeshes[twin / 3] &&
            flatness(w, edge, twin) >= LEAST_FLATNESS)
            w->keys[count++] =
                (ettin_keyed){ettin_sortable(-(float)vec3d_length(run_of(w, edge))) >> 14, edge};
    }
    const ettin_keyed *joins = ettin_sort(w->keys, w->spare_keys, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t edge = joins[i].value, twin = w->twins[edge];
        if (w->owners[edge / 3] == NONE && w->owners[twin / 3] == NONE)
            add_quad(w, (quad){{next(edge), next(next(edge)), next(twin), next(next(twin))}});
    }
    for (uint32_t edge = 0; edge < w->edge_count; edge += 3)
        if (w->owners[edge / 3] == NONE) add_quad(w, (quad){{edge, edge + 1, edge + 2, NONE}});
}

static uint8_t lane_of_twin(const workbench *w, uint32_t edge, const uint32_t *quads,
                            uint32_t count) {
    for (uint32_t lane = 0; w->twins[edge] != NONE && lane < count; lane++)
        if (quads[lane] == w->owners[w->twins[edge] / 3]) return (uint8_t)(1U << lane);
    return 0;
}

static ettin_status add_cluster(void *context, uint32_t first, uint32_t count, uint32_t *child) {
    workbench *w = context;
    ETTIN_TRY(ETTIN_RESERVE(w->root, w->clusters, w->cluster_capacity, w->cluster_count + 1));
    *child = w->cluster_count | IS_LEAF;
    ettin_cluster *cluster = &w->clusters[w->cluster_count++];
    *cluster = (ettin_cluster){0};
    const uint32_t *quads = w->list.ids + first;
    for (uint32_t i = 0; i < CLUSTER_CORNERS; i++) {
        // Lanes that are not in use repeat the first, so that kernels meet only usual numbers.
        const uint32_t lane = i % FAN_OUT, *edges = w->quads[quads[lane < count ? lane : 0]].edges;
        const uint32_t edge = edges[i / FAN_OUT];
        const ettin_vec3 corner = w->corners[edge == NONE ? edges[0] : edge];
        cluster->corners[0][i] = corner.x;
        cluster->corners[1][i] = corner.y;
        cluster->corners[2][i] = corner.z;
        if (edge == NONE || lane >= count) continue;
        cluster->twins[i] = lane_of_twin(w, edge, quads, count);
        cluster->submeshes[lane] = w->submeshes[edge / 3];
        cluster->edges |= 1U << i;
    }
    return ETTIN_OK;
}

static bool is_solid(const workbench *w) {
    if (w->cluster_count != 1 || w->list.count < 4) return false;
    EACH_LANE (edge, w->clusters->edges)
        if (!w->clusters->twins[edge]) return false;
    return true;
}

static ettin_occluder_model *pack_model(ettin_block *block, const workbench *w) {
    ettin_occluder_model *model = ettin_block_take(block, 1, sizeof *model);
    const ettin_occluder_model packed = {
        .one_sided = true,
        .is_solid = is_solid(w),
        .cluster_count = w->cluster_count,
        .bounds = w->tree.count ? ettin_wide_node_bounds(w->tree.nodes) : ettin_box_empty(),
    };
    const ettin_cluster *clusters = ETTIN_BLOCK_COPY(block, w->clusters, w->cluster_count);
    const ettin_wide_node *nodes =
        w->cluster_count > 1 ? ETTIN_BLOCK_COPY(block, w->tree.nodes, w->tree.count) : NULL;
    if (!model) return NULL;
    *model = packed;
    model->clusters = clusters;
    model->nodes = nodes;
    return model;
}

static ettin_status make_model(workbench *w, ettin_occluder_model **model) {
    find_twins(w);
    find_quads(w);
    if (w->list.count) ETTIN_TRY(ettin_wide_tree_build(w->root, &w->tree, w->list, add_cluster, w));
    ettin_block block = {0};
    pack_model(&block, w);
    ETTIN_TRY(ettin_block_open(w->root, &block));
    *model = pack_model(&block, w);
    return ETTIN_OK;
}

ettin_status ettin_occluder_model_from_mesh(ettin_root *root, const ettin_mesh_desc *mesh,
                                            const ettin_index_list *level,
                                            ettin_occluder_model **model) {
    size_t triangles = 1; // so that the workbench is never empty
    for (uint32_t i = 0; i < mesh->submesh_count; i++)
        if (mesh->submeshes[i].topology == ETTIN_TRIANGLES) triangles += level[i].count / 3;
    if (triangles > MOST_TRIANGLES)
        return ettin_fail(root, ETTIN_TOO_LARGE,
                          "mesh \"%s\" has too many triangles to occlude; the limit is %u",
                          mesh->name, MOST_TRIANGLES - 1);
    workbench w = {root, .list.is_worth_care = true};
    ettin_block scratch = {0};
    lay_out(&w, &scratch, triangles);
    ETTIN_TRY(ettin_block_open(root, &scratch));
    lay_out(&w, &scratch, triangles);
    for (uint32_t i = 0; i < mesh->submesh_count; i++)
        if (mesh->submeshes[i].topology == ETTIN_TRIANGLES)
            add_triangles(&w, mesh->submeshes[i].positions, level[i], i);

    const ettin_status status = make_model(&w, model);
    ettin_free(root, w.tree.nodes);
    ettin_free(root, w.clusters);
    ettin_free(root, scratch.memory);
    return status;
}
