// Zones and portals, for Plugin_PCZSceneManager (type "pcz").
//
// A zone is a box whose walls can be seen through only at its portals. Both are markers, so they
// can be made, loaded and saved under any manager, and move with their nodes. Nothing is put in a
// zone by hand: objects, lights and eyes are in whichever zones they touch.
#ifndef ETTIN_PCZ_H
#define ETTIN_PCZ_H

#include <ettin/camera.h>
#include <ettin/world.h>
#include <math.h>
#include <string.h>

// Its bytes are an ettin_box.
#define ETTIN_ZONE_MARKER "zone"
// Its bytes are an ettin_portal, and its two links are the nodes of its zones.
#define ETTIN_PORTAL_MARKER "portal"

#define ETTIN_MAX_PORTAL_CORNERS 16

typedef struct {
    uint32_t is_shut;
    uint32_t corner_count;
    ettin_vec3 corners[ETTIN_MAX_PORTAL_CORNERS];
} ettin_portal;

// `box` is in the node's space, and may be infinite, as for the outdoors. Zones on one node are
// open to each other, which is how to make a room that is no box. A hidden zone is no zone.
static inline ettin_object ettin_zone_create(ettin_scene *scene, ettin_node node, ettin_box box) {
    const float end = ETTIN_INDEX_LIMIT / 1000; // which leaves room for the node's scale
    const ettin_box cut = {{fmaxf(box.min.x, -end), fmaxf(box.min.y, -end), fmaxf(box.min.z, -end)},
                           {fminf(box.max.x, end), fminf(box.max.y, end), fminf(box.max.z, end)}};
    const ettin_marker_desc desc = {ETTIN_ZONE_MARKER, &cut, sizeof cut, NULL, 0};
    const ettin_object none = {0, 0};
    if (box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z)
        return ettin_marker_create(scene, node, &desc);
    ettin_fail(ettin_scene_root(scene), ETTIN_INVALID,
               "a zone's box needs its minimum below its maximum on each axis");
    return none;
}

// An open portal, which is seen through both ways, between the zones on two nodes. If one of those
// is none, it leads to whatever is round the other. The opening is the convex hull of the corners,
// which are in `node`'s space and in any order.
static inline ettin_object ettin_portal_create(ettin_scene *scene, ettin_node node,
                                               ettin_polygon opening, ettin_node first_zone,
                                               ettin_node second_zone) {
    ettin_portal portal;
    const ettin_node links[2] = {first_zone, second_zone};
    const ettin_marker_desc desc = {ETTIN_PORTAL_MARKER, &portal, sizeof portal, links, 2};
    const ettin_object none = {0, 0};
    bool sound = opening.corners && opening.corner_count >= 3 &&
                 opening.corner_count <= ETTIN_MAX_PORTAL_CORNERS;
    memset(&portal, 0, sizeof portal);
    for (; sound && portal.corner_count < opening.corner_count; portal.corner_count++) {
        const ettin_vec3 corner = opening.corners[portal.corner_count];
        sound = isfinite(corner.x) && isfinite(corner.y) && isfinite(corner.z);
        portal.corners[portal.corner_count] = corner;
    }
    if (sound) return ettin_marker_create(scene, node, &desc);
    ettin_fail(ettin_scene_root(scene), ETTIN_INVALID, "a portal needs from 3 to %d finite corners",
               ETTIN_MAX_PORTAL_CORNERS);
    return none;
}

// [shared] Valid until the portal is opened, shut or destroyed.
static inline const ettin_portal *ettin_portal_describe(const ettin_scene *scene,
                                                        ettin_object portal) {
    const ettin_marker_desc *desc = ettin_marker_describe(scene, portal);
    if (!desc) return NULL;
    if (!strcmp(desc->type, ETTIN_PORTAL_MARKER) && desc->size == sizeof(ettin_portal))
        return (const ettin_portal *)desc->bytes;
    ettin_fail(ettin_scene_root(scene), ETTIN_INVALID, "object %u is a marker, but no portal",
               portal.index);
    return NULL;
}

// Neither sight nor light passes a shut portal.
static inline ettin_status ettin_portal_set_open(ettin_scene *scene, ettin_object portal,
                                                 bool open) {
    const uint32_t is_shut = !open;
    if (!ettin_portal_describe(scene, portal))
        return scene ? ettin_root_last_error(ettin_scene_root(scene)).status : ETTIN_INVALID;
    return ettin_marker_write(scene, portal, offsetof(ettin_portal, is_shut), &is_shut,
                              sizeof is_shut);
}

// What only the manager knows. Under another manager, these give none and true.
typedef struct {
    uint32_t size; // sizeof(ettin_pcz), as the plugin was built
    // [shared] The smallest zone that holds the point, or none.
    ettin_object (*zone_at)(ettin_scene *scene, ettin_vec3 point);
    // Whether the camera's last cull looked into the zone.
    bool (*saw_zone)(ettin_camera *camera, ettin_object zone);
} ettin_pcz;

#define ETTIN_PCZ_EXTENSION "ettin.pcz"

// [shared] NULL unless the scene's manager is pcz. Ask again after a reload.
static inline const ettin_pcz *ettin_scene_pcz(const ettin_scene *scene) {
    return (const ettin_pcz *)ettin_scene_extension(scene, ETTIN_PCZ_EXTENSION);
}

#endif
