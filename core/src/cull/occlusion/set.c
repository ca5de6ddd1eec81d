// Keeping a set's trees in step with its members.
#include "cull/occlusion/set.h"

#include "base/host.h"

enum { NEWCOMER = TIERS + 1, SMALLEST_TIER = 64 };

// A branch is taken down once its girth has grown this many times.
#define MOST_SPRAWL 2

ettin_occluder_set *ettin_occluder_set_create(ettin_root *root) {
    ettin_occluder_set *set = ettin_allocate(root, 1, sizeof *set);
    if (set) set->root = root;
    return set;
}

static void empty_tier(ettin_root *root, ettin_tier *tier) {
    ettin_free(root, tier->tree.nodes);
    *tier = (ettin_tier){0};
}

static void forget_newcomers(ettin_occluder_set *set) {
    ettin_free(set->root, set->newcomers.boxes);
    ettin_free(set->root, set->newcomers.ids);
    set->newcomers = (ettin_box_list){0};
    set->box_capacity = set->id_capacity = 0;
}

void ettin_occluder_set_destroy(ettin_occluder_set *set) {
    if (!set) return;
    for (int i = 0; i < TIERS; i++) empty_tier(set->root, &set->tiers[i]);
    forget_newcomers(set);
    ettin_free(set->root, set->seats);
    ettin_free(set->root, set);
}

bool ettin_occluder_set_is_empty(const ettin_occluder_set *set) { return !set || !set->population; }

bool ettin_occluder_set_holds(const ettin_occluder_set *set, uint32_t item) {
    return set && item < set->seat_count && set->seats[item].tier;
}

static ettin_status add_newcomer(ettin_occluder_set *set, uint32_t leaf, ettin_box box) {
    ettin_box_list *list = &set->newcomers;
    ETTIN_TRY(ETTIN_RESERVE(set->root, list->boxes, set->box_capacity, list->count + 1));
    ETTIN_TRY(ETTIN_RESERVE(set->root, list->ids, set->id_capacity, list->count + 1));
    set->seats[ITEM_OF(leaf)] = (ettin_seat){NEWCOMER, list->count};
    list->boxes[list->count] = box;
    list->ids[list->count++] = leaf;
    return ETTIN_OK;
}

static void seat_newcomers(ettin_occluder_set *set, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        set->seats[ITEM_OF(set->newcomers.ids[i])] = (ettin_seat){NEWCOMER, i};
}

// Leaves a trail from the top down to a node whose bounds have changed.
static void mark_stale(ettin_wide_node *nodes, uint32_t place) {
    for (;; place = nodes[place / FAN_OUT].place) {
        ettin_wide_node *node = &nodes[place / FAN_OUT];
        const bool has_trail = node->stale_lanes || node == nodes;
        node->stale_lanes |= 1U << place % FAN_OUT;
        if (has_trail) return;
    }
}

ettin_status ettin_occluder_set_place(ettin_occluder_set *set, uint32_t item, bool is_panel,
                                      const ettin_box *box) {
    ETTIN_TRY(ETTIN_RESERVE(set->root, set->seats, set->seat_capacity, item + 1));
    while (set->seat_count <= item) set->seats[set->seat_count++] = (ettin_seat){0};
    const ettin_seat seat = set->seats[item];
    if (!seat.tier) {
        ETTIN_TRY(add_newcomer(set, item | IS_LEAF | (is_panel ? IS_PANEL : 0), *box));
        set->population++;
    } else if (seat.tier == NEWCOMER) {
        set->newcomers.boxes[seat.place] = *box;
    } else {
        ettin_wide_node *nodes = set->tiers[seat.tier - 1].tree.nodes;
        ettin_set_lane_box(&nodes[seat.place / FAN_OUT], seat.place % FAN_OUT, *box);
        mark_stale(nodes, seat.place);
    }
    return ETTIN_OK;
}

