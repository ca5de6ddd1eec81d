// A view, exactly: the one description that frustums, matrices, rays and occlusion all come from.
#ifndef ETTIN_CULL_VOLUME_H
#define ETTIN_CULL_VOLUME_H

#include "cull/vec3d.h"
#include "ettin/cull.h"

// dot(row, point - eye) + row[3], in double precision.
typedef double ettin_row[4];

static inline double ettin_row_at(const ettin_row row, vec3d from_eye) {
    return vec3d_dot(vec3d_load(row), from_eye) + row[3];
}

typedef struct {
    double eye[3];
    bool orthographic, mirrored;
    // A point is at (x / w, y / w) on screen, each from -1 to 1, with y up. `depth` is its distance
    // along the view axis, in world units; w is that depth in perspective, and otherwise 1.
    ettin_row x, y, depth;
    ettin_row z; // z / w is a depth buffer's value, from 0 at the near plane to 1 at the far
    // Unit normals, pointing inwards. The near and far planes of a caller's matrices may be
    // oblique.
    ettin_row planes[ETTIN_PLANE_COUNT];
    uint32_t plane_mask;
} ettin_volume;

// Each returns false when its input describes no volume. `placement` is the camera's world
// transform, of which only the position and the directions of -Z and +Y count. A `reflection`
// with a zero normal is none. This one is on every frame's path.
bool ettin_volume_from_lens(const ettin_lens *lens, const ettin_transform *placement,
                            ettin_plane reflection, ettin_volume *volume);
bool ettin_volume_from_matrices(const ettin_mat4 *view, const ettin_mat4 *projection,
                                ettin_depth_range range, ettin_volume *volume);
// Adds ETTIN_PLANE_CLIP, unless the plane's normal is zero.
void ettin_volume_clip(ettin_volume *volume, ettin_plane plane);

ettin_frustum ettin_volume_frustum(const ettin_volume *volume);
void ettin_volume_matrices(const ettin_volume *volume, ettin_depth_range range, ettin_mat4 *view,
                           ettin_mat4 *projection);
// From the near plane through (x, y) on screen, with unit length.
ettin_ray ettin_volume_ray(const ettin_volume *volume, double x, double y);
// Contains the whole volume; infinite where that is. On every frame's path.
ettin_box ettin_volume_extent(const ettin_volume *volume);

#endif
