// Ogre's keyframed node animations, and our own, which are stored track by track.
#include "load/loader.h"

#include <ettin/vec3d.h>
#include <stdlib.h>
#include <string.h>

// Each node lists its own part of an animation, so one is gathered by name before it is made.
struct animation_draft {
    const xml_element *first_part;
    ettin_track *tracks;
    uint32_t track_count, track_capacity;
    animation_draft *next;
};

typedef struct {
    float time;
    uint32_t order; // in the file
    node_transform value;
} keyframe;

static int compare_keyframes(const void *a, const void *b) {
    const keyframe *first = a;
    const keyframe *second = b;
    if (first->time != second->time) return first->time < second->time ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

// Ogre's keys are offsets from the node's resting transform. OgreMax's take its place.
static node_transform resolve_key(scene_loader *loader, const placed_node *placed,
                                  node_transform key) {
    const vec3d stretched = vec3d_multiply(key.precise, vec3d_from(placed->stretch));
    key.position = vec3d_round(stretched);
    if (loader->dialect == DIALECT_OGRE_MAX) {
        key.position = vec3d_round(vec3d_sub(stretched, placed->pivot));
        key.scale = multiply_axes(key.scale, placed->stretch);
        return key;
    }
    const ettin_pose rest = ettin_node_pose(loader->job.scene, placed->node);
    return (node_transform){
        .position = vec3d_round(vec3d_add(vec3d_from(rest.position), vec3d_from(key.position))),
        .scale = multiply_axes(ettin_node_scale(loader->job.scene, placed->node), key.scale),
        .orientation = ettin_quat_multiply(rest.orientation, key.orientation)};
}

typedef struct {
    float in[3], value[3], out[3];
} spline_key;

// Ogre's Catmull-Rom tangents are for each span as a whole; ettin's are for each second.
static void fill_tangents(const float *times, spline_key *keys, uint32_t count) {
    const uint32_t last = count - 1;
    const float *start = keys[0].value;
    const float *end = keys[last].value;
    const bool closed = last > 1 && start[0] == end[0] && start[1] == end[1] && start[2] == end[2];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t before = i > 0 ? i - 1 : closed ? last - 1 : 0;
        const uint32_t after = i < last ? i + 1 : closed ? 1 : last;
        const float span_in = i > 0 ? times[i] - times[i - 1] : 0;
        const float span_out = i < last ? times[i + 1] - times[i] : 0;
        for (int axis = 0; axis < 3; axis++) {
            const float tangent = (keys[after].value[axis] - keys[before].value[axis]) / 2;
            keys[i].in[axis] = span_in > 0 ? tangent / span_in : 0;
            keys[i].out[axis] = span_out > 0 ? tangent / span_out : 0;
        }
    }
}

// `offset` is that of the track's property in a node_transform.
static void add_track(import_job *job, animation_draft *draft, ettin_track track,
                      const keyframe *keys, size_t offset) {
    const bool spline = track.interpolation == ETTIN_CUBIC_SPLINE;
    const size_t width = track_width(&track);
    float *values = job_allocate(job, track_value_count(&track), sizeof *values);
    if (!values || !JOB_RESERVE(job, draft->tracks, draft->track_capacity, draft->track_count + 1))
        return;
    for (size_t i = 0; i < track.key_count; i++)
        memcpy(values + (spline ? i * 3 + 1 : i) * width, (const char *)&keys[i].value + offset,
               width * sizeof *values);
    if (spline) fill_tangents(track.times, (spline_key *)values, track.key_count);
    track.values = values;
    draft->tracks[draft->track_count++] = track;
}

static animation_draft *find_draft(scene_loader *loader, const xml_element *part) {
    import_job *job = &loader->job;
    const char *name = xml_attribute(part, "name", "");
    const table_entry *known = table_find(&loader->drafts_by_name, name);
    if (known) return known->value;
    animation_draft *draft = job_allocate(job, 1, sizeof *draft);
    if (!draft || !job_remember(job, &loader->drafts_by_name, name, draft)) return NULL;
    draft->first_part = part;
    *(loader->last_draft ? &loader->last_draft->next : &loader->first_draft) = draft;
    return loader->last_draft = draft;
}

static void read_part(scene_loader *loader, const xml_element *part, const placed_node *placed) {
    import_job *job = &loader->job;
    const uint32_t count = xml_count(part, "keyframe");
    animation_draft *draft = count ? find_draft(loader, part) : NULL;
    keyframe *keys = draft ? job_allocate(job, count, sizeof *keys) : NULL;
    float *times = keys ? job_allocate(job, count, sizeof *times) : NULL;
    if (!times) return;
    uint32_t order = 0;
    XML_EACH (key, part, "keyframe") {
        keys[order] = (keyframe){xml_number(job, key, "time", 0), order,
                                 resolve_key(loader, placed, read_transform(loader, key))};
        order++;
    }
    qsort(keys, count, sizeof *keys, compare_keyframes);
    for (uint32_t i = 0; i < count; i++) times[i] = keys[i].time;

    ettin_track track = {.node = placed->node,
                         .target = ETTIN_TRACK_ORIENTATION,
                         .key_count = count,
                         .times = times};
    add_track(job, draft, track, keys, offsetof(node_transform, orientation));
    if (same_word(xml_attribute(part, "interpolationMode", ""), "spline"))
        track.interpolation = ETTIN_CUBIC_SPLINE;
    track.target = ETTIN_TRACK_POSITION;
    add_track(job, draft, track, keys, offsetof(node_transform, position));
    track.target = ETTIN_TRACK_SCALE;
    add_track(job, draft, track, keys, offsetof(node_transform, scale));
}

