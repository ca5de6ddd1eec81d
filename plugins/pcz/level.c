// Keeping the level in step with the scene's markers.
#include "level.h"

#include "nearby.h"

// Few, since each is tested by itself.
enum { MARKERS_IN_A_LEAF = 8 };
// How far a doorway reaches past its portal, as a share of the portal's diagonal: a quarter of a
// metre for a plain door, which is more than half of a wall.
#define DOORWAY_REACH 0.125

static uint64_t hash_of(ettin_node node) { return (uint64_t)node.index << 32 | node.generation; }

static bool is_same(ettin_node a, ettin_node b) { return hash_of(a) == hash_of(b); }

static loose_tree make_index(ettin_root *root, uint32_t node_size) {
    return loose_tree_make(
        root, &(tree_desc){TREE_SPLIT_XYZ, MARKERS_IN_A_LEAF, TREE_USUAL_DEPTH, node_size});
}

ettin_status level_start(pcz_level *level, ettin_root *root, const tree_desc *entry_tree) {
    *level = (pcz_level){
        .root = root,
        .portal_count = 1,
        .zone_index = make_index(root, sizeof(pcz_zone)),
        .doorway_index = make_index(root, sizeof(pcz_portal)),
        .entry_tree = *entry_tree,
    };
    if (ETTIN_RESERVE(root, level->zones, level->zone_capacity, 1U) != ETTIN_OK)
        return ETTIN_OUT_OF_MEMORY;
    level->zones[level->zone_count++] = (pcz_zone){.entries = loose_tree_make(root, entry_tree)};
    return ETTIN_OK;
}

void level_release(pcz_level *level) {
    ettin_root *root = level->root;
    for (uint32_t i = 0; i < level->zone_count; i++) loose_tree_release(&level->zones[i].entries);
    loose_tree_release(&level->zone_index);
    loose_tree_release(&level->doorway_index);
    ettin_table_release(root, &level->zones_by_item);
    ettin_table_release(root, &level->zones_by_node);
    ettin_table_release(root, &level->portals_by_item);
    ettin_table_release(root, &level->sides_by_node);
    ettin_free(root, level->zones);
    ettin_free(root, level->portals);
    ettin_free(root, level->exits);
}

uint32_t level_zone_of_item(const pcz_level *level, uint32_t item) {
    uint32_t zone = ettin_table_first(&level->zones_by_item, item);
    while (zone && level->zones[zone].object.index != item)
        zone = ettin_table_next(&level->zones_by_item, zone);
    return zone;
}

static uint32_t portal_of_item(const pcz_level *level, uint32_t item) {
    uint32_t portal = ettin_table_first(&level->portals_by_item, item);
    while (portal && level->portals[portal].item != item)
        portal = ettin_table_next(&level->portals_by_item, portal);
    return portal;
}

static uint32_t next_under(const ettin_table *table, ettin_node node, uint32_t number) {
    return number ? ettin_table_next(table, number) : ettin_table_first(table, hash_of(node));
}

uint32_t level_next_zone_on(const pcz_level *level, ettin_node node, uint32_t zone) {
    do zone = next_under(&level->zones_by_node, node, zone);
    while (zone && !is_same(level->zones[zone].node, node));
    return zone;
}

uint32_t level_next_side_on(const pcz_level *level, ettin_node node, uint32_t side) {
    do side = next_under(&level->sides_by_node, node, side);
    while (side && !is_same(level->portals[side / 2].sides[side % 2], node));
    return side;
}

bool level_portal_is_snug(const pcz_level *level, const pcz_portal *portal) {
    const vec3d center = vec3d_from(portal->center);
    bool is_on_a_wall = false;
    for (int side = 0; side < 2; side++) {
        bool has_zones = false, touches = false, is_inside = false;
        for (uint32_t zone = OUTSIDE;
             (zone = level_next_zone_on(level, portal->sides[side], zone));) {
            const zone_shape *shape = &level->zones[zone].shape;
            has_zones = true;
            touches |= shape_touches(shape, &center, 1);
            is_inside |= shape_holds(shape, &(ettin_box){portal->center, portal->center});
        }
        if (has_zones && !touches) return false;
        is_on_a_wall |= touches && !is_inside;
    }
    return is_on_a_wall && portal->corner_count;
}

static uint32_t smallest_zone(const pcz_level *level, const ettin_box *box, bool may_touch) {
    const vec3d corner = vec3d_from(box->min);
    uint32_t best = OUTSIDE;
    nearby near;
    for (nearby_begin(&near, &level->zone_index, (ettin_box){box->min, box->min});
         nearby_next(&near);) {
        const zone_shape *shape = &level->zones[near.tag.item].shape;
        if ((may_touch ? shape_touches(shape, &corner, 1) : shape_holds(shape, box)) &&
            (best == OUTSIDE || shape->volume < level->zones[best].shape.volume))
            best = near.tag.item;
    }
    return best;
}

