// Ogre's resources by name. Each is read when it is first asked for; one that is missing is
// reported once, and is NULL.
#ifndef DOT_SCENE_OGRE_LIBRARY_H
#define DOT_SCENE_OGRE_LIBRARY_H

#include "ogre/script.h"

// Start with `job` set.
typedef struct {
    import_job *job;
    import_table meshes, materials;
    import_table definitions; // the statements at the top of scripts, by name
    import_table scripts;     // the paths that have been read
    bool searched_folders;
} ogre_library;

void library_release(ogre_library *library);

// Scripts added by name come before those that are found in the folders.
void library_add_script(ogre_library *library, const char *name);
// A material, or an abstract technique, pass or texture unit. NULL, and not reported, if absent.
const script_statement *library_definition(ogre_library *library, const char *name);

ettin_material *library_material(ogre_library *library, const char *name);
ettin_mesh *library_mesh(ogre_library *library, const char *file_name);
// The same, but if this is what reads it, it gets this name and at least these bounds.
ettin_mesh *library_mesh_as(ogre_library *library, const char *file_name, const char *name,
                            const ettin_box *bounds);
// Makes a mesh from `desc`, unless one has been made with this key.
ettin_mesh *library_mesh_copy(ogre_library *library, const char *key, const ettin_mesh_desc *desc);

// material_read.c
ettin_material *material_from_script(ogre_library *library, const char *name,
                                     const script_statement *definition);

// mesh_read.c. `bounds` is given only for a mesh that ettin saved.
ettin_mesh *mesh_read(ogre_library *library, const char *path, const char *name,
                      const ettin_box *bounds);

#endif
