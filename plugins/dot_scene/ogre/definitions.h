// What stands at the top of material scripts, by name. Scripts are read as they come to be needed.
#ifndef DOT_SCENE_OGRE_DEFINITIONS_H
#define DOT_SCENE_OGRE_DEFINITIONS_H

#include "ogre/script.h"

// Start with `job` set.
typedef struct {
    import_job *job;
    import_table by_name;
    import_table scripts; // by path
    bool searched_folders;
} ogre_definitions;

void definitions_release(ogre_definitions *definitions);

// Scripts added by name come before those that are found in the folders. A missing one is not
// reported, as exporters list materials' names here, and each that is missed is reported itself.
void definitions_add_script(ogre_definitions *definitions, const char *name);

// A material, a sampler or an abstract block; or, by a name that starts with '$', a variable's
// `set`. The script of `user`, which may be NULL, comes first, and then those that it imports.
// NULL, and not reported, if there is none.
const script_statement *definitions_find(ogre_definitions *definitions, const char *name,
                                         const script_statement *user);

#endif
