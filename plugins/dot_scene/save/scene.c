// Saves a scene as DotScene.
#include "save/saver.h"

#include <ettin/vec3d.h>
#include <stdlib.h>
#include <string.h>

// Cameras in the order of their nodes' indices, so that a node can find its own.
typedef struct {
    uint32_t node, order;
    const ettin_camera *camera;
} mounted_camera;

typedef struct {
    mounted_camera *items;
    uint32_t count;
} camera_list;

static int compare_cameras(const void *a, const void *b) {
    const mounted_camera *first = a;
    const mounted_camera *second = b;
    if (first->node != second->node) return first->node < second->node ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static camera_list list_cameras(scene_saver *saver) {
    const ettin_scene *scene = saver->job.scene;
    uint32_t count = 0;
    for (const ettin_camera *each = NULL; (each = ettin_scene_next_camera(scene, each));) count++;
    camera_list list = {.items = job_allocate(&saver->job, count, sizeof *list.items)};
    if (!list.items) return list;
    for (const ettin_camera *each = NULL; (each = ettin_scene_next_camera(scene, each));
         list.count++) {
        const ettin_node node = ettin_camera_describe(each).node;
        list.items[list.count] =
            (mounted_camera){ettin_node_exists(scene, node) ? node.index : 0, list.count, each};
    }
    qsort(list.items, list.count, sizeof *list.items, compare_cameras);
    return list;
}

static void write_cameras(scene_saver *saver, camera_list list, ettin_node node) {
    uint32_t first = 0;
    for (uint32_t end = list.count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        if (list.items[middle].node < node.index)
            first = middle + 1;
        else
            end = middle;
    }
    for (; first < list.count && list.items[first].node == node.index; first++)
        write_camera(saver, list.items[first].camera, list.items[first].order);
}

static void write_properties(xml_writer *xml, const ettin_scene *scene, ettin_node node) {
    ettin_property property = ettin_node_property_at(scene, node, 0);
    if (!property.key) return;
    xml_begin(xml, "userData");
    for (uint32_t i = 1; property.key; property = ettin_node_property_at(scene, node, i++)) {
        xml_begin(xml, "property");
        xml_put_text(xml, "name", property.key);
        xml_put_text(xml, "data", property.value);
        xml_end(xml, "property");
    }
    xml_end(xml, "userData");
}

static void write_node_pose(xml_writer *xml, const ettin_scene *scene, ettin_node node) {
    ettin_pose pose = ettin_node_pose(scene, node);
    const vec3d position = ettin_node_precise_position(scene, node);
    if (!vec3d_is_zero(vec3d_sub(position, vec3d_from(pose.position)))) {
        xml_write_vec3d(xml, "position", position);
        pose.position = (ettin_vec3){0};
    }
    write_pose(xml, pose);
}

static void begin_node(scene_saver *saver, camera_list cameras, ettin_node node) {
    xml_writer *xml = &saver->scene;
    const ettin_scene *scene = saver->job.scene;
    xml_begin(xml, "node");
    const char *name = ettin_node_name(scene, node);
    write_node_name(saver, node);
    xml_put_whole(xml, "id", node.index);
    if (node.index == saver->top.index) xml_put_text(xml, "top", "true");
    write_node_pose(xml, scene, node);
    const ettin_vec3 scale = ettin_node_scale(scene, node);
    if (!is_unscaled(scale)) xml_write_vec3(xml, "scale", scale);
    for (ettin_object object = ettin_node_first_object(scene, node); object.generation;
         object = ettin_object_next_on_node(scene, object))
        write_object(saver, object);
    write_cameras(saver, cameras, node);
    write_properties(xml, scene, node);
    if (ettin_node_user_data(scene, node))
        report_loss(saver, "the user data pointer of node", name);
}

static bool is_unmoved_top(const ettin_scene *scene, ettin_node node) {
    const ettin_pose pose = ettin_node_pose(scene, node);
    return ettin_node_is_load_top(scene, node) && is_zero(pose.position) &&
           !is_turn(pose.orientation) && is_unscaled(ettin_node_scale(scene, node));
}

static bool is_bare(const ettin_scene *scene, ettin_node node) {
    return !*ettin_node_name(scene, node) && !ettin_node_property_at(scene, node, 0).key &&
           !ettin_node_first_object(scene, node).generation;
}

static bool is_animated(import_job *job, ettin_node node) {
    for (const ettin_animation *each = NULL;
         (each = ettin_scene_next_animation(job->scene, each));) {
        const ettin_animation_desc *desc = ettin_animation_describe(each);
        if (!job_made(job, desc)) break;
        for (uint32_t i = 0; i < desc->track_count; i++)
            if (memcmp(&desc->tracks[i].node, &node, sizeof node) == 0) return true;
    }
    return false;
}

// Every load brings a top node, so one from an earlier load must give way, or they would pile up.
// Its siblings then come to hang from it, so if it has any it must mean nothing by itself.
static ettin_node choose_top(import_job *job) {
    const ettin_scene *scene = job->scene;
    ettin_node node = ettin_node_first_child(scene, (ettin_node){0});
    const bool alone = node.generation && !ettin_node_next_sibling(scene, node).generation;
    while (node.generation && !(is_unmoved_top(scene, node) && (alone || is_bare(scene, node))))
        node = ettin_node_next_sibling(scene, node);
    return node.generation && !is_animated(job, node) ? node : (ettin_node){0};
}

static void write_nodes(scene_saver *saver, camera_list cameras) {
    const ettin_scene *scene = saver->job.scene;
    xml_begin(&saver->scene, "nodes");
    ettin_node node = ettin_node_first_child(scene, (ettin_node){0});
    while (node.generation && job_ok(&saver->job)) {
        begin_node(saver, cameras, node);
        ettin_node next = ettin_node_first_child(scene, node);
        for (; !next.generation && node.generation; node = ettin_node_parent(scene, node)) {
            xml_end(&saver->scene, "node");
            next = ettin_node_next_sibling(scene, node);
        }
        node = next;
    }
    xml_end(&saver->scene, "nodes");
}

static void write_picture(scene_saver *saver, const ettin_environment *environment) {
    xml_writer *xml = &saver->scene;
    xml_begin(xml, "picture");
    xml_put_fields(xml, picture_fields, environment, NULL);
    for (int i = 0; i < ETTIN_SKY_FACES && environment->sky_box[i]; i++) {
        xml_begin(xml, "skyFace");
        put_texture(saver, xml, environment->sky_box[i]);
        xml_end(xml, "skyFace");
    }
    xml_end(xml, "picture");
}

static void write_environment(scene_saver *saver, ettin_environment environment) {
    xml_writer *xml = &saver->scene;
    xml_begin(xml, "environment");
    xml_write_color(xml, "colourAmbient", environment.ambient);
    xml_write_color(xml, "colourBackground", environment.sky_horizon);
    xml_begin(xml, "skyGradient");
    xml_put_fields(xml, sky_fields, &environment, NULL);
    xml_end(xml, "skyGradient");
    write_picture(saver, &environment);
    xml_begin(xml, "fog");
    xml_put_fields(xml, fog_fields, &environment, NULL);
    xml_write_color(xml, "colour", environment.fog_color);
    xml_end(xml, "fog");
    xml_end(xml, "environment");
}

static void write_resources(scene_saver *saver) {
    xml_writer *xml = &saver->scene;
    if (!saver->assets.used.count) return;
    xml_begin(xml, "resourceLocations");
    xml_begin(xml, "resourceLocation");
    xml_put_text(xml, "type", "FileSystem");
    xml_put_text(xml, "name", saver->assets.name);
    xml_end(xml, "resourceLocation");
    xml_end(xml, "resourceLocations");
    xml_begin(xml, "resources");
    xml_insert(xml, &saver->resources);
    xml_end(xml, "resources");
}

static void write_scene(scene_saver *saver) {
    xml_writer *xml = &saver->scene;
    const ettin_scene *scene = saver->job.scene;
    const camera_list cameras = list_cameras(saver);
    buffer_append_text(&xml->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml_begin(xml, "scene");
    xml_put_text(xml, "formatVersion", "1.1");
    xml_put_whole(xml, ETTIN_DIALECT_FLAG, ETTIN_DIALECT_VERSION);
    if (!vec3d_is_zero(ettin_scene_origin(scene)))
        xml_write_vec3d(xml, "origin", ettin_scene_origin(scene));
    write_environment(saver, ettin_scene_environment(scene));
    write_cameras(saver, cameras, (ettin_node){0});
    write_nodes(saver, cameras);
    for (const ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));)
        write_animation(saver, each);
    write_resources(saver);
    xml_end(xml, "scene");
}

