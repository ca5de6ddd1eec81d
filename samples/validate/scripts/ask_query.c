// Runs the spatial queries, and hands their answers to the judge.
#include "inquiry.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>

static double limit_of(const step *s) { return s->amount > 0 ? s->amount : INFINITY; }

static bool judge_hits(inquiry *q, ettin_status status) {
    if (!testbed_expect_ok(q->bed, status, &q->finding)) return false;
    if (!judge_answer(q->bed, &q->question, &q->answer, &q->finding)) return false;
    q->digest += answer_digest(&q->question, &q->answer);
    return true;
}

static bool judge_objects(inquiry *q, ettin_status status) {
    for (uint32_t i = 0; i < q->answer.count && i < q->answer.capacity; i++)
        q->answer.hits[i] = (ettin_hit){q->objects[i]};
    return judge_hits(q, status);
}

static expectation in_box(const void *shape, ettin_box box) {
    return expect_in_box(*(const ettin_box *)shape, box);
}

static bool query_box(inquiry *q, const ettin_filter *filter) {
    const ettin_box region = box_around(q->step.point, q->step.vector);
    q->question = (question){"the box query", in_box, &region, filter->query_mask};
    return judge_objects(q, ettin_query_box(q->bed->scene, region, filter, q->objects,
                                            q->answer.capacity, &q->answer.count));
}

static expectation in_sphere(const void *shape, ettin_box box) {
    const ettin_sphere *sphere = shape;
    const expectation near = expect_near_point(sphere->center, sphere->radius, box);
    return (expectation){isinf(near.least) ? INFINITY : 0, isinf(near.most) ? INFINITY : 0};
}

static bool query_sphere(inquiry *q, const ettin_filter *filter) {
    const ettin_sphere sphere = {q->step.point, q->step.amount};
    q->question = (question){"the sphere query", in_sphere, &sphere, filter->query_mask};
    return judge_objects(q, ettin_query_sphere(q->bed->scene, sphere, filter, q->objects,
                                               q->answer.capacity, &q->answer.count));
}

typedef struct {
    ettin_plane planes[ETTIN_MAX_QUERY_PLANES];
    uint32_t count;
} plane_volume;

static expectation in_planes(const void *shape, ettin_box box) {
    const plane_volume *volume = shape;
    return expect_in_planes(volume->planes, volume->count, box);
}

static bool query_planes(inquiry *q, const ettin_filter *filter) {
    const ettin_vec3 p = q->step.point;
    plane_volume volume = {.count = q->step.count % (ETTIN_MAX_QUERY_PLANES + 1)};
    random_source source = {volume.count};
    for (uint32_t i = 0; i < volume.count; i++) {
        const ettin_vec3 n = ettin_quat_rotate(random_quat(&source), (ettin_vec3){0, 0, 1});
        volume.planes[i] = (ettin_plane){n, q->step.amount - n.x * p.x - n.y * p.y - n.z * p.z};
    }
    q->question = (question){"the plane query", in_planes, &volume, filter->query_mask};
    return judge_objects(q, ettin_query_planes(q->bed->scene, volume.planes, volume.count, filter,
                                               q->objects, q->answer.capacity, &q->answer.count));
}

static expectation on_ray(const void *shape, ettin_box box) {
    const step *s = shape;
    return expect_on_ray((ettin_ray){s->point, s->vector}, limit_of(s), box);
}

static bool query_ray(inquiry *q, const ettin_filter *filter, ettin_ray_mode mode) {
    static const char *const names[] = {[ETTIN_RAY_NEAREST] = "the ray for the nearest hit",
                                        [ETTIN_RAY_SORTED] = "the ray for all hits",
                                        [ETTIN_RAY_ANY] = "the ray for any hit"};
    const ettin_ray_query query = {
        {q->step.point, q->step.vector}, q->step.amount, mode, .filter = *filter};
    q->question = (question){names[mode], on_ray, &q->step, filter->query_mask};
    q->question.wanted = mode != ETTIN_RAY_SORTED;
    q->question.takes_any = mode == ETTIN_RAY_ANY;
    return judge_hits(q, ettin_query_ray(q->bed->scene, &query, q->answer.hits, q->answer.capacity,
                                         &q->answer.count));
}

static expectation near_point(const void *shape, ettin_box box) {
    const step *s = shape;
    return expect_near_point(s->point, limit_of(s), box);
}

static bool query_nearest(inquiry *q, const ettin_filter *filter) {
    q->question = (question){"the nearest query", near_point, &q->step, filter->query_mask};
    q->question.wanted = q->step.count ? q->step.count : 1;
    return judge_hits(q, ettin_query_nearest(q->bed->scene, q->step.point, q->step.amount, filter,
                                             q->answer.hits, q->question.wanted, &q->answer.count));
}

static bool query_pairs(inquiry *q, const ettin_filter *filter) {
    enum { MAX_PAIRS = 1 << 16 };
    ettin_pair *pairs = calloc(MAX_PAIRS, sizeof *pairs);
    uint32_t count = 0;
    const ettin_status status = ettin_query_pairs(q->bed->scene, filter, pairs, MAX_PAIRS, &count);
    const bool right = testbed_expect_ok(q->bed, status, &q->finding) &&
                       judge_pairs(q->bed, filter->query_mask, pairs,
                                   count < MAX_PAIRS ? count : MAX_PAIRS, count, &q->finding);
    free(pairs);
    q->digest = count;
    return right;
}

// A query that only touches an object finds out a cell that is too small by any amount.
static bool find_at_corner(inquiry *q, ettin_object object, ettin_vec3 corner) {
    if (is_remote((ettin_box){corner, corner})) return true;
    uint32_t count = 0, times = 0;
    const ettin_status status = ettin_query_box(q->bed->scene, (ettin_box){corner, corner}, NULL,
                                                q->objects, q->answer.capacity, &count);
    if (!testbed_expect_ok(q->bed, status, &q->finding)) return false;
    for (uint32_t i = 0; i < count && i < q->answer.capacity; i++)
        times += q->objects[i].index == object.index;
    return times == 1 || report_object(q->bed, object, "a box query at its corner",
                                       times ? "repeated" : "missed", &q->finding);
}

static bool find_each(inquiry *q) {
    for (uint32_t i = q->step.first; i < q->step.first + q->step.count; i++) {
        const ettin_object object = q->bed->slots[i].object;
        const ettin_box box = findable_bounds(q->bed, object, &(question){0});
        if (ettin_box_is_empty(box)) continue;
        if (!find_at_corner(q, object, box.min) || !find_at_corner(q, object, box.max))
            return false;
    }
    return true;
}

bool ask_query(inquiry *q) {
    const ettin_filter filter = {.query_mask = q->step.number};
    switch (q->step.kind) {
    case QUERY_BOX:
        return query_box(q, &filter);
    case QUERY_SPHERE:
        return query_sphere(q, &filter);
    case QUERY_PLANES:
        return query_planes(q, &filter);
    case QUERY_RAY:
        return query_ray(q, &filter, ETTIN_RAY_SORTED) &&
               query_ray(q, &filter, ETTIN_RAY_NEAREST) && query_ray(q, &filter, ETTIN_RAY_ANY);
    case QUERY_NEAREST:
        return query_nearest(q, &filter);
    case QUERY_PAIRS:
        return query_pairs(q, &filter);
    default:
        return find_each(q);
    }
}
