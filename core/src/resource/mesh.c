// Meshes: copying their geometry into one block, and measuring it.
#include "resource/mesh.h"

#include "base/block.h"
#include "cull/vec3d.h"

const ettin_vertex_stream ettin_vertex_streams[] = {
    {offsetof(ettin_submesh, positions), sizeof(ettin_vec3)},
    {offsetof(ettin_submesh, normals), sizeof(ettin_vec3)},
    {offsetof(ettin_submesh, uvs), sizeof(ettin_vec2)},
    {offsetof(ettin_submesh, colors), sizeof(ettin_color)},
    {0},
};

// Zero when no submesh has influences.
static uint32_t count_joints(const ettin_mesh_desc *desc) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < desc->submesh_count; i++) {
        const ettin_submesh *submesh = &desc->submeshes[i];
        if (!submesh->influences) continue;
        if (!count) count = 1;
        for (uint32_t vertex = 0; vertex < submesh->vertex_count; vertex++) {
            const ettin_influence *influence = &submesh->influences[vertex];
            for (int k = 0; k < 4; k++)
                if (influence->weights[k] > 0 && influence->joints[k] >= count)
                    count = influence->joints[k] + 1U;
        }
    }
    return count;
}

// Weights that sum to one keep a vertex between the places where its joints alone would put it,
// which is what a skin's bounds rely on.
static ettin_influence normalize_influence(ettin_influence influence) {
    double sum = 0;
    for (int i = 0; i < 4; i++) sum += influence.weights[i];
    if (sum == 0) return (ettin_influence){.weights = {1}};
    for (int i = 0; i < 4; i++) {
        influence.weights[i] = (float)(influence.weights[i] / sum);
        if (influence.weights[i] == 0) influence.joints[i] = 0;
    }
    return influence;
}

static const ettin_influence *pack_influences(ettin_block *block, const ettin_submesh *from) {
    ettin_influence *influences = ettin_block_take(block, from->vertex_count, sizeof *influences);
    for (uint32_t i = 0; influences && i < from->vertex_count; i++)
        influences[i] =
            normalize_influence(from->influences ? from->influences[i] : (ettin_influence){0});
    return influences;
}

static const uint32_t *pack_indices(ettin_block *block, const ettin_submesh *from) {
    if (from->indices) return ETTIN_BLOCK_COPY(block, from->indices, from->index_count);
    uint32_t *indices = ettin_block_take(block, from->vertex_count, sizeof *indices);
    for (uint32_t i = 0; indices && i < from->vertex_count; i++) indices[i] = i;
    return indices;
}

static ettin_submesh pack_submesh(ettin_block *block, const ettin_submesh *from, bool skinned) {
    ettin_submesh submesh = *from;
    for (const ettin_vertex_stream *stream = ettin_vertex_streams; stream->size; stream++)
        ettin_submesh_set_stream(&submesh, stream,
                                 ettin_block_copy(block, ettin_submesh_stream(from, stream),
                                                  from->vertex_count, stream->size));
    submesh.influences = skinned ? pack_influences(block, from) : NULL;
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
    const char *name = ettin_block_copy_text(block, desc->name);
    for (uint32_t i = 0; i < count; i++) {
        const ettin_submesh submesh = pack_submesh(block, &desc->submeshes[i], joint_count > 0);
        if (!contents) continue;
        submeshes[i] = submesh;
        full_detail[i] = (ettin_index_list){submesh.indices, submesh.index_count};
    }
    if (contents)
        *contents = (ettin_mesh_contents){.desc = {name, submeshes, count, &contents->bounds},
                                          .joint_boxes = joint_boxes,
                                          .extents = extents,
                                          .joint_count = joint_count,
                                          .full_detail = full_detail};
    return contents;
}

static void measure_joints(const ettin_submesh *submesh, ettin_box *boxes) {
    for (uint32_t i = 0; i < submesh->vertex_count; i++) {
        const ettin_influence *influence = &submesh->influences[i];
        const ettin_box point = {submesh->positions[i], submesh->positions[i]};
        for (int k = 0; k < 4; k++)
            if (influence->weights[k] > 0)
                boxes[influence->joints[k]] = ettin_box_merge(boxes[influence->joints[k]], point);
    }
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
    ettin_box bounds = claimed && !ettin_box_is_empty(*claimed) ? *claimed : ettin_box_empty();
    for (uint32_t i = 0; i < contents->joint_count; i++)
        contents->joint_boxes[i] = ettin_box_empty();
    for (uint32_t i = 0; i < contents->desc.submesh_count; i++) {
        const ettin_submesh *submesh = &contents->desc.submeshes[i];
        contents->extents[i] = measure_submesh(submesh);
        bounds = ettin_box_merge(bounds, contents->extents[i].bounds);
        if (!submesh->positions) continue;
        if (submesh->influences) measure_joints(submesh, contents->joint_boxes);
        if (submesh->topology == ETTIN_TRIANGLES)
            contents->triangle_count += submesh->index_count / 3;
    }
    contents->bounds = bounds;
}

void ettin_mesh_hold_materials(const ettin_mesh_contents *contents) {
    for (uint32_t i = 0; i < contents->desc.submesh_count; i++)
        ettin_material_retain(contents->desc.submeshes[i].material);
}

ettin_status ettin_mesh_make_contents(ettin_root *root, const ettin_mesh_desc *desc,
                                      ettin_mesh_contents **contents) {
    ETTIN_TRY(ettin_mesh_check_desc(root, desc));
    const uint32_t joint_count = count_joints(desc);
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
