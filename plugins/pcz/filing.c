// Keeping each entry in the tree of the smallest zone that holds it.
#include "manager.h"
#include "nearby.h"

static loose_tree *tree_of(pcz_manager *pcz, uint32_t home) {
    return home == IN_LIGHTS ? &pcz->lights : &pcz->level.zones[home].entries;
}

// It joins the new tree before it leaves the old, so that a failure loses nothing.
static ettin_status move_entry(pcz_manager *pcz, pcz_node *nodes, ettin_tag tag,
                               const ettin_box *box, uint32_t home) {
    pcz_node *node = &nodes[tag.item];
    const pcz_node old = *node;
    *node = (pcz_node){.home = home};
    const ettin_status status =
        loose_tree_update(tree_of(pcz, home), &(ettin_changes){nodes, &tag, box, 1});
    const pcz_node filed = *node;
    *node = old;
    if (!filed.place.cell) return status;
    loose_tree_remove(tree_of(pcz, old.home), nodes, tag.item);
    *node = filed;
    return status;
}

static bool is_light(const pcz_manager *pcz, uint32_t item) {
    return ettin_object_kind(pcz->scene, ettin_scene_object_at(pcz->scene, item)) ==
           ETTIN_KIND_LIGHT;
}

static uint32_t home_for(const pcz_manager *pcz, pcz_node node, uint32_t item,
                         const ettin_box *box) {
    if (node.place.cell ? node.home == IN_LIGHTS : is_light(pcz, item)) return IN_LIGHTS;
    const pcz_level *level = &pcz->level;
    if (!loose_tree_count(&level->zone_index)) return OUTSIDE;
    const pcz_zone *zone = &level->zones[node.home];
    const bool stays = !zone->encloses && shape_holds(&zone->shape, box);
    return stays ? node.home : level_smallest_holder(level, box);
}

static ettin_status update_run(pcz_manager *pcz, const ettin_changes *changes, uint32_t first,
                               uint32_t end, uint32_t home) {
    const ettin_changes run = {changes->nodes, changes->tags + first, changes->boxes + first,
                               end - first};
    return run.count ? loose_tree_update(tree_of(pcz, home), &run) : ETTIN_OK;
}

// Neighbours in the batch that have one home go to its tree together.
ettin_status pcz_update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    pcz_manager *pcz = (pcz_manager *)manager;
    pcz_node *nodes = changes->nodes;
    for (uint32_t i = 0; i < changes->count; i++) __builtin_prefetch(&nodes[changes->tags[i].item]);

    uint32_t first = 0, run_home = OUTSIDE;
    for (uint32_t i = 0; i < changes->count; i++) {
        const ettin_tag tag = changes->tags[i];
        pcz_node *node = &nodes[tag.item];
        const uint32_t home = home_for(pcz, *node, tag.item, &changes->boxes[i]);
        ettin_status status = ETTIN_OK;
        if (node->place.cell && home != node->home)
            status = move_entry(pcz, nodes, tag, &changes->boxes[i], home);
        if (status == ETTIN_OK && home != run_home) {
            status = update_run(pcz, changes, first, i, run_home);
            first = i;
            run_home = home;
        }
        if (status != ETTIN_OK) return status;
        node->home = home;
    }
    return update_run(pcz, changes, first, changes->count, run_home);
}

void pcz_remove(ettin_manager *manager, void *nodes, uint32_t item) {
    const pcz_node *node = &((pcz_node *)nodes)[item];
    if (node->place.cell)
        loose_tree_remove(tree_of((pcz_manager *)manager, node->home), nodes, item);
}

// Lists the entries of `from` that `zone` holds, or with `held` false those that it does not.
static ettin_status list_moving(pcz_manager *pcz, const pcz_zone *from, const pcz_zone *zone,
                                bool held) {
    ettin_status status = ETTIN_OK;
    nearby near;
    nearby_begin(&near, &from->entries, held ? zone->shape.bounds : ettin_box_infinite());
    while (status == ETTIN_OK && nearby_next(&near))
        if (shape_holds(&zone->shape, near.box) == held)
            status = ettin_bucket_add(pcz->level.root, &pcz->moving, near.tag, near.box);
    return status;
}

// A zone that has changed gives up what it no longer holds, and takes what it now does from the
// larger zones.
static ettin_status refile_zone(pcz_manager *pcz, pcz_node *nodes, uint32_t index) {
    const pcz_level *level = &pcz->level;
    const pcz_zone *zone = &level->zones[index];
    const ettin_bucket *moving = &pcz->moving;
    pcz->moving.count = 0;
    ettin_status status = list_moving(pcz, zone, zone, false);
    const uint32_t leaving = moving->count;
    if (status == ETTIN_OK && zone->object.generation) {
        status = list_moving(pcz, &level->zones[OUTSIDE], zone, true);
        nearby near;
        nearby_begin(&near, &level->zone_index, zone->shape.bounds);
        while (status == ETTIN_OK && nearby_next(&near)) {
            const pcz_zone *other = &level->zones[near.tag.item];
            if (other->shape.volume > zone->shape.volume &&
                shapes_overlap(&other->shape, &zone->shape))
                status = list_moving(pcz, other, zone, true);
        }
    }
    for (uint32_t i = 0; i < moving->count && status == ETTIN_OK; i++) {
        const ettin_box *box = &moving->boxes[i];
        const bool may_be_nested = i < leaving || zone->encloses;
        const uint32_t home = may_be_nested ? level_smallest_holder(level, box) : index;
        if (home != nodes[moving->tags[i].item].home)
            status = move_entry(pcz, nodes, moving->tags[i], box, home);
    }
    return status;
}

ettin_status pcz_end_update(ettin_manager *manager, void *nodes) {
    pcz_manager *pcz = (pcz_manager *)manager;
    pcz_level *level = &pcz->level;
    while (level->first_changed_zone) {
        level_note_neighbours(level, level->first_changed_zone);
        const ettin_status status = refile_zone(pcz, nodes, level->first_changed_zone);
        if (status != ETTIN_OK) return status;
        level_settle_zone(level);
    }
    return level_list_exits(level);
}
