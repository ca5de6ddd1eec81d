// The state of one conversion from assimp's scene to glTF, and the steps that its files lend each
// other. The process ends with it, so any failure simply reports and exits.
//
// Only ettin's reader sees the result, which therefore leaves out what that reader does not need.
#ifndef CODEC_ASSIMP_CONVERTER_H
#define CODEC_ASSIMP_CONVERTER_H

#include "importing/job.h"
#include "protocol.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>
#include <ettin/vec3d.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const struct aiScene *scene;
    json_t *gltf;
    json_t *node_indices, *mesh_indices, *image_indices; // what has been added, by name
    FILE *binary;                                        // a stream into `bytes`
    char *bytes;
    size_t size;
} converter;

// report.c
void say(line_mark mark, const char *format, ...) ETTIN_PRINTF(2, 3);
#define GIVE_UP(mark, ...) (say(mark, __VA_ARGS__), _Exit(1))

static inline void need_memory(bool got) {
    if (!got) GIVE_UP(MARK_TOO_LARGE, "it needs too much memory for a file of its size");
}

// Zeroed, and never NULL.
void *allocate(size_t count, size_t size);

// json.c. These take over `value`. Each `add` returns the index of what it added.
void set(json_t *owner, const char *key, json_t *value);
int add(json_t *owner, const char *array, json_t *value);
// The member object, which is made if it is absent.
json_t *part(json_t *owner, const char *key);
json_t *text(const char *name);
json_t *number(double value);
json_t *numbers(const float *values, size_t count);

// glb.c
void glb_begin(converter *self, const struct aiScene *scene);
void glb_finish(converter *self);
int add_view(converter *self, const void *bytes, size_t size);
// Of `count` elements of `width` 32-bit numbers. Returns the accessor's index, as JSON.
json_t *add_floats(converter *self, const void *values, size_t count, int width);
json_t *add_integers(converter *self, const uint32_t *values, size_t count, int width);

// files.c: all that assimp reads comes from the plugin, which decides what is within reach.
// Fetches the model, which assimp will know by this name.
ettin_bytes *fetch_model(const char *name);
struct aiFileIO *files_from_plugin(void);
// Whether the plugin refused the file, and so has reported it.
bool is_forbidden(const char *name);

// obj.c: in place. Returns the new size, which may be one more, for a last line with no ending.
size_t tidy_obj(char *text, size_t size);

// Where in a model its vertices are: on lines of text, or in records that hold them as doubles.
typedef struct {
    char *start, *end;
    size_t places[3];    // of x, y and z: words of a line, or bytes into a record
    const char *keyword; // the first word of those lines; NULL: they are all of them
    size_t record_size;  // 0 for text
    bool big_endian;
} vertex_layout;

// ply.c: gives up on a PLY file that has less than its header claims. Returns a zeroed layout if it
// is not PLY, or has its vertices in some other way.
vertex_layout check_ply(ettin_bytes model);

// far.c: returns the offset that it took off the vertices.
vec3d recentre_model(ettin_bytes *model, const char *name, vertex_layout ply);

// materials.c
void convert_materials(converter *self);
// False for the dark grey that assimp makes up where a file gives no material.
bool is_from_file(const converter *self, unsigned material);

// meshes.c
void convert_node_meshes(converter *self, const struct aiNode *source, int index, json_t *node);

// nodes.c
void convert_nodes(converter *self, vec3d offset);
// -1 if there is none.
int find_node(const converter *self, const struct aiString *name);
ettin_mat4 to_columns(const struct aiMatrix4x4 *matrix);

// animations.c
void convert_animations(converter *self);

#endif
