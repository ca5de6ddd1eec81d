// Meshes in OpenGL's buffers.
#ifndef RENDER_GL_MESHES_H
#define RENDER_GL_MESHES_H

#include "cache.h"

typedef struct {
    GLuint vertex_array, buffer;
    bool borrows; // those two, from an earlier submesh
    GLint first_vertex;
    struct {
        size_t offset;
        uint32_t index_count;
    } levels[ETTIN_MAX_LODS];
} gl_submesh;

// The mesh's submeshes, uploaded if they are new or edited. NULL when out of memory.
const gl_submesh *gl_submeshes_of(gl_cache *cache, const ettin_mesh *mesh);

// Uploads more of it. Some of the budget is left only if that was the last.
ettin_status gl_mesh_preload(gl_cache *cache, const ettin_mesh *mesh, size_t *budget);

// A new vertex array, bound, whose instance attributes step once an instance.
GLuint gl_make_instanced_array(const gl_device *device);

#endif
