// The searches behind the spatial queries. Their input has been checked, and the scene is settled.
#ifndef ETTIN_VIEW_QUERY_SEARCH_H
#define ETTIN_VIEW_QUERY_SEARCH_H

#include "cull/plane_set.h"
#include "cull/sweep.h"
#include "ettin/query.h"
#include "scene/store/store.h"

// The first member of each kind of search.
typedef struct {
    ettin_search search;
    ettin_scene *scene;
    ettin_filter filter; // with its defaults filled in
    ettin_status status;
} ettin_query;

static inline bool ettin_query_admits(const ettin_query *query, ettin_tag tag) {
    const ettin_style_key *key = ettin_tag_key(query->scene, tag);
    return key->kind & query->filter.kinds && key->settings.query_mask & query->filter.query_mask &&
           key->settings.visible >= query->filter.visible_only;
}

typedef enum { ETTIN_REGION_BOX, ETTIN_REGION_SPHERE, ETTIN_REGION_PLANES } ettin_region_shape;

// Finds all that touches a region. A box is the search's extent, and a sphere is round its origin.
typedef struct {
    ettin_query query;
    ettin_region_shape shape;
    float radius_squared;
    const ettin_plane_set *planes;
    ettin_object *objects;
    uint32_t capacity, count;
} ettin_region_search;

ETTIN_DECLARE_KERNEL(void, ettin_search_region, (ettin_region_search * region));

typedef enum {
    ETTIN_RANK_ALL,     // counts every hit, and keeps the nearest
    ETTIN_RANK_NEAREST, // looks no farther than the hits that it has room for
    ETTIN_RANK_ANY,     // stops at the first
} ettin_rank_mode;

// Finds things by their distance from the search's origin: along a ray, or else in any direction.
typedef struct {
    ettin_query query;
    ettin_rank_mode mode;
    float reach; // finite; negative once there is nothing more to find
    bool is_ray, triangles;
    ettin_sweep sweep; // a ray's direction and radius
    float radius;      // the same, for the kernel
    ettin_vec3 inverse_direction;
    ettin_hit *hits; // until the end, a heap with the farthest on top, and no generations
    uint32_t capacity, count;
} ettin_ranked_search;

ETTIN_DECLARE_KERNEL(void, ettin_search_ranked, (ettin_ranked_search * ranked));
// Offers an entry that the filter admits, with the distance to its bounds.
void ettin_ranked_offer(ettin_ranked_search *ranked, ettin_tag tag, float distance);
void ettin_ranked_offer_on_ray(ettin_ranked_search *ranked, ettin_tag tag, const ettin_box *box,
                               float distance);
// Leaves the hits nearest first.
void ettin_ranked_finish(ettin_ranked_search *ranked);

typedef struct {
    ettin_pair *pairs;
    uint32_t capacity;
    uint64_t count;
} ettin_pair_list;

ettin_status ettin_search_pairs(const ettin_query *query, ettin_pair_list *found);

// Boxes that lie close together.
typedef struct {
    ettin_box bounds;
    const ettin_box *boxes;
    const uint32_t *items;
    uint32_t count;
} ettin_box_run;

enum { ETTIN_LONGEST_RUN = 256 };

// Adds the pairs that have one box in each run, lower item first and without generations. The two
// may be the same run.
ETTIN_DECLARE_KERNEL(void, ettin_pair_runs,
                     (const ettin_box_run *a, const ettin_box_run *b, ettin_pair_list *found));

#endif
