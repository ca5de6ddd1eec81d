// Finding the vertices that look alike: equal but for their normals, and with no crease between.
#include "weld.h"

#include "likeness.h"

#include <ettin/table.h>
#include <ettin/vec3d.h>
#include <math.h>
#include <meshoptimizer.h>
#include <string.h>

// Normals within about 30 degrees belong to the facets of one curved surface.
#define CREASE_COSINE 0.85F

// Bounds the search where very many faces meet.
enum { MAX_SIDES = 16 };

enum { MOST_STREAMS = 7 };

static size_t list_streams(const ettin_submesh *submesh, const uint32_t *morph_hashes,
                           struct meshopt_Stream streams[MOST_STREAMS]) {
    const struct meshopt_Stream all[MOST_STREAMS] = {
        {submesh->positions, sizeof(ettin_vec3), sizeof(ettin_vec3)},
        {submesh->uvs, sizeof(ettin_vec2), sizeof(ettin_vec2)},
        {submesh->second_uvs, sizeof(ettin_vec2), sizeof(ettin_vec2)},
        {submesh->colors, sizeof(ettin_color), sizeof(ettin_color)},
        {submesh->influences, sizeof(ettin_influence), sizeof(ettin_influence)},
        {submesh->more_influences, sizeof(ettin_influence), sizeof(ettin_influence)},
        {morph_hashes, sizeof *morph_hashes, sizeof *morph_hashes},
    };
    size_t count = 0;
    for (int i = 0; i < MOST_STREAMS; i++)
        if (all[i].data) streams[count++] = all[i];
    return count;
}

// Closed lips share their places, and must still part. There may be more targets than the library
// takes streams, so one hash stands for all of a vertex's offsets.
static void hash_morphs(const welded_mesh *welded, uint32_t *hashes) {
    for (uint32_t morph = 0; morph < welded->morph_count; morph++) {
        const ettin_vec3 *offsets = welded->submesh->morphs[morph].positions;
        for (uint32_t i = 0; offsets && i < welded->submesh->vertex_count; i++)
            hashes[i] =
                (uint32_t)ettin_hash_mix(hashes[i], ettin_hash_bytes(&offsets[i], sizeof *offsets));
    }
}

static float dot(ettin_vec3 a, ettin_vec3 b) {
    return (float)vec3d_dot(vec3d_from(a), vec3d_from(b));
}

static bool is_crease(ettin_vec3 a, ettin_vec3 b) {
    return dot(a, b) < CREASE_COSINE * sqrtf(dot(a, a) * dot(b, b));
}

// The vertices at one place form a list from `first`, with one for each side of its creases.
// `next_side` holds a vertex's number plus one.
static uint32_t find_side(const ettin_vec3 *normals, uint32_t *next_side, uint32_t first,
                          uint32_t vertex) {
    uint32_t side = first;
    for (int tried = 0; tried < MAX_SIDES; tried++) {
        if (side == vertex || !is_crease(normals[side], normals[vertex])) return side;
        if (!next_side[side]) next_side[side] = vertex + 1;
        side = next_side[side] - 1;
    }
    return vertex;
}

// `scratch` has a zero for each vertex.
static void merge_vertices(const welded_mesh *welded, uint32_t *scratch) {
    const ettin_submesh *submesh = welded->submesh;
    uint32_t *indices = welded->indices;
    hash_morphs(welded, scratch);
    struct meshopt_Stream streams[MOST_STREAMS];
    const size_t stream_count =
        list_streams(submesh, welded->morph_count ? scratch : NULL, streams);
    meshopt_generateShadowIndexBufferMulti(indices, submesh->indices, submesh->index_count,
                                           submesh->vertex_count, streams, stream_count);
    memset(scratch, 0, submesh->vertex_count * sizeof *scratch);
    for (uint32_t i = 0; submesh->normals && i < submesh->index_count; i++)
        indices[i] = find_side(submesh->normals, scratch, indices[i], submesh->indices[i]);
}

// The simplifier takes all vertices at one place for a seam that it must keep, even unused ones.
static void drop_unused_vertices(const ettin_submesh *submesh, uint32_t *remap,
                                 welded_mesh *welded) {
    welded->vertex_count = (uint32_t)meshopt_optimizeVertexFetchRemap(
        remap, welded->indices, welded->index_count, submesh->vertex_count);
    for (uint32_t i = 0; i < welded->index_count; i++) {
        const uint32_t original = welded->indices[i], vertex = remap[original];
        welded->indices[i] = vertex;
        welded->originals[vertex] = original;
        welded->positions[vertex] = submesh->positions[original];
    }
}

ettin_status weld(ettin_root *root, const ettin_submesh *submesh, uint32_t morph_count,
                  welded_mesh *welded) {
    *welded = (welded_mesh){submesh, submesh->morphs ? morph_count : 0,
                            .index_count = submesh->index_count};
    if (!welded->index_count) return ETTIN_OK;
    welded->indices = ettin_allocate(root, submesh->index_count, sizeof *welded->indices);
    welded->positions = ettin_allocate(root, submesh->vertex_count, 2 * sizeof *welded->positions);
    welded->pinned = ettin_allocate(root, submesh->vertex_count, sizeof *welded->pinned);
    if (submesh->influences) welded->swings = measure_swings(root, submesh);
    welded->originals = ettin_allocate(root, submesh->vertex_count, sizeof *welded->originals);
    uint32_t *scratch = ettin_allocate(root, submesh->vertex_count, sizeof *scratch);
    const bool has_room = welded->indices && welded->positions && welded->originals &&
                          welded->pinned && (welded->swings || !submesh->influences) && scratch;
    if (has_room) {
        merge_vertices(welded, scratch);
        drop_unused_vertices(submesh, scratch, welded);
    }
    ettin_free(root, scratch);
    return has_room ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

void weld_release(ettin_root *root, welded_mesh *welded) {
    ettin_free(root, welded->indices);
    ettin_free(root, welded->positions);
    ettin_free(root, welded->originals);
    ettin_free(root, welded->pinned);
    ettin_free(root, welded->swings);
}

void weld_pin(welded_mesh *welded, uint32_t vertex) {
    if (welded->pinned[vertex]) return;
    welded->pinned[vertex] = true;
    welded->positions[welded->vertex_count + welded->pin_count++] = welded->positions[vertex];
}

void weld_unpin_all(welded_mesh *welded) {
    memset(welded->pinned, 0, welded->vertex_count * sizeof *welded->pinned);
    welded->pin_count = 0;
}
