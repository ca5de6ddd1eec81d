// What the streaming sample's world is made of: files of chunks, and a walker.
#ifndef GALLERY_COUNTRYSIDE_H
#define GALLERY_COUNTRYSIDE_H

#include "gallery/kit.h"

#define CHUNK_SIDE 120.0F
// Walkers have the ground to themselves, and level, within this distance of a chunk's middle.
#define GREEN_RADIUS 20.0F

// Saves a village among hills, centred on the origin. Any two fit side by side.
void countryside_save_chunk(ettin_root *root, uint32_t seed, const char *path);

// A skinned figure. Its node "body" is to be moved along X, and the animation "stroll" then takes
// it round that circle, while "walk" swings its limbs.
ettin_prefab *countryside_create_walker(ettin_root *root);

#endif
