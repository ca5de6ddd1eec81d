// Describes a camera and a scene's surroundings to the shaders.
#include "view_block.h"

#include "vectors.h"

#include <float.h>

static vec3s row_of(const ettin_mat4 *matrix, int row) {
    return (vec3s){{matrix->columns[0][row], matrix->columns[1][row], matrix->columns[2][row]}};
}

// Where the eye is in view space: at the origin, unless the program's own matrices say otherwise.
static float eye_in_view(const ettin_camera_view *camera, int row) {
    const vec3s axis = row_of(&camera->view, row);
    const vec3s eye = to_glm(camera->frustum.eye);
    const double place = (double)axis.x * eye.x + (double)axis.y * eye.y + (double)axis.z * eye.z +
                         camera->view.columns[3][row];
    const double rounding = 4 * FLT_EPSILON * glms_vec3_norm(axis) * glms_vec3_norm(eye);
    return fabs(place) > rounding ? (float)place : 0;
}

static ettin_mat4 eye_to_clip(const ettin_camera_view *camera) {
    ettin_mat4 view = camera->view;
    for (int row = 0; row < 4; row++) view.columns[3][row] = row < 3 ? eye_in_view(camera, row) : 1;

    ettin_mat4 product = {0};
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++)
            for (int i = 0; i < 4; i++)
                product.columns[column][row] +=
                    camera->projection.columns[i][row] * view.columns[column][i];
        product.columns[column][1] *= -1; // upside down, as every pass is
    }
    return product;
}

void gl_view_block_set_camera(gl_view_block *block, const ettin_camera_view *camera,
                              ettin_viewport viewport) {
    block->to_clip = eye_to_clip(camera);
    block->eye = camera->frustum.eye;
    block->is_perspective = camera->frustum.orthographic ? 0 : 1;
    block->forward.xyz = camera->frustum.forward;
    block->right.xyz = from_glm(glms_vec3_normalize(row_of(&camera->view, 0)));
    block->up.xyz = from_glm(glms_vec3_normalize(row_of(&camera->view, 1)));
    block->clip_plane = camera->frustum.planes[ETTIN_PLANE_CLIP];
    block->viewport[0] = (float)viewport.x;
    block->viewport[1] = (float)viewport.y;
    block->viewport[2] = 1 / (float)viewport.width;
    block->viewport[3] = 1 / (float)viewport.height;
}

static vec3s rgb_of(ettin_color color) { return (vec3s){{color.r, color.g, color.b}}; }

// The ambient light, with a little of a part of the sky's hue.
static ettin_vec3 tinted(ettin_color ambient, ettin_color sky, float brightness) {
    const float level = (sky.r + sky.g + sky.b) / 3;
    const vec3s hue = level > 0 ? glms_vec3_divs(rgb_of(sky), level) : glms_vec3_one();
    const vec3s tint = glms_vec3_lerp(glms_vec3_one(), hue, 0.15F);
    return from_glm(glms_vec3_scale(glms_vec3_mul(rgb_of(ambient), tint), brightness));
}

// See sky_box.c for the last.
static void turn_sky_box(gl_view_block *block, ettin_quat orientation) {
    static const ettin_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
    for (int i = 0; i < 3; i++) block->to_sky_box[i].xyz = ettin_quat_rotate(orientation, axes[i]);
}

void gl_view_block_set_environment(gl_view_block *block, const ettin_environment *around) {
    const vec3s horizon = rgb_of(around->sky_horizon);
    const bool flat = glms_vec3_eqv(horizon, rgb_of(around->sky_zenith)) &&
                      glms_vec3_eqv(horizon, rgb_of(around->sky_ground));
    const ettin_color white = {1, 1, 1, 1};
    block->ambient_above.xyz = tinted(around->ambient, flat ? white : around->sky_zenith, 1.4F);
    block->ambient_below.xyz = tinted(around->ambient, flat ? white : around->sky_ground, 0.6F);
    block->sky_zenith = around->sky_zenith;
    block->sky_horizon = around->sky_horizon;
    block->sky_ground = from_glm(rgb_of(around->sky_ground));
    block->sky_depth = flat && !around->sky_box[0] ? 0 : 1;
    turn_sky_box(block, ettin_quat_normalize(around->sky_orientation));

    block->fog_color = around->fog_color;
    const float density = around->fog_density;
    if (around->fog_mode == ETTIN_FOG_EXP) block->fog_density = density;
    if (around->fog_mode == ETTIN_FOG_EXP2) block->fog_density_squared = density * density;
    if (around->fog_mode != ETTIN_FOG_LINEAR) return;
    block->fog_start = around->fog_start;
    block->fog_per_length = 1 / fmaxf(around->fog_end - around->fog_start, 1e-20F);
}
