// What all objects share: a name, visibility, masks and a queue group.
#include "load/loader.h"

#include <stdlib.h>
#include <string.h>

// A number, or one of OgreMax's names.
static uint8_t read_queue_group(const xml_element *element, uint8_t fallback) {
    static const char *const names[] = {"background",     "skiesEarly", "worldGeometry1", "main",
                                        "worldGeometry2", "skiesLate",  "overlay",        NULL};
    static const uint8_t groups[] = {ETTIN_GROUP_BACKGROUND,       ETTIN_GROUP_SKIES_EARLY,
                                     ETTIN_GROUP_WORLD_GEOMETRY_1, ETTIN_GROUP_MAIN,
                                     ETTIN_GROUP_WORLD_GEOMETRY_2, ETTIN_GROUP_SKIES_LATE,
                                     ETTIN_GROUP_OVERLAY};
    const uint32_t named = xml_choice(element, "renderQueue", names, UINT32_MAX);
    if (named != UINT32_MAX) return groups[named];
    const char *text = xml_attribute(element, "renderQueue", "");
    const bool in_tens = strncmp(text, "queue", strlen("queue")) == 0;
    const char *digits = in_tens ? text + strlen("queue") : text;
    char *end = NULL;
    const unsigned long number = strtoul(digits, &end, 10) * (in_tens ? 10 : 1);
    return end == digits || number > UINT8_MAX ? fallback : (uint8_t)number;
}

static void read_settings(scene_loader *loader, const xml_element *element,
                          ettin_object_settings *settings) {
    xml_read_fields(&loader->job, element, object_fields, settings);
    settings->queue_group = read_queue_group(element, settings->queue_group);
    if (loader->dialect != DIALECT_OGRE_MAX) return;
    if (!settings->visibility_mask) settings->visibility_mask = usual_settings.visibility_mask;
    if (!settings->query_mask) settings->query_mask = usual_settings.query_mask;
}

// A group is read once for all of its entities, however long its own tag is.
static ettin_object_settings group_settings(scene_loader *loader, const xml_element *group) {
    if (loader->group != group) {
        loader->group = group;
        loader->group_settings = usual_settings;
        read_settings(loader, group, &loader->group_settings);
    }
    return loader->group_settings;
}

// A search by name finds the object that was named last, and must find the one that it did.
static void name_object(scene_loader *loader, const xml_element *element, ettin_object object) {
    import_job *job = &loader->job;
    const char *name = own_name(loader, element);
    ettin_object namesake = {0};
    if (xml_flag(element, "shadowed", false) &&
        job_check(job, ettin_object_set_name(job->scene, object, NULL)))
        namesake = ettin_object_find(job->scene, name);
    if (job_check(job, ettin_object_set_name(job->scene, object, name)) && namesake.generation)
        job_check(job, ettin_object_set_name(job->scene, namesake, name));
}

void finish_object(scene_loader *loader, const xml_element *element, uint32_t place,
                   ettin_object object) {
    import_job *job = &loader->job;
    if (!job_made(job, object.generation)) return;
    ettin_object_settings settings = ettin_object_configuration(job->scene, object);
    const bool may_show = settings.visible && !loader->placed[place].hidden;
    const xml_element *list = xml_parent(element);
    if (xml_is(list, "entities")) settings = group_settings(loader, xml_parent(list));
    read_settings(loader, element, &settings);
    settings.visible &= may_show;
    ettin_color tint;
    if (loader->dialect == DIALECT_ETTIN && xml_list(job, element, "tint", &tint, 4))
        job_check(job, ettin_object_set_tint(job->scene, object, tint));
    if (job_ok(job) && job_check(job, ettin_object_configure(job->scene, object, &settings)))
        name_object(loader, element, object);
}

void leave_out(scene_loader *loader, const xml_element *element, uint32_t place) {
    (void)place;
    job_leave_out_of(&loader->job, loader->job.path, element->line, "<%.40s>", element->name);
}
