// Doing ahead of time what a level's first frames would otherwise have to.
#ifndef ETTIN_ROOT_LEVEL_H
#define ETTIN_ROOT_LEVEL_H

#include "ettin/scene.h"

// `report` hears a share from 0 to 1, and any failure of its own ends the work.
ettin_status ettin_level_prepare(ettin_scene *scene,
                                 ettin_status (*report)(void *context, float done), void *context);

#endif
