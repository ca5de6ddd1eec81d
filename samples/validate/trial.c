// Forks, waits, and reads how the child ended.
#include "trial.h"

#include "symbols.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TRACE_SECONDS = 5 };

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void trial_begin_step(const trial *terms) {
    const long microseconds = (long)(terms->patience * 1e6);
    const struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

void trial_play(const trial *terms, const void *steps, outcome *result) {
    const script *played = steps;
    testbed bed;
    trial_begin_step(terms);
    bool right = testbed_open(&bed, &terms->subject, &result->finding);
    while (right && result->steps_begun < played->count) {
        trial_begin_step(terms);
        right = testbed_take_step(&bed, &played->steps[result->steps_begun++], &result->finding);
    }
    trial_begin_step(terms);
    append_variable_name(&result->finding);
    testbed_close(&bed, right ? &result->finding : &(finding){0});
}

// The child writes here as it goes, so that the parent knows how far one that died had come.
typedef struct {
    outcome outcome;
    bool finished;
    finding backtrace;
} record;

static finding *last_words;

// The signal's own action is back in place by now, and ends the process.
static void trace_and_die(int number) {
    alarm(TRACE_SECONDS); // what crashed may hold a lock that the trace needs
    append_backtrace(last_words);
    raise(number);
}

// On a stack of its own, for when it is the stack that has run out. With no `out` the process just
// dies, even under a sanitizer, whose report takes long.
static void trace_fatal_signals(finding *out) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGALRM};
    static char stack[1 << 18];
    last_words = out;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_handler = out ? trace_and_die : SIG_DFL,
                                     .sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        sigaction(numbers[i], &action, NULL);
}

static _Noreturn void be_child(const trial *terms, trial_job *job, const void *input,
                               record *shared) {
    if (terms->silent && !(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr)))
        abort();
    trace_fatal_signals(terms->silent ? NULL : &shared->backtrace);
    trial_begin_step(terms);
    job(terms, input, &shared->outcome);
    shared->finished = true;
    trial_begin_step(terms);
    exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void read_ending(const trial *terms, int status, record *shared) {
    finding *out = &shared->outcome.finding;
    const char *backtrace = shared->backtrace.message;
    if (out->fault != NO_FAULT) return;
    out->site = shared->backtrace.site;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        report(out, FAULT_HANG, "hung: a step took more than %g s%s", terms->patience, backtrace);
    else if (WIFSIGNALED(status))
        report(out, FAULT_CRASH, "crashed: %s%s", strsignal(WTERMSIG(status)), backtrace);
    else if (WEXITSTATUS(status) || !shared->finished)
        report(out, FAULT_CRASH, "crashed: the process exited with status %d", WEXITSTATUS(status));
}

static _Noreturn void give_up(void) {
    fprintf(stderr, "ettin-validate: cannot run a process: %s\n", strerror(errno));
    exit(EXIT_FAILURE);
}

void *trial_share(size_t size) {
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) give_up();
    return shared;
}

outcome trial_run_apart(const trial *terms, trial_job *job, const void *input) {
    record *shared = trial_share(sizeof *shared);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) be_child(terms, job, input, shared);

    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) give_up();
    read_ending(terms, status, shared);
    const outcome result = shared->outcome;
    munmap(shared, sizeof *shared);
    return result;
}
