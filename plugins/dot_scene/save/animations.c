// Saves animations and skins. What instances of a prefab share is written by the first, which gives
// it a number; the others name that number.
#include "save/saver.h"

#include <string.h>

typedef struct {
    uint32_t number;
    const void *bytes;
} written_data;

// Returns whether the element being written must hold the bytes. The `key` finds them again.
static bool introduce(scene_saver *saver, const char *attribute, const char *reference,
                      const char *key, const void *bytes, size_t size) {
    import_job *job = &saver->job;
    const table_entry *known = key ? table_find(&saver->saved, key) : NULL;
    written_data *written = known ? known->value : job_allocate(job, 1, sizeof *written);
    if (!written || (known && memcmp(written->bytes, bytes, size) != 0)) return true;
    if (!known) {
        *written = (written_data){saver->saved.count, bytes};
        job_check(job, table_put(job->root, &saver->saved, key, written));
    }
    xml_put_whole(&saver->scene, known ? reference : attribute, written->number);
    return !known;
}

// One that has lost a node is written without that track, and so has keys of its own.
static bool introduce_keys(scene_saver *saver, const ettin_animation_desc *desc) {
    for (uint32_t i = 0; i < desc->track_count; i++)
        if (!ettin_node_exists(saver->job.scene, desc->tracks[i].node)) return true;
    if (!desc->track_count) return true;
    const void *values = desc->tracks->values;
    return introduce(saver, "keys", "keysOf", job_format(&saver->job, "keys %p", values), values,
                     0);
}

// Ogre's form has one interpolation for a whole animation, and no steps or tangents.
void write_animation(scene_saver *saver, const ettin_animation *animation) {
    xml_writer *xml = &saver->scene;
    const ettin_animation_desc *desc = ettin_animation_describe(animation);
    if (!job_made(&saver->job, desc)) return;
    const float *weights = ettin_animation_track_weights(animation);
    const ettin_animation_state state = ettin_animation_get_state(animation);
    xml_begin(xml, "sceneAnimation");
    xml_put_text(xml, "name", desc->name);
    const bool needs_keys = introduce_keys(saver, desc);
    xml_put_number(xml, "length", desc->length);
    xml_put_fields(xml, animation_fields, &state, NULL);
    for (uint32_t i = 0; i < desc->track_count; i++) {
        const ettin_track *track = &desc->tracks[i];
        if (!ettin_node_exists(saver->job.scene, track->node)) continue;
        xml_begin(xml, "track");
        xml_put_whole(xml, "node", track->node.index);
        xml_put_fields(xml, track_fields, track, NULL);
        if (track->morph) xml_put_whole(xml, "morph", track->morph);
        if (needs_keys) xml_put_list(xml, "times", track->times, track->key_count);
        if (needs_keys) xml_put_list(xml, "values", track->values, track_value_count(track));
        if (weights) xml_put_number(xml, "weight", weights[i]);
        float rest[4];
        if (ettin_animation_get_rest(animation, i, rest) == ETTIN_OK)
            xml_put_list(xml, "rest", rest, track_width(track));
        xml_end(xml, "track");
    }
    xml_end(xml, "sceneAnimation");
}

// These go by their contents, since each skin that is loaded has its own copy.
static bool introduce_binds(scene_saver *saver, ettin_skin_desc skin, uint32_t joints_needed) {
    if (!skin.inverse_binds) return false;
    if (joints_needed != skin.joint_count) return true;
    for (uint32_t i = 0; i < skin.joint_count; i++)
        if (!ettin_node_exists(saver->job.scene, skin.joints[i])) return true;
    const size_t size = skin.joint_count * sizeof *skin.inverse_binds;
    const char *key = job_format(&saver->job, "binds %zu %llx", size,
                                 (unsigned long long)ettin_hash_bytes(skin.inverse_binds, size));
    return introduce(saver, "binds", "bindsOf", key, skin.inverse_binds, size);
}

// A mesh that has since been edited may need more joints than the skin was given.
void write_skin(scene_saver *saver, ettin_skin_desc skin, uint32_t joints_needed) {
    xml_writer *xml = &saver->scene;
    xml_begin(xml, "skin");
    const bool needs_binds = introduce_binds(saver, skin, joints_needed);
    for (uint32_t i = 0; i < joints_needed; i++) {
        xml_begin(xml, "joint");
        const bool exists =
            i < skin.joint_count && ettin_node_exists(saver->job.scene, skin.joints[i]);
        if (exists) xml_put_whole(xml, "node", skin.joints[i].index);
        if (exists && needs_binds)
            xml_put_list(xml, "inverseBind", &skin.inverse_binds[i],
                         sizeof(ettin_transform) / sizeof(float));
        xml_end(xml, "joint");
    }
    xml_end(xml, "skin");
}
