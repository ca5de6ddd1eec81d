// The scene, the questions and the clock that every query driver shares. C11 or C++.
//
// The scene is open country, as dense as the `static` workload. A driver prints one JSON line: for
// each kind of query, the nanoseconds that one takes and the mean number of results.
#ifndef QUERY_RACE_H
#define QUERY_RACE_H

#include "workload.h"

enum {
    RACE_PROBES = 20000,
    RACE_SMALL = 10,     // half the side of a small box, or the radius of a small sphere
    RACE_LARGE = 100,    // and of a large one
    RACE_SIGHT = 100,    // the length of a line of sight
    RACE_NEIGHBOURS = 8, // for a nearest query
};

typedef struct {
    float center[3], half[3];
} race_box;

// Rays have unit length, and slope gently enough to cross a few hundred units of the scene.
typedef struct {
    float at[3], direction[3];
} race_probe;

typedef struct {
    race_box *boxes;
    race_probe *probes;
    uint32_t count;
    float half_side;
} race_scene;

// Returns how many results it found, each of which it has stored for the caller.
typedef size_t race_query(void *driver, const race_probe *probe);

typedef struct {
    const char *name;
    race_query *ask;
} race_event;

static inline float race_random(uint64_t *state, float low, float high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*state >> 40) / (1 << 24);
}

static inline race_scene race_make_scene(const char *count_text) {
    race_scene scene = {NULL, NULL, (uint32_t)strtoul(count_text, NULL, 10), 0};
    scene.half_side = 2000 * sqrtf((float)scene.count / 100000);
    scene.boxes = (race_box *)calloc(scene.count + 1, sizeof *scene.boxes);
    scene.probes = (race_probe *)calloc(RACE_PROBES, sizeof *scene.probes);
    if (!scene.count || !scene.boxes || !scene.probes) {
        fprintf(stderr, "cannot make a scene of \"%s\" objects\n", count_text);
        exit(2);
    }
    uint64_t state = 1;
    const float side = scene.half_side;
    for (race_box *box = scene.boxes; box < scene.boxes + scene.count; box++)
        for (int axis = 0; axis < 3; axis++) {
            box->center[axis] =
                axis == 1 ? race_random(&state, 0, 5) : race_random(&state, -side, side);
            box->half[axis] = race_random(&state, 0.5F, 3);
        }
    for (race_probe *probe = scene.probes; probe < scene.probes + RACE_PROBES; probe++) {
        const float yaw = race_random(&state, 0, 6.2831853F),
                    pitch = race_random(&state, -0.05F, 0.05F);
        for (int axis = 0; axis < 3; axis++)
            probe->at[axis] = axis == 1 ? 2 : race_random(&state, -side, side);
        probe->direction[0] = cosf(yaw) * cosf(pitch);
        probe->direction[1] = sinf(pitch);
        probe->direction[2] = sinf(yaw) * cosf(pitch);
    }
    return scene;
}

// The best of three rounds, each of all the probes or as many as fit in 50 ms.
static inline double race_time_ns(const race_scene *scene, void *driver, race_query *ask) {
    double best = INFINITY;
    uint32_t next = 0;
    for (int round = 0; round < 3; round++) {
        const double start = workload_now_ms();
        double elapsed = 0;
        uint32_t asked = 0;
        while (asked < RACE_PROBES && elapsed < 50) {
            for (const uint32_t end = asked + asked / 2 + 1; asked < end; asked++)
                ask(driver, &scene->probes[next++ % RACE_PROBES]);
            elapsed = workload_now_ms() - start;
        }
        best = fmin(best, 1e6 * elapsed / asked);
    }
    return best;
}

// `events` ends with a zeroed one. Pairs do not depend on the probe, and so are counted once.
static inline void race_run(const race_scene *scene, void *driver, const race_event *events) {
    for (const race_event *event = events; event->name; event++) {
        const int samples = strcmp(event->name, "pairs") == 0 ? 1 : 200;
        double found = 0;
        for (int i = 0; i < samples; i++) found += (double)event->ask(driver, &scene->probes[i]);
        printf("%s\"%s\":{\"ns\":%.1f,\"found\":%.3f}", event == events ? "{" : ",", event->name,
               race_time_ns(scene, driver, event->ask), found / samples);
    }
    puts("}");
    fflush(stdout);
}

#endif
