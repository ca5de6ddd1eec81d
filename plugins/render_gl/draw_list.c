// Gathers the instances of entities, skins and billboard sets.
#include "draw_list.h"

#include "vectors.h"

typedef struct {
    ettin_root *root;
    gl_draw_list *list;
    const ettin_queue *queue;
    const ettin_frustum *viewer;
} builder;

static ettin_status reserve(const builder *build, uint32_t count) {
    gl_draw_list *list = build->list;
    TRY(ETTIN_RESERVE(build->root, list->draws, list->draw_capacity, list->draw_count + 1));
    TRY(ETTIN_RESERVE(build->root, list->unsorted, list->unsorted_capacity, count));
    TRY(ETTIN_RESERVE(build->root, list->unsorted_tints, list->unsorted_tint_capacity, count));
    return ETTIN_RESERVE(build->root, list->instances, list->instance_capacity,
                         (size_t)list->instance_count + count);
}

// Its instances have been written after the list's last.
static void add_draw(gl_draw_list *list, gl_draw draw) {
    if (!draw.instance_count) return;
    draw.first_instance = list->instance_count;
    list->draws[list->draw_count++] = draw;
    list->instance_count += draw.instance_count;
}

// Reads them into `unsorted_tints`. A shadow map has no use for them.
static bool has_tints(const builder *build, const ettin_batch *batch) {
    return build->viewer && ettin_queue_tints(build->queue, batch, build->list->unsorted_tints);
}

static ettin_color tint_as_drawn(const ettin_batch *batch, ettin_color tint) {
    if (!batch->transparent) tint.a = 1;
    return tint;
}

// `order` is NULL where the instances have not been sorted.
static ettin_status add_tints(const builder *build, gl_draw *draw, const uint32_t *order) {
    gl_draw_list *list = build->list;
    TRY(ETTIN_RESERVE(build->root, list->tints, list->tint_capacity,
                      (size_t)list->tint_count + draw->instance_count));
    draw->first_tint = list->tint_count;
    for (uint32_t i = 0; i < draw->instance_count; i++)
        list->tints[list->tint_count++] =
            tint_as_drawn(draw->batch, list->unsorted_tints[order ? order[i] : i]);
    return ETTIN_OK;
}

static bool morphs(const ettin_batch *batch) {
    const ettin_mesh_desc *mesh = ettin_mesh_describe(batch->mesh);
    return mesh->morph_count && batch->submesh < mesh->submesh_count &&
           mesh->submeshes[batch->submesh].morphs;
}

// The draw's instances must be in the order of the batch's items.
static ettin_status add_morphs(const builder *build, gl_draw *draw, const ettin_batch *ordered) {
    draw->first_morph = build->list->morphs.count;
    return gl_morph_list_add(build->root, &build->list->morphs, build->queue, ordered);
}

static float depth_of(const ettin_frustum *viewer, ettin_vec3 point) {
    return glms_vec3_dot(glms_vec3_sub(to_glm(point), to_glm(viewer->eye)),
                         to_glm(viewer->forward));
}

static const uint32_t *copy_sorted(gl_draw_list *list, uint32_t count) {
    const uint32_t *order = gl_sorter_sort(&list->sorter, count);
    gl_instance *instances = list->instances + list->instance_count;
    for (uint32_t i = 0; i < count; i++) instances[i] = list->unsorted[order[i]];
    return order;
}

// Roughly, so that hidden pixels fail the depth test before they are shaded: two steps each time
// that the depth doubles.
static const uint32_t *copy_near_to_far(const builder *build, uint32_t count) {
    gl_draw_list *list = build->list;
    for (uint32_t i = 0; i < count; i++) {
        const ettin_transform *world = &list->unsorted[i].world;
        const ettin_vec3 origin = {world->rows[0][3], world->rows[1][3], world->rows[2][3]};
        const float depth = fabsf(depth_of(build->viewer, origin));
        list->sorter.entries[i] = (ettin_keyed){ettin_sortable(depth) >> 22, i};
    }
    return copy_sorted(list, count);
}

static ettin_status add_entities(const builder *build, const ettin_batch *batch,
                                 const ettin_batch *ordered) {
    gl_draw_list *list = build->list;
    TRY(reserve(build, batch->count));
    const bool morphed = morphs(batch);
    const bool by_depth = build->viewer && !batch->transparent && batch->count > 1 && !morphed;
    gl_instance *instances = by_depth ? list->unsorted : list->instances + list->instance_count;
    const uint32_t count = ettin_queue_transforms(build->queue, ordered, &instances->world);
    gl_draw draw = {batch, batch->material, .instance_count = count, has_tints(build, ordered)};
    const uint32_t *order = by_depth ? copy_near_to_far(build, count) : NULL;
    if (draw.tinted) TRY(add_tints(build, &draw, order));
    if (morphed) TRY(add_morphs(build, &draw, ordered));
    add_draw(list, draw);
    return ETTIN_OK;
}

// False if it has been destroyed or detached since the cull.
static bool find_item(const builder *build, uint32_t item, ettin_object *object, ettin_node *node) {
    *object = ettin_queue_object(build->queue, item);
    if (!object->generation) return false;
    *node = ettin_object_node(build->queue->scene, *object);
    return node->generation != 0;
}

