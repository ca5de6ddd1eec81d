// The materials of an OBJ file, from its MTL libraries.
#ifndef CODEC_POLYGONS_MTL_H
#define CODEC_POLYGONS_MTL_H

#include "lines.h"
#include "model.h"

// Start with `model` set, and always finish.
typedef struct {
    polygon_model *model;
    import_table materials, libraries; // by name
    bool lacks_library;
} mtl_catalogue;

// Takes what follows "mtllib".
void mtl_read_libraries(mtl_catalogue *catalogue, char *names);
// The material's number in the model. Its library may come later.
uint32_t mtl_use(mtl_catalogue *catalogue, const char *name);
// Makes the materials that are used.
void mtl_finish(mtl_catalogue *catalogue);

#endif
