// Animations: each channel that moves a node of the scene becomes a track.
#include "gltf.h"

#include <string.h>

// False for a channel that we pass over: morph weights, an extension's, or another scene's.
static bool read_target(gltf_file *file, const json_t *channel, ettin_track *track) {
    static const char *const paths[] = {[ETTIN_TRACK_POSITION] = "translation",
                                        [ETTIN_TRACK_ORIENTATION] = "rotation",
                                        [ETTIN_TRACK_SCALE] = "scale"};
    const json_t *target = gltf_object(file, channel, "target");
    const uint32_t node = gltf_whole(file, target, "node", GLTF_NONE);
    if (node == GLTF_NONE || !gltf_item(file, "nodes", node)) return false;
    track->node = file->nodes[node];
    for (uint32_t i = 0; i < COUNT_OF(paths); i++) {
        track->target = i;
        if (strcmp(gltf_text(file, target, "path", ""), paths[i]) == 0)
            return track->node.generation;
    }
    return false;
}

static void read_keys(gltf_file *file, const json_t *sampler, ettin_track *track) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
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

static void read_animation(gltf_file *file, const json_t *source) {
    import_job *job = file->job;
    const size_t channel_count = json_array_size(gltf_array(file, source, "channels"));
    ettin_track *tracks = job_allocate(job, channel_count, sizeof *tracks);
    ettin_animation_desc desc = {.name = gltf_text(file, source, "name", ""), .tracks = tracks};
    for (uint32_t i = 0; job_ok(job) && i < channel_count; i++) {
        const json_t *channel = gltf_item_of(file, source, "channels", i);
        if (!read_target(file, channel, &tracks[desc.track_count])) continue;
        const uint32_t sampler = gltf_whole(file, channel, "sampler", GLTF_NONE);
        read_keys(file, gltf_item_of(file, source, "samplers", sampler),
                  &tracks[desc.track_count++]);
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
