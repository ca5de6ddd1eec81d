// Writes markers: zones and portals in words, and any other with its bytes in an asset.
#include "save/saver.h"

#include <ettin/pcz.h>

// These two ask whether the words would come back as the same marker.
static const ettin_box *as_zone(const ettin_marker_desc *desc) {
    const ettin_box *box = desc->bytes;
    if (strcmp(desc->type, ETTIN_ZONE_MARKER) != 0 || desc->size != sizeof *box || desc->link_count)
        return NULL;
    return box->min.x < box->max.x && box->min.y < box->max.y && box->min.z < box->max.z ? box
                                                                                         : NULL;
}

static const ettin_portal *as_portal(const ettin_marker_desc *desc) {
    const ettin_portal *portal = desc->bytes;
    if (strcmp(desc->type, ETTIN_PORTAL_MARKER) != 0 || desc->size != sizeof *portal ||
        desc->link_count != 2 || portal->corner_count < 3 ||
        portal->corner_count > ETTIN_MAX_PORTAL_CORNERS)
        return NULL;
    for (const ettin_vec3 *at = portal->corners; at < portal->corners + portal->corner_count; at++)
        if (!isfinite(at->x + at->y + at->z)) return NULL;
    return portal;
}

const char *marker_element(const ettin_scene *scene, ettin_object marker) {
    const ettin_marker_desc *desc = ettin_marker_describe(scene, marker);
    if (as_zone(desc)) return "zone";
    return as_portal(desc) ? "portal" : "marker";
}

static void put_link(scene_saver *saver, const char *key, ettin_node node) {
    if (ettin_node_exists(saver->job.scene, node)) xml_put_whole(&saver->scene, key, node.index);
}

static void write_in_bytes(scene_saver *saver, const ettin_marker_desc *desc) {
    xml_writer *xml = &saver->scene;
    xml_put_text(xml, "type", desc->type);
    if (desc->size) {
        byte_buffer file = {.job = &saver->job};
        buffer_append(&file, desc->bytes, desc->size);
        xml_put_text(xml, "dataFile",
                     assets_add(&saver->assets, ASSET_MARKER, plain_stem(desc->type), &file));
    }
    for (uint32_t i = 0; i < desc->link_count; i++) {
        xml_begin(xml, "link");
        put_link(saver, "node", desc->links[i]);
        xml_end(xml, "link");
    }
}

void write_marker(scene_saver *saver, ettin_object marker) {
    xml_writer *xml = &saver->scene;
    const ettin_marker_desc *desc = ettin_marker_describe(saver->job.scene, marker);
    const ettin_portal *portal = as_portal(desc);
    if (portal) {
        put_link(saver, "zone", desc->links[0]);
        put_link(saver, "targetZone", desc->links[1]);
        if (portal->is_shut) xml_put_text(xml, "open", "false");
        xml_put_list(xml, "corners", portal->corners, (size_t)portal->corner_count * 3);
    } else if (as_zone(desc)) {
        xml_put_list(xml, "box", desc->bytes, sizeof(ettin_box) / sizeof(float));
    } else {
        write_in_bytes(saver, desc);
    }
}
