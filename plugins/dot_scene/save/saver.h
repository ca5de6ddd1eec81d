// The state of one save, and the steps that its files lend each other.
#ifndef DOT_SCENE_SAVE_SAVER_H
#define DOT_SCENE_SAVE_SAVER_H

#include "save/assets.h"
#include "schema.h"

typedef struct {
    import_job job;
    xml_writer scene;
    xml_writer resources; // the contents of <resources>, gathered as they are met
    asset_folder assets;
    ettin_node top;     // the one that a load's own top node will stand for, or none
    import_table saved; // what each resource is called, by its id; and animations.c's
    byte_buffer name;   // names.c's
    uint32_t losses;
} scene_saver;

static inline bool is_zero(ettin_vec3 vector) { return !vector.x && !vector.y && !vector.z; }
static inline bool is_turn(ettin_quat turn) { return turn.x || turn.y || turn.z; }
static inline bool is_unscaled(ettin_vec3 scale) {
    return scale.x == 1 && scale.y == 1 && scale.z == 1;
}

// scene.c
ettin_status save_scene(ettin_scene *scene, const char *path);

// losses.c
void report_loss(scene_saver *saver, const char *what, const char *name);
void report_other_losses(scene_saver *saver);

// names.c
void write_node_name(scene_saver *saver, ettin_node node);
void write_object_name(scene_saver *saver, ettin_object object);
void write_camera_name(scene_saver *saver, const ettin_camera *camera, uint32_t order);

// objects.c
void write_pose(xml_writer *xml, ettin_pose pose);
void write_object(scene_saver *saver, ettin_object object);
void write_camera(scene_saver *saver, const ettin_camera *camera, uint32_t order);

// markers.c
const char *marker_element(const ettin_scene *scene, ettin_object marker);
void write_marker(scene_saver *saver, ettin_object marker);

// animations.c
void write_animation(scene_saver *saver, const ettin_animation *animation);
void write_skin(scene_saver *saver, ettin_skin_desc skin, uint32_t joints_needed);

// resources.c: these write the resource's files once, and return what the scene calls it.
const char *save_mesh(scene_saver *saver, const ettin_mesh *mesh);
const char *save_material(scene_saver *saver, const ettin_material *material); // "" for NULL
// The same, for use on these submeshes.
const char *save_material_for(scene_saver *saver, const ettin_material *material,
                              const ettin_submesh *parts, uint32_t count);
// As attributes of the element begun last.
void put_texture(scene_saver *saver, xml_writer *xml, const ettin_texture *texture);

// png.c: loads share a texture among files with the same bytes, and the title keeps twins apart.
void encode_png(byte_buffer *file, const ettin_texture_desc *texture, asset_name title);

#endif
