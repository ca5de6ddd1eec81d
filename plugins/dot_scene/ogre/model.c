// Places a mesh with all that moves it.
#include "ogre/model.h"

#include "importing/placement.h"

#include <string.h>

ogre_clip *clip_begin(chunk_reader *file, uint32_t base_chunk, ogre_clip **list) {
    import_job *job = file->job;
    const char *name = job_format(job, "%s", take_line(file));
    const float length = take_float(file);
    if (enter(file, base_chunk)) {
        take_line(file);
        take_float(file);
        job_leave_out(job, "the base keyframe of \"%.60s\"", name);
    }
    ogre_clip *clip = job_allocate(job, 1, sizeof *clip);
    if (!clip) return NULL;
    *clip = (ogre_clip){name, length > 0 ? length : 0};
    ogre_clip **link = list;
    while (*link && strcmp((*link)->name, name) <= 0 && job_spend(job, strlen(name) + 1))
        link = &(*link)->next;
    clip->next = *link;
    return *link = clip;
}

void clip_add_track(import_job *job, ogre_clip *clip, uint32_t bone, ettin_track track) {
    clip_track *added = job_allocate(job, 1, sizeof *added);
    if (!added) return;
    *added = (clip_track){track, bone};
    *(clip->last_track ? &clip->last_track->next : &clip->first_track) = added;
    clip->last_track = added;
    clip->track_count++;
}

static void play(import_job *job, ogre_clip *clip, ettin_node entity, const ettin_node *bones) {
    enum { ANIMATION_BYTES = 512, TRACK_BYTES = 96 };
    job_spend(job, ANIMATION_BYTES + (uint64_t)clip->track_count * TRACK_BYTES);
    job_spend_text(job, clip->name);
    import_pool pool = {0};
    ettin_node *nodes = pool_allocate(job, &pool, clip->track_count, sizeof *nodes);
    ettin_track *tracks = pool_allocate(job, &pool, clip->track_count, sizeof *tracks);
    uint32_t count = 0;
    for (const clip_track *each = clip->first_track; tracks && each; each = each->next, count++) {
        tracks[count] = each->track;
        nodes[count] = tracks[count].node =
            bones && each->bone != ON_ENTITY ? bones[each->bone] : entity;
    }
    const ettin_animation_desc desc = {clip->name, tracks, count, clip->length};
    if (tracks) {
        ettin_animation *made =
            clip->first_made ? ettin_animation_retarget(job->scene, clip->first_made, nodes, count)
                             : ettin_animation_create(job->scene, &desc);
        if (job_made(job, made) && !clip->first_made) clip->first_made = made;
    }
    pool_release(job, &pool);
}

static void place_bones(import_job *job, const ogre_skeleton *skeleton, ettin_node entity,
                        ettin_node *nodes) {
    job_spend_instances(job, skeleton->bone_count, 0);
    for (uint32_t i = 0; i < skeleton->bone_count; i++) {
        const ogre_bone *bone = &skeleton->bones[skeleton->parents_first[i]];
        nodes[skeleton->parents_first[i]] = import_node(
            job,
            (ettin_node_desc){.parent = bone->parent == ON_ENTITY ? entity : nodes[bone->parent],
                              .name = bone->name,
                              .position = bone->pose.position,
                              .orientation = bone->pose.orientation,
                              .scale = bone->scale});
    }
}

static ettin_object place_skinned(import_job *job, const ogre_model *model, ettin_mesh *mesh,
                                  ettin_material *material, ettin_node node) {
    const ogre_skeleton *skeleton = model->skeleton;
    import_pool pool = {0};
    ettin_object entity = {0};
    ettin_node *joints = pool_allocate(job, &pool, model->joint_count, sizeof *joints);
    ettin_transform *binds = pool_allocate(job, &pool, model->joint_count, sizeof *binds);
    for (uint32_t i = 0; binds && i < model->joint_count; i++) {
        joints[i] = node;
        binds[i] = i < skeleton->bone_count
                       ? skeleton->inverse_binds[i]
                       : ettin_transform_compose((ettin_pose){0}, (ettin_vec3){1, 1, 1});
    }
    if (binds) place_bones(job, skeleton, node, joints);
    if (job_ok(job)) {
        const ettin_skin_desc skin = {joints, binds, model->joint_count};
        entity = ettin_entity_create_skinned(job->scene, node, mesh, material, &skin);
        job_made(job, entity.generation);
    }
    for (ogre_clip *clip = skeleton->clips; clip && job_ok(job); clip = clip->next)
        play(job, clip, node, joints);
    pool_release(job, &pool);
    return entity;
}

ettin_object model_place(import_job *job, const ogre_model *model, ettin_mesh *mesh,
                         ettin_material *material, ettin_node node) {
    if (!job_ok(job)) return (ettin_object){0};
    const ettin_object entity = model->joint_count
                                    ? place_skinned(job, model, mesh, material, node)
                                    : ettin_entity_create(job->scene, node, mesh, material);
    job_made(job, entity.generation);
    for (ogre_clip *clip = model->clips; clip && job_ok(job); clip = clip->next)
        play(job, clip, node, NULL);
    return entity;
}
