// Tints: a colour for each object, for highlights and teams. Objects that differ only in tint stay
// in one batch.
#ifndef ETTIN_TINT_H
#define ETTIN_TINT_H

#include "ettin/queue.h"

// Multiplies the base colour of all that the object draws. It is linear, white at first, and may
// exceed 1. Its alpha counts only where the material is transparent.
ETTIN_API ettin_status ettin_object_set_tint(ettin_scene *scene, ettin_object object,
                                             ettin_color tint);
// Sets every object now attached to the node or its descendants.
ETTIN_API ettin_status ettin_node_set_tint(ettin_scene *scene, ettin_node node, ettin_color tint);
// [shared]
ETTIN_API ettin_color ettin_object_tint(const ettin_scene *scene, ettin_object object);

// [shared] Writes a tint for each transform that ettin_queue_transforms gives, and returns true. If
// all would be white, it writes nothing and returns false.
ETTIN_API bool ettin_queue_tints(const ettin_queue *queue, const ettin_batch *batch,
                                 ettin_color *tints);

#endif
