// Occluders: objects that are only a shape to occlude with.
#include "base/block.h"
#include "scene/store/copying.h"
#include "scene/store/object_table.h"
#include "scene/store/occluders.h"
#include "scene/update/update.h"

static void destroy_detail(ettin_scene *scene, ettin_detail *detail) {
    ettin_free(scene->root, ((ettin_occluder_detail *)detail)->model);
    ettin_free(scene->root, detail);
}

static ettin_status copy_occluder(const ettin_copying *copying, uint32_t item, ettin_node node,
                                  ettin_object *copy);

static const ettin_detail_class occluder_class = {NULL, destroy_detail, .copy = copy_occluder};

static ettin_polygon pack_polygon(ettin_block *block, ettin_polygon polygon) {
    polygon.corners = ETTIN_BLOCK_COPY(block, polygon.corners, polygon.corner_count);
    return polygon;
}

static ettin_occluder_detail *pack_detail(ettin_block *block, const ettin_occluder_shape *given) {
    ettin_occluder_detail *occluder = ettin_block_take(block, 1, sizeof *occluder);
    ettin_polygon *holes = ettin_block_take(block, given->polygon.hole_count, sizeof *holes);
    ettin_occluder_shape shape = *given;
    shape.polygon.outline = pack_polygon(block, given->polygon.outline);
    shape.polygon.holes = given->polygon.hole_count ? holes : NULL;
    for (uint32_t i = 0; i < given->polygon.hole_count; i++) {
        const ettin_polygon hole = pack_polygon(block, given->polygon.holes[i]);
        if (holes) holes[i] = hole;
    }
    if (occluder) *occluder = (ettin_occluder_detail){{&occluder_class}, NULL, shape};
    return occluder;
}

static ettin_status make_object(ettin_scene *scene, ettin_node node,
                                const ettin_occluder_shape *shape, ettin_occluder_model *model,
                                ettin_object *object) {
    ettin_block block = {0};
    pack_detail(&block, shape);
    ETTIN_TRY(ettin_block_open(scene->root, &block));
    ettin_occluder_detail *occluder = pack_detail(&block, shape);
    occluder->model = model;

    const ettin_style_key key = ettin_style_key_default(ETTIN_KIND_OCCLUDER);
    const ettin_status status = ettin_object_make(scene, node, &key, &occluder->detail, object);
    if (status != ETTIN_OK) ettin_free(scene->root, occluder);
    return status;
}

static ettin_object create_occluder(ettin_scene *scene, ettin_node node,
                                    const ettin_occluder_shape *shape) {
    ettin_occluder_model *model = NULL;
    ettin_object object = {0};
    if (ettin_occluder_model_from_shape(scene->root, shape, &model) == ETTIN_OK &&
        make_object(scene, node, shape, model, &object) != ETTIN_OK)
        ettin_free(scene->root, model);
    return object;
}

static ettin_status copy_occluder(const ettin_copying *copying, uint32_t item, ettin_node node,
                                  ettin_object *copy) {
    ettin_occluder_shape shape;
    ETTIN_TRY(
        ettin_occluder_describe(copying->from, ettin_object_handle(copying->from, item), &shape));
    *copy = create_occluder(copying->to, node, &shape);
    return copy->generation ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

ettin_object ettin_occluder_create(ettin_scene *scene, ettin_node node,
                                   const ettin_occluder_desc *desc) {
    if (ettin_check_edit(scene) != ETTIN_OK) return (ettin_object){0};
    if (desc) return create_occluder(scene, node, &(ettin_occluder_shape){.polygon = *desc});
    ettin_fail(scene->root, ETTIN_INVALID, "the occluder's description is NULL");
    return (ettin_object){0};
}

ettin_object ettin_occluder_create_box(ettin_scene *scene, ettin_node node, ettin_box box) {
    if (ettin_check_edit(scene) != ETTIN_OK) return (ettin_object){0};
    return create_occluder(scene, node, &(ettin_occluder_shape){.is_box = true, .box = box});
}

ettin_status ettin_occluder_describe(const ettin_scene *scene, ettin_object occluder,
                                     ettin_occluder_shape *shape) {
    ETTIN_TRY(ettin_check_object(scene, occluder, ETTIN_KIND_OCCLUDER));
    if (!shape) return ettin_fail(scene->root, ETTIN_INVALID, "the occluder's shape is NULL");
    const ettin_occluder_detail *detail = ettin_detail_of(scene, occluder.index);
    *shape = detail->shape;
    return ETTIN_OK;
}

ettin_status ettin_scene_describe_occluders(ettin_scene *scene, ettin_polygon_visitor *visit,
                                            void *user) {
    ETTIN_TRY(ettin_scene_prepare_cull(scene));
    if (!visit) return ettin_fail(scene->root, ETTIN_INVALID, "the polygon visitor is NULL");
    for (uint32_t item = 1; item < scene->objects.count; item++) {
        if (!ettin_occluder_set_holds(scene->occluders, item)) continue;
        ettin_occluder occluder;
        ETTIN_TRY(ettin_object_occluder(scene, item, 0, &occluder));
        ettin_callback_enter(scene->root);
        if (occluder.model) ettin_occluder_list_faces(&occluder, visit, user);
        ettin_callback_leave(scene->root);
    }
    return ETTIN_OK;
}
