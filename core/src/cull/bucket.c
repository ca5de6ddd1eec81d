// Buckets: the boxes and tags of one cell, in one block.
#include "base/host.h"
#include "base/simd.h"
#include "ettin/search.h"

#include <math.h>
#include <string.h>

ettin_status ettin_bucket_reserve(ettin_root *root, ettin_bucket *bucket, uint32_t count) {
    if (!bucket) return ettin_fail(root, ETTIN_INVALID, "the bucket is NULL");
    if (count <= bucket->capacity) return ETTIN_OK;
    const uint32_t old_capacity = bucket->capacity;
    ETTIN_TRY(ettin_grow(root, &bucket->boxes, &bucket->capacity, count,
                         sizeof(ettin_box) + sizeof(ettin_tag)));
    bucket->tags = (ettin_tag *)(bucket->boxes + bucket->capacity);
    memmove(bucket->tags, bucket->boxes + old_capacity, bucket->count * sizeof(ettin_tag));
    return ETTIN_OK;
}

ettin_status ettin_bucket_add(ettin_root *root, ettin_bucket *bucket, ettin_tag tag,
                              const ettin_box *box) {
    if (!bucket || !box) return ettin_fail(root, ETTIN_INVALID, "the bucket or the box is NULL");
    const ettin_box copy = *box; // it may be one of this bucket's own
    if (bucket->count == bucket->capacity)
        ETTIN_TRY(ettin_bucket_reserve(root, bucket, bucket->count + 1));
    bucket->boxes[bucket->count] = copy;
    bucket->tags[bucket->count++] = tag;
    return ETTIN_OK;
}

uint32_t ettin_bucket_remove(ettin_bucket *bucket, uint32_t slot) {
    if (!bucket || slot >= bucket->count) return 0;
    const uint32_t last = --bucket->count;
    bucket->boxes[slot] = bucket->boxes[last];
    bucket->tags[slot] = bucket->tags[last];
    return bucket->tags[slot].item;
}

ettin_box ettin_bucket_bounds(const ettin_bucket *bucket) {
    floats low = splat(INFINITY), high = splat(-INFINITY);
    for (uint32_t slot = 0; bucket && slot < bucket->count; slot++) {
        const char *box = (const char *)&bucket->boxes[slot];
        low = lesser(low, load_floats(box));
        high = greater(high, load_floats(box + sizeof(ettin_box) - sizeof high));
    }
    return (ettin_box){{low[0], low[1], low[2]}, {high[1], high[2], high[3]}};
}

void ettin_bucket_release(ettin_root *root, ettin_bucket *bucket) {
    if (!root || !bucket) return;
    ettin_free(root, bucket->boxes);
    *bucket = (ettin_bucket){0};
}
