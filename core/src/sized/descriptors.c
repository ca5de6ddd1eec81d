// The exported forms of the calls that take or give one descriptor.
#include "base/host.h"
#include "ettin/ettin.h"
#include "sized/completing.h"

// ---- Those that make or do something: missing fields are zero.

ettin_root *ettin_root_create_sized(const ettin_root_desc *desc, size_t size, uint32_t abi_major,
                                    uint32_t abi_minor) {
    desc = COMPLETED(ettin_root_desc, desc, size);
    if (abi_major == ETTIN_ABI_MAJOR && abi_minor <= ETTIN_ABI_MINOR)
        return ettin_root_create(desc);

    ettin_root *host = ettin_host_create(desc ? desc : &(ettin_root_desc){0}); // for its log
    if (!host) return NULL;
    ettin_fail(host, ETTIN_UNSUPPORTED,
               "this program was built for ABI %u.%u, and ettin %s has ABI %d.%d; run it with the "
               "ettin that built it, or rebuild it with this ettin's headers",
               abi_major, abi_minor, ettin_version(), ETTIN_ABI_MAJOR, ETTIN_ABI_MINOR);
    ettin_host_destroy(host);
    return NULL;
}

ettin_scene *ettin_scene_create_with_sized(ettin_root *root, const ettin_scene_desc *desc,
                                           size_t size) {
    return ettin_scene_create_with(root, COMPLETED(ettin_scene_desc, desc, size));
}

ettin_status ettin_scene_load_sized(ettin_scene *scene, const char *path,
                                    const ettin_load_desc *desc, ettin_node *top, size_t size) {
    return ettin_scene_load(scene, path, COMPLETED(ettin_load_desc, desc, size), top);
}

ettin_texture *ettin_import_texture_sized(ettin_import *import, const void *bytes, size_t size,
                                          const ettin_texture_desc *desc, bool may_shrink,
                                          size_t desc_size) {
    return ettin_import_texture(import, bytes, size, COMPLETED(ettin_texture_desc, desc, desc_size),
                                may_shrink);
}

ettin_prefab *ettin_prefab_load_sized(ettin_root *root, const char *path,
                                      const ettin_prefab_desc *desc, size_t size) {
    return ettin_prefab_load(root, path, COMPLETED(ettin_prefab_desc, desc, size));
}

ettin_node ettin_node_create_sized(ettin_scene *scene, const ettin_node_desc *desc, size_t size) {
    return ettin_node_create(scene, COMPLETED(ettin_node_desc, desc, size));
}

ettin_object ettin_entity_create_skinned_sized(ettin_scene *scene, ettin_node node,
                                               ettin_mesh *mesh, ettin_material *material,
                                               const ettin_skin_desc *skin, size_t size) {
    return ettin_entity_create_skinned(scene, node, mesh, material,
                                       COMPLETED(ettin_skin_desc, skin, size));
}

ettin_object ettin_marker_create_sized(ettin_scene *scene, ettin_node node,
                                       const ettin_marker_desc *desc, size_t size) {
    return ettin_marker_create(scene, node, COMPLETED(ettin_marker_desc, desc, size));
}

ettin_camera *ettin_camera_create_sized(ettin_scene *scene, const char *name,
                                        const ettin_camera_desc *desc, size_t size) {
    return ettin_camera_create(scene, name, COMPLETED(ettin_camera_desc, desc, size));
}

ettin_texture *ettin_texture_create_sized(ettin_root *root, const ettin_texture_desc *desc,
                                          size_t size) {
    return ettin_texture_create(root, COMPLETED(ettin_texture_desc, desc, size));
}

ettin_texture *ettin_texture_load_sized(ettin_root *root, const char *path,
                                        const ettin_texture_desc *desc, size_t size) {
    return ettin_texture_load(root, path, COMPLETED(ettin_texture_desc, desc, size));
}

ettin_texture *ettin_texture_decode_sized(ettin_root *root, const void *bytes, size_t size,
                                          const ettin_texture_desc *desc, size_t desc_size) {
    return ettin_texture_decode(root, bytes, size, COMPLETED(ettin_texture_desc, desc, desc_size));
}

