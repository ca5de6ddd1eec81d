// Materials and sky boxes from Ogre's scripts.
#ifndef DOT_SCENE_OGRE_MATERIAL_READ_H
#define DOT_SCENE_OGRE_MATERIAL_READ_H

#include "importing/textures.h"
#include "ogre/definitions.h"

// NULL, and reported, if no script has it.
ettin_material *material_read(ogre_definitions *definitions, const char *name);

// The faces of the material's cube, in the order of ettin_environment. False if it has none.
bool material_read_sky(ogre_definitions *definitions, const char *name, import_image *faces[6]);

#endif
