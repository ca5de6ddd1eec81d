// Keyframed node animation, its playback state, and skins.
#ifndef ETTIN_ANIMATION_H
#define ETTIN_ANIMATION_H

#include "ettin/object.h"

typedef struct ettin_animation ettin_animation;

typedef enum {
    ETTIN_TRACK_POSITION,
    ETTIN_TRACK_ORIENTATION,
    ETTIN_TRACK_SCALE,
    ETTIN_TRACK_MORPH_WEIGHT, // of every entity on the node
} ettin_track_target;
typedef enum { ETTIN_LINEAR, ETTIN_STEP, ETTIN_CUBIC_SPLINE } ettin_interpolation;

// As a glTF channel and its sampler. A track whose node has been destroyed is passed over.
typedef struct {
    ettin_node node;
    ettin_track_target target;
    ettin_interpolation interpolation;
    uint32_t key_count;
    const float *times; // seconds, never falling
    // Three floats a key: four for an orientation, and one for a weight. A cubic spline has three
    // such values a key: the tangent in, the value, and the tangent out.
    const float *values;
    uint32_t morph; // which weight
    ETTIN_SPARE(28);
} ettin_track;

// In all of an animation's tracks.
#define ETTIN_MAX_KEYS 250000000U

typedef struct {
    const char *name;
    const ettin_track *tracks;
    uint32_t track_count;
    float length; // seconds; 0: to the last key
} ettin_animation_desc;

#define ETTIN_MAX_LAYERS 32

// Ogre's AnimationState. At first: disabled, at time 0, speed 1, weight 1, looping, in layer 0.
typedef struct {
    bool enabled, loop;
    float time, speed;
    // Animations of one property in one layer are averaged by weight. Where the weights sum to less
    // than 1, the rest goes to the layers below, and at last to the property's value at rest.
    float weight;
    uint32_t layer;
} ettin_animation_state;

ETTIN_SIZED ettin_animation *ettin_animation_create(ettin_scene *scene,
                                                    const ettin_animation_desc *desc);
// A new animation that shares the name and keyframes of `from`, which may be in another scene of
// the root, and moves other nodes: one for each of its tracks.
ETTIN_API ettin_animation *ettin_animation_retarget(ettin_scene *scene, const ettin_animation *from,
                                                    const ettin_node *nodes, uint32_t count);
ETTIN_API void ettin_animation_destroy(ettin_animation *animation);
ETTIN_SIZED ettin_status ettin_animation_set_state(ettin_animation *animation,
                                                   const ettin_animation_state *state);
// Has the tracks of `top` and the nodes now below it (zeroed: all tracks) play at this share of the
// animation's weight, from 0 to 1.
ETTIN_API ettin_status ettin_animation_mask(ettin_animation *animation, ettin_node top,
                                            float weight);
// The same, with a share for each track. NULL makes them all 1, as they are at first.
ETTIN_API ettin_status ettin_animation_set_track_weights(ettin_animation *animation,
                                                         const float *weights);
// The value at rest of a track's property, which all of its tracks share: as many floats as in a
// key. At first it is the value that the property had when it was first given a track.
ETTIN_API ettin_status ettin_animation_set_rest(ettin_animation *animation, uint32_t track,
                                                const float *value);
// Advances every enabled animation by `seconds`, which may be zero, and poses its nodes.
ETTIN_API ettin_status ettin_scene_animate(ettin_scene *scene, float seconds);

// [shared]
ETTIN_SIZED ettin_animation_state ettin_animation_get_state(const ettin_animation *animation);
// NULL if none have been set. Valid until they are next set.
ETTIN_API const float *ettin_animation_track_weights(const ettin_animation *animation);
ETTIN_API ettin_status ettin_animation_get_rest(const ettin_animation *animation, uint32_t track,
                                                float *value);
// With its length filled in, and its keys as ettin_scene_shift_origin has left them. An instance's
// animation is described on the first call, which gives NULL if there is no memory for that.
ETTIN_API const ettin_animation_desc *ettin_animation_describe(const ettin_animation *animation);
// The first that was made with this name, or NULL.
ETTIN_API ettin_animation *ettin_animation_find(const ettin_scene *scene, const char *name);
// In the order they were made. Start with NULL.
ETTIN_API ettin_animation *ettin_scene_next_animation(const ettin_scene *scene,
                                                      const ettin_animation *animation);

typedef struct {
    const ettin_node *joints;
    const ettin_transform *inverse_binds; // from the mesh's space to each joint's; NULL: identity
    uint32_t joint_count;
} ettin_skin_desc;

// An entity whose vertices follow joints. As in glTF, its own node's transform does not move it.
// Its bounds always contain the pose. Its node stands in for a joint that is destroyed, or that
// only a later mesh needs; a mesh without influences follows joint 0.
ETTIN_SIZED ettin_object ettin_entity_create_skinned(ettin_scene *scene, ettin_node node,
                                                     ettin_mesh *mesh, ettin_material *material,
                                                     const ettin_skin_desc *skin);

// [shared] As it was given, and valid while the entity lives. Zeroed if it has no skin.
ETTIN_SIZED ettin_skin_desc ettin_entity_skin(const ettin_scene *scene, ettin_object entity);

// [shared] Writes up to `capacity` transforms from the mesh's space to the world, and returns the
// number of joints: zero for an entity with no skin.
ETTIN_API uint32_t ettin_entity_joint_transforms(ettin_scene *scene, ettin_object entity,
                                                 ettin_transform *transforms, uint32_t capacity);

#include "ettin/sized/animation.h"

#endif
