// The hash table that the core and plugins share.
#include "support.h"

#include <ettin/table.h>
#include <stdlib.h>

enum { MOST = 300, HASHES = 40 };

// What a table should hold, in the order it was added.
typedef struct {
    uint32_t numbers[MOST], count;
    uint64_t hashes[MOST + 1];
} model;

static void assert_lists(const ettin_table *table, const model *m, uint64_t hash) {
    uint32_t number = ettin_table_first(table, hash);
    for (uint32_t i = 0; i < m->count; i++) {
        if (m->hashes[m->numbers[i]] != hash) continue;
        assert_int_equal(number, m->numbers[i]);
        number = ettin_table_next(table, number);
    }
    assert_int_equal(number, 0);

    number = ettin_table_last(table, hash);
    for (uint32_t i = m->count; i--;) {
        if (m->hashes[m->numbers[i]] != hash) continue;
        assert_int_equal(number, m->numbers[i]);
        number = ettin_table_previous(table, number);
    }
    assert_int_equal(number, 0);
}

static void numbers_keep_their_order_through_removals_and_growth(void **state) {
    const fixture *f = *state;
    random_source random = {1};
    ettin_table table = {0};
    model m = {0};
    for (uint32_t step = 0; step < 3000; step++) {
        assert_lists(&table, &m, random_below(&random, HASHES));
        const uint32_t number = 1 + random_below(&random, 1 + step / 10);
        uint32_t place = 0;
        while (place < m.count && m.numbers[place] != number) place++;
        if (place < m.count) {
            ettin_table_remove(&table, number);
            memmove(m.numbers + place, m.numbers + place + 1, (--m.count - place) * sizeof number);
            continue;
        }
        m.numbers[m.count++] = number;
        m.hashes[number] = random_below(&random, HASHES);
        if (ettin_table_reserve(f->root, &table, number) != ETTIN_OK) abort();
        ettin_table_add(&table, m.hashes[number], number);
    }
    ettin_table_release(f->root, &table);
}

static void every_byte_changes_a_hash(void **state) {
    (void)state;
    char bytes[20] = {0};
    for (size_t size = 1; size <= sizeof bytes; size++) {
        const uint64_t plain = ettin_hash_bytes(bytes, size);
        assert_true(plain != ettin_hash_bytes(bytes, size - 1));
        for (size_t i = 0; i < size; bytes[i++] = 0) {
            bytes[i] = 1;
            assert_true(plain != ettin_hash_bytes(bytes, size));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(numbers_keep_their_order_through_removals_and_growth),
        cmocka_unit_test(every_byte_changes_a_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
