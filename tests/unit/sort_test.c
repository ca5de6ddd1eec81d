// The sort that queues, queries and renderers share.
#include "support.h"

enum { MOST = 2000 };

static void entries_come_out_by_rising_key_and_ties_keep_their_order(void **state) {
    (void)state;
    static const uint64_t masks[] = {0, 1, 0x3ff, 0x8000000000000101U, UINT64_MAX};
    static ettin_keyed entries[MOST], scratch[MOST];
    static uint64_t keys[MOST];
    random_source random = {1};
    for (uint32_t round = 0; round < 200; round++) {
        const uint32_t count = round < 100 ? round : random_below(&random, MOST);
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = random_bits(&random) & masks[round % 5];
            entries[i] = (ettin_keyed){keys[i], i};
        }
        const ettin_keyed *sorted = ettin_sort(entries, scratch, count);
        for (uint32_t i = 0; i < count; i++) assert_true(sorted[i].key == keys[sorted[i].value]);
        for (uint32_t i = 1; i < count; i++) {
            const ettin_keyed a = sorted[i - 1], b = sorted[i];
            assert_true(a.key < b.key || (a.key == b.key && a.value < b.value));
        }
    }
}

static void sortable_keys_rise_as_floats_do(void **state) {
    (void)state;
    static const float rising[] = {-INFINITY, -2, -1e-40F, 0, 1e-40F, 1, 2, INFINITY};
    for (size_t i = 1; i < sizeof rising / sizeof *rising; i++)
        assert_true(ettin_sortable(rising[i - 1]) < ettin_sortable(rising[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_come_out_by_rising_key_and_ties_keep_their_order),
        cmocka_unit_test(sortable_keys_rise_as_floats_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
