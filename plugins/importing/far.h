// Keeps the precision of a file in map coordinates.
//
// A reader of vertices in doubles takes a spread_offset off them before they become floats, and
// hangs them from import_offset_node. Every reader calls import_recentre last.
#ifndef IMPORTING_FAR_H
#define IMPORTING_FAR_H

#include "importing/job.h"
#include "importing/spread.h"

static inline bool import_is_far(vec3d position) { return vec3d_length(position) >= IMPORT_FAR; }

// In doubles only if floats cannot hold it, since that takes memory.
void import_set_position(import_job *job, ettin_node node, vec3d position);
// A new, unnamed child at `offset`; or `parent` itself if that is zero.
ettin_node import_offset_node(import_job *job, ettin_node parent, vec3d offset);
// Moves the top node to the file's contents if they are far away, and leaves them where they are.
void import_recentre(import_job *job);

#endif
