// The mesh of a region: a submesh for each material, drawn just as its pieces were.
#include "scene/merging/region.h"

#include "base/block.h"
#include "base/host.h"
#include "cull/vec3d.h"
#include "resource/mesh.h"
#include "scene/store/tints.h"

#include <float.h>
#include <stdlib.h>

// Pieces that can share a submesh.
typedef struct {
    const ettin_region_piece *pieces;
    uint32_t count;
} run;

typedef struct {
    const ettin_region_piece *pieces;
    uint32_t piece_count, run_count, level_count;
    vec3d origin;
    ettin_submesh *submeshes;
    ettin_index_list *lists[ETTIN_MAX_LODS]; // for each level, a list for each run
} region;

static const ettin_submesh *submesh_of(const ettin_region_piece *piece) {
    return &ettin_mesh_describe(piece->mesh)->submeshes[piece->submesh];
}

static bool has_stream(const ettin_region_piece *piece, const ettin_vertex_stream *stream) {
    return ettin_submesh_stream(submesh_of(piece), stream) ||
           (stream->field == offsetof(ettin_submesh, colors) && !ettin_is_white(piece->tint));
}

// A submesh without normals is shaded flat, so it cannot join one that has them.
static uint64_t run_key(const ettin_region_piece *piece) {
    const ettin_submesh *submesh = submesh_of(piece);
    uint64_t key = ettin_material_stamp(piece->material).id << 2 | (unsigned)submesh->topology;
    for (const ettin_vertex_stream *stream = ettin_vertex_streams; stream->size; stream++)
        key = key << 1 | !has_stream(piece, stream);
    return key;
}

