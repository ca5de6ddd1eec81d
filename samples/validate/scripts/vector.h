// Vectors in double precision. The judges share none of the core's arithmetic.
#ifndef VALIDATE_VECTOR_H
#define VALIDATE_VECTOR_H

#include <ettin/math.h>
#include <math.h>

typedef struct {
    double axis[3];
} vector;

static inline vector widen(ettin_vec3 v) { return (vector){{v.x, v.y, v.z}}; }

static inline vector add_scaled(vector a, vector b, double scale) {
    for (int i = 0; i < 3; i++) a.axis[i] += b.axis[i] * scale;
    return a;
}

static inline vector subtract(vector a, vector b) { return add_scaled(a, b, -1); }

static inline double dot(vector a, vector b) {
    return a.axis[0] * b.axis[0] + a.axis[1] * b.axis[1] + a.axis[2] * b.axis[2];
}

static inline vector cross(vector a, vector b) {
    const double *p = a.axis, *q = b.axis;
    return (vector){
        {p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]}};
}

static inline double length(vector v) { return sqrt(dot(v, v)); }

static inline ettin_vec3 narrow(vector v) {
    return (ettin_vec3){(float)v.axis[0], (float)v.axis[1], (float)v.axis[2]};
}

static inline vector unit(vector v) { return add_scaled((vector){0}, v, 1 / length(v)); }

#endif
