// Named pieces of text on nodes.
#include "content.h"

#include <stdio.h>

static void properties_keep_their_order_as_they_change_and_go(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, 0);
    const char *const steps[][2] = {{"a", "1"},   {"b", "2"},  {"c", ""},
                                    {"b", "two"}, {"a", NULL}, {"d", NULL}};
    for (uint32_t i = 0; i < COUNT_OF(steps); i++)
        assert_ok(ettin_node_set_property(f->scene, node, steps[i][0], steps[i][1]));
    assert_null(ettin_node_property(f->scene, node, "a"));
    assert_string_equal(ettin_node_property_at(f->scene, node, 0).value, "two");
    assert_string_equal(ettin_node_property_at(f->scene, node, 1).key, "c");
    assert_null(ettin_node_property_at(f->scene, node, 2).key);
}

static void a_property_can_be_set_from_its_own_text(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, 0);
    assert_ok(ettin_node_set_property(f->scene, node, "colour", "dark red"));
    const ettin_property old = ettin_node_property_at(f->scene, node, 0);
    assert_ok(ettin_node_set_property(f->scene, node, old.key, old.value + 5));
    assert_string_equal(ettin_node_property(f->scene, node, "colour"), "red");
}

static void a_node_inherits_no_properties_with_its_slot(void **state) {
    fixture *f = *state;
    const ettin_node first = add_node(f, 0, 0, 0);
    assert_ok(ettin_node_set_property(f->scene, first, "key", "value"));
    assert_ok(ettin_node_destroy(f->scene, first));
    const ettin_node second = add_node(f, 0, 0, 0);
    assert_int_equal(second.index, first.index);
    assert_null(ettin_node_property(f->scene, second, "key"));
}

static void an_empty_key_and_one_past_the_limit_are_refused(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, 0);
    assert_int_equal(ettin_node_set_property(f->scene, node, "", "value"), ETTIN_INVALID);
    for (int i = 0; i <= ETTIN_MAX_PROPERTIES; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", i);
        assert_int_equal(ettin_node_set_property(f->scene, node, key, ""),
                         i < ETTIN_MAX_PROPERTIES ? ETTIN_OK : ETTIN_TOO_LARGE);
    }
    assert_ok(ettin_node_set_property(f->scene, node, "0", "changed"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(properties_keep_their_order_as_they_change_and_go),
        SCENE_TEST(a_property_can_be_set_from_its_own_text),
        SCENE_TEST(a_node_inherits_no_properties_with_its_slot),
        SCENE_TEST(an_empty_key_and_one_past_the_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
