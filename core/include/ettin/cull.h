// Culling maths that needs no scene: frustums, and what a planar occluder hides.
// Every function here is pure. In doubt, a shape is visible.
#ifndef ETTIN_CULL_H
#define ETTIN_CULL_H

#include "ettin/math.h"

typedef enum { ETTIN_OUTSIDE, ETTIN_INTERSECT, ETTIN_INSIDE } ettin_containment;

// Where a projection matrix sends the near and far planes.
typedef enum {
    ETTIN_DEPTH_MINUS_ONE_TO_ONE, // OpenGL
    ETTIN_DEPTH_ZERO_TO_ONE,      // Direct3D, Vulkan, Metal
    ETTIN_DEPTH_REVERSED,         // near at 1, far at 0
} ettin_depth_range;

// The shape of a view. It looks along -Z, with +Y up.
typedef struct {
    bool orthographic;
    float fov_y;      // perspective: the full vertical angle; 0: 60 degrees
    float height;     // orthographic: the full height; 0: 2
    float aspect;     // width over height; 0: 1
    ettin_vec2 shift; // off-axis: moves the window by this many half-widths and half-heights
    float near_clip;  // 0: 0.1 in perspective; orthographic views may start at or behind the eye
    float far_clip;   // 0 or INFINITY: no far plane
} ettin_lens;

typedef enum {
    ETTIN_PLANE_LEFT,
    ETTIN_PLANE_RIGHT,
    ETTIN_PLANE_BOTTOM,
    ETTIN_PLANE_TOP,
    ETTIN_PLANE_NEAR,
    ETTIN_PLANE_FAR,
    ETTIN_PLANE_CLIP, // a camera's own, as for a mirror
    ETTIN_PLANE_COUNT,
} ettin_frustum_plane;

// Planes and corners are relative to `eye`, which keeps them exact far from the origin.
typedef struct {
    ettin_vec3 eye;
    ettin_vec3 forward; // unit length
    bool orthographic;
    bool has_corners;                      // false with no far plane: only the first four count
    uint32_t plane_mask;                   // bit i: planes[i] exists
    ettin_plane planes[ETTIN_PLANE_COUNT]; // unit normals, pointing inwards
    ettin_vec3 corners[8];                 // index bits: 1 right, 2 top, 4 far
} ettin_frustum;

// Each returns false when its input describes no volume. A lens is the exact way: a 32-bit clip
// matrix has already rounded away a distant far plane. A NULL lens or pose is a zeroed one.
ETTIN_API bool ettin_frustum_from_lens(const ettin_lens *lens, const ettin_pose *pose,
                                       ettin_frustum *frustum);
ETTIN_API bool ettin_frustum_from_matrix(const ettin_mat4 *world_to_clip, ettin_depth_range range,
                                         ettin_frustum *frustum);
// An orthographic matrix must end somewhere: with no far plane, it is 10,000 heights deep.
ETTIN_API bool ettin_lens_projection(const ettin_lens *lens, ettin_depth_range range,
                                     ettin_mat4 *projection);

// Boxes are tested exactly when there is a far plane and no clip plane. Otherwise, as with spheres,
// one near an edge of the frustum may be called ETTIN_INTERSECT though it is outside. Empty boxes
// and negative radii are ETTIN_OUTSIDE, and what holds a NaN is ETTIN_INTERSECT.
ETTIN_API ettin_containment ettin_frustum_test_point(const ettin_frustum *frustum,
                                                     ettin_vec3 point);
ETTIN_API ettin_containment ettin_frustum_test_sphere(const ettin_frustum *frustum,
                                                      ettin_sphere sphere);
ETTIN_API ettin_containment ettin_frustum_test_box(const ettin_frustum *frustum, ettin_box box);
ETTIN_API ettin_containment ettin_frustum_test_oriented_box(const ettin_frustum *frustum,
                                                            ettin_oriented_box box);

// A flat outline, with its corners in order round the edge.
typedef struct {
    const ettin_vec3 *corners;
    uint32_t corner_count;
} ettin_polygon;

// Whether the whole shape lies in the shadow that a convex, two-sided polygon casts from the eye.
// A shape that touches the polygon or the shadow's edge is not hidden.
ETTIN_API bool ettin_polygon_hides_sphere(ettin_polygon occluder, const ettin_frustum *frustum,
                                          ettin_sphere sphere);
ETTIN_API bool ettin_polygon_hides_box(ettin_polygon occluder, const ettin_frustum *frustum,
                                       ettin_box box);

#endif
