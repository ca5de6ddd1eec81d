// All that a scene holds, as text, so that two scenes can be compared.
#ifndef TESTS_SAVING_LISTING_H
#define TESTS_SAVING_LISTING_H

#include "formats/formats.h"

// For objects that can be saved. The listing tells which of those that share it a search finds.
#define SAVED_OBJECT_NAME "twin"

typedef struct {
    char *facts;  // what a save must keep, a line each
    char *losses; // what a save must report, likewise
} scene_listing;

// Nodes and resources are numbered as they are met, so it shows which are shared. The top node
// that a load added is passed over.
scene_listing list_scene(ettin_scene *scene);
void free_listing(scene_listing listing);

// Numbers may differ in their last digits, since colours pass through sRGB and rotations are
// normalised again.
void expect_same_facts(const char *expected, const char *actual);
void expect_same_scene(ettin_scene *expected, ettin_scene *actual);

#endif
