// The lists of larger things that a scene owns, and the nodes that they go with.
#include "base/column.h"
#include "scene/store/store.h"

void ettin_part_add(ettin_scene *scene, ettin_part *part, const ettin_part_class *class) {
    ettin_part *last = scene->last_part[class->kind];
    *part = (ettin_part){
        .class = class, .scene = scene, .previous = last, .serial = scene->parts_made++};
    *(last ? &last->next : &scene->first_part[class->kind]) = part;
    scene->last_part[class->kind] = part;
}

void ettin_part_name(ettin_part *part, const char *name) {
    part->listing = ettin_directory_add(&part->scene->named_parts[part->class->kind], name, part);
}

static void disown(ettin_part *part) {
    ettin_part **owned = part->scene->nodes.owned;
    if (!owned || (!part->previous_owned && owned[part->owner] != part)) return;
    *(part->previous_owned ? &part->previous_owned->next_owned : &owned[part->owner]) =
        part->next_owned;
    if (part->next_owned) part->next_owned->previous_owned = part->previous_owned;
    part->next_owned = part->previous_owned = NULL;
    part->owner = 0;
}

static void hand_over(ettin_part *part, uint32_t node) {
    ettin_node_table *nodes = &part->scene->nodes;
    disown(part);
    if (!(nodes->states[node] & ETTIN_NODE_OWNS_PARTS)) nodes->owned[node] = NULL;
    nodes->states[node] |= ETTIN_NODE_OWNS_PARTS;
    part->owner = node;
    part->next_owned = nodes->owned[node];
    if (part->next_owned) part->next_owned->previous_owned = part;
    nodes->owned[node] = part;
}

ettin_status ettin_part_set_owner(ettin_part *part, uint32_t node) {
    ettin_node_table *nodes = &part->scene->nodes;
    if (!nodes->owned) {
        ETTIN_TRY(ettin_column_resize(part->scene->root, &nodes->owned, 0, nodes->capacity,
                                      sizeof(void *)));
        nodes->owned[0] = NULL;
    }
    hand_over(part, node);
    return ETTIN_OK;
}

void ettin_parts_bereave(ettin_scene *scene, uint32_t node) {
    while (scene->nodes.owned[node]) hand_over(scene->nodes.owned[node], 0);
}

void ettin_parts_settle_orphans(ettin_scene *scene) {
    while (scene->nodes.owned && scene->nodes.owned[0]) {
        ettin_part *part = scene->nodes.owned[0];
        disown(part);
        part->class->orphan(part);
    }
}

void ettin_part_destroy(ettin_part *part) {
    disown(part);
    ettin_scene *scene = part->scene;
    const ettin_part_kind kind = part->class->kind;
    *(part->previous ? &part->previous->next : &scene->first_part[kind]) = part->next;
    *(part->next ? &part->next->previous : &scene->last_part[kind]) = part->previous;
    ettin_directory_remove(&scene->named_parts[kind], part->listing);
    part->class->destroy(part);
}

void *ettin_part_after(const ettin_scene *scene, ettin_part_kind kind, const void *part) {
    const ettin_part *previous = part;
    if (!scene) return NULL;
    if (!previous) return scene->first_part[kind];
    if (previous->scene == scene) return previous->next;
    ettin_fail(scene->root, ETTIN_STALE, "what to go on from does not belong to scene \"%s\"",
               scene->name);
    return NULL;
}

void ettin_scene_let_queues_hold(ettin_scene *scene) {
    for (ettin_part *camera = scene->first_part[ETTIN_PART_CAMERA]; camera; camera = camera->next)
        camera->class->hold_resources(camera);
}

void ettin_scene_let_queues_forget(ettin_scene *scene, uint32_t style) {
    for (ettin_part *camera = scene->first_part[ETTIN_PART_CAMERA]; camera; camera = camera->next)
        camera->class->forget_style(camera, style);
}

ettin_status ettin_scene_prepare_queues(ettin_scene *scene) {
    for (ettin_part *camera = scene->first_part[ETTIN_PART_CAMERA]; camera; camera = camera->next)
        ETTIN_TRY(camera->class->expect_mesh_edit(camera));
    return ETTIN_OK;
}

void ettin_scene_fit_queues(ettin_scene *scene, const ettin_mesh *mesh) {
    for (ettin_part *camera = scene->first_part[ETTIN_PART_CAMERA]; camera; camera = camera->next)
        camera->class->fit_to_mesh(camera, mesh);
}
