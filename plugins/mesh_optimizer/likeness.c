// Measuring each way in which a coarser surface can differ, as a distance.
#include "likeness.h"

#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>
#include <ettin/vec3d.h>
#include <string.h>

// Smaller differences pass for the same colour, or the same slope: about 15 degrees.
#define UNSEEN_TINT 0.03F
#define UNSEEN_TILT 0.25F

static vec3s to_vector(ettin_vec3 v) { return (vec3s){{v.x, v.y, v.z}}; }

float diagonal_of(ettin_box box) { return (float)box_diagonal(box); }

static vec3s offset_of(const ettin_submesh *submesh, const stand_in *point, int corner) {
    return glms_vec3_sub(to_vector(submesh->positions[point->corners[corner]]),
                         to_vector(submesh->positions[point->vertex]));
}

static void try_edge(stand_in *point, const vec3s offsets[3], int from) {
    const int to = (from + 1) % 3;
    const vec3s edge = glms_vec3_sub(offsets[to], offsets[from]);
    const float along = -glms_vec3_dot(offsets[from], edge) / glms_vec3_norm2(edge);
    const float share = along > 0 ? glm_min(along, 1) : 0;
    const float distance = glms_vec3_norm(glms_vec3_muladds(edge, share, offsets[from]));
    if (distance >= point->distance) return;
    point->distance = distance;
    point->shares[from] = 1 - share;
    point->shares[to] = share;
    point->shares[3 - from - to] = 0;
}

stand_in find_stand_in(const ettin_submesh *submesh, uint32_t vertex, const uint32_t corners[3]) {
    stand_in point = {vertex, {corners[0], corners[1], corners[2]}, .distance = INFINITY};
    vec3s offsets[3];
    for (int k = 0; k < 3; k++) offsets[k] = offset_of(submesh, &point, k);
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(offsets[1], offsets[0]),
                                         glms_vec3_sub(offsets[2], offsets[0]));
    point.is_inside = true;
    for (int k = 0; k < 3; k++) {
        const vec3s facing = glms_vec3_cross(offsets[(k + 1) % 3], offsets[(k + 2) % 3]);
        point.shares[k] = glms_vec3_dot(facing, normal) / glms_vec3_norm2(normal);
        point.is_inside &= point.shares[k] >= 0 && point.shares[k] <= 1;
    }
    if (point.is_inside)
        point.distance = fabsf(glms_vec3_dot(offsets[0], normal)) / glms_vec3_norm(normal);
    else
        for (int k = 0; k < 3; k++) try_edge(&point, offsets, k);
    return point;
}

// A joint turns about a point among the vertices that it moves, so a bend of a radian carries them
// no farther than the diagonal of their box.
float *measure_swings(ettin_root *root, const ettin_submesh *submesh) {
    ettin_box *boxes = ettin_allocate(root, ETTIN_MAX_JOINTS, sizeof *boxes);
    float *swings = boxes ? ettin_allocate(root, ETTIN_MAX_JOINTS, sizeof *swings) : NULL;
    for (int joint = 0; swings && joint < ETTIN_MAX_JOINTS; joint++)
        boxes[joint] = ettin_box_empty();
    for (size_t i = 0; swings && i < 4 * (size_t)submesh->vertex_count; i++) {
        if (submesh->influences[i / 4].weights[i % 4] == 0) continue;
        const uint32_t joint = submesh->influences[i / 4].joints[i % 4];
        const ettin_vec3 at = submesh->positions[i / 4];
        boxes[joint] = ettin_box_merge(boxes[joint], (ettin_box){at, at});
    }
    for (int joint = 0; swings && joint < ETTIN_MAX_JOINTS; joint++)
        if (!ettin_box_is_empty(boxes[joint])) swings[joint] = diagonal_of(boxes[joint]);
    ettin_free(root, boxes);
    return swings;
}

typedef struct {
    uint32_t joint;
    float excess;
    vec3s lever;
} pull;

static void add_pulls(pull *pulls, int *count, const ettin_influence *influence, float share,
                      vec3s offset) {
    for (int k = 0; k < 4; k++) {
        const float weight = share * influence->weights[k];
        if (weight == 0) continue;
        pull *each = pulls;
        while (each < pulls + *count && each->joint != influence->joints[k]) each++;
        if (each == pulls + *count) pulls[(*count)++] = (pull){influence->joints[k]};
        each->excess += weight;
        each->lever = glms_vec3_muladds(offset, weight, each->lever);
    }
}

