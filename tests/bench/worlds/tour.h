// A tour: text, with one record on each line. A zone after a camera or a prop is for Ogre, which
// has to be told.
//
//     camera EYE TARGET [ZONE]    one frame
//     prop CENTRE HALF [ZONE]     a cube
//     zone MIN MAX                numbered from 0, in this order
//     portal ZONE ZONE CORNER*4
#ifndef BENCH_TOUR_H
#define BENCH_TOUR_H

#include <ettin/ettin.h>

// Each record is all floats, in the order of its line.
typedef struct {
    ettin_vec3 eye, target;
} tour_pose;

typedef struct {
    ettin_vec3 center;
    float half;
} tour_prop;

typedef struct {
    float zones[2];
    ettin_vec3 corners[4];
} tour_portal;

typedef struct {
    tour_pose *poses;
    tour_prop *props;
    ettin_box *zones;
    tour_portal *portals;
    uint32_t pose_count, prop_count, zone_count, portal_count;
} tour;

// Exits if it cannot be read, or has no camera.
tour tour_read(ettin_root *root, const char *path);
void tour_release(ettin_root *root, tour *t);

#endif
