// Fits a shadow map round each slice of the view.
//
// A map covers its slice's bounding sphere and moves by whole texels, so that the edges of shadows
// stay still as the camera turns and moves.
#include "cascades.h"

#include "vectors.h"

#include <ettin/vec3d.h>

static const float caster_reach = 10000; // towards the sun, in widths of the map
static const float margin_texels = 4;    // for the filter, its offset, and snapping

// Index bits: 1 right, 2 top, 4 far.
typedef struct {
    vec3s corners[8];
} slice;

static bool find_slice(const ettin_frustum *view, float start, float end, slice *found) {
    const ettin_vec3 ahead = view->forward;
    for (int i = 0; i < 4; i++) {
        const ettin_plane a = view->planes[i & 1 ? ETTIN_PLANE_RIGHT : ETTIN_PLANE_LEFT];
        const ettin_plane b = view->planes[i & 2 ? ETTIN_PLANE_TOP : ETTIN_PLANE_BOTTOM];
        const ettin_transform to_distances = {{{a.normal.x, a.normal.y, a.normal.z, a.offset},
                                               {b.normal.x, b.normal.y, b.normal.z, b.offset},
                                               {ahead.x, ahead.y, ahead.z, 0}}};
        ettin_transform edge;
        if (!ettin_transform_invert(to_distances, &edge)) return false;
        found->corners[i] = to_glm(ettin_transform_point(edge, (ettin_vec3){0, 0, start}));
        found->corners[i + 4] = to_glm(ettin_transform_point(edge, (ettin_vec3){0, 0, end}));
    }
    return true;
}

// Its centre is on the slice's axis, as far from the near corners as from the far ones.
static ettin_sphere enclose(const slice *part) {
    const vec3s start = glms_vec3_center(part->corners[0], part->corners[3]);
    const vec3s end = glms_vec3_center(part->corners[4], part->corners[7]);
    const float widening =
        glms_vec3_distance2(end, part->corners[4]) - glms_vec3_distance2(start, part->corners[0]);
    const vec3s center =
        glms_vec3_lerpc(start, end, 0.5F + 0.5F * widening / glms_vec3_distance2(start, end));
    float radius = 0;
    for (int i = 0; i < 8; i++)
        radius = fmaxf(radius, glms_vec3_distance(center, part->corners[i]));
    return (ettin_sphere){from_glm(center), radius};
}

// To five significant bits, which hides the rounding that varies as the view turns.
static float round_up(float value) {
    int exponent = 0;
    const float fraction = frexpf(value, &exponent);
    return ldexpf(ceilf(fraction * 32) / 32, exponent);
}

// In doubles: the texels are fixed to the world, whose origin may be far away.
static float snap(ettin_vec3 axis, ettin_vec3 eye, ettin_vec3 center, double texel) {
    const double start = vec3d_dot(vec3d_from(axis), vec3d_from(eye));
    const double along = start + glms_vec3_dot(to_glm(axis), to_glm(center));
    return (float)(round(along / texel) * texel - start);
}

// Tighter than the map: a caster matters only if it is between the sun and the slice itself.
static ettin_lens caster_lens(const slice *part, ettin_quat orientation, float width,
                              float margin) {
    const ettin_quat inverse = {-orientation.x, -orientation.y, -orientation.z, orientation.w};
    ettin_box box = ettin_box_empty();
    for (int i = 0; i < 8; i++) {
        const ettin_vec3 corner = ettin_quat_rotate(inverse, from_glm(part->corners[i]));
        box = ettin_box_merge(box, (ettin_box){corner, corner});
    }
    const ettin_vec2 size = {box.max.x - box.min.x + 2 * margin,
                             box.max.y - box.min.y + 2 * margin};
    return (ettin_lens){
        .orthographic = true,
        .height = size.y,
        .aspect = size.x / size.y,
        .shift = {(box.min.x + box.max.x) / size.x, (box.min.y + box.max.y) / size.y},
        .near_clip = -box.max.z - caster_reach * width,
        .far_clip = fmaxf(-box.min.z, 0) + margin,
    };
}

static bool fit_cascade(const gl_cascades *fit, const ettin_frustum *view, const float depths[2],
                        gl_cascade *cascade) {
    const float map_side = (float)fit->map_side;
    slice part;
    if (!find_slice(view, depths[0], depths[1], &part)) return false;
    const ettin_sphere sphere = enclose(&part);
    const float width = round_up(2 * sphere.radius * (1 + 2 * margin_texels / map_side));
    if (!isnormal(width * width)) return false;

    const float texel = width / map_side;
    cascade->width = width;
    cascade->center = (ettin_vec3){snap(fit->axes[0], view->eye, sphere.center, texel),
                                   snap(fit->axes[1], view->eye, sphere.center, texel),
                                   snap(fit->axes[2], view->eye, sphere.center, texel)};
    cascade->lens = caster_lens(&part, fit->orientation, width, margin_texels * texel);
    return true;
}

bool gl_cascades_fit(gl_cascades *fit, const ettin_frustum *view, ettin_vec3 to_sun,
                     const gl_shadow_slices *slices, uint32_t map_side) {
    if (!slices->count) return false;
    const ettin_vec3 shine = {-to_sun.x, -to_sun.y, -to_sun.z};
    const ettin_quat upright = ettin_quat_look(shine, (ettin_vec3){0});
    fit->axes[0] = ettin_quat_rotate(upright, (ettin_vec3){1, 0, 0});
    fit->axes[1] = ettin_quat_rotate(upright, (ettin_vec3){0, 1, 0});
    fit->axes[2] = to_sun;
    fit->map_side = map_side;
    fit->orientation = ettin_quat_look(shine, view->forward);

    fit->slices = *slices;
    for (uint32_t i = 0; i < slices->count; i++)
        if (!fit_cascade(fit, view, &slices->depths[i], &fit->cascades[i])) return false;
    return true;
}
