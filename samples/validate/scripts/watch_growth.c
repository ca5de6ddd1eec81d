// The steps that repeat some work, and watch for memory that grows without end.
//
// Caches fill and arrays double for a while, in malloc as in a manager. So each of these goes on
// until the growth lets up, and reports only what is still growing at the last.
#include "testbed.h"

#include "random.h"

#include <math.h>

static bool watch_scenes(testbed *bed, ettin_vec3 center, finding *out) {
    enum { FIRST_ROUND = 64, LAST_ROUND = 2048, SMALLEST_BLOCK = 16 };
    const step fill = {OPEN_SECOND_SCENE, .point = center};
    size_t growth = 0;
    for (size_t scenes = FIRST_ROUND; scenes <= LAST_ROUND; scenes *= 2) {
        const size_t before = heap_in_use();
        for (size_t i = 0; i < scenes; i++)
            if (!testbed_take_step(bed, &fill, out)) return false;
        const size_t after = heap_in_use();
        if (after < before + scenes * SMALLEST_BLOCK) return true;
        growth = (after - before) / scenes;
    }
    return report(out, FAULT_LEAK, "each scene leaves about %zu bytes on malloc's heap", growth);
}

enum {
    CROWD = 512,
    REPLACED = 8,   // in each frame
    CULL_EVERY = 8, // frames
    FIRST_SPAN = 128,
    WARM_SPAN = 8192, // from here on, growth that slows is taken to have an end
    LAST_SPAN = 32768,
    STRETCH = 4,    // an array that doubles cannot sit out a span this much longer than the last
    LEAST_LEAK = 4, // bytes a frame; half of the least that keeps a pointer
    ROOM_FOR_A_BYSTANDER = 2048,
    PLAIN_GROWTH = 32 << 20, // for so small a crowd, this needs no second look
};

typedef struct {
    testbed *bed;
    step asked;
    random_source source;
    ettin_vec3 middle;
    uint32_t frame;
    size_t root_peak, heap_peak;
} churn;

// Of the crowd round its middle.
static float spread_for(const step *s) { return fminf(s->amount / 8, 150); }

static ettin_vec3 cube_for(const step *s) {
    const float side = spread_for(s) / 75;
    return (ettin_vec3){side, side, side};
}

static bool cull_once(const churn *self, finding *out) {
    const ettin_camera_desc desc = {.pose.position = self->middle,
                                    .lens = {.near_clip = spread_for(&self->asked) / 200}};
    ettin_camera *camera = ettin_camera_create(self->bed->scene, NULL, &desc);
    const bool culled = camera && ettin_scene_prepare_frame(self->bed->scene) == ETTIN_OK &&
                        ettin_camera_cull(camera);
    ettin_camera_destroy(camera);
    return culled || testbed_report_refusal(self->bed, out);
}

static void measure(churn *self) {
    const size_t heap = heap_in_use(), root = self->bed->memory.bytes;
    if (root > self->root_peak) self->root_peak = root;
    if (heap > self->heap_peak) self->heap_peak = heap;
}

// The crowd jumps each time, so that a table of places that has an end soon reaches it.
static bool take_frame(churn *self, finding *out) {
    if (self->frame % CULL_EVERY == 0) {
        measure(self);
        if (!cull_once(self, out)) return false;
    }
    const ettin_vec3 p = self->asked.point, way = random_vec3(&self->source, self->asked.amount);
    self->middle = (ettin_vec3){p.x + way.x, p.y + way.y / 64, p.z + way.z};
    const uint32_t oldest = self->frame++ * REPLACED % CROWD;
    const float spread = random_between(&self->source, 0.5F, 1) * spread_for(&self->asked);
    const step steps[] = {
        {MOVE, 0, CROWD, .point = self->middle, .amount = spread},
        {ADD_ENTITIES, oldest, REPLACED, .point = self->middle, cube_for(&self->asked), spread},
        {UPDATE},
    };
    return testbed_take_steps(self->bed, steps, sizeof steps / sizeof *steps, out);
}

static bool take_frames_until(churn *self, uint32_t end, finding *out) {
    while (self->frame < end)
        if (!take_frame(self, out)) return false;
    return true;
}

// A leak goes on at a steady rate. Cells that each keep their largest size fill up ever more
// slowly.
static bool watch_churn(testbed *bed, const step *s, finding *out) {
    churn now = {bed, *s, .middle = s->point};
    if (!take_frames_until(&now, FIRST_SPAN, out)) return false;
    // Each bystander's cell may keep some room once the crowd has been by, and that can take long.
    const size_t bystanders = ettin_scene_count(bed->scene).entities - CROWD;
    const size_t allowed = LEAST_LEAK + bystanders * ROOM_FOR_A_BYSTANDER / LAST_SPAN;
    for (size_t earlier_rate = 0;;) {
        const churn before = now;
        if (!take_frames_until(&now, before.frame * STRETCH, out)) return false;
        const size_t root = now.root_peak - before.root_peak;
        const size_t heap = now.heap_peak - before.heap_peak, most = heap > root ? heap : root;
        const size_t rate = most / (now.frame - before.frame);
        if (rate < allowed || (now.frame >= WARM_SPAN && rate < earlier_rate / 2)) return true;
        if (now.frame == LAST_SPAN || most > PLAIN_GROWTH)
            return report(out, FAULT_LEAK,
                          "with no more objects than at first, memory from %s still grows by %zu "
                          "bytes a frame after %u frames",
                          root > heap / 4 ? "the root's allocator" : "malloc", rate, now.frame);
        earlier_rate = rate;
    }
}

// Alone, the least leak shows. Among others, so does what the crowd leaves in their cells.
bool watch_growth(testbed *bed, const step *s, finding *out) {
    if (s->kind == WATCH_HEAP) return watch_scenes(bed, s->point, out);
    const step bystanders = {ADD_ENTITIES,      CROWD,       SLOT_COUNT - CROWD,
                             .point = s->point, cube_for(s), s->amount};
    return watch_churn(bed, s, out) && testbed_take_step(bed, &bystanders, out) &&
           watch_churn(bed, s, out);
}
