// Cutting a mesh's submeshes into trees of parts.
#include "resource/split.h"

#include "base/block.h"
#include "cull/box_tree.h"
#include "resource/mesh.h"

#include <stdlib.h>

// Smaller leaves hardly tighten what is queued, and larger ones soon loosen it.
enum { LEAF_TRIANGLES = 48, LEAST_TRIANGLES = 2 * LEAF_TRIANGLES };

// A part's ranges of the cut vertices and corners.
typedef struct {
    ettin_mesh_part part;
    uint32_t source; // submesh
    uint32_t first_vertex, vertex_count, first_corner;
} draft;

typedef struct {
    ettin_root *root;
    const ettin_mesh_desc *source;
    draft *drafts;
    uint32_t *vertices; // of the source submeshes, once for each leaf that uses them
    uint32_t *corners;  // places in `vertices`, three for each triangle
    uint32_t draft_count, vertex_count, corner_count;
    uint32_t draft_capacity, vertex_capacity, corner_capacity;

    // For the submesh that is being cut.
    uint32_t submesh;
    ettin_box_tree tree;
    ettin_box_list triangles;
    uint32_t *latest_places; // of each vertex in `vertices`, plus one
} cutter;

static bool is_worth_cutting(const ettin_submesh *submesh) {
    return submesh->topology == ETTIN_TRIANGLES && submesh->index_count / 3 >= LEAST_TRIANGLES;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

// Triangles keep their order, which the author may have tuned for the vertex cache.
static ettin_status add_leaf(cutter *c, const ettin_box_node *leaf) {
    const uint32_t *indices = c->source->submeshes[c->submesh].indices, first = c->vertex_count;
    const size_t corners = 3 * (size_t)leaf->count;
    ETTIN_TRY(ETTIN_RESERVE(c->root, c->vertices, c->vertex_capacity, first + corners));
    ETTIN_TRY(ETTIN_RESERVE(c->root, c->corners, c->corner_capacity, c->corner_count + corners));
    uint32_t *triangles = c->triangles.ids + leaf->first;
    qsort(triangles, leaf->count, sizeof *triangles, compare_numbers);
    for (size_t i = 0; i < corners; i++) {
        const uint32_t vertex = indices[3 * (size_t)triangles[i / 3] + i % 3];
        if (c->latest_places[vertex] <= first) {
            c->vertices[c->vertex_count++] = vertex;
            c->latest_places[vertex] = c->vertex_count;
        }
        c->corners[c->corner_count++] = c->latest_places[vertex] - 1;
    }
    return ETTIN_OK;
}

static ettin_status add_part(cutter *c, const ettin_box_node *node);

// Three levels of the binary tree make one of parts.
static ettin_status add_children(cutter *c, const ettin_box_node *node, uint32_t room) {
    if (node->count || room == 1) return add_part(c, node);
    ETTIN_TRY(add_children(c, &c->tree.nodes[node->first], room / 2));
    return add_children(c, &c->tree.nodes[node->first + 1], room / 2);
}

static ettin_status add_part(cutter *c, const ettin_box_node *node) {
    ETTIN_TRY(ETTIN_RESERVE(c->root, c->drafts, c->draft_capacity, c->draft_count + 1));
    const uint32_t number = c->draft_count++, vertex = c->vertex_count, corner = c->corner_count;
    ETTIN_TRY(node->count ? add_leaf(c, node) : add_children(c, node, ETTIN_MOST_CHILD_PARTS));
    c->drafts[number] = (draft){{node->bounds, (c->corner_count - corner) / 3, c->draft_count},
                                c->submesh,
                                vertex,
                                c->vertex_count - vertex,
                                corner};
    return ETTIN_OK;
}

static ettin_status cut_triangles(cutter *c, const ettin_submesh *submesh) {
    for (uint32_t i = 0; i < c->triangles.count; i++) {
        c->triangles.boxes[i] = ettin_triangle_bounds(submesh, i);
        c->triangles.ids[i] = i;
    }
    ETTIN_TRY(ettin_box_tree_build(c->root, &c->tree, c->triangles, LEAF_TRIANGLES));
    return add_part(c, c->tree.nodes);
}

static ettin_status cut_submesh(cutter *c, const ettin_submesh *submesh) {
    const uint32_t count = submesh->index_count / 3;
    c->triangles =
        (ettin_box_list){ettin_reallocate(c->root, NULL, count, sizeof(ettin_box)),
                         ettin_reallocate(c->root, NULL, count, sizeof(uint32_t)), count};
    c->latest_places = ettin_allocate(c->root, submesh->vertex_count, sizeof *c->latest_places);
    const ettin_status status = c->triangles.boxes && c->triangles.ids && c->latest_places
                                    ? cut_triangles(c, submesh)
                                    : ETTIN_OUT_OF_MEMORY;
    ettin_free(c->root, c->triangles.boxes);
    ettin_free(c->root, c->triangles.ids);
    ettin_free(c->root, c->latest_places);
    return status;
}

// A top part has vertices of its own, and the others use a range of their top's.
static void pack_vertices(ettin_block *block, const cutter *c, const draft *part, const draft *top,
                          const ettin_submesh *packed_top, ettin_submesh *submesh) {
    for (const ettin_vertex_stream *stream = ettin_vertex_streams; stream->size; stream++) {
        const char *from = ettin_submesh_stream(&c->source->submeshes[part->source], stream);
        if (!from) continue;
        char *to = part == top ? ettin_block_take(block, part->vertex_count, stream->size)
                               : (char *)ettin_submesh_stream(packed_top, stream);
        if (!block->memory) continue;
        for (size_t i = 0; part == top && i < part->vertex_count; i++)
            memcpy(to + i * stream->size, from + c->vertices[part->first_vertex + i] * stream->size,
                   stream->size);
        ettin_submesh_set_stream(submesh, stream,
                                 to + (part->first_vertex - top->first_vertex) * stream->size);
    }
}

static const uint32_t *pack_indices(ettin_block *block, const cutter *c, const draft *part) {
    const size_t count = 3 * (size_t)part->part.triangle_count;
    uint32_t *indices = ettin_block_take(block, count, sizeof *indices);
    for (size_t i = 0; indices && i < count; i++)
        indices[i] = c->corners[part->first_corner + i] - part->first_vertex;
    return indices;
}

static ettin_mesh_contents *pack_parts(ettin_block *block, const cutter *c) {
    const uint32_t count = c->draft_count;
    ettin_mesh_contents *contents = ettin_block_take(block, 1, sizeof *contents);
    ettin_split *split = ettin_block_take(block, 1, sizeof *split);
    ettin_submesh *submeshes = ettin_block_take(block, count, sizeof *submeshes);
    ettin_index_list *lists = ettin_block_take(block, count, sizeof *lists);
    ettin_mesh_part *parts = ettin_block_take(block, count, sizeof *parts);
    uint32_t *tops = ettin_block_take(block, c->source->submesh_count, sizeof *tops);
    const char *name = ettin_block_copy_text(block, c->source->name);
    if (contents) {
        *contents = (ettin_mesh_contents){.desc = {name, submeshes, count, &contents->bounds},
                                          .bounds = *c->source->bounds,
                                          .full_detail = lists,
                                          .split = split};
        *split = (ettin_split){.parts = parts,
                               .tops = memset(tops, 0, c->source->submesh_count * sizeof *tops)};
    }

    ettin_submesh top_submesh = {0};
    for (uint32_t i = 0, top = 0; i < count; i++) {
        const draft *part = &c->drafts[i];
        if (i == c->drafts[top].part.end) top = i;
        ettin_submesh submesh = {.vertex_count = part->vertex_count,
                                 .index_count = 3 * part->part.triangle_count,
                                 .indices = pack_indices(block, c, part),
                                 .material = c->source->submeshes[part->source].material};
        pack_vertices(block, c, part, &c->drafts[top], &top_submesh, &submesh);
        if (i == top) top_submesh = submesh;
        if (!contents) continue;
        submeshes[i] = submesh;
        lists[i] = (ettin_index_list){submesh.indices, submesh.index_count};
        parts[i] = part->part;
        tops[part->source] = top;
        contents->triangle_count += i == top ? part->part.triangle_count : 0;
    }
    return contents;
}

static ettin_status make_parts(cutter *c, ettin_mesh **mesh) {
    ETTIN_TRY(ETTIN_RESERVE(c->root, c->drafts, c->draft_capacity, 1));
    c->drafts[c->draft_count++] = (draft){.part.end = 1};
    for (; c->submesh < c->source->submesh_count; c->submesh++)
        if (is_worth_cutting(&c->source->submeshes[c->submesh]))
            ETTIN_TRY(cut_submesh(c, &c->source->submeshes[c->submesh]));

    ettin_block block = {0};
    pack_parts(&block, c);
    ETTIN_TRY(ettin_block_open(c->root, &block));
    ettin_mesh_contents *contents = pack_parts(&block, c);
    ettin_mesh_hold_materials(contents);
    *mesh = ettin_mesh_adopt_contents(c->root, contents);
    if (!*mesh) return ETTIN_OUT_OF_MEMORY;
    ((ettin_split *)contents->split)->mesh = *mesh;
    return ETTIN_OK;
}

ettin_status ettin_mesh_split(ettin_mesh *mesh) {
    ettin_mesh_contents *contents = mesh->contents;
    if (contents->parts || contents->joint_count || contents->desc.morph_count ||
        contents->triangle_count < LEAST_TRIANGLES)
        return ETTIN_OK;
    cutter c = {.root = mesh->resource.root, .source = &contents->desc};
    ettin_mesh *parts = NULL, *none = NULL;
    const ettin_status status = make_parts(&c, &parts);
    void *arrays[] = {c.drafts, c.vertices, c.corners, c.tree.nodes};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ettin_free(c.root, arrays[i]);
    // Another scene's thread may have split it meanwhile.
    if (parts && !atomic_compare_exchange_strong(&contents->parts, &none, parts))
        ettin_mesh_release(parts);
    return status;
}

const ettin_split *ettin_mesh_split_of(const ettin_mesh *mesh) {
    const ettin_mesh *parts = mesh->contents->parts;
    return parts ? parts->contents->split : NULL;
}
