// Numbers for the lines in space that edges lie on. Two edges get the same number only if they are
// exactly collinear, so a cull finds seams by comparing integers.
#ifndef ETTIN_OCCLUSION_LINES_H
#define ETTIN_OCCLUSION_LINES_H

#include "cull/vec3d.h"

// A line and a direction along it; zero is none. From the top: the axis that the line runs most
// along (2 bits), the line's number (29), and whether the direction is down that axis (1).
typedef uint32_t ettin_course;

static inline int course_axis(ettin_course course) { return (int)(course >> 30); }

static inline uint32_t course_line(ettin_course course) { return course << 2 >> 3; }

static inline ettin_course course_reversed(ettin_course course) { return course ^ (course != 0); }

// How far along the course a point is, given its coordinate on the course's axis.
static inline double course_progress(ettin_course course, double coordinate) {
    return course & 1 ? -coordinate : coordinate;
}

typedef struct {
    vec3d from, to;
} ettin_segment;

typedef struct {
    ettin_segment segment;
    uint32_t holders;
    union {
        uint32_t hash;
        uint32_t next_free;
    };
} ettin_line;

// The hash is repeated here, so that looking for a new line reads no other.
typedef struct {
    uint32_t hash, line;
} ettin_line_slot;

// Line 0 is none. A zeroed table is empty.
typedef struct {
    ettin_line *lines;
    ettin_line_slot *slots; // a power of two of them, at most half full, probed in order
    uint32_t count, capacity, slot_count, first_free, live_count;
} ettin_line_table;

ettin_status ettin_lines_reserve(ettin_root *root, ettin_line_table *table, size_t more);
void ettin_lines_free(ettin_root *root, ettin_line_table *table);

// The course up the axis of each segment's line, or none. There must be room for four more.
void ettin_lines_hold(ettin_line_table *table, const ettin_segment segments[4],
                      ettin_course courses[4]);
void ettin_lines_release(ettin_line_table *table, ettin_course course);

#endif
