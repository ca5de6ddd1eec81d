// A mesh with all that moves it. Each entity gets bones and animations of its own, which share
// keys.
#ifndef DOT_SCENE_OGRE_MODEL_H
#define DOT_SCENE_OGRE_MODEL_H

#include "ogre/chunks.h"

// As a track's bone, or a bone's parent.
#define ON_ENTITY UINT32_MAX

typedef struct clip_track {
    ettin_track track;
    uint32_t bone;
    struct clip_track *next;
} clip_track;

// An animation that has no nodes yet.
typedef struct ogre_clip {
    const char *name;
    float length;
    clip_track *first_track, *last_track;
    uint32_t track_count;
    ettin_animation *first_made;
    struct ogre_clip *next;
} ogre_clip;

typedef struct {
    const char *name;
    uint32_t parent;
    ettin_pose pose;
    ettin_vec3 scale;
} ogre_bone;

typedef struct {
    uint32_t bone_count;
    ogre_bone *bones;
    uint32_t *parents_first; // the bones' numbers
    ettin_transform *inverse_binds;
    ogre_clip *clips;
} ogre_skeleton;

typedef struct {
    ettin_mesh *mesh;
    ogre_skeleton *skeleton; // or NULL
    uint32_t joint_count;    // those past its bones stay with the entity's node
    ogre_clip *clips;        // of morph weights
} ogre_model;

// Reads the start of an animation, which is alike in meshes and skeletons. The list is in the order
// of their names, as Ogre's is. NULL on failure.
ogre_clip *clip_begin(chunk_reader *file, uint32_t base_chunk, ogre_clip **list);
// The track's keys must live as long as the job.
void clip_add_track(import_job *job, ogre_clip *clip, uint32_t bone, ettin_track track);

// `mesh` is the model's, or a copy with other materials. Its animations start disabled.
ettin_object model_place(import_job *job, const ogre_model *model, ettin_mesh *mesh,
                         ettin_material *material, ettin_node node);

#endif
