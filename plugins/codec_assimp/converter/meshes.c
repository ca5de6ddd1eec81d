// assimp has a mesh for each material. All those on one node become one glTF mesh, and one skin.
#include "converter.h"

#include "importing/shading.h"

#include <math.h>
#include <string.h>

// assimp gives the vertices of points and lines NaN for a normal, and some writers give zeros.
static bool has_normals(const struct aiMesh *mesh) {
    bool any = false;
    for (unsigned i = 0; mesh->mNormals && i < mesh->mNumVertices; i++) {
        const struct aiVector3D normal = mesh->mNormals[i];
        if (!isfinite(normal.x + normal.y + normal.z)) return false;
        any |= normal.x || normal.y || normal.z;
    }
    return any;
}

static json_t *convert_uvs(converter *self, const struct aiMesh *mesh) {
    ettin_vec2 *uvs = allocate(mesh->mNumVertices, sizeof *uvs);
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        uvs[i] = (ettin_vec2){mesh->mTextureCoords[0][i].x, 1 - mesh->mTextureCoords[0][i].y};
    json_t *accessor = add_floats(self, uvs, mesh->mNumVertices, 2);
    free(uvs);
    return accessor;
}

static json_t *convert_colors(converter *self, const struct aiMesh *mesh) {
    ettin_color *colors = allocate(mesh->mNumVertices, sizeof *colors);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiColor4D color = mesh->mColors[0][i];
        colors[i] = color_from_srgb((ettin_color){color.r, color.g, color.b, color.a});
    }
    json_t *accessor = add_floats(self, colors, mesh->mNumVertices, 4);
    free(colors);
    return accessor;
}

static void convert_influences(converter *self, const struct aiMesh *mesh, uint32_t first_joint,
                               json_t *attributes) {
    uint32_t *joints = allocate(mesh->mNumVertices, 4 * sizeof *joints);
    float *weights = allocate(mesh->mNumVertices, 4 * sizeof *weights);
    for (unsigned bone = 0; bone < mesh->mNumBones; bone++) {
        for (unsigned i = 0; i < mesh->mBones[bone]->mNumWeights; i++) {
            const struct aiVertexWeight weight = mesh->mBones[bone]->mWeights[i];
            if (weight.mVertexId >= mesh->mNumVertices || weight.mWeight <= 0) continue;
            size_t slot = (size_t)weight.mVertexId * 4;
            while (slot % 4 < 3 && weights[slot] > 0) slot++;
            joints[slot] = first_joint + bone;
            weights[slot] = weight.mWeight;
        }
    }
    set(attributes, "JOINTS_0", add_integers(self, joints, mesh->mNumVertices, 4));
    set(attributes, "WEIGHTS_0", add_floats(self, weights, mesh->mNumVertices, 4));
    free(joints);
    free(weights);
}

static json_t *convert_vertices(converter *self, const struct aiMesh *mesh, uint32_t first_joint) {
    json_t *attributes = json_object();
    set(attributes, "POSITION", add_floats(self, mesh->mVertices, mesh->mNumVertices, 3));
    if (has_normals(mesh))
        set(attributes, "NORMAL", add_floats(self, mesh->mNormals, mesh->mNumVertices, 3));
    if (mesh->mTextureCoords[0]) set(attributes, "TEXCOORD_0", convert_uvs(self, mesh));
    if (mesh->mColors[0]) set(attributes, "COLOR_0", convert_colors(self, mesh));
    if (mesh->mNumBones) convert_influences(self, mesh, first_joint, attributes);
    return attributes;
}

// One primitive for the faces of each size: points, lines and triangles.
static void add_primitives(converter *self, const struct aiMesh *mesh, uint32_t first_joint,
                           json_t *target) {
    static const int modes[] = {[1] = 0, [2] = 1, [3] = 4};
    json_t *attributes = convert_vertices(self, mesh, first_joint);
    uint32_t *indices = allocate(mesh->mNumFaces, 3 * sizeof *indices);
    for (unsigned corners = 1; corners <= 3; corners++) {
        size_t count = 0;
        for (unsigned i = 0; i < mesh->mNumFaces; i++) {
            if (mesh->mFaces[i].mNumIndices != corners) continue;
            memcpy(indices + count, mesh->mFaces[i].mIndices, corners * sizeof *indices);
            count += corners;
        }
        const bool is_cloud = corners == 1 && !mesh->mNumFaces;
        if (!count && !is_cloud) continue;
        json_t *primitive = json_pack("{sO si}", "attributes", attributes, "mode", modes[corners]);
        if (count) set(primitive, "indices", add_integers(self, indices, count, 1));
        if (is_from_file(self, mesh->mMaterialIndex))
            set(primitive, "material", json_integer(mesh->mMaterialIndex));
        add(target, "primitives", primitive);
    }
    free(indices);
    json_decref(attributes);
}

static const struct aiMesh *mesh_at(const converter *self, const struct aiNode *node,
                                    unsigned place) {
    if (node->mMeshes[place] >= self->scene->mNumMeshes)
        GIVE_UP(MARK_BAD_FILE, "a node uses a mesh that does not exist");
    return self->scene->mMeshes[node->mMeshes[place]];
}

// Nodes that list the same meshes share the result.
static json_t *add_mesh(converter *self, const struct aiNode *source) {
    const char *key = (const char *)source->mMeshes;
    const size_t key_size = source->mNumMeshes * sizeof *source->mMeshes;
    if (!json_object_getn(self->mesh_indices, key, key_size)) {
        json_t *mesh = json_object();
        set(mesh, "name", text(mesh_at(self, source, 0)->mName.data));
        uint32_t first_joint = 1;
        for (unsigned i = 0; i < source->mNumMeshes; i++) {
            add_primitives(self, mesh_at(self, source, i), first_joint, mesh);
            first_joint += mesh_at(self, source, i)->mNumBones;
        }
        json_object_setn_new_nocheck(self->mesh_indices, key, key_size,
                                     json_integer(add(self->gltf, "meshes", mesh)));
    }
    return json_incref(json_object_getn(self->mesh_indices, key, key_size));
}

// Joint 0 is the node itself, which carries any vertex that no bone does.
static json_t *add_skin(converter *self, const struct aiNode *source, int index,
                        size_t bone_count) {
    static const ettin_mat4 identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    json_t *skin = json_object();
    ettin_mat4 *binds = allocate(bone_count + 1, sizeof *binds);
    binds[add(skin, "joints", json_integer(index))] = identity;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *mesh = mesh_at(self, source, i);
        for (unsigned j = 0; j < mesh->mNumBones; j++) {
            const int joint = find_node(self, &mesh->mBones[j]->mName);
            binds[add(skin, "joints", json_integer(joint < 0 ? index : joint))] =
                joint < 0 ? identity : to_columns(&mesh->mBones[j]->mOffsetMatrix);
        }
    }
    set(skin, "inverseBindMatrices", add_floats(self, binds, bone_count + 1, 16));
    free(binds);
    return json_integer(add(self->gltf, "skins", skin));
}

void convert_node_meshes(converter *self, const struct aiNode *source, int index, json_t *node) {
    size_t bone_count = 0;
    for (unsigned i = 0; i < source->mNumMeshes; i++)
        bone_count += mesh_at(self, source, i)->mNumBones;
    if (source->mNumMeshes) set(node, "mesh", add_mesh(self, source));
    if (bone_count) set(node, "skin", add_skin(self, source, index, bone_count));
}
