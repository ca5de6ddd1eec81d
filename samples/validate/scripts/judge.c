// Finds what is wrong with an answer, and words it.
#include "judge.h"

#include "random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

ettin_box findable_bounds(const testbed *bed, ettin_object object, const question *asked) {
    const uint32_t kinds = ETTIN_KIND_ENTITY | ETTIN_KIND_BILLBOARD_SET | ETTIN_KIND_CUSTOM;
    if (!ettin_object_exists(bed->scene, object) ||
        !(ettin_object_kind(bed->scene, object) & kinds))
        return ettin_box_empty();
    const ettin_object_settings settings = ettin_object_configuration(bed->scene, object);
    const uint32_t mask = asked->is_cull ? settings.visibility_mask : settings.query_mask;
    if (!(mask & (asked->mask ? asked->mask : UINT32_MAX)) || (asked->is_cull && !settings.visible))
        return ettin_box_empty();
    const ettin_box box = ettin_object_world_bounds(bed->scene, object);
    return ettin_box_is_empty(box) ? ettin_box_empty() : box;
}

typedef struct {
    char text[128];
} object_name;

// As the steps know it, or else as the world's file does.
static object_name name_of(const testbed *bed, ettin_object object) {
    object_name name = {"a destroyed object"};
    if (!ettin_object_exists(bed->scene, object)) return name;
    for (uint32_t i = 0; i < SLOT_COUNT; i++) {
        if (memcmp(&bed->slots[i].object, &object, sizeof object) != 0) continue;
        snprintf(name.text, sizeof name.text, "object %u", i);
        return name;
    }
    const ettin_node node = ettin_object_node(bed->scene, object);
    const char *own = ettin_object_name(bed->scene, object);
    if (node.generation)
        snprintf(name.text, sizeof name.text, "the world's \"%s\"",
                 *own ? own : ettin_node_name(bed->scene, node));
    return name;
}

bool report_object(const testbed *bed, ettin_object object, const char *search, const char *verb,
                   finding *out) {
    const ettin_box box = ettin_object_world_bounds(bed->scene, object);
    if (ettin_box_is_empty(box))
        return report(out, FAULT_ANSWER, "%s %s %s", search, verb, name_of(bed, object).text);
    return report(out, FAULT_ANSWER, "%s %s %s, whose bounds are %g,%g,%g to %g,%g,%g", search,
                  verb, name_of(bed, object).text, box.min.x, box.min.y, box.min.z, box.max.x,
                  box.max.y, box.max.z);
}

static expectation expectation_for(const testbed *bed, const question *asked, ettin_object object) {
    const ettin_box box = findable_bounds(bed, object, asked);
    if (ettin_box_is_empty(box)) return (expectation){INFINITY, INFINITY};
    return is_remote(box) ? (expectation){0, INFINITY} : asked->expect(asked->shape, box);
}

// NULL if the hit is right.
static const char *fault_of_hit(const testbed *bed, const question *asked, const answer *given,
                                const ettin_hit *hit) {
    const expectation expected = expectation_for(bed, asked, hit->object);
    if (isinf(expected.least)) return "wrongly found";
    if (!(hit->distance >= expected.least && hit->distance <= expected.most))
        return "misjudged the distance to";
    if (hit > given->hits && hit->distance < hit[-1].distance) return "misplaced";
    return NULL;
}

static bool judge_listed(const testbed *bed, const question *asked, const answer *given,
                         bool *listed, finding *out) {
    for (uint32_t i = 0; i < given->count && i < given->capacity; i++) {
        const ettin_object object = given->hits[i].object;
        const char *verb = fault_of_hit(bed, asked, given, &given->hits[i]);
        if (!verb && listed[object.index]) verb = "repeated";
        if (verb) return report_object(bed, object, asked->search, verb, out);
        listed[object.index] = true;
    }
    return true;
}

static bool judge_unlisted(const testbed *bed, const question *asked, const answer *given,
                           const bool *listed, finding *out) {
    const bool full = asked->wanted && given->count == asked->wanted;
    if (full && asked->takes_any) return true;
    const double horizon = full ? given->hits[given->count - 1].distance : INFINITY;
    for (ettin_object object = {0}; next_object(bed->scene, &object);)
        if (!listed[object.index] && expectation_for(bed, asked, object).most < horizon)
            return report_object(bed, object, asked->search, "missed", out);
    return true;
}

bool judge_answer(const testbed *bed, const question *asked, const answer *given, finding *out) {
    bool *listed = calloc(given->capacity, sizeof *listed);
    if (!listed) return report(out, FAULT_REFUSAL, "out of memory");
    const bool right = judge_listed(bed, asked, given, listed, out) &&
                       judge_unlisted(bed, asked, given, listed, out);
    free(listed);
    return right;
}

static int compare_pairs(const void *a, const void *b) { return memcmp(a, b, sizeof(ettin_pair)); }

static bool judge_listed_pairs(const testbed *bed, const question *asked, ettin_pair *pairs,
                               uint32_t listed, finding *out) {
    qsort(pairs, listed, sizeof *pairs, compare_pairs);
    for (const ettin_pair *pair = pairs; pair < pairs + listed; pair++) {
        const ettin_box a = findable_bounds(bed, pair->first, asked);
        const ettin_box b = findable_bounds(bed, pair->second, asked);
        const bool repeats = pair > pairs && !compare_pairs(pair, pair - 1);
        if (repeats || pair->first.index >= pair->second.index || ettin_box_is_empty(a) ||
            ettin_box_is_empty(b) || !boxes_touch(a, b))
            return report(out, FAULT_ANSWER, "the pair query %s %s and %s",
                          repeats ? "repeated" : "wrongly paired", name_of(bed, pair->first).text,
                          name_of(bed, pair->second).text);
    }
    return true;
}

// Negative if some object is too remote to judge.
static int64_t count_pairs(const testbed *bed, const question *asked) {
    ettin_box *boxes = NULL;
    uint32_t count = 0, capacity = 0;
    int64_t pairs = 0;
    for (ettin_object object = {0}; pairs >= 0 && next_object(bed->scene, &object);) {
        const ettin_box box = findable_bounds(bed, object, asked);
        if (ettin_box_is_empty(box)) continue;
        if (ETTIN_RESERVE(bed->root, boxes, capacity, count + 1) != ETTIN_OK) abort();
        for (uint32_t i = 0; i < count; i++) pairs += boxes_touch(boxes[i], box);
        boxes[count++] = box;
        if (is_remote(box)) pairs = -1;
    }
    ettin_free(bed->root, boxes);
    return pairs;
}

bool judge_pairs(const testbed *bed, uint32_t mask, ettin_pair *pairs, uint32_t listed,
                 uint32_t count, finding *out) {
    const question asked = {.mask = mask};
    const int64_t expected = count_pairs(bed, &asked);
    if (expected < 0) return true;
    if (!judge_listed_pairs(bed, &asked, pairs, listed, out)) return false;
    return count == expected || report(out, FAULT_ANSWER, "the pair query found %u of %.0f pairs",
                                       count, (double)expected);
}

uint64_t answer_digest(const question *asked, const answer *given) {
    uint64_t digest = given->count;
    for (uint32_t i = 0; i < given->count && !asked->takes_any; i++) {
        uint32_t distance = 0;
        memcpy(&distance, &given->hits[i].distance, sizeof distance);
        const uint64_t object = asked->wanted ? 0 : given->hits[i].object.index;
        digest += random_bits(&(random_source){object << 32 | distance});
    }
    return digest;
}