static ettin_status add_skins(const builder *build, const ettin_batch *batch,
                              const ettin_batch *ordered) {
    gl_draw_list *list = build->list;
    ettin_scene *scene = build->queue->scene;
    TRY(reserve(build, batch->count));
    gl_draw draw = {batch, batch->material, .tinted = has_tints(build, ordered)};
    for (uint32_t i = 0; i < batch->count; i++) {
        ettin_object entity;
        ettin_node node;
        if (!find_item(build, ordered->items[i], &entity, &node)) continue;
        const uint32_t first = list->joint_count;
        const uint32_t count = ettin_entity_joint_transforms(scene, entity, NULL, 0);
        TRY(ETTIN_RESERVE(build->root, list->joints, list->joint_capacity, (size_t)first + count));
        ettin_entity_joint_transforms(scene, entity, list->joints + first, count);
        list->joint_count += count;
        list->instances[list->instance_count + draw.instance_count++] =
            (gl_instance){.first_joint = (float)first};
    }
    if (draw.tinted) TRY(add_tints(build, &draw, NULL));
    if (morphs(batch)) TRY(add_morphs(build, &draw, ordered));
    add_draw(list, draw);
    return ETTIN_OK;
}

static float longest_axis(const ettin_transform *world) {
    float longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const vec3s along = {{world->rows[0][axis], world->rows[1][axis], world->rows[2][axis]}};
        longest = fmaxf(longest, glms_vec3_norm(along));
    }
    return longest;
}

static void place_billboards(const ettin_billboard_set_desc *set, const ettin_transform *world,
                             ettin_color tint, gl_instance *instances) {
    const float scale = longest_axis(world);
    for (uint32_t i = 0; i < set->count; i++) {
        const ettin_billboard *billboard = &set->billboards[i];
        const ettin_color c = billboard->color;
        instances[i] =
            (gl_instance){.billboard = {
                              .center = ettin_transform_point(*world, billboard->position),
                              .rotation = billboard->rotation,
                              .size = {billboard->size.x * scale, billboard->size.y * scale},
                              .color = {c.r * tint.r, c.g * tint.g, c.b * tint.b, c.a * tint.a},
                          }};
    }
}

static ettin_status copy_far_to_near(const builder *build, uint32_t count) {
    gl_draw_list *list = build->list;
    TRY(gl_sorter_reserve(build->root, &list->sorter, count));
    for (uint32_t i = 0; i < count; i++) {
        const float depth = depth_of(build->viewer, list->unsorted[i].billboard.center);
        list->sorter.entries[i] = (ettin_keyed){ettin_sortable(-depth), i};
    }
    copy_sorted(list, count);
    return ETTIN_OK;
}

static ettin_status add_billboard_set(const builder *build, const ettin_batch *batch,
                                      uint32_t item) {
    gl_draw_list *list = build->list;
    ettin_object object;
    ettin_node node;
    if (!find_item(build, item, &object, &node)) return ETTIN_OK;
    const ettin_billboard_set_desc *set = ettin_billboard_set_describe(build->queue->scene, object);
    const ettin_transform world = ettin_node_world_transform(build->queue->scene, node);
    TRY(reserve(build, set->count));

    // Only a transparent batch may use the sorter: an opaque one's items are still in it.
    const bool by_depth = batch->transparent &&
                          ettin_material_describe(set->material)->alpha_mode == ETTIN_ALPHA_BLEND;
    place_billboards(set, &world,
                     tint_as_drawn(batch, ettin_object_tint(build->queue->scene, object)),
                     by_depth ? list->unsorted : list->instances + list->instance_count);
    if (by_depth) TRY(copy_far_to_near(build, set->count));
    const vec3s axis = glms_vec3_normalize(to_glm(ettin_transform_vector(world, set->axis)));
    add_draw(list, (gl_draw){batch, set->material, .instance_count = set->count,
                             .billboard_axis = from_glm(axis)});
    return ETTIN_OK;
}

static ettin_status add_batch(const builder *build, const ettin_batch *batch) {
    if ((batch->kind == ETTIN_KIND_CUSTOM && !batch->mesh) || !batch->count) return ETTIN_OK;
    if (batch->transparent && !build->viewer) return ETTIN_OK;

    ettin_batch ordered = *batch;
    if (build->viewer && !batch->transparent && batch->count > 1) {
        TRY(gl_sorter_reserve(build->root, &build->list->sorter, batch->count));
        ordered.items = gl_sorter_sort_items(&build->list->sorter, batch->items, batch->count);
    }
    if (batch->mesh)
        return batch->skinned ? add_skins(build, batch, &ordered)
                              : add_entities(build, batch, &ordered);
    for (uint32_t i = 0; i < batch->count; i++)
        TRY(add_billboard_set(build, batch, ordered.items[i]));
    return ETTIN_OK;
}

ettin_status gl_draw_list_build(ettin_root *root, gl_draw_list *list, const ettin_queue *queue,
                                const ettin_frustum *viewer) {
    const builder build = {root, list, queue, viewer};
    list->draw_count = list->instance_count = list->joint_count = list->tint_count = 0;
    list->morphs.count = 0;
    for (uint32_t i = 0; i < queue->batch_count; i++) TRY(add_batch(&build, &queue->batches[i]));
    return ETTIN_OK;
}

void gl_draw_list_release(ettin_root *root, gl_draw_list *list) {
    ettin_free(root, list->draws);
    ettin_free(root, list->instances);
    ettin_free(root, list->joints);
    ettin_free(root, list->tints);
    ettin_free(root, list->morphs.entries);
    ettin_free(root, list->unsorted);
    ettin_free(root, list->unsorted_tints);
    gl_sorter_release(root, &list->sorter);
}
