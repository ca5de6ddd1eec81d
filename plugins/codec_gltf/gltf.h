// The state of one glTF load, and the steps that its files lend each other.
#ifndef GLTF_H
#define GLTF_H

#include "importing/helper.h"
#include "importing/mesh_builder.h"
#include "importing/textures.h"

#include <jansson.h>

// Where each stage ends on the progress bar.
#define GLTF_PARSED 0.45F
#define GLTF_PLACED 0.85F
#define GLTF_ANIMATED 0.88F

// An optional index that is absent.
#define GLTF_NONE UINT32_MAX
// Of four joints each, that are read for a vertex.
#define GLTF_JOINT_SETS 8

#define GLTF_DRACO "KHR_draco_mesh_compression"
#define GLTF_MESHOPT "EXT_meshopt_compression"

typedef struct {
    const uint8_t *data;
    size_t size;
} gltf_span;

typedef struct gltf_influences gltf_influences;

// An accessor's elements, unpacked once and kept for the whole load.
typedef struct {
    const float *floats;
    const uint32_t *integers;
    const ettin_color *colors;
    gltf_influences *influences; // of which it holds the first joints
    bool is_decoded;             // by Draco, into `floats`
    uint32_t decoded_count;
} gltf_unpacked;

// Which of a primitive's sets of texture coordinates become its first and its second.
typedef struct {
    uint32_t sets[2];
} gltf_uv_sets;

typedef struct {
    ettin_material *material;
    gltf_uv_sets uvs;
} gltf_look;

typedef struct {
    ettin_mesh *mesh;
    vec3d offset;          // what has been taken off its vertices
    uint32_t target_count; // of morph targets, in the file
} gltf_shape;

// The file's arrays run parallel to ours, which are filled as the default scene needs them.
typedef struct {
    import_job *job;
    json_t *json;
    gltf_span binary_chunk;
    gltf_span *buffers, *images, *decoded_views;
    gltf_unpacked *accessors;
    gltf_look *materials;
    gltf_shape *meshes;
    ettin_node *nodes; // zeroed for one that is not in the default scene
    uint32_t *parents;
    vec3d *key_offsets; // for each node; NULL if all are zero
    bool has_lights, requires_draco;
    import_helper draco;
} gltf_file;

static inline ettin_transform gltf_to_transform(const ettin_mat4 *matrix) {
    ettin_transform transform;
    for (int i = 0; i < 12; i++) transform.rows[i / 4][i % 4] = matrix->columns[i % 4][i / 4];
    return transform;
}

static inline size_t gltf_value_count(const ettin_track *track) {
    return (size_t)track->key_count * (track->interpolation == ETTIN_CUBIC_SPLINE ? 3 : 1);
}

// fields.c: typed members of JSON objects. An absent member gives the fallback; so does one of
// the wrong type, which also fails the job.
json_t *gltf_object(gltf_file *file, const json_t *owner, const char *key);
json_t *gltf_array(gltf_file *file, const json_t *owner, const char *key);
json_t *gltf_extension(gltf_file *file, const json_t *owner, const char *name);
const char *gltf_text(gltf_file *file, const json_t *owner, const char *key, const char *fallback);
bool gltf_flag(gltf_file *file, const json_t *owner, const char *key);
uint32_t gltf_whole(gltf_file *file, const json_t *owner, const char *key, uint32_t fallback);
float gltf_number(gltf_file *file, const json_t *owner, const char *key, float fallback);
// Overwrites the `size` bytes of floats at `numbers` if the member is there.
bool gltf_numbers(gltf_file *file, const json_t *owner, const char *key, void *numbers,
                  size_t size);
// The place among `choices`, which end with NULL, of a text member.
uint32_t gltf_choice(gltf_file *file, const json_t *owner, const char *key,
                     const char *const *choices, uint32_t fallback);
uint32_t gltf_to_index(gltf_file *file, const json_t *value, const char *key);
float gltf_to_float(gltf_file *file, const json_t *value, const char *key);
// The index in a member such as TEXCOORD_1, or GLTF_NONE.
uint32_t gltf_numbered(gltf_file *file, const json_t *owner, const char *kind, uint32_t number);
// An element of one of the file's top-level arrays, or of another; NULL and a failure if absent.
json_t *gltf_item(gltf_file *file, const char *array, uint32_t index);
json_t *gltf_item_of(gltf_file *file, const json_t *owner, const char *array, uint32_t index);
size_t gltf_count(gltf_file *file, const char *array);

