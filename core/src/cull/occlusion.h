// What the scene and its cameras need of occlusion: a set of occluders with its own tree, and a
// buffer that a camera draws the set into before the scene manager's walk.
#ifndef ETTIN_CULL_OCCLUSION_H
#define ETTIN_CULL_OCCLUSION_H

#include "cull/plane_set.h"
#include "ettin/occluder.h"

typedef struct ettin_occluder_model ettin_occluder_model;
typedef struct ettin_occluder_set ettin_occluder_set;
typedef struct ettin_occlusion_buffer ettin_occlusion_buffer;

typedef struct {
    ettin_polygon polygon; // finite and convex; it is pushed back by as much as it is not flat
    bool one_sided;        // hides only from the side where its corners run anticlockwise
} ettin_occluder_piece;

// Which views a body counts for. One that would not draw what the body stands for sees past it.
typedef struct {
    uint32_t mask;
    float draw_distance; // may be INFINITY
    float radius;        // of the bounds of an entity that is dropped when small; else INFINITY
    bool casts_shadows;
} ettin_occluder_terms;

// A model is a shape in its own space, which any number of bodies may share. Its pieces fuse,
// wherever it is placed, along edges that lie exactly on one line. It starts with one holder.
ettin_status ettin_occluder_model_create(ettin_root *root, const ettin_occluder_piece *pieces,
                                         uint32_t count, ettin_occluder_model **model);
// These two check their shapes.
ettin_status ettin_occluder_model_from_polygon(ettin_root *root, const ettin_occluder_desc *desc,
                                               ettin_occluder_model **model);
ettin_status ettin_occluder_model_from_box(ettin_root *root, ettin_box box,
                                           ettin_occluder_model **model);
void ettin_occluder_model_release(ettin_root *root, ettin_occluder_model *model); // may be NULL

ettin_occluder_set *ettin_occluder_set_create(ettin_root *root);
void ettin_occluder_set_destroy(ettin_occluder_set *set); // may be NULL
// A body is one object's copy of a model, which it holds. Its number is never zero.
ettin_status ettin_occluder_set_add(ettin_occluder_set *set, ettin_occluder_model *model,
                                    uint32_t *body);
void ettin_occluder_set_remove(ettin_occluder_set *set, uint32_t body);
// A new body has a zero mask. With that, `world` may be NULL; otherwise it is finite.
void ettin_occluder_set_place(ettin_occluder_set *set, uint32_t body, const ettin_transform *world,
                              ettin_occluder_terms terms);
// Applies what was added, removed and placed. Runs before the first draw after any of those, and
// again if it fails.
ettin_status ettin_occluder_set_commit(ettin_occluder_set *set);
// Of a committed set.
void ettin_occluder_set_describe(const ettin_occluder_set *set, ettin_polygon_visitor *visit,
                                 void *user);

typedef struct {
    const ettin_volume *volume;
    const ettin_plane_set *planes; // of that volume
    ettin_box contents;            // holds every box that will be tested
    uint32_t mask;
    bool shadow_casters_only;
    double draw_distance; // may be INFINITY
    double least_radius;  // of what is drawn, for each unit of depth if in perspective
} ettin_occlusion_view;

ettin_occlusion_buffer *ettin_occlusion_buffer_create(ettin_root *root);
void ettin_occlusion_buffer_destroy(ettin_occlusion_buffer *buffer); // may be NULL

// Only reads the set. With no pieces drawn, nothing is hidden, and no test below is called.
ettin_status ettin_occlusion_draw(ettin_occlusion_buffer *buffer, const ettin_occluder_set *set,
                                  const ettin_occlusion_view *view, uint32_t *pieces_drawn);
// For a cell, within ETTIN_INDEX_LIMIT.
bool ettin_occlusion_hides(const ettin_occlusion_buffer *buffer, const ettin_box *box);
// Writes, in order, the tags of the entries that pass the planes in `tests` and are not hidden,
// and returns how many. `kept` has room for `count` tags and eight more.
uint32_t ettin_occlusion_keep(const ettin_occlusion_buffer *buffer, const ettin_plane_set *planes,
                              ettin_tests tests, const ettin_box *boxes, const ettin_tag *tags,
                              uint32_t count, ettin_tag *kept);
// As ettin_camera_read_occlusion.
void ettin_occlusion_read(const ettin_occlusion_buffer *buffer, float *depths);

#endif
