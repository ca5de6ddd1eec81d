// Finds what is wrong with an answer, and words it.
#include "judge.h"

#include "random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// SLOT_COUNT for an object that does not exist.
static uint32_t slot_of(const testbed *bed, ettin_object object) {
    if (!ettin_object_exists(bed->scene, object)) return SLOT_COUNT;
    const slot *place = ettin_object_user_data(bed->scene, object);
    return place ? (uint32_t)(place - bed->slots) : SLOT_COUNT;
}

// Steps set an object's query mask and visibility mask alike.
ettin_box findable_bounds(const testbed *bed, uint32_t index, uint32_t mask) {
    const ettin_object object = bed->slots[index].object;
    if (!ettin_object_exists(bed->scene, object) ||
        ettin_object_kind(bed->scene, object) == ETTIN_KIND_OCCLUDER ||
        !(ettin_object_configuration(bed->scene, object).query_mask & (mask ? mask : UINT32_MAX)))
        return ettin_box_empty();
    const ettin_box box = ettin_object_world_bounds(bed->scene, object);
    return ettin_box_is_empty(box) ? ettin_box_empty() : box;
}

bool report_object(const testbed *bed, uint32_t index, const char *search, const char *verb,
                   finding *out) {
    if (index == SLOT_COUNT)
        return report(out, FAULT_ANSWER, "%s found a destroyed object", search);
    const ettin_box box = ettin_object_world_bounds(bed->scene, bed->slots[index].object);
    return report(out, FAULT_ANSWER, "%s %s object %u, whose bounds are %g,%g,%g to %g,%g,%g",
                  search, verb, index, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y,
                  box.max.z);
}

static expectation expectation_for(const testbed *bed, const answer *given, uint32_t index) {
    const ettin_box box = findable_bounds(bed, index, given->mask);
    if (ettin_box_is_empty(box)) return (expectation){INFINITY, INFINITY};
    return is_remote(box) ? (expectation){0, INFINITY} : given->expect(given->shape, box);
}

// NULL if the hit is right.
static const char *fault_of_hit(const testbed *bed, const answer *given, uint32_t hit,
                                uint32_t index) {
    const expectation expected = expectation_for(bed, given, index);
    const double distance = given->hits[hit].distance;
    if (isinf(expected.least)) return "wrongly found";
    if (!(distance >= expected.least && distance <= expected.most))
        return "misjudged the distance to";
    if (hit && distance < given->hits[hit - 1].distance) return "misplaced";
    return NULL;
}

bool judge_answer(const testbed *bed, const answer *given, finding *out) {
    bool listed[SLOT_COUNT] = {0};
    for (uint32_t i = 0; i < given->count && i < MAX_HITS; i++) {
        const uint32_t index = slot_of(bed, given->hits[i].object);
        const char *verb = "repeated";
        if (index < SLOT_COUNT && !listed[index]) verb = fault_of_hit(bed, given, i, index);
        if (verb) return report_object(bed, index, given->search, verb, out);
        listed[index] = true;
    }

    const bool full = given->wanted && given->count == given->wanted;
    if (full && given->takes_any) return true;
    const double horizon = full ? given->hits[given->count - 1].distance : INFINITY;
    for (uint32_t index = 0; index < SLOT_COUNT; index++)
        if (!listed[index] && expectation_for(bed, given, index).most < horizon)
            return report_object(bed, index, given->search, "missed", out);
    return true;
}

typedef struct {
    ettin_box bounds[SLOT_COUNT];
    bool listed[SLOT_COUNT][SLOT_COUNT];
} pair_table;

static bool overlap(const pair_table *table, uint32_t a, uint32_t b) {
    return a != b && boxes_touch(table->bounds[a], table->bounds[b]) &&
           !ettin_box_is_empty(table->bounds[a]) && !ettin_box_is_empty(table->bounds[b]);
}

static bool judge_listed_pairs(const testbed *bed, pair_table *table, const ettin_pair *pairs,
                               uint32_t listed, finding *out) {
    for (uint32_t i = 0; i < listed; i++) {
        const uint32_t a = slot_of(bed, pairs[i].first), b = slot_of(bed, pairs[i].second);
        if (a == SLOT_COUNT || b == SLOT_COUNT)
            return report_object(bed, SLOT_COUNT, "the pair query", NULL, out);
        if (!overlap(table, a, b) || table->listed[a][b])
            return report(out, FAULT_ANSWER, "the pair query %s objects %u and %u",
                          table->listed[a][b] ? "repeated" : "wrongly paired", a, b);
        table->listed[a][b] = table->listed[b][a] = true;
    }
    return true;
}

bool judge_pairs(const testbed *bed, uint32_t mask, const ettin_pair *pairs, uint32_t listed,
                 uint32_t count, finding *out) {
    pair_table *table = calloc(1, sizeof *table);
    if (!table) return report(out, FAULT_REFUSAL, "out of memory");
    uint32_t expected = 0;
    bool any_remote = false;
    for (uint32_t a = 0; a < SLOT_COUNT; a++) {
        table->bounds[a] = findable_bounds(bed, a, mask);
        any_remote |= !ettin_box_is_empty(table->bounds[a]) && is_remote(table->bounds[a]);
        for (uint32_t b = 0; b < a; b++) expected += overlap(table, a, b);
    }
    bool right = any_remote || judge_listed_pairs(bed, table, pairs, listed, out);
    if (right && !any_remote && count != expected)
        right = report(out, FAULT_ANSWER, "the pair query found %u of %u pairs", count, expected);
    free(table);
    return right;
}

uint64_t answer_digest(const testbed *bed, const answer *given) {
    uint64_t digest = given->count;
    for (uint32_t i = 0; i < given->count && !given->takes_any; i++) {
        uint32_t distance = 0;
        memcpy(&distance, &given->hits[i].distance, sizeof distance);
        const uint64_t object = given->wanted ? 0 : slot_of(bed, given->hits[i].object);
        digest += random_bits(&(random_source){object << 32 | distance});
    }
    return digest;
}
