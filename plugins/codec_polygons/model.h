// What OBJ, PLY and STL have in common: lists of attributes, and faces whose corners index them.
#ifndef CODEC_POLYGONS_MODEL_H
#define CODEC_POLYGONS_MODEL_H

#include "importing/textures.h"

#include <ettin/table.h>
#include <ettin/vec3d.h>

// Where the stages end, on the progress bar.
#define MODEL_READ 0.6F
#define MODEL_ASSEMBLED 0.85F

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }
// These give false if memory or the job's limit has run out, and then add nothing.
#define LIST_RESERVE(job, list, needed)                                                            \
    ((needed) <= (list).capacity ||                                                                \
     list_grow(job, &(list).items, &(list).capacity, needed, sizeof *(list).items))
#define LIST_ADD(job, list, ...)                                                                   \
    list_added(LIST_RESERVE(job, list, (size_t)(list).count + 1) &&                                \
               ((list).items[(list).count] = (__VA_ARGS__), ++(list).count))
#define LIST_LAST(list) ((list).items[(list).count - 1])

bool list_grow(import_job *job, void *address, uint32_t *capacity, size_t needed, size_t size);
// As the result of a call, it may be ignored.
static inline bool list_added(bool added) { return added; }
// Adds a number to a table, and returns it; or 0 if the job fails.
uint32_t enter_number(import_job *job, ettin_table *table, uint64_t hash, uint32_t number);

// Item 0 of each list of attributes stands for none, so these count from 1.
typedef struct {
    uint32_t position, uv, normal, color;
} model_corner;

typedef struct {
    uint32_t first_corner, corner_count;
    uint32_t smoothing_group; // 0: flat
} model_face;

// Faces that follow each other, and belong in one submesh.
typedef struct {
    uint32_t object, material;
    ettin_topology topology; // each face is a polygon, a chain of lines or a set of points
    uint32_t first_face, face_count;
} model_run;

static inline bool same_submesh(const model_run *a, const model_run *b) {
    return a->object == b->object && a->material == b->material && a->topology == b->topology;
}

typedef struct {
    const char *name;
    bool is_group; // it goes below the last object that is not, and only if it has faces
} model_object;

typedef struct {
    ettin_material *material;
    ettin_vec2 uv_scale, uv_offset;                   // applied to the vertices
    import_image *opacity, *roughness, *metal, *bump; // MTL's, which need work once decoded
} model_material;

// What one counts against the job's limit.
enum { MATERIAL_BYTES = 2048 };

#define PLAIN_MATERIAL(made) ((model_material){.material = (made), .uv_scale = {1, 1}})

typedef struct {
    import_job *job;
    LIST(vec3d) positions;
    LIST(ettin_vec2) uvs; // v runs up the image
    LIST(ettin_vec3) normals;
    LIST(ettin_color) colors; // sRGB
    LIST(model_corner) corners;
    LIST(model_face) faces;
    LIST(model_run) runs;
    LIST(model_object) objects;         // the first is for faces that come before any other
    LIST(model_material) materials;     // the first is the default material
    uint32_t material, smoothing_group; // of the faces to come
    uint32_t closed_corners;
} polygon_model;

polygon_model model_begin(import_job *job);
// All but the materials.
void model_release_geometry(polygon_model *model);

// Faces to come belong to it. An empty name becomes the file's.
void model_add_object(polygon_model *model, const char *name, bool is_group);
// Makes a face of the corners that have been added since the last. One with too few for its
// topology becomes a line or a point.
void model_close_face(polygon_model *model, ettin_topology topology);
// For a file with no faces. Scanners mark a missed point with NaN, so those are passed over.
void model_add_cloud(polygon_model *model);
// Fractional colours should run to 1, but some writers take them to 255.
void model_scale_colors(polygon_model *model);
// Reports progress through the file, for one `step` in thousands.
bool model_progress(polygon_model *model, size_t step, size_t bytes_done, size_t bytes);

// A copy that lives as long as the job. What is not UTF-8 is taken for Latin-1.
const char *copy_name(import_job *job, const char *name);

static inline vec3d model_position(const polygon_model *model, uint32_t corner) {
    return model->positions.items[model->corners.items[corner].position];
}

#endif
