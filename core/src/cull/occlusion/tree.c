// Building, editing and searching the tree of faces.
#include "cull/occlusion/tree.h"

#include "base/column.h"
#include "base/host.h"

#include <math.h>
#include <string.h>

static ettin_box box_at(const ettin_face_node *node, uint32_t slot) {
    return (ettin_box){{node->min[0][slot], node->min[1][slot], node->min[2][slot]},
                       {node->max[0][slot], node->max[1][slot], node->max[2][slot]}};
}

static void set_box(ettin_face_node *node, uint32_t slot, ettin_box box) {
    node->min[0][slot] = box.min.x;
    node->min[1][slot] = box.min.y;
    node->min[2][slot] = box.min.z;
    node->max[0][slot] = box.max.x;
    node->max[1][slot] = box.max.y;
    node->max[2][slot] = box.max.z;
}

static ettin_box bounds_of(const ettin_face_node *node) {
    ettin_box bounds = box_at(node, 0);
    for (uint32_t slot = 1; slot < node->count; slot++)
        bounds = ettin_box_merge(bounds, box_at(node, slot));
    return bounds;
}

ettin_box ettin_face_tree_bounds(const ettin_face_tree *tree) {
    return bounds_of(&tree->nodes[tree->top]);
}

static uint32_t slot_of(const ettin_face_node *node, uint32_t child) {
    uint32_t slot = 0;
    while (node->children[slot] != child) slot++;
    return slot;
}

static ettin_status reserve_nodes(ettin_root *root, ettin_face_tree *tree, uint32_t more) {
    if (tree->count + more < tree->capacity) return ETTIN_OK;
    const uint32_t capacity = tree->count + tree->count / 2 + more + 1;
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, tree->nodes, tree->capacity, capacity));
    tree->capacity = capacity;
    return ETTIN_OK;
}

ettin_status ettin_face_tree_reserve(ettin_root *root, ettin_face_tree *tree, uint32_t face_limit) {
    const uint32_t known = tree->face_capacity;
    ETTIN_TRY(ETTIN_RESERVE(root, tree->leaves, tree->face_capacity, face_limit));
    if (tree->face_capacity > known)
        memset(tree->leaves + known, 0, (tree->face_capacity - known) * sizeof *tree->leaves);
    return reserve_nodes(root, tree, tree->height + 1); // every level may split
}

void ettin_face_tree_free(ettin_root *root, ettin_face_tree *tree) {
    ettin_column_free(root, tree->nodes);
    ettin_free(root, tree->leaves);
}

static uint32_t add_node(ettin_face_tree *tree, bool is_leaf) {
    const uint32_t node = tree->first_free ? tree->first_free : ++tree->count;
    if (tree->first_free) tree->first_free = tree->nodes[node].parent;
    tree->nodes[node] = (ettin_face_node){.is_leaf = is_leaf};
    return node;
}

static void append(ettin_face_tree *tree, uint32_t at, ettin_tree_entry entry) {
    ettin_face_node *node = &tree->nodes[at];
    set_box(node, node->count, entry.box);
    node->children[node->count++] = entry.child;
    if (node->is_leaf)
        tree->leaves[entry.child] = at;
    else
        tree->nodes[entry.child].parent = at;
}

static ettin_tree_entry entry_for(const ettin_face_tree *tree, uint32_t node) {
    return (ettin_tree_entry){bounds_of(&tree->nodes[node]), node};
}

static bool is_same_box(ettin_box a, ettin_box b) {
    return a.min.x == b.min.x && a.min.y == b.min.y && a.min.z == b.min.z && a.max.x == b.max.x &&
           a.max.y == b.max.y && a.max.z == b.max.z;
}

// Fits the boxes above a node to what it now holds.
static void refit(ettin_face_tree *tree, uint32_t at) {
    for (; at != tree->top; at = tree->nodes[at].parent) {
        ettin_face_node *parent = &tree->nodes[tree->nodes[at].parent];
        const uint32_t slot = slot_of(parent, at);
        const ettin_box fitted = bounds_of(&tree->nodes[at]);
        if (is_same_box(fitted, box_at(parent, slot))) return;
        set_box(parent, slot, fitted);
    }
}

// Where a box is along each axis, and then its size, so that a few vast faces are set apart.
enum { TRAITS = 4 };

