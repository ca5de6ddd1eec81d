// What all objects share, then billboard sets, occluders and user data.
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
    if (job_ok(job) && job_check(job, ettin_object_configure(job->scene, object, &settings)))
        job_check(job,
                  ettin_object_set_name(job->scene, object, xml_attribute(element, "name", "")));
}

static ettin_billboard read_billboard(import_job *job, const xml_element *element,
                                      ettin_vec2 size) {
    return (ettin_billboard){
        .position = xml_vec3(job, xml_child(element, "position"), (ettin_vec3){0}),
        .size = {xml_number(job, element, "width", size.x),
                 xml_number(job, element, "height", size.y)},
        .color = xml_color(job, xml_child(element, "colourDiffuse"), (ettin_color){0}),
        .rotation = xml_number(job, element, "rotation", 0),
    };
}

void read_billboard_set(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    const ettin_vec2 size = {xml_number(job, element, "width", 10),
                             xml_number(job, element, "height", 10)};
    ettin_billboard *billboards =
        job_allocate(job, xml_count(element, "billboard"), sizeof *billboards);
    if (!billboards) return;
    ettin_billboard_set_desc desc = {
        .material = library_material(&loader->library, xml_attribute(element, "material", "")),
        .billboards = billboards};
    if (same_word(xml_attribute(element, "type", ""), "orientedCommon"))
        desc.axis = xml_vec3(job, xml_child(element, "commonDirection"), (ettin_vec3){0, 0, 1});
    XML_EACH (each, element, "billboard") {
        billboards[desc.count++] = read_billboard(job, each, size);
    }
    if (!job_ok(job)) return;
    finish_object(loader, element, place,
                  ettin_billboard_set_create(job->scene, loader->placed[place].node, &desc));
}

static ettin_polygon read_polygon(import_job *job, import_pool *pool, const xml_element *element) {
    const size_t count = xml_list_length(element, "corners") / 3;
    ettin_vec3 *corners = pool_allocate(job, pool, count, sizeof *corners);
    xml_list(job, element, "corners", corners, count * 3);
    return (ettin_polygon){corners, (uint32_t)count};
}

void read_occluder(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    const ettin_node node = loader->placed[place].node;
    ettin_box box;
    if (xml_list(job, element, "box", &box, sizeof box / sizeof(float))) {
        finish_object(loader, element, place, ettin_occluder_create_box(job->scene, node, box));
        return;
    }
    import_pool pool = {0};
    ettin_polygon *holes = pool_allocate(job, &pool, xml_count(element, "hole"), sizeof *holes);
    ettin_occluder_desc desc = {.outline = read_polygon(job, &pool, xml_child(element, "outline")),
                                .holes = holes,
                                .one_sided = xml_flag(element, "oneSided", false)};
    XML_EACH (hole, element, "hole") {
        if (holes) holes[desc.hole_count++] = read_polygon(job, &pool, hole);
    }
    if (job_ok(job))
        finish_object(loader, element, place, ettin_occluder_create(job->scene, node, &desc));
    pool_release(job, &pool);
}

void read_property(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_property(&loader->job, loader->placed[place].node, xml_attribute(element, "name", ""),
                    xml_attribute(element, "data", xml_attribute(element, "value", "")));
}

// OgreMax keeps one block of text, or a reference, which goes under the element's name.
void read_user_data(scene_loader *loader, const xml_element *element, uint32_t place) {
    const char *text = xml_attribute(element, "id", xml_content(element));
    if (*text) import_property(&loader->job, loader->placed[place].node, element->name, text);
    XML_EACH (property, element, "property") {
        read_property(loader, property, place);
    }
}
