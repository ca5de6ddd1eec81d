// Finding a first view of a scene that came with none.
#ifndef VIEWER_FRAMING_H
#define VIEWER_FRAMING_H

#include "pilot.h"

typedef struct {
    ettin_box bounds; // of the subject; never empty
    camera_pilot pilot;
} scene_framing;

// From above and to the right, as near as shows the whole subject. That is every entity, except
// that the ground under a level may run out of the picture.
scene_framing framing_find(ettin_scene *scene, float aspect);

// Whether an entity with these bounds is wide and flat, in a scene with bounds `whole`.
bool framing_is_ground(ettin_box box, ettin_box whole);

// Steps through the scene's entities. Start with a zeroed one.
ettin_object next_entity(const ettin_scene *scene, ettin_object entity);

#endif
