// Objects of a program's own kinds.
#include "scene/objects/custom.h"

#include "scene/store/copying.h"
#include "scene/store/object_table.h"

#include <math.h>

typedef struct {
    ettin_detail detail;
    const ettin_custom_type *type;
    ettin_box bounds;
    uint32_t item;
    atomic_uint *_Atomic sharers; // of its user data, with its copies; NULL until it has one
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

// Returns whether it was the last to have that user data.
static bool stop_sharing(ettin_root *root, custom *self) {
    atomic_uint *sharers = atomic_exchange(&self->sharers, NULL);
    if (sharers && atomic_fetch_sub(sharers, 1) > 1) return false;
    ettin_free(root, sharers);
    return true;
}

void ettin_custom_stop_sharing(ettin_scene *scene, uint32_t item) {
    stop_sharing(scene->root, ettin_detail_of(scene, item));
}

static void destroy(ettin_scene *scene, ettin_detail *detail) {
    custom *self = (custom *)detail;
    if (stop_sharing(scene->root, self) && self->type->release) {
        ettin_callback_enter(scene->root);
        self->type->release(ettin_labels_user_data(&scene->objects.labels, self->item));
        ettin_callback_leave(scene->root);
    }
    ettin_free(scene->root, self);
}

// Threads that copy it at once may each make a count, and all use the first.
static atomic_uint *share(ettin_root *root, custom *original) {
    atomic_uint *sharers = atomic_load(&original->sharers);
    atomic_uint *made = sharers ? NULL : ettin_allocate(root, 1, sizeof *made);
    if (made) atomic_init(made, 1);
    if (made && atomic_compare_exchange_strong(&original->sharers, &sharers, made))
        sharers = made;
    else
        ettin_free(root, made);
    if (sharers) atomic_fetch_add(sharers, 1);
    return sharers;
}

static ettin_status copy_custom(const ettin_copying *copying, uint32_t item, ettin_node node,
                                ettin_object *copy) {
    ettin_scene *to = copying->to;
    custom *original = ettin_detail_of(copying->from, item);
    custom *self = ettin_allocate(to->root, 1, sizeof *self);
    atomic_uint *sharers = self ? share(to->root, original) : NULL;
    if (!sharers) {
        ettin_free(to->root, self);
        return ETTIN_OUT_OF_MEMORY;
    }
    *self = (custom){original->detail, original->type, original->bounds, 0, sharers};
    ETTIN_TRY(ettin_copying_make(copying, item, node, &self->detail, copy));
    self->item = copy->index;
    return ETTIN_OK;
}

static const ettin_detail_class custom_class = {measure, destroy, .copy = copy_custom};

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
        ettin_labels_set_user_data(scene->root, &scene->objects.labels, object.index, user_data);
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
