// Reports, by name, what a scene has and its file cannot hold.
#include "save/saver.h"

enum { MOST_LOSSES_NAMED = 50 };

void report_loss(scene_saver *saver, const char *what, const char *name) {
    if (++saver->losses <= MOST_LOSSES_NAMED)
        job_warn(&saver->job, "not saved: %s \"%s\"", what, name);
}

static void report_object(scene_saver *saver, ettin_object object) {
    const ettin_scene *scene = saver->job.scene;
    const char *name = ettin_object_name(scene, object);
    if (ettin_object_kind(scene, object) == ETTIN_KIND_CUSTOM) {
        const char *type = ettin_custom_type_of(scene, object)->name;
        report_loss(saver, "the custom object", *name || !type ? name : type);
    } else if (!ettin_object_node(scene, object).generation) {
        report_loss(saver, "the detached object", name);
    } else if (ettin_object_user_data(scene, object)) {
        report_loss(saver, "the user data pointer of object", name);
    }
}

void report_other_losses(scene_saver *saver) {
    import_job *job = &saver->job;
    for (ettin_object object = {0};
         (object = ettin_scene_next_object(job->scene, object)).generation;)
        report_object(saver, object);
    if (saver->losses > MOST_LOSSES_NAMED)
        job_warn(job, "not saved: %u more things of those kinds",
                 saver->losses - MOST_LOSSES_NAMED);
    if (ettin_scene_next_static_geometry(job->scene, NULL))
        job_warn(job, "static geometry is saved as the plain entities of its regions");
}
