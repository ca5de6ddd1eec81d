// Meshes in OpenGL's buffers.
#ifndef RENDER_GL_MESHES_H
#define RENDER_GL_MESHES_H

#include "cache.h"

typedef struct {
    GLuint vertex_array, buffer;
    bool borrows; // those two, from an earlier submesh
    GLint first_vertex;
    // The buffer as a texture of floats, if it starts with any: each of the morphs' arrays that is
    // not NULL, in order, and positions before normals.
    GLuint morph_offsets;
    size_t morph_floats;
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
// Has those of the bound array step once for this many.
void gl_repeat_instances(const gl_device *device, GLuint times);

#endif
