// Writes a material as a script: as near as Ogre's fixed-function pipeline comes to it.
#ifndef DOT_SCENE_OGRE_MATERIAL_WRITE_H
#define DOT_SCENE_OGRE_MATERIAL_WRITE_H

#include "importing/buffer.h"

// All that follows the line with its name. `texture` is the file of its base colour map, or "".
void material_write(byte_buffer *script, const ettin_material_desc *material, const char *texture,
                    const ettin_texture_desc *sampling);

#endif
