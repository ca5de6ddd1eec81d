// Every public call that changes a scene or a resource, with random arguments.
#ifndef TESTS_SAVING_RANDOM_EDITS_H
#define TESTS_SAVING_RANDOM_EDITS_H

#include "listing.h"

enum { SHELF_SIZE = 4, MOST_EDITS = 200 };

typedef struct {
    const char *text;
    uint32_t successes;
} edit_record;

// Start with the root, the scene and the files set. It holds a few resources of each kind for
// objects to share.
typedef struct {
    ettin_root *root;
    ettin_scene *scene;
    const char *image, *chunk; // files to load
    random_source random;
    bool lossy; // may also make what a save cannot hold
    ettin_texture *textures[SHELF_SIZE];
    ettin_material *materials[SHELF_SIZE];
    ettin_mesh *meshes[SHELF_SIZE];
    edit_record records[MOST_EDITS];
    uint32_t edit_count, chosen, passed;
} editor;

// It may be refused, as when there is nothing of the kind to change.
void edit_at_random(editor *e);

#endif
