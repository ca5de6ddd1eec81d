// Overlapping pairs. The manager's buckets become runs of neighbours, a small tree finds the runs
// that meet, and only their boxes are compared.
#include "view/query_search.h"

#include "cull/box_tree.h"

typedef struct {
    ettin_query query;
    ettin_box_list entries; // with room for every object, so that runs can point into it
    ettin_box_run *runs;
    uint32_t run_count, run_capacity;
    ettin_box_list run_boxes;
    ettin_box_tree tree;
    ettin_pair_list *found;
} pair_search;

static ettin_status allocate_list(ettin_root *root, ettin_box_list *list, uint32_t capacity) {
    list->boxes = ettin_reallocate(root, NULL, capacity, sizeof *list->boxes + sizeof *list->ids);
    if (!list->boxes) return ETTIN_OUT_OF_MEMORY;
    list->ids = (uint32_t *)(list->boxes + capacity);
    return ETTIN_OK;
}

static ettin_status add_runs(pair_search *s, ettin_box_list list) {
    ettin_root *root = s->query.scene->root;
    ETTIN_TRY(ettin_box_tree_build(root, &s->tree, list, ETTIN_LONGEST_RUN));
    ETTIN_TRY(ETTIN_RESERVE(root, s->runs, s->run_capacity, s->run_count + s->tree.count));
    for (const ettin_box_node *node = s->tree.nodes; node < s->tree.nodes + s->tree.count; node++)
        if (node->count)
            s->runs[s->run_count++] = (ettin_box_run){node->bounds, list.boxes + node->first,
                                                      list.ids + node->first, node->count};
    return ETTIN_OK;
}

static bool reaches_all(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    (void)search, (void)box;
    *tests = 0;
    return true;
}

static void gather(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    (void)tests;
    pair_search *s = (pair_search *)search;
    if (s->query.status != ETTIN_OK) return;
    if (bucket->count > s->query.scene->objects.count - s->entries.count) {
        s->query.status = ettin_fail(s->query.scene->root, ETTIN_PLUGIN_FAULT,
                                     "the scene manager offered more entries than the scene has");
        return;
    }
    ettin_box_list list = {s->entries.boxes + s->entries.count, s->entries.ids + s->entries.count};
    for (uint32_t i = 0; i < bucket->count; i++) {
        list.boxes[list.count] = bucket->boxes[i];
        list.ids[list.count] = bucket->tags[i].item;
        list.count += ettin_query_admits(&s->query, bucket->tags[i]);
    }
    s->entries.count += list.count;
    if (list.count) s->query.status = add_runs(s, list);
}

static void pair_nodes(const pair_search *s, const ettin_box_node *a, const ettin_box_node *b) {
    if (!ettin_boxes_overlap(&a->bounds, &b->bounds)) return;
    if (a->count && b->count) {
        const uint32_t *ids = s->run_boxes.ids;
        ETTIN_DISPATCH(s->query.scene->root, ettin_pair_runs)
        (&s->runs[ids[a->first]], &s->runs[ids[b->first]], s->found);
        return;
    }
    const ettin_box_node *children = &s->tree.nodes[(a->count ? b : a)->first];
    if (a == b) {
        pair_nodes(s, &children[0], &children[0]);
        pair_nodes(s, &children[0], &children[1]);
        pair_nodes(s, &children[1], &children[1]);
        return;
    }
    // The two take turns to be opened.
    pair_nodes(s, a->count ? a : b, &children[0]);
    pair_nodes(s, a->count ? a : b, &children[1]);
}

static ettin_status find_pairs(pair_search *s) {
    ettin_scene *scene = s->query.scene;
    if (scene->objects.count < 2) return ETTIN_OK;
    ETTIN_TRY(allocate_list(scene->root, &s->entries, scene->objects.count));
    ettin_scene_walk(scene, &s->query.search);
    if (s->query.status != ETTIN_OK || !s->run_count) return s->query.status;

    ETTIN_TRY(allocate_list(scene->root, &s->run_boxes, s->run_count));
    for (uint32_t i = 0; i < s->run_count; i++) {
        s->run_boxes.boxes[i] = s->runs[i].bounds;
        s->run_boxes.ids[i] = i;
    }
    s->run_boxes.count = s->run_count;
    ETTIN_TRY(ettin_box_tree_build(scene->root, &s->tree, s->run_boxes, 1));
    pair_nodes(s, s->tree.nodes, s->tree.nodes);

    for (uint32_t i = 0; i < s->found->count && i < s->found->capacity; i++) {
        ettin_pair *pair = &s->found->pairs[i];
        *pair = (ettin_pair){ettin_object_handle(scene, pair->first.index),
                             ettin_object_handle(scene, pair->second.index)};
    }
    return ETTIN_OK;
}

ettin_status ettin_search_pairs(const ettin_query *query, ettin_pair_list *found) {
    pair_search s = {*query, .found = found};
    s.query.search =
        (ettin_search){.extent = ettin_box_infinite(), .reaches = reaches_all, .take = gather};
    const ettin_status status = find_pairs(&s);
    ettin_root *root = query->scene->root;
    ettin_free(root, s.entries.boxes);
    ettin_free(root, s.run_boxes.boxes);
    ettin_free(root, s.runs);
    ettin_free(root, s.tree.nodes);
    return status;
}
