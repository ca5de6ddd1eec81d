// What a material and its maps say of the point that is being drawn.

in vec3 position;
centroid in vec4 color;
in vec3 normal;
#ifdef TANGENTS
in vec4 tangent;
#endif
in vec2 uv;

uniform vec4 material[4];
#define base_color material[0]
#define emissive material[1].rgb
#define alpha_cutoff material[1].a
#define metal_and_roughness material[2].xy
#define fog_brightness material[2].z
#define mask_samples material[2].w
#define specular_color material[3].rgb
#define transmission material[3].a

uniform sampler2D base_color_map, emissive_map, metallic_roughness_map, normal_map, occlusion_map,
    specular_map, transmission_map, detail_map, light_map;

// As ettin_map.
const int OF_BASE_COLOR = 0, OF_EMISSIVE = 1, OF_METALLIC_ROUGHNESS = 2, OF_NORMAL = 3,
          OF_OCCLUSION = 4, OF_SPECULAR = 5, OF_TRANSMISSION = 6, OF_DETAIL = 7, OF_LIGHT = 8;

// Minus one on a back face.
float facing() {
#ifdef BILLBOARD
    return 1.0;
#else
    return gl_FrontFacing ? 1.0 : -1.0;
#endif
}

// Before any map, on the side that is seen.
vec3 smooth_normal() {
#if defined BILLBOARD || defined NORMALS
    return unit(normal) * facing();
#else
    vec3 face = unit(cross(normalize(dFdx(position)), normalize(dFdy(position))));
    return faceforward(face, -towards_eye(position), face);
#endif
}

#ifdef MAPPINGS

in vec2 second_uv;
uniform vec4 mappings[2 * MAPS]; // each transform's rows, with the lookup and the strength in w

vec2 place_in(int map) {
    vec4 first = mappings[2 * map];
    vec3 outwards = smooth_normal();
    vec2 on_ball = 0.5 + vec2(0.5, -0.5) * (outwards * mat2x3(view_right, view_up));
    vec3 place = vec3(first.w == 0.0 ? uv : first.w == 1.0 ? second_uv : on_ball, 1.0);
    return vec2(dot(first.xyz, place), dot(mappings[2 * map + 1].xyz, place));
}

float strength_of(int map) { return mappings[2 * map + 1].w; }

#else

vec2 place_in(int map) { return uv; }
float strength_of(int map) { return 1.0; }

#endif

// All that multiplies the base colour map.
vec4 base_factor() {
    vec4 factor = base_color;
#if defined COLORS || defined TINTED
    factor *= color;
#endif
#ifdef DETAIL_MAP
    factor *= texture(detail_map, place_in(OF_DETAIL)) * vec4(vec3(strength_of(OF_DETAIL)), 1.0);
#endif
    return factor;
}

float coverage(float alpha) {
#if defined SMOOTH_MASK
    // Spread over one pixel, for alpha-to-coverage to antialias.
    float share = 0.5 + (alpha - alpha_cutoff + 1e-4) / max(fwidth(alpha), 1e-4);
    return alpha_cutoff > 0.0 ? clamp(share, 0.0, 1.0) : 1.0;
#elif defined MASK
    return step(alpha_cutoff, alpha);
#elif defined TRANSPARENT
    return alpha;
#else
    return 1.0;
#endif
}

#ifdef CUT_MIPMAPS

flat in int dither_shift;

// Bayer's pattern of 16 steps, from 0 to 1. Each triangle shifts it, or leaves that overlap would
// all cover the same pixels.
float dither() {
    ivec2 at = ivec2(gl_FragCoord.xy) + ivec2(dither_shift, dither_shift >> 2);
    ivec2 bits = ivec2(at.x ^ at.y, at.y);
    ivec2 rank = (bits & 1) * ivec2(8, 4) + (bits >> 1 & 1) * ivec2(2, 1);
    return (float(rank.x + rank.y) + 0.5) / 16.0;
}

