// Markers, which only ettin writes: zones and portals in words, and any other with its bytes in a
// file. Another program's elements of those names lack our attributes, and are left out.
#include "importing/locate.h"
#include "load/loader.h"

#include <ettin/pcz.h>

// What one takes in the scene and its manager, besides its own bytes.
enum { MARKER_BYTES = 1500 };

// None if the attribute is absent.
static ettin_node read_link(scene_loader *loader, const xml_element *element, const char *key) {
    const char *text = xml_attribute(element, key, "");
    return *text ? node_with_id_or_name(loader, element, text) : (ettin_node){0};
}

void read_zone(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    ettin_box box;
    if (!xml_list(job, element, "box", &box, sizeof box / sizeof(float)))
        leave_out(loader, element, place);
    else if (!(box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z))
        xml_refuse_value(job, element, "box", "a least x, y and z, and then greater ones");
    else if (job_spend(job, MARKER_BYTES))
        finish_object(loader, element, place,
                      ettin_zone_create(job->scene, loader->placed[place].node, box));
}

void read_portal(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    ettin_vec3 corners[ETTIN_MAX_PORTAL_CORNERS];
    const size_t count = xml_list_length(element, "corners") / 3;
    if (!xml_attribute(element, "corners", NULL)) {
        leave_out(loader, element, place);
        return;
    }
    if (count < 3 || count > ETTIN_MAX_PORTAL_CORNERS) {
        xml_refuse_value(job, element, "corners", "x, y and z for each of 3 to 16 corners");
        return;
    }
    xml_list(job, element, "corners", corners, 3 * count);
    const ettin_node zone = read_link(loader, element, "zone");
    const ettin_node target = read_link(loader, element, "targetZone");
    if (!job_ok(job) || !job_spend(job, MARKER_BYTES)) return;
    const ettin_object portal =
        ettin_portal_create(job->scene, loader->placed[place].node,
                            (ettin_polygon){corners, (uint32_t)count}, zone, target);
    finish_object(loader, element, place, portal);
    if (job_ok(job) && !xml_flag(element, "open", true))
        job_check(job, ettin_portal_set_open(job->scene, portal, false));
}

void read_marker(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    ettin_marker_desc desc = {.type = xml_attribute(element, "type", "")};
    if (!*desc.type) {
        leave_out(loader, element, place);
        return;
    }
    // Without its data the world still draws, so a missing file is only reported.
    const char *name = xml_attribute(element, "dataFile", "");
    const char *path = *name ? job_locate(job, "marker data", name, ETTIN_USE_DATA) : NULL;
    if (*name && !path) return;

    import_pool pool = {0};
    ettin_bytes data = {0};
    if (path) job_read(job, &pool, path, ETTIN_MAX_MARKER_SIZE, &data);
    ettin_node *links = pool_allocate(job, &pool, xml_count(element, "link"), sizeof *links);
    XML_EACH (link, element, "link") {
        if (links) links[desc.link_count++] = read_link(loader, link, "node");
    }
    desc.bytes = data.data;
    desc.size = data.size;
    desc.links = links;
    if (job_ok(job) && job_spend(job, MARKER_BYTES + data.size))
        finish_object(loader, element, place,
                      ettin_marker_create(job->scene, loader->placed[place].node, &desc));
    pool_release(job, &pool);
}
