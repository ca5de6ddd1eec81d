// The uniform block that describes a view to the shaders; shaders/view.glsl is its other half.
#ifndef RENDER_GL_VIEW_BLOCK_H
#define RENDER_GL_VIEW_BLOCK_H

#include <ettin/render.h>

enum { MAX_SUNS = 4, MAX_CASCADES = 6 };

typedef struct {
    ettin_vec3 xyz;
    float w;
} gl_vec4;

// Laid out as std140. Positions are relative to the eye, which keeps them exact far from the
// origin.
typedef struct {
    ettin_mat4 to_clip; // depth runs from 1 at the near plane to 0
    ettin_vec3 eye;
    float is_perspective;
    gl_vec4 forward, right, up;
    ettin_plane clip_plane;
    float viewport[4];

    gl_vec4 ambient_above, ambient_below;
    ettin_color sky_zenith, sky_horizon;
    ettin_vec3 sky_ground;
    float sky_depth;
    gl_vec4 to_sky_box[3];
    ettin_color fog_color;
    float fog_start, fog_per_length, fog_density, fog_density_squared;

    gl_vec4 to_sun[MAX_SUNS];
    gl_vec4 sun_color[MAX_SUNS];

    ettin_mat4 to_sunlight;
    gl_vec4 cascades[MAX_CASCADES];
    float cascade_starts[MAX_CASCADES][4];
    float shadow_fade_start, shadow_fade_end, shadow_texel, unused;

    int32_t grid_mask[3];
    float grid_scale;
} gl_view_block;

// Each starts from a zeroed block. The projection is for ETTIN_DEPTH_REVERSED.
void gl_view_block_set_camera(gl_view_block *block, const ettin_camera_view *camera,
                              ettin_viewport viewport);
void gl_view_block_set_environment(gl_view_block *block, const ettin_environment *around);

#endif
