// Tells which files version 1 of the format wrote. Its seals do not show that alone: a mesh's
// covers the mesh's whole name, and a material's does not cover its script. But its scene has both.
#include "save/assets.h"

#include "ogre/material_write.h"
#include "schema.h"

#include <string.h>

static void expect(import_job *job, import_table *hashes, const char *file_name, uint64_t hash) {
    uint64_t *kept = job_allocate(job, 1, sizeof *kept);
    if (!kept) return;
    *kept = hash;
    job_remember(job, hashes, file_name, kept);
}

static void expect_mesh(import_job *job, import_table *hashes, const xml_element *mesh) {
    const char *file_name = xml_attribute(mesh, "file", ""),
               *name = xml_attribute(mesh, "name", "");
    expect(job, hashes, file_name, read_label(file_name).seal ^ hash_bytes(name, strlen(name)));
}

static void expect_material(import_job *job, import_table *hashes, const xml_element *material) {
    ettin_material_desc desc = *ettin_material_describe(NULL);
    ettin_texture_desc sampling = {0};
    const xml_element *map = xml_child(material, material_map_names[ETTIN_MAP_BASE_COLOR]);
    xml_read_fields(job, material, material_fields, &desc);
    xml_read_fields(job, map, sampling_fields, &sampling);
    byte_buffer body = {.job = job};
    material_write(
        &body,
        &(material_script){&desc,
                           {[ETTIN_MAP_BASE_COLOR] = {xml_attribute(map, "file", ""), &sampling}},
                           .as_version_1 = true});
    expect(job, hashes, job_format(job, "%s.material", xml_attribute(material, "id", "")),
           hash_bytes(body.data, body.size));
    buffer_release(&body);
}

void read_version_1_hashes(import_job *job, const char *scene_path, import_table *hashes) {
    char start[256] = "";
    ettin_file_peek(scene_path, start, sizeof start - 1);
    ettin_bytes text;
    if (!strstr(start, ETTIN_DIALECT_FLAG "=\"1\"") ||
        !job_read_text(job, &job->memory, scene_path, IMPORT_MAX_TEXT_BYTES, &text))
        return;
    xml_document document;
    const xml_element *resources = xml_parse(job, text, ETTIN_DIALECT_FLAG, 0, &document)
                                       ? xml_child(document.elements, "resources")
                                       : NULL;
    XML_EACH (mesh, resources, "mesh") expect_mesh(job, hashes, mesh);
    XML_EACH (material, resources, "material") expect_material(job, hashes, material);
    xml_release(job, &document);
}
