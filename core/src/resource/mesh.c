// Meshes: copying their geometry into one block, and measuring it.
#include "resource/mesh.h"

#include "base/block.h"
#include "cull/vec3d.h"
#include "resource/influences.h"
#include "resource/morphs.h"

const ettin_vertex_stream ettin_vertex_streams[] = {
    {offsetof(ettin_submesh, positions), sizeof(ettin_vec3)},
    {offsetof(ettin_submesh, normals), sizeof(ettin_vec3)},
    {offsetof(ettin_submesh, uvs), sizeof(ettin_vec2)},
    {offsetof(ettin_submesh, colors), sizeof(ettin_color)},
    {offsetof(ettin_submesh, second_uvs), sizeof(ettin_vec2)},
    {offsetof(ettin_submesh, tangents), sizeof(ettin_tangent)},
    {0},
};

static const uint32_t *pack_indices(ettin_block *block, const ettin_submesh *from) {
    if (from->indices) return ETTIN_BLOCK_COPY(block, from->indices, from->index_count);
    uint32_t *indices = ettin_block_take(block, from->vertex_count, sizeof *indices);
    for (uint32_t i = 0; indices && i < from->vertex_count; i++) indices[i] = i;
    return indices;
}

static ettin_submesh pack_submesh(ettin_block *block, const ettin_submesh *from, bool skinned,
                                  uint32_t morph_count) {
    ettin_submesh submesh = *from;
    for (const ettin_vertex_stream *stream = ettin_vertex_streams; stream->size; stream++)
        ettin_submesh_set_stream(&submesh, stream,
                                 ettin_block_copy(block, ettin_submesh_stream(from, stream),
                                                  from->vertex_count, stream->size));
    if (skinned) ettin_pack_influences(block, &submesh);
    ettin_pack_submesh_morphs(block, &submesh, morph_count);
    submesh.indices = pack_indices(block, from);
    submesh.index_count = ettin_submesh_index_count(from);
    return submesh;
}

static ettin_mesh_contents *pack_contents(ettin_block *block, const ettin_mesh_desc *desc,
                                          uint32_t joint_count) {
    const uint32_t count = desc->submesh_count;
    ettin_mesh_contents *contents = ettin_block_take(block, 1, sizeof *contents);
    ettin_submesh *submeshes = ettin_block_take(block, count, sizeof *submeshes);
    ettin_index_list *full_detail = ettin_block_take(block, count, sizeof *full_detail);
    ettin_box *joint_boxes = ettin_block_take(block, joint_count, sizeof *joint_boxes);
    ettin_submesh_extent *extents = ettin_block_take(block, count, sizeof *extents);
    ettin_box *morph_offsets = ettin_block_take(block, desc->morph_count, sizeof *morph_offsets);
    ettin_mesh_desc packed = *desc;
    packed.name = ettin_block_copy_text(block, desc->name);
    packed.submeshes = submeshes;
    packed.bounds = contents ? &contents->bounds : NULL;
    ettin_pack_mesh_morphs(block, &packed);
    for (uint32_t i = 0; i < count; i++) {
        const ettin_submesh submesh =
            pack_submesh(block, &desc->submeshes[i], joint_count > 0, desc->morph_count);
        if (!contents) continue;
        submeshes[i] = submesh;
        full_detail[i] = (ettin_index_list){submesh.indices, submesh.index_count};
    }
    if (contents)
        *contents = (ettin_mesh_contents){.desc = packed,
                                          .morph_offsets = morph_offsets,
                                          .joint_boxes = joint_boxes,
                                          .extents = extents,
                                          .joint_count = joint_count,
                                          .full_detail = full_detail};
    return contents;
}

static uint32_t main_joint(const ettin_submesh *submesh, vec3d center) {
    uint32_t nearest = 0, heaviest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < submesh->vertex_count; i++) {
        const vec3d offset = vec3d_sub(vec3d_from(submesh->positions[i]), center);
        if (vec3d_dot(offset, offset) >= least) continue;
        least = vec3d_dot(offset, offset);
        nearest = i;
    }
    const ettin_influence *influence = &submesh->influences[nearest];
    for (uint32_t k = 1; k < 4; k++)
        if (influence->weights[k] > influence->weights[heaviest]) heaviest = k;
    return influence->joints[heaviest];
}

static ettin_submesh_extent measure_submesh(const ettin_submesh *submesh) {
    ettin_submesh_extent extent = {ettin_box_empty()};
    if (!submesh->positions || !submesh->vertex_count) return extent;
    for (const ettin_vec3 *at = submesh->positions, *end = at + submesh->vertex_count; at < end;
         at++)
        extent.bounds = ettin_box_merge(extent.bounds, (ettin_box){*at, *at});
    if (submesh->influences) extent.main_joint = main_joint(submesh, box_center(extent.bounds));
    return extent;
}

