// Decisions by distance.
#include "view/grading.h"

#include "cull/plane_set.h"
#include "cull/vec3d.h"

ettin_grader ettin_grader_make(const ettin_camera_desc *desc, const ettin_volume *volume) {
    return (ettin_grader){
        .volume = volume,
        .screen_scale = ettin_volume_screen_scale(volume, volume->y),
        .lod_bias = desc->lod_bias > 0 ? desc->lod_bias : 1,
        .draw_distance = desc->draw_distance > 0 ? desc->draw_distance : INFINITY,
        .min_screen_size = desc->min_screen_size,
        .lod = ETTIN_LOD_BY_SIZE,
        .by_distance = !volume->orthographic || desc->lod_by_distance,
    };
}

static vec3d center_from_eye(const ettin_volume *volume, const ettin_box *box) {
    return vec3d_sub(box_center(*box), vec3d_load(volume->eye));
}

double ettin_view_depth(const ettin_volume *volume, const ettin_box *box) {
    return vec3d_dot(vec3d_load(volume->depth), center_from_eye(volume, box)) + volume->depth[3];
}

double ettin_screen_size(const ettin_grader *grader, const ettin_box *box) {
    const double size = box_diagonal(*box) / 2 * grader->screen_scale;
    return grader->by_distance ? size / vec3d_length(center_from_eye(grader->volume, box)) : size;
}

ettin_verdict ettin_grade(const ettin_grader *grader, const ettin_grading *grading,
                          const ettin_box *box, uint32_t *level) {
    const ettin_volume *volume = grader->volume;
    const vec3d center = center_from_eye(volume, box);
    const vec3d half = vec3d_scale(box_size(*box), 0.5);
    const vec3d gap = vec3d_max(vec3d_sub(vec3d_abs(center), half), (vec3d){0});
    const double limit = grading->draw_distance < grader->draw_distance ? grading->draw_distance
                                                                        : grader->draw_distance;
    if (vec3d_dot(gap, gap) > limit * limit) return ETTIN_TOO_FAR;

    // Dropping goes by depth, which gives the size on screen. Levels go by distance, so that they
    // do not change as the camera turns.
    const double size = vec3d_length(half) * grader->screen_scale;
    if (grader->min_screen_size > 0 &&
        size < grader->min_screen_size * (volume->orthographic ? 1 : ettin_view_depth(volume, box)))
        return ETTIN_TOO_SMALL;
    if (grader->lod != ETTIN_LOD_BY_SIZE) {
        *level = grader->lod < grading->coarser_count ? grader->lod : grading->coarser_count;
        return ETTIN_QUEUED;
    }
    const double to_center = grader->by_distance ? vec3d_length(center) : 1;
    const double to_nearest =
        grader->by_distance && grading->at_nearest_point ? vec3d_length(gap) : to_center;
    for (*level = 0; *level < grading->coarser_count; ++*level) {
        const double distance = grading->at_nearest_point >> *level & 1 ? to_nearest : to_center;
        if (size * grader->lod_bias >= grading->screen_sizes[*level] * distance) break;
    }
    return ETTIN_QUEUED;
}
