// Textures, materials and meshes. They belong to a root, and any of its scenes may use them.
//
// `create` copies all that it is given. `destroy` gives up the creator's hold: a resource lives on
// while another resource, an object or a camera's queue uses it.
#ifndef ETTIN_RESOURCE_H
#define ETTIN_RESOURCE_H

#include "ettin/math.h"

typedef struct ettin_texture ettin_texture;
typedef struct ettin_material ettin_material;
typedef struct ettin_mesh ettin_mesh;

// For a renderer's caches. No id is used twice in a root, and every edit raises the revision.
typedef struct {
    uint64_t id;
    uint32_t revision;
} ettin_resource_stamp;

typedef enum { ETTIN_WRAP_REPEAT, ETTIN_WRAP_CLAMP, ETTIN_WRAP_MIRROR } ettin_wrap;

#define ETTIN_MAX_TEXTURE_SIDE 16384

typedef struct {
    const char *name; // for a texture from a file, its path
    uint32_t width, height;
    const uint8_t *pixels; // RGBA, top row first, which is v = 0; NULL: a renderer will draw it
    ettin_wrap wrap_u, wrap_v;
    bool nearest; // no filtering when magnified
} ettin_texture_desc;

ETTIN_SIZED ettin_texture *ettin_texture_create(ettin_root *root, const ettin_texture_desc *desc);
// These decode with an image codec. `desc` gives the name and sampling, and may be NULL.
ETTIN_SIZED ettin_texture *ettin_texture_load(ettin_root *root, const char *path,
                                              const ettin_texture_desc *desc);
ETTIN_SIZED ettin_texture *ettin_texture_decode(ettin_root *root, const void *bytes, size_t size,
                                                const ettin_texture_desc *desc);
ETTIN_API void ettin_texture_destroy(ettin_texture *texture);
// [shared] Each `describe` result is valid until the resource is edited.
ETTIN_API const ettin_texture_desc *ettin_texture_describe(const ettin_texture *texture);
ETTIN_API ettin_resource_stamp ettin_texture_stamp(const ettin_texture *texture);

typedef enum {
    ETTIN_ALPHA_OPAQUE,
    ETTIN_ALPHA_MASK,     // drawn where alpha reaches the cutoff
    ETTIN_ALPHA_BLEND,    // transparent
    ETTIN_ALPHA_ADD,      // transparent; adds light
    ETTIN_ALPHA_MULTIPLY, // transparent; multiplies what is behind it
} ettin_alpha_mode;

// What each of a material's textures is for.
typedef enum {
    ETTIN_MAP_BASE_COLOR,
    ETTIN_MAP_EMISSIVE,
    ETTIN_MAP_METALLIC_ROUGHNESS,
    ETTIN_MAP_NORMAL,
    ETTIN_MAP_OCCLUSION,
    ETTIN_MAP_SPECULAR,
    ETTIN_MAP_TRANSMISSION,
    ETTIN_MAP_DETAIL,
    ETTIN_MAP_LIGHT,
    ETTIN_MAP_COUNT,
} ettin_map;

#define ETTIN_MAX_MAPS 12 // room for later ones

typedef enum {
    ETTIN_BY_UVS,
    ETTIN_BY_SECOND_UVS,
    ETTIN_BY_SPHERE, // by the normal as the camera sees it: the image is a ball, seen from there
} ettin_map_lookup;

// How a map lies on a surface. Its zeros are defaults even in a `literal` material.
typedef struct {
    ettin_map_lookup lookup;
    float transform[2][3]; // rows, times (u, v, 1); all zero: the identity
    // Of a normal or an occlusion map, as in glTF. A factor for a detail or a light map. 0: 1.
    float strength;
} ettin_mapping;

