// Turns a file's primitives into a mesh: strips, fans and loops become lists, and each submesh
// keeps only the vertices that it uses, since files often share one array among many.
#ifndef IMPORTING_MESH_BUILDER_H
#define IMPORTING_MESH_BUILDER_H

#include "importing/far.h"

// In the order of OpenGL and glTF.
typedef enum {
    IMPORT_POINTS,
    IMPORT_LINES,
    IMPORT_LINE_LOOP,
    IMPORT_LINE_STRIP,
    IMPORT_TRIANGLES,
    IMPORT_TRIANGLE_STRIP,
    IMPORT_TRIANGLE_FAN,
} import_primitive;

// Start with `job` and `name` set, and always finish.
typedef struct {
    import_job *job;
    const char *name;
    const ettin_box *bounds; // optional, as are these five
    uint32_t morph_count;    // set before any part is added
    const float *morph_weights;
    const char *const *morph_names;
    const ettin_lod *lods; // into the parts as they were added
    uint32_t lod_count;
    ettin_submesh *parts;
    uint32_t part_count, part_capacity;
    import_pool memory; // released by `mesh_builder_finish`
    uint64_t borrowed;  // of the job's limit, until then
} mesh_builder;

// The arrays of `part` must last until the builder finishes; its topology is ignored. Returns the
// submesh as it was added, or NULL if it draws nothing or the job has failed.
ettin_submesh *mesh_builder_add(mesh_builder *builder, import_primitive primitive,
                                ettin_submesh part);
// If the vertices that have been added are in map coordinates, takes an offset off them, so that
// they can be drawn steadily. Returns it, for import_offset_node. A skin is left as it is.
vec3d mesh_builder_recentre(mesh_builder *builder);
// The job holds the mesh.
ettin_mesh *mesh_builder_finish(mesh_builder *builder);

#endif
