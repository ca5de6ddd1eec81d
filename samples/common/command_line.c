// Parses a command line against a table of flags, and prints that table as help.
#include "command_line.h"

#include <assert.h>
#include <errno.h>
#include <float.h>
#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// getopt_long reports a flag as FIRST_FLAG plus its place, which no short option can be.
enum { MAX_FLAGS = 64, FIRST_FLAG = 256, HELP_COLUMN = 26 };

void command_refuse(const command *program, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", program->name);
    va_end(arguments);
    exit(EXIT_WRONG_USAGE);
}

int command_exit_status(const char *program_name, bool succeeded) {
    const bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout)) return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
    fprintf(stderr, "%s: standard output: %s\n", program_name,
            flushed ? "a write failed" : strerror(errno));
    return EXIT_FAILURE;
}

static _Noreturn void print_help(const command *program, const command_flag *flags, int count) {
    printf("Usage: %s [OPTION]... %s\n%s\n\n", program->name,
           program->operand ? program->operand : "", program->summary);
    for (const command_flag *flag = flags; flag < flags + count; flag++) {
        const int used = printf("  --%s %s", flag->name, flag->value_name ? flag->value_name : "");
        printf("%*s %s\n", used < HELP_COLUMN ? HELP_COLUMN - used : 0, "", flag->help);
    }
    if (program->notes) printf("\n%s\n", program->notes);
    exit(command_exit_status(program->name, true));
}

static void read_numbers(const command *program, const command_flag *flag, const char *value,
                         double numbers[3]) {
    const bool whole = flag->count || flag->size;
    const bool ranged = flag->minimum != 0 || flag->maximum != 0;
    const double most = whole ? UINT32_MAX : (double)FLT_MAX;
    const double least = whole ? 0 : -most;
    const double minimum = ranged ? flag->minimum : least;
    const double maximum = ranged ? flag->maximum : most;

    const char *separator = flag->size ? "x" : "";
    if (flag->point) separator = ",,";
    const char *text = value;
    do {
        char *end = NULL;
        const double number = whole ? (double)strtoll(text, &end, 10) : strtod(text, &end);
        if (end == text || *end != *separator || isnan(number))
            command_refuse(program, "--%s takes %s, in %s, not \"%s\"", flag->name,
                           flag->value_name, whole ? "whole numbers" : "numbers", value);
        if (number < minimum || number > maximum)
            command_refuse(program, "--%s takes numbers from %.10g to %.10g, not \"%s\"",
                           flag->name, minimum, maximum, value);
        *numbers++ = number;
        text = end + 1;
    } while (*separator++);
}

static void check_choice(const command *program, const command_flag *flag, const char *value) {
    char known[512] = "";
    for (const char *const *choice = flag->choices; *choice; choice++) {
        if (!strcmp(*choice, value)) return;
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", *choice);
    }
    command_refuse(program, "--%s takes one of %s, not \"%s\"", flag->name, known, value);
}

static void store(const command *program, const command_flag *flag, const char *value) {
    if (flag->given) *flag->given = true;
    if (flag->choices) check_choice(program, flag, value);
    if (flag->text) *flag->text = value;
    if (flag->text || !flag->value_name) return;

    double numbers[3] = {0};
    read_numbers(program, flag, value, numbers);
    if (flag->count) *flag->count = (uint32_t)numbers[0];
    if (flag->real) *flag->real = numbers[0];
    if (flag->size) *flag->size = (pixel_size){(uint32_t)numbers[0], (uint32_t)numbers[1]};
    if (flag->point) *flag->point = (ettin_vec3d){numbers[0], numbers[1], numbers[2]};
}

static void read_flags(const command *program, const command_flag *flags, int count, int argc,
                       char **argv) {
    struct option options[MAX_FLAGS + 1] = {0};
    for (int i = 0; i < count; i++) {
        const int argument = flags[i].value_name ? required_argument : no_argument;
        options[i] = (struct option){flags[i].name, argument, NULL, FIRST_FLAG + i};
    }
    for (int found = 0; (found = getopt_long(argc, argv, ":", options, NULL)) != -1;) {
        if (found >= FIRST_FLAG)
            store(program, &flags[found - FIRST_FLAG], optarg);
        else if (optopt >= FIRST_FLAG)
            command_refuse(program, "--%s takes %s value", flags[optopt - FIRST_FLAG].name,
                           found == ':' ? "a" : "no");
        else if (optopt)
            command_refuse(program, "there is no option -%c", optopt);
        else
            command_refuse(program, "there is no option %s", argv[optind - 1]);
    }
}

command_arguments command_parse(const command *program, int argc, char **argv) {
    command_arguments arguments = {0};
    bool help = false;
    command_flag flags[MAX_FLAGS];
    int count = 0;
    for (const command_flag *flag = program->flags; flag && flag->name; flag++) {
        assert(count < MAX_FLAGS - 2);
        flags[count++] = *flag;
    }
    flags[count++] = (command_flag){"plugins", "FILE", "load this in place of plugins.cfg",
                                    .text = &arguments.plugins_file};
    flags[count++] = (command_flag){"help", NULL, "print this and exit", .given = &help};

    read_flags(program, flags, count, argc, argv);
    if (help) print_help(program, flags, count);

    if (program->operand && optind < argc) arguments.operand = argv[optind++];
    if (optind < argc) command_refuse(program, "\"%s\" is one argument too many", argv[optind]);
    if (program->operand && program->operand[0] != '[' && !arguments.operand)
        command_refuse(program, "%s is missing", program->operand);
    return arguments;
}
