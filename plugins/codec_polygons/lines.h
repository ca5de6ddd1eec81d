// Reads text by lines, and each line by words. It ends them in place, so they last as the text
// does.
#ifndef CODEC_POLYGONS_LINES_H
#define CODEC_POLYGONS_LINES_H

#include "importing/job.h"

typedef struct {
    import_job *job;
    char *start, *next, *end; // of the text; `next` is just past this line's ending
    char *at;                 // what is left of this line, with no blanks in front
    uint32_t number;          // of this line, from 1
    bool joins_lines;         // a backslash at the end of one continues it
} line_reader;

line_reader lines_begin(import_job *job, ettin_bytes text);
// Passes over blank lines and comments. False at the end, or once the job has failed.
bool lines_next(line_reader *lines);

// Whether anything but a comment is left.
static inline bool line_has_more(const line_reader *lines) {
    return *lines->at && *lines->at != '#';
}

static inline bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

static inline char *skip_blanks(char *text) {
    while (is_blank(*text)) text++;
    return text;
}

// Empty if there is none.
const char *line_word(line_reader *lines);
// All that is left, without any quotes around it. Names such as "Material #2" are common, so here
// only a hash sign that stands alone starts a comment.
char *line_name(line_reader *lines);
// Takes numbers while there are any, up to `most`, and returns how many. They may not be finite.
int line_numbers(line_reader *lines, double *values, int most);
// Fails the job, for want of a number where the line has got to. Returns false.
bool line_lacks_number(line_reader *lines);
// Reports a line that is not understood.
void leave_out_line(const line_reader *lines, const char *keyword);
// Whether `word` is one of a list that ends with NULL, in any letter case.
bool is_one_of(const char *word, const char *const *list);
#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

#endif
