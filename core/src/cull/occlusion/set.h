// How a set of occluders is stored: in a few trees, each up to eight times the size of the last.
//
// Newcomers are built into the smallest tier that has room for them and for all the tiers below
// (Bentley and Saxe's logarithmic method). A move only refits boxes, so an origin shift builds
// nothing. A branch whose members have drifted apart is taken down, and they are newcomers again.
#ifndef ETTIN_OCCLUSION_SET_H
#define ETTIN_OCCLUSION_SET_H

#include "cull/occlusion.h"
#include "cull/occlusion/wide_tree.h"

enum { TIERS = 6 };

// A leaf is an item, with these two marks.
#define IS_PANEL 0x40000000U
#define ITEM_OF(leaf) ((leaf) & ~(IS_LEAF | IS_PANEL))

typedef struct {
    ettin_wide_tree tree;
    uint32_t population;
} ettin_tier;

typedef struct {
    uint32_t tier : 3;   // from 1; or 0 if the set does not hold it; or TIERS + 1 for a newcomer
    uint32_t place : 29; // FAN_OUT times its node plus its lane, or its index among newcomers
} ettin_seat;

struct ettin_occluder_set {
    ettin_root *root;
    ettin_tier tiers[TIERS];
    ettin_box_list newcomers; // their ids are leaves
    ettin_seat *seats;        // by item
    uint32_t box_capacity, id_capacity, seat_count, seat_capacity, population;
};

#endif