uint32_t level_smallest_holder(const pcz_level *level, const ettin_box *box) {
    return smallest_zone(level, box, false);
}

uint32_t level_zone_at(const pcz_level *level, ettin_vec3 point) {
    return smallest_zone(level, &(ettin_box){point, point}, true);
}

static ettin_status index_box(loose_tree *index, void *array, uint32_t place,
                              const ettin_box *box) {
    return loose_tree_update(index, &(ettin_changes){array, &(ettin_tag){place}, box, 1});
}

static void mark_changed(pcz_level *level, uint32_t index) {
    pcz_zone *zone = &level->zones[index];
    if (zone->is_changed) return;
    zone->is_changed = true;
    zone->next = level->first_changed_zone;
    level->first_changed_zone = index;
}

static uint32_t add_zone(pcz_level *level, const ettin_placed_marker *marker) {
    ettin_root *root = level->root;
    const uint32_t index = level->first_free_zone ? level->first_free_zone : level->zone_count;
    if (ETTIN_RESERVE(root, level->zones, level->zone_capacity, index + 1) != ETTIN_OK ||
        ettin_table_reserve(root, &level->zones_by_item, index) != ETTIN_OK ||
        ettin_table_reserve(root, &level->zones_by_node, index) != ETTIN_OK)
        return OUTSIDE;
    if (level->first_free_zone)
        level->first_free_zone = level->zones[index].next;
    else
        level->zone_count++;
    level->zones[index] = (pcz_zone){.entries = loose_tree_make(root, &level->entry_tree),
                                     .object = marker->object,
                                     .node = marker->node};
    ettin_table_add(&level->zones_by_item, marker->object.index, index);
    ettin_table_add(&level->zones_by_node, hash_of(marker->node), index);
    level->exits_are_stale = true;
    return index;
}

static void remove_zone(pcz_level *level, uint32_t index) {
    loose_tree_remove(&level->zone_index, level->zones, index);
    ettin_table_remove(&level->zones_by_item, index);
    ettin_table_remove(&level->zones_by_node, index);
    level->zones[index].object = (ettin_object){0};
    level->zones[index].shape = (zone_shape){0}; // which holds nothing
    level->exits_are_stale = true;
    mark_changed(level, index);
}

ettin_status level_place_zone(pcz_level *level, const ettin_placed_marker *marker) {
    uint32_t index = level_zone_of_item(level, marker->object.index);
    zone_shape shape;
    if (!marker->visible || marker->desc->size != sizeof(ettin_box) ||
        !shape_make(*(const ettin_box *)marker->desc->bytes, &marker->world, &shape)) {
        if (index) remove_zone(level, index);
        return ETTIN_OK;
    }
    if (!index) index = add_zone(level, marker);
    if (!index) return ETTIN_OUT_OF_MEMORY;
    level->zones[index].shape = shape;
    mark_changed(level, index);
    return index_box(&level->zone_index, level->zones, index, &shape.bounds);
}

void level_note_neighbours(pcz_level *level, uint32_t index) {
    pcz_zone *zone = &level->zones[index];
    zone->encloses = zone->overlaps = false;
    if (!zone->object.generation) return;
    nearby near;
    for (nearby_begin(&near, &level->zone_index, zone->shape.bounds); nearby_next(&near);) {
        pcz_zone *other = &level->zones[near.tag.item];
        if (other == zone || !shapes_overlap(&zone->shape, &other->shape)) continue;
        *(shape_encloses(&zone->shape, &other->shape) ? &zone->encloses : &zone->overlaps) = true;
        *(shape_encloses(&other->shape, &zone->shape) ? &other->encloses : &other->overlaps) = true;
    }
}

void level_settle_zone(pcz_level *level) {
    const uint32_t index = level->first_changed_zone;
    pcz_zone *zone = &level->zones[index];
    level->first_changed_zone = zone->next;
    zone->is_changed = false;
    if (zone->object.generation) return;
    loose_tree_release(&zone->entries);
    zone->next = level->first_free_zone;
    level->first_free_zone = index;
}