// The new assets, then the scene, and only then away with the old: a crash at any point leaves a
// scene and all that it names.
static void commit(scene_saver *saver) {
    import_job *job = &saver->job;
    const byte_buffer *text = &saver->scene.text;
    assets_flush(&saver->assets);
    const import_pool unneeded = find_unneeded_assets(&saver->assets);
    if (job_ok(job)) job_check(job, ettin_file_write(job->root, job->path, text->data, text->size));
    // The save has succeeded even if one of these is refused, which is logged.
    for (uint32_t i = 0; job_ok(job) && i < unneeded.count; i++)
        ettin_file_remove(job->root, unneeded.items[i]);
    ettin_free(job->root, unneeded.items);
}

ettin_status save_scene(ettin_scene *scene, const char *path) {
    scene_saver saver = {.job = {.root = ettin_scene_root(scene), .scene = scene, .path = path}};
    import_job *job = &saver.job;
    byte_buffer *text = &saver.scene.text;
    text->job = saver.name.job = job;
    saver.resources = (xml_writer){.text = {.job = job}, .depth = 2};
    saver.top = choose_top(job);
    assets_open(&saver.assets, job);

    // What could not be loaded again is not saved.
    const ettin_scene_counts counts = ettin_scene_count(scene);
    if (job_check_node_count(job, counts.nodes) && job_check_node_count(job, counts.entities))
        write_scene(&saver);
    if (text->size > IMPORT_MAX_TEXT_BYTES)
        job_fail(job, ETTIN_TOO_LARGE, "it would be longer than %zu bytes", IMPORT_MAX_TEXT_BYTES);
    report_other_losses(&saver);
    commit(&saver);

    assets_close(&saver.assets);
    buffer_release(text);
    buffer_release(&saver.name);
    buffer_release(&saver.resources.text);
    table_release(job->root, &saver.saved);
    return job_end(job);
}
