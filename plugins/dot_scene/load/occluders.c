// Occluders, which only ettin writes: a box, or an outline with its holes.
#include "load/loader.h"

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