// glTF's metallic-roughness model. Each map multiplies the value that it is named for.
typedef struct {
    const char *name;
    ettin_color base_color; // all zero: white
    float metallic;
    float smoothness; // one minus glTF's roughness, so that zero is matt
    ettin_color emissive;
    ettin_texture *base_color_map, *emissive_map; // sRGB
    ettin_texture *metallic_roughness_map;        // linear: roughness in green, metal in blue
    ettin_alpha_mode alpha_mode;
    float alpha_cutoff; // 0: one half
    bool two_sided, unlit;
    bool screen_mapped;              // look up base_color_map by place on screen, as a mirror does
    bool literal;                    // a base colour or a cutoff of zero is meant
    ettin_texture *normal_map;       // linear, in tangent space; green is up the image
    ettin_texture *occlusion_map;    // linear: in red, how much ambient light arrives
    ettin_texture *specular_map;     // sRGB, with smoothness in alpha
    ettin_texture *transmission_map; // linear, in red
    ettin_texture *detail_map;       // sRGB: a second layer, which multiplies base colour and alpha
    ettin_texture *light_map;        // sRGB: baked light, in place of the ambient, even if `unlit`
    ettin_mapping mappings[ETTIN_MAX_MAPS]; // by ettin_map
    // The other model: `specular` and its map replace `metallic` and its, and the base is diffuse.
    bool specular_glossiness;
    ettin_color specular;
    // Glass: the share of light that passes through, tinted by the base colour. With any, an alpha
    // mode that is not transparent becomes ETTIN_ALPHA_BLEND.
    float transmission;
} ettin_material_desc;

// `map` must be below ETTIN_MAP_COUNT.
static inline ettin_texture *const *ettin_material_map_field(const ettin_material_desc *desc,
                                                             ettin_map map) {
    ettin_texture *const *const fields[ETTIN_MAP_COUNT] = {
        &desc->base_color_map,   &desc->emissive_map,  &desc->metallic_roughness_map,
        &desc->normal_map,       &desc->occlusion_map, &desc->specular_map,
        &desc->transmission_map, &desc->detail_map,    &desc->light_map};
    return fields[map];
}

static inline ettin_texture *ettin_material_map(const ettin_material_desc *desc, ettin_map map) {
    return *ettin_material_map_field(desc, map);
}

static inline void ettin_material_set_map(ettin_material_desc *desc, ettin_map map,
                                          ettin_texture *texture) {
    *(ettin_texture **)ettin_material_map_field(desc, map) = texture;
}

ETTIN_SIZED ettin_material *ettin_material_create(ettin_root *root,
                                                  const ettin_material_desc *desc);
ETTIN_SIZED ettin_status ettin_material_edit(ettin_material *material,
                                             const ettin_material_desc *desc);
ETTIN_API void ettin_material_destroy(ettin_material *material);
// [shared] With defaults filled in. NULL describes the default material: white and matt.
ETTIN_API const ettin_material_desc *ettin_material_describe(const ettin_material *material);
ETTIN_API ettin_resource_stamp ettin_material_stamp(const ettin_material *material);

typedef enum { ETTIN_TRIANGLES, ETTIN_LINES, ETTIN_POINTS } ettin_topology;

#define ETTIN_MAX_JOINTS 4096

// The four joints that move a vertex. A mesh scales the weights to sum to 1. If any of its
// submeshes has influences, every vertex without a weight is given to joint 0.
typedef struct {
    uint16_t joints[4];
    float weights[4];
} ettin_influence;

// As in glTF: the bitangent is the normal across the direction, times a handedness of 1 or -1.
typedef struct {
    ettin_vec3 direction;
    float handedness;
} ettin_tangent;

#define ETTIN_MAX_MORPHS 1024

// What a morph target adds to each of a submesh's vertices, at a weight of 1. Either may be NULL.
typedef struct {
    const ettin_vec3 *positions, *normals;
} ettin_morph;

typedef struct {
    ettin_topology topology; // triangles face the side from which they run anticlockwise
    uint32_t vertex_count, index_count;
    const ettin_vec3 *positions;
    const ettin_vec3 *normals; // NULL: shaded flat
    const ettin_vec2 *uvs;     // this and the rest are optional
    const ettin_color *colors;
    const ettin_influence *influences;
    const uint32_t *indices; // NULL: the vertices in order; never NULL once described
    ettin_material *material;
    const ettin_vec2 *second_uvs;  // NULL: maps that ask for these have `uvs`
    const ettin_tangent *tangents; // NULL: a normal map follows the texture coordinates
    // Four more joints. Their weights are shares of the whole, and `influences` share what is left.
    const ettin_influence *more_influences;
    const ettin_morph *morphs; // one for each of the mesh's; NULL: none of them moves it
    ETTIN_SPARE(48);
} ettin_submesh;

