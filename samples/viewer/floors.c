// A level's floors: where a person could stand, and how tall they make one out to be.
#include "floors.h"

#include "framing.h"
#include "vectors.h"

#include <stdlib.h>

// In metres.
static const float usual_eye = 1.7F, lowest_house = 2, tallest_house = 100, smallest_yard = 10;
// Between a home, where the eye is two thirds of the way up, and a game's halls.
static const float share_of_headroom = 0.35F;

ettin_hit floors_cast(ettin_scene *scene, ettin_vec3 from, ettin_vec3 way, float radius) {
    const ettin_ray_query query = {
        {from, way}, .triangles = true, .filter = SOLID_THINGS, .radius = radius};
    ettin_hit hit;
    uint32_t count = 0;
    ettin_query_ray(scene, &query, &hit, 1, &count);
    return count ? hit : (ettin_hit){.distance = INFINITY};
}

static const ettin_mesh_desc *mesh_of(const ettin_scene *scene, ettin_object entity) {
    return ettin_mesh_describe(ettin_entity_mesh(scene, entity));
}

// Finds a point just over the middle of a triangle. False unless its front faces up.
static bool is_floor(ettin_scene *scene, ettin_hit triangle, ettin_vec3 *over) {
    const ettin_submesh *part = &mesh_of(scene, triangle.object)->submeshes[triangle.submesh];
    const ettin_transform world =
        ettin_node_world_transform(scene, ettin_object_node(scene, triangle.object));
    ettin_vec3 corners[3];
    for (uint32_t i = 0; i < 3; i++)
        corners[i] =
            ettin_transform_point(world, part->positions[part->indices[3 * triangle.triangle + i]]);

    const ettin_vec3 a = difference(corners[1], corners[0]), b = difference(corners[2], corners[0]);
    const ettin_vec3 normal = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    *over = add_scaled(add_scaled(corners[0], a, 1.0F / 3), b, 1.0F / 3);
    over->y += sqrtf(length(normal)) / 1000;
    return (ettin_transform_is_mirrored(world) ? -normal.y : normal.y) > 0.7F * length(normal);
}

bool floors_include(ettin_scene *scene, ettin_hit hit) {
    ettin_vec3 over;
    return isfinite(hit.distance) && is_floor(scene, hit, &over);
}

static int compare_headrooms(const void *a, const void *b) {
    const float left = ((const floor_spot *)a)->headroom, right = ((const floor_spot *)b)->headroom;
    return (left > right) - (left < right);
}

// Samples go by triangle and not by area, since the detail is where people walk, and not on the sky
// box or the plain around it.
void floors_survey(floor_survey *survey, ettin_scene *scene) {
    const uint64_t stride = ettin_scene_count(scene).triangles / MAX_FLOOR_SPOTS + 1;
    uint64_t next = 0;
    survey->count = 0;
    for (ettin_object o = {0}; (o = next_entity(scene, o)).generation;) {
        if (!box_has_corners(ettin_object_world_bounds(scene, o))) continue;
        const ettin_mesh_desc *mesh = mesh_of(scene, o);
        for (uint32_t part = 0; part < mesh->submesh_count; part++) {
            const uint32_t triangles = mesh->submeshes[part].index_count / 3;
            for (; next < triangles; next += stride) {
                const ettin_hit triangle = {o, .submesh = part, .triangle = (uint32_t)next};
                ettin_vec3 over;
                if (survey->count < MAX_FLOOR_SPOTS && is_floor(scene, triangle, &over))
                    survey->spots[survey->count++] =
                        (floor_spot){over, floors_cast(scene, over, UPWARDS, 0).distance};
            }
            next -= triangles;
        }
    }
    qsort(survey->spots, survey->count, sizeof(floor_spot), compare_headrooms);
}

float floors_eye_height(const floor_survey *survey, ettin_box bounds) {
    const ettin_vec3 size = difference(bounds.max, bounds.min);
    if (size.y >= lowest_house && size.y <= tallest_house) return usual_eye;

    uint32_t indoors = 0;
    while (indoors < survey->count && isfinite(survey->spots[indoors].headroom)) indoors++;
    const float typical = indoors ? survey->spots[indoors / 2].headroom : 0;
    return typical > 0 ? share_of_headroom * typical
                       : usual_eye * fminf(1, length(size) / smallest_yard);
}

// As a ledge or a pipe would not, the floor goes on to every side.
static bool has_room(ettin_scene *scene, floor_spot spot, float height) {
    static const ettin_vec3 sides[] = {{1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}};
    if (spot.headroom < 1.2F * height) return false;
    for (uint32_t i = 0; i < COUNT_OF(sides); i++) {
        const float drop =
            floors_cast(scene, add_scaled(spot.point, sides[i], height), DOWNWARDS, 0).distance;
        if (fabsf(drop - height) > height / 4) return false;
    }
    return true;
}

bool floors_find_room(const floor_survey *survey, ettin_scene *scene, float height,
                      ettin_vec3 *point) {
    const ettin_vec3 wanted = *point;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < survey->count; i++) {
        const floor_spot spot = survey->spots[i];
        if (distance(spot.point, wanted) >= nearest || !has_room(scene, spot, height)) continue;
        nearest = distance(spot.point, wanted);
        *point = spot.point;
    }
    return isfinite(nearest);
}
