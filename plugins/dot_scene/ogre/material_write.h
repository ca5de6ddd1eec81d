// Writes a material as a script: as near as Ogre's fixed-function pipeline comes to it.
#ifndef DOT_SCENE_OGRE_MATERIAL_WRITE_H
#define DOT_SCENE_OGRE_MATERIAL_WRITE_H

#include "importing/buffer.h"

typedef struct {
    const ettin_material_desc *desc;
    struct {
        const char *file; // NULL or "": none
        const ettin_texture_desc *sampling;
    } maps[ETTIN_MAP_COUNT];
    bool shows_vertex_colors; // Ogre's materials do only if they say so, and then for every mesh
    bool as_version_1;        // byte for byte, so that the scripts that it wrote can be told
} material_script;

// All that follows the line with its name.
void material_write(byte_buffer *text, const material_script *script);

#endif
