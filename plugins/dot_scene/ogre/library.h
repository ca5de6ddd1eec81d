// Ogre's resources by name. Each is read when it is first asked for; one that is missing is
// reported once, and is NULL.
#ifndef DOT_SCENE_OGRE_LIBRARY_H
#define DOT_SCENE_OGRE_LIBRARY_H

#include "ogre/definitions.h"
#include "ogre/model.h"

typedef struct {
    import_job *job;
    ogre_definitions definitions;
    import_table models, mesh_copies, skeletons, materials;
} ogre_library;

ogre_library library_begin(import_job *job);
void library_release(ogre_library *library);

// What a scene that ettin saved says about a mesh, since the mesh's file cannot.
typedef struct {
    ettin_box bounds;
    ettin_lod levels[ETTIN_MAX_LODS - 1]; // without their indices
    uint32_t morph_count;
    const char **morph_names;
    float *morph_weights;
} saved_mesh;

// The path of a "mesh" or a "skeleton".
const char *library_locate(ogre_library *library, const char *noun, const char *file_name);

ettin_material *library_material(ogre_library *library, const char *name);
ogre_skeleton *library_skeleton(ogre_library *library, const char *file_name);
// If this is what reads it, its mesh gets this name. `saved` may be NULL.
const ogre_model *library_model(ogre_library *library, const char *file_name, const char *name,
                                const saved_mesh *saved);
// Makes a mesh from `desc`, with the levels of `original`, unless one has been made with this key.
ettin_mesh *library_mesh_copy(ogre_library *library, const char *key, const ettin_mesh *original,
                              const ettin_mesh_desc *desc);

// mesh_read.c and skeleton_read.c. NULL on failure.
ogre_model *mesh_read(ogre_library *library, const char *path, const char *name,
                      const saved_mesh *saved);
ogre_skeleton *skeleton_read(ogre_library *library, const char *path);

#endif
