// Reads text by lines, and each line by words.
#include "lines.h"

#include <math.h>
#include <string.h>

line_reader lines_begin(import_job *job, ettin_bytes text) {
    char *end = text.data + text.size;
    return (line_reader){.job = job, .start = text.data, .next = text.data, .end = end, .at = end};
}

// Steps past the next line, and returns where it ends, less any blanks.
static char *pass_line(line_reader *lines) {
    enum { DOS_END = 0x1A };
    char *start = lines->next;
    char *end = start + strcspn(start, "\r\n");
    lines->next = end + (*end != '\0') + (*end == '\r' && end[1] == '\n');
    lines->number++;
    if (!*end) {
        while (lines->next < lines->end && !*lines->next) lines->next++; // padding
        if (lines->next < lines->end)
            job_refuse(lines->job, "line %u is not text: it has a zero byte", lines->number);
    }
    while (end > start && (is_blank(end[-1]) || end[-1] == DOS_END)) end--;
    return end;
}

bool lines_next(line_reader *lines) {
    while (lines->next < lines->end && job_ok(lines->job)) {
        char *start = skip_blanks(lines->next);
        char *end = pass_line(lines);
        if (end <= start || *start == '#') continue;
        while (lines->joins_lines && end[-1] == '\\' && job_ok(lines->job)) {
            memset(end - 1, ' ', (size_t)(lines->next - end) + 1);
            end = pass_line(lines);
        }
        *end = '\0';
        lines->at = skip_blanks(start);
        return job_ok(lines->job);
    }
    return false;
}

static char *word_end(char *text) {
    while (*text && !is_blank(*text)) text++;
    return text;
}

const char *line_word(line_reader *lines) {
    char *word = lines->at;
    char *end = word_end(word);
    lines->at = skip_blanks(end);
    *end = '\0';
    return word;
}

char *line_name(line_reader *lines) {
    char *name = lines->at;
    char *end = name;
    while (*lines->at && (*lines->at != '#' || word_end(lines->at) != lines->at + 1)) {
        end = word_end(lines->at);
        lines->at = skip_blanks(end);
    }
    lines->at = end;
    if (end - name > 1 && *name == '"' && strchr(name + 1, '"') == end - 1) name++, end--;
    *lines->at = *end = '\0';
    return name;
}

static bool take_number(line_reader *lines, double *value) {
    const char *stop = NULL;
    double number = ettin_parse_number(lines->at, &stop);
    if (stop == lines->at) return false;
    char *end = lines->at + (stop - lines->at);
    // Some exporters write in their user's locale.
    if (*end == ',' && end[1] >= '0' && end[1] <= '9') {
        char *comma = end;
        *comma = '.';
        number = ettin_parse_number(lines->at, &stop);
        *comma = ',';
        end = lines->at + (stop - lines->at);
    }
    // Microsoft's C library wrote 1.#QNAN, -1.#IND and the like.
    if (*end == '#' && end[-1] == '.') {
        number = NAN;
        end = word_end(end);
    }
    if (*end && *end != '#' && !is_blank(*end)) return false;
    *value = number;
    lines->at = skip_blanks(end);
    return true;
}

int line_numbers(line_reader *lines, double *values, int most) {
    int count = 0;
    while (count < most && take_number(lines, &values[count])) count++;
    return count;
}

bool line_lacks_number(line_reader *lines) {
    if (!line_has_more(lines))
        return job_refuse(lines->job, "line %u is cut short: a number is missing", lines->number);
    return job_refuse(lines->job, "line %u has \"%.40s\" where a number should be", lines->number,
                      line_word(lines));
}

void leave_out_line(const line_reader *lines, const char *keyword) {
    job_leave_out_of(lines->job, lines->job->path, lines->number,
                     "\"%.40s\", which is not understood", keyword);
}

bool is_one_of(const char *word, const char *const *list) {
    while (*list && !same_word(word, *list)) list++;
    return *list;
}
