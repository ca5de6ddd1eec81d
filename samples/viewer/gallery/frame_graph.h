// A graph of how long the latest frames took.
#ifndef GALLERY_FRAME_GRAPH_H
#define GALLERY_FRAME_GRAPH_H

#include "canvas.h"

enum { GRAPH_FRAMES = 180 };

typedef struct {
    float ms;
    float streaming_ms;  // of those
    bool added, shifted; // a chunk, and the origin
} frame_record;

typedef struct {
    frame_record frames[GRAPH_FRAMES];
    uint32_t count;
    double began_ms;
} frame_graph;

// Ends the last frame, and returns the record of the next.
frame_record *frame_graph_advance(frame_graph *graph);
// At the bottom right.
void frame_graph_draw(const frame_graph *graph, overlay_canvas *canvas, const char *caption);

#endif
