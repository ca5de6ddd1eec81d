// MTL's maps: their options, and how its grey images become the channels of ettin's maps.
#ifndef CODEC_POLYGONS_MTL_MAPS_H
#define CODEC_POLYGONS_MTL_MAPS_H

#include "lines.h"
#include "model.h"

typedef struct {
    const char *file; // NULL: there is no map
    ettin_vec2 scale, offset;
    float strength;
    bool clamps;
} mtl_map;

// Takes what follows the keyword. `file` points into the text.
mtl_map read_map(line_reader *lines);
// Once the images are decoded.
void repack_maps(polygon_model *model);

#endif
