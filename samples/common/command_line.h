// The command line of every ettin program, described by a table of flags.
#ifndef SAMPLES_COMMAND_LINE_H
#define SAMPLES_COMMAND_LINE_H

#include <ettin/math.h>

enum { EXIT_WRONG_USAGE = 2 };

typedef struct {
    uint32_t width, height;
} pixel_size;

// Set one of the destinations. It keeps its value unless the flag is given.
typedef struct {
    const char *name;       // without the dashes
    const char *value_name; // for --help; NULL for a switch
    const char *help;

    const char **text;
    const char *const *choices; // the words that `text` may be, ending with NULL; NULL: any
    uint32_t *count;
    double *real;
    ettin_vec3d *point;      // X,Y,Z
    pixel_size *size;        // WxH
    double minimum, maximum; // of each number; both zero: whatever the type holds

    bool *given; // becomes true when the flag is given; a switch has no other destination
} command_flag;

typedef struct {
    const char *name;
    const char *operand; // "FILE" if it is needed, "[FILE]" if it may be left out, NULL if none
    const char *summary;
    const char *notes;         // end the help; may be NULL
    const command_flag *flags; // end with a zeroed flag; NULL if there are none
} command;

// NULL where not given.
typedef struct {
    const char *operand, *plugins_file;
} command_arguments;

// Adds --help and --plugins FILE to the command's flags. Exits after --help and on wrong usage.
command_arguments command_parse(const command *program, int argc, char **argv);

// Reports wrong usage that the table cannot express, and exits.
_Noreturn void command_refuse(const command *program, const char *format, ...) ETTIN_PRINTF(2, 3);

// What main returns. Output that could not be written is reported, and is a failure too.
int command_exit_status(const char *program_name, bool succeeded);

#endif
