// The table of lines, and the exact test for lying on one.
#include "cull/occlusion/lines.h"

#include "base/hash.h"
#include "base/host.h"

#include <string.h>

enum {
    MAX_LINES = 1 << 28,
    // Only lines that agree to 24 bits share a chain in such numbers. More of them stay unnumbered.
    LONGEST_CHAIN = 32,
};

// Knuth's two-sum.
static bool difference_is_exact(double a, double b) {
    const double difference = a - b, taken = a - difference;
    return (a - (difference + taken)) + (taken - b) == 0;
}

static double upper_half(double value) {
    const double scaled = value * (0x1p27 + 1);
    return scaled - (scaled - value);
}

// What rounding takes from a * b (Dekker, 1971).
static double product_error(double a, double b) {
    const double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1;
    return a2 * b2 - (a * b - a1 * b1 - a2 * b1 - a1 * b2);
}

// In doubt, which takes coordinates of wildly different sizes, the answer is no.
static bool is_collinear_in_plane(vec3d a, vec3d b, vec3d c, int u, int v) {
    const double au = vec3d_at(a, u), bu = vec3d_at(b, u), cu = vec3d_at(c, u);
    const double av = vec3d_at(a, v), bv = vec3d_at(b, v), cv = vec3d_at(c, v);
    if ((av == bv && av == cv) || (au == cu && av == cv) || (bu == cu && bv == cv)) return true;
    return (bu - au) * (cv - av) == (bv - av) * (cu - au) &&
           product_error(bu - au, cv - av) == product_error(bv - av, cu - au) &&
           difference_is_exact(bu, au) && difference_is_exact(cv, av) &&
           difference_is_exact(bv, av) && difference_is_exact(cu, au);
}

static bool passes_through(const ettin_line *line, int axis, vec3d point) {
    return is_collinear_in_plane(line->from, line->to, point, axis, (axis + 1) % 3) &&
           is_collinear_in_plane(line->from, line->to, point, axis, (axis + 2) % 3);
}

static uint64_t mix(uint64_t hash, double value) {
    const float rounded = (float)value + 0.0F; // the sum has no negative zero
    uint32_t bits = 0;
    memcpy(&bits, &rounded, sizeof bits);
    return ettin_hash_mix(hash, bits);
}

// Of slopes and intercepts, rounded so that it hardly matters which two points they come from.
// The low bits hold the axis.
static uint32_t hash_line(vec3d from, vec3d to, int axis) {
    const double start = vec3d_at(from, axis), end = vec3d_at(to, axis);
    uint64_t hash = (uint64_t)axis;
    for (int step = 1; step < 3; step++) {
        const double a = vec3d_at(from, (axis + step) % 3), b = vec3d_at(to, (axis + step) % 3);
        hash = mix(hash, (b - a) / (end - start));
        hash = mix(hash, a == b ? a : (a * end - b * start) / (end - start));
    }
    return (uint32_t)hash << 2 | (uint32_t)axis;
}

static uint32_t *chain_of(const ettin_line_table *table, uint32_t hash) {
    return &table->chains[ettin_hash_place(hash, table->chain_count)];
}

static void link_line(ettin_line_table *table, uint32_t number) {
    uint32_t *chain = chain_of(table, table->lines[number].hash);
    table->lines[number].next = *chain;
    *chain = number;
}

ettin_status ettin_lines_reserve(ettin_root *root, ettin_line_table *table, size_t more) {
    const size_t needed = 1 + table->live_count + more;
    if (needed <= table->chain_count) return ETTIN_OK;
    if (needed > MAX_LINES)
        return ettin_fail(root, ETTIN_TOO_LARGE, "occluders may have %d edges in all", MAX_LINES);
    ETTIN_TRY(ETTIN_RESERVE(root, table->lines, table->capacity, needed));
    uint32_t *chains = ettin_allocate(root, table->capacity, sizeof *chains);
    if (!chains) return ETTIN_OUT_OF_MEMORY;

    ettin_free(root, table->chains);
    table->chains = chains;
    table->chain_count = table->capacity;
    for (uint32_t number = 1; number <= table->count; number++)
        if (table->lines[number].holders) link_line(table, number);
    return ETTIN_OK;
}

void ettin_lines_free(ettin_root *root, ettin_line_table *table) {
    ettin_free(root, table->lines);
    ettin_free(root, table->chains);
}

static uint32_t add_line(ettin_line_table *table, ettin_line line) {
    const uint32_t number = table->first_free ? table->first_free : ++table->count;
    if (table->first_free) table->first_free = table->lines[number].next;
    table->lines[number] = line;
    table->live_count++;
    link_line(table, number);
    return number;
}

ettin_course ettin_lines_hold(ettin_line_table *table, vec3d from, vec3d to) {
    const vec3d run = vec3d_sub(to, from);
    if (vec3d_is_zero(run)) return 0;
    const int axis = vec3d_major_axis(run);
    const uint32_t hash = hash_line(from, to, axis);

    uint32_t number = *chain_of(table, hash);
    for (int passed = 0; number; number = table->lines[number].next) {
        const ettin_line *line = &table->lines[number];
        if (line->hash == hash && passes_through(line, axis, from) &&
            passes_through(line, axis, to))
            break;
        if (++passed == LONGEST_CHAIN) return 0;
    }
    if (!number) number = add_line(table, (ettin_line){from, to, hash});
    table->lines[number].holders++;
    return (uint32_t)axis << 30 | number << 1;
}

void ettin_lines_release(ettin_line_table *table, ettin_course course) {
    const uint32_t number = course_line(course);
    if (!number || --table->lines[number].holders) return;

    ettin_line *line = &table->lines[number];
    uint32_t *link = chain_of(table, line->hash);
    while (*link != number) link = &table->lines[*link].next;
    *link = line->next;
    line->next = table->first_free;
    table->first_free = number;
    table->live_count--;
}
