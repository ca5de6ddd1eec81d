// A fault is shrunk and printed once. Later checks that it spoils only point back to it.
#include "suite.h"

#include "causes.h"
#include "checks.h"

#include <math.h>
#include <string.h>

// Once one step has hung, those that follow are not waited out in full.
#define PATIENCE_AFTER_A_HANG 1.0

typedef struct {
    const char *check;
    fault fault;
    actions trigger;
    size_t site;
} cause;

typedef struct {
    trial terms;
    suite_plan plan;
    cause causes[CHECK_COUNT];
    int cause_count;
} suite;

static outcome play(const suite *self, const script *steps) {
    trial terms = self->terms;
    for (int i = 0; i < self->cause_count; i++)
        if (self->causes[i].fault == FAULT_HANG)
            terms.patience = fmin(terms.patience, PATIENCE_AFTER_A_HANG);
    terms.silent = self->cause_count > 0;
    return trial_run_apart(&terms, trial_play, steps);
}

// The known cause that accounts for a failure. If there is none, `steps` and `result` are left as
// a script that fails without any of them. A leak spoils no answer, so it accounts only for leaks.
static const cause *explain(const suite *self, script *steps, outcome *result) {
    for (const cause *known = self->causes; known < self->causes + self->cause_count; known++) {
        const bool leaks = result->finding.fault == FAULT_LEAK;
        if (known->fault == FAULT_LEAK && leaks) return known;
        if (known->fault == FAULT_LEAK || !script_leave_out(steps, known->trigger)) continue;
        *result = play(self, steps);
        if (result->finding.fault == NO_FAULT || !steps->count) return known;
    }
    return NULL;
}

static const cause *crashed_there_before(const suite *self, const finding *found) {
    for (const cause *known = self->causes; known < self->causes + self->cause_count; known++)
        if (found->site && found->site == known->site) return known;
    return NULL;
}

static void print_failure(const check *recipe, uint32_t seed, const script *steps,
                          const finding *found) {
    printf("%-12s FAILED  %s\n", recipe->name, found->message);
    printf("  Found with --check %s --seed %u. %s\n", recipe->name, seed,
           steps->count ? "These steps reproduce it:" : "An empty scene reproduces it.");
    for (uint32_t i = 0; i < steps->count; i++) {
        fputs("    ", stdout);
        step_print(&steps->steps[i], stdout);
    }
}

static bool run_check(suite *self, const check *recipe) {
    for (uint32_t round = 0; round < self->plan.rounds; round++) {
        script steps;
        check_write_script(recipe, self->plan.seed + round, self->plan.world, &steps);
        outcome result = play(self, &steps);
        if (result.finding.fault == NO_FAULT) continue;

        const cause *known = explain(self, &steps, &result);
        if (!known) trial_shrink(&self->terms, &steps, &result);
        if (!known) known = crashed_there_before(self, &result.finding);
        if (known) {
            printf("%-12s failed  probably for the same reason as %s\n", recipe->name,
                   known->check);
            return false;
        }
        print_failure(recipe, self->plan.seed + round, &steps, &result.finding);
        self->causes[self->cause_count++] = (cause){recipe->name, result.finding.fault,
                                                    script_trigger(&steps), result.finding.site};
        return false;
    }
    printf("%-12s ok      %s\n", recipe->name, recipe->summary);
    return true;
}

bool run_suite(const trial *terms, const suite_plan *plan) {
    suite self = {*terms, *plan};
    int passed = 0, failed = 0;
    for (const check *recipe = checks; recipe < checks + CHECK_COUNT; recipe++) {
        if (plan->only_check && strcmp(plan->only_check, recipe->name) != 0) continue;
        if (recipe->in_a_world && !plan->world) continue;
        const bool right = run_check(&self, recipe);
        passed += right;
        failed += !right;
    }
    printf("\n%d passed, %d failed", passed, failed);
    if (failed > self.cause_count)
        printf(", from %d cause%s", self.cause_count, self.cause_count == 1 ? "" : "s");
    putchar('\n');
    return !failed;
}
