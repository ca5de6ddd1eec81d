// Dividing entities among the regions of static geometry.
#ifndef ETTIN_SCENE_MERGING_REGION_PLAN_H
#define ETTIN_SCENE_MERGING_REGION_PLAN_H

#include "scene/store/store.h"

// Makes a child of `parent` for each region, with an entity that looks as those of `items` in it
// do. The scene must be settled. A failure may leave some of the children.
ettin_status ettin_regions_build(ettin_scene *scene, const uint32_t *items, uint32_t count,
                                 float region_size, ettin_node parent);

#endif
