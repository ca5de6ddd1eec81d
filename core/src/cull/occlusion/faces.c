// Keeping the tree and the merges right as faces come and go, at a cost that follows the edit.
#include "cull/occlusion/faces.h"

#include "base/column.h"
#include "base/host.h"
#include "base/prefetch.h"
#include "cull/occlusion/neighbours.h"

enum {
    MOST_NEIGHBOURS = 48, // so that a heap of faces in one place cannot take quadratic time
    TALLEST_MERGE = 24,   // which bounds the work of taking one part out again
    PASSES = 3,
    FEWEST_FOR_REBUILD = 64,
};

ettin_status ettin_faces_reserve(ettin_root *root, ettin_face_table *table, uint32_t more) {
    const uint32_t needed = 1 + table->live_count + more;
    if (needed <= table->capacity) return ETTIN_OK;
    const uint32_t capacity = needed + table->capacity / 2;
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, table->faces, table->capacity, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, table->unsettled, table->unsettled_count, capacity));
    table->capacity = capacity;
    return ETTIN_OK;
}

void ettin_faces_free(ettin_root *root, ettin_face_table *table) {
    ettin_column_free(root, table->faces);
    ettin_column_free(root, table->unsettled);
    ettin_face_tree_free(root, &table->tree);
    ettin_free(root, table->entries);
}

static void unsettle(ettin_face_table *table, uint32_t number) {
    ettin_face *face = &table->faces[number];
    if (!face->listed) table->unsettled[table->unsettled_count++] = number;
    face->listed = true;
    face->next_pass = 0;
    face->merged_into = 0;
}

uint32_t ettin_faces_add(ettin_face_table *table, const ettin_face *face) {
    const bool reused = table->first_free != 0;
    const uint32_t number = reused ? table->first_free : ++table->count;
    const bool listed = reused && table->faces[number].listed;
    if (reused) table->first_free = table->faces[number].next;
    table->faces[number] = *face;
    table->faces[number].listed = listed;
    table->live_count++;
    unsettle(table, number);
    return number;
}

void ettin_faces_remove(ettin_face_table *table, uint32_t face) {
    while (face) {
        const uint32_t whole = table->faces[face].merged_into;
        if (whole) unsettle(table, table->faces[whole].parts[table->faces[whole].parts[0] == face]);
        if (ettin_face_tree_holds(&table->tree, face)) ettin_face_tree_remove(&table->tree, face);
        table->faces[face].terms.mask = 0;
        table->faces[face].next = table->first_free;
        table->first_free = face;
        table->live_count--;
        face = whole;
    }
}

static void forget_unsettled(ettin_face_table *table) {
    while (table->unsettled_count)
        table->faces[table->unsettled[--table->unsettled_count]].listed = false;
}

static bool stands_alone(const ettin_face *face) { return face->terms.mask && !face->merged_into; }

static ettin_tree_entry entry_for(const ettin_face_table *table, uint32_t face) {
    return (ettin_tree_entry){ettin_face_bounds(&table->faces[face]), face};
}

// Also lists the unsettled faces afresh in the tree's order, in which they meet their neighbours
// with far fewer cache misses.
static ettin_status rebuild_tree(ettin_root *root, ettin_face_table *table) {
    ETTIN_TRY(ETTIN_RESERVE(root, table->entries, table->entry_capacity, table->count));
    ettin_tree_entry *entries = table->entries;
    uint32_t count = 0;
    for (uint32_t face = 1; face <= table->count; face++)
        if (stands_alone(&table->faces[face])) entries[count++] = entry_for(table, face);
    table->tree_is_lost = true;
    ETTIN_TRY(ettin_face_tree_rebuild(root, &table->tree, entries, count, table->capacity));
    table->tree_is_lost = false;

    forget_unsettled(table);
    for (uint32_t i = 0; i < count; i++) {
        ettin_face *face = &table->faces[entries[i].child];
        face->listed = face->next_pass < PASSES;
        if (face->listed) table->unsettled[table->unsettled_count++] = entries[i].child;
    }
    return ETTIN_OK;
}

static ettin_status file_unsettled(ettin_root *root, ettin_face_table *table) {
    for (uint32_t i = 0; i < table->unsettled_count; i++) {
        const uint32_t face = table->unsettled[i];
        if (!stands_alone(&table->faces[face]) || ettin_face_tree_holds(&table->tree, face))
            continue;
        ETTIN_TRY(ettin_face_tree_reserve(root, &table->tree, table->capacity));
        ettin_face_tree_insert(&table->tree, entry_for(table, face));
    }
    return ETTIN_OK;
}

