// Objects that attach to nodes: what all kinds share, then entities and a program's own kinds.
//
// Each `create` attaches the new object to `node`. With a zeroed node it starts detached, and
// takes no part in culls or queries until it is attached.
#ifndef ETTIN_OBJECT_H
#define ETTIN_OBJECT_H

#include "ettin/resource.h"
#include "ettin/scene.h"

// Bits, so that a query can ask for several.
typedef enum {
    ETTIN_KIND_NONE = 0,
    ETTIN_KIND_ENTITY = 1,
    ETTIN_KIND_LIGHT = 2,
    ETTIN_KIND_BILLBOARD_SET = 4,
    ETTIN_KIND_OCCLUDER = 8,
    ETTIN_KIND_CUSTOM = 16,
    ETTIN_KIND_MARKER = 32,
} ettin_kind;

// Ogre's queue groups and default priority. Lower numbers are drawn first.
enum {
    ETTIN_GROUP_BACKGROUND = 0,
    ETTIN_GROUP_SKIES_EARLY = 5,
    ETTIN_GROUP_WORLD_GEOMETRY_1 = 25,
    ETTIN_GROUP_MAIN = 50,
    ETTIN_GROUP_WORLD_GEOMETRY_2 = 75,
    ETTIN_GROUP_SKIES_LATE = 95,
    ETTIN_GROUP_OVERLAY = 100,
    ETTIN_DEFAULT_PRIORITY = 100,
};

// Whether an entity hides what is behind its opaque faces. Other kinds, and skins, ignore it.
typedef enum {
    ETTIN_OCCLUDES_IF_ASKED, // not until ettin_scene_make_occluders reaches it
    ETTIN_OCCLUDES,
    ETTIN_NEVER_OCCLUDES, // that call passes it over
} ettin_occlusion_role;

// How an object is culled, queued and found. Read it, change fields, and set it.
typedef struct {
    uint32_t visibility_mask; // must share a bit with the camera's; at first, all bits
    uint32_t query_mask;      // likewise for queries
    float draw_distance;      // from the eye to its bounds; 0: no limit
    uint16_t priority;
    uint8_t queue_group;
    bool visible; // a hidden object is still found by queries
    bool casts_shadows;
    ettin_occlusion_role occlusion;
} ettin_object_settings;

ETTIN_API ettin_status ettin_object_destroy(ettin_scene *scene, ettin_object object);
// Moves the object to `node`; a zeroed node detaches it.
ETTIN_API ettin_status ettin_object_attach(ettin_scene *scene, ettin_object object,
                                           ettin_node node);
ETTIN_SIZED ettin_status ettin_object_configure(ettin_scene *scene, ettin_object object,
                                                const ettin_object_settings *settings);
ETTIN_API ettin_status ettin_object_set_visible(ettin_scene *scene, ettin_object object,
                                                bool visible);
ETTIN_API ettin_status ettin_object_set_name(ettin_scene *scene, ettin_object object,
                                             const char *name);
ETTIN_API ettin_status ettin_object_set_user_data(ettin_scene *scene, ettin_object object,
                                                  void *data);

// [shared], down to the entities.
ETTIN_API bool ettin_object_exists(const ettin_scene *scene, ettin_object object);
ETTIN_API ettin_object ettin_object_find(const ettin_scene *scene, const char *name);
ETTIN_API ettin_kind ettin_object_kind(const ettin_scene *scene, ettin_object object);
ETTIN_API ettin_node ettin_object_node(const ettin_scene *scene, ettin_object object);
ETTIN_SIZED ettin_object_settings ettin_object_configuration(const ettin_scene *scene,
                                                             ettin_object object);
ETTIN_API const char *ettin_object_name(const ettin_scene *scene, ettin_object object);
ETTIN_API void *ettin_object_user_data(const ettin_scene *scene, ettin_object object);
// Empty while it is detached.
ETTIN_API ettin_box ettin_object_world_bounds(ettin_scene *scene, ettin_object object);
// A node's objects, in the order they were attached.
ETTIN_API ettin_object ettin_node_first_object(const ettin_scene *scene, ettin_node node);
ETTIN_API ettin_object ettin_object_next_on_node(const ettin_scene *scene, ettin_object object);
// Steps through all of the scene's objects. Start with a zeroed one.
ETTIN_API ettin_object ettin_scene_next_object(const ettin_scene *scene, ettin_object object);

// An entity is an instance of a mesh. A `material` replaces those of all its submeshes.
ETTIN_API ettin_object ettin_entity_create(ettin_scene *scene, ettin_node node, ettin_mesh *mesh,
                                           ettin_material *material);
ETTIN_API ettin_status ettin_entity_set_mesh(ettin_scene *scene, ettin_object entity,
                                             ettin_mesh *mesh, ettin_material *material);
// [shared]
ETTIN_API ettin_mesh *ettin_entity_mesh(const ettin_scene *scene, ettin_object entity);
ETTIN_API ettin_material *ettin_entity_material(const ettin_scene *scene, ettin_object entity);

// Has the large meshes on `top` and below it (zeroed: in the whole scene) culled in parts, wherever
// they are used, until they are edited. Entities stay as they are; only their batches change, and
// name a submesh of another mesh, which holds the parts. Meshes that bend are left whole.
ETTIN_API ettin_status ettin_scene_split_meshes(ettin_scene *scene, ettin_node top);

// A kind of object that a program or plugin defines. It must outlive its objects; a plugin cannot
// be unloaded or reloaded while objects of a type in its image exist.
typedef struct {
    const char *name;
    bool transparent; // queue back to front
    void (*release)(
        void *user_data); // optional: runs as an object, or the last of its copies, goes
    ETTIN_SPARE(64);
} ettin_custom_type;

// `bounds` is in the node's space, and may be empty or infinite.
ETTIN_API ettin_object ettin_custom_create(ettin_scene *scene, ettin_node node,
                                           const ettin_custom_type *type, ettin_box bounds,
                                           void *user_data);
ETTIN_API ettin_status ettin_custom_set_bounds(ettin_scene *scene, ettin_object object,
                                               ettin_box bounds);
// Has it drawn and hit by rays as an entity with these would be; its bounds then hold the mesh's
// too. Without a mesh, as at first, it is queued for the program to draw.
ETTIN_API ettin_status ettin_custom_set_mesh(ettin_scene *scene, ettin_object object,
                                             ettin_mesh *mesh, ettin_material *material);
// [shared]
ETTIN_API const ettin_custom_type *ettin_custom_type_of(const ettin_scene *scene,
                                                        ettin_object object);

#include "ettin/sized/object.h"

#endif
