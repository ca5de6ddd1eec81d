// Loads a .scene file: first its nodes, then, in document order, all that belongs to them.
#include "load/loader.h"

#include <string.h>

static const struct {
    const char *name;
    element_reader *read;
    bool is_object; // whose user data goes to its node
} readers[] = {
    {"entity", read_entity, true},
    {"light", read_light, true},
    {"camera", read_camera, true},
    {"plane", read_plane, true},
    {"billboardSet", read_billboard_set, true},
    {"occluder", read_occluder},
    {"zone", read_zone},
    {"portal", read_portal},
    {"marker", read_marker},
    {"userData", read_user_data},
    {"userDataReference", read_user_data},
    {"user_data", read_property},
    {"animations", read_node_animations},
    {"sceneAnimation", read_scene_animation},
    {"boneAttachments", leave_out},
    {"model", leave_out},
    {"particleSystem", leave_out},
    {"portalConnectedZones", leave_out},
    {"skyDome", leave_out},
    {"skyPlane", leave_out},
    {"terrain", leave_out},
    {"terrainGroup", leave_out},
};

static void read_element(scene_loader *loader, xml_element *element) {
    const uint32_t place = element->mark ? element->mark : xml_parent(element)->mark;
    for (size_t i = 0; place && i < COUNT_OF(readers); i++) {
        if (!xml_is(element, readers[i].name)) continue;
        if (readers[i].is_object) element->mark = place;
        readers[i].read(loader, element, place);
        return;
    }
}

// A quick look at the text, so that a file past the limit is refused without being parsed.
static bool check_tag_counts(import_job *job, const char *text) {
    uint64_t nodes = 0;
    uint64_t entities = 0;
    for (; (text = strchr(text, '<')); text++) {
        nodes += strncmp(text, "<node", strlen("<node")) == 0 && text[strlen("<node")] != 's';
        entities += strncmp(text, "<entity", strlen("<entity")) == 0;
    }
    return job_check_node_count(job, nodes) && job_check_node_count(job, entities);
}

static bool open_scene(scene_loader *loader) {
    import_job *job = &loader->job;
    import_pool pool = {0};
    ettin_bytes file;
    if (job_read_text(job, &pool, job->path, IMPORT_MAX_TEXT_BYTES, &file) &&
        check_tag_counts(job, file.data))
        xml_parse(job, file, ETTIN_DIALECT_FLAG, SCENE_PARSED, &loader->document);
    pool_release(job, &pool);
    if (!job_ok(job)) return false;

    const xml_element *scene = loader->document.elements;
    if (!xml_is(scene, "scene"))
        return job_refuse(job, "it is not DotScene: it starts with <%s>, not <scene>", scene->name);
    if (xml_attribute(scene, "ogreMaxVersion", NULL)) loader->dialect = DIALECT_OGRE_MAX;
    if (xml_attribute(scene, ETTIN_DIALECT_FLAG, NULL)) loader->dialect = DIALECT_ETTIN;
    job->keeps_flat_images = loader->dialect == DIALECT_ETTIN;
    const uint32_t version = xml_whole(job, scene, ETTIN_DIALECT_FLAG, 0, UINT32_MAX);
    if (version <= ETTIN_DIALECT_VERSION) return job_ok(job);
    return job_fail(job, ETTIN_UNSUPPORTED, "it was saved by a newer ettin");
}

static void read_contents(scene_loader *loader) {
    xml_element *elements = loader->document.elements;
    const uint32_t count = loader->document.count;
    aim_nodes(loader);
    read_resources(loader, elements);
    read_environment(loader, xml_child(elements, "environment"));
    for (uint32_t i = 1;
         i < count && job_progress(&loader->job, SCENE_PLACED, SCENE_FILLED, i, count); i++)
        read_element(loader, &elements[i]);
    finish_animations(loader);
    finish_cameras(loader);
    if (loader->dialect != DIALECT_ETTIN) import_recentre(&loader->job);
    import_decode_images(&loader->job, SCENE_FILLED);
    finish_sky(loader);
}

ettin_status load_scene(ettin_import *import) {
    scene_loader loader = {.job = job_begin(import)};
    loader.library = library_begin(&loader.job);
    if (open_scene(&loader) && place_nodes(&loader)) read_contents(&loader);

    table_release(import->root, &loader.nodes_by_name);
    table_release(import->root, &loader.nodes_by_id);
    table_release(import->root, &loader.drafts_by_name);
    table_release(import->root, &loader.keys);
    table_release(import->root, &loader.binds);
    ettin_free(import->root, loader.placed);
    library_release(&loader.library);
    xml_release(&loader.job, &loader.document);
    return job_end(&loader.job);
}
