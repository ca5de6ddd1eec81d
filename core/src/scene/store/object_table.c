// The object table: making, attaching, restyling and destroying objects of any kind.
#include "scene/store/object_table.h"

#include "base/column.h"
#include "cull/occlusion.h"
#include "scene/store/markers.h"
#include "scene/store/morph_weights.h"

static ettin_status reserve_slot(ettin_root *root, ettin_object_table *objects) {
    if (objects->first_free || objects->count < objects->capacity) return ETTIN_OK;
    if (objects->count > ETTIN_MAX_OBJECTS)
        return ettin_fail(root, ETTIN_TOO_LARGE, "a scene holds at most %u objects",
                          ETTIN_MAX_OBJECTS);
    const uint32_t doubled = 2 * objects->capacity + 64;
    const uint32_t capacity = doubled > ETTIN_MAX_OBJECTS ? ETTIN_MAX_OBJECTS + 1 : doubled;
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, objects->records, objects->count, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, objects->siblings, objects->count, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, objects->stale, objects->stale_count, capacity));
    if (objects->peers)
        ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, objects->peers, objects->count, capacity));
    objects->capacity = capacity;
    return ETTIN_OK;
}

static ettin_status reserve_detail(ettin_root *root, ettin_object_table *objects, uint32_t item) {
    ETTIN_TRY(
        ettin_grow(root, &objects->details, &objects->detail_capacity, item + 1, sizeof(void *)));
    while (objects->detail_count <= item) objects->details[objects->detail_count++] = NULL;
    return ETTIN_OK;
}

void ettin_detail_free(ettin_scene *scene, ettin_detail *detail) {
    ettin_free(scene->root, detail);
}

static void destroy_detail(ettin_scene *scene, uint32_t item) {
    ettin_detail *detail = ettin_detail_of(scene, item);
    if (!detail) return;
    scene->objects.details[item] = NULL;
    detail->class->destroy(scene, detail);
}

ettin_status ettin_objects_start(ettin_scene *scene) {
    ETTIN_TRY(reserve_slot(scene->root, &scene->objects));
    scene->objects.records[0] = (ettin_object_record){.generation = scene->salt - 1};
    scene->objects.count = 1;
    return ETTIN_OK;
}

void ettin_objects_stop(ettin_scene *scene) {
    ettin_object_table *objects = &scene->objects;
    for (uint32_t item = 1; item < objects->detail_count; item++) destroy_detail(scene, item);
    ettin_free(scene->root, objects->details);
    ettin_weight_column_release(scene->root, &objects->weights);
    ettin_column_free(scene->root, objects->records);
    ettin_column_free(scene->root, objects->siblings);
    ettin_column_free(scene->root, objects->peers);
    ettin_column_free(scene->root, objects->stale);
    ettin_free(scene->root, objects->tints.colors);
    ettin_labels_release(scene->root, &objects->labels);
}

static void join_peers(ettin_scene *scene, uint32_t item) {
    const uint32_t style = scene->objects.records[item].style;
    if (style)
        ettin_link_append(scene->objects.peers, &scene->styles.styles[style].first_member, item);
}

ettin_status ettin_objects_link_peers(ettin_scene *scene) {
    ettin_object_table *objects = &scene->objects;
    if (objects->peers) return ETTIN_OK;
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(scene->root, objects->peers, 0, objects->capacity));
    for (uint32_t item = 1; item < objects->count; item++) join_peers(scene, item);
    return ETTIN_OK;
}

static void set_style(ettin_scene *scene, uint32_t item, uint32_t style) {
    const uint32_t old = scene->objects.records[item].style;
    scene->objects.records[item].style = style;
    if (!scene->objects.peers) return;
    if (old) ettin_link_remove(scene->objects.peers, &scene->styles.styles[old].first_member, item);
    join_peers(scene, item);
}

// A style ends with its last object, and lets go of its resources.
static void leave_style(ettin_scene *scene, uint32_t style, bool resources_stay) {
    const ettin_style *leaving = &scene->styles.styles[style];
    if (leaving->population == 1) {
        if (!resources_stay && (leaving->key.mesh || leaving->key.material))
            ettin_scene_let_queues_hold(scene);
        ettin_scene_let_queues_forget(scene, style);
    }
    ettin_styles_leave(scene->root, &scene->styles, style);
}

void ettin_object_touch(ettin_scene *scene, uint32_t item) {
    ettin_object_table *objects = &scene->objects;
    if (objects->records[item].flags & ETTIN_OBJECT_STALE) return;
    objects->records[item].flags |= ETTIN_OBJECT_STALE;
    objects->stale[objects->stale_count++] = item;
    ettin_scene_unsettle(scene);
}

bool ettin_object_promote(ettin_scene *scene, uint32_t item) {
    const ettin_object_record *record = &scene->objects.records[item];
    uint32_t *lead = &scene->nodes.frames[record->node].lead_item;
    if (*lead || !scene->styles.styles[record->style].plain) return false;
    *lead = item;
    scene->nodes.motions[record->node].lead_variant = ettin_tag_of(scene, item).style;
    return true;
}

