// What every shader knows of the view; gl_view_block in view_block.h is its other half.
// Positions are relative to the eye, along the world's axes.

layout(std140) uniform View {
    mat4 to_clip;
    vec3 eye; // in the world
    float is_perspective;
    vec3 view_forward, view_right, view_up;
    vec4 clip_plane;
    vec4 viewport; // corner, and one over the size

    vec3 ambient_above, ambient_below;
    vec3 sky_zenith, sky_horizon;
    vec3 sky_ground;
    float sky_depth; // 0 for a flat background, which has no haze and no sun
    mat3 to_sky_box; // as its transpose
    vec3 fog_color;
    vec4 fog; // start, one over the length, density, density squared

    vec4 to_sun[MAX_SUNS], sun_color[MAX_SUNS];

    mat4 to_sunlight;
    vec4 cascades[MAX_CASCADES]; // offset and scale, from the sunlight's space to the map's
    float cascade_starts[MAX_CASCADES];
    vec2 shadow_fade;
    float shadow_texel;

    ivec3 grid_mask;
    float grid_scale;
};

vec3 towards_eye(vec3 point) {
    return is_perspective > 0.0 ? normalize(-point) : -view_forward;
}

// Zero stays zero.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }
