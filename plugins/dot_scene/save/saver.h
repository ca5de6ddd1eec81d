// The state of one save, and the steps that its files lend each other.
#ifndef DOT_SCENE_SAVE_SAVER_H
#define DOT_SCENE_SAVE_SAVER_H

#include "schema.h"

typedef struct {
    import_job job;
    xml_writer scene;
    xml_writer resources;      // the contents of <resources>, gathered as they are met
    const char *assets_folder; // its path
    bool has_assets;
    import_table saved; // what each resource is called, by its id
    uint32_t losses;
} scene_saver;

// scene.c
ettin_status save_scene(ettin_scene *scene, const char *path);

// losses.c
void report_loss(scene_saver *saver, const char *what, const char *name);
void report_other_losses(scene_saver *saver);

// objects.c
void write_pose(xml_writer *xml, ettin_pose pose);
void write_object(scene_saver *saver, ettin_object object);
void write_camera(xml_writer *xml, const ettin_camera *camera);

// resources.c: these write the resource's files once, and return what the scene calls it.
const char *save_mesh(scene_saver *saver, const ettin_mesh *mesh);
const char *save_material(scene_saver *saver, const ettin_material *material); // "" for NULL

// png.c
void encode_png(byte_buffer *file, const ettin_texture_desc *texture);

#endif