void ettin_occluder_set_remove(ettin_occluder_set *set, uint32_t item) {
    if (!ettin_occluder_set_holds(set, item)) return;
    const ettin_seat seat = set->seats[item];
    if (seat.tier == NEWCOMER) {
        ettin_box_list *list = &set->newcomers;
        list->boxes[seat.place] = list->boxes[--list->count];
        list->ids[seat.place] = list->ids[list->count];
        seat_newcomers(set, seat.place, seat.place + 1);
    } else {
        ettin_tier *tier = &set->tiers[seat.tier - 1];
        tier->tree.nodes[seat.place / FAN_OUT].lanes &= ~(1U << seat.place % FAN_OUT);
        mark_stale(tier->tree.nodes, seat.place);
        tier->population--;
    }
    set->seats[item] = (ettin_seat){0};
    set->population--;
}

// Makes newcomers of all below the node. After a failure the rest are still in place.
static ettin_status take_down(ettin_occluder_set *set, ettin_tier *tier, ettin_wide_node *node) {
    EACH_LANE (lane, node->lanes) {
        const uint32_t child = node->children[lane];
        ETTIN_TRY(child & IS_LEAF ? add_newcomer(set, child, ettin_lane_box(node, lane))
                                  : take_down(set, tier, &tier->tree.nodes[child]));
        tier->population -= (child & IS_LEAF) != 0;
        node->lanes &= ~(1U << lane);
    }
    return ETTIN_OK;
}

static ettin_status refit(ettin_occluder_set *set, ettin_tier *tier, ettin_wide_node *node,
                          ettin_box *bounds) {
    EACH_LANE (lane, node->stale_lanes & node->lanes) {
        if (node->children[lane] & IS_LEAF) break; // a node holds only leaves or only nodes
        ettin_wide_node *child = &tier->tree.nodes[node->children[lane]];
        ETTIN_TRY(refit(set, tier, child, bounds));
        if (child->lanes)
            ettin_set_lane_box(node, lane, *bounds);
        else
            node->lanes &= ~(1U << lane);
    }
    *bounds = ettin_wide_node_bounds(node);
    if (ettin_box_girth(*bounds) > MOST_SPRAWL * node->first_girth)
        ETTIN_TRY(take_down(set, tier, node));
    node->stale_lanes = 0;
    return ETTIN_OK;
}

typedef struct {
    ettin_occluder_set *set;
    uint32_t tier;
} building;

static ettin_status seat_leaves(void *context, uint32_t first, uint32_t count, uint32_t *child) {
    const building *b = context;
    ettin_occluder_set *set = b->set;
    ettin_wide_tree *tree = &set->tiers[b->tier].tree;
    ETTIN_TRY(ettin_wide_tree_add_node(set->root, tree, child));
    ettin_wide_node *node = &tree->nodes[*child];
    node->lanes = (uint8_t)((1U << count) - 1);
    for (uint32_t lane = 0; lane < count; lane++) {
        const uint32_t leaf = node->children[lane] = set->newcomers.ids[first + lane];
        ettin_set_lane_box(node, lane, set->newcomers.boxes[first + lane]);
        set->seats[ITEM_OF(leaf)] = (ettin_seat){b->tier + 1, FAN_OUT * *child + lane};
    }
    return ETTIN_OK;
}

static ettin_status build_tier(ettin_occluder_set *set, uint32_t number) {
    ettin_tier *tier = &set->tiers[number];
    const ettin_status status = ettin_wide_tree_build(set->root, &tier->tree, set->newcomers,
                                                      seat_leaves, &(building){set, number});
    if (status == ETTIN_OK) {
        tier->population = set->newcomers.count;
        forget_newcomers(set);
    } else {
        empty_tier(set->root, tier);
        seat_newcomers(set, 0, set->newcomers.count);
    }
    return status;
}

ettin_status ettin_occluder_set_commit(ettin_occluder_set *set) {
    for (ettin_tier *tier = set->tiers; tier < set->tiers + TIERS; tier++) {
        if (tier->population && tier->tree.nodes->stale_lanes)
            ETTIN_TRY(refit(set, tier, tier->tree.nodes, &(ettin_box){0}));
        if (!tier->population) empty_tier(set->root, tier);
    }
    for (uint32_t number = 0; set->newcomers.count; number++) {
        ettin_tier *tier = &set->tiers[number];
        if (tier->population) ETTIN_TRY(take_down(set, tier, tier->tree.nodes));
        empty_tier(set->root, tier);
        if (set->newcomers.count <= (uint32_t)SMALLEST_TIER << 3 * number || number == TIERS - 1)
            return build_tier(set, number);
    }
    return ETTIN_OK;
}
