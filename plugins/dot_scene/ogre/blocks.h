// A material with all that it inherits laid under it, as Ogre's script compiler lays it.
#ifndef DOT_SCENE_OGRE_BLOCKS_H
#define DOT_SCENE_OGRE_BLOCKS_H

#include "ogre/definitions.h"

typedef struct block_line {
    const script_statement *statement;
    struct block_line *next;
} block_line;

typedef struct script_block {
    const script_statement *head;
    const char *name;  // "" if it has none
    block_line *lines; // a later one overrides an earlier
    struct script_block *parent, *first_child, *next;
    block_line **inherited_end; // in `lines`
    bool has_inherited, is_matched;
} script_block;

// Start with `definitions` and `name` set, and release `memory` when its blocks are done with.
typedef struct {
    ogre_definitions *definitions;
    const char *name; // of the material
    import_pool memory;
    uint32_t ancestors;
} block_resolver;

// NULL on failure.
const script_block *block_resolve(block_resolver *resolver, const script_statement *material);

// The value that a line of this kind, `set` or `set_texture_alias`, gives to `key` in the block or
// those around it. NULL if none does.
const char *block_setting(import_job *job, const script_block *block, const char *keyword,
                          const char *key);

enum { MOST_ARGUMENTS = 17 };

// A line, with each variable replaced by its words.
typedef struct {
    import_job *job;
    const script_statement *statement;
    const char *keyword;
    const char *first;                 // the first argument, whole even if it has spaces
    const char *words[MOST_ARGUMENTS]; // "" past the last
    uint32_t count;
    char text[512];
} script_line;

// False, and reported, if it uses a variable that has no value.
bool line_expand(const block_resolver *resolver, const script_block *block,
                 const script_statement *statement, script_line *line);
// Reads the arguments from `first` on, of which there must be `least` to `most`, and returns how
// many. If they are not such numbers, reports the line, leaves `numbers` alone and returns 0.
uint32_t line_numbers(const script_line *line, uint32_t first, float *numbers, uint32_t least,
                      uint32_t most);
// The place of an argument among `choices`, which end with NULL. If it is none, reports the line
// and returns `fallback`.
uint32_t line_choice(const script_line *line, uint32_t index, const char *const *choices,
                     uint32_t fallback);
bool line_flag(const script_line *line, bool fallback);

#endif
