// Ogre refuses a second node, entity, light or camera with a name that it has met, even the empty
// one. So all but one get a suffix, which is also written by itself for ettin to take off again.
#include "save/saver.h"

#include <stdio.h>
#include <string.h>

// No two of a kind have one number, so a name that is made here can only be one of the user's.
static void write_suffixed(scene_saver *saver, const char *name, char kind, uint32_t number) {
    const ettin_scene *scene = saver->job.scene;
    byte_buffer *whole = &saver->name;
    char suffix[16];
    snprintf(suffix, sizeof suffix, "#%c%u", kind, number);
    whole->size = 0;
    buffer_append_text(whole, name);
    while (buffer_append(whole, suffix, strlen(suffix) + 1) &&
           (ettin_node_find(scene, whole->data).generation ||
            ettin_object_find(scene, whole->data).generation))
        whole->size--;
    if (!job_ok(&saver->job)) return;
    xml_put_text(&saver->scene, "name", whole->data);
    xml_put_text(&saver->scene, NAME_SUFFIX, whole->data + strlen(name));
}

void write_node_name(scene_saver *saver, ettin_node node) {
    const char *name = ettin_node_name(saver->job.scene, node);
    if (!*name || ettin_node_find(saver->job.scene, name).index == node.index) {
        xml_put_text(&saver->scene, "name", name);
        return;
    }
    write_suffixed(saver, name, 'n', node.index);
    xml_put_text(&saver->scene, "shadowed", "true");
}

void write_object_name(scene_saver *saver, ettin_object object) {
    const ettin_scene *scene = saver->job.scene;
    const char *name = ettin_object_name(scene, object);
    const bool shadowed = *name && ettin_object_find(scene, name).index != object.index;
    const bool ogre_reads =
        ettin_object_kind(scene, object) & (ETTIN_KIND_ENTITY | ETTIN_KIND_LIGHT);
    if (ogre_reads && (shadowed || !*name))
        write_suffixed(saver, name, 'o', object.index);
    else
        xml_put_text(&saver->scene, "name", name);
    if (shadowed) xml_put_text(&saver->scene, "shadowed", "true");
}

// In Ogre it shares its node with objects, and if it has no node, it gets one of its own name.
void write_camera_name(scene_saver *saver, const ettin_camera *camera, uint32_t order) {
    import_job *job = &saver->job;
    const char *name = ettin_camera_name(camera), *key = job_format(job, "camera %s", name);
    const bool has_node = ettin_node_exists(job->scene, ettin_camera_describe(camera).node);
    if (!key) return;
    if (!*name || strchr(name, '#') || table_find(&saver->saved, key) ||
        ettin_object_find(job->scene, name).generation ||
        (!has_node && ettin_node_find(job->scene, name).generation))
        write_suffixed(saver, name, 'c', order);
    else if (job_check(job, table_put(job->root, &saver->saved, key, NULL)))
        xml_put_text(&saver->scene, "name", name);
}
