// The spatial queries' entry points: checking what is asked, and setting up a search for it.
#include "view/query_search.h"

#include "base/finite.h"

#include <float.h>

// Relative. More than a test can round by, so that an extent holds all that can be found.
#define EXTENT_MARGIN 0x1p-20

// Fills in all of `query`. Field by field, since clearing a search whole shows in a small query.
static ettin_status begin(ettin_query *query, ettin_scene *scene, const ettin_filter *filter,
                          const void *results, uint32_t capacity, uint32_t *count) {
    query->search = (ettin_search){0};
    query->scene = scene;
    query->filter = filter ? *filter : (ettin_filter){0};
    query->status = ETTIN_OK;
    if (!query->filter.query_mask) query->filter.query_mask = UINT32_MAX;
    if (!query->filter.kinds) query->filter.kinds = ~(uint32_t)ETTIN_KIND_LIGHT;

    if (count) *count = 0;
    if (!scene) return ETTIN_INVALID;
    if (!count) return ettin_fail(scene->root, ETTIN_INVALID, "a query's `count` is NULL");
    if (capacity && !results)
        return ettin_fail(scene->root, ETTIN_INVALID,
                          "a query's capacity is %u, but its array of results is NULL", capacity);
    return ettin_scene_update(scene);
}

static ettin_status refuse(const ettin_scene *scene, const char *reason) {
    return ettin_fail(scene->root, ETTIN_INVALID, "%s", reason);
}

// Searches from `origin`, between two offsets from it.
static void set_extent(ettin_search *search, ettin_vec3 origin, vec3d least, vec3d most) {
    const vec3d from = vec3d_from(origin), margin = vec3d_scale(vec3d_abs(from), EXTENT_MARGIN);
    const vec3d low = vec3d_add_scaled(vec3d_sub(from, margin), least, 1 + EXTENT_MARGIN);
    const vec3d high = vec3d_add_scaled(vec3d_add(from, margin), most, 1 + EXTENT_MARGIN);
    search->origin = origin;
    search->extent = (ettin_box){vec3d_round(low), vec3d_round(high)};
}

static void set_extent_round(ettin_search *search, ettin_vec3 center, double radius) {
    set_extent(search, center, (vec3d){-radius, -radius, -radius}, (vec3d){radius, radius, radius});
}

static ettin_status search_region(ettin_region_search *region, ettin_region_shape shape,
                                  ettin_object *objects, uint32_t capacity, uint32_t *count) {
    region->shape = shape;
    region->objects = objects;
    region->capacity = capacity;
    region->count = 0;
    ETTIN_DISPATCH(region->query.scene->root, ettin_search_region)(region);
    *count = region->count;
    return ETTIN_OK;
}

ettin_status ettin_query_box(ettin_scene *scene, ettin_box box, const ettin_filter *filter,
                             ettin_object *objects, uint32_t capacity, uint32_t *count) {
    ettin_region_search region;
    ETTIN_TRY(begin(&region.query, scene, filter, objects, capacity, count));
    if (isunordered(box.min.x, box.max.x) || isunordered(box.min.y, box.max.y) ||
        isunordered(box.min.z, box.max.z))
        return refuse(scene, "a query's box holds a NaN");
    if (ettin_box_is_empty(box)) return ETTIN_OK;
    const vec3d center = box_center(box);
    if (vec3d_is_finite(center)) region.query.search.origin = vec3d_round(center);
    region.query.search.extent = box;
    return search_region(&region, ETTIN_REGION_BOX, objects, capacity, count);
}

ettin_status ettin_query_sphere(ettin_scene *scene, ettin_sphere sphere, const ettin_filter *filter,
                                ettin_object *objects, uint32_t capacity, uint32_t *count) {
    ettin_region_search region;
    ETTIN_TRY(begin(&region.query, scene, filter, objects, capacity, count));
    if (!ETTIN_IS_FINITE(sphere.center) || !(sphere.radius >= 0))
        return refuse(scene,
                      "a query's sphere needs a finite centre, and a radius of zero or more");
    set_extent_round(&region.query.search, sphere.center, sphere.radius);
    region.radius_squared = sphere.radius * sphere.radius;
    return search_region(&region, ETTIN_REGION_SPHERE, objects, capacity, count);
}

ettin_status ettin_query_planes(ettin_scene *scene, const ettin_plane *planes, uint32_t plane_count,
                                const ettin_filter *filter, ettin_object *objects,
                                uint32_t capacity, uint32_t *count) {
    ettin_plane_set set = {0};
    ettin_region_search region;
    ETTIN_TRY(begin(&region.query, scene, filter, objects, capacity, count));
    if (plane_count > ETTIN_MAX_QUERY_PLANES)
        return ettin_fail(scene->root, ETTIN_TOO_LARGE, "a query has %u planes; the limit is %d",
                          plane_count, ETTIN_MAX_QUERY_PLANES);
    if (plane_count && !planes) return refuse(scene, "a query's planes are NULL");
    for (uint32_t i = 0; i < plane_count; i++) {
        if (!ETTIN_IS_FINITE(planes[i]))
            return ettin_fail(scene->root, ETTIN_INVALID, "plane %u of a query is not finite", i);
        set.x[i] = planes[i].normal.x;
        set.y[i] = planes[i].normal.y;
        set.z[i] = planes[i].normal.z;
        set.limit[i] = -planes[i].offset;
        set.mask |= 1U << i;
    }
    region.query.search.extent = ettin_box_infinite();
    region.planes = &set;
    return search_region(&region, ETTIN_REGION_PLANES, objects, capacity, count);
}

