// A root with one of everything in it, for any public call to act on, and with a callback of each
// kind, from which a test can intrude.
#ifndef TESTS_HARDENING_STAGE_H
#define TESTS_HARDENING_STAGE_H

#include "digest.h"
#include "scarcity.h"

typedef enum {
    IN_NO_CALLBACK,
    IN_ALLOCATOR,
    IN_LOGGER,
    IN_PARALLEL_UPDATE,
    IN_PARALLEL_POSES,
    IN_CREATE_INSTANCE,
    IN_DESTROY_INSTANCE,
    IN_UPDATE_BOUNDS,
    IN_REMOVE,
    IN_WALK,
    IN_FIND_VISIBLE,
    IN_CELL_SINK,
    IN_POLYGON_VISITOR,
    IN_CUSTOM_RELEASE,
    IN_RESOURCE_LISTENER,
    IN_PROGRESS,
    IN_IMAGE_CODEC,
    CALLBACK_KINDS,
} callback_kind;

// What is not the scene's own: destroyed, or made in another scene or root.
typedef struct {
    ettin_node stale_node, node;
    ettin_object stale_object, object;
    ettin_camera *camera;
    ettin_animation *animation;
    ettin_static_geometry *geometry;
    ettin_root *root;
    ettin_mesh *mesh;
    ettin_material *material;
    ettin_texture *texture;
} strangers;

typedef struct stage stage;
struct stage {
    scarcity memory;
    ettin_root *root;
    ettin_scene *scene;
    ettin_texture *texture;
    ettin_material *material;
    ettin_mesh *mesh;
    ettin_node parent, node, child, sibling; // `node` has the objects
    ettin_object entity, skinned, morphing, light, billboards, occluder, custom, merged, marker;
    ettin_camera *camera;
    const ettin_queue *queue;
    ettin_animation *animation;
    ettin_static_geometry *geometry;
    ettin_prefab *prefab;            // of `child`
    ettin_renderer *drawing, *drawn; // with a frame begun, and ended
    strangers other;

    bool is_on_threads; // so its memory is no longer counted
    // `intrude` runs once, in the next callback of this kind.
    callback_kind intrude_in;
    void (*intrude)(stage *s);
    // What loading STAGE_SCENE_FILE does. May be NULL.
    void (*while_loading)(ettin_import *import, void *user);
    void *user;
};

#define STAGE_FOLDER WORK_FOLDER "/stage"
#define STAGE_SCENE_FILE STAGE_FOLDER "/scene.mock"
#define STAGE_PLUGINS_FILE STAGE_FOLDER "/plugins.cfg"
#define STAGE_RESOURCES_FILE STAGE_FOLDER "/resources.cfg"

// Only one is open at a time. `manager` is "quadtree", or "spy", whose slots can be intruded from.
// Its camera has been culled, and edits are pending.
void stage_open(stage *s, const char *manager);
// Checks that nothing has leaked.
void stage_close(stage *s);
// Of its scenes, and of what its root has been given.
digest stage_digest(stage *s);
// Does something that runs a callback of this kind.
void stage_provoke(stage *s, callback_kind kind);

// Services that the stage has not added, and pieces of those that it has.
extern const ettin_manager_factory stage_factory;
extern const ettin_importer stage_importer;
extern const ettin_image_codec stage_codec;
extern const ettin_archive_format stage_archive_format;
extern const ettin_mesh_simplifier stage_simplifier;
extern const ettin_render_system stage_render_system;
extern const ettin_custom_type stage_custom_type;
extern const ettin_cell_sink stage_cell_sink;
ettin_polygon_visitor stage_visit_polygon;
ettin_resource_listener stage_hear_freed;

#endif
