// The suite's scripts in one process, so that platforms without ettin-validate run them too.
#include "checks.h"
#include "support.h"
#include "world.h"

static void every_check_agrees_with_brute_force(void **state) {
    const subject tested = {.manager = ((const fixture *)*state)->manager};
    for (const check *recipe = checks; recipe < checks + CHECK_COUNT; recipe++) {
        script steps;
        check_write_script(recipe, 1, &steps);
        world w;
        finding found = {0};
        bool right = world_open(&w, &tested, &found);
        for (uint32_t i = 0; right && i < steps.count; i++)
            right = world_take_step(&w, &steps.steps[i], &found);
        if (!world_close(&w, right ? &found : &(finding){0}) || !right)
            fail_msg("%s: %s", recipe->name, found.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {EVERY_MANAGER_TEST(every_check_agrees_with_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
