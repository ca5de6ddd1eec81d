// The lists of larger things that a scene owns, and the nodes that they go with.
#include "base/column.h"
#include "scene/store/store.h"

void ettin_belonging_add(ettin_scene *scene, ettin_belonging *belonging,
                         const ettin_belonging_class *class) {
    ettin_belonging *last = scene->last_belonging[class->kind];
    *belonging = (ettin_belonging){
        .class = class, .scene = scene, .previous = last, .serial = scene->parts_made++};
    *(last ? &last->next : &scene->first_belonging[class->kind]) = belonging;
    scene->last_belonging[class->kind] = belonging;
}

void ettin_belonging_name(ettin_belonging *belonging, const char *name) {
    belonging->listing = ettin_directory_add(
        &belonging->scene->named_belongings[belonging->class->kind], name, belonging);
}

static void disown(ettin_belonging *belonging) {
    ettin_belonging **owned = belonging->scene->nodes.owned;
    if (!owned || (!belonging->previous_owned && owned[belonging->owner] != belonging)) return;
    *(belonging->previous_owned ? &belonging->previous_owned->next_owned
                                : &owned[belonging->owner]) = belonging->next_owned;
    if (belonging->next_owned) belonging->next_owned->previous_owned = belonging->previous_owned;
    belonging->next_owned = belonging->previous_owned = NULL;
    belonging->owner = 0;
}

static void hand_over(ettin_belonging *belonging, uint32_t node) {
    ettin_node_table *nodes = &belonging->scene->nodes;
    disown(belonging);
    if (!(nodes->roles[node] & ETTIN_NODE_OWNS_BELONGINGS)) nodes->owned[node] = NULL;
    nodes->roles[node] |= ETTIN_NODE_OWNS_BELONGINGS;
    belonging->owner = node;
    belonging->next_owned = nodes->owned[node];
    if (belonging->next_owned) belonging->next_owned->previous_owned = belonging;
    nodes->owned[node] = belonging;
}

ettin_status ettin_belonging_set_owner(ettin_belonging *belonging, uint32_t node) {
    ettin_node_table *nodes = &belonging->scene->nodes;
    if (!nodes->owned) {
        ETTIN_TRY(ettin_column_resize(belonging->scene->root, &nodes->owned, 0, nodes->capacity,
                                      sizeof(void *)));
        nodes->owned[0] = NULL;
    }
    hand_over(belonging, node);
    return ETTIN_OK;
}

void ettin_belongings_bereave(ettin_scene *scene, uint32_t node) {
    while (scene->nodes.owned[node]) hand_over(scene->nodes.owned[node], 0);
}

void ettin_belongings_settle_orphans(ettin_scene *scene) {
    while (scene->nodes.owned && scene->nodes.owned[0]) {
        ettin_belonging *belonging = scene->nodes.owned[0];
        disown(belonging);
        belonging->class->orphan(belonging);
    }
}

void ettin_belonging_destroy(ettin_belonging *belonging) {
    disown(belonging);
    ettin_scene *scene = belonging->scene;
    const ettin_belonging_kind kind = belonging->class->kind;
    *(belonging->previous ? &belonging->previous->next : &scene->first_belonging[kind]) =
        belonging->next;
    *(belonging->next ? &belonging->next->previous : &scene->last_belonging[kind]) =
        belonging->previous;
    ettin_directory_remove(&scene->named_belongings[kind], belonging->listing);
    belonging->class->destroy(belonging);
}

void *ettin_belonging_after(const ettin_scene *scene, ettin_belonging_kind kind,
                            const void *belonging) {
    const ettin_belonging *previous = belonging;
    if (!scene) return NULL;
    if (!previous) return scene->first_belonging[kind];
    if (previous->scene == scene) return previous->next;
    ettin_fail(scene->root, ETTIN_STALE, "what to go on from does not belong to scene \"%s\"",
               scene->name);
    return NULL;
}

void ettin_scene_let_queues_hold(ettin_scene *scene) {
    for (ettin_belonging *camera = scene->first_belonging[ETTIN_BELONGING_CAMERA]; camera;
         camera = camera->next)
        camera->class->hold_resources(camera);
}

void ettin_scene_let_queues_forget(ettin_scene *scene, uint32_t style) {
    for (ettin_belonging *camera = scene->first_belonging[ETTIN_BELONGING_CAMERA]; camera;
         camera = camera->next)
        camera->class->forget_style(camera, style);
}

ettin_status ettin_scene_prepare_queues(ettin_scene *scene) {
    for (ettin_belonging *camera = scene->first_belonging[ETTIN_BELONGING_CAMERA]; camera;
         camera = camera->next)
        ETTIN_TRY(camera->class->expect_mesh_edit(camera));
    return ETTIN_OK;
}

void ettin_scene_fit_queues(ettin_scene *scene, const ettin_mesh *mesh) {
    for (ettin_belonging *camera = scene->first_belonging[ETTIN_BELONGING_CAMERA]; camera;
         camera = camera->next)
        camera->class->fit_to_mesh(camera, mesh);
}
