// One triangle over the whole view, at the far plane.

out vec3 sight;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, FAR_DEPTH, 1.0);

    // A line of sight is where the planes of its x and its y meet, in any projection.
    mat4 rows = transpose(to_clip);
    sight = cross(rows[0].xyz - corner.x * rows[3].xyz, rows[1].xyz - corner.y * rows[3].xyz);
    sight /= dot(cross(rows[0].xyz, rows[1].xyz), view_forward);
}
