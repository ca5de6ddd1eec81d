// Makes the nodes that a file describes, and what they carry.
#ifndef IMPORTING_PLACEMENT_H
#define IMPORTING_PLACEMENT_H

#include "importing/job.h"

extern const ettin_vec3 unit_axes[3];

// All of these return a zeroed handle once the job has failed.

// As ettin_node_create, but a scale of zero or less means zero.
ettin_node import_node(import_job *job, ettin_node_desc desc);
// A node whose local transform is `matrix`. No node can hold shear alone, so a sheared matrix is
// split between the node and an unnamed parent.
ettin_node import_matrix_node(import_job *job, ettin_node parent, const char *name,
                              ettin_transform matrix);
// An intensity of zero means that the light is off. Angles out of order are put right.
ettin_object import_light(import_job *job, ettin_node node, const char *name,
                          ettin_light_desc desc);
// A lens that describes no view is reported and left out: the rest of a file is worth having.
ettin_camera *import_camera(import_job *job, const char *name, ettin_camera_desc desc);

// Counts an entity, with its settings as they now are, against the job's limit.
void import_spend_entity(import_job *job, ettin_object entity);

// A property without a key is passed over.
void import_property(import_job *job, ettin_node node, const char *key, const char *value);

#endif
