// A light that turns with the eye, for where the sun does not reach.
#include "headlight.h"

// It is directional, so that it suits a file of any scale. Straight ahead it would only graze the
// floor and both walls of a corridor; from over the left shoulder it gives each its own shade.
static const ettin_vec3 slant = {0.45F, -0.3F, -1};

static bool add(viewer_stage *stage) {
    const ettin_light_desc desc = {.type = ETTIN_LIGHT_DIRECTIONAL, .intensity = 0.4F};
    stage->headlight = ettin_node_create(stage->scene, &(ettin_node_desc){.name = "headlight"});
    const ettin_object light = ettin_light_create(stage->scene, stage->headlight, &desc);
    ettin_object_settings settings = ettin_object_configuration(stage->scene, light);
    settings.casts_shadows = false;
    return ettin_object_configure(stage->scene, light, &settings) == ETTIN_OK;
}

bool headlight_update(viewer_state *viewer) {
    viewer_stage *stage = &viewer->stage;
    const bool exists = ettin_node_exists(stage->scene, stage->headlight);
    if (!viewer->switches.headlight)
        return !exists || ettin_node_destroy(stage->scene, stage->headlight) == ETTIN_OK;
    if (!exists && !add(stage)) return false;

    ettin_camera_view view;
    if (ettin_camera_get_view(viewer_point_of_view(viewer), ETTIN_DEPTH_ZERO_TO_ONE, &view) !=
        ETTIN_OK)
        return false;
    const ettin_quat facing = ettin_quat_look(view.frustum.forward, (ettin_vec3){0});
    const ettin_quat aim = ettin_quat_multiply(facing, ettin_quat_look(slant, (ettin_vec3){0}));
    return ettin_node_set_orientation(stage->scene, stage->headlight, aim) == ETTIN_OK;
}
