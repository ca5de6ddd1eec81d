// What bends a mesh: morph targets, and then joints.

#ifdef BACK_FIRST
#define INSTANCE (gl_InstanceID / 2)
#else
#define INSTANCE gl_InstanceID
#endif

#ifdef MORPHED

uniform samplerBuffer morphs;        // see gl_morph_entry
uniform samplerBuffer morph_offsets; // see gl_submesh
uniform ivec2 morph_layout;          // the draw's first range, and the vertices in an array

vec3 morph_offset(float array) {
    if (array < 0.0) return vec3(0.0);
    int first = 3 * (int(array) * morph_layout.y + gl_VertexID);
    return vec3(texelFetch(morph_offsets, first).x, texelFetch(morph_offsets, first + 1).x,
                texelFetch(morph_offsets, first + 2).x);
}

void morph(inout vec3 point, inout vec3 direction) {
    ivec2 range = ivec2(texelFetch(morphs, morph_layout.x + INSTANCE).xy);
    for (int i = range.x; i < range.y; i++) {
        vec3 term = texelFetch(morphs, i).xyz;
        point += term.x * morph_offset(term.y);
        direction += term.x * morph_offset(term.z);
    }
}

#endif

// The columns of a mat3x4 are the rows of a transform.
mat3x4 from_eye(mat3x4 rows) {
    return mat3x4(rows[0].xyz, rows[0].w - eye.x, rows[1].xyz, rows[1].w - eye.y,
                  rows[2].xyz, rows[2].w - eye.z);
}

#ifdef SKINNED

layout(location = 4) in vec4 vertex_joints;
layout(location = 5) in vec4 vertex_weights;
layout(location = 12) in vec4 more_joints;
layout(location = 13) in vec4 more_weights;
uniform samplerBuffer joints;

mat3x4 joint(int first, float index) {
    int row = 3 * (first + int(index));
    return from_eye(mat3x4(texelFetch(joints, row), texelFetch(joints, row + 1),
                           texelFetch(joints, row + 2)));
}

mat3x4 blend(int first, vec4 indices, vec4 weights) {
    return joint(first, indices.x) * weights.x + joint(first, indices.y) * weights.y +
           joint(first, indices.z) * weights.z + joint(first, indices.w) * weights.w;
}

mat3x4 skin(int first) {
#ifdef MORE_JOINTS
    return blend(first, vertex_joints, vertex_weights * (1.0 - dot(more_weights, vec4(1.0)))) +
           blend(first, more_joints, more_weights);
#else
    return blend(first, vertex_joints, vertex_weights);
#endif
}

#endif
