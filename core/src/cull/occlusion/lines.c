// The table of lines, and the exact test for lying on one.
#include "cull/occlusion/lines.h"

#include "base/host.h"
#include "ettin/table.h"

#include <string.h>

enum {
    MAX_LINES = 1 << 28,
    // Only lines that agree to 24 bits share a hash in such numbers. More of them stay unnumbered.
    MOST_ALIKE = 32,
    NO_LINE = 3, // a hash that names no axis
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
    if (vec3d_is_zero(vec3d_sub(point, line->segment.from)) ||
        vec3d_is_zero(vec3d_sub(point, line->segment.to)))
        return true;
    return is_collinear_in_plane(line->segment.from, line->segment.to, point, axis,
                                 (axis + 1) % 3) &&
           is_collinear_in_plane(line->segment.from, line->segment.to, point, axis, (axis + 2) % 3);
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

static uint32_t home_of(const ettin_line_table *table, uint32_t hash) {
    return ettin_table_digest(hash) & (table->slot_count - 1);
}

static uint32_t slot_after(const ettin_line_table *table, uint32_t at) {
    return (at + 1) & (table->slot_count - 1);
}

// The first slot from the hash's home that holds this line, which may be none.
static uint32_t find_slot(const ettin_line_table *table, uint32_t hash, uint32_t line) {
    uint32_t at = home_of(table, hash);
    while (table->slots[at].line != line) at = slot_after(table, at);
    return at;
}

ettin_status ettin_lines_reserve(ettin_root *root, ettin_line_table *table, size_t more) {
    const size_t needed = 1 + table->live_count + more;
    if (needed > MAX_LINES)
        return ettin_fail(root, ETTIN_TOO_LARGE, "occluders may have %d edges in all", MAX_LINES);
    ETTIN_TRY(ETTIN_RESERVE(root, table->lines, table->capacity, needed));
    if (2 * needed <= table->slot_count) return ETTIN_OK;

    uint32_t slot_count = 2;
    while (slot_count < 2 * needed) slot_count *= 2;
    ettin_line_slot *slots = ettin_allocate(root, slot_count, sizeof *slots);
    if (!slots) return ETTIN_OUT_OF_MEMORY;
    const ettin_line_table old = *table;
    table->slots = slots;
    table->slot_count = slot_count;
    for (uint32_t at = 0; at < old.slot_count; at++)
        if (old.slots[at].line) slots[find_slot(table, old.slots[at].hash, 0)] = old.slots[at];
    ettin_free(root, old.slots);
    return ETTIN_OK;
}

void ettin_lines_free(ettin_root *root, ettin_line_table *table) {
    ettin_free(root, table->lines);
    ettin_free(root, table->slots);
}

static uint32_t add_line(ettin_line_table *table, ettin_line line) {
    const uint32_t number = table->first_free ? table->first_free : ++table->count;
    if (table->first_free) table->first_free = table->lines[number].next_free;
    table->lines[number] = line;
    table->live_count++;
    return number;
}

static ettin_course hold_line(ettin_line_table *table, ettin_segment segment, uint32_t hash) {
    const int axis = (int)(hash & 3);
    uint32_t at = home_of(table, hash);
    for (int alike = 0; table->slots[at].line; at = slot_after(table, at)) {
        if (table->slots[at].hash != hash) continue;
        const ettin_line *line = &table->lines[table->slots[at].line];
        if (passes_through(line, axis, segment.from) && passes_through(line, axis, segment.to))
            break;
        if (++alike == MOST_ALIKE) return 0;
    }
    ettin_line_slot *slot = &table->slots[at];
    if (!slot->line)
        *slot = (ettin_line_slot){hash, add_line(table, (ettin_line){segment, .hash = hash})};
    table->lines[slot->line].holders++;
    return (uint32_t)axis << 30 | slot->line << 1;
}

// All four slots are asked for before any is read, so that they come from memory together.
void ettin_lines_hold(ettin_line_table *table, const ettin_segment segments[4],
                      ettin_course courses[4]) {
    uint32_t hashes[4];
    for (int i = 0; i < 4; i++) {
        const vec3d run = vec3d_sub(segments[i].to, segments[i].from);
        hashes[i] = vec3d_is_zero(run)
                        ? NO_LINE
                        : hash_line(segments[i].from, segments[i].to, vec3d_major_axis(run));
        __builtin_prefetch(&table->slots[home_of(table, hashes[i])]);
    }
    for (int i = 0; i < 4; i++)
        courses[i] = hashes[i] == NO_LINE ? 0 : hold_line(table, segments[i], hashes[i]);
}

// Moves back each later slot that could not be found across the gap.
static void vacate_slot(ettin_line_table *table, uint32_t gap) {
    const uint32_t mask = table->slot_count - 1;
    for (uint32_t at = slot_after(table, gap); table->slots[at].line; at = slot_after(table, at)) {
        if (((at - home_of(table, table->slots[at].hash)) & mask) < ((at - gap) & mask)) continue;
        table->slots[gap] = table->slots[at];
        gap = at;
    }
    table->slots[gap].line = 0;
}

void ettin_lines_release(ettin_line_table *table, ettin_course course) {
    const uint32_t number = course_line(course);
    if (!number || --table->lines[number].holders) return;

    ettin_line *line = &table->lines[number];
    vacate_slot(table, find_slot(table, line->hash, number));
    line->next_free = table->first_free;
    table->first_free = number;
    table->live_count--;
}
