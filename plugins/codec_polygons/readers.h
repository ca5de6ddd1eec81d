// The three formats. Each reads the job's file into a model, or fails the job.
#ifndef CODEC_POLYGONS_READERS_H
#define CODEC_POLYGONS_READERS_H

#include "model.h"

void read_obj(polygon_model *model);
void read_ply(polygon_model *model);
void read_stl(polygon_model *model);

#endif