// json.c. In the result, `extras` is a string, or an object of strings.
json_t *gltf_parse(gltf_file *file, gltf_span text, json_error_t *error);
// Of the string that opens at `start`, with its quotes.
size_t gltf_string_size(gltf_span text, size_t start);

// extensions.c
bool gltf_check_extensions(gltf_file *file);
// Whether "extensionsUsed" or "extensionsRequired" names it.
bool gltf_lists(gltf_file *file, const char *list, const char *extension);
// Reports those of the owner's that are not read, each with the remark after its name.
void gltf_report_extensions(gltf_file *file, const json_t *owner, const char *remark);

// document.c
bool gltf_open(gltf_file *file, gltf_span bytes);

// buffers.c
bool gltf_read_buffers(gltf_file *file);
gltf_span gltf_view(gltf_file *file, uint32_t index);
bool gltf_is_data_uri(const char *uri);
gltf_span gltf_decode_data_uri(gltf_file *file, const char *uri);
const char *gltf_unescape(gltf_file *file, const char *uri);

// meshopt.c
gltf_span gltf_decode_meshopt(gltf_file *file, uint32_t view, const json_t *source,
                              gltf_span packed);

// draco.c. If the primitive is compressed, fills its accessors and the part's indices.
bool gltf_decode_draco(gltf_file *file, const json_t *primitive, ettin_submesh *part);

// accessors.c. These return NULL, and fail, unless the accessor has `width` numbers an element
// and at least `count` elements.
uint32_t gltf_accessor_count(gltf_file *file, uint32_t index); // 0 for GLTF_NONE
uint32_t gltf_accessor_width(gltf_file *file, uint32_t index);
const void *gltf_floats(gltf_file *file, uint32_t index, uint32_t width, size_t count);
const uint32_t *gltf_integers(gltf_file *file, uint32_t index, uint32_t width, size_t count);
// The floats of the accessor that a member names; NULL, and no failure, if it is absent.
const void *gltf_attribute(gltf_file *file, const json_t *owner, const char *key, uint32_t width,
                           size_t count);

// limits.c
bool gltf_check_text_limits(gltf_file *file, gltf_span text);
bool gltf_check_limits(gltf_file *file);

// textures.c: the members of a material's reference to a texture.
import_image *gltf_texture(gltf_file *file, const json_t *reference);
uint32_t gltf_texture_uv_set(gltf_file *file, const json_t *reference);
void gltf_texture_transform(gltf_file *file, const json_t *reference, ettin_mapping *mapping);

// materials.c
gltf_look gltf_material(gltf_file *file, uint32_t index);

// influences.c
void gltf_read_influences(gltf_file *file, const json_t *attributes, ettin_submesh *part);

// morphs.c
uint32_t gltf_target_count(gltf_file *file, const json_t *mesh);
void gltf_describe_morphs(gltf_file *file, const json_t *mesh, uint32_t count,
                          mesh_builder *builder);
// After the part's vertices. `count` is the mesh's.
void gltf_read_morphs(gltf_file *file, const json_t *primitive, uint32_t count,
                      ettin_submesh *part);
void gltf_set_weights(gltf_file *file, const json_t *node, ettin_object entity);

// meshes.c
ettin_mesh *gltf_mesh(gltf_file *file, uint32_t index);

// nodes.c
bool gltf_place_nodes(gltf_file *file);

// far.c
vec3d gltf_translation(const json_t *node);
// The position that puts a child of `parent`, which may be GLTF_NONE, where the file means it to
// be.
vec3d gltf_allow_for_rounding(gltf_file *file, uint32_t parent, vec3d position);
// Floats between far keys would step by half a metre. So a node whose position has such keys hangs
// from one that is among them, and that offset is taken off them all.
void gltf_note_keys(gltf_file *file, uint32_t node, const ettin_track *track);
vec3d gltf_key_offset(const gltf_file *file, uint32_t node);
void gltf_offset_keys(gltf_file *file, uint32_t node, ettin_track *track);

// attachments.c
bool gltf_attach(gltf_file *file, const json_t *source, ettin_node node);
uint32_t gltf_instance_count(gltf_file *file, const json_t *node);

// animations.c
// Before the nodes are made.
bool gltf_find_far_keys(gltf_file *file);
bool gltf_read_animations(gltf_file *file);

#endif
