// What stands at the top of material scripts.
#include "ogre/definitions.h"

#include "importing/locate.h"

#include <string.h>

typedef struct known_script known_script;

typedef struct script_import {
    const char *name; // NULL once it has been looked for
    const known_script *script;
    struct script_import *next;
} script_import;

struct known_script {
    import_table by_name;
    script_import *imports; // the last first, as that one wins
};

void definitions_release(ogre_definitions *definitions) {
    ettin_root *root = definitions->job->root;
    for (uint32_t i = 0; i < definitions->scripts.count; i++)
        table_release(root, &((known_script *)definitions->scripts.entries[i].value)->by_name);
    table_release(root, &definitions->scripts);
    table_release(root, &definitions->by_name);
}

// Before Ogre 1.6 a material's name ran to the end of its line, spaces and all.
static const char *whole_name(import_job *job, const script_statement *statement, uint32_t first) {
    const char *start = script_word(statement, first);
    const char *end = start;
    for (uint32_t i = first; i < statement->word_count && strcmp(end, ":") != 0; i++)
        end += strlen(end) + 1;
    char *name = end > start ? job_allocate(job, (size_t)(end - start), 1) : NULL;
    for (ptrdiff_t i = 0; name && i < end - start - 1; i++)
        name[i] = (char)(start[i] ? start[i] : ' ');
    return name;
}

static void define(import_job *job, import_table *table, const char *name, script_statement *as) {
    if (job_ok(job) && !table_find(table, name))
        job_check(job, table_put(job->root, table, name, as));
}

static void note_statement(ogre_definitions *definitions, known_script *script,
                           script_statement *statement) {
    import_job *job = definitions->job;
    if (script_is(statement, "set"))
        define(job, &script->by_name, script_word(statement, 1), statement);
    script_import *import =
        script_is(statement, "import") ? job_allocate(job, 1, sizeof *import) : NULL;
    if (import) {
        *import = (script_import){script_word(statement, 3), NULL, script->imports};
        script->imports = import;
    }
    const bool abstract = script_is(statement, "abstract");
    if (!abstract && !script_is(statement, "material") && !script_is(statement, "sampler")) return;
    const char *name = whole_name(job, statement, abstract ? 2 : 1);
    if (name) define(job, &script->by_name, name, statement);
    if (name) define(job, &definitions->by_name, name, statement);
}

static const known_script *read_script(ogre_definitions *definitions, const char *path) {
    import_job *job = definitions->job;
    const table_entry *known = path ? table_find(&definitions->scripts, path) : NULL;
    if (known || !path) return known ? known->value : NULL;
    known_script *script = job_allocate(job, 1, sizeof *script);
    if (!script || !job_remember(job, &definitions->scripts, path, script)) return NULL;
    const script_statement *top = script_read(job, path);
    for (script_statement *each = top ? top->first_child : NULL; each; each = each->next)
        note_statement(definitions, script, each);
    return script;
}

void definitions_add_script(ogre_definitions *definitions, const char *name) {
    read_script(definitions, job_seek(definitions->job, name, ETTIN_USE_DATA));
}

static const script_statement *find_in(const import_table *table, const char *name) {
    const table_entry *entry = table_find(table, name);
    return entry ? entry->value : NULL;
}

static const script_statement *find_near(ogre_definitions *definitions, const char *name,
                                         const script_statement *user) {
    import_job *job = definitions->job;
    const known_script *script = read_script(definitions, user->path);
    if (!script) return NULL;
    const script_statement *found = find_in(&script->by_name, name);
    for (script_import *each = script->imports; !found && each && job_spend_text(job, name);
         each = each->next) {
        if (each->name)
            each->script = read_script(definitions, job_seek(job, each->name, ETTIN_USE_DATA));
        each->name = NULL;
        if (each->script) found = find_in(&each->script->by_name, name);
    }
    return found;
}

static ettin_status visit_script(void *definitions, const char *path) {
    read_script(definitions, path);
    return ((ogre_definitions *)definitions)->job->status;
}

const script_statement *definitions_find(ogre_definitions *definitions, const char *name,
                                         const script_statement *user) {
    import_job *job = definitions->job;
    const script_statement *found = user ? find_near(definitions, name, user) : NULL;
    if (!found) found = find_in(&definitions->by_name, name);
    if (found || !job_ok(job) || definitions->searched_folders) return found;
    definitions->searched_folders = true;
    job_check(job, ettin_import_visit_files(job->import, "material", visit_script, definitions));
    return find_in(&definitions->by_name, name);
}
