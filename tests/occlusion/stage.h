// Random arrangements of occluders, most of them chosen to be awkward.
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "random.h"
#include "ray_caster.h"

enum {
    MOST_PROPS = 48,
    MOST_TRIANGLES = 160, // in a mesh
    MOST_INSTANCES = 4,   // of such meshes, in all
    MOST_SHEETS = 12 * MOST_PROPS + MOST_INSTANCES * MOST_TRIANGLES,
};

// Triangles that are to become a mesh.
typedef struct {
    ettin_vec3 corners[3 * MOST_TRIANGLES];
    uint32_t corner_count;
    ettin_node node;
} soup;

// The occluders stand within about ten units of the floor node, whose y = 0 is the ground.
typedef struct {
    random_source random;
    ettin_scene *scene;
    ettin_node floor;
    float unit;
    ettin_object props[MOST_PROPS];
    int prop_count, instance_count;
    bool has_meshes;
    soup *soup; // if given, it takes the polygons, and boxes are entities
} stage;

static inline bool one_in(stage *s, uint32_t times) { return !random_below(&s->random, times); }

// Evenly spread over the orders of magnitude between these two, with either sign.
float any_size(stage *s, float least, float most);

void set_stage(stage *s);
// Moves, hides, masks and destroys a few, and puts some back as they were.
void disturb_stage(stage *s);
// What the library has been told, for a camera at `eye` with a mask of 1. Entities are as `drawn`
// has them, or else at full detail.
int list_sheets(const stage *s, point eye, const ettin_queue *drawn, sheet *sheets);

// These are in meshes.c.

// Makes a mesh of the soup, with several materials and a coarser level, and some instances of it.
void serve_soup(stage *s);
void add_box_entity(stage *s, ettin_node node, ettin_box box);
// The opaque triangles that are drawn of it, as polygons in its own space.
typedef void triangle_visitor(void *user, const ettin_occluder_desc *triangle);
void list_triangles(const stage *s, ettin_object entity, const ettin_queue *drawn,
                    triangle_visitor *visit, void *user);

#endif
