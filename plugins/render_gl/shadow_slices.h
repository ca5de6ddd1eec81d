// Which depths of a view each shadow map serves.
#ifndef RENDER_GL_SHADOW_SLICES_H
#define RENDER_GL_SHADOW_SLICES_H

#include "device.h"
#include "view_block.h"

typedef struct {
    uint32_t count;                 // zero: nothing in view is near enough for shadows
    float depths[MAX_CASCADES + 1]; // where each starts, and where the last ends
    bool fades;                     // there may be more to see after that
} gl_shadow_slices;

// May cull the camera's companion.
ettin_status gl_shadow_slices_choose(gl_shadow_slices *slices, const ettin_render_view *view,
                                     const ettin_camera_view *camera);

#endif
