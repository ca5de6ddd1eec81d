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
    vec3 fog_color;
    vec4 fog; // start, one over the length, density, density squared

    vec4 to_sun[MAX_SUNS], sun_color[MAX_SUNS];

    mat4 to_sunlight;
    vec4 cascades[3]; // offset and scale, from the sunlight's space to the map's
    vec3 cascade_ends;
    float shadow_texel;

    ivec3 grid_mask;
    float grid_scale;
};

vec3 towards_eye(vec3 point) {
    return is_perspective > 0.0 ? normalize(-point) : -view_forward;
}

// `height` is the y of a unit direction.
vec3 sky_color(float height) {
    float lowness = 1.0 - abs(height);
    lowness *= lowness;
    lowness *= lowness;
    return height >= 0.0 ? mix(sky_zenith, sky_horizon, lowness)
                         : mix(sky_ground, sky_horizon, lowness * lowness);
}
