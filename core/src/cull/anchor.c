// The arithmetic of anchors.
#include "cull/anchor.h"

// Knuth's two-sum: `low` is exactly what the rounded sum leaves out.
static inline ettin_anchor add_exactly(vec3d a, vec3d b) {
    const vec3d sum = vec3d_add(a, b), b_share = vec3d_sub(sum, a);
    return (ettin_anchor){sum,
                          vec3d_add(vec3d_sub(a, vec3d_sub(sum, b_share)), vec3d_sub(b, b_share))};
}

ettin_anchor ettin_anchor_add(const ettin_anchor *a, const ettin_anchor *b) {
    const ettin_anchor sum = add_exactly(a->high, b->high);
    return add_exactly(sum.high, vec3d_add(sum.low, vec3d_add(a->low, b->low)));
}

ettin_anchor ettin_anchor_subtract(const ettin_anchor *a, const ettin_anchor *b) {
    return ettin_anchor_add(a, &(ettin_anchor){vec3d_scale(b->high, -1), vec3d_scale(b->low, -1)});
}

void ettin_shift_point(ettin_vec3 *point, ettin_anchor *anchor, const ettin_anchor *new_origin) {
    ettin_anchor_follow(anchor, *point);
    *anchor = ettin_anchor_subtract(anchor, new_origin);
    *point = vec3d_round(anchor->high);
}

void ettin_shift_plane(ettin_plane *plane, ettin_anchor *anchor, const ettin_anchor *new_origin) {
    const vec3d normal = vec3d_from(plane->normal);
    if (vec3d_is_zero(normal)) return;
    if (plane->offset != (float)-vec3d_dot(normal, anchor->high))
        *anchor = (ettin_anchor){vec3d_scale(normal, -plane->offset / vec3d_dot(normal, normal))};
    *anchor = ettin_anchor_subtract(anchor, new_origin);
    plane->offset = (float)-vec3d_dot(normal, anchor->high);
}
