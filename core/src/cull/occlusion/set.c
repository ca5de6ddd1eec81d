// Bodies, and turning their models into faces in the world.
#include "cull/occlusion/set.h"

#include "cull/occlusion/model.h"

#include <float.h>
#include <string.h>

ettin_occluder_set *ettin_occluder_set_create(ettin_root *root) {
    ettin_occluder_set *set = ettin_allocate(root, 1, sizeof *set);
    if (set) set->root = root;
    return set;
}

void ettin_occluder_set_destroy(ettin_occluder_set *set) {
    if (!set) return;
    for (uint32_t body = 1; body <= set->body_count; body++)
        ettin_occluder_model_release(set->root, set->bodies[body].model);
    ettin_free(set->root, set->bodies);
    ettin_lines_free(set->root, &set->lines);
    ettin_faces_free(set->root, &set->faces);
    ettin_free(set->root, set);
}

ettin_status ettin_occluder_set_add(ettin_occluder_set *set, ettin_occluder_model *model,
                                    uint32_t *body) {
    ETTIN_TRY(ETTIN_RESERVE(set->root, set->bodies, set->body_capacity, set->body_count + 2));
    *body = set->first_free ? set->first_free : ++set->body_count;
    // One that is used again keeps its old faces, and its place among the edited, until a commit.
    if (set->first_free)
        set->first_free = set->bodies[*body].next_free;
    else
        set->bodies[*body] = (ettin_occluder_body){0};
    set->bodies[*body].model = model;
    model->holders++;
    return ETTIN_OK;
}

static void mark_edited(ettin_occluder_set *set, uint32_t body) {
    if (set->bodies[body].edited) return;
    set->bodies[body].edited = true;
    set->bodies[body].next_edited = set->first_edited;
    set->first_edited = body;
}

void ettin_occluder_set_remove(ettin_occluder_set *set, uint32_t body) {
    ettin_occluder_model_release(set->root, set->bodies[body].model);
    set->bodies[body].model = NULL;
    set->bodies[body].terms.mask = 0;
    set->bodies[body].next_free = set->first_free;
    set->first_free = body;
    mark_edited(set, body);
}

static bool is_same_transform(const ettin_transform *a, const ettin_transform *b) {
    for (int i = 0; i < 12; i++)
        if (a->rows[i / 4][i % 4] != b->rows[i / 4][i % 4]) return false;
    return true;
}

void ettin_occluder_set_place(ettin_occluder_set *set, uint32_t body, const ettin_transform *world,
                              ettin_occluder_terms terms) {
    ettin_occluder_body *record = &set->bodies[body];
    if (!terms.mask && !record->terms.mask) return;
    // The radius changes only with the transform.
    if (ettin_terms_agree(&terms, &record->terms) && is_same_transform(world, &record->world))
        return;
    record->terms = terms;
    if (terms.mask) record->world = *world;
    mark_edited(set, body);
}

static void release_courses(ettin_occluder_set *set, const ettin_face *face) {
    for (int edge = 0; edge < 4; edge++) ettin_lines_release(&set->lines, face->courses[edge]);
}

static void withdraw_faces(ettin_occluder_set *set, ettin_occluder_body *body) {
    while (body->first_face) {
        const uint32_t number = body->first_face;
        const ettin_face *face = &set->faces.faces[number];
        body->first_face = face->next;
        release_courses(set, face);
        ettin_faces_remove(&set->faces, number);
    }
}

// What all of a body's faces have in common.
typedef struct {
    vec3d doubt; // how far along each axis the bounds of its own mesh may be rounded
    float slack;
    int8_t front;
} placement;

static placement placement_of(const ettin_occluder_body *body) {
    const basis3d axes = basis3d_from(&body->world);
    const basis3d sizes = {vec3d_abs(axes.x), vec3d_abs(axes.y), vec3d_abs(axes.z)};
    const vec3d magnitude = vec3d_add_scaled(vec3d_abs(vec3d_column(&body->world, 3)),
                                             basis3d_combine(sizes, body->model->reach), 2);
    const double stretch = vec3d_length(basis3d_combine(sizes, (vec3d){1, 1, 1}));
    const double slack = body->model->slack * stretch + 4 * DBL_EPSILON * vec3d_length(magnitude);
    return (placement){vec3d_add_scaled((vec3d){slack, slack, slack}, magnitude, 2 * FLT_EPSILON),
                       (float)slack, (int8_t)(basis3d_determinant(axes) < 0 ? -1 : 1)};
}