// A face that too many touch, such as a floor, looks again at two opposite corners, where any that
// could lengthen it must be.
static uint32_t find_neighbours(const ettin_face_table *table, const ettin_face *face,
                                uint32_t found[3 * MOST_NEIGHBOURS]) {
    const ettin_box bounds = ettin_face_bounds(face);
    uint32_t count = 0;
    if (ettin_face_tree_find(&table->tree, &bounds, MOST_NEIGHBOURS, found, &count)) return count;
    for (int corner = 0; corner < 4; corner += 2) {
        const ettin_vec3 point = vec3d_round(ettin_face_corner(face, corner));
        uint32_t more = 0;
        ettin_face_tree_find(&table->tree, &(ettin_box){point, point}, MOST_NEIGHBOURS,
                             found + count, &more);
        count += more;
    }
    return count;
}

// Upright seams go in the first pass, and each other axis has its own. A grid then becomes strips
// and the strips one face, where merging at random would jam in a patchwork.
static int pass_for(int seam_axis) { return (seam_axis + 2) % PASSES; }

typedef struct {
    ettin_face merged;
    int pass; // PASSES if there is nothing to merge with
} match;

// Prefers the earliest pass, and then the partner with the fewest merges behind it.
static void meet_neighbours(ettin_face_table *table, uint32_t number, match *best) {
    ettin_face *face = &table->faces[number], merged;
    uint32_t found[3 * MOST_NEIGHBOURS];
    const uint32_t count = find_neighbours(table, face, found);
    for (uint32_t i = 0; i < count; i++) prefetch_bytes(&table->faces[found[i]], sizeof *face);
    ettin_lap_search laps = ettin_laps_begin(face);
    best->pass = PASSES;
    best->merged.height = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (found[i] == number) continue;
        ettin_face *other = &table->faces[found[i]];
        ettin_laps_find(&laps, other);

        const int height = 1 + (face->height > other->height ? face->height : other->height);
        int axis = 0;
        if (height > TALLEST_MERGE || !ettin_faces_merge(face, other, &merged, &axis)) continue;
        const int pass = pass_for(axis);
        if (pass > best->pass || (pass == best->pass && height >= best->merged.height)) continue;
        merged.height = (uint8_t)height;
        merged.parts[0] = number;
        merged.parts[1] = found[i];
        *best = (match){merged, pass};
    }
}

static ettin_status replace_parts(ettin_root *root, ettin_face_table *table,
                                  const ettin_face *merged) {
    ETTIN_TRY(ettin_faces_reserve(root, table, 1));
    ETTIN_TRY(ettin_face_tree_reserve(root, &table->tree, table->capacity));
    const uint32_t whole = ettin_faces_add(table, merged);
    for (int i = 0; i < 2; i++) {
        table->faces[merged->parts[i]].merged_into = whole;
        ettin_face_tree_remove(&table->tree, merged->parts[i]);
    }
    ettin_face_tree_insert(&table->tree, entry_for(table, whole));
    return ETTIN_OK;
}

// What is merged joins the end of the list, so that merges stay balanced.
static ettin_status merge_unsettled(ettin_root *root, ettin_face_table *table, int pass) {
    for (uint32_t i = 0; i < table->unsettled_count; i++) {
        const uint32_t number = table->unsettled[i];
        ettin_face *face = &table->faces[number];
        if (!stands_alone(face) || face->next_pass > pass) continue;
        match best;
        meet_neighbours(table, number, &best);
        face->next_pass = (uint8_t)best.pass;
        if (best.pass <= pass) ETTIN_TRY(replace_parts(root, table, &best.merged));
    }
    return ETTIN_OK;
}

// Drops freed faces from the list. A merge that reused one could otherwise land behind the pass.
static void prune_unsettled(ettin_face_table *table) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->unsettled_count; i++) {
        ettin_face *face = &table->faces[table->unsettled[i]];
        face->listed = face->terms.mask != 0;
        if (face->listed) table->unsettled[kept++] = table->unsettled[i];
    }
    table->unsettled_count = kept;
}

ettin_status ettin_faces_settle(ettin_root *root, ettin_face_table *table) {
    prune_unsettled(table);
    const bool wholesale = table->tree_is_lost || (table->unsettled_count >= FEWEST_FOR_REBUILD &&
                                                   table->unsettled_count >= table->count / 4);
    ETTIN_TRY(wholesale ? rebuild_tree(root, table) : file_unsettled(root, table));
    const uint32_t unmerged = table->live_count;
    for (int pass = 0; pass < PASSES; pass++) ETTIN_TRY(merge_unsettled(root, table, pass));
    if (wholesale && table->live_count > unmerged) ETTIN_TRY(rebuild_tree(root, table));
    forget_unsettled(table);
    return ETTIN_OK;
}
