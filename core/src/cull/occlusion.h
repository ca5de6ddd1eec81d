// What the scene and its cameras need of occlusion: models, a set that knows where occluders are,
// and a buffer that a camera draws them into. docs/how-occlusion-works.md explains the method.
#ifndef ETTIN_CULL_OCCLUSION_H
#define ETTIN_CULL_OCCLUSION_H

#include "cull/plane_set.h"
#include "ettin/occluder.h"

// A shape in its own space, which any number of occluders may share. It never changes, and is one
// block: free it with ettin_free.
typedef struct ettin_occluder_model ettin_occluder_model;

// From the triangles of one level of detail, whatever their materials.
ettin_status ettin_occluder_model_from_mesh(ettin_root *root, const ettin_mesh_desc *mesh,
                                            const ettin_index_list *level,
                                            ettin_occluder_model **model);
// Checks the shape.
ettin_status ettin_occluder_model_from_shape(ettin_root *root, const ettin_occluder_shape *shape,
                                             ettin_occluder_model **model);
// Empty if it can hide nothing.
ettin_box ettin_occluder_model_bounds(const ettin_occluder_model *model);
// Whether it is one flat triangle or quad. Such panels are drawn several at a time.
bool ettin_occluder_model_is_panel(const ettin_occluder_model *model);

typedef enum { ETTIN_NO_SIDE, ETTIN_FRONT_SIDE, ETTIN_BOTH_SIDES } ettin_sides;

// A model in the world.
typedef struct {
    const ettin_occluder_model *model;
    ettin_transform world;
    bool mirrored;
    // Which sides of a submesh are opaque. NULL for a model that was made from a shape.
    ettin_sides (*sides_of)(const void *surfaces, uint32_t submesh);
    const void *surfaces;
} ettin_occluder;

// As ettin_scene_describe_occluders.
void ettin_occluder_list_faces(const ettin_occluder *occluder, ettin_polygon_visitor *visit,
                               void *user);

// The world bounds of the scene's occluders, by item. They only guide the order of drawing, and
// what is passed over; no answer rests on them.
typedef struct ettin_occluder_set ettin_occluder_set;

ettin_occluder_set *ettin_occluder_set_create(ettin_root *root);
void ettin_occluder_set_destroy(ettin_occluder_set *set); // may be NULL
// Adds the item or moves it. The box is within ETTIN_INDEX_LIMIT.
ettin_status ettin_occluder_set_place(ettin_occluder_set *set, uint32_t item, bool is_panel,
                                      const ettin_box *box);
// The set need not hold it, and may be NULL.
void ettin_occluder_set_remove(ettin_occluder_set *set, uint32_t item);
// Runs before the first draw after any of those, and again if it fails.
ettin_status ettin_occluder_set_commit(ettin_occluder_set *set);
// For these too it may be NULL.
bool ettin_occluder_set_is_empty(const ettin_occluder_set *set);
bool ettin_occluder_set_holds(const ettin_occluder_set *set, uint32_t item);

typedef struct {
    const ettin_volume *volume;
    ettin_vec3 origin;  // of that volume's plane set
    ettin_box contents; // holds every box that will be tested
    bool has_meshes;    // whose detail is worth more pixels than a program's own shapes are
    // Fills in what the item occludes with in this view, or leaves the model NULL.
    ettin_status (*find)(void *context, uint32_t item, const ettin_box *box,
                         ettin_occluder *occluder);
    void *context;
} ettin_occlusion_view;

typedef struct ettin_occlusion_buffer ettin_occlusion_buffer;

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
