// An object's bounds in the world.
#include "base/finite.h"
#include "resource/resources.h"
#include "scene/store/morph_weights.h"
#include "scene/store/object_table.h"

#include <math.h>

ettin_box ettin_object_true_bounds(const ettin_scene *scene, uint32_t item) {
    const uint32_t node = scene->objects.records[item].node;
    const ettin_transform *world = &scene->nodes.frames[node].world;
    if (!node || !ETTIN_IS_FINITE(*world)) return ettin_box_empty();

    const ettin_detail *detail = ettin_detail_of(scene, item);
    const ettin_mesh *mesh = ettin_style_of(scene, item)->mesh;
    if (detail && detail->class->measure) return detail->class->measure(scene, item, world);
    if (!mesh) return ettin_box_empty();
    const ettin_morph_weights own = ettin_own_weights(scene, item);
    return ettin_transform_box(*world, own.count ? ettin_morphed_bounds(mesh->contents, own)
                                                 : mesh->contents->bounds);
}

// In doubt an object is visible, so a side that came out as NaN goes to `otherwise`.
static float limit(float value, float otherwise) {
    if (fabsf(value) <= ETTIN_UNBOUNDED) return value;
    return isnan(value) ? otherwise : copysignf(ETTIN_UNBOUNDED, value);
}

static ettin_vec3 limit_corner(ettin_vec3 v, float otherwise) {
    return (ettin_vec3){limit(v.x, otherwise), limit(v.y, otherwise), limit(v.z, otherwise)};
}

static ettin_box limit_box(ettin_box box) {
    return (ettin_box){limit_corner(box.min, -ETTIN_UNBOUNDED),
                       limit_corner(box.max, ETTIN_UNBOUNDED)};
}

ettin_box ettin_object_measure(const ettin_scene *scene, uint32_t item) {
    return limit_box(ettin_object_true_bounds(scene, item));
}

ettin_box ettin_object_measure_submesh(const ettin_scene *scene, uint32_t item, uint32_t submesh) {
    const ettin_mesh *mesh = ettin_style_of(scene, item)->mesh;
    const ettin_submesh_extent *extent = mesh ? ettin_mesh_submesh_extent(mesh, submesh) : NULL;
    if (!extent) return ettin_object_measure(scene, item);
    const ettin_detail *detail = ettin_detail_of(scene, item);
    ettin_transform world = scene->nodes.frames[scene->objects.records[item].node].world;
    if (detail && detail->class->place_joint)
        world = detail->class->place_joint(scene, item, extent->main_joint, &world);
    return limit_box(ettin_transform_box(world, extent->bounds));
}
