// Casts rays at what a cull left out, and all over the view. Every doubt goes to the manager: glass
// and back faces stop a ray, and it must have room to spare at each edge that it passes.
#include "sight.h"

#include "random.h"

#include <ettin/vec3d.h>
#include <stdlib.h>

enum { RAYS_OVER_THE_VIEW = 300, AIMED_RAYS = 3000, MOST_RAYS_AT_ONE = 48 };

// Of the coordinates involved: some 800 steps of a float. Walls that should meet may be a few steps
// apart once they have been moved, and what shows through such a crack is not in sight.
#define ROOM_TO_SPARE 1e-4

static void corners_of(ettin_scene *scene, const ettin_hit *triangle, vec3d corners[3]) {
    const ettin_transform world =
        ettin_node_world_transform(scene, ettin_object_node(scene, triangle->object));
    const ettin_mesh_desc *mesh = ettin_mesh_describe(ettin_entity_mesh(scene, triangle->object));
    const ettin_submesh *part = &mesh->submeshes[triangle->submesh];
    for (size_t i = 0; i < 3; i++) {
        const ettin_vec3 corner =
            part->positions[part->indices[3 * (size_t)triangle->triangle + i]];
        corners[ettin_transform_is_mirrored(world) ? 2 - i : i] =
            vec3d_from(ettin_transform_point(world, corner));
    }
}

static bool is_drawn_towards(ettin_scene *scene, const ettin_hit *hit, ettin_vec3 direction) {
    const ettin_mesh_desc *mesh = ettin_mesh_describe(ettin_entity_mesh(scene, hit->object));
    if (!mesh->submesh_count) return false;
    const ettin_material *material = ettin_entity_material(scene, hit->object);
    if (!material) material = mesh->submeshes[hit->submesh].material;
    vec3d c[3];
    corners_of(scene, hit, c);
    return ettin_material_describe(material)->two_sided ||
           vec3d_dot(vec3d_cross(vec3d_sub(c[1], c[0]), vec3d_sub(c[2], c[0])),
                     vec3d_from(direction)) < 0;
}

static const ettin_filter drawn = {.kinds = ETTIN_KIND_ENTITY, .visible_only = true};

bool first_in_sight(ettin_scene *scene, ettin_ray ray, float radius, ettin_hit *hit) {
    const ettin_ray_query query = {ray, .triangles = true, .filter = drawn, .radius = radius};
    uint32_t count = 0;
    return ettin_query_ray(scene, &query, hit, 1, &count) == ETTIN_OK && count &&
           ettin_object_exists(scene, hit->object) && is_drawn_towards(scene, hit, ray.direction);
}

// A near plane can cut into a wall. The wall's far side is then its first triangle along the ray.
static bool starts_in_a_solid(ettin_scene *scene, ettin_ray ray) {
    enum { MOST_HITS = 64 };
    const ettin_ray_query query = {ray, 0, ETTIN_RAY_SORTED, true, drawn};
    ettin_hit hits[MOST_HITS];
    uint32_t count = 0;
    ettin_query_ray(scene, &query, hits, MOST_HITS, &count);
    for (const ettin_hit *hit = hits; hit < hits + count && hit < hits + MOST_HITS; hit++)
        if (boxes_touch(ettin_object_world_bounds(scene, hit->object),
                        (ettin_box){ray.origin, ray.origin}) &&
            !is_drawn_towards(scene, hit, ray.direction))
            return true;
    return false;
}

typedef struct {
    const testbed *bed;
    ettin_camera *camera;
    const ettin_frustum *frustum;
    bool *accounted_for; // by item: it was queued, or the core had its own reason
    random_source source;
    finding *out;
} watcher;

static double height_above(const ettin_frustum *frustum, int plane, vec3d point) {
    if (!(frustum->plane_mask >> plane & 1)) return INFINITY;
    return vec3d_dot(vec3d_from(frustum->planes[plane].normal),
                     vec3d_sub(point, vec3d_from(frustum->eye))) +
           frustum->planes[plane].offset;
}

static bool is_well_inside(const ettin_frustum *frustum, vec3d point, double room) {
    for (int plane = 0; plane < ETTIN_PLANE_COUNT; plane++)
        if (!(height_above(frustum, plane, point) > room)) return false;
    return true;
}

// It starts a little before the near plane or the clip plane, whichever it crosses last.
static ettin_ray line_of_sight(const ettin_frustum *frustum, vec3d target, double room) {
    const vec3d direction = frustum->orthographic
                                ? vec3d_from(frustum->forward)
                                : vec3d_normalize(vec3d_sub(target, vec3d_from(frustum->eye)));
    double back = INFINITY;
    for (int plane = ETTIN_PLANE_NEAR; plane < ETTIN_PLANE_COUNT; plane++) {
        const double rise = vec3d_dot(vec3d_from(frustum->planes[plane].normal), direction);
        if (rise > 0) back = fmin(back, (height_above(frustum, plane, target) + room) / rise);
    }
    return (ettin_ray){vec3d_round(vec3d_add_scaled(target, direction, -back)),
                       vec3d_round(direction)};
}

