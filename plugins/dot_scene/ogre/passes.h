// One pass of a material, as Ogre's fixed-function pipeline would draw it.
#ifndef DOT_SCENE_OGRE_PASSES_H
#define DOT_SCENE_OGRE_PASSES_H

#include "ogre/blocks.h"

// How a texture unit joins those before it, or a pass joins what is drawn already.
typedef enum { JOIN_MULTIPLY, JOIN_ADD, JOIN_REPLACE, JOIN_BY_ALPHA, JOIN_OTHERWISE } ogre_join;

enum { CUBE_FACES = 6 };

typedef struct {
    const script_statement *head;
    const char *file; // NULL: it has no texture
    ettin_texture_desc sampling;
    ettin_mapping mapping; // its strength is that of modulate_x2 and the like
    ogre_join join;
    ettin_color tint;   // a colour and an alpha that the script gives, which multiplies it
    bool is_normal_map; // for Ogre's shader generator
    bool is_unusable;   // it holds no colour, or needs a third set of texture coordinates
    // A cube has the faces' files in Ogre's order, or else `file` is what they are named after.
    bool is_cube;
    const char *faces[CUBE_FACES];
} ogre_layer;

enum { MOST_LAYERS = 16 };

typedef struct {
    const script_statement *head;
    ettin_color ambient, diffuse, emissive;
    ettin_color specular; // as it is written
    float shininess, alpha_cutoff;
    ogre_join join;
    float strength; // of a pass that multiplies
    bool unlit, takes_no_lights, two_sided, writes_no_color, runs_for_each_light;
    bool metal_roughness;             // `specular` holds roughness and metalness
    const char *metal_roughness_file; // or NULL
    bool has_shader;                  // for fragments, which may do anything with the layers
    ogre_layer layers[MOST_LAYERS];
    uint32_t layer_count;
} ogre_pass;

// These report the lines that they cannot heed.
void read_pass(const block_resolver *resolver, const script_block *block, ogre_pass *pass);
ogre_layer read_layer(const block_resolver *resolver, const script_block *block); // layers.c

// keywords.c. For a line or block that no reader has taken: reports it, unless it changes nothing
// that ettin shows.
typedef enum { IN_MATERIAL, IN_TECHNIQUE, IN_PASS, IN_TEXTURE_UNIT } script_place;
void pass_over(import_job *job, const script_statement *statement, script_place place);

// Ogre doubles sRGB values, and this does as much to linear ones.
#define DOUBLING 4.6F

#endif
