// The attributes that loading and saving both know.
#include "schema.h"

#define FLOATS(member, key) XML_FIELD(OWNER, member, key, XML_FLOATS, NULL)
#define FLAG(member, key) XML_FIELD(OWNER, member, key, XML_FLAG, NULL)
#define WHOLE(member, key) XML_FIELD(OWNER, member, key, XML_WHOLE, NULL)
#define CHOICE(member, key, choices) XML_FIELD(OWNER, member, key, XML_CHOICE, choices)

static const char *const light_types[] = {"point", "spot", "directional", NULL};
static const char *const fog_modes[] = {"none", "linear", "exp", "exp2", NULL};
static const char *const alpha_modes[] = {"opaque", "mask", "blend", "add", "multiply", NULL};
static const char *const occlusion_roles[] = {"ifAsked", "always", "never", NULL};
static const char *const lookups[] = {"uvs", "secondUvs", "sphere", NULL};
static const char *const tone_mappings[] = {"soft", "clip", NULL};
static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
static const char *const depth_ranges[] = {[ETTIN_DEPTH_MINUS_ONE_TO_ONE] = "minusOneToOne",
                                           [ETTIN_DEPTH_ZERO_TO_ONE] = "zeroToOne",
                                           [ETTIN_DEPTH_REVERSED] = "reversed",
                                           NULL};
static const char *const track_targets[] = {"position", "orientation", "scale", "morphWeight",
                                            NULL};
static const char *const interpolations[] = {"linear", "step", "cubicSpline", NULL};

#define OWNER ettin_object_settings
const xml_field object_fields[] = {
    FLAG(visible, "visible"),
    FLAG(casts_shadows, "castShadows"),
    WHOLE(visibility_mask, "visibilityFlags"),
    WHOLE(query_mask, "queryFlags"),
    FLOATS(draw_distance, "renderingDistance"),
    WHOLE(priority, "renderPriority"),
    CHOICE(occlusion, "occludes", occlusion_roles),
    {0},
};
#undef OWNER

#define OWNER ettin_camera_desc
const xml_field camera_fields[] = {
    FLOATS(lens.fov_y, "fov"),
    FLOATS(lens.aspect, "aspectRatio"),
    FLOATS(lens.height, "orthoHeight"),
    FLOATS(lens.shift, "shift"),
    FLOATS(reflection, "reflectionPlane"),
    FLOATS(clip, "clipPlane"),
    WHOLE(visibility_mask, "visibilityMask"),
    FLOATS(lod_bias, "lodBias"),
    FLOATS(draw_distance, "drawDistance"),
    FLOATS(min_screen_size, "minScreenSize"),
    FLAG(no_occlusion, "noOcclusion"),
    FLAG(shadow_casters_only, "shadowCastersOnly"),
    FLAG(report_events, "reportEvents"),
    FLAG(lod_by_distance, "lodByDistance"),
    FLAG(literal, "literal"),
    {0},
};
#undef OWNER

#define OWNER ettin_light_desc
const xml_field light_fields[] = {
    CHOICE(type, "type", light_types),
    FLOATS(intensity, "powerScale"),
    {0},
};

const xml_field exact_light_fields[] = {
    FLOATS(color, "linearColor"),
    FLOATS(range, "reach"),
    FLOATS(inner_angle, "innerAngle"),
    FLOATS(outer_angle, "outerAngle"),
    {0},
};
#undef OWNER

#define OWNER camera_matrices
const xml_field matrix_fields[] = {
    FLOATS(view, "view"),
    FLOATS(projection, "projection"),
    CHOICE(range, "depthRange", depth_ranges),
    {0},
};
#undef OWNER

#define OWNER ettin_environment
const xml_field fog_fields[] = {
    CHOICE(fog_mode, "mode", fog_modes),
    FLOATS(fog_density, "density"),
    FLOATS(fog_start, "start"),
    FLOATS(fog_end, "end"),
    {0},
};

