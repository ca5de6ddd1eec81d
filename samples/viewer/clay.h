// Colours for a file that has none, so that its objects can be told apart.
#ifndef VIEWER_CLAY_H
#define VIEWER_CLAY_H

#include "gallery/kit.h"

// Does nothing if any entity has a material or vertex colours. Instances of one mesh get one
// colour, so they are still drawn together.
ettin_status clay_paint(sample_kit *kit);

#endif