static vec3d world_point(const ettin_occluder_body *body, uint32_t point) {
    return vec3d_transform_point(&body->world, body->model->points[point]);
}

// The course that an edge takes along its line, or none if it makes no progress.
static ettin_course direct_course(ettin_line_table *lines, ettin_course course, vec3d run) {
    const double progress = vec3d_at(run, course_axis(course));
    if (progress != 0) return progress < 0 ? course_reversed(course) : course;
    ettin_lines_release(lines, course);
    return 0;
}

// Leaves out repeated corners, and those in the middle of a straight edge, whose second half would
// stand in the way of a seam along its first. Returns how many are left.
static int trace_facet(ettin_line_table *lines, const ettin_occluder_body *body,
                       const ettin_facet *facet, vec3d corners[4], ettin_course courses[4]) {
    vec3d given[4];
    ettin_course held[4];
    ettin_segment guides[4];
    for (int i = 0; i < 4; i++) {
        given[i] = world_point(body, facet->corners[i]);
        guides[i] = (ettin_segment){world_point(body, facet->guides[i].from),
                                    world_point(body, facet->guides[i].to)};
    }
    ettin_lines_hold(lines, guides, held);
    for (int i = 0; i < 4; i++)
        held[i] = direct_course(lines, held[i], vec3d_sub(given[(i + 1) % 4], given[i]));

    int count = 0;
    for (int i = 0; i < 4; i++) {
        if (held[i] ? held[i] == held[(i + 3) % 4]
                    : vec3d_is_zero(vec3d_sub(given[(i + 1) % 4], given[i]))) {
            ettin_lines_release(lines, held[i]);
            continue;
        }
        corners[count] = given[i];
        courses[count++] = held[i];
    }
    if (count == 3) corners[3] = corners[0];
    return count;
}

static void add_face(ettin_occluder_set *set, ettin_occluder_body *body, const placement *place,
                     const ettin_facet *facet) {
    ettin_face face = {.slack = place->slack,
                       .terms = body->terms,
                       .side = (int8_t)(facet->one_sided ? place->front : 0),
                       .next = body->first_face};
    vec3d corners[4];
    face.corner_count = (uint8_t)trace_facet(&set->lines, body, facet, corners, face.courses);
    if (face.corner_count >= 3 && ettin_face_shape(&face, corners, place->doubt))
        body->first_face = ettin_faces_add(&set->faces, &face);
    else
        release_courses(set, &face);
}

static ettin_status add_faces(ettin_occluder_set *set, ettin_occluder_body *body) {
    const uint32_t count = body->model->facet_count;
    ETTIN_TRY(ettin_lines_reserve(set->root, &set->lines, 4 * (size_t)count));
    ETTIN_TRY(ettin_faces_reserve(set->root, &set->faces, count));
    const placement place = placement_of(body);
    for (uint32_t i = 0; i < count; i++) add_face(set, body, &place, &body->model->facets[i]);
    return ETTIN_OK;
}

ettin_status ettin_occluder_set_commit(ettin_occluder_set *set) {
    while (set->first_edited) {
        ettin_occluder_body *body = &set->bodies[set->first_edited];
        withdraw_faces(set, body);
        if (body->terms.mask) ETTIN_TRY(add_faces(set, body));
        set->first_edited = body->next_edited;
        body->edited = false;
    }
    return ettin_faces_settle(set->root, &set->faces);
}

void ettin_occluder_set_describe(const ettin_occluder_set *set, ettin_polygon_visitor *visit,
                                 void *user) {
    for (uint32_t number = 1; number <= set->faces.count; number++) {
        const ettin_face *face = &set->faces.faces[number];
        if (!face->terms.mask || face->merged_into) continue;
        ettin_vec3 corners[4];
        for (int i = 0; i < face->corner_count; i++)
            corners[face->side < 0 ? face->corner_count - 1 - i : i] =
                vec3d_round(ettin_face_corner(face, i));
        visit(user, (ettin_polygon){corners, face->corner_count});
    }
}
