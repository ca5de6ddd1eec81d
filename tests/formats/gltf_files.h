// Small glTF files around a square.
#ifndef TESTS_GLTF_FILES_H
#define TESTS_GLTF_FILES_H

#include "formats.h"

// Accessor 0 is a square from (0, 0, 0) to (1, 1, 0), whose corners run left to right and then
// upwards. A test's own numbers are in buffer view 1.
#define SQUARE "{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}"
#define ONE_NODE "'nodes':[{'name':'a','mesh':0}],"
#define STRIP_WITH(members) "{'primitives':[{'attributes':{'POSITION':0},'mode':5" members "}]}"
#define ONE_MESH "'meshes':[" STRIP_WITH("") "],'accessors':[" SQUARE "]"
#define ONE_MATERIAL ONE_NODE "'meshes':[" STRIP_WITH(",'material':0") "],'accessors':[" SQUARE "],"

static const float square[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};

static inline path_text put_gltf_with(sandbox *box, const void *bytes, size_t size,
                                      const char *members) {
    put_bytes(box, "square.bin", square, sizeof square);
    put_bytes(box, "own.bin", bytes, size);
    return put_format(box, "a.gltf",
                      "{'asset':{'version':'2.0'},'buffers':[{'uri':'square.bin','byteLength':48},"
                      "{'uri':'own.bin','byteLength':%zu}],'bufferViews':[{'buffer':0,"
                      "'byteLength':48},{'buffer':1,'byteLength':%zu}],%s}",
                      size, size, members);
}

static inline ettin_scene *load_with(sandbox *box, const void *bytes, size_t size,
                                     const char *members) {
    return load(box, put_gltf_with(box, bytes, size, members));
}

static inline ettin_scene *load_gltf(sandbox *box, const char *members) {
    return load_with(box, "", 0, members);
}

#endif
