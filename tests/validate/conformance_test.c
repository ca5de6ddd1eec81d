// The suite's scripts in one process, so that platforms without ettin-validate run them too.
#include "checks.h"
#include "support.h"
#include "testbed.h"

static void every_check_agrees_with_brute_force(void **state) {
    const subject tested = {.manager = ((const fixture *)*state)->manager};
    for (const check *recipe = checks; recipe < checks + CHECK_COUNT; recipe++) {
        if (recipe->in_a_world) continue;
        script steps;
        check_write_script(recipe, 1, NULL, &steps);
        testbed bed;
        finding found = {0};
        const bool right = testbed_open(&bed, &tested, &found) &&
                           testbed_take_steps(&bed, steps.steps, steps.count, &found);
        if (!testbed_close(&bed, right ? &found : &(finding){0}) || !right)
            fail_msg("%s: %s", recipe->name, found.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {EVERY_MANAGER_TEST(every_check_agrees_with_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
