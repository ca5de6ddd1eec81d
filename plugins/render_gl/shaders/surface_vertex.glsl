// Places the vertices of meshes, skins and billboards.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 vertex_joints;
layout(location = 5) in vec4 vertex_weights;
layout(location = 6) in mat3x4 instance; // see gl_instance
layout(location = 9) in vec4 tint;

// At an antialiased edge, a colour taken beyond the triangle could be negative. A position taken
// there is still in its plane, which flat normals and shadows rely on.
out vec3 position;
centroid out vec4 color;
out vec3 normal;
out vec2 uv;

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
    uv = vec2(corner.x, 1.0 - corner.y);
    color = instance[2];
    thickness = 0.5 * max(abs(size.x), abs(size.y));
}

#else

#ifdef SKINNED
uniform samplerBuffer joints;

// The columns of a mat3x4 are the rows of a transform.
mat3x4 joint(float index) {
    int row = 3 * (int(instance[0].x) + int(index));
    return mat3x4(texelFetch(joints, row), texelFetch(joints, row + 1),
                  texelFetch(joints, row + 2));
}
#endif

mat3x4 from_eye(mat3x4 rows) {
    return mat3x4(rows[0].xyz, rows[0].w - eye.x, rows[1].xyz, rows[1].w - eye.y,
                  rows[2].xyz, rows[2].w - eye.z);
}

void place() {
#if defined SKINNED
    mat3x4 rows = from_eye(joint(vertex_joints.x)) * vertex_weights.x +
                  from_eye(joint(vertex_joints.y)) * vertex_weights.y +
                  from_eye(joint(vertex_joints.z)) * vertex_weights.z +
                  from_eye(joint(vertex_joints.w)) * vertex_weights.w;
#elif defined IMMEDIATE
    mat3x4 rows = from_eye(mat3x4(1.0));
#else
    mat3x4 rows = from_eye(instance);
#endif
    position = vec4(vertex_position, 1.0) * rows;
    uv = vertex_uv;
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
    normal = vertex_normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));
    if (dot(x, cross(y, z)) < 0.0) normal = -normal;
#endif
}

#endif

void main() {
    place();
    gl_Position = to_clip * vec4(position, 1.0);
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(clip_plane, vec4(position, 1.0));
#endif
}