void ettin_object_demote(ettin_scene *scene, uint32_t item) {
    const uint32_t node = scene->objects.records[item].node;
    if (scene->nodes.frames[node].lead_item != item) return;
    scene->nodes.frames[node].lead_item = scene->nodes.motions[node].lead_variant = 0;
    scene->nodes.states[node] |= ETTIN_NODE_HAS_FOLLOWERS;
}

void ettin_object_unfile(ettin_scene *scene, uint32_t item) {
    uint32_t *flags = &scene->objects.records[item].flags;
    ettin_object_demote(scene, item);
    ettin_index_remove(scene->root,
                       *flags & ETTIN_OBJECT_UNBOUNDED ? &scene->unbounded : &scene->index, item);
    ettin_occluder_set_remove(scene->occluders, item);
    *flags &= ~(uint32_t)ETTIN_OBJECT_UNBOUNDED;
    if (scene->index.vtable.end_update) ettin_scene_unsettle(scene);
}

static void attach(ettin_scene *scene, uint32_t item, uint32_t node) {
    if (!node) return;
    scene->objects.records[item].node = node;
    ettin_link_append(scene->objects.siblings, &scene->nodes.mounts[node].first_object, item);
    // A node that has moved will pass through the kernel anyway.
    if ((scene->nodes.states[node] & ETTIN_NODE_MOVED) && ettin_object_promote(scene, item)) return;
    scene->nodes.states[node] |= ETTIN_NODE_HAS_FOLLOWERS;
    ettin_object_touch(scene, item);
}

static void detach(ettin_scene *scene, uint32_t item) {
    ettin_object_record *record = &scene->objects.records[item];
    if (!record->node) return;
    if (ettin_is_marker(scene, item)) ettin_marker_withdraw(scene, item);
    ettin_object_unfile(scene, item);
    ettin_link_remove(scene->objects.siblings, &scene->nodes.mounts[record->node].first_object,
                      item);
    record->node = 0;
    record->flags &= ~(uint32_t)ETTIN_OBJECT_OVERFLOWED;
}

ettin_status ettin_object_attach(ettin_scene *scene, ettin_object object, ettin_node node) {
    ETTIN_TRY(ettin_check_object_edit(scene, object, 0));
    ETTIN_TRY(ettin_check_node_or_none(scene, node));
    detach(scene, object.index);
    attach(scene, object.index, node.index);
    return ETTIN_OK;
}

ettin_status ettin_object_make(ettin_scene *scene, ettin_node node, const ettin_style_key *key,
                               ettin_detail *detail, ettin_object *object) {
    ETTIN_TRY(ettin_check_edit(scene));
    ETTIN_TRY(ettin_check_node_or_none(scene, node));
    ettin_object_table *objects = &scene->objects;
    const uint32_t item = objects->first_free ? objects->first_free : objects->count;
    uint32_t style = 0;
    ETTIN_TRY(reserve_slot(scene->root, objects));
    if (detail) ETTIN_TRY(reserve_detail(scene->root, objects, item));
    ETTIN_TRY(ettin_styles_join(scene->root, &scene->styles, key, &style));

    if (objects->first_free)
        objects->first_free = objects->siblings[item].next;
    else
        objects->records[objects->count++] = (ettin_object_record){.generation = scene->salt};
    set_style(scene, item, style);
    objects->records[item].born = atomic_load_explicit(&scene->epoch, memory_order_relaxed);
    objects->siblings[item].next = 0;
    if (detail) objects->details[item] = detail;
    attach(scene, item, node.index);
    *object = ettin_object_handle(scene, item);
    return ETTIN_OK;
}

void ettin_object_unmake(ettin_scene *scene, uint32_t item) {
    ettin_object_table *objects = &scene->objects;
    ettin_object_record *record = &objects->records[item];
    const uint32_t style = record->style;
    detach(scene, item);
    record->generation = ettin_next_generation(record->generation);
    record->flags &= ETTIN_OBJECT_STALE; // it stays in that list, where it does no harm
    set_style(scene, item, 0);
    objects->siblings[item].next = objects->first_free;
    objects->first_free = item;

    destroy_detail(scene, item);
    if (item < objects->weights.count) ettin_store_weights(scene, item, (ettin_morph_weights){0});
    ettin_labels_clear(scene->root, &objects->labels, item);
    if (item < objects->tints.count) objects->tints.colors[item] = ETTIN_WHITE;
    leave_style(scene, style, false);
}

void ettin_object_adopt_style(ettin_scene *scene, uint32_t item, uint32_t style) {
    ettin_object_record *record = &scene->objects.records[item];
    const uint32_t old = record->style;
    const ettin_style *was = &scene->styles.styles[old], *now = &scene->styles.styles[style];
    const bool same_resources =
        now->key.mesh == was->key.mesh && now->key.material == was->key.material;
    if (style != old) {
        if (record->node) ettin_object_unfile(scene, item);
        set_style(scene, item, style);
        ettin_object_touch(scene, item);
    }
    leave_style(scene, old, same_resources);
}

ettin_status ettin_object_restyle(ettin_scene *scene, uint32_t item, const ettin_style_key *key) {
    uint32_t style = 0;
    ETTIN_TRY(ettin_styles_join(scene->root, &scene->styles, key, &style));
    ettin_object_adopt_style(scene, item, style);
    return ETTIN_OK;
}
