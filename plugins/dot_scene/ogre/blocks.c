// Inheritance in Ogre's scripts.
#include "ogre/blocks.h"

#include <string.h>

// The deepest that counts is a texture unit's rtshader_system.
enum { MOST_ANCESTORS = 64, MOST_DEPTH = 5 };
// What a step of a search costs, as if it were memory.
enum { STEP_BYTES = 16 };

// NOLINTBEGIN(misc-no-recursion): those two limits bound it

static void *take_memory(block_resolver *resolver, size_t size) {
    import_job *job = resolver->definitions->job;
    return job_spend(job, size + STEP_BYTES) ? pool_allocate(job, &resolver->memory, 1, size)
                                             : NULL;
}

// Returns the link that follows it.
static block_line **insert_line(block_resolver *resolver, block_line **link,
                                const script_statement *statement) {
    block_line *line = take_memory(resolver, sizeof *line);
    if (!line) return link;
    *line = (block_line){statement, *link};
    *link = line;
    return &line->next;
}

static script_block *copy_block(block_resolver *resolver, const script_statement *head,
                                script_block *parent, int depth) {
    script_block *block = take_memory(resolver, sizeof *block);
    if (!block) return NULL;
    const char *name = script_word(head, 1);
    *block = (script_block){head, strcmp(name, ":") == 0 ? "" : name, .parent = parent,
                            .inherited_end = &block->lines};
    block_line **next_line = &block->lines;
    script_block **next_child = &block->first_child;
    for (const script_statement *each = head->first_child; each; each = each->next) {
        if (!each->has_block) next_line = insert_line(resolver, next_line, each);
        if (each->has_block && depth < MOST_DEPTH)
            *next_child = copy_block(resolver, each, block, depth + 1);
        if (*next_child) next_child = &(*next_child)->next;
    }
    return block;
}

// A star stands for any text.
static bool fits_pattern(const char *name, const char *pattern) {
    const char *star = NULL, *resume = name;
    while (*name) {
        if (*pattern == '*') {
            star = ++pattern;
            resume = name;
        } else if (*pattern == *name) {
            pattern++, name++;
        } else if (star) {
            pattern = star;
            name = ++resume;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static bool is_pattern(const script_block *block) { return strchr(block->name, '*'); }

// The child of `block` that overrides `base`: its namesake, a copy of one whose pattern it fits, or
// for a base with no name, the first that has no other.
static script_block *take_override(block_resolver *resolver, script_block *block,
                                   const script_block *base, int depth) {
    import_job *job = resolver->definitions->job;
    for (script_block **link = &block->first_child; *link; link = &(*link)->next) {
        script_block *own = *link;
        if (!job_spend(job, STEP_BYTES + (strlen(own->name) + 1) * (strlen(base->name) + 1))) break;
        if (!script_is(own->head, script_word(base->head, 0))) continue;
        if (is_pattern(own) && fits_pattern(base->name, own->name)) {
            script_block *copy = copy_block(resolver, own->head, block, depth + 1);
            if (copy) copy->name = base->name;
            return copy;
        }
        if (is_pattern(own) || (*base->name ? strcmp(own->name, base->name) != 0 : own->is_matched))
            continue;
        *link = own->next;
        return own;
    }
    return NULL;
}

static void mark_namesakes(import_job *job, script_block *block, const script_block *base) {
    for (script_block *own = block->first_child; own; own = own->next) {
        own->is_matched = false;
        for (const script_block *each = base->first_child;
             each && *own->name && job_spend_text(job, own->name); each = each->next)
            own->is_matched |= strcmp(own->name, each->name) == 0;
    }
}

// Uses `base` up. Its children come first, each under the one that overrides it.
static void lay_under(block_resolver *resolver, script_block *block, script_block *base,
                      int depth) {
    for (const block_line *line = base->lines; line; line = line->next)
        block->inherited_end = insert_line(resolver, block->inherited_end, line->statement);

    mark_namesakes(resolver->definitions->job, block, base);
    script_block *first = NULL, **link = &first;
    for (script_block *child = base->first_child, *next = NULL; child; child = next) {
        next = child->next;
        script_block *own = take_override(resolver, block, child, depth);
        if (own) lay_under(resolver, own, child, depth + 1);
        if (!own) child->parent = block;
        *link = own ? own : child;
        link = &(*link)->next;
    }
    for (*link = block->first_child; *link;) {
        if (is_pattern(*link))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    block->first_child = first;
}

static void inherit(block_resolver *resolver, script_block *block, int depth);

static void inherit_from(block_resolver *resolver, script_block *block, const char *name,
                         int depth) {
    import_job *job = resolver->definitions->job;
    if (++resolver->ancestors > MOST_ANCESTORS) {
        job_refuse(job, "material \"%s\" inherits from itself, or from more than %d others",
                   resolver->name, MOST_ANCESTORS);
        return;
    }
    const script_statement *parent = definitions_find(resolver->definitions, name, block->head);
    if (!parent) script_leave_out(job, block->head, "the missing parent \"%.60s\"", name);
    script_block *base = parent ? copy_block(resolver, parent, NULL, depth) : NULL;
    if (base) inherit(resolver, base, depth);
    if (base) lay_under(resolver, block, base, depth);
}

static void inherit(block_resolver *resolver, script_block *block, int depth) {
    import_job *job = resolver->definitions->job;
    if (block->has_inherited) return;
    block->has_inherited = true;
    const char *word = block->head->words;
    bool names_parents = false;
    for (uint32_t i = 0; i < block->head->word_count && job_spend_text(job, word);
         i++, word += strlen(word) + 1) {
        if (names_parents) inherit_from(resolver, block, word, depth);
        names_parents |= strcmp(word, ":") == 0;
    }
    for (script_block *child = block->first_child; child; child = child->next)
        inherit(resolver, child, depth + 1);
}

// NOLINTEND(misc-no-recursion)

const script_block *block_resolve(block_resolver *resolver, const script_statement *material) {
    script_block *block = copy_block(resolver, material, NULL, 1);
    if (block) inherit(resolver, block, 1);
    return job_ok(resolver->definitions->job) ? block : NULL;
}

const char *block_setting(import_job *job, const script_block *block, const char *keyword,
                          const char *key) {
    const char *value = NULL;
    for (; block && !value; block = block->parent)
        for (const block_line *line = block->lines; line && job_spend(job, STEP_BYTES);
             line = line->next)
            if (script_is(line->statement, keyword) &&
                strcmp(script_word(line->statement, 1), key) == 0)
                value = script_word(line->statement, 2);
    return value;
}
