// The state of one DotScene load, and the steps that its files lend each other.
#ifndef DOT_SCENE_LOAD_LOADER_H
#define DOT_SCENE_LOAD_LOADER_H

#include "importing/far.h"
#include "importing/placement.h"
#include "ogre/library.h"
#include "schema.h"

// Where each stage ends on the progress bar.
#define SCENE_PARSED 0.45F
#define SCENE_PLACED 0.65F
#define SCENE_FILLED 0.85F

// Who wrote the file. They differ on rotations, keyframes, masks and inherited scale.
typedef enum { DIALECT_OGRE, DIALECT_OGRE_MAX, DIALECT_ETTIN } scene_dialect;

typedef struct {
    ettin_vec3 position, scale;
    ettin_quat orientation;
    vec3d precise; // the position
} node_transform;

typedef struct {
    ettin_node node;
    ettin_node unscaled;    // a child that cancels this node's scale; made when first needed
    uint32_t parent;        // its place
    node_transform local;   // as the file gives it, and then turned to any target
    node_transform derived; // in the file's space, by Ogre's rule
    ettin_vec3 stretch;     // how its own position and scale were multiplied to follow that rule
    vec3d pivot;            // what an unnamed parent has taken off its position
    bool hidden, hides_descendants;
} placed_node;

typedef struct animation_draft animation_draft;
typedef struct waiting_camera waiting_camera;

// An element's mark is the place in `placed` of the node that its children belong to, or 0.
typedef struct {
    import_job job;
    xml_document document;
    scene_dialect dialect;
    ogre_library library;
    placed_node *placed;
    uint32_t placed_count, placed_capacity;
    import_table nodes_by_name, nodes_by_id; // elements; filled when first needed
    const xml_element *group;                // the static geometry whose entities are being read
    ettin_object_settings group_settings;
    import_table drafts_by_name;
    import_table keys, binds; // the animations and skins that others may share with, by number
    animation_draft *first_draft, *last_draft;
    import_image *sky_faces[ETTIN_SKY_FACES];
    waiting_camera *cameras;
    uint32_t camera_count, camera_capacity;
} scene_loader;

// scene.c
ettin_status load_scene(ettin_import *import);

// transforms.c
extern const node_transform identity_transform;
ettin_vec3 multiply_axes(ettin_vec3 a, ettin_vec3 b);
ettin_vec3 invert_axes(ettin_vec3 scale);
const xml_element *find_rotation(const xml_element *owner);
node_transform read_transform(scene_loader *loader, const xml_element *owner);
// `local` in the space of `parent`, by Ogre's rule.
node_transform combine_transforms(node_transform parent, node_transform local);

// nodes.c
bool place_nodes(scene_loader *loader);
// Returns its place, or 0. `may_turn` says that its orientation can change later.
uint32_t place_node(scene_loader *loader, uint32_t parent, const char *name, node_transform local,
                    bool may_turn);
// Of a node or an object, as it was before any save made it unique.
const char *own_name(scene_loader *loader, const xml_element *element);
// The node's place, or 0.
uint32_t node_with_name(scene_loader *loader, const char *name);
// None, and a failure, if no node has the id.
ettin_node node_with_id(scene_loader *loader, const xml_element *user, const char *id);
ettin_node node_with_id_or_name(scene_loader *loader, const xml_element *user, const char *text);

// targets.c
extern const ettin_vec3 ahead; // where a camera looks, and a light shines
const xml_element *find_target(const xml_element *owner);
// Turns the node at `place` so that `front` points at the target.
void aim_node(scene_loader *loader, const xml_element *target, uint32_t place, ettin_vec3 front);
// Aims each node of the file that has a target, parents first.
void aim_nodes(scene_loader *loader);

// Each of these reads one element that belongs to the node at `place`.
typedef void element_reader(scene_loader *loader, const xml_element *element, uint32_t place);
element_reader read_entity, read_plane;                    // entities.c
element_reader read_light, read_camera;                    // lights.c
element_reader read_billboard_set;                         // billboards.c
element_reader read_zone, read_portal, read_marker;        // markers.c
element_reader leave_out;                                  // objects.c: reports each kind once
element_reader read_occluder;                              // occluders.c
element_reader read_user_data, read_property;              // user_data.c
element_reader read_node_animations, read_scene_animation; // animations.c

// objects.c: takes on the outcome of making an object, and gives it its name and settings.
void finish_object(scene_loader *loader, const xml_element *element, uint32_t place,
                   ettin_object object);

// animations.c: what an earlier element offered under the number in this attribute. NULL if there
// is no such attribute, or on failure.
void *find_shared(scene_loader *loader, const import_table *table, const xml_element *element,
                  const char *attribute);

// animations.c: makes what read_node_animations gathered, or after a failure only frees it.
void finish_animations(scene_loader *loader);

// lights.c: likewise for the cameras that read_camera kept back.
void finish_cameras(scene_loader *loader);

// environment.c
void read_environment(scene_loader *loader, const xml_element *environment);
// Once the images are decoded.
void finish_sky(scene_loader *loader);

// resources.c
void read_resources(scene_loader *loader, const xml_element *scene);
// NULL if the element names no file.
import_image *read_saved_image(import_job *job, const xml_element *element);

#endif
