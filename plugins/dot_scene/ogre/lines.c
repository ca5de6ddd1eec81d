// The arguments of a line of a script.
#include "ogre/blocks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *expand(const block_resolver *resolver, const script_block *block,
                          const script_statement *statement, const char *word) {
    import_job *job = resolver->definitions->job;
    if (*word != '$') return word;
    const char *value = block_setting(job, block, "set", word);
    if (value) return value;
    // A parent's variable may be set at the top of the child's script.
    while (block->parent) block = block->parent;
    const script_statement *global = definitions_find(resolver->definitions, word, block->head);
    if (!global) global = definitions_find(resolver->definitions, word, statement);
    if (!global) script_leave_out(job, statement, "the unset variable %.40s", word);
    return global ? script_word(global, 2) : NULL;
}

bool line_expand(const block_resolver *resolver, const script_block *block,
                 const script_statement *statement, script_line *line) {
    *line = (script_line){resolver->definitions->job, statement, script_word(statement, 0), ""};
    size_t length = 0;
    for (uint32_t i = 1; i < statement->word_count && i <= MOST_ARGUMENTS; i++) {
        const char *word = expand(resolver, block, statement, script_word(statement, i));
        if (!word || !job_spend_text(line->job, word)) return false;
        if (i == 1) line->first = word;
        snprintf(line->text + length, sizeof line->text - length, "%s ", word);
        length += strlen(line->text + length);
    }
    char *at = line->text;
    for (uint32_t i = 0; i < MOST_ARGUMENTS; i++) {
        line->words[i] = at += strspn(at, " \t");
        line->count += *at != '\0';
        at += strcspn(at, " \t");
        if (*at) *at++ = '\0';
    }
    return true;
}

uint32_t line_numbers(const script_line *line, uint32_t first, float *numbers, uint32_t least,
                      uint32_t most) {
    float read[MOST_ARGUMENTS];
    uint32_t count = 0;
    for (; count < most && first + count < line->count; count++) {
        const char *word = line->words[first + count], *end = NULL;
        read[count] = (float)ettin_parse_number(word, &end);
        if (end != word && (!*end || same_word(end, "f")) && isfinite(read[count])) continue;
        script_leave_out(line->job, line->statement, "%s with the bad number \"%.20s\"",
                         line->keyword, word);
        return 0;
    }
    if (count < least) {
        script_leave_out(line->job, line->statement, "%s with too few numbers", line->keyword);
        return 0;
    }
    memcpy(numbers, read, count * sizeof *read);
    return count;
}

uint32_t line_choice(const script_line *line, uint32_t index, const char *const *choices,
                     uint32_t fallback) {
    for (uint32_t i = 0; choices[i]; i++)
        if (strcmp(line->words[index], choices[i]) == 0) return i;
    script_leave_out(line->job, line->statement, "%s with the unknown value \"%.30s\"",
                     line->keyword, line->words[index]);
    return fallback;
}

bool line_flag(const script_line *line, bool fallback) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1", NULL};
    return line_choice(line, 0, words, fallback) % 2;
}
