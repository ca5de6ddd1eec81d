// A random building, twice over: as zones and portals in a scene, and as walls that stop rays.
#ifndef TESTS_PCZ_BUILDING_H
#define TESTS_PCZ_BUILDING_H

#include "support.h"

#include <ettin/pcz.h>
#include <ettin/vec3d.h>

// It is a block of cubic cells, in the space of its node. A room is one or more of them.
enum {
    SIDE = 3,
    CELL = 4,
    CELL_COUNT = SIDE * SIDE * SIDE,
    MOST_WALLS = 3 * SIDE * SIDE * (SIDE + 1)
};

typedef struct {
    int axis;
    double low[3];     // the corner of its square, in whose plane it lies
    double hole[2][3]; // from and to, on the other two axes
    double inset;      // how far out from the wall the portal stands, at the end of a short tunnel
    ettin_node node;   // the portal's, with which the hole slides
    ettin_object portal; // none if it has no hole
    bool is_open;
} wall;

typedef struct {
    ettin_scene *scene;
    random_source *random;
    ettin_node node, outdoors;
    ettin_node rooms[CELL_COUNT]; // none for a cell that is open to the outdoors
    ettin_object zones[CELL_COUNT];
    float overlap; // of each zone, past its inner walls
    wall walls[MOST_WALLS];
    int wall_count;
} building;

void building_make(building *b, ettin_scene *scene, random_source *random);
// Turns, stretches, mirrors or moves it, with its outdoors.
void building_place(building *b);
// Opens, shuts or slides a door, or hides or shows a zone.
void building_alter(building *b);

// In its own space: often in a wall or a doorway, and sometimes outdoors.
ettin_vec3 building_pick_point(const building *b);
// Whether a wall is between two points in its own space. What is within `tolerance` of a wall is in
// front of it, and a hole is that much smaller.
bool building_blocks(const building *b, vec3d from, vec3d to, double tolerance);

#endif