// Near by, the texture itself is cut. From afar its mipmaps give the cover, which is dithered to a
// whole number of samples.
vec4 base() {
    vec2 place = place_in(OF_BASE_COLOR), texels = place * vec2(textureSize(base_color_map, 0));
    float level = log2(max(max(length(dFdx(texels)), length(dFdy(texels))), 1.0));
    vec4 factor = base_factor(), near = textureLod(base_color_map, place, 0.0);
    near = vec4(near.rgb, 1.0) * coverage(near.a * factor.a);
    vec4 far = textureLod(base_color_map, place, max(level, 1.0)) * step(alpha_cutoff, factor.a);
    vec4 seen = mix(near, far, min(level, 1.0));
    float cover = level > 0.0 ? floor(seen.a * mask_samples + dither()) / mask_samples : seen.a;
    return vec4(factor.rgb * seen.rgb / max(seen.a, 1e-4), cover);
}

#else

// Its alpha is the share of the pixel that it covers.
vec4 base() {
    vec4 result = base_factor();
#if defined SCREEN_MAPPED
    result *= texture(base_color_map, (gl_FragCoord.xy - viewport.xy) * viewport.zw);
#elif defined BASE_COLOR_MAP
    result *= texture(base_color_map, place_in(OF_BASE_COLOR));
#endif
    return vec4(result.rgb, coverage(result.a));
}

#endif

vec3 baked_light() { return texture(light_map, place_in(OF_LIGHT)).rgb * strength_of(OF_LIGHT); }

// Without tangents, the map's axes are the gradients of its coordinates across the surface, as in
// Schueler's "Normal Mapping Without Precomputed Tangents". A back face has the front's, reversed.
vec3 mapped_normal(vec3 outwards) {
#ifdef NORMAL_MAP
    vec2 place = place_in(OF_NORMAL);
#ifdef TANGENTS
    vec3 right = unit(tangent.xyz - outwards * dot(outwards, tangent.xyz)) * facing();
    vec3 up = cross(outwards, right) * (tangent.w * facing());
#else
    vec3 across_y = cross(dFdy(position), outwards), across_x = cross(outwards, dFdx(position));
    float turn = sign(dot(dFdx(position), across_y)) * facing();
    vec3 right = unit(across_y * dFdx(place.x) + across_x * dFdy(place.x)) * turn;
    vec3 up = unit(across_y * dFdx(place.y) + across_x * dFdy(place.y)) * -turn;
#endif
    vec3 bump = texture(normal_map, place).xyz * 2.0 - 1.0;
    return unit((right * bump.x + up * bump.y) * strength_of(OF_NORMAL) + outwards * bump.z);
#else
    return outwards;
#endif
}

void set_finish(inout Surface surface, vec3 albedo) {
#ifdef SPECULAR_GLOSSINESS
    vec4 finish = vec4(specular_color, 1.0 - metal_and_roughness.y);
#ifdef SPECULAR_MAP
    finish *= texture(specular_map, place_in(OF_SPECULAR));
#endif
    surface.diffuse = albedo * max(1.0 - brightest(finish.rgb), 0.0);
    surface.specular = finish.rgb;
    float roughness = 1.0 - finish.a;
#else
    vec2 finish = metal_and_roughness;
#ifdef METALLIC_ROUGHNESS_MAP
    finish *= texture(metallic_roughness_map, place_in(OF_METALLIC_ROUGHNESS)).bg;
#endif
    surface.diffuse = albedo * (0.96 - 0.96 * finish.x);
    surface.specular = mix(vec3(0.04), albedo, finish.x);
    float roughness = finish.y;
#endif
    surface.roughness = max(roughness, 0.08);
}

Surface describe_surface(vec3 albedo, vec3 outwards) {
    Surface surface;
    surface.position = position;
    surface.normal = mapped_normal(outwards);
    surface.to_eye = towards_eye(position);
    set_finish(surface, albedo);
#ifdef LIGHT_MAP
    surface.ambient = baked_light();
#else
    surface.ambient = ambient_from(surface.normal);
#endif
    surface.openness = 1.0;
#ifdef OCCLUSION_MAP
    float open = texture(occlusion_map, place_in(OF_OCCLUSION)).r;
    surface.openness = mix(1.0, open, strength_of(OF_OCCLUSION));
#endif
    return surface;
}

vec3 glow() {
#ifdef EMISSIVE_MAP
    return emissive * texture(emissive_map, place_in(OF_EMISSIVE)).rgb;
#else
    return emissive;
#endif
}

float transmitted_share() {
#ifdef TRANSMISSION_MAP
    return transmission * texture(transmission_map, place_in(OF_TRANSMISSION)).r;
#else
    return transmission;
#endif
}
