// A flood from zone to zone.
#include "flood.h"

bool flood_begin(pcz_flood *flood, const pcz_level *level) {
    while (flood->reached_count)
        flood->visits[flood->reached[--flood->reached_count]] = (pcz_visit){0};
    flood->first_waiting = OUTSIDE;
    const uint32_t count = level->zone_count;
    if (ETTIN_RESERVE(level->root, flood->visits, flood->visit_capacity, count) != ETTIN_OK ||
        ETTIN_RESERVE(level->root, flood->reached, flood->reached_capacity, count) != ETTIN_OK)
        return false;
    while (flood->visit_count < count) flood->visits[flood->visit_count++] = (pcz_visit){0};
    return true;
}

void flood_release(pcz_flood *flood, ettin_root *root) {
    ettin_free(root, flood->visits);
    ettin_free(root, flood->reached);
}

static void reach(pcz_flood *flood, uint32_t zone, const pcz_window *window) {
    pcz_visit *visit = &flood->visits[zone];
    if (!visit->windows.count) flood->reached[flood->reached_count++] = zone;
    if (!windows_add(&visit->windows, window) || zone == OUTSIDE || visit->is_waiting) return;
    visit->is_waiting = true;
    visit->next_waiting = OUTSIDE;
    if (flood->first_waiting)
        flood->visits[flood->last_waiting].next_waiting = zone;
    else
        flood->first_waiting = zone;
    flood->last_waiting = zone;
}

static bool reach_zones_on(pcz_flood *flood, const pcz_level *level, ettin_node node,
                           const pcz_window *window) {
    const uint32_t first = level_next_zone_on(level, node, OUTSIDE);
    for (uint32_t zone = first; zone; zone = level_next_zone_on(level, node, zone))
        reach(flood, zone, window);
    return first;
}

void flood_enter(pcz_flood *flood, const pcz_level *level, ettin_node node) {
    reach_zones_on(flood, level, node, &whole_window);
}

void flood_cross(pcz_flood *flood, const pcz_level *level, const pcz_portal *portal, uint32_t side,
                 const pcz_window *window) {
    if (reach_zones_on(flood, level, portal->sides[side], window)) return;
    const ettin_node around = level->zones[level_smallest_holder(level, &portal->doorway)].node;
    if (around.index == portal->sides[!side].index || !reach_zones_on(flood, level, around, window))
        reach(flood, OUTSIDE, window);
}

static void spread(pcz_flood *flood, const pcz_level *level, const pcz_zone *zone, pcz_window from,
                   flood_passage *passes, void *context) {
    for (uint32_t side = 0; (side = level_next_side_on(level, zone->node, side));) {
        const pcz_portal *portal = &level->portals[side / 2];
        pcz_window window = from;
        if (passes(context, portal, &window))
            flood_cross(flood, level, portal, !(side % 2), &window);
    }
    // A building's doors need not name the zone that it stands in.
    for (uint32_t i = 0; zone->encloses && i < level->exit_count; i++) {
        const pcz_portal *portal = &level->portals[level->exits[i]];
        pcz_window window = from;
        if (!passes(context, portal, &window)) continue;
        reach_zones_on(flood, level, portal->sides[0], &window);
        reach_zones_on(flood, level, portal->sides[1], &window);
    }
}

bool flood_spread(pcz_flood *flood, const pcz_level *level, flood_passage *passes, void *context) {
    const uint32_t zone = flood->first_waiting;
    if (!zone) return false;
    pcz_visit *visit = &flood->visits[zone];
    flood->first_waiting = visit->next_waiting;
    visit->is_waiting = false;
    for (uint32_t i = 0; i < visit->windows.count; i++)
        spread(flood, level, &level->zones[zone], visit->windows.each[i], passes, context);
    return true;
}
