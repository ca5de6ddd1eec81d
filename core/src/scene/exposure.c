// Choosing an exposure as a light meter does: by the geometric mean of the light that falls on the
// entities. Each counts by its area, so that a bulb beside its lamp does not darken the room.
#include "base/finite.h"
#include "cull/vec3d.h"
#include "ettin/light.h"
#include "scene/objects/light.h"
#include "scene/store/object_table.h"

#include <float.h>

// Of larger scenes, this many entities are metered, evenly spaced.
enum { MOST_SPOTS = 256 };

// In this much light, a surface that reflects only a quarter of it is white.
#define WASHED_OUT 4.0

typedef struct {
    vec3d center;
    double area, light;
} spot;

static bool shows(const ettin_scene *scene, uint32_t item, ettin_kind kind) {
    const ettin_style_key *key = ettin_style_of(scene, item);
    return scene->objects.records[item].node && key->kind == kind && key->settings.visible;
}

static uint32_t choose_spots(const ettin_scene *scene, spot *spots) {
    const uint32_t step = scene->styles.counts.entities / MOST_SPOTS + 1;
    uint32_t count = 0;
    for (uint32_t item = 1, seen = 0; item < scene->objects.count; item++) {
        if (!shows(scene, item, ETTIN_KIND_ENTITY) || seen++ % step) continue;
        const ettin_box box = ettin_object_true_bounds(scene, item);
        if (ettin_box_is_empty(box) || !ETTIN_IS_FINITE(box)) continue;
        spots[count++] = (spot){box_center(box), box_diagonal(box) * box_diagonal(box)};
    }
    return count;
}

// A lamp in the middle of a room is taken to be a quarter of the diagonal from its walls.
static double light_at(const ettin_light_state *light, const spot *at) {
    const ettin_light_desc *desc = &light->desc;
    const double peak = fmaxf(desc->color.r, fmaxf(desc->color.g, desc->color.b));
    if (desc->type == ETTIN_LIGHT_DIRECTIONAL) return peak * desc->intensity;
    const double distance = vec3d_length(vec3d_sub(vec3d_from(light->position), at->center));
    if (distance - sqrt(at->area) / 2 >= desc->range) return 0;
    return peak * desc->intensity / fmax(distance * distance, at->area / 16);
}

// Of the spots that have any. Zero if none does.
static double mean_light(const spot *spots, uint32_t count) {
    double logarithms = 0, area = 0;
    for (const spot *at = spots; at < spots + count; at++) {
        if (!(at->light > 0 && isfinite(at->light))) continue;
        logarithms += at->area * log(at->light);
        area += at->area;
    }
    return area > 0 ? exp(logarithms / area) : 0;
}

ettin_status ettin_scene_fit_exposure(ettin_scene *scene) {
    ETTIN_TRY(ettin_check_edit(scene));
    ETTIN_TRY(ettin_scene_update(scene));
    spot spots[MOST_SPOTS];
    const uint32_t count = choose_spots(scene, spots);
    for (uint32_t item = 1; item < scene->objects.count; item++) {
        if (!shows(scene, item, ETTIN_KIND_LIGHT)) continue;
        const ettin_light_state light = ettin_light_state_of(scene, item);
        for (uint32_t i = 0; i < count; i++) spots[i].light += light_at(&light, &spots[i]);
    }
    const double light = mean_light(spots, count);
    if (light > WASHED_OUT) scene->environment.exposure = (float)fmax(1 / light, FLT_MIN);
    return ETTIN_OK;
}
