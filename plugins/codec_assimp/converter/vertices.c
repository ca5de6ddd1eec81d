// assimp has a vertex for each corner of each face. Those that are alike in every way become one.
//
// Its own step for this overlooks colours and bones, and takes quadratic time.
#include "converter.h"

#include "importing/shading.h"

#include <ettin/table.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

enum { JOINTS_IN_A_SET = 4, MOST_JOINTS = 8 };

typedef struct {
    struct aiVector3D position, normal;
    ettin_vec2 uv;
    ettin_color color;
    uint32_t joints[MOST_JOINTS];
    float weights[MOST_JOINTS]; // heaviest first
} vertex;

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

static void gather(const struct aiMesh *mesh, vertex *vertices) {
    const struct aiVector3D *uvs = mesh->mTextureCoords[0];
    const struct aiColor4D *colors = mesh->mColors[0];
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vertices[i].position = mesh->mVertices[i];
        if (mesh->mNormals) vertices[i].normal = mesh->mNormals[i];
        if (uvs) vertices[i].uv = (ettin_vec2){uvs[i].x, 1 - uvs[i].y};
        if (colors)
            vertices[i].color =
                color_from_srgb((ettin_color){colors[i].r, colors[i].g, colors[i].b, colors[i].a});
    }
}

// Returns how many joints it now has, counting any that there is no room for.
static int add_weight(vertex *to, uint32_t joint, float weight) {
    int count = 0;
    while (count < MOST_JOINTS && to->weights[count] > 0) count++;
    int slot = count;
    for (; slot && to->weights[slot - 1] < weight; slot--)
        if (slot < MOST_JOINTS)
            to->joints[slot] = to->joints[slot - 1], to->weights[slot] = to->weights[slot - 1];
    if (slot < MOST_JOINTS) to->joints[slot] = joint, to->weights[slot] = weight;
    return count + 1;
}

// Returns the most that any vertex has.
static int gather_joints(const struct aiMesh *mesh, uint32_t first_joint, vertex *vertices) {
    int most = mesh->mNumBones > 0;
    for (unsigned bone = 0; bone < mesh->mNumBones; bone++)
        for (unsigned i = 0; i < mesh->mBones[bone]->mNumWeights; i++) {
            const struct aiVertexWeight given = mesh->mBones[bone]->mWeights[i];
            if (given.mVertexId >= mesh->mNumVertices || !(given.mWeight > 0)) continue;
            const int count =
                add_weight(&vertices[given.mVertexId], first_joint + bone, given.mWeight);
            if (count > most) most = count;
        }
    if (most > MOST_JOINTS) say(MARK_LEFT_OUT, "joints past a vertex's heaviest %d", MOST_JOINTS);
    return most;
}

// Moves the first of each kind to the front, and returns how many kinds there are.
static uint32_t weld(vertex *vertices, uint32_t count, uint32_t *places) {
    const uint32_t room = count + 1;
    ettin_table table = {allocate(room, sizeof *table.links), allocate(room, sizeof *table.digests),
                         allocate(room, sizeof *table.chains), room};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t hash = ettin_hash_bytes(&vertices[i], sizeof *vertices);
        uint32_t number = ettin_table_first(&table, hash);
        // NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): by bits, as hashed
        while (number && memcmp(&vertices[number - 1], &vertices[i], sizeof *vertices) != 0)
            number = ettin_table_next(&table, number);
        if (!number) {
            vertices[kept] = vertices[i];
            number = ++kept;
            ettin_table_add(&table, hash, number);
        }
        places[i] = number - 1;
    }
    free(table.links);
    free(table.digests);
    free(table.chains);
    return kept;
}

typedef struct {
    converter *owner;
    json_t *attributes;
    const vertex *vertices;
    uint32_t count;
} attribute_writer;

static void add_attribute(const attribute_writer *writer, const char *name, size_t offset,
                          int width) {
    const size_t size = (size_t)width * sizeof(float);
    char *values = allocate(writer->count, size);
    for (size_t i = 0; i < writer->count; i++)
        memcpy(values + i * size, (const char *)&writer->vertices[i] + offset, size);
    set(writer->attributes, name,
        strstr(name, "JOINTS") ? add_integers(writer->owner, (void *)values, writer->count, width)
                               : add_floats(writer->owner, values, writer->count, width));
    free(values);
}

json_t *convert_vertices(converter *self, const struct aiMesh *mesh, uint32_t first_joint,
                         uint32_t *places) {
    vertex *vertices = allocate(mesh->mNumVertices, sizeof *vertices);
    gather(mesh, vertices);
    const int joints = gather_joints(mesh, first_joint, vertices);
    const attribute_writer writer = {self, json_object(), vertices,
                                     weld(vertices, mesh->mNumVertices, places)};
    add_attribute(&writer, "POSITION", offsetof(vertex, position), 3);
    if (has_normals(mesh)) add_attribute(&writer, "NORMAL", offsetof(vertex, normal), 3);
    if (mesh->mTextureCoords[0]) add_attribute(&writer, "TEXCOORD_0", offsetof(vertex, uv), 2);
    if (mesh->mColors[0]) add_attribute(&writer, "COLOR_0", offsetof(vertex, color), 4);
    if (joints) {
        add_attribute(&writer, "JOINTS_0", offsetof(vertex, joints), JOINTS_IN_A_SET);
        add_attribute(&writer, "WEIGHTS_0", offsetof(vertex, weights), JOINTS_IN_A_SET);
    }
    if (joints > JOINTS_IN_A_SET) {
        add_attribute(&writer, "JOINTS_1", offsetof(vertex, joints[JOINTS_IN_A_SET]),
                      JOINTS_IN_A_SET);
        add_attribute(&writer, "WEIGHTS_1", offsetof(vertex, weights[JOINTS_IN_A_SET]),
                      JOINTS_IN_A_SET);
    }
    if (mesh->mNumAnimMeshes) say(MARK_LEFT_OUT, "morph targets");
    free(vertices);
    return writer.attributes;
}
