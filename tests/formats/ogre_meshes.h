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
    const char *ending; // more chunks, spelt as for put_chunks
} mesh_recipe;

path_text put_mesh(sandbox *box, const char *name, mesh_recipe recipe);
// Writes a file that is spelt in words: b, h, i or f and then a number, of one, two or four bytes
// or a float; ' and a line; [ and a chunk's id in hexadecimal; and ], which ends the chunk.
path_text put_chunks(sandbox *box, const char *name, bool big_endian, const char *words);
// Two triangles.
path_text put_square(sandbox *box, const char *name, const char *material);

#endif
