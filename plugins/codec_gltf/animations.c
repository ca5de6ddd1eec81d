// Animations: each channel that moves a node of the scene becomes a track.
#include "gltf.h"

#include <string.h>

// Returns the index of the node, or GLTF_NONE for an extension's channel.
static uint32_t read_target(gltf_file *file, const json_t *channel, ettin_track *track) {
    static const char *const paths[] = {[ETTIN_TRACK_POSITION] = "translation",
                                        [ETTIN_TRACK_ORIENTATION] = "rotation",
                                        [ETTIN_TRACK_SCALE] = "scale",
                                        [ETTIN_TRACK_MORPH_WEIGHT] = "weights"};
    const json_t *target = gltf_object(file, channel, "target");
    const uint32_t node = gltf_whole(file, target, "node", GLTF_NONE);
    if (node == GLTF_NONE || !gltf_item(file, "nodes", node)) return GLTF_NONE;
    track->node = file->nodes[node];
    for (uint32_t i = 0; i < COUNT_OF(paths); i++) {
        track->target = i;
        if (strcmp(gltf_text(file, target, "path", ""), paths[i]) == 0) return node;
    }
    return GLTF_NONE;
}

// Each of the track's values is `elements` of the accessor's.
static void read_keys(gltf_file *file, const json_t *animation, const json_t *channel,
                      uint32_t elements, ettin_track *track) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const json_t *sampler =
        gltf_item_of(file, animation, "samplers", gltf_whole(file, channel, "sampler", GLTF_NONE));
    const uint32_t input = gltf_whole(file, sampler, "input", GLTF_NONE);
    track->interpolation =
        gltf_choice(file, sampler, "interpolation", interpolations, ETTIN_LINEAR);
    track->key_count = gltf_accessor_count(file, input);
    track->times = gltf_floats(file, input, 1, 1);
    const uint32_t width = track->target == ETTIN_TRACK_MORPH_WEIGHT  ? 1
                           : track->target == ETTIN_TRACK_ORIENTATION ? 4
                                                                      : 3;
    track->values = gltf_floats(file, gltf_whole(file, sampler, "output", GLTF_NONE), width,
                                gltf_value_count(track) * elements);
}

bool gltf_find_far_keys(gltf_file *file) {
    for (uint32_t a = 0; job_ok(file->job) && a < gltf_count(file, "animations"); a++) {
        const json_t *source = gltf_item(file, "animations", a);
        const size_t channel_count = json_array_size(gltf_array(file, source, "channels"));
        for (uint32_t i = 0; job_ok(file->job) && i < channel_count; i++) {
            const json_t *channel = gltf_item_of(file, source, "channels", i);
            ettin_track track = {0};
            const uint32_t node = read_target(file, channel, &track);
            if (node == GLTF_NONE || track.target != ETTIN_TRACK_POSITION) continue;
            read_keys(file, source, channel, 1, &track);
            gltf_note_keys(file, node, &track);
        }
    }
    return job_ok(file->job);
}

typedef struct {
    ettin_track *items;
    uint32_t count, capacity;
    import_pool memory;
} track_list;

static void add_track(import_job *job, track_list *tracks, ettin_track track) {
    if (JOB_RESERVE(job, tracks->items, tracks->capacity, tracks->count + 1))
        tracks->items[tracks->count++] = track;
}

// A channel interleaves the weights of all of a mesh's targets, and a track has those of one.
static void read_weights(gltf_file *file, const json_t *animation, const json_t *channel,
                         const json_t *node, ettin_track track, track_list *tracks) {
    enum { TRACK_BYTES = 512 };
    import_job *job = file->job;
    const uint32_t mesh = gltf_whole(file, node, "mesh", GLTF_NONE);
    const uint32_t targets = mesh == GLTF_NONE ? 0 : file->meshes[mesh].target_count;
    if (!targets) return;
    if (gltf_instance_count(file, node)) {
        job_leave_out(job, "the animated morph weights of instances");
        return;
    }
    read_keys(file, animation, channel, targets, &track);
    const float *all = track.values;
    const size_t count = gltf_value_count(&track);
    for (; track.morph < targets && track.morph < ETTIN_MAX_MORPHS && job_spend(job, TRACK_BYTES);
         track.morph++) {
        float *values = pool_allocate(job, &tracks->memory, count, sizeof *values);
        for (size_t i = 0; values && i < count; i++) values[i] = all[i * targets + track.morph];
        track.values = values;
        add_track(job, tracks, track);
    }
}

static void read_channel(gltf_file *file, const json_t *animation, const json_t *channel,
                         track_list *tracks) {
    ettin_track track = {0};
    const uint32_t node = read_target(file, channel, &track);
    if (node == GLTF_NONE)
        gltf_report_extensions(file, gltf_object(file, channel, "target"), " (its animations)");
    if (node == GLTF_NONE || !track.node.generation) return; // or it is another scene's
    if (track.target == ETTIN_TRACK_MORPH_WEIGHT) {
        read_weights(file, animation, channel, gltf_item(file, "nodes", node), track, tracks);
        return;
    }
    read_keys(file, animation, channel, 1, &track);
    if (track.target == ETTIN_TRACK_POSITION) gltf_offset_keys(file, node, &track);
    add_track(file->job, tracks, track);
}

static void read_animation(gltf_file *file, const json_t *source) {
    import_job *job = file->job;
    const size_t channel_count = json_array_size(gltf_array(file, source, "channels"));
    track_list tracks = {0};
    for (uint32_t i = 0; job_ok(job) && i < channel_count; i++)
        read_channel(file, source, gltf_item_of(file, source, "channels", i), &tracks);
    const ettin_animation_desc desc = {.name = gltf_text(file, source, "name", ""),
                                       .tracks = tracks.items,
                                       .track_count = tracks.count};
    if (job_ok(job) && tracks.count) job_made(job, ettin_animation_create(job->scene, &desc));
    ettin_free(job->root, tracks.items);
    pool_release(job, &tracks.memory);
}

bool gltf_read_animations(gltf_file *file) {
    const size_t count = gltf_count(file, "animations");
    for (uint32_t i = 0; i < count && job_progress(file->job, GLTF_PLACED, GLTF_ANIMATED, i, count);
         i++)
        read_animation(file, gltf_item(file, "animations", i));
    return job_ok(file->job);
}