static void measure(ettin_mesh_contents *contents, const ettin_box *claimed) {
    ettin_box bounds = ettin_box_empty();
    for (uint32_t i = 0; i < contents->joint_count; i++)
        contents->joint_boxes[i] = ettin_box_empty();
    for (uint32_t i = 0; i < contents->desc.submesh_count; i++) {
        const ettin_submesh *submesh = &contents->desc.submeshes[i];
        contents->extents[i] = measure_submesh(submesh);
        bounds = ettin_box_merge(bounds, contents->extents[i].bounds);
        if (!submesh->positions) continue;
        if (submesh->influences) ettin_measure_joints(submesh, contents->joint_boxes);
        if (submesh->topology == ETTIN_TRIANGLES)
            contents->triangle_count += submesh->index_count / 3;
    }
    contents->vertex_bounds = bounds;
    contents->bounds =
        claimed && !ettin_box_is_empty(*claimed) ? ettin_box_merge(*claimed, bounds) : bounds;
    if (!contents->desc.morph_count) return;
    ettin_measure_morphs(&contents->desc, contents->morph_offsets);
    contents->bounds = ettin_morphed_bounds(contents, (ettin_morph_weights){0});
}

void ettin_mesh_hold_materials(const ettin_mesh_contents *contents) {
    for (uint32_t i = 0; i < contents->desc.submesh_count; i++)
        ettin_material_retain(contents->desc.submeshes[i].material);
}

ettin_status ettin_mesh_make_contents(ettin_root *root, const ettin_mesh_desc *desc,
                                      ettin_mesh_contents **contents) {
    ETTIN_TRY(ettin_mesh_check_desc(root, desc));
    const uint32_t joint_count = ettin_count_joints(desc);
    ettin_block block = {0};
    pack_contents(&block, desc, joint_count);
    ETTIN_TRY(ettin_block_open(root, &block));
    *contents = pack_contents(&block, desc, joint_count);
    measure(*contents, desc->bounds);
    ettin_mesh_hold_materials(*contents);
    return ETTIN_OK;
}

ettin_mesh_contents *ettin_mesh_swap_contents(ettin_mesh *mesh, ettin_mesh_contents *contents) {
    ettin_mesh_contents *old = mesh->contents;
    ettin_free(mesh->resource.root, mesh->lods);
    ettin_free(mesh->resource.root, atomic_exchange(&mesh->triangle_tree, NULL));
    ettin_mesh_forget_occluders(mesh, 0);
    mesh->contents = contents;
    mesh->lods = NULL;
    mesh->lod_count = 0;
    mesh->resource.revision++;
    return old;
}

void ettin_mesh_free_contents(ettin_root *root, ettin_mesh_contents *contents) {
    for (uint32_t i = 0; i < contents->desc.submesh_count; i++)
        ettin_material_release(contents->desc.submeshes[i].material);
    ettin_mesh_release(contents->parts);
    ettin_free(root, contents);
}

static void release_contents(ettin_resource *resource) {
    ettin_mesh *mesh = (ettin_mesh *)resource;
    ettin_mesh_free_contents(resource->root, mesh->contents);
    ettin_free(resource->root, mesh->lods);
    ettin_free(resource->root, mesh->triangle_tree);
    ettin_mesh_forget_occluders(mesh, 0);
}

static const ettin_resource_class mesh_class = {"mesh", release_contents};

ettin_mesh *ettin_mesh_adopt_contents(ettin_root *root, ettin_mesh_contents *contents) {
    ettin_mesh *mesh = ettin_allocate(root, 1, sizeof *mesh);
    if (!mesh) {
        ettin_mesh_free_contents(root, contents);
        return NULL;
    }
    mesh->contents = contents;
    ettin_resource_add(root, &mesh->resource, &mesh_class);
    return mesh;
}

ettin_mesh *ettin_mesh_create(ettin_root *root, const ettin_mesh_desc *desc) {
    ettin_mesh_contents *contents = NULL;
    if (ettin_resource_check_create(root) != ETTIN_OK ||
        ettin_mesh_make_contents(root, desc, &contents) != ETTIN_OK)
        return NULL;
    return ettin_mesh_adopt_contents(root, contents);
}

void ettin_mesh_destroy(ettin_mesh *mesh) { ettin_resource_destroy(mesh); }

const ettin_mesh_desc *ettin_mesh_describe(const ettin_mesh *mesh) {
    return mesh ? &mesh->contents->desc : NULL;
}

ettin_resource_stamp ettin_mesh_stamp(const ettin_mesh *mesh) {
    return ettin_resource_stamp_of(mesh);
}

uint32_t ettin_mesh_triangle_count(const ettin_mesh *mesh) {
    return mesh ? mesh->contents->triangle_count : 0;
}

const ettin_submesh_extent *ettin_mesh_submesh_extent(const ettin_mesh *mesh, uint32_t submesh) {
    if (mesh->contents->desc.submesh_count < 2 || !mesh->contents->extents) return NULL;
    const ettin_submesh_extent *extent = &mesh->contents->extents[submesh];
    return ettin_box_is_empty(extent->bounds) ? NULL : extent;
}

ettin_joint_boxes ettin_mesh_joint_boxes(const ettin_mesh *mesh) {
    const ettin_mesh_contents *contents = mesh->contents;
    if (!contents->joint_count) return (ettin_joint_boxes){&contents->bounds, 1};
    return (ettin_joint_boxes){contents->joint_boxes, contents->joint_count};
}

void ettin_mesh_retain(ettin_mesh *mesh) { ettin_resource_retain(mesh); }
void ettin_mesh_release(ettin_mesh *mesh) { ettin_resource_release(mesh); }
ettin_root *ettin_mesh_root(const ettin_mesh *mesh) { return mesh->resource.root; }
