// The SceneManager and SceneManagerFactory vtables, and the registry of factories.
//
// The core owns the scene. A scene manager owns only an index of it, which the core can have it
// rebuild at any time. What it must know besides boxes, the scene keeps as markers; see world.h.
#ifndef ETTIN_MANAGER_H
#define ETTIN_MANAGER_H

#include "ettin/search.h"

// A manager never sees a box that is empty or reaches past this; the core keeps those itself.
#define ETTIN_INDEX_LIMIT 1e15F

#define ETTIN_LOD_BY_SIZE 0xffffffffU

// Few enough to be still in cache when the manager reads them.
#define ETTIN_MAX_CHANGES 256

// New bounds for some entries, as columns. No entry comes twice in a batch.
typedef struct {
    void *nodes; // the manager's own nodes, indexed by item; the array moves between calls
    const ettin_tag *tags;
    const ettin_box *boxes;
    uint32_t count; // at most ETTIN_MAX_CHANGES
} ettin_changes;

typedef struct {
    ettin_box bounds;
    uint32_t depth, entry_count;
    ETTIN_SPARE(16);
} ettin_cell;

typedef struct {
    void (*add)(void *user, const ettin_cell *cell);
    void *user;
} ettin_cell_sink;

typedef struct ettin_scene ettin_scene;
typedef struct ettin_placed_marker ettin_placed_marker;

// The first member of a manager's own struct.
typedef struct ettin_manager ettin_manager;

// SceneManager. Slots that take a const manager run on several threads at once, and must not
// write to it. The others run alone. Only `prepare_frame` may edit the scene, and the slots that
// change the index may read nothing in world space, since the scene is not yet up to date.
typedef struct {
    uint32_t size; // sizeof(ettin_manager_vtable)

    // The manager's own node type. The core stores one for each entry, zeroed while that entry is
    // not in the index.
    uint32_t node_size;
    // Its own camera type. The core stores one for each camera, zeroed at first.
    uint32_t camera_size;

    // Inserts the entries whose nodes are zeroed, and moves the others. After a failure the index
    // must still be whole; the same changes will come again.
    ettin_status (*update_bounds)(ettin_manager *manager, const ettin_changes *changes);
    // Takes an entry out. Its node is still zeroed if it was never inserted.
    void (*remove)(ettin_manager *manager, void *nodes, uint32_t item);
    // Offers the search every entry that it can reach.
    void (*walk)(const ettin_manager *manager, ettin_search *search);

    // Optional: the walk for a camera's cull.
    void (*find_visible)(const ettin_manager *manager, void *camera, ettin_search *search);
    // Optional: for debug drawing.
    void (*describe_cells)(const ettin_manager *manager, const ettin_cell_sink *sink);

    // All that follows is optional too.

    // Comes first. `texts` has the value of each text option, in the factory's order, until it
    // returns. During a swap or a reload, the scene's manager is still the old one.
    ettin_status (*attach)(ettin_manager *manager, ettin_scene *scene, const char *const *texts);
    // A marker of one of the factory's types is new, or has been moved, written to, shown or
    // hidden. After a failure it will come again.
    ettin_status (*place_marker)(ettin_manager *manager, const ettin_placed_marker *marker);
    // It is no longer there, if it ever was placed.
    void (*remove_marker)(ettin_manager *manager, uint32_t item);
    // Runs once after all of an update's changes, and before any search. After a failure it will
    // run again.
    ettin_status (*end_update)(ettin_manager *manager, void *nodes);
    // Frees what `find_visible` left in a camera, when the camera or the manager is destroyed.
    void (*release_camera)(const ettin_manager *manager, void *camera);
    // For ettin_scene_prepare_frame. Its edits reach the other slots as a program's do, so `remove`
    // and an update may run inside it.
    ettin_status (*prepare_frame)(ettin_manager *manager);
    // For ettin_scene_extension: a table of functions, or NULL for an id that it does not know.
    const void *(*extension)(const ettin_manager *manager, const char *id);
    // The level of detail to draw an entity at (its coarsest, if it has fewer), or
    // ETTIN_LOD_BY_SIZE. A cull asks before its walk too, for what the entity is to occlude with,
    // and must get the same answer each time.
    uint32_t (*choose_lod)(const ettin_manager *manager, const ettin_camera *camera,
                           const ettin_frustum *frustum, uint32_t item);
} ettin_manager_vtable;

struct ettin_manager {
    const ettin_manager_vtable *vtable;
    ETTIN_SPARE(24);
};

// Ogre's scene types.
enum {
    ETTIN_SCENE_GENERIC = 1,
    ETTIN_SCENE_EXTERIOR_CLOSE = 2,
    ETTIN_SCENE_EXTERIOR_FAR = 4,
    ETTIN_SCENE_EXTERIOR_REAL_FAR = 8,
    ETTIN_SCENE_INTERIOR = 16,
};

typedef struct {
    const char *type_name; // one word; "quadtree" also answers to "QuadtreeSceneManager"
    const char *description;
    uint32_t scene_type_mask;
    bool
        world_geometry_supported; // it suits ettin_scene_set_world, and may cull what a world hides
} ettin_manager_metadata;

typedef enum {
    ETTIN_OPTION_INTEGER,
    ETTIN_OPTION_REAL,
    ETTIN_OPTION_BOOLEAN, // 0 or 1
    ETTIN_OPTION_CHOICE,  // an index into `choices`
    ETTIN_OPTION_TEXT,    // "" unless given, in double quotes if it has spaces; `attach` gets it
} ettin_option_type;

#define ETTIN_MAX_OPTIONS 32

// A setting that users give after the type name: "quadtree max_depth=10 up=z".
typedef struct {
    const char *name, *help;
    ettin_option_type type;
    double default_value, minimum, maximum; // a range of 0 to 0 allows any number
    const char *const *choices;             // ends with NULL
    ETTIN_SPARE(32);
} ettin_option;

typedef struct {
    char allowed[256];      // "a whole number from 1 to 20", "y or z"
    char default_value[64]; // as a user would write it
} ettin_option_text;

// [shared] For listing a registered factory's options.
ETTIN_API ettin_option_text ettin_option_describe(const ettin_option *option);

// SceneManagerFactory. It must outlive its place in the registry.
typedef struct {
    uint32_t size; // sizeof(ettin_manager_factory)
    ettin_manager_metadata metadata;
    const ettin_option *options;
    uint32_t option_count;
    // `values` has one checked value for each option, in order. On failure, call ettin_fail and
    // return NULL.
    ettin_manager *(*create_instance)(ettin_root *root, const char *name, const double *values);
    void (*destroy_instance)(ettin_manager *manager);
    const char *const *marker_types; // those that its managers are told of; ends with NULL
} ettin_manager_factory;

ETTIN_API ettin_status ettin_root_add_factory(ettin_root *root,
                                              const ettin_manager_factory *factory);
// ETTIN_BUSY while a scene uses it.
ETTIN_API ettin_status ettin_root_remove_factory(ettin_root *root, const char *type_name);

// [shared] In the order they were added; NULL past the last.
ETTIN_API const ettin_manager_factory *ettin_root_factory_at(ettin_root *root, uint32_t index);
// [shared] Ignores letter case. The failure lists the names that are known.
ETTIN_API const ettin_manager_factory *ettin_root_find_factory(ettin_root *root,
                                                               const char *type_name);

#endif
