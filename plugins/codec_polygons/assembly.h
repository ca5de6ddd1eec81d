// Makes a node and an entity of each of a model's objects.
#ifndef CODEC_POLYGONS_ASSEMBLY_H
#define CODEC_POLYGONS_ASSEMBLY_H

#include "model.h"

// The corners' indices are checked here, since a face may come before its vertices.
void assemble_model(polygon_model *model);

#endif