void read_node_animations(scene_loader *loader, const xml_element *element, uint32_t place) {
    XML_EACH (part, element, "animation") {
        read_part(loader, part, &loader->placed[place]);
    }
}

void *find_shared(scene_loader *loader, const import_table *table, const xml_element *element,
                  const char *attribute) {
    const char *number = xml_attribute(element, attribute, NULL);
    const table_entry *entry = number ? table_find(table, number) : NULL;
    if (number && !entry)
        xml_refuse_value(&loader->job, element, attribute, "a number that an earlier element has");
    return entry ? entry->value : NULL;
}

static ettin_animation *retarget(import_job *job, const ettin_animation *model,
                                 const ettin_animation_desc *desc) {
    job_spend_text(job, ettin_animation_describe(model)->name);
    ettin_node *nodes = job_allocate(job, desc->track_count, sizeof *nodes);
    if (!nodes) return NULL;
    for (uint32_t i = 0; i < desc->track_count; i++) nodes[i] = desc->tracks[i].node;
    return ettin_animation_retarget(job->scene, model, nodes, desc->track_count);
}

// With a `model`, it shares that one's keys. NULL on failure.
static ettin_animation *create_animation(scene_loader *loader, const xml_element *element,
                                         const ettin_track *tracks, uint32_t track_count,
                                         const ettin_animation *model) {
    import_job *job = &loader->job;
    const ettin_animation_desc desc = {.name = xml_attribute(element, "name", ""),
                                       .tracks = tracks,
                                       .track_count = track_count,
                                       .length = xml_number(job, element, "length", 0)};
    const bool plays = loader->dialect == DIALECT_OGRE_MAX;
    ettin_animation_state state = {.enabled = plays, .loop = plays, .speed = 1, .weight = 1};
    xml_read_fields(job, element, animation_fields, &state);
    if (!job_ok(job)) return NULL;
    ettin_animation *animation =
        model ? retarget(job, model, &desc) : ettin_animation_create(job->scene, &desc);
    if (job_made(job, animation)) job_check(job, ettin_animation_set_state(animation, &state));
    return animation;
}

void finish_animations(scene_loader *loader) {
    for (animation_draft *draft = loader->first_draft; draft; draft = draft->next) {
        create_animation(loader, draft->first_part, draft->tracks, draft->track_count, NULL);
        ettin_free(loader->job.root, draft->tracks);
    }
}

static const float *read_list(import_job *job, import_pool *pool, const xml_element *element,
                              const char *key, size_t count) {
    float *numbers = pool_allocate(job, pool, count, sizeof *numbers);
    if (!xml_list(job, element, key, numbers, count))
        xml_refuse_value(job, element, key, "a list of numbers");
    return numbers;
}

// The nodes were saved as they were posed then, which need not be how they rest.
static void read_rests(import_job *job, const xml_element *element, const ettin_track *tracks,
                       ettin_animation *animation) {
    uint32_t i = 0;
    XML_EACH (source, element, "track") {
        float rest[4] = {0};
        if (xml_list(job, source, "rest", rest, track_width(&tracks[i])))
            job_check(job, ettin_animation_set_rest(animation, i, rest));
        i++;
    }
}

static void read_track_weights(import_job *job, import_pool *pool, const xml_element *element,
                               ettin_animation *animation) {
    float *weights = pool_allocate(job, pool, xml_count(element, "track"), sizeof *weights);
    uint32_t count = 0;
    bool masked = false;
    XML_EACH (source, element, "track") {
        if (!weights) break;
        weights[count] = xml_number(job, source, "weight", 1);
        masked |= weights[count++] != 1;
    }
    if (masked && job_ok(job))
        job_check(job, ettin_animation_set_track_weights(animation, weights));
}

void read_scene_animation(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    import_pool pool = {0};
    ettin_track *tracks = pool_allocate(job, &pool, xml_count(element, "track"), sizeof *tracks);
    uint32_t count = 0;
    const ettin_animation *model = find_shared(loader, &loader->keys, element, "keysOf");
    (void)place;
    XML_EACH (source, element, "track") {
        if (!tracks) break;
        ettin_track *track = &tracks[count++];
        track->node = node_with_id(loader, source, xml_attribute(source, "node", ""));
        xml_read_fields(job, source, track_fields, track);
        track->morph = xml_whole(job, source, "morph", 0, UINT32_MAX);
        if (model) continue;
        track->key_count = (uint32_t)xml_list_length(source, "times");
        track->times = read_list(job, &pool, source, "times", track->key_count);
        track->values = read_list(job, &pool, source, "values", track_value_count(track));
    }
    ettin_animation *animation = create_animation(loader, element, tracks, count, model);
    const char *number = xml_attribute(element, "keys", NULL);
    if (animation && number && !model) job_remember(job, &loader->keys, number, animation);
    if (animation) read_rests(job, element, tracks, animation);
    if (animation) read_track_weights(job, &pool, element, animation);
    pool_release(job, &pool);
}
