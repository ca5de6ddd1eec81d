// What the files that define kinds of object build on. Handles have been checked already.
#ifndef ETTIN_SCENE_STORE_OBJECT_TABLE_H
#define ETTIN_SCENE_STORE_OBJECT_TABLE_H

#include "scene/store/store.h"

ettin_status ettin_objects_start(ettin_scene *scene);
void ettin_objects_stop(ettin_scene *scene);

// Checks the node and the key's resources. `detail` may be NULL; on success the object owns it.
ettin_status ettin_object_make(ettin_scene *scene, ettin_node node, const ettin_style_key *key,
                               ettin_detail *detail, ettin_object *object);
void ettin_object_unmake(ettin_scene *scene, uint32_t item);
ettin_status ettin_object_restyle(ettin_scene *scene, uint32_t item, const ettin_style_key *key);
// The half of a restyle that cannot fail: `style` has been joined for it.
void ettin_object_adopt_style(ettin_scene *scene, uint32_t item, uint32_t style);

// The `destroy` of a detail that is one allocation.
void ettin_detail_free(ettin_scene *scene, ettin_detail *detail);

// Lists each style's members, from now on. Scenes that never need that are spared its memory.
ettin_status ettin_objects_link_peers(ettin_scene *scene);

// Has it measured again in the next update.
void ettin_object_touch(ettin_scene *scene, uint32_t item);
// Touches it whenever `node` moves or is destroyed, for as long as it lives.
ettin_status ettin_object_watch(ettin_scene *scene, uint32_t item, uint32_t node);
// Touches what depends on nodes that have moved, other than their leads.
void ettin_touch_followers(ettin_scene *scene, const uint32_t *nodes, uint32_t count);
// Touches and forgets the watchers of a node that is being destroyed.
void ettin_drop_watchers(ettin_scene *scene, uint32_t node);
// Leaves its bounds to the slow path, if it is its node's lead.
void ettin_object_demote(ettin_scene *scene, uint32_t item);
// Makes it its node's lead, if it can be and the node has none. It must be in the main index.
bool ettin_object_promote(ettin_scene *scene, uint32_t item);
// Takes it out of whichever index holds it, and out of the occluder set.
void ettin_object_unfile(ettin_scene *scene, uint32_t item);

// In a settled scene: its world bounds, and those as an index holds them. Either may be empty.
ettin_box ettin_object_true_bounds(const ettin_scene *scene, uint32_t item);
ettin_box ettin_object_measure(const ettin_scene *scene, uint32_t item);
// Just one submesh's share of those, or all of them if that cannot be told.
ettin_box ettin_object_measure_submesh(const ettin_scene *scene, uint32_t item, uint32_t submesh);

#endif
