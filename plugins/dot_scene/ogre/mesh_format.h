// Ogre's binary .mesh format: a version string, then chunks of a 16-bit id and a 32-bit length.
#ifndef DOT_SCENE_OGRE_MESH_FORMAT_H
#define DOT_SCENE_OGRE_MESH_FORMAT_H

#include "importing/buffer.h"
#include "importing/mesh_builder.h"

enum {
    CHUNK_HEADER_SIZE = 6,
    CHUNK_FILE = 0x1000,
    CHUNK_MESH = 0x3000,
    CHUNK_SUBMESH = 0x4000,
    CHUNK_OPERATION = 0x4010,
    CHUNK_SUBMESH_BONE = 0x4100,
    CHUNK_TEXTURE_ALIAS = 0x4200,
    CHUNK_GEOMETRY = 0x5000,
    CHUNK_DECLARATION = 0x5100,
    CHUNK_ELEMENT = 0x5110,
    CHUNK_BUFFER = 0x5200,
    CHUNK_BUFFER_DATA = 0x5210,
    CHUNK_SKELETON = 0x6000,
    CHUNK_MESH_BONE = 0x7000,
    CHUNK_BOUNDS = 0x9000,
};

enum { OPERATION_POINTS = 1, OPERATION_LINES = 2, OPERATION_TRIANGLES = 4 };

typedef enum {
    SEMANTIC_POSITION = 1,
    SEMANTIC_WEIGHTS,
    SEMANTIC_JOINTS,
    SEMANTIC_NORMAL,
    SEMANTIC_COLOR,
    SEMANTIC_UV = 7,
    SEMANTIC_COUNT,
} vertex_semantic;

enum { TYPE_FLOAT2 = 1, TYPE_FLOAT3, TYPE_FLOAT4, TYPE_USHORT4 = 19 };

// Where one attribute lies in a vertex buffer.
typedef struct {
    bool declared;
    uint32_t source, type, offset, stride;
    const uint8_t *data; // of the buffer, once it has been met
} vertex_element;

typedef struct {
    uint32_t count;
    bool big_endian;
    vertex_element elements[SEMANTIC_COUNT];
} vertex_layout;

// An unsigned number of up to four bytes.
uint32_t read_ordered(const uint8_t *bytes, size_t size, bool big_endian);

// mesh_vertices.c: the vertex arrays, in the builder's memory.
ettin_submesh unpack_vertices(mesh_builder *builder, const vertex_layout *layout);

// mesh_write.c: writes version 1.100, with one material name for each submesh.
void mesh_write(byte_buffer *file, const ettin_mesh_desc *mesh, const char *const *materials);

#endif
