// A flood from zone to zone through open portals, of sight or of light.
//
// Each zone has a few windows, round all that it has been reached through, and is spread from again
// only when they grow. So cycles end, and the paths to a zone are never counted out one by one.
#ifndef PCZ_FLOOD_H
#define PCZ_FLOOD_H

#include "level.h"
#include "window.h"

typedef struct {
    pcz_windows windows; // none until it is reached
    uint32_t next_waiting;
    bool is_waiting;
} pcz_visit;

// A zeroed one is ready to begin.
typedef struct {
    pcz_visit *visits; // by zone
    uint32_t *reached; // in order
    uint32_t visit_count, visit_capacity, reached_count, reached_capacity;
    uint32_t first_waiting, last_waiting;
} pcz_flood;

// Whether the flood gets through a portal. May narrow the window.
typedef bool flood_passage(void *context, const pcz_portal *portal, pcz_window *window);

// Leaves no zone reached. False without memory.
bool flood_begin(pcz_flood *flood, const pcz_level *level);
void flood_release(pcz_flood *flood, ettin_root *root);

// Reaches the zones on a node, through the whole window.
void flood_enter(pcz_flood *flood, const pcz_level *level, ettin_node node);
// Reaches the zones on one side of a portal. If it names none, that is the zone round its doorway,
// or else OUTSIDE, from which the flood goes no further.
void flood_cross(pcz_flood *flood, const pcz_level *level, const pcz_portal *portal, uint32_t side,
                 const pcz_window *window);
// Spreads from the zone that has waited longest. False if none is waiting.
bool flood_spread(pcz_flood *flood, const pcz_level *level, flood_passage *passes, void *context);

static inline bool flood_has_reached(const pcz_flood *flood, uint32_t zone) {
    return zone < flood->visit_count && flood->visits[zone].windows.count;
}

#endif
