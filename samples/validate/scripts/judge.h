// Compares a search's answer with brute force over every object of the scene.
#ifndef VALIDATE_JUDGE_H
#define VALIDATE_JUDGE_H

#include "brute_force.h"
#include "testbed.h"

typedef struct {
    const char *search; // "the ray"
    expectation (*expect)(const void *shape, ettin_box box);
    const void *shape;
    uint32_t mask;
    bool is_cull;    // the mask is for visibility, and hidden objects are left out
    uint32_t wanted; // it stops once it has this many of the nearest; 0: it finds all
    bool takes_any;  // whichever it finds first, and not the nearest
} question;

typedef struct {
    ettin_hit *hits;
    uint32_t count;    // may be more than the capacity
    uint32_t capacity; // more than any item, with room to repeat every object
} answer;

// The object's bounds, or an empty box if the search should pass it over.
ettin_box findable_bounds(const testbed *bed, ettin_object object, const question *asked);

// Each returns false when it has reported a fault.
bool judge_answer(const testbed *bed, const question *asked, const answer *given, finding *out);
bool judge_pairs(const testbed *bed, uint32_t mask, ettin_pair *pairs, uint32_t listed,
                 uint32_t count, finding *out);
bool report_object(const testbed *bed, ettin_object object, const char *search, const char *verb,
                   finding *out);

// Equal for answers with the same objects, or with the same distances where ties leave a choice.
uint64_t answer_digest(const question *asked, const answer *given);

// Start with a zeroed object.
static inline bool next_object(const ettin_scene *scene, ettin_object *object) {
    *object = ettin_scene_next_object(scene, *object);
    return object->generation;
}

#endif
