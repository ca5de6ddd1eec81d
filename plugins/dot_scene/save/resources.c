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

void put_texture(scene_saver *saver, xml_writer *xml, const ettin_texture *texture) {
    const char *file = save_texture(saver, texture);
    if (!*file) return;
    const ettin_texture_desc *desc = ettin_texture_describe(texture);
    xml_put_text(xml, "file", file);
    xml_put_text(xml, "name", without_private_path(desc->name));
    xml_put_fields(xml, sampling_fields, desc, &(ettin_texture_desc){0});
}

static void describe_material(scene_saver *saver, const ettin_material_desc *desc, const char *id) {
    xml_writer *xml = &saver->resources;
    const ettin_material_desc *usual = ettin_material_describe(NULL);
    xml_begin(xml, "material");
    xml_put_text(xml, "id", id);
    xml_put_text(xml, "name", without_private_path(desc->name));
    xml_put_fields(xml, material_fields, desc, usual);
    for (ettin_map i = 0; i < ETTIN_MAP_COUNT; i++) {
        const ettin_texture *texture = ettin_material_map(desc, i);
        if (!texture && xml_fields_match(mapping_fields, &desc->mappings[i], &usual->mappings[i]))
            continue;
        xml_begin(xml, material_map_names[i]);
        put_texture(saver, xml, texture);
        xml_put_fields(xml, mapping_fields, &desc->mappings[i], &usual->mappings[i]);
        xml_end(xml, material_map_names[i]);
    }
    xml_end(xml, "material");
}

// Returns its name in Ogre, or NULL once the job has failed.
static const char *save_script(scene_saver *saver, const ettin_material_desc *desc,
                               bool shows_vertex_colors) {
    material_script script = {desc, .shows_vertex_colors = shows_vertex_colors};
    for (ettin_map i = 0; i < ETTIN_MAP_COUNT; i++) {
        script.maps[i].file = save_texture(saver, ettin_material_map(desc, i));
        script.maps[i].sampling = ettin_texture_describe(ettin_material_map(desc, i));
    }
    byte_buffer text = {.job = &saver->job};
    material_write(&text, &script);
    const asset_label label = read_label(save_file(saver, ASSET_MATERIAL, desc->name, &text));
    return job_format(&saver->job, "%s", label.name.text);
}

const char *save_material(scene_saver *saver, const ettin_material *material) {
    if (!material) return "";
    const ettin_resource_stamp stamp = ettin_material_stamp(material);
    const ettin_material_desc *desc = ettin_material_describe(material);
    const char *id = recall(saver, stamp);
    if (id) return id;
    id = remember(saver, stamp, save_script(saver, desc, false));
    describe_material(saver, desc, id);
    return id;
}

// Vertex colours need a second script, which ettin takes for the same material.
const char *save_material_for(scene_saver *saver, const ettin_material *material,
                              const ettin_submesh *parts, uint32_t count) {
    const char *plain = save_material(saver, material);
    bool has_colors = false;
    for (uint32_t i = 0; i < count; i++) has_colors |= parts[i].colors != NULL;
    if (!has_colors) return material ? plain : "BaseWhite";
    const asset_name key = extend_name(
        plain_stem("coloured"), spell_hash(material ? ettin_material_stamp(material).id : 0).text);
    const table_entry *known = table_find(&saver->saved, key.text);
    if (known) return known->value;
    const char *id = save_script(saver, ettin_material_describe(material), true);
    if (!job_remember(&saver->job, &saver->saved, key.text, (char *)id)) return "";
    xml_begin(&saver->resources, "alias");
    xml_put_text(&saver->resources, "id", id);
    xml_put_text(&saver->resources, "of", plain);
    xml_end(&saver->resources, "alias");
    return id;
}

static void describe_mesh(xml_writer *xml, const ettin_mesh *mesh, const char *file) {
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    xml_begin(xml, "mesh");
    xml_put_text(xml, "file", file);
    xml_put_text(xml, "name", without_private_path(desc->name));
    xml_put_list(xml, "bounds", desc->bounds, sizeof *desc->bounds / sizeof(float));
    for (uint32_t i = 1; i < ettin_mesh_lod_count(mesh); i++) {
        const ettin_lod level = ettin_mesh_lod(mesh, i);
        xml_begin(xml, "level");
        xml_put_fields(xml, level_fields, &level, &(ettin_lod){0});
        xml_end(xml, "level");
    }
    for (uint32_t i = 0; i < desc->morph_count; i++) {
        xml_begin(xml, "morph");
        xml_put_text(xml, "name", desc->morph_names[i]);
        xml_put_number(xml, "weight", desc->morph_weights[i]);
        xml_end(xml, "morph");
    }
    xml_end(xml, "mesh");
}

const char *save_mesh(scene_saver *saver, const ettin_mesh *mesh) {
    const ettin_resource_stamp stamp = ettin_mesh_stamp(mesh);
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    const char *name = recall(saver, stamp);
    if (name) return name;

    const char **materials = job_allocate(&saver->job, desc->submesh_count, sizeof *materials);
    if (!materials) return "";
    for (uint32_t i = 0; i < desc->submesh_count; i++)
        materials[i] =
            save_material_for(saver, desc->submeshes[i].material, &desc->submeshes[i], 1);
    byte_buffer file = {.job = &saver->job};
    mesh_write(&file, mesh, materials);
    name = remember(saver, stamp, save_file(saver, ASSET_MESH, desc->name, &file));
    describe_mesh(&saver->resources, mesh, name);
    return name;
}