const xml_field picture_fields[] = {
    FLOATS(exposure, "exposure"),
    CHOICE(tone_mapping, "toneMapping", tone_mappings),
    FLOATS(sky_orientation, "skyOrientation"),
    {0},
};

const xml_field sky_fields[] = {
    FLOATS(sky_zenith, "zenith"),
    FLOATS(sky_horizon, "horizon"),
    FLOATS(sky_ground, "ground"),
    {0},
};
#undef OWNER

#define OWNER ettin_material_desc
const xml_field material_fields[] = {
    FLOATS(base_color, "baseColor"),
    FLOATS(metallic, "metallic"),
    FLOATS(smoothness, "smoothness"),
    FLOATS(emissive, "emissive"),
    CHOICE(alpha_mode, "alphaMode", alpha_modes),
    FLOATS(alpha_cutoff, "alphaCutoff"),
    FLAG(two_sided, "twoSided"),
    FLAG(unlit, "unlit"),
    FLAG(screen_mapped, "screenMapped"),
    FLAG(specular_glossiness, "specularGlossiness"),
    FLOATS(specular, "specular"),
    FLOATS(transmission, "transmission"),
    {0},
};
#undef OWNER

#define OWNER ettin_mapping
const xml_field mapping_fields[] = {
    CHOICE(lookup, "lookup", lookups),
    FLOATS(transform, "transform"),
    FLOATS(strength, "strength"),
    {0},
};
#undef OWNER

#define OWNER ettin_lod
const xml_field level_fields[] = {
    FLOATS(screen_size, "screenSize"),
    FLAG(at_nearest_point, "atNearestPoint"),
    {0},
};
#undef OWNER

#define OWNER ettin_texture_desc
const xml_field sampling_fields[] = {
    CHOICE(wrap_u, "wrapU", wraps),
    CHOICE(wrap_v, "wrapV", wraps),
    FLAG(nearest, "nearest"),
    {0},
};
#undef OWNER

#define OWNER ettin_animation_state
const xml_field animation_fields[] = {
    FLAG(enabled, "enable"),
    FLAG(loop, "loop"),
    FLOATS(time, "time"),
    FLOATS(speed, "speed"),
    FLOATS(weight, "weight"),
    WHOLE(layer, "layer"),
    {0},
};
#undef OWNER

#define OWNER ettin_track
const xml_field track_fields[] = {
    CHOICE(target, "target", track_targets),
    CHOICE(interpolation, "interpolation", interpolations),
    {0},
};
#undef OWNER

const ettin_object_settings usual_settings = {.visibility_mask = UINT32_MAX,
                                              .query_mask = UINT32_MAX,
                                              .priority = ETTIN_DEFAULT_PRIORITY,
                                              .queue_group = ETTIN_GROUP_MAIN,
                                              .visible = true,
                                              .casts_shadows = true};

const char *const material_map_names[] = {[ETTIN_MAP_BASE_COLOR] = "baseColorMap",
                                          [ETTIN_MAP_EMISSIVE] = "emissiveMap",
                                          [ETTIN_MAP_METALLIC_ROUGHNESS] = "metallicRoughnessMap",
                                          [ETTIN_MAP_NORMAL] = "normalMap",
                                          [ETTIN_MAP_OCCLUSION] = "occlusionMap",
                                          [ETTIN_MAP_SPECULAR] = "specularMap",
                                          [ETTIN_MAP_TRANSMISSION] = "transmissionMap",
                                          [ETTIN_MAP_DETAIL] = "detailMap",
                                          [ETTIN_MAP_LIGHT] = "lightMap"};

size_t track_width(const ettin_track *track) {
    if (track->target == ETTIN_TRACK_MORPH_WEIGHT) return 1;
    return track->target == ETTIN_TRACK_ORIENTATION ? 4 : 3;
}

size_t track_value_count(const ettin_track *track) {
    return track->key_count * track_width(track) *
           (track->interpolation == ETTIN_CUBIC_SPLINE ? 3 : 1);
}
