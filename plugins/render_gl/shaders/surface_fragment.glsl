// Colours a surface from its material, the lights and the fog.

in vec3 position;
centroid in vec4 color;
in vec3 normal;
in vec2 uv;
#ifdef BILLBOARD
flat in float thickness;
#endif
layout(location = 0) out vec4 pixel;

uniform vec4 material[3];
#define base_color material[0]
#define emissive material[1].rgb
#define alpha_cutoff material[1].a
#define metal_and_roughness material[2].xy
#define fog_brightness material[2].z

uniform sampler2D base_color_map, emissive_map, metallic_roughness_map;

vec4 base() {
    vec4 result = base_color;
#if defined COLORS || defined TINTED
    result *= color;
#endif
#if defined SCREEN_MAPPED
    result *= texture(base_color_map, (gl_FragCoord.xy - viewport.xy) * viewport.zw);
#elif defined BASE_COLOR_MAP
    result *= texture(base_color_map, uv);
#endif
    return result;
}

float coverage(float alpha) {
#if defined SMOOTH_MASK
    // Spread over one pixel, for alpha-to-coverage to antialias.
    float share = 0.5 + (alpha - alpha_cutoff + 1e-4) / max(fwidth(alpha), 1e-4);
    return alpha_cutoff > 0.0 ? share : 1.0;
#elif defined MASK
    return step(alpha_cutoff, alpha);
#elif defined TRANSPARENT
    return alpha;
#else
    return 1.0;
#endif
}

vec3 facing_normal() {
#if defined BILLBOARD
    return normalize(normal);
#elif defined NORMALS
    return normal * ((gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(max(dot(normal, normal), 1e-12)));
#else
    vec3 face = cross(normalize(dFdx(position)), normalize(dFdy(position)));
    face *= inversesqrt(max(dot(face, face), 1e-20));
    return faceforward(face, -towards_eye(position), face);
#endif
}

vec3 lit(vec3 albedo) {
    vec2 finish = metal_and_roughness;
#ifdef METALLIC_ROUGHNESS_MAP
    finish *= texture(metallic_roughness_map, uv).bg;
#endif
    Surface surface = Surface(position, facing_normal(), towards_eye(position),
                              albedo * (0.96 - 0.96 * finish.x), mix(vec3(0.04), albedo, finish.x),
                              max(finish.y, 0.08));
#if defined SHADOWS && defined BILLBOARD
    // It turned to the sun to cast its shadow, and so crosses that shadow.
    float sunlit = sunlit_share(position + to_sun[0].xyz * thickness, to_sun[0].xyz);
#elif defined SHADOWS
    float sunlit = sunlit_share(position, surface.normal);
#else
    float sunlit = 1.0;
#endif
    vec3 glow = emissive;
#ifdef EMISSIVE_MAP
    glow *= texture(emissive_map, uv).rgb;
#endif
    return tone_map(shade(surface, sunlit) + glow);
}

// After tone mapping, so that what is lost in fog matches the sky behind it.
vec3 fogged(vec3 clear) {
    float away = is_perspective > 0.0 ? length(position) : max(dot(position, view_forward), 0.0);
    float seen = clamp(1.0 - (away - fog.x) * fog.y, 0.0, 1.0);
    seen *= exp(-away * (fog.z + away * fog.w));
    return mix(fog_color * fog_brightness, clear, seen);
}

void main() {
    pixel = base();
    pixel.a = coverage(pixel.a);
#ifndef UNLIT
    pixel.rgb = lit(pixel.rgb);
#endif
#ifdef FOG
    pixel.rgb = fogged(pixel.rgb);
#endif
#if defined MASK || defined SMOOTH_MASK
    if (pixel.a <= 0.0) discard;
#endif
}
