// A small renderer of the program's own, which reads ettin's render queue.
#ifndef QUEUE_PAINTER_H
#define QUEUE_PAINTER_H

#include <ettin/ettin.h>
#include <glad/gl.h>

typedef struct {
    GladGLContext gl;
    GLuint program, vertex_array;
    GLuint positions, indices, instances;
    ettin_transform *transforms;
    uint32_t capacity;
} queue_painter;

// Needs a current OpenGL 3.3 context, which frees the OpenGL objects when it is deleted.
bool painter_start(queue_painter *painter, GLADloadfunc find_function);
void painter_stop(queue_painter *painter, ettin_root *root);

// Culls, and draws what is left.
bool painter_draw(queue_painter *painter, ettin_camera *camera, int width, int height);

#endif
