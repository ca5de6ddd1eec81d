// The sky: a box, or a gradient with a glow round the sun; and fog at the horizon.

in vec3 sight;
layout(location = 0) out vec4 pixel;

void main() {
    vec3 direction = normalize(sight);
#ifdef SKY_BOX
    vec3 color = texture(sky_box, direction * to_sky_box).rgb;
#else
    vec3 color = sky_seen(direction, 0.0);
#endif
#ifdef FOG
    color = mix(color, fog_color, sky_depth * (1.0 - smoothstep(0.0, 0.3, direction.y)));
#endif
#if SUNS > 0 && !defined SKY_BOX
    float apart = 1.0 - dot(direction, to_sun[0].xyz);
    float glow = 0.12 / (1.0 + 40.0 * apart) + 1.0 / (1.0 + 4e7 * apart * apart);
    color += sun_color[0].rgb * (glow * sky_depth * smoothstep(0.0, 0.05, direction.y));
#endif
    pixel = vec4(color, 1.0);
}
