// A render queue turned into draws and their instances, with no call to OpenGL.
#ifndef RENDER_GL_DRAW_LIST_H
#define RENDER_GL_DRAW_LIST_H

#include "morph_list.h"
#include "sorter.h"

// Three vec4 attributes.
typedef union {
    ettin_transform world;
    float first_joint;
    struct {
        ettin_vec3 center;
        float rotation;
        ettin_vec2 size, unused;
        ettin_color color;
    } billboard;
} gl_instance;

typedef struct {
    const ettin_batch *batch;
    const ettin_material *material;
    uint32_t first_instance, instance_count;
    bool tinted;
    uint32_t first_tint, first_morph;
    ettin_vec3 billboard_axis; // in the world, with unit length; or zero
} gl_draw;

typedef struct {
    gl_draw *draws;
    gl_instance *instances;
    ettin_transform *joints;
    ettin_color *tints; // of the instances of tinted draws
    gl_morph_list morphs;
    uint32_t draw_count, instance_count, joint_count, tint_count;
    uint32_t draw_capacity, instance_capacity, joint_capacity, tint_capacity;

    gl_instance *unsorted;
    ettin_color *unsorted_tints;
    uint32_t unsorted_capacity, unsorted_tint_capacity;
    gl_sorter sorter;
} gl_draw_list;

// With a `viewer`, the order of any two instances depends only on those two, so that ties in depth
// fall the same way whatever culled them. With none it is for a shadow map: the order is the
// queue's, and what is transparent is left out.
ettin_status gl_draw_list_build(ettin_root *root, gl_draw_list *list, const ettin_queue *queue,
                                const ettin_frustum *viewer);
void gl_draw_list_release(ettin_root *root, gl_draw_list *list);

#endif
