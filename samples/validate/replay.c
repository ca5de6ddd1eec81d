// Reads the steps that a failed check printed, and takes them again.
#include "replay.h"

#include "trial.h"

#include <errno.h>
#include <string.h>

static bool read_script(const char *path, script *steps) {
    FILE *file = fopen(path, "r");
    const char *problem = file ? NULL : strerror(errno);
    uint32_t line_number = 0;
    for (char line[512]; !problem && fgets(line, sizeof line, file);) {
        line_number++;
        if (!line[strspn(line, " \t\r\n")]) continue;
        if (steps->count == MAX_STEPS)
            problem = "there are more steps than any check makes";
        else if (!step_parse(line, &steps->steps[steps->count++]))
            problem = "this is not a step";
    }
    if (file && !problem && ferror(file)) problem = strerror(errno);
    if (file) fclose(file);
    if (problem && line_number) fprintf(stderr, "%s:%u: %s\n", path, line_number, problem);
    if (problem && !line_number) fprintf(stderr, "%s: %s\n", path, problem);
    return !problem;
}

bool replay(const subject *tested, const char *path) {
    script steps = {0};
    if (!read_script(path, &steps)) return false;
    for (uint32_t i = 0; i < steps.count && !tested->world_file; i++) {
        if (steps.steps[i].kind != SET_WORLD) continue;
        fprintf(stderr, "%s: these steps need --world FILE\n", path);
        return false;
    }
    outcome result = {0};
    trial_play(&(trial){*tested}, &steps, &result);
    if (result.finding.fault == NO_FAULT)
        printf("%u steps passed\n", steps.count);
    else
        printf("FAILED after step %u: %s\n", result.steps_begun, result.finding.message);
    return result.finding.fault == NO_FAULT;
}
