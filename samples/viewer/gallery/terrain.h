// The forest's ground: a lake in a ring of mountains.
#ifndef GALLERY_TERRAIN_H
#define GALLERY_TERRAIN_H

#include "gallery/kit.h"

#define TERRAIN_REACH 360.0F // from the origin to each edge

// The lake's surface is at zero.
float terrain_height(float x, float z);
void terrain_create(sample_kit *kit);

#endif
