// Doing ahead of time what a level's first frames would otherwise have to. All of it is kept with
// the meshes, so every instance has it.
#include "root/level.h"

#include "ettin/ettin.h"
#include "resource/mesh_ray.h"
#include "scene/store/store.h"

ettin_status ettin_level_prepare(ettin_scene *scene,
                                 ettin_status (*report)(void *context, float done), void *context) {
    ETTIN_TRY(report(context, 0));
    ETTIN_TRY(ettin_scene_split_meshes(scene, (ettin_node){0}));
    ETTIN_TRY(report(context, 0.25F));
    ETTIN_TRY(ettin_scene_make_occluders(scene, (ettin_node){0}));
    const ettin_styles *styles = &scene->styles;
    for (uint32_t style = 1; style < styles->count; style++) {
        const ettin_style_key *key = &styles->styles[style].key;
        ETTIN_TRY(report(context, 0.5F + 0.5F * (float)style / (float)styles->count));
        if (key->mesh && !key->skinned) ETTIN_TRY(ettin_mesh_prepare_rays(key->mesh));
    }
    return ETTIN_OK;
}
