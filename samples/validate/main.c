// ettin-validate: the conformance suite for scene managers.
#include "checks.h"
#include "command_line.h"
#include "replay.h"
#include "suite.h"
#include "timings.h"

#include <string.h>

typedef struct {
    trial terms;
    suite_plan plan;
    const char *replay_file, *rival;
    bool list;
} settings;

static void print_factory(const ettin_manager_factory *factory) {
    const char *description = factory->metadata.description;
    printf("%-12s %s\n", factory->metadata.type_name, description ? description : "");
}

// The jobs below log to standard error, so that a plugin that does not load says why, once.
static void list_managers(const trial *terms, const void *input, outcome *result) {
    (void)input;
    ettin_root *root = ettin_root_create(&(ettin_root_desc){terms->subject.plugins_file});
    if (!root) result->finding.fault = FAULT_REFUSAL;
    for (uint32_t i = 0; root && ettin_root_factory_at(root, i); i++)
        print_factory(ettin_root_factory_at(root, i));
    ettin_root_destroy(root);
}

static void create_a_scene(const trial *terms, const void *input, outcome *result) {
    (void)input;
    ettin_root *root = ettin_root_create(&(ettin_root_desc){terms->subject.plugins_file});
    if (!root || !ettin_scene_create(root, terms->subject.manager))
        result->finding.fault = FAULT_REFUSAL;
    ettin_root_destroy(root);
}

static void take_a_survey(const trial *terms, const void *shared, outcome *result) {
    survey_world(&terms->subject, (survey *)shared, &result->finding);
}

static bool run_job(const settings *run, const char *name, trial_job *job, const void *input) {
    const finding found = trial_run_apart(&run->terms, job, input).finding;
    if (found.message[0]) printf("%-12s FAILED  %s\n", name, found.message);
    return found.fault == NO_FAULT;
}

static bool validate(settings *run) {
    if (!run_job(run, "loading", create_a_scene, NULL)) return false;
    if (run->terms.subject.world_file) {
        run->plan.world = trial_share(sizeof(survey));
        if (!run_job(run, "loading", take_a_survey, run->plan.world)) return false;
    }
    const race timed = {run->rival ? run->rival : "flat", run->plan.world};
    if (!run->rival && !run_suite(&run->terms, &run->plan)) return false;
    return (run->plan.only_check && !run->rival) || run_job(run, "timings", print_timings, &timed);
}

static bool needs_a_world(const char *name) {
    for (const check *recipe = checks; name && recipe < checks + CHECK_COUNT; recipe++)
        if (!strcmp(name, recipe->name)) return recipe->in_a_world;
    return false;
}

static settings read_settings(int argc, char **argv) {
    settings run = {.terms.patience = 20, .plan = {.seed = 1, .rounds = 4}};
    const char *names[CHECK_COUNT + 1] = {0};
    for (int i = 0; i < CHECK_COUNT; i++) names[i] = checks[i].name;
    const command_flag flags[] = {
        {"list", NULL, "print the registered type names", .given = &run.list},
        {"world", "FILE", "also judge what it hides in this world, by casting rays",
         .text = &run.terms.subject.world_file},
        {"check", "NAME", "run this check alone", .text = &run.plan.only_check, .choices = names},
        {"seed", "N", "of each check's first script (1)", .count = &run.plan.seed},
        {"rounds", "N", "scripts for each check, with the seeds that follow (4)",
         .count = &run.plan.rounds, .minimum = 1, .maximum = 1e6},
        {"timeout", "SECONDS", "a step that takes longer has hung (20)",
         .real = &run.terms.patience, .minimum = 0.01, .maximum = 1000},
        {"replay", "FILE", "take the steps that a failed check printed, all in this process",
         .text = &run.replay_file},
        {"race", "RIVAL", "skip the checks, and time it beside this manager, such as quadtree",
         .text = &run.rival},
        {0},
    };
    const command program = {
        "ettin-validate", "[TYPE]", "Checks a scene manager against brute force, then times it.",
        "TYPE may carry options: ettin-validate 'quadtree max_depth=6'", flags};
    const command_arguments arguments = command_parse(&program, argc, argv);
    if (!arguments.operand && !run.list)
        command_refuse(&program, "name a scene manager; --list prints those that are known");
    if (needs_a_world(run.plan.only_check) && !run.terms.subject.world_file)
        command_refuse(&program, "the check %s needs --world FILE", run.plan.only_check);
    run.terms.subject.manager = arguments.operand;
    run.terms.subject.plugins_file = arguments.plugins_file;
    return run;
}

int main(int argc, char **argv) {
    settings run = read_settings(argc, argv);
    bool passed = false;
    if (run.list)
        passed = run_job(&run, "loading", list_managers, NULL);
    else
        passed = run.replay_file ? replay(&run.terms.subject, run.replay_file) : validate(&run);
    return command_exit_status("ettin-validate", passed);
}
