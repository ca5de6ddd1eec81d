// Ogre's resources by name.
#include "ogre/library.h"

#include "importing/locate.h"
#include "ogre/material_read.h"

#include <string.h>

ogre_library library_begin(import_job *job) { return (ogre_library){job, {job}}; }

void library_release(ogre_library *library) {
    ettin_root *root = library->job->root;
    table_release(root, &library->models);
    table_release(root, &library->mesh_copies);
    table_release(root, &library->skeletons);
    table_release(root, &library->materials);
    definitions_release(&library->definitions);
}

const char *library_locate(ogre_library *library, const char *noun, const char *file_name) {
    import_job *job = library->job;
    const char *path = job_locate(job, noun, file_name, ETTIN_USE_MESH);
    if (!path && job_seek(job, job_format(job, "%s.xml", file_name), ETTIN_USE_DATA))
        job_warn(job, "OgreXMLConverter makes it from \"%s.xml\", which is there", file_name);
    return path;
}

static ettin_material *find_material(ogre_library *library, const char *name) {
    // Ogre's built-in materials.
    if (!*name || strcmp(name, "BaseWhite") == 0 || strcmp(name, "DefaultSettings") == 0)
        return NULL;
    if (strcmp(name, "BaseWhiteNoLighting") == 0)
        return job_create_material(library->job,
                                   &(ettin_material_desc){.name = name, .unlit = true});
    return material_read(&library->definitions, name);
}

ettin_material *library_material(ogre_library *library, const char *name) {
    const table_entry *known = table_find(&library->materials, name);
    if (known) return known->value;
    ettin_material *material = find_material(library, name);
    return job_remember(library->job, &library->materials, name, material) ? material : NULL;
}

ogre_skeleton *library_skeleton(ogre_library *library, const char *file_name) {
    const table_entry *known = table_find(&library->skeletons, file_name);
    if (known) return known->value;
    const char *path = library_locate(library, "skeleton", file_name);
    ogre_skeleton *skeleton = path ? skeleton_read(library, path) : NULL;
    return job_remember(library->job, &library->skeletons, file_name, skeleton) ? skeleton : NULL;
}

const ogre_model *library_model(ogre_library *library, const char *file_name, const char *name,
                                const saved_mesh *saved) {
    const table_entry *known = table_find(&library->models, file_name);
    if (known) return known->value;
    const char *path = library_locate(library, "mesh", file_name);
    ogre_model *model = path ? mesh_read(library, path, name, saved) : NULL;
    return job_remember(library->job, &library->models, file_name, model) ? model : NULL;
}

ettin_mesh *library_mesh_copy(ogre_library *library, const char *key, const ettin_mesh *original,
                              const ettin_mesh_desc *desc) {
    import_job *job = library->job;
    const table_entry *known = table_find(&library->mesh_copies, key);
    if (known) return known->value;
    ettin_lod levels[ETTIN_MAX_LODS - 1];
    const uint32_t level_count = ettin_mesh_lod_count(original) - 1;
    for (uint32_t level = 0; level < level_count; level++)
        levels[level] = ettin_mesh_lod(original, level + 1);
    for (uint32_t i = 0; i < desc->submesh_count; i++) {
        job_spend_submesh(job, &desc->submeshes[i], desc->morph_count);
        for (uint32_t level = 0; level < level_count; level++)
            job_spend(job, (uint64_t)levels[level].submeshes[i].count * sizeof(uint32_t));
    }
    ettin_mesh *mesh = job_create_mesh(job, desc);
    if (mesh && level_count) job_check(job, ettin_mesh_set_lods(mesh, levels, level_count));
    return job_remember(job, &library->mesh_copies, key, mesh) ? mesh : NULL;
}