static int compare_pieces(const void *left, const void *right) {
    const ettin_region_piece *a = left, *b = right;
    if (a->run_key != b->run_key) return a->run_key < b->run_key ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static run run_at(const region *merged, uint32_t first) {
    const ettin_region_piece *pieces = merged->pieces + first;
    uint32_t count = 1;
    while (first + count < merged->piece_count && pieces[count].run_key == pieces->run_key) count++;
    return (run){pieces, count};
}

// A mesh with fewer levels than the region repeats its last.
static ettin_index_list indices_at(const ettin_region_piece *piece, uint32_t level) {
    const uint32_t last = ettin_mesh_lod_count(piece->mesh) - 1;
    return ettin_mesh_lod(piece->mesh, level < last ? level : last).submeshes[piece->submesh];
}

// A mirrored entity is drawn with reversed winding, which a region has to build in.
static void write_indices(const ettin_region_piece *piece, ettin_index_list from,
                          uint32_t first_vertex, uint32_t *to) {
    for (uint32_t i = 0; i < from.count; i++) to[i] = from.indices[i] + first_vertex;
    if (submesh_of(piece)->topology != ETTIN_TRIANGLES ||
        !ettin_transform_is_mirrored(*piece->world))
        return;
    for (uint32_t i = 0; i < from.count; i += 3) {
        const uint32_t second = to[i + 1];
        to[i + 1] = to[i + 2];
        to[i + 2] = second;
    }
}

static ettin_index_list pack_indices(ettin_block *block, run pieces, uint32_t level) {
    uint32_t count = 0, first_vertex = 0;
    for (uint32_t i = 0; i < pieces.count; i++) count += indices_at(&pieces.pieces[i], level).count;
    uint32_t *indices = ettin_block_take(block, count, sizeof *indices);
    for (uint32_t i = 0, written = 0; indices && i < pieces.count; i++) {
        const ettin_region_piece *piece = &pieces.pieces[i];
        const ettin_index_list from = indices_at(piece, level);
        write_indices(piece, from, first_vertex, indices + written);
        written += from.count;
        first_vertex += submesh_of(piece)->vertex_count;
    }
    return (ettin_index_list){indices, count};
}

static void write_positions(const ettin_region_piece *piece, vec3d origin, ettin_vec3 *to) {
    const ettin_submesh *from = submesh_of(piece);
    const basis3d axes = basis3d_from(piece->world);
    const vec3d offset = vec3d_sub(piece->position, origin);
    for (uint32_t i = 0; i < from->vertex_count; i++)
        to[i] =
            vec3d_round(vec3d_add(basis3d_combine(axes, vec3d_from(from->positions[i])), offset));
}

// The cofactors are the inverse transpose up to a factor, and exist even when the inverse does not.
static void write_normals(const ettin_region_piece *piece, ettin_vec3 *to) {
    const ettin_submesh *from = submesh_of(piece);
    const basis3d axes = basis3d_from(piece->world);
    const basis3d cofactors = {vec3d_cross(axes.y, axes.z), vec3d_cross(axes.z, axes.x),
                               vec3d_cross(axes.x, axes.y)};
    const double sign = basis3d_determinant(axes) < 0 ? -1 : 1;
    for (uint32_t i = 0; i < from->vertex_count; i++) {
        const vec3d normal = basis3d_combine(cofactors, vec3d_from(from->normals[i]));
        to[i] = vec3d_round(vec3d_scale(vec3d_normalize(normal), sign));
    }
}

// Nothing that is merged is transparent, so the tint's alpha does not count.
static void write_colors(const ettin_region_piece *piece, ettin_color *to) {
    const ettin_submesh *from = submesh_of(piece);
    const ettin_color tint = piece->tint;
    for (uint32_t i = 0; i < from->vertex_count; i++) {
        const ettin_color own = from->colors ? from->colors[i] : ETTIN_WHITE;
        to[i] = (ettin_color){own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a};
    }
}

static void write_tangents(const ettin_region_piece *piece, ettin_tangent *to) {
    const ettin_submesh *from = submesh_of(piece);
    const basis3d axes = basis3d_from(piece->world);
    const float sign = basis3d_determinant(axes) < 0 ? -1 : 1;
    for (uint32_t i = 0; i < from->vertex_count; i++) {
        const vec3d direction = basis3d_combine(axes, vec3d_from(from->tangents[i].direction));
        to[i] = (ettin_tangent){vec3d_round(vec3d_normalize(direction)),
                                from->tangents[i].handedness * sign};
    }
}

static void write_stream(const ettin_region_piece *piece, const ettin_vertex_stream *stream,
                         vec3d origin, void *to) {
    const ettin_submesh *from = submesh_of(piece);
    if (stream->field == offsetof(ettin_submesh, positions))
        write_positions(piece, origin, to);
    else if (stream->field == offsetof(ettin_submesh, normals))
        write_normals(piece, to);
    else if (stream->field == offsetof(ettin_submesh, tangents))
        write_tangents(piece, to);
    else if (stream->field == offsetof(ettin_submesh, colors))
        write_colors(piece, to);
    else
        memcpy(to, ettin_submesh_stream(from, stream), from->vertex_count * stream->size);
}

static ettin_submesh pack_vertices(ettin_block *block, run pieces, vec3d origin) {
    const ettin_submesh *model = submesh_of(pieces.pieces);
    ettin_submesh merged = {.topology = model->topology, .material = pieces.pieces->material};
    for (uint32_t i = 0; i < pieces.count; i++)
        merged.vertex_count += submesh_of(&pieces.pieces[i])->vertex_count;
    for (const ettin_vertex_stream *stream = ettin_vertex_streams; stream->size; stream++) {
        if (!has_stream(pieces.pieces, stream)) continue;
        char *to = ettin_block_take(block, merged.vertex_count, stream->size);
        ettin_submesh_set_stream(&merged, stream, to);
        for (uint32_t i = 0; to && i < pieces.count; i++) {
            write_stream(&pieces.pieces[i], stream, origin, to);
            to += submesh_of(&pieces.pieces[i])->vertex_count * stream->size;
        }
    }
    return merged;
}

static void pack_region(ettin_block *block, region *merged) {
    merged->submeshes = ettin_block_take(block, merged->run_count, sizeof *merged->submeshes);
    for (uint32_t level = 0; level < merged->level_count; level++)
        merged->lists[level] = ettin_block_take(block, merged->run_count, sizeof(ettin_index_list));
    for (uint32_t i = 0, first = 0; i < merged->run_count; i++) {
        const run pieces = run_at(merged, first);
        first += pieces.count;
        ettin_submesh submesh = pack_vertices(block, pieces, merged->origin);
        for (uint32_t level = 0; level < merged->level_count; level++) {
            const ettin_index_list list = pack_indices(block, pieces, level);
            if (merged->lists[level]) merged->lists[level][i] = list;
            if (level) continue;
            submesh.indices = list.indices;
            submesh.index_count = list.count;
        }
        if (merged->submeshes) merged->submeshes[i] = submesh;
    }
}

static ettin_status count_runs_and_levels(ettin_root *root, region *merged) {
    uint64_t vertices = 0, indices = 0;
    for (uint32_t i = 0; i < merged->piece_count; i++) {
        const ettin_region_piece *piece = &merged->pieces[i];
        const uint32_t levels = ettin_mesh_lod_count(piece->mesh);
        merged->run_count += !i || piece->run_key != piece[-1].run_key;
        if (levels > merged->level_count) merged->level_count = levels;
        uint32_t most = 0;
        for (uint32_t level = 0; level < levels; level++)
            if (indices_at(piece, level).count > most) most = indices_at(piece, level).count;
        vertices += submesh_of(piece)->vertex_count;
        indices += most;
    }
    if (vertices <= ETTIN_MAX_MESH_SIZE && indices <= ETTIN_MAX_MESH_SIZE) return ETTIN_OK;
    return ettin_fail(root, ETTIN_TOO_LARGE,
                      "a region of static geometry would have over %u vertices or indices; "
                      "choose a smaller region size",
                      ETTIN_MAX_MESH_SIZE);
}

static ettin_box world_bounds_of(const ettin_region_piece *piece) {
    return ettin_transform_box(*piece->world, *ettin_mesh_describe(piece->mesh)->bounds);
}

// What a piece's level is judged at must lie in the region's bounds, even where no vertex does.
static ettin_box bound_judged_points(const region *merged) {
    ettin_box all = ettin_box_empty();
    for (uint32_t i = 0; merged->level_count > 1 && i < merged->piece_count; i++) {
        const ettin_box box = world_bounds_of(&merged->pieces[i]);
        all = ettin_box_merge(
            all, (ettin_box){vec3d_round(vec3d_sub(vec3d_from(box.min), merged->origin)),
                             vec3d_round(vec3d_sub(vec3d_from(box.max), merged->origin))});
    }
    return all;
}

// No piece is nearer than the region's nearest point. Seen from there, whatever the lens and bias,
// its screen size is at most the region's times its share of the diagonal.
static float screen_size_of(const region *merged, double diagonal, uint32_t level) {
    double size = FLT_MAX;
    for (uint32_t i = 0; i < merged->piece_count; i++) {
        const ettin_region_piece *piece = &merged->pieces[i];
        if (level >= ettin_mesh_lod_count(piece->mesh)) continue;
        const double share = box_diagonal(world_bounds_of(piece)) / diagonal;
        size = fmin(size, ettin_mesh_lod(piece->mesh, level).screen_size / share);
    }
    return (float)size;
}

static ettin_status set_levels(const region *merged, ettin_mesh *mesh) {
    const double diagonal = box_diagonal(*ettin_mesh_describe(mesh)->bounds);
    ettin_lod lods[ETTIN_MAX_LODS - 1];
    uint32_t count = 0;
    float size = INFINITY;
    for (uint32_t level = 1; level < merged->level_count; level++) {
        size = fminf(screen_size_of(merged, diagonal, level), nextafterf(size, 0));
        if (size > 0)
            lods[count++] = (ettin_lod){size, merged->lists[level], .at_nearest_point = true};
    }
    return count ? ettin_mesh_replace_lods(mesh, lods, count) : ETTIN_OK;
}

ettin_mesh *ettin_region_merge(ettin_root *root, ettin_region_piece *pieces, uint32_t count,
                               ettin_vec3 origin) {
    for (uint32_t i = 0; i < count; i++) {
        pieces[i].run_key = run_key(&pieces[i]);
        pieces[i].order = i;
    }
    qsort(pieces, count, sizeof *pieces, compare_pieces);
    region merged = {.pieces = pieces, .piece_count = count, .origin = vec3d_from(origin)};
    if (count_runs_and_levels(root, &merged) != ETTIN_OK) return NULL;
    ettin_block block = {0};
    pack_region(&block, &merged);
    if (ettin_block_open(root, &block) != ETTIN_OK) return NULL;
    pack_region(&block, &merged);

    const ettin_box bounds = bound_judged_points(&merged);
    ettin_mesh *mesh = ettin_mesh_create(
        root, &(ettin_mesh_desc){"region", merged.submeshes, merged.run_count, &bounds});
    if (mesh && set_levels(&merged, mesh) != ETTIN_OK) {
        ettin_mesh_destroy(mesh);
        mesh = NULL;
    }
    ettin_free(root, block.memory);
    return mesh;
}
