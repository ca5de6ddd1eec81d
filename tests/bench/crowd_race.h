// The crowd, its clips and the clock that the crowd drivers share. C11 or C++.
//
// Figures stand on a grid, each at its own time. A frame advances them all, updates the scene,
// culls it, and writes the skinning matrices of those in view into one array, as a renderer needs
// them.
#ifndef CROWD_RACE_H
#define CROWD_RACE_H

#include "workload.h"

enum { CROWD_KEYS = 31, CROWD_CLIPS = 2, CROWD_LIMB_LENGTH = 4, CROWD_MOST_JOINTS = 256 };

#define CROWD_SPACING 4.0F
#define CROWD_BONE 0.1F  // each joint is this far along its parent's +Y
#define CROWD_REACH 1.5F // no joint gets farther from the figure's origin
#define CROWD_STEP (1.0F / 60)

typedef struct {
    uint32_t count, joints;
    uint32_t clips;  // that play at once, with equal weights
    float seen;      // the share of the grid that the camera, looking straight down, has in view
    uint32_t across; // figures in a row
} crowd_plan;

// Limbs hang from the joints of the first, which is the spine. Joint 0 has no parent.
static inline uint32_t crowd_parent(uint32_t joint) {
    return joint % CROWD_LIMB_LENGTH ? joint - 1 : joint / CROWD_LIMB_LENGTH % CROWD_LIMB_LENGTH;
}

static inline float crowd_key_time(uint32_t key) { return (float)key / (CROWD_KEYS - 1); }
static inline float crowd_start_time(uint32_t figure) { return (float)(figure * 37 % 101) / 101; }

// Every joint swings, as x, y, z and w. The clips swing about one axis, so that engines which blend
// in different ways still agree.
static inline void crowd_turn(uint32_t clip, uint32_t joint, uint32_t key, float q[4]) {
    const float half = 0.3F * sinf(6.2831853F * crowd_key_time(key) + (float)(joint + 2 * clip));
    q[0] = sinf(half) * cosf((float)joint);
    q[1] = 0;
    q[2] = sinf(half) * sinf((float)joint);
    q[3] = cosf(half);
}

// Joint 0 also rises by this.
static inline float crowd_bob(uint32_t key) {
    return 0.05F * sinf(12.566371F * crowd_key_time(key));
}

static inline void crowd_place(const crowd_plan *plan, uint32_t figure, float at[3]) {
    const uint32_t column = figure % plan->across, row = figure / plan->across;
    at[0] = CROWD_SPACING * ((float)column + 0.5F);
    at[1] = 0;
    at[2] = CROWD_SPACING * ((float)row + 0.5F);
}

// The side of an orthographic view from the grid's corner. Its edges run between the figures.
static inline float crowd_view_side(const crowd_plan *plan) {
    return CROWD_SPACING * ceilf((float)plan->across * sqrtf(plan->seen));
}

static inline crowd_plan crowd_read_plan(int argc, char **argv) {
    crowd_plan plan = {0, 0, 0, 0, 0};
    if (argc == 5) {
        plan.count = (uint32_t)strtoul(argv[1], NULL, 10);
        plan.joints = (uint32_t)strtoul(argv[2], NULL, 10);
        plan.clips = (uint32_t)strtoul(argv[3], NULL, 10);
        plan.seen = strtof(argv[4], NULL);
        plan.across = (uint32_t)ceil(sqrt(plan.count));
    }
    if (plan.count && plan.joints - 1 < CROWD_MOST_JOINTS && plan.clips - 1 < CROWD_CLIPS &&
        plan.seen > 0)
        return plan;
    fprintf(stderr, "usage: %s FIGURES JOINTS CLIPS SHARE_IN_VIEW\n", argv[0]);
    exit(2);
}

// Writes 12 floats a joint, by rows, and returns how many figures it wrote.
typedef uint32_t crowd_frame(void *driver, float *matrices);

// Prints the median frame, and what the last one gave: the mean of how upright its joints were.
static inline void crowd_run(const crowd_plan *plan, void *driver, crowd_frame *frame) {
    enum { FRAMES = 101 };
    const size_t size = (size_t)plan->count * plan->joints * sizeof(float[12]);
    float *matrices = (float *)aligned_alloc(64, (size + 63) / 64 * 64);
    if (!matrices) exit(1);
    double times[FRAMES], upright = 0;
    uint32_t visible = 0;
    for (int i = 0; i < FRAMES; i++) {
        const double start = workload_now_ms();
        visible = frame(driver, matrices);
        const double time = workload_now_ms() - start;
        int place = i;
        for (; place && times[place - 1] > time; place--) times[place] = times[place - 1];
        times[place] = time;
    }
    const size_t written = (size_t)visible * plan->joints;
    for (size_t i = 0; i < written; i++) upright += matrices[12 * i + 5] / (double)written;
    printf("{\"frame_ms\":%.5f,\"visible\":%u,\"upright\":%.5f}\n", times[FRAMES / 2], visible,
           upright);
    fflush(stdout);
    free(matrices);
}

#endif
