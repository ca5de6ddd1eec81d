// Sliding a sphere along what it meets. Each contact rules out a half-space, and the sphere heads
// for the point nearest to its goal that none rules out. Every move is swept, so however that point
// is judged, the sphere passes through nothing.
#include "base/finite.h"
#include "cull/vec3d.h"
#include "ettin/query.h"
#include "scene/store/store.h"

#include <float.h>

enum { MAX_PASSES = 64 };

// A distance may have been rounded up, and the direction that it is along was rounded too.
#define SHORT_OF_CONTACT (1 - 0x1p-22)

// The centre must keep to dot(normal, centre) >= offset.
typedef struct {
    vec3d normal;
    double offset;
    double push; // how far it has moved the goal
} wall;

// Hildreth's method: each wall in turn pushes the goal out, or takes back what it need not have.
static void keep_within(wall *walls, uint32_t count, double tolerance, vec3d *goal) {
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        double most = 0;
        for (wall *w = walls; w < walls + count; w++) {
            const double push = fmax(w->offset - vec3d_dot(w->normal, *goal), -w->push);
            w->push += push;
            *goal = vec3d_add_scaled(*goal, w->normal, push);
            most = fmax(most, fabs(push));
        }
        if (most <= tolerance) return;
    }
}

static ettin_status check(ettin_scene *scene, const ettin_sphere *sphere, ettin_vec3 motion) {
    const vec3d goal = vec3d_add(vec3d_from(sphere->center), vec3d_from(motion));
    if (ETTIN_IS_FINITE(*sphere) && sphere->radius > 0 && vec3d_length(goal) < FLT_MAX &&
        vec3d_length(vec3d_from(motion)) < FLT_MAX)
        return ETTIN_OK;
    return ettin_fail(scene->root, ETTIN_INVALID,
                      "a slide needs a finite sphere and motion, and a radius above zero");
}

ettin_status ettin_query_slide(ettin_scene *scene, ettin_sphere *sphere, ettin_vec3 motion,
                               const ettin_filter *filter, ettin_hit *hits, uint32_t capacity,
                               uint32_t *count) {
    if (count) *count = 0;
    if (!scene) return ETTIN_INVALID;
    if (!sphere || !count || (capacity && !hits))
        return ettin_fail(scene->root, ETTIN_INVALID, "a slide's sphere, hits or count is NULL");
    ETTIN_TRY(check(scene, sphere, motion));
    ettin_ray_query query = {.ray.origin = sphere->center,
                             .triangles = true,
                             .filter = filter ? *filter : (ettin_filter){0},
                             .radius = sphere->radius};
    vec3d goal = vec3d_add(vec3d_from(sphere->center), vec3d_from(motion));
    // In a corner, what is left of the move is rounding, and would only meet the same walls again.
    const double negligible = vec3d_length(vec3d_from(motion)) * 0x1p-10;
    wall walls[ETTIN_MAX_SLIDE_HITS];
    uint32_t wall_count = 0;
    while (wall_count < ETTIN_MAX_SLIDE_HITS) {
        const vec3d from = vec3d_from(query.ray.origin);
        const vec3d way = vec3d_sub(vec3d_from(vec3d_round(goal)), from);
        if (vec3d_length(way) <= (wall_count ? negligible : 0)) break;
        query.ray.direction = vec3d_round(way);
        query.max_distance = (float)vec3d_length(way);
        ettin_hit hit;
        uint32_t found = 0;
        ETTIN_TRY(ettin_query_ray(scene, &query, &hit, 1, &found));
        const double share = found ? hit.distance * SHORT_OF_CONTACT / vec3d_length(way) : 1;
        const vec3d stop = vec3d_add_scaled(from, way, share);
        query.ray.origin = vec3d_round(stop);
        if (!found) break;

        if (wall_count < capacity) hits[wall_count] = hit;
        const vec3d unit = vec3d_normalize(vec3d_from(hit.normal));
        walls[wall_count++] = (wall){unit, vec3d_dot(unit, stop) + hit.depth};
        // A centre that is right on a triangle would meet it again from the other side.
        if (hit.depth == sphere->radius)
            query.ray.origin = vec3d_round(vec3d_add_scaled(stop, unit, sphere->radius / 256));
        keep_within(walls, wall_count, sphere->radius * 0x1p-20, &goal);
    }
    sphere->center = query.ray.origin;
    *count = wall_count;
    return ETTIN_OK;
}
