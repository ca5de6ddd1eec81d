// glTF's model of a surface, under the sky, ambient light, suns and lamps.

struct Surface {
    vec3 position, normal, to_eye;
    vec3 diffuse, specular;
    float roughness;
    vec3 ambient;   // the light that its diffuse part gets from all around
    float openness; // to the sky, and to that light
};

float fifth_power(float x) { return x * x * (x * x) * x; }
float brightest(vec3 color) { return max(color.r, max(color.g, color.b)); }

// GGX with Schlick's Fresnel term and a linear fit of Smith's masking. It carries a factor of pi,
// so that a white, matt surface shows the colour of a light that it faces.
vec3 reflected(Surface surface, vec3 to_light) {
    vec3 halfway = surface.to_eye + to_light;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float lit = max(dot(surface.normal, to_light), 0.0);
    float seen = max(dot(surface.normal, surface.to_eye), 1e-3);
    float aligned = dot(surface.normal, halfway);

    float slope = surface.roughness * surface.roughness;
    float peak = slope / (min(aligned * aligned, 1.0) * (slope * slope - 1.0) + 1.0);
    float masking = 0.5 / mix(2.0 * lit * seen, lit + seen, slope);
    float grazing = fifth_power(1.0 - dot(halfway, to_light));
    vec3 fresnel = mix(surface.specular, vec3(1.0), grazing);
    return lit * (surface.diffuse + fresnel * (peak * peak * masking));
}

// It leans away from straight up, so that walls at an angle differ even with no light at all.
vec3 ambient_from(vec3 direction) {
    return mix(ambient_below, ambient_above, 0.5 + 0.5 * dot(direction, vec3(0.42, 0.89, 0.17)));
}

#ifdef SKY_BOX

uniform samplerCube sky_box;

// A rough surface mirrors a cone of about its roughness squared, in right angles.
vec3 sky_seen(vec3 direction, float roughness) {
    float texels = roughness * roughness * float(textureSize(sky_box, 0).x);
    return textureLod(sky_box, direction * to_sky_box, log2(max(texels, 1.0))).rgb;
}

#else

vec3 sky_seen(vec3 direction, float roughness) {
    float lowness = 1.0 - abs(direction.y);
    lowness *= lowness;
    lowness *= lowness;
    vec3 sharp = direction.y >= 0.0 ? mix(sky_zenith, sky_horizon, lowness)
                                    : mix(sky_ground, sky_horizon, lowness * lowness);
    vec3 blurred = mix(mix(sky_ground, sky_zenith, 0.5 + 0.5 * direction.y), sky_horizon, 0.25);
    return mix(sharp, blurred, roughness * roughness);
}

#endif

// The share of its surroundings that it mirrors.
vec3 reflectance(Surface surface) {
    float gloss = 1.0 - surface.roughness;
    float grazing = fifth_power(1.0 - abs(dot(surface.normal, surface.to_eye)));
    return mix(surface.specular, max(surface.specular, gloss * gloss), grazing);
}

// The eye discounts the colour of daylight, and so sees gold under a blue sky as gold, where the
// plain product is green. The more colour a metal has, the less of the light's it takes.
vec3 as_seen_in(vec3 metal, vec3 light) {
    float saturation = 1.0 - min(metal.r, min(metal.g, metal.b)) / max(brightest(metal), 1e-4);
    return mix(light, vec3(dot(light, vec3(1.0 / 3.0))), min(1.25 * saturation, 0.8));
}

// What is rough mirrors the ambient light instead, unless it is metal under a real sky.
vec3 ambient_light(Surface surface) {
    vec3 mirrored = reflect(-surface.to_eye, surface.normal);
    float sky_share = mix(1.0 - surface.roughness, 1.0, brightest(surface.specular) * sky_depth);
    vec3 surroundings =
        mix(ambient_from(mirrored), sky_seen(mirrored, surface.roughness), sky_share);
    surroundings = as_seen_in(surface.specular, surroundings);
    return (surface.diffuse * surface.ambient + reflectance(surface) * surroundings) *
           surface.openness;
}

#ifdef LAMPS

uniform samplerBuffer lamps;      // see gl_lamp
uniform isamplerBuffer lamp_grid; // see gl_lamp_grid

vec3 lamp_light(Surface surface) {
    ivec3 place = ivec3(floor(surface.position * grid_scale)) & grid_mask;
    int cell = place.x + (grid_mask.x + 1) * (place.y + (grid_mask.y + 1) * place.z);
    int end = texelFetch(lamp_grid, cell + 1).x;

    vec3 sum = vec3(0.0);
    for (int entry = texelFetch(lamp_grid, cell).x; entry < end; entry++) {
        int lamp = 3 * texelFetch(lamp_grid, entry).x;
        vec4 sphere = texelFetch(lamps, lamp);
        vec3 to_lamp = sphere.xyz - surface.position;
        float squared = max(dot(to_lamp, to_lamp), 1e-12);
        float reach = squared / (sphere.w * sphere.w);
        if (reach >= 1.0) continue;

        vec4 glow = texelFetch(lamps, lamp + 1);
        to_lamp *= inversesqrt(squared);
        float cone = clamp(dot(texelFetch(lamps, lamp + 2).xyz, to_lamp) + glow.w, 0.0, 1.0);
        float window = cone * (1.0 - reach * reach);
        sum += glow.rgb * (window * window / squared) * reflected(surface, to_lamp);
    }
    return sum;
}

#endif

vec3 shade(Surface surface, float first_sun_share) {
    vec3 sum = ambient_light(surface);
    for (int sun = 0; sun < SUNS; sun++) {
        float share = sun == 0 ? first_sun_share : 1.0;
        sum += sun_color[sun].rgb * share * reflected(surface, to_sun[sun].xyz);
    }
#ifdef LAMPS
    sum += lamp_light(surface);
#endif
    return sum;
}

// Leaves all but highlights as they are, and rolls those off towards white with their hue kept.
vec3 tone_map(vec3 light) {
#ifdef HARD_TONES
    return light;
#else
    const float knee = 0.6, room = 1.0 - knee;
    float peak = max(brightest(light), knee);
    float shown = 1.0 - room * room / (peak - knee + room);
    return mix(vec3(shown), light * (shown / peak), 1.0 / (1.0 + 0.15 * (peak - shown)));
#endif
}
