// Ogre's resources by name.
#include "ogre/library.h"

#include "importing/locate.h"

#include <string.h>

void library_release(ogre_library *library) {
    ettin_root *root = library->job->root;
    table_release(root, &library->meshes);
    table_release(root, &library->materials);
    table_release(root, &library->definitions);
    table_release(root, &library->scripts);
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

static ettin_status read_script(void *context, const char *path) {
    ogre_library *library = context;
    import_job *job = library->job;
    if (table_find(&library->scripts, path) || !job_remember(job, &library->scripts, path, NULL))
        return job->status;
    const script_statement *script = script_read(job, path);
    for (script_statement *each = script ? script->first_child : NULL; each; each = each->next) {
        const bool abstract = script_is(each, "abstract");
        if (!abstract && !script_is(each, "material")) continue;
        const char *name = whole_name(job, each, abstract ? 2 : 1);
        if (name && !table_find(&library->definitions, name))
            job_check(job, table_put(job->root, &library->definitions, name, each));
    }
    return job->status;
}

void library_add_script(ogre_library *library, const char *name) {
    const char *path = job_locate(library->job, "material script", name, ETTIN_USE_DATA);
    if (path) read_script(library, path);
}

const script_statement *library_definition(ogre_library *library, const char *name) {
    if (job_ok(library->job) && !library->searched_folders &&
        !table_find(&library->definitions, name)) {
        library->searched_folders = true;
        job_check(library->job,
                  ettin_import_visit_files(library->job->import, "material", read_script, library));
    }
    const table_entry *entry = table_find(&library->definitions, name);
    return entry ? entry->value : NULL;
}

static ettin_material *find_material(ogre_library *library, const char *name) {
    // Ogre's built-in materials.
    if (!*name || strcmp(name, "BaseWhite") == 0 || strcmp(name, "DefaultSettings") == 0)
        return NULL;
    if (strcmp(name, "BaseWhiteNoLighting") == 0)
        return job_create_material(library->job,
                                   &(ettin_material_desc){.name = name, .unlit = true});

    const script_statement *definition = library_definition(library, name);
    if (definition) return material_from_script(library, name, definition);
    job_warn(library->job, "the material \"%s\" is missing", name);
    return NULL;
}

ettin_material *library_material(ogre_library *library, const char *name) {
    const table_entry *known = table_find(&library->materials, name);
    if (known) return known->value;
    ettin_material *material = find_material(library, name);
    return job_remember(library->job, &library->materials, name, material) ? material : NULL;
}

ettin_mesh *library_mesh_as(ogre_library *library, const char *file_name, const char *name,
                            const ettin_box *bounds) {
    const table_entry *known = table_find(&library->meshes, file_name);
    if (known) return known->value;
    const char *path = job_locate(library->job, "mesh", file_name, ETTIN_USE_MESH);
    ettin_mesh *mesh = path ? mesh_read(library, path, name, bounds) : NULL;
    return job_remember(library->job, &library->meshes, file_name, mesh) ? mesh : NULL;
}

ettin_mesh *library_mesh(ogre_library *library, const char *file_name) {
    return library_mesh_as(library, file_name, file_name, NULL);
}

ettin_mesh *library_mesh_copy(ogre_library *library, const char *key, const ettin_mesh_desc *desc) {
    const table_entry *known = table_find(&library->meshes, key);
    if (known) return known->value;
    for (uint32_t i = 0; i < desc->submesh_count; i++)
        job_spend_submesh(library->job, &desc->submeshes[i]);
    ettin_mesh *mesh = job_create_mesh(library->job, desc);
    return job_remember(library->job, &library->meshes, key, mesh) ? mesh : NULL;
}
