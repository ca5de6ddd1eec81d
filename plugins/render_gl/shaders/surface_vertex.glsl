// Places the vertices of meshes, skins and billboards.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 6) in mat3x4 instance; // see gl_instance
layout(location = 9) in vec4 tint;
layout(location = 10) in vec2 vertex_second_uv;
layout(location = 11) in vec4 vertex_tangent;

// At an antialiased edge, a colour taken beyond the triangle could be negative. A position taken
// there is still in its plane, which flat normals and shadows rely on.
out vec3 position;
centroid out vec4 color;
out vec3 normal;
out vec4 tangent;
out vec2 uv, second_uv;
flat out int side; // that this copy of the instance is for: 0 the back, 1 the front
flat out int dither_shift;

// From a point that stays the same from frame to frame, and whatever else is drawn.
void shift_dither(vec3 point) {
    uvec3 bits = floatBitsToUint(point);
    uint mixed = (bits.x ^ bits.x >> 16) * 0x9E3779B1u + (bits.y ^ bits.y >> 16) * 0x85EBCA77u +
                 (bits.z ^ bits.z >> 16) * 0xC2B2AE3Du;
    dither_shift = int(mixed >> 28);
}

#ifdef BILLBOARD

uniform vec3 billboard_axis;
flat out float thickness;

void place() {
    vec3 center = instance[0].xyz - eye;
    vec3 right = view_right, up = view_up, facing = towards_eye(center);
    if (billboard_axis != vec3(0.0)) {
        up = billboard_axis;
        vec3 across = cross(up, facing);
        if (dot(across, across) > 1e-10) right = normalize(across);
    }
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 size = instance[1].xy, offset = (corner - 0.5) * size;
    float cosine = cos(instance[0].w), sine = sin(instance[0].w);

    position = center + right * (offset.x * cosine - offset.y * sine) +
               up * (offset.x * sine + offset.y * cosine);
    // Lit as a rounded thing, so that it does not darken all at once as the camera circles it.
    normal = 0.5 * facing + up * (0.5 + 0.5 * corner.y) + right * (corner.x - 0.5);
    uv = second_uv = vec2(corner.x, 1.0 - corner.y);
    color = instance[2];
    shift_dither(instance[0].xyz);
    thickness = 0.5 * max(abs(size.x), abs(size.y));
}

#else

void place() {
#if defined SKINNED
    mat3x4 rows = skin(int(instance[0].x));
#elif defined IMMEDIATE
    mat3x4 rows = from_eye(mat3x4(1.0));
#else
    mat3x4 rows = from_eye(instance);
#endif
    vec3 point = vertex_position, direction = vertex_normal;
#ifdef MORPHED
    morph(point, direction);
#endif
    position = vec4(point, 1.0) * rows;
    uv = vertex_uv;
    second_uv = vertex_second_uv;
    shift_dither(vertex_position);
#ifdef COLORS
    color = vertex_color;
#else
    color = vec4(1.0);
#endif
#ifdef TINTED
    color *= tint;
#endif

#ifdef NORMALS
    // Cofactors turn normals as the inverse transpose does, and exist for a flattened mesh too.
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    float handedness = dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0;
    normal = unit(direction * mat3(cross(y, z), cross(z, x), cross(x, y))) * handedness;
    tangent = vec4(unit(vertex_tangent.xyz * mat3(x, y, z)), vertex_tangent.w * handedness);
#endif
}

#endif

void main() {
    place();
    side = gl_InstanceID & 1;
    gl_Position = to_clip * vec4(position, 1.0);
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(clip_plane, vec4(position, 1.0));
#endif
}
