// Ogre's binary .mesh format.
#ifndef DOT_SCENE_OGRE_MESH_FORMAT_H
#define DOT_SCENE_OGRE_MESH_FORMAT_H

#include "importing/buffer.h"
#include "ogre/chunks.h"

enum {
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
    CHUNK_LEVELS = 0x8000,
    CHUNK_LEVEL = 0x8100,
    CHUNK_MANUAL_LEVEL = 0x8110,
    CHUNK_GENERATED_LEVEL = 0x8120,
    CHUNK_BOUNDS = 0x9000,
    CHUNK_NAMES = 0xA000,
    CHUNK_NAME = 0xA100,
    CHUNK_EDGE_LISTS = 0xB000,
    CHUNK_EDGE_LIST = 0xB100,
    CHUNK_EDGE_GROUP = 0xB110,
    CHUNK_POSES = 0xC000,
    CHUNK_POSE = 0xC100,
    CHUNK_POSE_VERTEX = 0xC111,
    CHUNK_ANIMATIONS = 0xD000,
    CHUNK_ANIMATION = 0xD100,
    CHUNK_ANIMATION_BASE = 0xD105,
    CHUNK_TRACK = 0xD110,
    CHUNK_MORPH_KEY = 0xD111,
    CHUNK_POSE_KEY = 0xD112,
    CHUNK_POSE_WEIGHT = 0xD113,
    CHUNK_EXTREMES = 0xE000,
};

enum { OPERATION_POINTS = 1, OPERATION_LINES = 2, OPERATION_TRIANGLES = 4 };

typedef enum {
    SEMANTIC_POSITION = 1,
    SEMANTIC_WEIGHTS,
    SEMANTIC_JOINTS,
    SEMANTIC_NORMAL,
    SEMANTIC_COLOR,
    SEMANTIC_UV = 7,
    SEMANTIC_TANGENT = 9,
    SEMANTIC_COUNT,
} vertex_semantic;

enum { TYPE_FLOAT2 = 1, TYPE_FLOAT3, TYPE_FLOAT4, TYPE_USHORT4 = 19 };

// Ogre chooses a level by distance or by pixels, and ettin by the share of the view's height that
// the bounds span. The two agree in a view of 45 degrees, and 1,080 rows of 1,920 pixels.
#define USUAL_TAN_HALF_FOV 0.41421356F
#define USUAL_VIEW_ROWS 1080.0F
#define USUAL_VIEW_ASPECT (16.0F / 9)

// mesh_write.c: writes version 1.100, with one material name for each submesh.
void mesh_write(byte_buffer *file, const ettin_mesh *mesh, const char *const *materials);

#endif
