// Casts rays from anywhere in and round the world. One that meets a front face has come through
// open space, whether that is a room or the air over a landscape.
#include "survey.h"

#include "random.h"
#include "sight.h"

#include <ettin/vec3d.h>
#include <stdlib.h>

enum { MOST_RAYS = 1000 * PLACE_COUNT };

static ettin_vec3 random_point_in(ettin_box box, float margin, random_source *source) {
    const float x = random_between(source, box.min.x - margin, box.max.x + margin);
    const float y = random_between(source, box.min.y - margin, box.max.y + margin);
    return (ettin_vec3){x, y, random_between(source, box.min.z - margin, box.max.z + margin)};
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static bool find_places(testbed *bed, survey *result, finding *out) {
    const ettin_box bounds = ettin_scene_bounds(bed->scene);
    random_source source = {1};
    float distances[PLACE_COUNT];
    int count = 0;
    for (int i = 0; i < MOST_RAYS && count < PLACE_COUNT && !ettin_box_is_empty(bounds); i++) {
        const float margin = count % 8 ? bed->world_size / 1000 : bed->world_size / 10;
        const ettin_ray ray = {random_point_in(bounds, margin, &source), random_vec3(&source, 1)};
        ettin_hit hit;
        if (!first_in_sight(bed->scene, ray, 0, &hit)) continue;
        const vec3d way = vec3d_sub(vec3d_from(hit.position), vec3d_from(ray.origin));
        result->places[count] = vec3d_round(
            vec3d_add_scaled(vec3d_from(ray.origin), way, random_between(&source, 0, 0.98F)));
        distances[count++] = hit.distance;
    }
    if (count < PLACE_COUNT)
        return report(out, FAULT_REFUSAL, "%s has too few triangles for rays to find",
                      bed->subject.world_file);
    qsort(distances, PLACE_COUNT, sizeof *distances, compare_floats);
    result->room_size = distances[PLACE_COUNT * 3 / 4];
    return true;
}

bool survey_world(const subject *tested, survey *result, finding *out) {
    testbed bed;
    const bool right = testbed_open(&bed, tested, out) &&
                       testbed_take_step(&bed, &(step){SET_WORLD}, out) &&
                       testbed_expect_ok(&bed, ettin_scene_prepare_frame(bed.scene), out) &&
                       find_places(&bed, result, out);
    testbed_close(&bed, &(finding){0}); // the checks will show its leaks
    return right;
}
