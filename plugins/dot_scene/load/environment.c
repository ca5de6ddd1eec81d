// Ambient light, the sky and fog. What the file leaves unsaid stays as the scene has it.
#include "load/loader.h"

#include "ogre/material_read.h"

static void read_fog(import_job *job, const xml_element *fog, ettin_environment *result) {
    // Older writers give the mode as Ogre numbers it, and longer names to the rest.
    static const char *const numbers[] = {"0", "3", "1", "2", NULL};
    result->fog_mode = xml_choice(fog, "mode", numbers, ETTIN_FOG_NONE);
    result->fog_density = xml_number(job, fog, "expDensity", 0.001F);
    result->fog_start = xml_number(job, fog, "linearStart", 0);
    result->fog_end = xml_number(job, fog, "linearEnd", 1);
    xml_read_fields(job, fog, fog_fields, result);
    const ettin_color diffuse =
        xml_color(job, xml_child(fog, "colourDiffuse"), (ettin_color){1, 1, 1, 1});
    result->fog_color = xml_color(job, xml_child(fog, "colour"), diffuse);
}

static void read_sky_box(scene_loader *loader, const xml_element *box, ettin_environment *result) {
    const char *material = xml_attribute(box, "material", "");
    if (!box || !xml_flag(box, "enable", true)) return;
    if (*material && material_read_sky(&loader->library.definitions, material, loader->sky_faces))
        result->sky_orientation = read_transform(loader, box).orientation;
    else
        leave_out(loader, box, 0);
}

static void read_picture(scene_loader *loader, const xml_element *picture,
                         ettin_environment *result) {
    xml_read_fields(&loader->job, picture, picture_fields, result);
    const xml_element *face = xml_child(picture, "skyFace");
    for (int i = 0; picture && i < ETTIN_SKY_FACES; i++, face = xml_next(face, "skyFace")) {
        result->sky_box[i] = NULL;
        loader->sky_faces[i] = read_saved_image(&loader->job, face);
    }
}

// A face that is missing or damaged has been reported, and the others go with it.
void finish_sky(scene_loader *loader) {
    import_job *job = &loader->job;
    ettin_environment result = ettin_scene_environment(job->scene);
    for (int i = 0; i < ETTIN_SKY_FACES; i++) {
        result.sky_box[i] = import_image_texture(job, loader->sky_faces[i]);
        if (!result.sky_box[i]) return;
    }
    job_check(job, ettin_scene_set_environment(job->scene, &result));
}

void read_environment(scene_loader *loader, const xml_element *environment) {
    import_job *job = &loader->job;
    if (!environment) return;
    ettin_environment result = ettin_scene_environment(job->scene);
    result.ambient = xml_color(job, xml_child(environment, "colourAmbient"), result.ambient);
    const xml_element *background = xml_child(environment, "colourBackground");
    result.sky_horizon = xml_color(job, background, result.sky_horizon);
    if (background) result.sky_zenith = result.sky_ground = result.sky_horizon;
    xml_read_fields(job, xml_child(environment, "skyGradient"), sky_fields, &result);
    read_sky_box(loader, xml_child(environment, "skyBox"), &result);
    read_picture(loader, xml_child(environment, "picture"), &result);

    const xml_element *fog = xml_child(environment, "fog");
    if (fog) read_fog(job, fog, &result);
    // OgreMax gives linear fog as shares of the far clipping distance.
    if (fog && loader->dialect == DIALECT_OGRE_MAX) {
        const float reach = xml_number(job, xml_child(environment, "clipping"), "far", 1);
        result.fog_start *= reach;
        result.fog_end *= reach;
    }
    if (job_ok(job)) job_check(job, ettin_scene_set_environment(job->scene, &result));
}
