// Draws a render queue.
#ifndef RENDER_GL_QUEUE_PASS_H
#define RENDER_GL_QUEUE_PASS_H

#include "pass.h"

// The whole of a pass, with the sky behind it. `viewer` is NULL when it draws only depth.
ettin_status gl_draw_queue(gl_pass *pass, const gl_view_block *view, const ettin_queue *queue,
                           const ettin_frustum *viewer);

#endif
