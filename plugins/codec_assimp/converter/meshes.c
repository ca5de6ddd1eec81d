// assimp has a mesh for each material. All those on one node become one glTF mesh, and one skin.
#include "converter.h"

// One primitive for the faces of each size: points, lines and triangles.
static void add_primitives(converter *self, const struct aiMesh *mesh, uint32_t first_joint,
                           json_t *target) {
    static const int modes[] = {[1] = 0, [2] = 1, [3] = 4};
    uint32_t *places = allocate(mesh->mNumVertices, sizeof *places);
    json_t *attributes = convert_vertices(self, mesh, first_joint, places);
    uint32_t *indices = allocate(mesh->mNumFaces, 3 * sizeof *indices);
    for (unsigned corners = 1; corners <= 3; corners++) {
        size_t count = 0;
        for (unsigned i = 0; i < mesh->mNumFaces; i++)
            for (unsigned j = 0; mesh->mFaces[i].mNumIndices == corners && j < corners; j++)
                indices[count++] = places[mesh->mFaces[i].mIndices[j]];
        if (!count) continue;
        json_t *primitive =
            json_pack("{sO si so}", "attributes", attributes, "mode", modes[corners], "indices",
                      add_integers(self, indices, count, 1));
        if (is_from_file(self, mesh->mMaterialIndex))
            set(primitive, "material", json_integer(mesh->mMaterialIndex));
        add(target, "primitives", primitive);
    }
    free(places);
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
