// The bar that shows while a file loads, and lets a person cancel.
#ifndef VIEWER_PROGRESS_H
#define VIEWER_PROGRESS_H

#include "viewer.h"

typedef struct {
    viewer_state *viewer;
    const char *path;
    double drawn_ms;
} progress_bar;

progress_bar progress_begin(viewer_state *viewer, const char *path);
// The `progress` of an ettin_load_desc, whose `user` is the bar.
bool progress_report(void *user, float done);
// False if the person gave up after the file was read, while its occluders were being made.
bool progress_end(const progress_bar *bar);

#endif
