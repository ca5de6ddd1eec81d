// Shrinks a failing script: drops runs of steps, as in Zeller's delta debugging, then halves the
// ranges of slots in those that are left.
#include "trial.h"

#include <math.h>
#include <string.h>

enum { BUDGET_SECONDS = 20 };
// Waiting out every hang in full would use the budget up in a few tries.
#define SHORT_PATIENCE 0.25

typedef struct {
    trial terms;
    script best;
    fault fault;
    double deadline;
} shrinker;

// Keeps the candidate if it fails as the first script did.
static bool try_script(shrinker *self, const script *candidate) {
    if (seconds_now() > self->deadline) return false;
    const outcome result = trial_run_apart(&self->terms, trial_play, candidate);
    if (result.finding.fault != self->fault) return false;
    self->best = *candidate;
    self->best.count = result.steps_begun;
    return true;
}

static bool try_without(shrinker *self, uint32_t first, uint32_t count) {
    script candidate = self->best;
    candidate.count -= count;
    memmove(&candidate.steps[first], &candidate.steps[first + count],
            (candidate.count - first) * sizeof(step));
    return try_script(self, &candidate);
}

static bool try_replacing(shrinker *self, uint32_t index, step replacement) {
    if (index >= self->best.count) return false;
    script candidate = self->best;
    candidate.steps[index] = replacement;
    return try_script(self, &candidate);
}

static bool drop_steps(shrinker *self) {
    const uint32_t before = self->best.count;
    for (uint32_t run = before; run; run /= 2)
        for (uint32_t first = 0; first + run <= self->best.count;)
            if (!try_without(self, first, run)) first += run;
    return self->best.count < before;
}

// Cuts slots from either end of a step's range.
static bool narrow_step(shrinker *self, uint32_t index) {
    const step *s = &self->best.steps[index];
    const uint32_t before = s->count;
    if (s->kind >= FIRST_SCENE_STEP && s->kind != FIND_EACH && s->kind != COMPARE_AFTER_SWAPS)
        return false;
    for (uint32_t cut = s->count / 2; cut;) {
        step front = *s, back = *s;
        front.count = back.count = s->count - cut;
        back.first += cut;
        if (!try_replacing(self, index, front) && !try_replacing(self, index, back)) cut /= 2;
        if (cut > s->count / 2) cut = s->count / 2;
    }
    return s->count < before;
}

// A question may be there only because it brings the index up to date.
static bool make_plain(shrinker *self, uint32_t index) {
    return self->best.steps[index].kind >= FIRST_QUESTION &&
           try_replacing(self, index, (step){UPDATE});
}

// A step on one slot reads better with its true position than with a spread.
static void pin_step(shrinker *self, uint32_t index) {
    step s = self->best.steps[index];
    if (s.count != 1 || !step_spreads(&s)) return;
    s.point = step_point_for(&s, s.first);
    s.amount = 0;
    try_replacing(self, index, s);
}

void trial_shrink(const trial *terms, script *steps, outcome *result) {
    steps->count = result->steps_begun;
    shrinker self = {*terms, *steps, result->finding.fault, seconds_now() + BUDGET_SECONDS};
    self.terms.silent = true;
    if (self.fault == FAULT_HANG) self.terms.patience = fmin(terms->patience, SHORT_PATIENCE);

    for (bool shrank = true; shrank;) {
        shrank = drop_steps(&self);
        for (uint32_t i = self.best.count; i--;)
            shrank |= make_plain(&self, i) || narrow_step(&self, i);
    }
    self.deadline = INFINITY;
    for (uint32_t i = 0; i < self.best.count && self.fault != FAULT_HANG; i++) pin_step(&self, i);

    // A race, or a step that was only slow, may not fail again; then the long script stands.
    const outcome last = trial_run_apart(terms, trial_play, &self.best);
    if (last.finding.fault != self.fault) return;
    *steps = self.best;
    *result = last;
}
