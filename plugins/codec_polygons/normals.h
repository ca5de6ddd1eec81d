// Makes the normals that a file leaves out.
#ifndef CODEC_POLYGONS_NORMALS_H
#define CODEC_POLYGONS_NORMALS_H

#include "model.h"

// Gives every normal unit length, and takes from the corners those that are zero or not finite.
// Corners with none then share one with the rest of their smoothing group at that position.
void smooth_normals(polygon_model *model);
// Gives the face's own normal to those of its corners that still have none.
void flatten_normals(polygon_model *model, model_face face);

#endif