static uint32_t add_portal(pcz_level *level, const ettin_placed_marker *marker) {
    ettin_root *root = level->root;
    const uint32_t index =
        level->first_free_portal ? level->first_free_portal : level->portal_count;
    if (ETTIN_RESERVE(root, level->portals, level->portal_capacity, index + 1) != ETTIN_OK ||
        ettin_table_reserve(root, &level->portals_by_item, index) != ETTIN_OK ||
        ettin_table_reserve(root, &level->sides_by_node, 2 * (size_t)index + 1) != ETTIN_OK)
        return 0;
    pcz_portal *portal = &level->portals[index];
    if (level->first_free_portal)
        level->first_free_portal = portal->next_free;
    else
        level->portal_count++;
    *portal = (pcz_portal){.item = marker->object.index};
    ettin_table_add(&level->portals_by_item, portal->item, index);
    for (uint32_t side = 0; side < 2; side++) {
        if (side < marker->desc->link_count) portal->sides[side] = marker->desc->links[side];
        ettin_table_add(&level->sides_by_node, hash_of(portal->sides[side]), 2 * index + side);
    }
    level->exits_are_stale = true;
    return index;
}

static void remove_portal(pcz_level *level, uint32_t index) {
    loose_tree_remove(&level->doorway_index, level->portals, index);
    ettin_table_remove(&level->portals_by_item, index);
    ettin_table_remove(&level->sides_by_node, 2 * index);
    ettin_table_remove(&level->sides_by_node, 2 * index + 1);
    level->portals[index] = (pcz_portal){.next_free = level->first_free_portal};
    level->first_free_portal = index;
    level->exits_are_stale = true;
}

// False if the marker is damaged, or too far out.
static bool read_portal(pcz_portal *portal, const ettin_placed_marker *marker) {
    const ettin_portal *given = marker->desc->bytes;
    if (marker->desc->size != sizeof *given || !given->corner_count ||
        given->corner_count > ETTIN_MAX_PORTAL_CORNERS)
        return false;
    portal->is_shut = given->is_shut;
    portal->corner_count = given->corner_count;
    portal->bounds = ettin_box_empty();
    vec3d sum = {0, 0, 0};
    for (uint32_t i = 0; i < given->corner_count; i++) {
        const ettin_vec3 corner = ettin_transform_point(marker->world, given->corners[i]);
        if (!(vec3d_length(vec3d_from(corner)) < ETTIN_INDEX_LIMIT / 2)) return false;
        portal->corners[i] = corner;
        sum = vec3d_add(sum, vec3d_from(corner));
        portal->bounds = ettin_box_merge(portal->bounds, (ettin_box){corner, corner});
    }
    portal->center = vec3d_round(vec3d_scale(sum, 1.0 / given->corner_count));
    const vec3d low = vec3d_from(portal->bounds.min), high = vec3d_from(portal->bounds.max);
    const double reach = DOORWAY_REACH * box_diagonal(portal->bounds);
    portal->doorway = (ettin_box){vec3d_round(vec3d_add_scaled(low, (vec3d){1, 1, 1}, -reach)),
                                  vec3d_round(vec3d_add_scaled(high, (vec3d){1, 1, 1}, reach))};
    return true;
}

ettin_status level_place_portal(pcz_level *level, const ettin_placed_marker *marker) {
    uint32_t index = portal_of_item(level, marker->object.index);
    if (!index) index = add_portal(level, marker);
    if (!index) return ETTIN_OUT_OF_MEMORY;
    pcz_portal *portal = &level->portals[index];
    if (!read_portal(portal, marker)) {
        // In doubt it is everywhere, and so every eye sees all of both its zones.
        const float far = ETTIN_INDEX_LIMIT;
        portal->corner_count = 0;
        portal->is_shut = false;
        portal->bounds = portal->doorway = (ettin_box){{-far, -far, -far}, {far, far, far}};
    }
    return index_box(&level->doorway_index, level->portals, index, &portal->doorway);
}

void level_remove(pcz_level *level, uint32_t item) {
    const uint32_t zone = level_zone_of_item(level, item), portal = portal_of_item(level, item);
    if (zone) remove_zone(level, zone);
    if (portal) remove_portal(level, portal);
}

ettin_status level_list_exits(pcz_level *level) {
    if (!level->exits_are_stale) return ETTIN_OK;
    if (ETTIN_RESERVE(level->root, level->exits, level->exit_capacity, level->portal_count) !=
        ETTIN_OK)
        return ETTIN_OUT_OF_MEMORY;
    level->exit_count = 0;
    for (uint32_t index = 1; index < level->portal_count; index++) {
        const pcz_portal *portal = &level->portals[index];
        if (portal->item && (!level_next_zone_on(level, portal->sides[0], OUTSIDE) ||
                             !level_next_zone_on(level, portal->sides[1], OUTSIDE)))
            level->exits[level->exit_count++] = index;
    }
    level->exits_are_stale = false;
    return ETTIN_OK;
}