ettin_material *ettin_material_create_sized(ettin_root *root, const ettin_material_desc *desc,
                                            size_t size) {
    return ettin_material_create(root, COMPLETED(ettin_material_desc, desc, size));
}

ettin_status ettin_query_ray_sized(ettin_scene *scene, const ettin_ray_query *query,
                                   ettin_hit *hits, uint32_t capacity, uint32_t *count,
                                   size_t size) {
    return ettin_query_ray(scene, COMPLETED(ettin_ray_query, query, size), hits, capacity, count);
}

ettin_renderer *ettin_renderer_create_sized(ettin_root *root, const ettin_renderer_desc *desc,
                                            size_t size) {
    return ettin_renderer_create(root, COMPLETED(ettin_renderer_desc, desc, size));
}

ettin_status ettin_renderer_draw_view_sized(ettin_renderer *renderer, const ettin_render_view *view,
                                            size_t size) {
    return ettin_renderer_draw_view(renderer, COMPLETED(ettin_render_view, view, size));
}

// ---- Those that edit: missing fields stay as they are, so that to read, change and write back
// loses nothing that newer code has set.

ettin_status ettin_material_edit_sized(ettin_material *material, const ettin_material_desc *desc,
                                       size_t size) {
    return ettin_material_edit(
        material, LAID_OVER(ettin_material_desc, desc, size, *ettin_material_describe(material)));
}

ettin_status ettin_camera_edit_sized(ettin_camera *camera, const ettin_camera_desc *desc,
                                     size_t size) {
    return ettin_camera_edit(
        camera, LAID_OVER(ettin_camera_desc, desc, size, ettin_camera_describe(camera)));
}

ettin_status ettin_object_configure_sized(ettin_scene *scene, ettin_object object,
                                          const ettin_object_settings *settings, size_t size) {
    return ettin_object_configure(scene, object,
                                  LAID_OVER(ettin_object_settings, settings, size,
                                            ettin_object_configuration(scene, object)));
}

ettin_status ettin_animation_set_state_sized(ettin_animation *animation,
                                             const ettin_animation_state *state, size_t size) {
    return ettin_animation_set_state(animation, LAID_OVER(ettin_animation_state, state, size,
                                                          ettin_animation_get_state(animation)));
}

ettin_status ettin_scene_set_environment_sized(ettin_scene *scene,
                                               const ettin_environment *environment, size_t size) {
    return ettin_scene_set_environment(
        scene, LAID_OVER(ettin_environment, environment, size, ettin_scene_environment(scene)));
}

// ---- Those that return one: the caller gets as much as it has room for.

void ettin_camera_describe_sized(const ettin_camera *camera, ettin_camera_desc *result,
                                 size_t size) {
    const ettin_camera_desc whole = ettin_camera_describe(camera);
    ettin_hand_back(result, size, &whole, sizeof whole);
}

void ettin_object_configuration_sized(const ettin_scene *scene, ettin_object object,
                                      ettin_object_settings *result, size_t size) {
    const ettin_object_settings whole = ettin_object_configuration(scene, object);
    ettin_hand_back(result, size, &whole, sizeof whole);
}

void ettin_animation_get_state_sized(const ettin_animation *animation,
                                     ettin_animation_state *result, size_t size) {
    const ettin_animation_state whole = ettin_animation_get_state(animation);
    ettin_hand_back(result, size, &whole, sizeof whole);
}

void ettin_entity_skin_sized(const ettin_scene *scene, ettin_object entity, ettin_skin_desc *result,
                             size_t size) {
    const ettin_skin_desc whole = ettin_entity_skin(scene, entity);
    ettin_hand_back(result, size, &whole, sizeof whole);
}

void ettin_prefab_environment_sized(const ettin_prefab *prefab, ettin_environment *result,
                                    size_t size) {
    const ettin_environment whole = ettin_prefab_environment(prefab);
    ettin_hand_back(result, size, &whole, sizeof whole);
}

void ettin_scene_environment_sized(const ettin_scene *scene, ettin_environment *result,
                                   size_t size) {
    const ettin_environment whole = ettin_scene_environment(scene);
    ettin_hand_back(result, size, &whole, sizeof whole);
}
