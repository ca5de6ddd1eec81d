// Between ettin's plain vectors and cglm's.
#ifndef RENDER_GL_VECTORS_H
#define RENDER_GL_VECTORS_H

#include <cglm/struct/vec3.h>
#include <ettin/math.h>

static inline vec3s to_glm(ettin_vec3 v) { return (vec3s){{v.x, v.y, v.z}}; }
static inline ettin_vec3 from_glm(vec3s v) { return (ettin_vec3){v.x, v.y, v.z}; }

#endif
