// Saves meshes, materials and textures as Ogre's files, and lists what those cannot hold.
#include "save/saver.h"

#include "ogre/material_write.h"
#include "ogre/mesh_format.h"

#include <string.h>

static const char *recall(const scene_saver *saver, ettin_resource_stamp stamp) {
    const table_entry *entry = table_find(&saver->saved, spell_hash(stamp.id).text);
    return entry ? entry->value : NULL;
}

// "" once the job has failed.
static const char *remember(scene_saver *saver, ettin_resource_stamp stamp, const char *name) {
    const hash_text id = spell_hash(stamp.id);
    return job_remember(&saver->job, &saver->saved, id.text, (char *)name) ? name : "";
}

// A resource is often called after its file, and where that lay is no business of the reader's.
static const char *without_private_path(const char *name) {
    const char *slash = name + strcspn(name, "/\\");
    // From the root, or after a drive or a scheme: "C:/", "file:/".
    const bool absolute = *slash && (slash == name || slash[-1] == ':');
    return absolute ? path_file_name(name) : name;
}

static const char *save_file(scene_saver *saver, asset_kind kind, const char *name,
                             byte_buffer *body) {
    const hash_text likeness = spell_hash(hash_bytes(body->data, body->size));
    return assets_add(&saver->assets, kind,
                      assets_own_stem(&saver->assets, plain_stem(name), likeness.text), body);
}

// Encoding is slow, so the stem holds a hash of the pixels, by which the next save finds the file.
// Textures that differ in their name or sampling load apart even from one file.
static asset_name texture_stem(scene_saver *saver, const ettin_texture_desc *desc) {
    const uint64_t pixels = hash_bytes(desc->pixels, (size_t)desc->width * desc->height * 4);
    const char *likeness = job_format(&saver->job, "%d%d%d%s", desc->wrap_u, desc->wrap_v,
                                      desc->nearest, without_private_path(desc->name));
    const asset_name stem = plain_stem(*desc->name ? desc->name : "texture");
    return assets_own_stem(&saver->assets, extend_name(stem, spell_hash(pixels + desc->width).text),
                           likeness);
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
    const asset_name stem = texture_stem(saver, desc);
    name = assets_reuse_texture(&saver->assets, stem);
    if (name) return remember(saver, stamp, name);
    byte_buffer file = {.job = &saver->job};
    encode_png(&file, desc, stem);
    return remember(saver, stamp, assets_add(&saver->assets, ASSET_TEXTURE, stem, &file));
}

static void describe_material(scene_saver *saver, ettin_material_desc desc, const char *id) {
    xml_writer *xml = &saver->resources;
    xml_begin(xml, "material");
    xml_put_text(xml, "id", id);
    xml_put_text(xml, "name", without_private_path(desc.name));
    xml_put_fields(xml, material_fields, &desc, ettin_material_describe(NULL));
    for (import_map i = 0; i < MAP_COUNT; i++) {
        const ettin_texture *texture = *material_map(&desc, i);
        const char *file = save_texture(saver, texture);
        if (!*file) continue;
        xml_begin(xml, material_map_names[i]);
        xml_put_text(xml, "file", file);
        xml_put_text(xml, "name", without_private_path(ettin_texture_describe(texture)->name));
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

    byte_buffer script = {.job = &saver->job};
    material_write(&script, desc, save_texture(saver, desc->base_color_map),
                   ettin_texture_describe(desc->base_color_map));
    const asset_label label = read_label(save_file(saver, ASSET_MATERIAL, desc->name, &script));
    id = remember(saver, stamp, job_format(&saver->job, "%s", label.name.text));
    describe_material(saver, *desc, id);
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
    name = remember(saver, stamp, save_file(saver, ASSET_MESH, desc->name, &file));

    xml_begin(&saver->resources, "mesh");
    xml_put_text(&saver->resources, "file", name);
    xml_put_text(&saver->resources, "name", without_private_path(desc->name));
    xml_put_list(&saver->resources, "bounds", desc->bounds, sizeof *desc->bounds / sizeof(float));
    xml_end(&saver->resources, "mesh");
    return name;
}
