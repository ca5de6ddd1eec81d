// Checking and keeping what surrounds a scene.
#include "scene/environment.h"

#include "base/finite.h"
#include "resource/lifetime.h"
#include "scene/store/store.h"

#include <math.h>

const ettin_environment ettin_clear_day = {
    .ambient = {0.32F, 0.36F, 0.42F, 1},
    .sky_zenith = {0.16F, 0.34F, 0.72F, 1},
    .sky_horizon = {0.66F, 0.76F, 0.88F, 1},
    .sky_ground = {0.30F, 0.31F, 0.32F, 1},
    .fog_color = {0.66F, 0.76F, 0.88F, 1},
};

void ettin_scene_hold_environment(ettin_scene *scene, const ettin_environment *environment) {
    for (int i = 0; i < ETTIN_SKY_FACES; i++) ettin_resource_retain(environment->sky_box[i]);
    for (int i = 0; i < ETTIN_SKY_FACES; i++) ettin_resource_release(scene->environment.sky_box[i]);
    scene->environment = *environment;
}

static const char *sky_box_fault(const ettin_environment *e) {
    for (int i = 0; i < ETTIN_SKY_FACES; i++) {
        if (!e->sky_box[i] != !e->sky_box[0]) return "a sky box needs all six faces";
        if (e->sky_box[i] && !ettin_texture_describe(e->sky_box[i])->pixels)
            return "each face of a sky box needs pixels";
    }
    return ETTIN_IS_FINITE(e->sky_orientation) ? NULL : "the sky's orientation is not finite";
}

static const char *environment_fault(const ettin_environment *e) {
    if (!e || !ETTIN_IS_FINITE(e->ambient) || !ETTIN_IS_FINITE(e->sky_zenith) ||
        !ETTIN_IS_FINITE(e->sky_horizon) || !ETTIN_IS_FINITE(e->sky_ground) ||
        !ETTIN_IS_FINITE(e->fog_color))
        return "the environment is NULL, or has a colour that is not finite";
    if ((unsigned)e->fog_mode > ETTIN_FOG_EXP2 || e->fog_density < 0 ||
        !isfinite(e->fog_density + e->fog_start + e->fog_end))
        return "fog needs a known mode, finite distances and a density of zero or more";
    if (!isfinite(e->exposure) || e->exposure < 0) return "the exposure is negative or not finite";
    if ((unsigned)e->tone_mapping > ETTIN_TONE_CLIP) return "the tone mapping is unknown";
    return sky_box_fault(e);
}

ettin_status ettin_scene_set_environment(ettin_scene *scene, const ettin_environment *environment) {
    ETTIN_TRY(ettin_check_edit(scene));
    const char *fault = environment_fault(environment);
    if (fault) return ettin_fail(scene->root, ETTIN_INVALID, "%s", fault);
    for (int i = 0; i < ETTIN_SKY_FACES; i++)
        ETTIN_TRY(ettin_resource_check_root(scene->root, environment->sky_box[i]));
    ettin_scene_hold_environment(scene, environment);
    return ETTIN_OK;
}

ettin_environment ettin_scene_environment(const ettin_scene *scene) {
    return scene ? scene->environment : (ettin_environment){0};
}
