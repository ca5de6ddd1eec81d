// Ogre's script syntax, as a tree of statements: words on a line, with or without a block.
#ifndef DOT_SCENE_OGRE_SCRIPT_H
#define DOT_SCENE_OGRE_SCRIPT_H

#include "importing/job.h"

#define SCRIPT_MAX_BYTES ((size_t)64 << 20)

typedef struct script_statement script_statement;

struct script_statement {
    const char *words; // each ends with a zero byte
    const char *path;  // of its script
    uint32_t word_count, line;
    bool has_block;
    script_statement *parent, *first_child, *last_child, *next;
};

// Returns a wordless statement whose block is the file; it lives as long as the job. Damage is
// reported, not refused, since a folder's scripts are read whether the scene needs them or not.
const script_statement *script_read(import_job *job, const char *path);

// "" past the last.
const char *script_word(const script_statement *statement, uint32_t index);
bool script_is(const script_statement *statement, const char *keyword);
// The first statement of this kind in a block, or NULL.
const script_statement *script_find(const script_statement *block, const char *keyword);

#define script_leave_out(job, statement, ...)                                                      \
    job_leave_out_of(job, (statement)->path, (statement)->line, __VA_ARGS__)

#endif
