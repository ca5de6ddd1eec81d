// A scene: nodes and their attached objects, indexed by a named instance of a scene manager.
//
// Edits are cheap, and take effect together before the next cull, query or world-space getter,
// so no answer is ever stale.
#ifndef ETTIN_SCENE_H
#define ETTIN_SCENE_H

#include "ettin/manager.h"
#include "ettin/resource.h"

// Handles. Each is checked on every use; a generation of zero means none.
typedef struct {
    uint32_t index, generation;
} ettin_node;

typedef struct {
    uint32_t index, generation;
} ettin_object;

// Of each, in one scene.
#define ETTIN_MAX_NODES 100000000U
#define ETTIN_MAX_OBJECTS 100000000U

typedef struct {
    const char *name;    // unique in the root; NULL: one is made up
    const char *manager; // a type name and its options: "quadtree max_depth=10"
    // With no `manager`: the factory added last that suits one of these; zero is generic.
    uint32_t scene_type_mask;
} ettin_scene_desc;

ETTIN_API ettin_scene *ettin_scene_create(ettin_root *root, const char *manager);
ETTIN_SIZED ettin_scene *ettin_scene_create_with(ettin_root *root, const ettin_scene_desc *desc);
// Destroys all that was made in it, cameras and animations included.
ETTIN_API void ettin_scene_destroy(ettin_scene *scene);

// [shared] NULL if there is none.
ETTIN_API ettin_scene *ettin_root_find_scene(ettin_root *root, const char *name);
ETTIN_API ettin_root *ettin_scene_root(const ettin_scene *scene);
ETTIN_API const char *ettin_scene_name(const ettin_scene *scene);
ETTIN_API const ettin_manager_factory *ettin_scene_factory(const ettin_scene *scene);

// Changes the manager or its options. Handles stay valid; on failure the old manager stays.
ETTIN_API ettin_status ettin_scene_set_manager(ettin_scene *scene, const char *manager);

// [shared] Applies pending edits now: transforms, then the manager's bound updates. Calling it
// only chooses when that work is done.
ETTIN_API ettin_status ettin_scene_update(ettin_scene *scene);

// Makes `new_origin` the point (0, 0, 0), by moving everything, cameras included. It loses no
// precision: see origin.h.
ETTIN_API ettin_status ettin_scene_shift_origin(ettin_scene *scene, ettin_vec3 new_origin);

typedef struct {
    uint32_t nodes, entities, lights, billboard_sets, custom_objects;
    uint32_t occluders; // occluder objects, and entities that occlude
    uint64_t triangles; // at full detail, once for each entity
    ETTIN_SPARE(48);
} ettin_scene_counts;

// [shared]
ETTIN_API ettin_scene_counts ettin_scene_count(ettin_scene *scene);
// [shared] Around all entities whose bounds are finite. Visits every one.
ETTIN_API ettin_box ettin_scene_bounds(ettin_scene *scene);
// [shared] Lists the manager's cells, for debug drawing.
ETTIN_API ettin_status ettin_scene_describe_cells(ettin_scene *scene, const ettin_cell_sink *sink);

typedef enum { ETTIN_FOG_NONE, ETTIN_FOG_LINEAR, ETTIN_FOG_EXP, ETTIN_FOG_EXP2 } ettin_fog_mode;

// What becomes of lit surfaces that are brighter than a display.
typedef enum {
    ETTIN_TONE_SOFT, // the brightest tones are compressed, and keep their hue
    ETTIN_TONE_CLIP, // each channel stops at 1, and all below that is exact
} ettin_tone_mapping;

#define ETTIN_SKY_FACES 6

// What surrounds the scene. A new scene has a plain daylight sky and its ambient light.
typedef struct {
    ettin_color ambient;
    ettin_color sky_zenith, sky_horizon, sky_ground; // all three alike make a flat background
    ettin_fog_mode fog_mode;
    ettin_color fog_color;
    float fog_density;        // exponential fog
    float fog_start, fog_end; // linear fog
    float exposure;           // multiplies what lights give, and nothing else; 0: 1
    ettin_tone_mapping tone_mapping;
    // In place of the three colours: right, left, up, down, front (-Z) and back, as seen from
    // inside. All have pixels, or all are NULL. The scene holds them.
    ettin_texture *sky_box[ETTIN_SKY_FACES];
    ettin_quat sky_orientation; // of the box; all zero: not turned
} ettin_environment;

ETTIN_SIZED ettin_status ettin_scene_set_environment(ettin_scene *scene,
                                                     const ettin_environment *environment);
// [shared]
ETTIN_SIZED ettin_environment ettin_scene_environment(const ettin_scene *scene);

#include "ettin/sized/scene.h"

#endif