static bool blame(watcher *self, ettin_ray ray, const ettin_hit *hit) {
    ettin_explanation why = {0};
    ettin_camera_explain(self->camera, hit->object, &why);
    self->accounted_for[hit->object.index] = true;
    if (why.verdict != ETTIN_DROPPED_BY_MANAGER && why.verdict != ETTIN_QUEUED) return true;
    char search[256];
    snprintf(search, sizeof search, "%g,%g,%g is in sight of %g,%g,%g, but the cull",
             hit->position.x, hit->position.y, hit->position.z, ray.origin.x, ray.origin.y,
             ray.origin.z);
    return report_object(self->bed, hit->object, search, "missed", self->out);
}

static bool look_at(watcher *self, vec3d target) {
    ettin_scene *scene = self->bed->scene;
    const double room =
        ROOM_TO_SPARE * (vec3d_length(target) + vec3d_length(vec3d_from(self->frustum->eye)) +
                         vec3d_length(vec3d_from(self->bed->origin)));
    if (!is_well_inside(self->frustum, target, 0)) return true;
    const ettin_ray ray = line_of_sight(self->frustum, target, room);
    ettin_hit hit, wide;
    if (!first_in_sight(scene, ray, 0, &hit) || self->accounted_for[hit.object.index] ||
        !is_well_inside(self->frustum, vec3d_from(hit.position), room))
        return true;
    const bool has_room =
        first_in_sight(scene, ray, (float)room, &wide) && wide.object.index == hit.object.index;
    return !has_room || starts_in_a_solid(scene, ray) || blame(self, ray, &hit);
}

// A point of one of its triangles.
static bool look_at_entity(watcher *self, ettin_object entity) {
    ettin_scene *scene = self->bed->scene;
    const ettin_mesh_desc *mesh = ettin_mesh_describe(ettin_entity_mesh(scene, entity));
    if (!mesh->submesh_count) return true;
    ettin_hit triangle = {entity, .submesh = random_below(&self->source, mesh->submesh_count)};
    const ettin_submesh *part = &mesh->submeshes[triangle.submesh];
    if (part->topology != ETTIN_TRIANGLES || part->index_count < 3) return true;
    triangle.triangle = random_below(&self->source, part->index_count / 3);
    vec3d c[3];
    corners_of(scene, &triangle, c);
    const vec3d on_edge =
        vec3d_add_scaled(c[1], vec3d_sub(c[2], c[1]), random_between(&self->source, 0, 1));
    return look_at(self, vec3d_add_scaled(on_edge, vec3d_sub(c[0], on_edge),
                                          random_between(&self->source, 0, 1)));
}

static bool is_left_out(const watcher *self, ettin_object object) {
    ettin_scene *scene = self->bed->scene;
    return !self->accounted_for[object.index] &&
           ettin_object_kind(scene, object) == ETTIN_KIND_ENTITY &&
           ettin_frustum_test_box(self->frustum, ettin_object_world_bounds(scene, object)) !=
               ETTIN_OUTSIDE;
}

static bool look_at_the_left_out(watcher *self) {
    const ettin_scene *scene = self->bed->scene;
    uint32_t count = 0;
    for (ettin_object object = {0}; next_object(scene, &object);)
        count += is_left_out(self, object);
    const uint32_t rays_each = count ? 1 + AIMED_RAYS / count : 0;
    for (ettin_object object = {0}; count && next_object(scene, &object);) {
        if (!is_left_out(self, object)) continue;
        for (uint32_t i = 0; i < rays_each && i < MOST_RAYS_AT_ONE; i++)
            if (!look_at_entity(self, object)) return false;
    }
    return true;
}

// For what is so large that little of it is in view.
static bool look_all_over(watcher *self, double distance) {
    for (int i = 0; i < RAYS_OVER_THE_VIEW; i++) {
        const float x = random_between(&self->source, 0, 1),
                    y = random_between(&self->source, 0, 1);
        const ettin_ray ray = ettin_camera_ray(self->camera, (ettin_vec2){x, y});
        const double far = distance * exp2f(random_between(&self->source, -8, 0));
        if (!look_at(self, vec3d_add_scaled(vec3d_from(ray.origin),
                                            vec3d_normalize(vec3d_from(ray.direction)), far)))
            return false;
    }
    return true;
}

bool judge_by_rays(const testbed *bed, ettin_camera *camera, const ettin_frustum *frustum,
                   const answer *queued, finding *out) {
    watcher self = {bed, camera, frustum, calloc(queued->capacity, sizeof(bool)), .out = out};
    if (!self.accounted_for) return report(out, FAULT_REFUSAL, "out of memory");
    for (uint32_t i = 0; i < queued->count; i++)
        self.accounted_for[queued->hits[i].object.index] = true;
    const bool right = look_at_the_left_out(&self) && look_all_over(&self, bed->world_size);
    free(self.accounted_for);
    return right;
}
