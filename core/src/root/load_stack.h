// The loads that the calling thread is inside, and so which scenes its edits of resources concern.
#ifndef ETTIN_ROOT_LOAD_STACK_H
#define ETTIN_ROOT_LOAD_STACK_H

#include "root/load.h"

void ettin_load_stack_push(ettin_load *load);
void ettin_load_stack_pop(const ettin_load *load);

// Whether other threads may be using the root. The importer then edits only resources that it has
// made, and those are in none of the root's scenes yet.
bool ettin_is_loading_in_background(const ettin_root *root);

// Steps through the scenes that this thread is loading into, and then, unless it is loading in the
// background, the root's. Start with NULL.
ettin_scene *ettin_next_concerned_scene(ettin_root *root, const ettin_scene *scene);

#endif
