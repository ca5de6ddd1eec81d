// Copying a subtree from one scene into another.
#ifndef ETTIN_SCENE_COPY_H
#define ETTIN_SCENE_COPY_H

#include "ettin/scene.h"

// Copies `top` and what is below it, under `parent`; a new node stands for a zeroed `top`. Only
// reads `from`. The handles have been checked, and both scenes are of one root.
ettin_status ettin_scene_copy(ettin_scene *to, ettin_node parent, const ettin_scene *from,
                              ettin_node top, ettin_node *copy);
// The same, into a new private scene with the same environment. NULL if memory runs out.
ettin_scene *ettin_scene_extract(const ettin_scene *from, ettin_node top, ettin_node *copy);

#endif
