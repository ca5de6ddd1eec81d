// The geometry of one face.
//
// One that is not convex has its ears clipped (Meisters, "Polygons Have Ears", 1975). An ear is a
// corner that turns left, and whose triangle holds no other; only a dent can be the first inside.
#include "polygon.h"

// Clipping is quadratic or worse. This is a second or so: enough for an outline of 20,000 corners.
#define FREE_STEPS ((uint64_t)1 << 28)
enum { STEPS_PER_BYTE = 64 };

vec3d polygon_normal(const polygon_model *model, model_face face) {
    const vec3d first = model_position(model, face.first_corner);
    vec3d sum = {0};
    vec3d last = {0};
    for (uint32_t i = 1; i < face.corner_count; i++) {
        const vec3d spoke = vec3d_sub(model_position(model, face.first_corner + i), first);
        sum = vec3d_add(sum, vec3d_cross(last, spoke));
        last = spoke;
    }
    return vec3d_normalize(sum);
}

// Positive to the left.
static double turn(const ring_point *a, const ring_point *b, const ring_point *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const ring_point *ring, uint32_t point) {
    return turn(&ring[ring[point].previous], &ring[point], &ring[ring[point].next]);
}

// Drops the axis that the face most nearly faces, so that it runs anticlockwise in the other two.
static void flatten(triangulator *self, model_face face) {
    const vec3d normal = polygon_normal(self->model, face);
    const int axis = vec3d_major_axis(normal);
    const double side = vec3d_at(normal, axis) < 0 ? -1 : 1;
    const uint32_t count = face.corner_count;
    ring_point *ring = self->ring.items;
    for (uint32_t i = 0; i < count; i++) {
        const vec3d point = model_position(self->model, face.first_corner + i);
        ring[i] =
            (ring_point){vec3d_at(point, (axis + 1) % 3) * side, vec3d_at(point, (axis + 2) % 3),
                         (i ? i : count) - 1, i + 1 < count ? i + 1 : 0};
    }
    self->dents.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (turn_at(ring, i) <= 0) self->dents.items[self->dents.count++] = i;
}

static bool coincide(const ring_point *a, const ring_point *b) {
    return a->x == b->x && a->y == b->y;
}

static bool is_ear(triangulator *self, uint32_t tip) {
    const ring_point *ring = self->ring.items;
    const ring_point *a = &ring[ring[tip].previous];
    const ring_point *b = &ring[tip];
    const ring_point *c = &ring[b->next];
    if (coincide(a, b) || coincide(b, c)) return true;
    if (turn(a, b, c) <= 0) return false;
    for (uint32_t i = 0; i < self->dents.count; i++, self->steps++) {
        const ring_point *dent = &ring[self->dents.items[i]];
        // A face with a hole passes twice through each end of the cut that leads to it.
        if (turn(c, a, dent) >= 0 && turn(a, b, dent) >= 0 && turn(b, c, dent) >= 0 &&
            !coincide(dent, a) && !coincide(dent, b) && !coincide(dent, c))
            return false;
    }
    return true;
}

bool triangulate(triangulator *self, model_face face, uint32_t *triangles) {
    import_job *job = self->model->job;
    if (face.corner_count == 3) {
        for (uint32_t i = 0; i < 3; i++) triangles[i] = face.first_corner + i;
        return true;
    }
    if (!LIST_RESERVE(job, self->ring, face.corner_count) ||
        !LIST_RESERVE(job, self->dents, face.corner_count))
        return false;
    flatten(self, face);

    ring_point *ring = self->ring.items;
    for (uint32_t left = face.corner_count, tip = 1; left >= 3; left--) {
        // A face that crosses itself may have no ear. Any corner will then do.
        for (uint32_t tried = 0; left > 3 && tried < left && !is_ear(self, tip); tried++) {
            tip = ring[tip].next;
            if (++self->steps > FREE_STEPS + job->bytes_read * STEPS_PER_BYTE) break;
        }
        if (self->steps > FREE_STEPS + job->bytes_read * STEPS_PER_BYTE)
            return job_fail(job, ETTIN_TOO_LARGE,
                            "its faces are too intricate to cut into triangles: one has %u corners",
                            face.corner_count);
        const ring_point clipped = ring[tip];
        *triangles++ = face.first_corner + clipped.previous;
        *triangles++ = face.first_corner + tip;
        *triangles++ = face.first_corner + clipped.next;
        ring[clipped.previous].next = clipped.next;
        ring[clipped.next].previous = clipped.previous;
        tip = clipped.next;
    }
    return true;
}

void triangulator_release(triangulator *self) {
    ettin_free(self->model->job->root, self->ring.items);
    ettin_free(self->model->job->root, self->dents.items);
}
