// Running a piece of a test once for each of its allocations, with that allocation refused.
#ifndef TESTS_SCARCITY_H
#define TESTS_SCARCITY_H

#include "support.h"

#include <stdlib.h>

// Its fixture has a root and a scene, and no plugins.
typedef struct {
    fixture f;
    long blocks, allocations;
    size_t bytes_asked;
    long turn;      // which allocation is to be refused, counting from scarcity_begin
    long countdown; // negative: none will be
    bool refused;
} scarcity;

static inline void *scarcity_reallocate(void *user, void *block, size_t size) {
    scarcity *s = user;
    if (!size) {
        s->blocks--;
        free(block);
        return NULL;
    }
    s->allocations++;
    s->bytes_asked += size;
    if (s->countdown-- == 0) {
        s->refused = true;
        return NULL;
    }
    s->blocks += !block;
    return realloc(block, size);
}

// For threads, which would race to count.
static inline void *reallocate_unwatched(void *user, void *block, size_t size) {
    (void)user;
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

static inline void scarcity_ignore_log(void *user, ettin_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
}

static inline void scarcity_begin(scarcity *s) { s->countdown = s->turn; }

// Checks that the call since scarcity_begin failed just when it was refused, and returns whether.
static inline bool scarcity_end(scarcity *s, bool succeeded) {
    s->countdown = -1;
    assert_int_equal(succeeded, !s->refused);
    if (s->refused) assert_int_equal(ettin_root_last_error(s->f.root).status, ETTIN_OUT_OF_MEMORY);
    return s->refused;
}

// Repeats `attempt` in a new root until nothing is refused, and checks that none leaks. An attempt
// that is never refused has tested nothing, and fails.
static inline void under_scarcity(void (*attempt)(scarcity *s)) {
    for (long turn = 0;; turn++) {
        scarcity s = {.turn = turn, .countdown = -1};
        s.f.root = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true,
                                                        .allocator = {scarcity_reallocate, &s},
                                                        .logger = {scarcity_ignore_log}});
        s.f.scene = ettin_scene_create(s.f.root, "flat");
        attempt(&s);
        ettin_root_destroy(s.f.root);
        assert_int_equal(s.blocks, 0);
        if (s.refused) continue;
        if (!turn) fail_msg("no allocation was refused");
        return;
    }
}

#endif
