// Objects of a program's own kinds.
#include "scene/store/object_table.h"

#include <math.h>

typedef struct {
    ettin_detail detail;
    const ettin_custom_type *type;
    ettin_box bounds;
    uint32_t item;
} custom;

static ettin_box measure(const ettin_scene *scene, uint32_t item, const ettin_transform *world) {
    const custom *self = ettin_detail_of(scene, item);
    const ettin_mesh *mesh = ettin_style_of(scene, item)->mesh;
    ettin_box bounds = self->bounds;
    if (mesh) {
        const ettin_box drawn = *ettin_mesh_describe(mesh)->bounds;
        bounds = ettin_box_is_empty(bounds) ? drawn : ettin_box_merge(bounds, drawn);
    }
    return ettin_transform_box(*world, bounds);
}

static void destroy(ettin_scene *scene, ettin_detail *detail) {
    custom *self = (custom *)detail;
    if (self->type->release) {
        ettin_callback_enter(scene->root);
        self->type->release(ettin_labels_user_data(&scene->objects.labels, self->item));
        ettin_callback_leave(scene->root);
    }
    ettin_free(scene->root, self);
}

static const ettin_detail_class custom_class = {measure, destroy};

static ettin_status check_bounds(ettin_scene *scene, ettin_box b) {
    if (isunordered(b.min.x, b.max.x) || isunordered(b.min.y, b.max.y) ||
        isunordered(b.min.z, b.max.z))
        return ettin_fail(scene->root, ETTIN_INVALID, "a custom object's bounds hold NaN");
    return ETTIN_OK;
}

static ettin_status create(ettin_scene *scene, ettin_node node, const ettin_custom_type *type,
                           ettin_box bounds, ettin_object *object) {
    ETTIN_TRY(ettin_check_edit(scene));
    if (!type) return ettin_fail(scene->root, ETTIN_INVALID, "a custom object needs a type");
    ETTIN_TRY(check_bounds(scene, bounds));
    // Room for the user data comes first: undoing the object later would run its `release`.
    ETTIN_TRY(ettin_labels_reserve(scene->root, &scene->objects.labels, scene->objects.count));
    custom *self = ettin_allocate(scene->root, 1, sizeof *self);
    if (!self) return ETTIN_OUT_OF_MEMORY;

    ettin_style_key key = ettin_style_key_default(ETTIN_KIND_CUSTOM);
    key.custom_type = type;
    const ettin_status status = ettin_object_make(scene, node, &key, &self->detail, object);
    *self = (custom){{&custom_class}, type, bounds, object->index};
    if (status != ETTIN_OK) ettin_free(scene->root, self);
    return status;
}

ettin_object ettin_custom_create(ettin_scene *scene, ettin_node node, const ettin_custom_type *type,
                                 ettin_box bounds, void *user_data) {
    ettin_object object = {0};
    if (create(scene, node, type, bounds, &object) == ETTIN_OK)
        ettin_object_set_user_data(scene, object, user_data);
    return object;
}

ettin_status ettin_custom_set_bounds(ettin_scene *scene, ettin_object object, ettin_box bounds) {
    ETTIN_TRY(ettin_check_object_edit(scene, object, ETTIN_KIND_CUSTOM));
    ETTIN_TRY(check_bounds(scene, bounds));
    custom *self = ettin_detail_of(scene, object.index);
    self->bounds = bounds;
    ettin_object_touch(scene, object.index);
    return ETTIN_OK;
}

ettin_status ettin_custom_set_mesh(ettin_scene *scene, ettin_object object, ettin_mesh *mesh,
                                   ettin_material *material) {
    ETTIN_TRY(ettin_check_object_edit(scene, object, ETTIN_KIND_CUSTOM));
    ettin_style_key key = *ettin_style_of(scene, object.index);
    key.mesh = mesh;
    key.material = material;
    return ettin_object_restyle(scene, object.index, &key);
}

const ettin_custom_type *ettin_custom_type_of(const ettin_scene *scene, ettin_object object) {
    if (ettin_check_object(scene, object, ETTIN_KIND_CUSTOM) != ETTIN_OK) return NULL;
    return ettin_style_of(scene, object.index)->custom_type;
}
