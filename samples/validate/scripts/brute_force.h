// What a search must and may find, worked out for one box at a time in double precision. It shares
// no code with the core's searches, and leaves them room to round.
#ifndef VALIDATE_BRUTE_FORCE_H
#define VALIDATE_BRUTE_FORCE_H

#include <ettin/cull.h>

// The distance that a search should give for a box lies between these. A search that has no
// distances gives zero, and INFINITY means not found: so the box may be found if `least` is
// finite, and must be if `most` is.
typedef struct {
    double least, most;
} expectation;

// Occluders in world space, as convex polygons.
typedef struct {
    ettin_polygon *polygons;
    uint32_t count;
} blockers;

bool boxes_touch(ettin_box a, ettin_box b);

// Wholly past 1e18, where the square of a distance no longer fits a float. What is asked or found
// out there is not judged.
bool is_remote(ettin_box box);

// Each is for a box that is not empty. A `limit` may be INFINITY.
expectation expect_in_box(ettin_box region, ettin_box box);
expectation expect_in_planes(const ettin_plane *planes, uint32_t count, ettin_box box);
expectation expect_near_point(ettin_vec3 point, double limit, ettin_box box);
expectation expect_on_ray(ettin_ray ray, double limit, ettin_box box);
expectation expect_in_view(const ettin_frustum *frustum, const blockers *occluders, ettin_box box);

#endif
