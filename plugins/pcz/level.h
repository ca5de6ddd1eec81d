// The manager's picture of a level: its zones and portals in world space, and how they join.
#ifndef PCZ_LEVEL_H
#define PCZ_LEVEL_H

#include "loose_tree/walk.h"
#include "shape.h"

#include <ettin/pcz.h>
#include <ettin/table.h>

// Zone 0 stands for all that is in no zone.
enum { OUTSIDE };

typedef struct {
    tree_place place; // in the level's `zone_index`
    zone_shape shape;
    // The entries that it holds. OUTSIDE has the rest, and so all that straddle a wall.
    loose_tree entries;
    ettin_object object; // none once it has gone
    ettin_node node;
    // These may stay set after the other zone has left.
    bool encloses; // some zone is inside it
    bool overlaps; // it shares space with a zone that is not inside it
    bool is_changed;
    uint32_t next; // changed, or free
} pcz_zone;

typedef struct {
    tree_place place; // in the level's `doorway_index`
    uint32_t item;    // 0 while it is free
    uint32_t next_free;
    ettin_node sides[2];
    bool is_shut;
    ettin_box bounds;
    ettin_vec3 center;
    // Round it, with room to spare. If it stands a little off from where its zones meet, what is in
    // here may be on either side of it, whichever zone that is in.
    ettin_box doorway;
    uint32_t corner_count; // 0 if its place is unknown
    ettin_vec3 corners[ETTIN_MAX_PORTAL_CORNERS];
} pcz_portal;

typedef struct {
    ettin_root *root;
    pcz_zone *zones;
    pcz_portal *portals; // from 1
    uint32_t zone_count, zone_capacity, first_free_zone, first_changed_zone;
    uint32_t portal_count, portal_capacity, first_free_portal;
    loose_tree zone_index, doorway_index; // whose items are places in those two arrays
    tree_desc entry_tree;

    ettin_table zones_by_item, zones_by_node, portals_by_item;
    ettin_table sides_by_node; // side s of portal p is number 2 * p + s
    // The portals that have a side with no zone.
    uint32_t *exits;
    uint32_t exit_count, exit_capacity;
    bool exits_are_stale;
} pcz_level;

// Release it even if this fails.
ettin_status level_start(pcz_level *level, ettin_root *root, const tree_desc *entry_tree);
void level_release(pcz_level *level);

// A zone that is placed or removed joins the changed ones, whose entries must be filed again.
ettin_status level_place_zone(pcz_level *level, const ettin_placed_marker *marker);
ettin_status level_place_portal(pcz_level *level, const ettin_placed_marker *marker);
void level_remove(pcz_level *level, uint32_t item);
// Sets its `encloses` and `overlaps`, and those of the zones round it.
void level_note_neighbours(pcz_level *level, uint32_t index);
// Takes the first changed zone off that list. If it has gone, it must be empty by now.
void level_settle_zone(pcz_level *level);
ettin_status level_list_exits(pcz_level *level);

// Whether it lies just where its zones meet, so that its doorway does not matter.
bool level_portal_is_snug(const pcz_level *level, const pcz_portal *portal);

// Each gives OUTSIDE if there is none.
uint32_t level_zone_of_item(const pcz_level *level, uint32_t item);
uint32_t level_smallest_holder(const pcz_level *level, const ettin_box *box);
uint32_t level_zone_at(const pcz_level *level, ettin_vec3 point); // the smallest, walls included
// Steps through the zones on a node. Start with OUTSIDE.
uint32_t level_next_zone_on(const pcz_level *level, ettin_node node, uint32_t zone);
// Steps through the portal sides that name a node. Start with 0.
uint32_t level_next_side_on(const pcz_level *level, ettin_node node, uint32_t side);

#endif
