// Scene nodes: a hierarchy of transforms. A zeroed node stands for the scene's fixed origin
// wherever a parent is asked for.
#ifndef ETTIN_NODE_H
#define ETTIN_NODE_H

#include "ettin/resource.h"
#include "ettin/scene.h"

typedef enum { ETTIN_SPACE_LOCAL, ETTIN_SPACE_PARENT, ETTIN_SPACE_WORLD } ettin_space;

typedef struct {
    ettin_node parent;
    const char *name; // need not be unique
    void *user_data;
    ettin_vec3 position;
    ettin_quat orientation;
    ettin_vec3 scale;         // all zero: 1, 1, 1
    ettin_mesh *mesh;         // if given, an entity is made and attached
    ettin_material *material; // for that entity, in place of the mesh's own
    bool literal;             // a scale of zero is meant
} ettin_node_desc;

// `desc` may be NULL.
ETTIN_SIZED ettin_node ettin_node_create(ettin_scene *scene, const ettin_node_desc *desc);
// Destroys its descendants too, and every object attached to any of them.
ETTIN_API ettin_status ettin_node_destroy(ettin_scene *scene, ettin_node node);
// Keeps the local transform. A cycle is refused.
ETTIN_API ettin_status ettin_node_set_parent(ettin_scene *scene, ettin_node node,
                                             ettin_node parent);

// Relative to the parent. A value that is not finite is refused.
ETTIN_API ettin_status ettin_node_set_pose(ettin_scene *scene, ettin_node node,
                                           const ettin_pose *pose);
ETTIN_API ettin_status ettin_nodes_set_poses(ettin_scene *scene, const ettin_node *nodes,
                                             const ettin_pose *poses, size_t count);
ETTIN_API ettin_status ettin_node_set_position(ettin_scene *scene, ettin_node node,
                                               ettin_vec3 position);
ETTIN_API ettin_status ettin_node_set_orientation(ettin_scene *scene, ettin_node node,
                                                  ettin_quat orientation);
ETTIN_API ettin_status ettin_node_set_scale(ettin_scene *scene, ettin_node node, ettin_vec3 scale);

ETTIN_API ettin_status ettin_node_translate(ettin_scene *scene, ettin_node node, ettin_vec3 offset,
                                            ettin_space space);
ETTIN_API ettin_status ettin_node_rotate(ettin_scene *scene, ettin_node node, ettin_quat rotation,
                                         ettin_space space);
// Points -Z at `target`. Both vectors are in world space; a zero `up` is +Y.
ETTIN_API ettin_status ettin_node_look_at(ettin_scene *scene, ettin_node node, ettin_vec3 target,
                                          ettin_vec3 up);
ETTIN_API ettin_status ettin_node_set_world_pose(ettin_scene *scene, ettin_node node,
                                                 const ettin_pose *pose);

ETTIN_API ettin_status ettin_node_set_name(ettin_scene *scene, ettin_node node, const char *name);
ETTIN_API ettin_status ettin_node_set_user_data(ettin_scene *scene, ettin_node node, void *data);
// These three set every object now attached to the node or its descendants.
ETTIN_API ettin_status ettin_node_set_visible(ettin_scene *scene, ettin_node node, bool visible);
ETTIN_API ettin_status ettin_node_set_visibility_mask(ettin_scene *scene, ettin_node node,
                                                      uint32_t mask);
ETTIN_API ettin_status ettin_node_set_query_mask(ettin_scene *scene, ettin_node node,
                                                 uint32_t mask);

// All that follows is [shared].

// Never records an error.
ETTIN_API bool ettin_node_exists(const ettin_scene *scene, ettin_node node);
// The node given this name most recently, or none.
ETTIN_API ettin_node ettin_node_find(const ettin_scene *scene, const char *name);
// "" when it has none. Valid until the node is renamed or destroyed.
ETTIN_API const char *ettin_node_name(const ettin_scene *scene, ettin_node node);
ETTIN_API void *ettin_node_user_data(const ettin_scene *scene, ettin_node node);

ETTIN_API ettin_node ettin_node_parent(const ettin_scene *scene, ettin_node node);
// Children come in the order they were added.
ETTIN_API ettin_node ettin_node_first_child(const ettin_scene *scene, ettin_node parent);
ETTIN_API ettin_node ettin_node_next_sibling(const ettin_scene *scene, ettin_node node);
// Steps through the descendants of `top`, parents first. Start with `top` as `node`.
ETTIN_API ettin_node ettin_node_next_below(const ettin_scene *scene, ettin_node top,
                                           ettin_node node);

ETTIN_API ettin_pose ettin_node_pose(const ettin_scene *scene, ettin_node node);
ETTIN_API ettin_vec3 ettin_node_scale(const ettin_scene *scene, ettin_node node);
// Not finite if it overflowed; the node's objects are then left out of every cull and query, and
// a warning names it.
ETTIN_API ettin_transform ettin_node_world_transform(ettin_scene *scene, ettin_node node);
ETTIN_API ettin_pose ettin_node_world_pose(ettin_scene *scene, ettin_node node);
// Around its own objects, not its children's.
ETTIN_API ettin_box ettin_node_world_bounds(ettin_scene *scene, ettin_node node);

#include "ettin/sized/node.h"

#endif
