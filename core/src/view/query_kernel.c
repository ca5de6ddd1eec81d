// The queries' tests. A cell goes through the same arithmetic as an entry, and rounding is
// monotonic, so no cell's verdict contradicts an entry's and every manager finds the same things.
#include "view/query_search.h"

#include "cull/box_lanes.h"

// Relative. Covers the rounding in a ray's entry and exit, so that grazing an edge is a hit.
#define SLACK (1 + 0x1p-21F)

enum { SHORTLIST = 64 }; // one for each bit of a word

SIMD_INLINE ints lanes_from_bits(unsigned bits) {
    static const int32_t weights[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return ((ints)load_floats(weights) & (int32_t)bits) != 0;
}

SIMD_INLINE box_lanes splat_box(const ettin_box *box) {
    return (box_lanes){{splat(box->min.x), splat(box->min.y), splat(box->min.z)},
                       {splat(box->max.x), splat(box->max.y), splat(box->max.z)}};
}

// The boxes from `first` on, of which only the `fresh` lanes count.
typedef struct {
    box_lanes boxes;
    uint32_t first;
    unsigned fresh;
} group;

// The last group steps back over some of the one before, which is quicker than loading fewer.
SIMD_INLINE group load_group(const ettin_box *boxes, uint32_t count, uint32_t next) {
    if (count < LANES) return (group){load_boxes(boxes, count), 0, first_lanes(count)};
    const uint32_t first = next < count - LANES ? next : count - LANES;
    return (group){load_boxes(boxes + first, LANES), first, ALL_LANES << (next - first)};
}

SIMD_INLINE unsigned overlapping(const box_lanes *a, const box_lanes *b) {
    return lane_bits((a->min[0] <= b->max[0]) & (b->min[0] <= a->max[0]) &
                     (a->min[1] <= b->max[1]) & (b->min[1] <= a->max[1]) &
                     (a->min[2] <= b->max[2]) & (b->min[2] <= a->max[2]));
}

SIMD_INLINE floats squared_gap(const box_lanes *boxes, ettin_vec3 point) {
    const box_lanes b = boxes_relative_to(*boxes, point);
    const floats x = greater(greater(b.min[0], -b.max[0]), splat(0));
    const floats y = greater(greater(b.min[1], -b.max[1]), splat(0));
    const floats z = greater(greater(b.min[2], -b.max[2]), splat(0));
    return x * x + y * y + z * z;
}

SIMD_INLINE unsigned touching(const ettin_region_search *region, ettin_region_shape shape,
                              ettin_tests tests, const box_lanes *boxes) {
    const ettin_search *search = &region->query.search;
    if (shape == ETTIN_REGION_PLANES)
        return lanes_within_planes(region->planes, tests & region->planes->mask, boxes);
    if (shape == ETTIN_REGION_SPHERE)
        return lane_bits(squared_gap(boxes, search->origin) <= region->radius_squared);
    const box_lanes extent = splat_box(&search->extent);
    return overlapping(boxes, &extent);
}

SIMD_INLINE bool region_reaches(ettin_search *search, ettin_region_shape shape,
                                const ettin_box *box, ettin_tests *tests) {
    const ettin_region_search *region = (ettin_region_search *)search;
    const box_lanes cell = splat_box(box);
    if (!touching(region, shape, *tests, &cell)) return false;
    // Turned inside out, a box passes the same tests only if all of it is in the region.
    const box_lanes inverted = splat_box(&(ettin_box){box->max, box->min});
    if (touching(region, shape, *tests, &inverted)) *tests = 0;
    return true;
}

SIMD_INLINE void keep(ettin_region_search *region, ettin_tag tag) {
    if (!ettin_query_admits(&region->query, tag)) return;
    if (region->count < region->capacity)
        region->objects[region->count] = ettin_object_handle(region->query.scene, tag.item);
    region->count++;
}

SIMD_INLINE void region_take(ettin_search *search, ettin_region_shape shape,
                             const ettin_bucket *bucket, ettin_tests tests) {
    ettin_region_search *region = (ettin_region_search *)search;
    if (!tests) {
        for (uint32_t i = 0; i < bucket->count; i++) keep(region, bucket->tags[i]);
        return;
    }
    for (uint32_t start = 0; start < bucket->count; start += SHORTLIST) {
        uint64_t kept = 0;
        for (uint32_t i = start; i < bucket->count && i < start + SHORTLIST; i += LANES) {
            const group g = load_group(bucket->boxes, bucket->count, i);
            const unsigned lanes = touching(region, shape, tests, &g.boxes) & g.fresh;
            kept |= (uint64_t)(lanes >> (i - g.first)) << (i - start);
        }
        for (; kept; kept &= kept - 1) keep(region, bucket->tags[start + __builtin_ctzll(kept)]);
    }
}

static bool box_reaches(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    return region_reaches(search, ETTIN_REGION_BOX, box, tests);
}

static bool sphere_reaches(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    return region_reaches(search, ETTIN_REGION_SPHERE, box, tests);
}

static bool planes_reach(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    return planes_reach_box(((ettin_region_search *)search)->planes, box, tests);
}

static void box_take(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    region_take(search, ETTIN_REGION_BOX, bucket, tests);
}

static void sphere_take(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    region_take(search, ETTIN_REGION_SPHERE, bucket, tests);
}

static void planes_take(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    region_take(search, ETTIN_REGION_PLANES, bucket, tests);
}

void ETTIN_KERNEL(ettin_search_region)(ettin_region_search *region) {
    static const ettin_search steps[] = {
        [ETTIN_REGION_BOX] = {.reaches = box_reaches, .take = box_take},
        [ETTIN_REGION_SPHERE] = {.reaches = sphere_reaches, .take = sphere_take},
        [ETTIN_REGION_PLANES] = {.reaches = planes_reach, .take = planes_take},
    };
    region->query.search.reaches = steps[region->shape].reaches;
    region->query.search.take = steps[region->shape].take;
    ettin_scene_walk(region->query.scene, &region->query.search);
}

// A ray that runs within a face gives NaN, which `greater` and `lesser` pass over.
SIMD_INLINE void cross_slab(floats low, floats high, float inverse, floats *enter, floats *leave) {
    const ints backwards = splat(inverse) < 0;
    *enter = greater(choose(backwards, high, low) * inverse, *enter);
    *leave = lesser(choose(backwards, low, high) * inverse, *leave);
}

SIMD_INLINE box_lanes widened(box_lanes b, float by) {
    return (box_lanes){{b.min[0] - by, b.min[1] - by, b.min[2] - by},
                       {b.max[0] + by, b.max[1] + by, b.max[2] + by}};
}

// The lanes that are within reach, and their distances.
SIMD_INLINE ints within_reach(const ettin_ranked_search *ranked, bool is_ray,
                              const box_lanes *boxes, floats *distances) {
    if (!is_ray) {
        *distances = square_root(squared_gap(boxes, ranked->query.search.origin));
        return *distances <= ranked->reach;
    }
    box_lanes b = boxes_relative_to(*boxes, ranked->query.search.origin);
    if (ranked->radius > 0) b = widened(b, ranked->radius);
    floats enter = splat(0), leave = splat(INFINITY);
    cross_slab(b.min[0], b.max[0], ranked->inverse_direction.x, &enter, &leave);
    cross_slab(b.min[1], b.max[1], ranked->inverse_direction.y, &enter, &leave);
    cross_slab(b.min[2], b.max[2], ranked->inverse_direction.z, &enter, &leave);
    *distances = enter;
    return enter <= lesser(leave * SLACK, splat(ranked->reach));
}

// Never clears `tests`: the reach may yet shrink.
SIMD_INLINE bool ranked_reaches(ettin_search *search, bool is_ray, const ettin_box *box) {
    const box_lanes cell = splat_box(box);
    floats distances;
    return within_reach((ettin_ranked_search *)search, is_ray, &cell, &distances)[0];
}

// Groups of a bucket's entries that have some within reach. The rest are infinitely far.
typedef struct {
    floats distances[SHORTLIST / LANES];
    uint32_t firsts[SHORTLIST / LANES];
    uint32_t count;
} shortlist;

// Nearest first, so that the reach shrinks at once and little is ranked, or refined, in vain.
static void offer_in_order(ettin_ranked_search *ranked, const ettin_bucket *bucket,
                           shortlist *list) {
    floats least = splat(INFINITY);
    for (uint32_t i = 0; i < list->count; i++) least = lesser(least, list->distances[i]);
    while (least_lane(least) <= ranked->reach) {
        const float distance = least_lane(least);
        uint64_t nearest = 0;
        least = splat(INFINITY);
        for (uint32_t i = 0; i < list->count; i++) {
            const ints is_nearest = list->distances[i] == distance;
            nearest |= (uint64_t)lane_bits(is_nearest) << (i * LANES);
            list->distances[i] = choose(is_nearest, splat(INFINITY), list->distances[i]);
            least = lesser(least, list->distances[i]);
        }
        for (; nearest && distance <= ranked->reach; nearest &= nearest - 1) {
            const unsigned lane = (unsigned)__builtin_ctzll(nearest);
            const uint32_t slot = list->firsts[lane / LANES] + lane % LANES;
            const ettin_tag tag = bucket->tags[slot];
            if (!ettin_query_admits(&ranked->query, tag)) continue;
            if (ranked->is_ray)
                ettin_ranked_offer_on_ray(ranked, tag, &bucket->boxes[slot], distance);
            else
                ettin_ranked_offer(ranked, tag, distance);
        }
    }
}

SIMD_INLINE void ranked_take(ettin_search *search, bool is_ray, const ettin_bucket *bucket) {
    ettin_ranked_search *ranked = (ettin_ranked_search *)search;
    shortlist list;
    for (uint32_t i = 0; i < bucket->count && ranked->reach >= 0;) {
        for (list.count = 0; i < bucket->count && list.count < SHORTLIST / LANES; i += LANES) {
            const group g = load_group(bucket->boxes, bucket->count, i);
            floats distances;
            const ints kept =
                within_reach(ranked, is_ray, &g.boxes, &distances) & lanes_from_bits(g.fresh);
            list.distances[list.count] = choose(kept, distances, splat(INFINITY));
            list.firsts[list.count] = g.first;
            list.count += lane_bits(kept) != 0;
        }
        if (list.count) offer_in_order(ranked, bucket, &list);
    }
}

// NOLINTBEGIN(readability-non-const-parameter): ettin_search fixes these signatures
static bool ray_reaches(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    (void)tests;
    return ranked_reaches(search, true, box);
}

static bool point_reaches(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    (void)tests;
    return ranked_reaches(search, false, box);
}
// NOLINTEND(readability-non-const-parameter)

static void ray_take(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    (void)tests;
    ranked_take(search, true, bucket);
}

static void point_take(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    (void)tests;
    ranked_take(search, false, bucket);
}

void ETTIN_KERNEL(ettin_search_ranked)(ettin_ranked_search *ranked) {
    ranked->query.search.reaches = ranked->is_ray ? ray_reaches : point_reaches;
    ranked->query.search.take = ranked->is_ray ? ray_take : point_take;
    ettin_scene_walk(ranked->query.scene, &ranked->query.search);
}

SIMD_INLINE void add_pairs(ettin_pair_list *found, const uint32_t *items, unsigned lanes,
                           uint32_t other) {
    for (; lanes && found->count < found->capacity; lanes &= lanes - 1) {
        const uint32_t item = items[__builtin_ctz(lanes)];
        found->pairs[found->count++] =
            (ettin_pair){{item < other ? item : other}, {item < other ? other : item}};
    }
    found->count += (unsigned)__builtin_popcount(lanes);
}

// Lists the slots of the run whose boxes reach into `bounds`.
SIMD_INLINE uint32_t slots_touching(const ettin_box_run *run, const ettin_box *bounds,
                                    uint8_t *slots) {
    const box_lanes limit = splat_box(bounds);
    uint32_t count = 0;
    for (uint32_t i = 0; i < run->count; i += LANES) {
        const group g = load_group(run->boxes, run->count, i);
        unsigned kept = overlapping(&g.boxes, &limit) & g.fresh;
        for (; kept; kept &= kept - 1) slots[count++] = (uint8_t)(g.first + __builtin_ctz(kept));
    }
    return count;
}

SIMD_INLINE void pair_within(const ettin_box_run *run, ettin_pair_list *found) {
    for (uint32_t i = 0; i < run->count; i += LANES) {
        const group g = load_group(run->boxes, run->count, i);
        for (uint32_t j = i + 1; j < run->count; j++) {
            const box_lanes other = splat_box(&run->boxes[j]);
            const unsigned lanes =
                overlapping(&g.boxes, &other) & g.fresh & first_lanes(j - g.first);
            if (lanes) add_pairs(found, run->items + g.first, lanes, run->items[j]);
        }
    }
}

void ETTIN_KERNEL(ettin_pair_runs)(const ettin_box_run *a, const ettin_box_run *b,
                                   ettin_pair_list *found) {
    if (a == b) {
        pair_within(a, found);
        return;
    }
    uint8_t slots[ETTIN_LONGEST_RUN];
    const uint32_t slot_count = slots_touching(b, &a->bounds, slots);
    const box_lanes limit = splat_box(&b->bounds);
    for (uint32_t i = 0; i < a->count && slot_count; i += LANES) {
        const group g = load_group(a->boxes, a->count, i);
        const unsigned near_b = overlapping(&g.boxes, &limit) & g.fresh;
        for (uint32_t j = 0; j < slot_count && near_b; j++) {
            const box_lanes other = splat_box(&b->boxes[slots[j]]);
            const unsigned lanes = overlapping(&g.boxes, &other) & near_b;
            if (lanes) add_pairs(found, a->items + g.first, lanes, b->items[slots[j]]);
        }
    }
}
