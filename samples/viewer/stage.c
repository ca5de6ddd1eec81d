// What is on show: a scene made from a file or a sample, and the viewer's cameras in it.
#include "stage.h"

#include "clay.h"
#include "framing.h"
#include "playback.h"
#include "roaming.h"
#include "stopwatch.h"

#include <stdio.h>
#include <string.h>

// Static geometry keeps what it merged, so its regions would count twice.
static ettin_scene_counts count_before_merging(ettin_scene *scene) {
    ettin_scene_counts counts = ettin_scene_count(scene);
    const ettin_static_geometry *geometry = NULL;
    while ((geometry = ettin_scene_next_static_geometry(scene, geometry))) {
        const ettin_scene_counts regions = ettin_static_geometry_count(geometry);
        counts.nodes -= regions.nodes;
        counts.entities -= regions.entities;
        counts.triangles -= regions.triangles;
    }
    return counts;
}

static bool is_same_color(ettin_color a, ettin_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

// What a file leaves as a new scene has it gives way to the viewer's own daylight.
static ettin_status set_surroundings(ettin_scene *scene, const ettin_prefab *prefab) {
    const ettin_environment usual = ettin_scene_environment(scene);
    ettin_environment given = prefab ? ettin_prefab_environment(prefab) : usual;
    if (is_same_color(given.ambient, usual.ambient)) given.ambient = rgb(0x76828f);
    if (is_same_color(given.sky_zenith, usual.sky_zenith)) {
        given.sky_zenith = rgb(0x4a86d4);
        given.sky_horizon = rgb(0xcfdeee);
        given.sky_ground = rgb(0x4a5568);
    }
    return ettin_scene_set_environment(scene, &given);
}

// The first cull also works out how occluders join, which is part of loading and not of a frame.
static bool add_cameras(viewer_stage *stage) {
    stage->camera = ettin_camera_create(stage->scene, NULL, NULL);
    stage->observer = ettin_camera_create(stage->scene, NULL, NULL);
    return stage->camera && stage->observer && ettin_camera_cull(stage->camera);
}

ettin_camera *stage_own_camera(const viewer_stage *stage, uint32_t index) {
    ettin_camera *camera = ettin_scene_next_camera(stage->scene, NULL);
    while (index-- > 0) camera = ettin_scene_next_camera(stage->scene, camera);
    return camera;
}

static uint32_t count_cameras(const ettin_scene *scene) {
    uint32_t count = 0;
    for (ettin_camera *camera = NULL; (camera = ettin_scene_next_camera(scene, camera));) count++;
    return count;
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool add_file(viewer_stage *stage, const ettin_prefab *prefab, bool z_is_up) {
    // Parts that are equal make an exact right angle, as a sine and a cosine might not.
    const ettin_node_desc upright = {.orientation = {z_is_up ? -1 : 0, 0, 0, 1}};
    const ettin_node stand = ettin_node_create(stage->scene, &upright);
    if (!stand.generation || !ettin_prefab_instantiate(stage->scene, prefab, stand).generation)
        return false;
    stage->loaded = count_before_merging(stage->scene);
    stage->loaded.nodes -= 2; // the stand, and the one that the file was loaded under
    return true;
}

bool stage_open_prefab(viewer_stage *stage, ettin_root *root, const char *manager,
                       const ettin_prefab *prefab, bool z_is_up) {
    ettin_scene *scene = stage->scene = ettin_scene_create(root, manager);
    if (!scene || set_surroundings(scene, prefab) != ETTIN_OK ||
        (prefab && !add_file(stage, prefab, z_is_up)))
        return false;

    stage->own_camera_count = count_cameras(scene);
    stage->kit = (sample_kit){.root = root, .scene = scene};
    if (stage->loaded.lights == 0)
        add_sun(scene, (ettin_vec3){0.68F, -0.52F, -0.52F}, 0xfff0d8, 1.1F);

    return clay_paint(&stage->kit) == ETTIN_OK && playback_choose(scene, NULL) == ETTIN_OK &&
           add_cameras(stage);
}

bool stage_open_sample(viewer_stage *stage, ettin_root *root, const char *manager,
                       const sample *script) {
    const double start = now_ms();
    snprintf(stage->title, sizeof stage->title, "%s", script->name);
    stage->script = *script;
    stage->scene = ettin_scene_create(root, manager);
    if (!stage->scene) return false;
    stage->kit = (sample_kit){.root = root, .scene = stage->scene};
    stage->script_state = ettin_allocate(root, 1, script->state_size);
    if (!stage->script_state) return false;

    script->build(&stage->kit, stage->script_state);
    stage->loaded = count_before_merging(stage->scene);
    const bool is_ready = add_cameras(stage);
    stage->load_ms = now_ms() - start;
    return is_ready;
}

void stage_close(viewer_stage *stage) {
    if (!stage->scene) return;
    if (stage->script.close && stage->script_state) stage->script.close(stage->script_state);
    ettin_free(ettin_scene_root(stage->scene), stage->script_state);
    ettin_scene_destroy(stage->scene);
    kit_release(&stage->kit);
}

camera_pilot stage_home(viewer_stage *stage, float aspect) {
    if (!stage->script.build) roaming_centre(stage);
    const scene_framing framing = framing_find(stage->scene, aspect);
    stage->bounds = framing.bounds;
    if (stage->script.build) return pilot_looking(stage->script.eye, stage->script.target);
    return framing.pilot;
}

static float stage_size(const viewer_stage *stage) {
    return distance(stage->bounds.min, stage->bounds.max);
}

ettin_lens stage_lens(const viewer_stage *stage, const camera_pilot *pilot) {
    const ettin_filter drawn = {.visible_only = true};
    ettin_hit nearest = {0};
    uint32_t count = 0;
    ettin_query_nearest(stage->scene, pilot->eye, 0, &drawn, &nearest, 1, &count);

    // The eye may be inside something's bounds, and then only the scene's size is a guide.
    const float least =
        clamp(stage_size(stage) * 1e-4F, pilot->reach * 1e-4F, pilot->reach * 0.01F);
    return (ettin_lens){.fov_y = PILOT_FOV_Y, .near_clip = fmaxf(least, nearest.distance / 4)};
}

float stage_shadow_distance(const viewer_stage *stage, const camera_pilot *pilot) {
    // Indoors, all that lay past the shadows' end would be sunlit, so they are given none.
    const ettin_box with_eye = ettin_box_merge(stage->bounds, (ettin_box){pilot->eye, pilot->eye});
    if (!stage->script.build && distance(with_eye.min, with_eye.max) <= stage_size(stage)) return 0;

    const float size = stage_size(stage);
    const float farthest = distance(pilot->eye, box_center(stage->bounds)) + size * 0.6F;
    const float least = stage->script.build ? stage->script.shadow_distance : size / 4;
    return fminf(farthest, fmaxf(least, pilot->reach * 2));
}
