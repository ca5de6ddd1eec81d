// The meshes that the city is made of, in metres.
#ifndef GALLERY_CITY_MODELS_H
#define GALLERY_CITY_MODELS_H

#include "gallery/kit.h"

#define BLOCK_PITCH 64.0F // from the middle of one street to the next
#define KERB 0.2F

enum { BUILDING_KINDS = 14, BUILDING_STYLES = 4 };

typedef struct {
    ettin_mesh *meshes[BUILDING_STYLES];
    ettin_box solid; // every style fills it
} building_kind;

typedef struct {
    building_kind buildings[BUILDING_KINDS]; // from low to high
    ettin_mesh *block, *park;                // each with its half of the streets around it
    ettin_mesh *lamp, *trees[3], *people[4], *cars[6];
} city_models;

city_models city_models_create(sample_kit *kit);

#endif
