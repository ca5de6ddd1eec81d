// Opening a file in the background, while what is on show stays there and can be flown through.
#ifndef VIEWER_OPENING_H
#define VIEWER_OPENING_H

#include "viewer.h"

// It takes the place of any file that is still being opened.
void opening_start(viewer_state *viewer, const char *path);
// False if no file was being opened.
bool opening_cancel(viewer_state *viewer);
// In each frame: uploads more of the file, and shows how far it has come.
void opening_draw(viewer_state *viewer);
// Between frames: shows the file if it is ready. False if the command line named it, and it failed.
bool opening_poll(viewer_state *viewer);
void opening_stop(viewer_state *viewer);

#endif
