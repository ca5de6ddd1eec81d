// Lights and cameras, which may each have a position and a direction of their own.
#include "load/loader.h"

#include "importing/shading.h"

#include <math.h>
#include <stdlib.h>

static node_transform read_own_transform(scene_loader *loader, const xml_element *element) {
    node_transform local = read_transform(loader, element);
    // This spelling dates from when Ogre's lights shone along +Z.
    if (xml_is(element, "light") && find_rotation(element))
        local.orientation = ettin_quat_multiply(local.orientation, (ettin_quat){0, 1, 0, 0});
    const xml_element *direction = xml_child(element, "normal");
    if (!direction) direction = xml_child(element, "direction");
    if (!direction) direction = xml_child(element, "directionVector");
    if (direction)
        local.orientation =
            ettin_quat_look(xml_vec3(&loader->job, direction, (ettin_vec3){0}), (ettin_vec3){0});
    return local;
}

// A node for this object alone, so that aiming it turns nothing else. Returns its place, or 0.
static uint32_t mount(scene_loader *loader, const xml_element *element, uint32_t parent,
                      node_transform own) {
    const xml_element *target = find_target(element);
    const uint32_t place = place_node(loader, parent, NULL, own, target);
    if (place && target) aim_node(loader, target, place, ahead);
    return place;
}

static void apply_attenuation(scene_loader *loader, const xml_element *element, uint32_t place,
                              ettin_light_desc *desc) {
    import_job *job = &loader->job;
    const light_falloff falloff = {
        .constant = xml_number(job, element, "constant", 1),
        .linear = xml_number(job, element, "linear", 0),
        .quadratic = xml_number(job, element, "quadratic", xml_number(job, element, "quadric", 0)),
    };
    desc->range = xml_number(job, element, "range", 0);
    desc->intensity *= match_falloff(falloff, desc->range, loader->placed[place].derived.position);
}

// Ogre's angles span the whole cone. Some writers give degrees.
static void read_cone(import_job *job, const xml_element *element, ettin_light_desc *desc) {
    const float outer = xml_number(job, element, "outer", 40 * (float)IMPORT_DEGREE);
    const float inner = xml_number(job, element, "inner", element ? 0 : 30 * (float)IMPORT_DEGREE);
    const float unit = outer > (float)(2 * ETTIN_PI) ? (float)IMPORT_DEGREE : 1;
    desc->outer_angle = outer * unit / 2;
    desc->inner_angle = inner * unit / 2;
}

void read_light(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    const node_transform own = read_own_transform(loader, element);
    if (own.position.x || own.position.y || own.position.z || fabsf(own.orientation.w) < 1 ||
        find_target(element))
        place = mount(loader, element, place, own);
    if (!place) return;

    ettin_light_desc desc = {
        .color = xml_color(job, xml_child(element, "colourDiffuse"), (ettin_color){1, 1, 1, 1}),
        .intensity = xml_number(job, element, "power", 1)};
    xml_read_fields(job, element, light_fields, &desc);
    // Older versions of blender2ogre have their own words for these two.
    if (same_word(xml_attribute(element, "type", ""), "sun")) desc.type = ETTIN_LIGHT_DIRECTIONAL;
    const xml_element *cone = xml_child(element, "lightRange");
    if (!cone) cone = xml_child(element, "spotLightRange");
    if (desc.type == ETTIN_LIGHT_SPOT) read_cone(job, cone, &desc);
    if (desc.type != ETTIN_LIGHT_DIRECTIONAL)
        apply_attenuation(loader, xml_child(element, "lightAttenuation"), place, &desc);
    xml_read_fields(job, element, exact_light_fields, &desc);
    finish_object(loader, element, place,
                  import_light(job, loader->placed[place].node, own_name(loader, element), desc));
}

static void read_lens(import_job *job, const xml_element *element, ettin_lens *lens) {
    const xml_element *clipping = xml_child(element, "clipping");
    lens->near_clip =
        xml_number(job, clipping, "near", xml_number(job, clipping, "nearPlaneDist", 0));
    lens->near_clip = xml_number(job, clipping, "exactNear", lens->near_clip);
    lens->far_clip = xml_number(job, clipping, "far", xml_number(job, clipping, "farPlaneDist", 0));
    lens->orthographic =
        same_word(xml_attribute(element, "projectionType", xml_attribute(element, "type", "")),
                  "orthographic");
    // Writers give degrees or radians, and no view is as wide as pi radians.
    if (lens->fov_y >= ETTIN_PI) lens->fov_y *= (float)IMPORT_DEGREE;
    const float width =
        xml_number(job, element, "orthoScale", xml_number(job, element, "orthoWidth", 0));
    if (width > 0 && lens->height > 0) lens->aspect = width / lens->height;
    if (width > 0 && lens->height == 0) lens->height = width / lens->aspect;
}

static void read_matrices(import_job *job, const xml_element *element, ettin_camera *camera) {
    camera_matrices given = {0};
    xml_read_fields(job, element, matrix_fields, &given);
    if (element && camera && job_ok(job))
        job_check(job,
                  ettin_camera_set_matrices(camera, &given.view, &given.projection, given.range));
}

static void make_camera(scene_loader *loader, const xml_element *element, uint32_t place) {
    node_transform own = read_own_transform(loader, element);
    if (find_target(element) || (loader->dialect != DIALECT_ETTIN && import_is_far(own.precise))) {
        place = mount(loader, element, place, own);
        own = identity_transform;
    }
    if (!place) return;

    ettin_camera_desc desc = {.node = loader->placed[place].node,
                              .pose = {own.position, own.orientation}};
    if (loader->dialect != DIALECT_ETTIN)
        desc.lens = (ettin_lens){.fov_y = 45 * (float)IMPORT_DEGREE, .aspect = 4.0F / 3};
    xml_read_fields(&loader->job, element, camera_fields, &desc);
    read_lens(&loader->job, element, &desc.lens);
    ettin_camera *camera = import_camera(&loader->job, own_name(loader, element), desc);
    read_matrices(&loader->job, xml_child(element, "matrices"), camera);
}

// Cameras are written with their nodes, but a scene lists them in the order they were made.
struct waiting_camera {
    const xml_element *element;
    uint32_t order;
};

void read_camera(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    if (!xml_attribute(element, "order", NULL) || loader->dialect != DIALECT_ETTIN)
        make_camera(loader, element, place);
    else if (JOB_RESERVE(job, loader->cameras, loader->camera_capacity, loader->camera_count + 1))
        loader->cameras[loader->camera_count++] =
            (waiting_camera){element, xml_whole(job, element, "order", 0, UINT32_MAX)};
}

static int compare_cameras(const void *a, const void *b) {
    const waiting_camera *first = a;
    const waiting_camera *second = b;
    return (first->order > second->order) - (first->order < second->order);
}

void finish_cameras(scene_loader *loader) {
    waiting_camera *cameras = loader->cameras;
    if (cameras) qsort(cameras, loader->camera_count, sizeof *cameras, compare_cameras);
    for (uint32_t i = 0; cameras && i < loader->camera_count && job_ok(&loader->job); i++)
        make_camera(loader, cameras[i].element, cameras[i].element->mark);
    ettin_free(loader->job.root, cameras);
}
