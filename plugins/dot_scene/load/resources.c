// What a scene says about its resources: where they are, and, if we saved it, all that Ogre's
// files cannot hold.
#include "load/loader.h"

#include "importing/textures.h"

static void read_material(scene_loader *loader, const xml_element *element) {
    import_job *job = &loader->job;
    ettin_material_desc desc = *ettin_material_describe(NULL);
    desc.name = xml_attribute(element, "name", "");
    xml_read_fields(job, element, material_fields, &desc);
    import_image *maps[MAP_COUNT] = {0};
    for (import_map i = 0; i < MAP_COUNT; i++) {
        const xml_element *map = xml_child(element, material_map_names[i]);
        if (!map) continue;
        ettin_texture_desc texture = {.name = xml_attribute(map, "name", "")};
        xml_read_fields(job, map, sampling_fields, &texture);
        maps[i] = import_image_file(job, xml_attribute(map, "file", ""), texture);
    }
    job_remember(job, &loader->library.materials, xml_attribute(element, "id", ""),
                 import_material(job, &desc, maps));
}

static void read_mesh(scene_loader *loader, const xml_element *element) {
    ettin_box bounds = ettin_box_empty();
    xml_list(&loader->job, element, "bounds", &bounds, sizeof bounds / sizeof(float));
    library_mesh_as(&loader->library, xml_attribute(element, "file", ""),
                    xml_attribute(element, "name", ""), &bounds);
}

void read_resources(scene_loader *loader, const xml_element *scene) {
    XML_EACH (location, xml_child(scene, "resourceLocations"), "resourceLocation") {
        const char *name = xml_attribute(location, "name", "");
        if (job_ok(&loader->job) &&
            same_word(xml_attribute(location, "type", "FileSystem"), "FileSystem"))
            job_check(&loader->job, ettin_import_add_folder(loader->job.import, name));
    }
    XML_EACH (item, xml_child(scene, "externals"), "item") {
        const char *name = xml_attribute(xml_child(item, "file"), "name", NULL);
        if (name && same_word(xml_attribute(item, "type", ""), "material"))
            library_add_script(&loader->library, name);
    }
    const xml_element *own = xml_child(scene, "resources");
    XML_EACH (material, own, "material") {
        read_material(loader, material);
    }
    XML_EACH (mesh, own, "mesh") {
        if (job_progress(&loader->job, SCENE_PLACED, SCENE_PLACED, 0, 1)) read_mesh(loader, mesh);
    }
}
