// Joining triangles into the flat, convex facets that they make up.
#ifndef ETTIN_CULL_FACETS_H
#define ETTIN_CULL_FACETS_H

#include "cull/occlusion.h"

typedef struct {
    ettin_vec3 corners[3];
    bool one_sided;
} ettin_triangle;

// One allocation: free `pieces` with ettin_free.
typedef struct {
    ettin_occluder_piece *pieces;
    double *areas;
    uint32_t count;
} ettin_facets;

// Facets have the triangles' own corners, bit for bit, and depart from the triangles by no more
// than a few steps of a float. Takes time in proportion to `count`.
ettin_status ettin_facets_find(ettin_root *root, const ettin_triangle *triangles, uint32_t count,
                               ettin_facets *facets);

#endif