static ettin_status set_reach(ettin_ranked_search *ranked, float max_distance) {
    if (!(max_distance >= 0))
        return refuse(ranked->query.scene, "a query's max_distance is negative or NaN");
    ranked->reach = max_distance > 0 && max_distance < FLT_MAX ? max_distance : FLT_MAX;
    return ETTIN_OK;
}

static ettin_status search_ranked(ettin_ranked_search *ranked, uint32_t *count) {
    ETTIN_DISPATCH(ranked->query.scene->root, ettin_search_ranked)(ranked);
    ETTIN_TRY(ranked->query.status);
    ettin_ranked_finish(ranked);
    *count = ranked->count;
    return ETTIN_OK;
}

static ettin_status aim(ettin_ranked_search *ranked, const ettin_ray_query *query) {
    const ettin_scene *scene = ranked->query.scene;
    if (!query) return refuse(scene, "a ray query is NULL");
    if (!ETTIN_IS_FINITE(query->ray) || vec3d_is_zero(vec3d_from(query->ray.direction)))
        return refuse(scene, "a query's ray must be finite, with a direction that is not zero");
    if ((unsigned)query->mode > ETTIN_RAY_ANY)
        return refuse(scene, "a ray query's mode is not an ettin_ray_mode");
    if (!isfinite(query->radius) || query->radius < 0)
        return refuse(scene, "a ray query's radius must be finite, and zero or more");
    ETTIN_TRY(set_reach(ranked, query->max_distance));

    static const ettin_rank_mode modes[] = {[ETTIN_RAY_NEAREST] = ETTIN_RANK_NEAREST,
                                            [ETTIN_RAY_SORTED] = ETTIN_RANK_ALL,
                                            [ETTIN_RAY_ANY] = ETTIN_RANK_ANY};
    const vec3d unit = vec3d_normalize(vec3d_from(query->ray.direction));
    ranked->mode = modes[query->mode];
    ranked->triangles = query->triangles;
    ranked->radius = query->radius;
    ranked->sweep.direction = unit;
    if (query->radius > 0)
        ranked->sweep = ettin_sweep_from(vec3d_from(query->ray.origin), unit, query->radius);
    ranked->inverse_direction = vec3d_round((vec3d){1 / unit.x, 1 / unit.y, 1 / unit.z});
    const vec3d end = vec3d_scale(unit, ranked->reach);
    const vec3d round = {query->radius, query->radius, query->radius};
    set_extent(&ranked->query.search, query->ray.origin,
               vec3d_sub(vec3d_min((vec3d){0}, end), round),
               vec3d_add(vec3d_max((vec3d){0}, end), round));
    return ETTIN_OK;
}

ettin_status ettin_query_ray(ettin_scene *scene, const ettin_ray_query *query, ettin_hit *hits,
                             uint32_t capacity, uint32_t *count) {
    ettin_ranked_search ranked = {.is_ray = true, .hits = hits, .capacity = capacity};
    ETTIN_TRY(begin(&ranked.query, scene, query ? &query->filter : NULL, hits, capacity, count));
    ETTIN_TRY(aim(&ranked, query));
    ettin_hit unwanted;
    if (ranked.mode != ETTIN_RANK_ALL) {
        ranked.hits = capacity ? hits : &unwanted;
        ranked.capacity = 1;
    }
    return search_ranked(&ranked, count);
}

ettin_status ettin_query_nearest(ettin_scene *scene, ettin_vec3 point, float max_distance,
                                 const ettin_filter *filter, ettin_hit *hits, uint32_t capacity,
                                 uint32_t *count) {
    ettin_ranked_search ranked = {.mode = ETTIN_RANK_NEAREST, .hits = hits, .capacity = capacity};
    ETTIN_TRY(begin(&ranked.query, scene, filter, hits, capacity, count));
    if (!ETTIN_IS_FINITE(point)) return refuse(scene, "a query's point is not finite");
    ETTIN_TRY(set_reach(&ranked, max_distance));
    set_extent_round(&ranked.query.search, point, ranked.reach);
    return capacity ? search_ranked(&ranked, count) : ETTIN_OK;
}

ettin_status ettin_query_pairs(ettin_scene *scene, const ettin_filter *filter, ettin_pair *pairs,
                               uint32_t capacity, uint32_t *count) {
    ettin_query query;
    ettin_pair_list found = {pairs, capacity};
    ETTIN_TRY(begin(&query, scene, filter, pairs, capacity, count));
    ETTIN_TRY(ettin_search_pairs(&query, &found));
    *count = found.count < UINT32_MAX ? (uint32_t)found.count : UINT32_MAX;
    return ETTIN_OK;
}
