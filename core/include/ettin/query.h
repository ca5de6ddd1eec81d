// Spatial queries. All are [shared], and run through the scene manager's walk.
//
// They test world bounds, faces included. Each writes up to `capacity` results and stores how many
// there are in `count`, which may be more. `filter` may be NULL. Every manager finds the same
// objects; hits at equal distances come by index, and other results in no fixed order.
#ifndef ETTIN_QUERY_H
#define ETTIN_QUERY_H

#include "ettin/object.h"

typedef struct {
    uint32_t query_mask; // 0: all bits
    uint32_t kinds;      // ettin_kind bits; 0: all but lights
    bool visible_only;
    ETTIN_SPARE(15);
} ettin_filter;

ETTIN_API ettin_status ettin_query_box(ettin_scene *scene, ettin_box box,
                                       const ettin_filter *filter, ettin_object *objects,
                                       uint32_t capacity, uint32_t *count);
ETTIN_API ettin_status ettin_query_sphere(ettin_scene *scene, ettin_sphere sphere,
                                          const ettin_filter *filter, ettin_object *objects,
                                          uint32_t capacity, uint32_t *count);

#define ETTIN_MAX_QUERY_PLANES 32

// Finds what no one plane has wholly behind it.
ETTIN_API ettin_status ettin_query_planes(ettin_scene *scene, const ettin_plane *planes,
                                          uint32_t plane_count, const ettin_filter *filter,
                                          ettin_object *objects, uint32_t capacity,
                                          uint32_t *count);

typedef struct {
    ettin_object object;
    float distance;
    uint32_t submesh, triangle; // when a ray is refined to triangles
    // For rays: the point that is hit, and a unit normal there that faces the ray. A sphere's
    // points at its centre.
    ettin_vec3 position, normal;
    float depth; // how far a sphere is in it at the start
    ETTIN_SPARE(16);
} ettin_hit;

typedef enum {
    ETTIN_RAY_NEAREST, // at most one hit
    ETTIN_RAY_SORTED,  // all, nearest first; those that do not fit are the farthest
    ETTIN_RAY_ANY,     // at most one, whichever is found first: for line of sight
} ettin_ray_mode;

typedef struct {
    ettin_ray ray;
    float max_distance; // 0: no limit
    ettin_ray_mode mode;
    bool triangles; // hit an entity only where its mesh is, from either side
    ettin_filter filter;
    // Sweeps a sphere along the ray. What it starts in is hit only if it moves closer to that.
    float radius;
} ettin_ray_query;

ETTIN_SIZED ettin_status ettin_query_ray(ettin_scene *scene, const ettin_ray_query *query,
                                         ettin_hit *hits, uint32_t capacity, uint32_t *count);

#define ETTIN_MAX_SLIDE_HITS 8

// Moves `sphere` by `motion` as far as triangles let it, sliding along them. The hits are what it
// met, in order, each with the distance from the one before. On failure it stays where it is.
ETTIN_API ettin_status ettin_query_slide(ettin_scene *scene, ettin_sphere *sphere,
                                         ettin_vec3 motion, const ettin_filter *filter,
                                         ettin_hit *hits, uint32_t capacity, uint32_t *count);

// The `capacity` objects whose bounds are nearest to `point`, nearest first, so `count` is never
// more. A `max_distance` of 0 is no limit.
ETTIN_API ettin_status ettin_query_nearest(ettin_scene *scene, ettin_vec3 point, float max_distance,
                                           const ettin_filter *filter, ettin_hit *hits,
                                           uint32_t capacity, uint32_t *count);

typedef struct {
    ettin_object first, second;
} ettin_pair;

// Each pair of objects whose bounds overlap, once, with the lower index first.
ETTIN_API ettin_status ettin_query_pairs(ettin_scene *scene, const ettin_filter *filter,
                                         ettin_pair *pairs, uint32_t capacity, uint32_t *count);

#include "ettin/sized/query.h"

#endif
