// All that the public API tells of a scene, as numbers that two runs can compare.
#ifndef TESTS_HARDENING_DIGEST_H
#define TESTS_HARDENING_DIGEST_H

#include "support.h"

typedef uint64_t digest;

digest digest_bytes(digest so_far, const void *bytes, size_t size);
digest digest_text(digest so_far, const char *text);
// For values without padding.
#define DIGEST(so_far, value) digest_bytes(so_far, &(value), sizeof(value))

// Its nodes, objects, cameras and animations, and what its queries find. Generations and addresses
// are left out, and so is the manager.
digest digest_scene(ettin_scene *scene);
// Every batch and item, in order.
digest digest_queue(const ettin_queue *queue);
// The objects that it holds, in any order.
digest digest_queued_objects(const ettin_queue *queue);

#endif
