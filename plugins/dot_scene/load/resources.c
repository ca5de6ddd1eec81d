// What a scene says about its resources: where they are, and, if we saved it, all that Ogre's
// files cannot hold.
#include "load/loader.h"

#include "importing/textures.h"

import_image *read_saved_image(import_job *job, const xml_element *element) {
    const char *file = xml_attribute(element, "file", NULL);
    ettin_texture_desc texture = {.name = xml_attribute(element, "name", "")};
    xml_read_fields(job, element, sampling_fields, &texture);
    return file ? import_image_file(job, file, texture) : NULL;
}

static void read_material(scene_loader *loader, const xml_element *element) {
    import_job *job = &loader->job;
    ettin_material_desc desc = *ettin_material_describe(NULL);
    desc.name = xml_attribute(element, "name", "");
    xml_read_fields(job, element, material_fields, &desc);
    import_image *maps[ETTIN_MAP_COUNT] = {0};
    for (ettin_map i = 0; i < ETTIN_MAP_COUNT; i++) {
        const xml_element *map = xml_child(element, material_map_names[i]);
        xml_read_fields(job, map, mapping_fields, &desc.mappings[i]);
        maps[i] = read_saved_image(job, map);
    }
    job_remember(job, &loader->library.materials, xml_attribute(element, "id", ""),
                 import_material(job, &desc, maps));
}

static void read_mesh(scene_loader *loader, const xml_element *element) {
    import_job *job = &loader->job;
    const uint32_t morphs = xml_count(element, "morph");
    import_pool pool = {0};
    saved_mesh saved = {.bounds = ettin_box_empty(),
                        .morph_names = pool_allocate(job, &pool, morphs, sizeof(char *)),
                        .morph_weights = pool_allocate(job, &pool, morphs, sizeof(float))};
    xml_list(job, element, "bounds", &saved.bounds, sizeof saved.bounds / sizeof(float));
    const xml_element *level = xml_child(element, "level");
    for (size_t i = 0; i < COUNT_OF(saved.levels); i++, level = xml_next(level, "level"))
        xml_read_fields(job, level, level_fields, &saved.levels[i]);
    XML_EACH (morph, saved.morph_weights ? element : NULL, "morph") {
        saved.morph_names[saved.morph_count] = xml_attribute(morph, "name", "");
        saved.morph_weights[saved.morph_count++] = xml_number(job, morph, "weight", 0);
    }
    library_model(&loader->library, xml_attribute(element, "file", ""),
                  xml_attribute(element, "name", ""), &saved);
    pool_release(job, &pool);
}

void read_resources(scene_loader *loader, const xml_element *scene) {
    XML_EACH (location, xml_child(scene, "resourceLocations"), "resourceLocation") {
        const char *name = xml_attribute(location, "name", "");
        const char *type = xml_attribute(location, "type", "FileSystem");
        if (job_ok(&loader->job) && (same_word(type, "FileSystem") || same_word(type, "Zip")))
            job_check(&loader->job, ettin_import_add_folder(loader->job.import, name));
    }
    XML_EACH (item, xml_child(scene, "externals"), "item") {
        const char *name = xml_attribute(xml_child(item, "file"), "name", NULL);
        if (name && same_word(xml_attribute(item, "type", ""), "material"))
            definitions_add_script(&loader->library.definitions, name);
    }
    const xml_element *own = xml_child(scene, "resources");
    XML_EACH (material, own, "material") {
        read_material(loader, material);
    }
    // Another script for a material, for Ogre's sake.
    XML_EACH (alias, own, "alias") {
        job_remember(&loader->job, &loader->library.materials, xml_attribute(alias, "id", ""),
                     library_material(&loader->library, xml_attribute(alias, "of", "")));
    }
    XML_EACH (mesh, own, "mesh") {
        if (job_progress(&loader->job, SCENE_PLACED, SCENE_PLACED, 0, 1)) read_mesh(loader, mesh);
    }
}