// Of vertices, and of indices, in all of a mesh's submeshes.
#define ETTIN_MAX_MESH_SIZE 1000000000U

typedef struct {
    const char *name;
    const ettin_submesh *submeshes;
    uint32_t submesh_count;
    // Space to claim beyond the vertices. With no submeshes, it stands for geometry that the
    // program keeps and draws itself. Once described, the mesh's whole bounds.
    const ettin_box *bounds;
    // Morph targets; see morph.h. Once described, neither array is NULL if there are any.
    uint32_t morph_count;
    const float *morph_weights;     // for entities with none of their own; NULL: zeros
    const char *const *morph_names; // optional
} ettin_mesh_desc;

ETTIN_SIZED ettin_mesh *ettin_mesh_create(ettin_root *root, const ettin_mesh_desc *desc);
// Replaces the geometry, and drops its levels of detail. Entities follow in their next cull.
ETTIN_SIZED ettin_status ettin_mesh_edit(ettin_mesh *mesh, const ettin_mesh_desc *desc);
ETTIN_API void ettin_mesh_destroy(ettin_mesh *mesh);
// [shared]
ETTIN_API const ettin_mesh_desc *ettin_mesh_describe(const ettin_mesh *mesh);
ETTIN_API ettin_resource_stamp ettin_mesh_stamp(const ettin_mesh *mesh);
ETTIN_API uint32_t ettin_mesh_triangle_count(const ettin_mesh *mesh);

#define ETTIN_MAX_SEGMENTS 2048

// Primitives, with normals and texture coordinates. `material` may be NULL; 0 segments is 24.
ETTIN_API ettin_mesh *ettin_mesh_create_box(ettin_root *root, ettin_box box,
                                            ettin_material *material);
// Centred on the origin, facing +Y.
ETTIN_API ettin_mesh *ettin_mesh_create_plane(ettin_root *root, float width, float depth,
                                              ettin_material *material);
ETTIN_API ettin_mesh *ettin_mesh_create_sphere(ettin_root *root, float radius, uint32_t segments,
                                               ettin_material *material);
// Stands on the origin, along +Y. A top radius of zero makes a cone.
ETTIN_API ettin_mesh *ettin_mesh_create_cylinder(ettin_root *root, float bottom_radius,
                                                 float top_radius, float height, uint32_t segments,
                                                 ettin_material *material);

#define ETTIN_MAX_LODS 8

typedef struct {
    const uint32_t *indices;
    uint32_t count;
} ettin_index_list;

// A level of detail: other indices into the same vertices.
typedef struct {
    // Used when the entity's bounding sphere spans less than this share of the view's height.
    float screen_size;
    const ettin_index_list *submeshes; // one for each submesh
    // Judges that size at the nearest point of the bounds, not their centre: for a sprawling mesh.
    bool at_nearest_point;
    ETTIN_SPARE(15);
} ettin_lod;

// Sets the levels after the full mesh, from fine to coarse: at most ETTIN_MAX_LODS - 1.
ETTIN_SIZED ettin_status ettin_mesh_set_lods(ettin_mesh *mesh, const ettin_lod *lods,
                                             uint32_t count);
// Makes up to `count` such levels with the mesh simplifier that a plugin has added.
ETTIN_API ettin_status ettin_mesh_generate_lods(ettin_mesh *mesh, uint32_t count);
// [shared] Level 0 is the full mesh, with an infinite screen size, so the count is at least 1.
ETTIN_API uint32_t ettin_mesh_lod_count(const ettin_mesh *mesh);
ETTIN_API ettin_lod ettin_mesh_lod(const ettin_mesh *mesh, uint32_t level);

// Tells a renderer that it can drop what it cached for a resource. It runs on the thread that gave
// up the last hold, but never on two at once.
typedef void ettin_resource_listener(void *user, uint64_t id);
ETTIN_API ettin_status ettin_root_add_resource_listener(ettin_root *root,
                                                        ettin_resource_listener *freed, void *user);
ETTIN_API void ettin_root_remove_resource_listener(ettin_root *root, ettin_resource_listener *freed,
                                                   void *user);

#include "ettin/sized/resource.h"

#endif
