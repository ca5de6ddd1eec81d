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
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const struct aiScene *scene;
    json_t *gltf;
    json_t *node_indices, *mesh_indices, *image_indices; // what has been added, by name
    json_t *animated_nodes, *key_corrections;            // pivots.c's, by name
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

// files.c. Fetches the model, which assimp will know by this name.
ettin_bytes *fetch_model(const char *name);
struct aiFileIO *files_from_plugin(void);

// collada.c
void rewrite_collada(ettin_bytes *model);

// pivots.c
void note_animated_nodes(converter *self);
// Returns the node that takes the place of `top`, which is mostly itself.
struct aiNode *fold_chain(converter *self, struct aiNode *top);
// What each of a node's rotation keys must be multiplied by.
struct aiQuaternion key_correction(const converter *self, const struct aiString *node);

// vertices.c: returns the attributes, and gives the place there of each of the mesh's vertices.
json_t *convert_vertices(converter *self, const struct aiMesh *mesh, uint32_t first_joint,
                         uint32_t *places);

// materials.c
void convert_materials(converter *self);
// False for the dark grey that assimp makes up where a file gives no material.
bool is_from_file(const converter *self, unsigned material);

// meshes.c
void convert_node_meshes(converter *self, const struct aiNode *source, int index, json_t *node);

// nodes.c
void convert_nodes(converter *self);
// -1 if there is none.
int find_node(const converter *self, const struct aiString *name);
ettin_mat4 to_columns(const struct aiMatrix4x4 *matrix);

// animations.c
void convert_animations(converter *self);

#endif
