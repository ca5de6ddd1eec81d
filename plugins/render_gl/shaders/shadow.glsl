// How much of the first sun reaches a point.

#ifdef SHADOWS

uniform sampler2DArrayShadow shadow_map;

float sunlit_share(vec3 point, vec3 normal) {
    float depth = dot(point, view_forward);
    vec4 cascade = cascades[0];
    float layer = 0.0;
    for (int i = 1; i < MAX_CASCADES; i++) {
        bool past = depth > cascade_starts[i];
        cascade = past ? cascades[i] : cascade;
        layer += float(past);
    }

    // Standing off the surface by about the filter's radius keeps it from shading itself.
    point += normal * (1.25 * shadow_texel / cascade.w);
    vec3 place = mat3(to_sunlight) * point * cascade.w + cascade.xyz;

    // Four bilinear comparisons make a smooth tent.
    vec2 reach = vec2(0.5, -0.5) * shadow_texel;
    float lit = texture(shadow_map, vec4(place.xy + reach.xx, layer, place.z)) +
                texture(shadow_map, vec4(place.xy + reach.xy, layer, place.z)) +
                texture(shadow_map, vec4(place.xy + reach.yx, layer, place.z)) +
                texture(shadow_map, vec4(place.xy + reach.yy, layer, place.z));
    return mix(0.25 * lit, 1.0, smoothstep(shadow_fade.x, shadow_fade.y, depth));
}

#endif
