// Rooms joined by doors, in which some props circle 0.25 units round their places.
#include "worlds.h"

#include <ettin/pcz.h>
#include <stdio.h>

typedef struct {
    tour tour;
    ettin_scene *scene;
    ettin_camera *camera;
    ettin_object *zones;
    ettin_node *movers;
    ettin_vec3 *places;
    uint32_t mover_count;
} rooms;

static ettin_node node_of_zone(const rooms *r, float number) {
    require((number >= 0 && number < (float)r->tour.zone_count) ||
            !ettin_fail(ettin_scene_root(r->scene), ETTIN_BAD_FILE, "there is no zone %g", number));
    return ettin_object_node(r->scene, r->zones[(uint32_t)number]);
}

static void build(rooms *r, uint32_t movers_in_100) {
    const tour *t = &r->tour;
    r->zones = allocate_or_exit(t->zone_count + 1, sizeof *r->zones);
    for (uint32_t i = 0; i < t->zone_count; i++) {
        r->zones[i] = ettin_zone_create(r->scene, ettin_node_create(r->scene, NULL), t->zones[i]);
        require(r->zones[i].generation);
    }
    for (const tour_portal *door = t->portals; door < t->portals + t->portal_count; door++)
        require(ettin_portal_create(
                    r->scene, ettin_node_create(r->scene, NULL), (ettin_polygon){door->corners, 4},
                    node_of_zone(r, door->zones[0]), node_of_zone(r, door->zones[1]))
                    .generation);

    r->movers = add_props(r->scene, t);
    r->places = allocate_or_exit(t->prop_count + 1, sizeof *r->places);
    for (uint32_t i = 0; i < t->prop_count; i++) {
        if (i % 100 >= movers_in_100) continue;
        r->places[r->mover_count] = t->props[i].center;
        r->movers[r->mover_count++] = r->movers[i];
    }
    require(ettin_scene_update(r->scene) == ETTIN_OK);
}

static void update(const rooms *r, uint32_t pose) {
    const float angle = 0.1F * (float)pose, x = 0.25F * cosf(angle), z = 0.25F * sinf(angle);
    for (uint32_t i = 0; i < r->mover_count; i++) {
        const ettin_vec3 place = r->places[i];
        ettin_node_set_position(r->scene, r->movers[i],
                                (ettin_vec3){place.x + x, place.y, place.z + z});
    }
    aim(r->camera, &r->tour.poses[pose], (ettin_vec3){0, 1, 0});
}

static const ettin_queue *cull(const rooms *r) {
    const ettin_queue *queue = ettin_camera_cull(r->camera);
    require(queue != NULL);
    return queue;
}

static void frame(void *context, uint32_t pose) {
    update(context, pose);
    cull(context);
}

// Ogre's zone type, the second argument, has no counterpart: a zone's tree splits when it fills.
static void run(ettin_root *root, char **arguments) {
    rooms r = {tour_read(root, arguments[0]), ettin_scene_create(root, "pcz")};
    require(r.scene != NULL);
    r.camera = add_camera(r.scene, 0.1F, 1000);
    const double build_start = cpu_ms();
    build(&r, (uint32_t)strtoul(arguments[2], NULL, 10));
    const double build_ms = cpu_ms() - build_start;

    const ettin_pcz *pcz = ettin_scene_pcz(r.scene);
    double visible = 0, zones_seen = 0, cull_ms = 0;
    for (uint32_t pose = 0; pose < r.tour.pose_count; pose++) {
        update(&r, pose);
        require(ettin_scene_update(r.scene) == ETTIN_OK);
        const double start = cpu_ms();
        visible += cull(&r)->counts.entities;
        cull_ms += cpu_ms() - start;
        for (uint32_t i = 0; i < r.tour.zone_count; i++)
            zones_seen += pcz->saw_zone(r.camera, r.zones[i]);
    }
    const double frame_us = time_us(&r.tour, frame, &r), frames = r.tour.pose_count;
    printf("{\"peer\":\"ettin\",\"mode\":\"pcz\",\"zones\":%u,\"props\":%u,\"movers\":%u,"
           "\"build_ms\":%.2f,\"frame_us\":%.2f,\"cull_us\":%.2f,\"visible_mean\":%.1f,"
           "\"zones_mean\":%.1f,\"peak_mb\":%.0f}\n",
           r.tour.zone_count, r.tour.prop_count, r.mover_count, build_ms, frame_us,
           cull_ms * 1e3 / frames, visible / frames, zones_seen / frames, peak_mb());
    free(r.zones);
    free(r.movers);
    free(r.places);
    tour_release(root, &r.tour);
}

const world_kind pcz_kind = {"pcz", "TOUR default MOVERS_IN_100", 3, run};
