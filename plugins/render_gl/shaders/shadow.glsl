// How much of the first sun reaches a point.

#ifdef SHADOWS

uniform sampler2DArrayShadow shadow_map;

float sunlit_share(vec3 point, vec3 normal) {
    float depth = dot(point, view_forward);
    bvec2 past = greaterThan(vec2(depth), cascade_ends.xy);
    vec4 cascade = past.y ? cascades[2] : past.x ? cascades[1] : cascades[0];
    float layer = float(past.x) + float(past.y);

    // Standing off the surface by about the filter's radius keeps it from shading itself.
    point += normal * (1.25 * shadow_texel / cascade.w);
    vec3 place = mat3(to_sunlight) * point * cascade.w + cascade.xyz;

    // Four bilinear comparisons make a smooth tent.
    vec2 reach = vec2(0.5, -0.5) * shadow_texel;
    float lit = texture(shadow_map, vec4(place.xy + reach.xx, layer, place.z)) +
                texture(shadow_map, vec4(place.xy + reach.xy, layer, place.z)) +
                texture(shadow_map, vec4(place.xy + reach.yx, layer, place.z)) +
                texture(shadow_map, vec4(place.xy + reach.yy, layer, place.z));
    float fade_start = mix(cascade_ends.z, cascade_ends.y, 0.25);
    return mix(0.25 * lit, 1.0, smoothstep(fade_start, cascade_ends.z, depth));
}

#endif
