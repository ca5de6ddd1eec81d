// The render queue: what one camera sees, in drawing order, as plain arrays.
#ifndef ETTIN_QUEUE_H
#define ETTIN_QUEUE_H

#include "ettin/object.h"

// Objects that one instanced draw can cover. Items are the indices of their handles.
typedef struct {
    const uint32_t *items;
    uint32_t count;
    uint32_t submesh;
    const ettin_mesh *mesh;         // of entities, and of custom objects that have one
    const ettin_material *material; // NULL: the default material
    uint16_t priority;
    uint8_t queue_group;
    uint8_t kind; // an ettin_kind
    uint8_t lod;
    bool transparent;
    bool mirrored; // front faces run clockwise, the camera's own mirroring included
    bool skinned;  // each has its own ettin_entity_joint_transforms
    ETTIN_SPARE(24);
} ettin_batch;

typedef struct {
    ettin_cell_counts cells;
    uint32_t objects_tested;  // one by one; those in cells wholly inside need no test
    uint32_t occluders_drawn; // pieces: a polygon, or a few neighbouring faces
    uint32_t entities;        // queued
    ETTIN_SPARE(32);
} ettin_cull_counts;

typedef struct {
    ettin_scene *scene;
    // By queue group, then priority. Within those come opaque batches, by material and mesh, and
    // then transparent ones from back to front.
    const ettin_batch *batches;
    uint32_t batch_count;
    const uint32_t *lights; // items: the lights that can affect what is in view
    uint32_t light_count;
    // With the camera's `report_events`: what changed since its last cull. An object that left
    // may have been destroyed.
    const ettin_object *entered, *left;
    uint32_t entered_count, left_count;
    ettin_cull_counts counts;
} ettin_queue;

// [shared] The handle of an item, or none if the object has been destroyed since the cull.
ETTIN_API ettin_object ettin_queue_object(const ettin_queue *queue, uint32_t item);

// [shared] Writes the batch's world transforms, passing over objects that have been destroyed or
// detached since the cull, and returns how many it wrote.
ETTIN_API uint32_t ettin_queue_transforms(const ettin_queue *queue, const ettin_batch *batch,
                                          ettin_transform *transforms);

// [shared] Writes up to `capacity` queued objects, each once and lights included, and returns how
// many there are.
ETTIN_API uint32_t ettin_queue_objects(const ettin_queue *queue, ettin_object *objects,
                                       uint32_t capacity);

#endif
