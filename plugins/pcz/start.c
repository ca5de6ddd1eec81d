// Finding the zones that a flood starts in.
#include "start.h"

#include "nearby.h"

// A view that starts in more zones than this gains little from portals.
enum { MAX_STARTS = 16 };
// Zones meet if the gap between them is less than this share of the coordinates there.
#define SEAM 0x1p-19

// Gives the zones whose bounds touch the box, or false if they are too many.
static bool list_zones(const pcz_level *level, ettin_box box, const pcz_zone **zones,
                       uint32_t *count) {
    nearby near;
    for (nearby_begin(&near, &level->zone_index, box); nearby_next(&near);) {
        if (*count == MAX_STARTS) return false;
        zones[(*count)++] = &level->zones[near.tag.item];
    }
    return true;
}

static void enter_doorways(pcz_flood *flood, const pcz_level *level, ettin_box box) {
    nearby near;
    for (nearby_begin(&near, &level->doorway_index, box); nearby_next(&near);) {
        const pcz_portal *portal = &level->portals[near.tag.item];
        if (level_portal_is_snug(level, portal)) continue;
        flood_cross(flood, level, portal, 0, &whole_window);
        flood_cross(flood, level, portal, 1, &whole_window);
    }
}

// By the zones inside `outer`, or by all of them if that is NULL.
static bool is_covered(const polygon *area, double seam, const pcz_zone *const *zones,
                       uint32_t count, const pcz_zone *outer) {
    const zone_shape *shapes[MAX_STARTS];
    uint32_t shape_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!outer || shape_encloses(&outer->shape, &zones[i]->shape))
            shapes[shape_count++] = &zones[i]->shape;
    return shapes_cover(shapes, shape_count, area, seam);
}

// Zones count as reaching a seam past their walls. To make up for that, the rectangle is widened by
// more, and moved as far the way that its sight lines go: a mirror on a building's outer wall looks
// outdoors.
static bool enter_under(pcz_flood *flood, const pcz_level *level, const vec3d corners[4],
                        vec3d onwards) {
    double size = 0;
    for (int i = 0; i < 4; i++) size += vec3d_dot(corners[i], corners[i]);
    const double seam = SEAM * sqrt(size / 4);
    if (!(seam < SEAM * ETTIN_INDEX_LIMIT)) return false;

    polygon area;
    vec3d swept[8];
    ettin_box bounds = ettin_box_empty();
    area.count = 4;
    for (int i = 0; i < 4; i++) {
        const vec3d outwards =
            vec3d_add(vec3d_normalize(vec3d_sub(corners[i], corners[(i + 1) % 4])),
                      vec3d_normalize(vec3d_sub(corners[i], corners[(i + 3) % 4])));
        swept[i] = corners[i];
        swept[i + 4] = area.corners[i] =
            vec3d_add_scaled(corners[i], vec3d_add(outwards, onwards), 3 * seam);
    }
    for (int i = 0; i < 8; i++)
        bounds = ettin_box_merge(bounds, (ettin_box){vec3d_round(swept[i]), vec3d_round(swept[i])});

    const pcz_zone *zones[MAX_STARTS];
    uint32_t count = 0;
    if (!list_zones(level, bounds, zones, &count) || !is_covered(&area, seam, zones, count, NULL))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (shape_touches(&zones[i]->shape, swept, 8) &&
            !(zones[i]->encloses && is_covered(&area, seam, zones, count, zones[i])))
            flood_enter(flood, level, zones[i]->node);
    enter_doorways(flood, level, bounds);
    return true;
}

// Where the frustum's four edges go in through a plane, in order and in world space. False if one
// does not, as with a floor's reflection, which reaches the horizon.
static bool find_rectangle(const ettin_frustum *frustum, ettin_plane plane, vec3d corners[4]) {
    static const int sides[] = {ETTIN_PLANE_LEFT, ETTIN_PLANE_BOTTOM, ETTIN_PLANE_RIGHT,
                                ETTIN_PLANE_TOP};
    const vec3d normal = vec3d_from(plane.normal), forward = vec3d_from(frustum->forward);
    for (int i = 0; i < 4; i++) {
        const ettin_plane a = frustum->planes[sides[i]], b = frustum->planes[sides[(i + 1) % 4]];
        const vec3d edge = vec3d_cross(vec3d_from(a.normal), vec3d_from(b.normal));
        const double slope = vec3d_dot(edge, normal);
        if (!(slope * vec3d_dot(edge, forward) > 0)) return false;

        // The point where three planes meet, by Cramer's rule.
        vec3d sum = vec3d_scale(edge, plane.offset);
        sum = vec3d_add_scaled(sum, vec3d_cross(vec3d_from(b.normal), normal), a.offset);
        sum = vec3d_add_scaled(sum, vec3d_cross(normal, vec3d_from(a.normal)), b.offset);
        const vec3d from_eye = vec3d_scale(sum, -1 / slope);
        if (!frustum->orthographic && vec3d_dot(from_eye, forward) < 0) return false;
        corners[i] = vec3d_add(vec3d_from(frustum->eye), from_eye);
    }
    return true;
}

bool start_sight(pcz_flood *flood, const pcz_level *level, const ettin_frustum *frustum) {
    const ettin_plane near = frustum->planes[ETTIN_PLANE_NEAR];
    const ettin_plane clip = frustum->planes[ETTIN_PLANE_CLIP];
    vec3d corners[4];
    if (!find_rectangle(frustum, near, corners)) return false;
    int clipped = 0;
    for (int i = 0; i < 4 && frustum->plane_mask >> ETTIN_PLANE_CLIP & 1; i++)
        clipped += vec3d_dot(vec3d_from(clip.normal),
                             vec3d_sub(corners[i], vec3d_from(frustum->eye))) < -clip.offset;

    if (clipped < 4 && !enter_under(flood, level, corners, vec3d_from(near.normal))) return false;
    return !clipped || (find_rectangle(frustum, clip, corners) &&
                        enter_under(flood, level, corners, vec3d_from(clip.normal)));
}

bool start_glow(pcz_flood *flood, const pcz_level *level, ettin_vec3 point) {
    const ettin_box box = {point, point};
    const vec3d at = vec3d_from(point);
    const pcz_zone *zones[MAX_STARTS], *home = &level->zones[level_smallest_holder(level, &box)];
    uint32_t count = 0;
    if (home == &level->zones[OUTSIDE] || !list_zones(level, box, zones, &count)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (shape_touches(&zones[i]->shape, &at, 1) &&
            !shape_encloses(&zones[i]->shape, &home->shape))
            flood_enter(flood, level, zones[i]->node);
    enter_doorways(flood, level, box);
    return true;
}