static void traits_of(const ettin_box *box, float traits[TRAITS]) {
    traits[0] = box->min.x + box->max.x;
    traits[1] = box->min.y + box->max.y;
    traits[2] = box->min.z + box->max.z;
    traits[3] = (box->max.x - box->min.x) + (box->max.y - box->min.y) + (box->max.z - box->min.z);
}

// Parts the entries at the middle of the trait that varies most, and returns how many come first.
// Neither part has fewer than `least`.
static uint32_t divide(ettin_tree_entry *entries, uint32_t count, uint32_t least) {
    float low[TRAITS], high[TRAITS], traits[TRAITS];
    traits_of(&entries[0].box, low);
    memcpy(high, low, sizeof high);
    for (uint32_t i = 1; i < count; i++) {
        traits_of(&entries[i].box, traits);
        for (int k = 0; k < TRAITS; k++) {
            low[k] = traits[k] < low[k] ? traits[k] : low[k];
            high[k] = traits[k] > high[k] ? traits[k] : high[k];
        }
    }
    int best = 0;
    for (int k = 1; k < TRAITS; k++)
        if (high[k] - low[k] > high[best] - low[best]) best = k;

    const float middle = (low[best] + high[best]) / 2;
    uint32_t first = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ettin_tree_entry entry = entries[i];
        traits_of(&entry.box, traits);
        if (!(traits[best] < middle)) continue;
        entries[i] = entries[first];
        entries[first++] = entry;
    }
    if (first == 0) return count / 2;
    if (first < least) return least;
    return first > count - least ? count - least : first;
}

// Shares a full node's entries, and one more, with a new node, which it returns.
static uint32_t split(ettin_face_tree *tree, uint32_t at, ettin_tree_entry extra) {
    ettin_face_node *node = &tree->nodes[at];
    ettin_tree_entry entries[ETTIN_FAN_OUT + 1] = {extra};
    for (uint32_t slot = 0; slot < ETTIN_FAN_OUT; slot++)
        entries[slot + 1] = (ettin_tree_entry){box_at(node, slot), node->children[slot]};

    const uint32_t staying = divide(entries, ETTIN_FAN_OUT + 1, 2);
    const uint32_t sibling = add_node(tree, node->is_leaf);
    node->count = 0;
    for (uint32_t i = 0; i <= ETTIN_FAN_OUT; i++)
        append(tree, i < staying ? at : sibling, entries[i]);
    return sibling;
}

static float area_of(ettin_box box) {
    const float x = box.max.x - box.min.x, y = box.max.y - box.min.y, z = box.max.z - box.min.z;
    return x * y + y * z + z * x;
}

static uint32_t least_stretched_child(const ettin_face_node *node, ettin_box box) {
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t slot = 0; slot < node->count; slot++) {
        // Of those that need not stretch at all, the smallest wins.
        const ettin_box now = box_at(node, slot);
        const float cost = area_of(ettin_box_merge(now, box)) - 0.999F * area_of(now);
        best = cost < least ? slot : best;
        least = cost < least ? cost : least;
    }
    return node->children[best];
}

static void raise_top(ettin_face_tree *tree) {
    const uint32_t below = tree->top;
    tree->top = add_node(tree, !below);
    tree->height++;
    if (below) append(tree, tree->top, entry_for(tree, below));
}

void ettin_face_tree_insert(ettin_face_tree *tree, ettin_tree_entry entry) {
    if (!tree->top) raise_top(tree);
    uint32_t at = tree->top;
    while (!tree->nodes[at].is_leaf) at = least_stretched_child(&tree->nodes[at], entry.box);

    for (; tree->nodes[at].count == ETTIN_FAN_OUT; at = tree->nodes[at].parent) {
        entry = entry_for(tree, split(tree, at, entry));
        if (at == tree->top) raise_top(tree);
        refit(tree, at);
    }
    append(tree, at, entry);
    refit(tree, at);
}

void ettin_face_tree_remove(ettin_face_tree *tree, uint32_t face) {
    uint32_t at = tree->leaves[face], child = face;
    tree->leaves[face] = 0;
    while (at && tree->nodes[at].count == 1) {
        child = at;
        at = tree->nodes[child].parent;
        tree->nodes[child].parent = tree->first_free;
        tree->first_free = child;
    }
    if (!at) {
        tree->top = tree->height = 0;
        return;
    }
    ettin_face_node *node = &tree->nodes[at];
    const uint32_t slot = slot_of(node, child), last = --node->count;
    set_box(node, slot, box_at(node, last));
    node->children[slot] = node->children[last];
    refit(tree, at);
}

