// Saves meshes, materials and textures as Ogre's files, in a folder beside the scene.
//
// A file's name holds a hash of its contents, so no save changes a file that an older scene needs.
#include "save/saver.h"

#include "ogre/material_write.h"
#include "ogre/mesh_format.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char text[sizeof "ffffffffffffffff"];
} hexadecimal;

static hexadecimal to_hexadecimal(uint64_t value) {
    hexadecimal digits;
    snprintf(digits.text, sizeof digits.text, "%016llx", (unsigned long long)value);
    return digits;
}

static const char *recall(const scene_saver *saver, ettin_resource_stamp stamp) {
    const table_entry *entry = table_find(&saver->saved, to_hexadecimal(stamp.id).text);
    return entry ? entry->value : NULL;
}

// "" once the job has failed.
static const char *remember(scene_saver *saver, ettin_resource_stamp stamp, char *name) {
    return job_remember(&saver->job, &saver->saved, to_hexadecimal(stamp.id).text, name) ? name
                                                                                         : "";
}

// A name that any file system and Ogre's scripts accept.
static char *name_asset(scene_saver *saver, const char *name, uint64_t hash,
                        const char *extension) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    name = path_file_name(name);
    const size_t length = strspn(name, plain);
    return job_format(&saver->job, "%.*s%s%s%s", length < 32 ? (int)length : 32, name,
                      length ? "-" : "", to_hexadecimal(hash).text, extension);
}

// Releases `file`.
static void write_asset(scene_saver *saver, const char *name, const char *extension,
                        byte_buffer *file) {
    import_job *job = &saver->job;
    const char *path = job_format(job, "%s/%s%s", saver->assets_folder, name, extension);
    if (path && !saver->has_assets)
        saver->has_assets = job_check(job, ettin_folder_create(job->root, saver->assets_folder));
    if (job_ok(job)) job_check(job, ettin_file_write(job->root, path, file->data, file->size));
    buffer_release(file);
}

static uint64_t hash_buffer(const byte_buffer *buffer) {
    return hash_bytes(buffer->data, buffer->size);
}

// "" if there is none, or if it has no pixels to save.
static const char *save_texture(scene_saver *saver, const ettin_texture *texture) {
    if (!texture || !job_ok(&saver->job)) return "";
    const ettin_resource_stamp stamp = ettin_texture_stamp(texture);
    const ettin_texture_desc *desc = ettin_texture_describe(texture);
    const char *name = recall(saver, stamp);
    if (name) return name;
    if (!desc->pixels) {
        report_loss(saver, "the render target", desc->name);
        return remember(saver, stamp, "");
    }
    byte_buffer file = {.job = &saver->job};
    encode_png(&file, desc);
    name = remember(saver, stamp, name_asset(saver, desc->name, hash_buffer(&file), ".png"));
    write_asset(saver, name, "", &file);
    return name;
}

static void describe_material(scene_saver *saver, xml_writer *xml, ettin_material_desc desc,
                              const char *id) {
    xml_begin(xml, "material");
    xml_put_text(xml, "id", id);
    xml_put_text(xml, "name", desc.name);
    xml_put_fields(xml, material_fields, &desc, ettin_material_describe(NULL));
    for (import_map i = 0; i < MAP_COUNT; i++) {
        const ettin_texture *texture = *material_map(&desc, i);
        const char *file = save_texture(saver, texture);
        if (!*file) continue;
        xml_begin(xml, material_map_names[i]);
        xml_put_text(xml, "file", file);
        xml_put_text(xml, "name", ettin_texture_describe(texture)->name);
        xml_put_fields(xml, sampling_fields, ettin_texture_describe(texture),
                       &(ettin_texture_desc){0});
        xml_end(xml, material_map_names[i]);
    }
    xml_end(xml, "material");
}

const char *save_material(scene_saver *saver, const ettin_material *material) {
    if (!material) return "";
    const ettin_resource_stamp stamp = ettin_material_stamp(material);
    const ettin_material_desc *desc = ettin_material_describe(material);
    const char *id = recall(saver, stamp);
    if (id) return id;

    xml_writer contents = {.text = {.job = &saver->job}};
    describe_material(saver, &contents, *desc, NULL);
    id = remember(saver, stamp, name_asset(saver, desc->name, hash_buffer(&contents.text), ""));
    buffer_release(&contents.text);
    describe_material(saver, &saver->resources, *desc, id);

    byte_buffer script = {.job = &saver->job};
    material_write(&script, id, desc, save_texture(saver, desc->base_color_map));
    write_asset(saver, id, ".material", &script);
    return id;
}

const char *save_mesh(scene_saver *saver, const ettin_mesh *mesh) {
    const ettin_resource_stamp stamp = ettin_mesh_stamp(mesh);
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    const char *name = recall(saver, stamp);
    if (name) return name;
    if (ettin_mesh_lod_count(mesh) > 1)
        report_loss(saver, "the levels of detail of mesh", desc->name);

    const char **materials = job_allocate(&saver->job, desc->submesh_count, sizeof *materials);
    if (!materials) return "";
    for (uint32_t i = 0; i < desc->submesh_count; i++) {
        const ettin_material *material = desc->submeshes[i].material;
        materials[i] = material ? save_material(saver, material) : "BaseWhite";
    }
    byte_buffer file = {.job = &saver->job};
    mesh_write(&file, desc, materials);
    const uint64_t hash = hash_buffer(&file) ^ hash_bytes(desc->name, strlen(desc->name));
    name = remember(saver, stamp, name_asset(saver, desc->name, hash, ".mesh"));
    write_asset(saver, name, "", &file);

    xml_begin(&saver->resources, "mesh");
    xml_put_text(&saver->resources, "file", name);
    xml_put_text(&saver->resources, "name", desc->name);
    xml_put_list(&saver->resources, "bounds", desc->bounds, sizeof *desc->bounds / sizeof(float));
    xml_end(&saver->resources, "mesh");
    return name;
}
