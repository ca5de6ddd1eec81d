// What the samples build with: materials, painted textures, models, a sky and random numbers.
#ifndef GALLERY_KIT_H
#define GALLERY_KIT_H

#include "colors.h"
#include "vectors.h"

#include <ettin/ettin.h>

typedef struct {
    ettin_texture *texture;
    ettin_material *material;
    ettin_mesh *mesh;
} kit_resource;

// It holds the resources made through it until it is released.
typedef struct {
    ettin_root *root;
    ettin_scene *scene;
    uint32_t seed;
    kit_resource *held;
    uint32_t held_count, held_capacity;
} sample_kit;

void kit_release(sample_kit *kit);

// The same sequence on every run. Call these one to a statement, because C leaves the order of
// arguments and initialisers open.
float kit_between(sample_kit *kit, float low, float high);
uint32_t kit_below(sample_kit *kit, uint32_t limit);

ettin_mesh *kit_hold_mesh(sample_kit *kit, ettin_mesh *mesh);
ettin_material *kit_material(sample_kit *kit, const ettin_material_desc *desc);
ettin_material *kit_paint(sample_kit *kit, uint32_t hex, float smoothness);

// Returns 0xAARRGGBB for a point from (0, 0) at the top left to (1, 1).
typedef uint32_t texture_painter(float u, float v);
ettin_texture *kit_texture(sample_kit *kit, uint32_t side, texture_painter *painter);
ettin_texture *kit_render_target(sample_kit *kit, uint32_t width, uint32_t height);

// A rock, a prism and a pyramid are a ball, a cylinder and a cone with flat facets.
typedef enum { BOX, BALL, ROCK, CYLINDER, PRISM, CONE, PYRAMID, FLOOR } part_shape;

typedef struct {
    part_shape shape;
    ettin_vec3 at; // the middle of its underside
    ettin_vec3 size;
    uint32_t color; // 0: white
    ettin_material *material;
    float tile;     // wraps the texture round its sides, repeating this often; 0: the shape's own
    uint32_t sides; // of a round shape; 0: 8
} model_part;

// Joins the parts into one mesh. Each run of them that shares a material is a submesh.
ettin_mesh *kit_model(sample_kit *kit, const char *name, const model_part *parts, uint32_t count);

#define KIT_MODEL(kit, name, ...)                                                                  \
    kit_model(kit, name, (const model_part[]){__VA_ARGS__},                                        \
              COUNT_OF(((const model_part[]){__VA_ARGS__})))

// An entity on a node of its own, turned about Y. `material` may be NULL.
ettin_node kit_place(sample_kit *kit, ettin_mesh *mesh, ettin_material *material,
                     ettin_vec3 position, float angle);

typedef struct {
    uint32_t zenith, horizon, ambient;
    float haze; // the distance at which fog has taken most of the contrast; 0: none
} sky_desc;

void kit_sky(sample_kit *kit, sky_desc sky);
void add_sun(ettin_scene *scene, ettin_vec3 direction, uint32_t hex, float intensity);

#endif
