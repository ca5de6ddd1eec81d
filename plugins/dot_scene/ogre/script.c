// Ogre's script syntax.
#include "ogre/script.h"

#include <string.h>

enum { STATEMENTS_PER_BLOCK = 256 };

typedef struct {
    import_job *job;
    const char *at;
    char *words;             // where the next one goes
    script_statement *block; // that is open
    uint32_t line;
    bool line_has_words;
    script_statement *spare;
    uint32_t spare_count;
} script_parser;

static script_statement *add_statement(script_parser *parser) {
    if (!parser->spare_count) {
        parser->spare = job_allocate(parser->job, STATEMENTS_PER_BLOCK, sizeof *parser->spare);
        if (!parser->spare) return NULL;
        parser->spare_count = STATEMENTS_PER_BLOCK;
    }
    script_statement *statement = &parser->spare[--parser->spare_count];
    script_statement *block = parser->block;
    *statement = (script_statement){
        .words = parser->words, .path = block->path, .line = parser->line, .parent = block};
    *(block->last_child ? &block->last_child->next : &block->first_child) = statement;
    return block->last_child = statement;
}

static size_t bare_word_length(const char *text) {
    if (*text == ':') return 1;
    size_t length = 0;
    while (!strchr(" \t\r\n{}:", text[length]) && strncmp(text + length, "//", 2) != 0) length++;
    return length;
}

static void read_word(script_parser *parser) {
    script_statement *statement =
        parser->line_has_words ? parser->block->last_child : add_statement(parser);
    if (!statement) return;
    const bool quoted = *parser->at == '"';
    parser->at += quoted;
    const size_t length = quoted ? strcspn(parser->at, "\"\r\n") : bare_word_length(parser->at);
    memcpy(parser->words, parser->at, length);
    parser->words += length + 1;
    parser->at += length + (quoted && parser->at[length] == '"');
    statement->word_count++;
    parser->line_has_words = true;
}

// A brace opens the block of the statement before it, on that line or an earlier one.
static void open_block(script_parser *parser) {
    script_statement *owner = parser->block->last_child;
    if (!owner || owner->has_block) owner = add_statement(parser);
    if (!owner) return;
    owner->has_block = true;
    parser->block = owner;
}

// False at a closing brace that closes nothing.
static bool read_token(script_parser *parser) {
    const char next = *parser->at;
    if (strncmp(parser->at, "//", 2) == 0) {
        parser->at += strcspn(parser->at, "\r\n");
    } else if (strncmp(parser->at, "/*", 2) == 0) {
        const char *end = strstr(parser->at + 2, "*/");
        parser->at = end ? end + 2 : strchr(parser->at, '\0');
    } else if (next == ' ' || next == '\t') {
        parser->at++;
    } else if (strchr("\r\n{}", next)) {
        if (next == '}' && !parser->block->parent) return false;
        if (next == '}') parser->block = parser->block->parent;
        if (next == '{') open_block(parser);
        parser->line_has_words = false;
        parser->at++;
    } else {
        read_word(parser);
    }
    return true;
}

static void parse(script_parser *parser, const char *path, const char *text) {
    parser->at = text;
    bool sound = true;
    for (parser->line = 1; sound && *parser->at && job_ok(parser->job);) {
        sound = read_token(parser);
        for (; text < parser->at; text++)
            parser->line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    }
    if (sound && !parser->block->parent) return;
    job_warn(parser->job, "the script %s %s on line %u", path,
             sound ? "ends inside a block" : "is read only up to the stray \"}\"", parser->line);
}

const script_statement *script_read(import_job *job, const char *path) {
    import_pool pool = {0};
    ettin_bytes file;
    script_statement *top = job_allocate(job, 1, sizeof *top);
    if (!top) return NULL;
    top->path = job_format(job, "%s", path);
    if (job_read_text(job, &pool, path, SCRIPT_MAX_BYTES, &file)) {
        // Every word takes at least one byte of the file, and gains a closing zero.
        script_parser parser = {.job = job, .block = top, .words = job_allocate(job, file.size, 2)};
        if (strlen(file.data) == file.size)
            parse(&parser, path, file.data);
        else
            job_warn(job, "the script %s is passed over, as it is not text", path);
    }
    pool_release(job, &pool);
    return job_ok(job) ? top : NULL;
}

const char *script_word(const script_statement *statement, uint32_t index) {
    if (!statement || index >= statement->word_count) return "";
    const char *word = statement->words;
    while (index--) word += strlen(word) + 1;
    return word;
}

bool script_is(const script_statement *statement, const char *keyword) {
    return strcmp(script_word(statement, 0), keyword) == 0;
}

const script_statement *script_find(const script_statement *block, const char *keyword) {
    const script_statement *statement = block ? block->first_child : NULL;
    while (statement && !script_is(statement, keyword)) statement = statement->next;
    return statement;
}
