// Colours a surface from its material, the lights and the fog.

#ifdef BILLBOARD
flat in float thickness;
#endif
#ifdef BACK_FIRST
flat in int side;
#endif
layout(location = 0) out vec4 pixel;
#ifdef GLASS
layout(location = 0, index = 1) out vec4 passed; // multiplies what is behind
#endif

// Gives too the share of light that comes through it, which would otherwise have been diffuse.
vec3 lit(vec3 albedo, out vec3 through) {
    vec3 outwards = smooth_normal();
    Surface surface = describe_surface(albedo, outwards);
    through = vec3(0.0);
#ifdef GLASS
    through = surface.diffuse * transmitted_share();
    surface.diffuse -= through;
    through *= (1.0 - brightest(reflectance(surface))) / 0.96;
#endif
#if defined SHADOWS && defined BILLBOARD
    // It turned to the sun to cast its shadow, and so crosses that shadow.
    float sunlit = sunlit_share(position + to_sun[0].xyz * thickness, to_sun[0].xyz);
#elif defined SHADOWS
    float sunlit = sunlit_share(position, outwards);
#else
    float sunlit = 1.0;
#endif
    return tone_map(shade(surface, sunlit) + glow());
}

float share_seen_in_fog() {
    float away = is_perspective > 0.0 ? length(position) : max(dot(position, view_forward), 0.0);
    return clamp(1.0 - (away - fog.x) * fog.y, 0.0, 1.0) * exp(-away * (fog.z + away * fog.w));
}

void main() {
#ifdef BACK_FIRST
    if (gl_FrontFacing != (side == 1)) discard;
#endif
    pixel = base();
    vec3 through = vec3(0.0);
#if !defined UNLIT
    pixel.rgb = lit(pixel.rgb, through);
#elif defined LIGHT_MAP
    pixel.rgb *= baked_light();
#endif

    // After tone mapping, so that what is lost in fog matches the sky behind it. What shows through
    // glass has had its fog already.
#if defined FOG && defined MULTIPLY
    pixel.a *= share_seen_in_fog();
#elif defined FOG
    pixel.rgb = mix(fog_color * fog_brightness * (1.0 - through), pixel.rgb, share_seen_in_fog());
#endif

#ifdef MULTIPLY
    pixel.rgb = mix(vec3(1.0), pixel.rgb, pixel.a);
#endif
#ifdef GLASS
    passed = vec4(mix(vec3(1.0), through, pixel.a), 1.0);
#endif
#if defined MASK || defined SMOOTH_MASK
    if (pixel.a <= 0.0) discard;
#endif
}
