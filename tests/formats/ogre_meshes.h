// Writes .mesh files for tests, with no code in common with the plugin's own writer.
#ifndef TESTS_OGRE_MESHES_H
#define TESTS_OGRE_MESHES_H

#include "formats.h"

typedef struct {
    uint32_t type, size; // Ogre's VertexElementType, and the bytes of one number
    uint32_t semantic, count;
    uint32_t numbers[4]; // the same for each vertex
} mesh_element;

// A square from (0, 0, 0) to (1, 1, 0), whose corners run left to right and then upwards.
typedef struct {
    const char *version; // NULL: "1.100"
    bool big_endian, shared, wide_indices;
    const char *material;  // NULL: none
    uint32_t parts;        // 0: 1
    uint32_t vertex_count; // 0: 4; more go on upwards
    const char *indices;   // digits; NULL: none, so the vertices in order
    uint32_t operation;    // 0: no such chunk
    mesh_element extra;    // in a second buffer
    const char *skeleton;
} mesh_recipe;

path_text put_mesh(sandbox *box, const char *name, mesh_recipe recipe);
// Two triangles.
path_text put_square(sandbox *box, const char *name, const char *material);

#endif