typedef struct {
    ettin_tree_entry *entries;
    uint32_t count;
} group;

// Keeps dividing the largest group, while it is too large for a leaf.
static uint32_t form_groups(group whole, group groups[ETTIN_FAN_OUT]) {
    uint32_t count = 1;
    groups[0] = whole;
    for (; count < ETTIN_FAN_OUT; count++) {
        group *largest = groups;
        for (uint32_t i = 1; i < count; i++)
            if (groups[i].count > largest->count) largest = &groups[i];
        if (largest->count <= ETTIN_FAN_OUT) break;
        const uint32_t first = divide(largest->entries, largest->count, 1);
        groups[count] = (group){largest->entries + first, largest->count - first};
        largest->count = first;
    }
    return count;
}

// Each division halves a range of floats or a count, which bounds the depth.
static ettin_status build(ettin_root *root, ettin_face_tree *tree, group whole, uint32_t depth,
                          uint32_t *node) {
    ETTIN_TRY(reserve_nodes(root, tree, 1));
    *node = add_node(tree, whole.count <= ETTIN_FAN_OUT);
    if (depth > tree->height) tree->height = depth;
    if (whole.count <= ETTIN_FAN_OUT) {
        for (uint32_t i = 0; i < whole.count; i++) append(tree, *node, whole.entries[i]);
        return ETTIN_OK;
    }
    group groups[ETTIN_FAN_OUT];
    const uint32_t count = form_groups(whole, groups);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t child = 0;
        ETTIN_TRY(build(root, tree, groups[i], depth + 1, &child));
        append(tree, *node, entry_for(tree, child));
    }
    return ETTIN_OK;
}

static void clear(ettin_face_tree *tree) {
    tree->count = tree->first_free = tree->top = tree->height = 0;
    if (tree->leaves) memset(tree->leaves, 0, tree->face_capacity * sizeof *tree->leaves);
}

ettin_status ettin_face_tree_rebuild(ettin_root *root, ettin_face_tree *tree,
                                     ettin_tree_entry *entries, uint32_t count,
                                     uint32_t face_limit) {
    clear(tree);
    ETTIN_TRY(ettin_face_tree_reserve(root, tree, face_limit));
    if (!count) return ETTIN_OK;
    const ettin_status status = build(root, tree, (group){entries, count}, 1, &tree->top);
    if (status != ETTIN_OK) clear(tree);
    return status;
}

typedef struct {
    const ettin_face_node *nodes;
    ettin_box box;
    uint32_t *faces;
    uint32_t count, limit, nodes_left;
} search;

static unsigned slots_touching(const ettin_face_node *node, const ettin_box *box) {
    static const unsigned bits[ETTIN_FAN_OUT] = {1, 2, 4, 8, 16, 32, 64, 128};
    unsigned slots = 0;
#pragma GCC unroll 1 // so that it is vectorised instead
    for (int i = 0; i < ETTIN_FAN_OUT; i++) {
        const int touches = (node->min[0][i] <= box->max.x) & (node->max[0][i] >= box->min.x) &
                            (node->min[1][i] <= box->max.y) & (node->max[1][i] >= box->min.y) &
                            (node->min[2][i] <= box->max.z) & (node->max[2][i] >= box->min.z);
        slots |= bits[i] & (unsigned)-touches;
    }
    return slots & ((1U << node->count) - 1);
}

static bool search_node(search *s, const ettin_face_node *node) {
    if (!s->nodes_left--) return false;
    for (unsigned slots = slots_touching(node, &s->box); slots; slots &= slots - 1) {
        const uint32_t child = node->children[__builtin_ctz(slots)];
        if (s->count == s->limit) return false;
        if (node->is_leaf)
            s->faces[s->count++] = child;
        else if (!search_node(s, &s->nodes[child]))
            return false;
    }
    return true;
}

bool ettin_face_tree_find(const ettin_face_tree *tree, const ettin_box *box, uint32_t limit,
                          uint32_t *faces, uint32_t *count) {
    search s = {tree->nodes, *box, .limit = limit, .nodes_left = 2 * limit};
    s.faces = faces;
    const bool finished = !tree->top || search_node(&s, &tree->nodes[tree->top]);
    *count = s.count;
    return finished;
}
