// The state of one glTF load, and the steps that its files lend each other.
#ifndef GLTF_H
#define GLTF_H

#include "importing/far.h"

#include <jansson.h>

// Where each stage ends on the progress bar.
#define GLTF_PARSED 0.45F
#define GLTF_PLACED 0.85F
#define GLTF_ANIMATED 0.88F

// An optional index that is absent.
#define GLTF_NONE UINT32_MAX

typedef struct {
    const uint8_t *data;
    size_t size;
} gltf_span;

// An accessor's elements, unpacked once and kept for the whole load.
typedef struct {
    const float *floats;
    const uint32_t *integers;
    const void *converted; // the same data as colours or influences
    uint32_t partner;      // for influences: the accessor of the weights
} gltf_unpacked;

// The file's arrays run parallel to ours, which are filled as the default scene needs them.
typedef struct {
    import_job *job;
    json_t *json;
    gltf_span binary_chunk;
    gltf_span *buffers, *images;
    gltf_unpacked *accessors;
    ettin_material **materials;
    ettin_mesh **meshes;
    vec3d *mesh_offsets; // what has been taken off each one's vertices
    ettin_node *nodes;   // zeroed for one that is not in the default scene
    uint32_t *parents;
    vec3d *key_offsets; // for each node; NULL if all are zero
} gltf_file;

static inline ettin_transform gltf_to_transform(const ettin_mat4 *matrix) {
    ettin_transform transform;
    for (int i = 0; i < 12; i++) transform.rows[i / 4][i % 4] = matrix->columns[i % 4][i / 4];
    return transform;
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
// An element of one of the file's top-level arrays, or of another; NULL and a failure if absent.
json_t *gltf_item(gltf_file *file, const char *array, uint32_t index);
json_t *gltf_item_of(gltf_file *file, const json_t *owner, const char *array, uint32_t index);
size_t gltf_count(gltf_file *file, const char *array);

// document.c
bool gltf_open(gltf_file *file, gltf_span bytes);

// buffers.c
bool gltf_read_buffers(gltf_file *file);
gltf_span gltf_view(gltf_file *file, uint32_t index);
bool gltf_is_data_uri(const char *uri);
gltf_span gltf_decode_data_uri(gltf_file *file, const char *uri);
const char *gltf_unescape(gltf_file *file, const char *uri);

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

// materials.c
ettin_material *gltf_material(gltf_file *file, uint32_t index);
// The texture reference whose coordinates a mesh keeps, or NULL.
json_t *gltf_leading_texture(gltf_file *file, uint32_t material);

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
