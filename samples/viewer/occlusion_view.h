// A picture of the culling camera's occlusion buffer, in the corner of the frame.
#ifndef VIEWER_OCCLUSION_VIEW_H
#define VIEWER_OCCLUSION_VIEW_H

#include "viewer.h"

// Near occluders are bright, far ones dim, and pixels that hide nothing black.
void occlusion_view_draw(viewer_state *viewer);

#endif
