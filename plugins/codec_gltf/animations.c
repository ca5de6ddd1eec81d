// Animations: each channel that moves a node of the scene becomes a track.
#include "gltf.h"

#include <string.h>

// Returns the index of the node, or GLTF_NONE for a channel that we pass over: morph weights, or an
// extension's.
static uint32_t read_target(gltf_file *file, const json_t *channel, ettin_track *track) {
    static const char *const paths[] = {[ETTIN_TRACK_POSITION] = "translation",
                                        [ETTIN_TRACK_ORIENTATION] = "rotation",
                                        [ETTIN_TRACK_SCALE] = "scale"};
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

static void read_keys(gltf_file *file, const json_t *animation, const json_t *channel,
                      ettin_track *track) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const json_t *sampler =
        gltf_item_of(file, animation, "samplers", gltf_whole(file, channel, "sampler", GLTF_NONE));
    const uint32_t input = gltf_whole(file, sampler, "input", GLTF_NONE);
    track->interpolation =
        gltf_choice(file, sampler, "interpolation", interpolations, ETTIN_LINEAR);
    track->key_count = gltf_accessor_count(file, input);
    track->times = gltf_floats(file, input, 1, 1);
    track->values = gltf_floats(file, gltf_whole(file, sampler, "output", GLTF_NONE),
                                track->target == ETTIN_TRACK_ORIENTATION ? 4 : 3,
                                (size_t)track->key_count *
                                    (track->interpolation == ETTIN_CUBIC_SPLINE ? 3 : 1));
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
            read_keys(file, source, channel, &track);
            gltf_note_keys(file, node, &track);
        }
    }
    return job_ok(file->job);
}

static void read_animation(gltf_file *file, const json_t *source) {
    import_job *job = file->job;
    const size_t channel_count = json_array_size(gltf_array(file, source, "channels"));
    ettin_track *tracks = job_allocate(job, channel_count, sizeof *tracks);
    ettin_animation_desc desc = {.name = gltf_text(file, source, "name", ""), .tracks = tracks};
    for (uint32_t i = 0; job_ok(job) && i < channel_count; i++) {
        const json_t *channel = gltf_item_of(file, source, "channels", i);
        ettin_track *track = &tracks[desc.track_count];
        const uint32_t node = read_target(file, channel, track);
        if (node == GLTF_NONE || !track->node.generation) continue; // or it is another scene's
        read_keys(file, source, channel, track);
        if (track->target == ETTIN_TRACK_POSITION) gltf_offset_keys(file, node, track);
        desc.track_count++;
    }
    if (job_ok(job) && desc.track_count) job_made(job, ettin_animation_create(job->scene, &desc));
}

bool gltf_read_animations(gltf_file *file) {
    const size_t count = gltf_count(file, "animations");
    for (uint32_t i = 0; i < count && job_progress(file->job, GLTF_PLACED, GLTF_ANIMATED, i, count);
         i++)
        read_animation(file, gltf_item(file, "animations", i));
    return job_ok(file->job);
}