// Posed, the point is off by the sum over joints of R lever + excess M p, where M is the joint's
// transform, R its rotation and p the vertex. The excesses sum to zero, so only how far the joints
// swing p apart matters, and half of them say how much weight has changed hands. Even weights that
// change evenly have levers, since a bend curves what lay straight.
static float pose_error(const ettin_submesh *submesh, const float *swings, const stand_in *point) {
    pull pulls[16];
    int count = 0;
    add_pulls(pulls, &count, &submesh->influences[point->vertex], -1, (vec3s){0});
    for (int k = 0; k < 3; k++)
        add_pulls(pulls, &count, &submesh->influences[point->corners[k]], point->shares[k],
                  offset_of(submesh, point, k));
    float error = 0;
    for (int i = 0; i < count; i++)
        error +=
            glms_vec3_norm(pulls[i].lever) + fabsf(pulls[i].excess) / 2 * swings[pulls[i].joint];
    return error;
}

static vec4s attribute_at(const void *stream, size_t size, uint32_t vertex) {
    vec4s value = {0};
    memcpy(&value, (const char *)stream + vertex * size, size);
    return value;
}

// By differences, so that equal values give exactly zero.
static float drift(const void *stream, size_t size, const stand_in *point) {
    const vec4s own = attribute_at(stream, size, point->vertex);
    vec4s sum = {0};
    for (int k = 0; k < 3; k++)
        sum = glms_vec4_muladds(glms_vec4_sub(attribute_at(stream, size, point->corners[k]), own),
                                point->shares[k], sum);
    return glms_vec4_norm(sum);
}

static float perimeter(const void *stream, size_t size, const stand_in *point) {
    float sum = 0;
    for (int k = 0; k < 3; k++)
        sum += glms_vec4_distance(attribute_at(stream, size, point->corners[k]),
                                  attribute_at(stream, size, point->corners[(k + 1) % 3]));
    return sum;
}

// How far the texture slides over the surface.
static float texture_error(const ettin_submesh *submesh, const ettin_vec2 *uvs,
                           const stand_in *point) {
    if (!uvs) return 0;
    const float slide = drift(uvs, sizeof(ettin_vec2), point);
    if (slide == 0) return 0;
    return slide * perimeter(submesh->positions, sizeof(ettin_vec3), point) /
           perimeter(uvs, sizeof(ettin_vec2), point);
}

static bool is_tilted(const ettin_vec3 *normals, const stand_in *point) {
    vec3s mean = {0};
    for (int k = 0; k < 3; k++)
        mean = glms_vec3_muladds(to_vector(normals[point->corners[k]]), point->shares[k], mean);
    return glms_vec3_distance(glms_vec3_normalize(mean),
                              glms_vec3_normalize(to_vector(normals[point->vertex]))) > UNSEEN_TILT;
}

static float surface_error(const ettin_submesh *submesh, const stand_in *point) {
    if ((submesh->colors && drift(submesh->colors, sizeof(ettin_color), point) > UNSEEN_TINT) ||
        (submesh->normals && is_tilted(submesh->normals, point)))
        return INFINITY;
    return glm_max(texture_error(submesh, submesh->uvs, point),
                   texture_error(submesh, submesh->second_uvs, point));
}

// The corners look as they did, so a mark on the surface ends at the nearest of them.
float visible_error(const ettin_submesh *submesh, const float *swings, const stand_in *point) {
    float mark = surface_error(submesh, point);
    for (int k = 0; k < 3; k++) mark = glm_min(mark, glms_vec3_norm(offset_of(submesh, point, k)));
    return glm_max(mark,
                   submesh->influences ? pose_error(submesh, swings, point) : point->distance);
}

float morph_error(const ettin_submesh *submesh, uint32_t morph_count, const stand_in *point) {
    float error = 0;
    for (uint32_t i = 0; i < morph_count; i++)
        if (submesh->morphs[i].positions)
            error = glm_max(error, drift(submesh->morphs[i].positions, sizeof(ettin_vec3), point));
    return error;
}
