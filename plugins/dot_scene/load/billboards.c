// Billboard sets.
#include "load/loader.h"

static ettin_billboard read_billboard(import_job *job, const xml_element *element,
                                      ettin_vec2 size) {
    return (ettin_billboard){
        .position = xml_vec3(job, xml_child(element, "position"), (ettin_vec3){0}),
        .size = {xml_number(job, element, "width", size.x),
                 xml_number(job, element, "height", size.y)},
        .color = xml_color(job, xml_child(element, "colourDiffuse"), (ettin_color){1, 1, 1, 1}),
        .rotation = xml_number(job, element, "rotation", 0),
        .literal = true,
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
