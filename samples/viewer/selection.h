// The object that was clicked, and why the culling camera keeps or drops it.
#ifndef VIEWER_SELECTION_H
#define VIEWER_SELECTION_H

#include "viewer.h"

// Selects the entity under a pixel, or nothing. While the culling camera is frozen, an entity that
// it drops can be picked too.
void selection_pick(viewer_state *viewer, ettin_vec2 pixel);

// False if nothing is selected.
bool selection_explain(const viewer_state *viewer, char *text, size_t size);
// A node's name and properties, cut short if they do not fit. False if it has neither.
bool selection_describe_node(const ettin_scene *scene, ettin_node node, char *text, size_t size);

#endif
