// The attributes that loading and saving both know. Those that DotScene has keep its spelling; the
// rest are ettin's own, and Ogre passes over them.
#ifndef DOT_SCENE_SCHEMA_H
#define DOT_SCENE_SCHEMA_H

#include "importing/textures.h"
#include "xml/fields.h"

// An attribute of <scene> in the files that we write.
#define ETTIN_DIALECT_FLAG "ettinVersion"
#define ETTIN_DIALECT_VERSION 2U
// The end of a name, which is there only because Ogre needs names to differ.
#define NAME_SUFFIX "nameSuffix"

typedef struct {
    ettin_mat4 view, projection;
    ettin_depth_range range;
} camera_matrices;

extern const xml_field object_fields[]; // ettin_object_settings
extern const xml_field camera_fields[]; // ettin_camera_desc
extern const xml_field light_fields[];  // ettin_light_desc
extern const xml_field
    exact_light_fields[];                  // ettin_light_desc: what Ogre's elements only come near
extern const xml_field matrix_fields[];    // camera_matrices
extern const xml_field fog_fields[];       // ettin_environment
extern const xml_field sky_fields[];       // ettin_environment
extern const xml_field material_fields[];  // ettin_material_desc
extern const xml_field sampling_fields[];  // ettin_texture_desc
extern const xml_field mapping_fields[];   // ettin_mapping
extern const xml_field level_fields[];     // ettin_lod
extern const xml_field picture_fields[];   // ettin_environment
extern const xml_field animation_fields[]; // ettin_animation_state
extern const xml_field track_fields[];     // ettin_track

extern const ettin_object_settings usual_settings;

// The elements that name a material's textures.
extern const char *const material_map_names[ETTIN_MAP_COUNT];

// Floats in one of its values, and in all of them.
size_t track_width(const ettin_track *track);
size_t track_value_count(const ettin_track *track);

#endif
