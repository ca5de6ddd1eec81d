// The ETTIN_SIZED calls of ettin/query.h, which includes this.
#ifndef ETTIN_SIZED_QUERY_H
#define ETTIN_SIZED_QUERY_H

ETTIN_API ettin_status ettin_query_ray_sized(ettin_scene *scene, const ettin_ray_query *query,
                                             ettin_hit *hits, uint32_t capacity, uint32_t *count,
                                             size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_status ettin_query_ray(ettin_scene *scene, const ettin_ray_query *query,
                                           ettin_hit *hits, uint32_t capacity, uint32_t *count) {
    return ettin_query_ray_sized(scene, query, hits, capacity, count, sizeof *query);
}
#endif

#endif
