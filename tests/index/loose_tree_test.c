// The loose tree as a manager embeds it: random edits keep its rules, and lose no entry.
#include "loose_tree/upkeep.h"
#include "scarcity.h"

enum { ITEMS = 1500, TREES = 2 };

typedef struct {
    tree_place place;
    uint32_t tree, times_offered;
} node;

typedef struct {
    ettin_search search; // first, so that its callbacks can find the rest
    scarcity memory;
    loose_tree trees[TREES];
    node nodes[ITEMS];
    ettin_box boxes[ITEMS];
    random_source random;
} forest;

static void plant(forest *f, uint32_t seed) {
    *f = (forest){.memory.countdown = -1, .random = {seed}};
    f->memory.f.root =
        ettin_root_create(&(ettin_root_desc){.no_plugins_file = true,
                                             .allocator = {scarcity_reallocate, &f->memory},
                                             .logger = {scarcity_ignore_log}});
    const tree_desc desc = {(tree_split_axes)(seed % 3), 2 + seed % 7 * 3,
                            seed % 5 ? TREE_USUAL_DEPTH : 6, sizeof(node)};
    for (int i = 0; i < TREES; i++) f->trees[i] = loose_tree_make(f->memory.f.root, &desc);
}

static void fell(forest *f) {
    for (int i = 0; i < TREES; i++) loose_tree_release(&f->trees[i]);
    ettin_root_destroy(f->memory.f.root);
    assert_int_equal(f->memory.blocks, 0);
}

static void file(forest *f, uint32_t tree, uint32_t item, ettin_box box) {
    if (f->nodes[item].tree != tree)
        loose_tree_remove(&f->trees[f->nodes[item].tree], f->nodes, item);
    f->nodes[item].tree = tree;
    f->boxes[item] = box;
    const ettin_changes change = {f->nodes, &(ettin_tag){item}, &box, 1};
    if (loose_tree_update(&f->trees[tree], &change) == ETTIN_OK) return;
    assert_null(tree_broken_rule(&f->trees[tree], f->nodes));
    assert_ok(loose_tree_update(&f->trees[tree], &change));
}

// Zero, or anything from a thousandth to a hundred million.
static float any_size(forest *f) {
    return random_below(&f->random, 3) ? powf(10, random_between(&f->random, -3, 8)) : 0;
}

// Removes a run of entries, or puts them in a region of any shape and place.
static void edit(forest *f) {
    const uint32_t count = random_below(&f->random, ITEMS), tree = random_below(&f->random, TREES);
    const uint32_t first = random_below(&f->random, ITEMS - count);
    const bool removing = !random_below(&f->random, 3);
    const ettin_vec3 center = random_vec3(&f->random, any_size(f));
    const float wide = any_size(f), tall = any_size(f), half = any_size(f) / 1000;
    f->memory.countdown = random_below(&f->random, 40);
    for (uint32_t item = first; item < first + count; item++) {
        const ettin_vec3 r = random_vec3(&f->random, 1);
        const float x = center.x + r.x * wide, y = center.y + r.y * tall, z = center.z + r.z * wide;
        if (removing)
            loose_tree_remove(&f->trees[f->nodes[item].tree], f->nodes, item);
        else
            file(f, tree, item,
                 (ettin_box){{x - half, y - half, z - half}, {x + half, y + half, z + half}});
    }
}

static void count_offers(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    (void)tests;
    forest *f = (forest *)search;
    for (uint32_t slot = 0; slot < bucket->count; slot++) {
        const uint32_t item = bucket->tags[slot].item;
        assert_memory_equal(&bucket->boxes[slot], &f->boxes[item], sizeof(ettin_box));
        f->nodes[item].times_offered++;
    }
}

static void assert_whole(forest *f) {
    f->search.take = count_offers;
    for (int i = 0; i < TREES; i++) {
        const char *rule = tree_broken_rule(&f->trees[i], f->nodes);
        if (rule) fail_msg("it breaks the rule that %s", rule);
        loose_tree_search(&f->trees[i], &f->search, 0);
    }
    for (node *n = f->nodes; n < f->nodes + ITEMS; n++) {
        assert_int_equal(n->times_offered, n->place.cell != 0);
        n->times_offered = 0;
    }
}

static void random_edits_and_refusals_keep_every_rule_and_entry(void **state) {
    (void)state;
    static forest f;
    for (uint32_t seed = 0; seed < 21; seed++) {
        plant(&f, seed);
        for (int step = 0; step < 16; step++) {
            edit(&f);
            assert_whole(&f);
        }
        fell(&f);
    }
}

static void a_tree_of_one_entry_takes_half_a_kilobyte(void **state) {
    (void)state;
    static forest f;
    plant(&f, 0);
    f.memory.bytes_asked = 0;
    assert_whole(&f);
    assert_true(ettin_box_is_empty(loose_tree_bounds(&f.trees[0])));
    file(&f, 0, 7, (ettin_box){{0}, {1, 1, 1}});
    assert_int_equal(loose_tree_count(&f.trees[0]), 1);
    assert_in_range(f.memory.bytes_asked, 1, 512);
    fell(&f);
}

static void the_validator_names_what_is_broken(void **state) {
    (void)state;
    static forest f;
    plant(&f, 1);
    for (uint32_t i = 0; i < 100; i++)
        file(&f, 0, i, (ettin_box){{(float)i}, {(float)i + 1, 1, 1}});
    loose_tree *t = &f.trees[0];
    tree_cell *leaf = &t->cells[f.nodes[0].place.cell];

    t->room++;
    assert_contains(tree_broken_rule(t, f.nodes), "room is accounted for");
    leaf->bucket.boxes[0].max.y = 1e6F;
    assert_contains(tree_broken_rule(t, f.nodes), "bounds hold its entries");
    f.nodes[leaf->bucket.tags[0].item].place.slot++;
    assert_contains(tree_broken_rule(t, f.nodes), "at its place");
    leaf->population++;
    assert_contains(tree_broken_rule(t, f.nodes), "population");
    fell(&f);
}

static void trimming_keeps_a_buckets_entries_even_when_it_is_refused(void **state) {
    (void)state;
    static forest f;
    plant(&f, 0);
    ettin_root *root = f.memory.f.root;
    for (long countdown = -1; countdown <= 0; countdown++) {
        ettin_bucket bucket = {0};
        assert_ok(ettin_bucket_reserve(root, &bucket, 1000));
        assert_ok(ettin_bucket_add(root, &bucket, (ettin_tag){7}, &(ettin_box){.max.z = 3}));
        ettin_bucket_trim(NULL, &bucket);
        ettin_bucket_trim(root, NULL);
        f.memory.countdown = countdown;
        ettin_bucket_trim(root, &bucket);
        assert_int_equal(f.memory.refused, countdown == 0);
        assert_int_equal(bucket.capacity > ETTIN_BUCKET_SLACK, f.memory.refused);
        assert_true(bucket.count == 1 && bucket.tags[0].item == 7 && bucket.boxes[0].max.z == 3);
        ettin_bucket_release(root, &bucket);
    }
    fell(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_and_refusals_keep_every_rule_and_entry),
        cmocka_unit_test(a_tree_of_one_entry_takes_half_a_kilobyte),
        cmocka_unit_test(trimming_keeps_a_buckets_entries_even_when_it_is_refused),
        cmocka_unit_test(the_validator_names_what_is_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
