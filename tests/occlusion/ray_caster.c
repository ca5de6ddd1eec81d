// Casting sight lines at polygons, by winding numbers round the line.
#include "ray_caster.h"

#include <math.h>

point unit(point v) { return plus((point){0}, v, 1 / sqrt(dot(v, v))); }

void clip_to_view(const ettin_frustum *frustum, sight_line line, double spare, double *from,
                  double *to) {
    *from = frustum->orthographic ? -INFINITY : 0;
    *to = INFINITY;
    // An orthographic view may start behind its eye, where distances count as negative.
    const double behind = fmax(frustum->planes[ETTIN_PLANE_NEAR].offset, 0);
    for (int i = 0; i < ETTIN_PLANE_COUNT; i++) {
        if (!(frustum->plane_mask >> i & 1)) continue;
        const point normal = point_from(frustum->planes[i].normal);
        const double offset = frustum->planes[i].offset;
        const double size = 2 * (fabs(offset) + behind + sqrt(dot(line.origin, line.origin)));
        const double height = dot(normal, line.origin) + offset - spare * size;
        const double slope = dot(normal, line.direction) - spare;
        if (slope > 0) *from = fmax(*from, -height / slope);
        if (slope < 0) *to = fmin(*to, -height / slope);
        if (slope == 0 && height < 0) *to = -INFINITY;
    }
}

// Of an edge whose ends are given across the line, in x and y.
static bool grazes(point a, point b, double seal) {
    const double dx = b.x - a.x, dy = b.y - a.y, side = a.x * b.y - a.y * b.x;
    const double length = fabs(dx) + fabs(dy), along = -(a.x * dx + a.y * dy);
    return fabs(side) <= seal * length && along >= -seal * length &&
           along <= dx * dx + dy * dy + seal * length &&
           (length > 0 || fabs(a.x) + fabs(a.y) <= seal);
}

static int winding_of(point a, point b) {
    const double side = a.x * b.y - a.y * b.x;
    return (a.y <= 0 && b.y > 0 && side > 0) - (a.y > 0 && b.y <= 0 && side < 0);
}

static bool covers_line(const sheet *s, const point *seen) {
    bool covered = true;
    for (int loop = 0, first = 0; loop < s->loop_count; first = s->loop_ends[loop++]) {
        int winding = 0;
        for (int i = first, before = s->loop_ends[loop] - 1; i < s->loop_ends[loop]; before = i++) {
            if (grazes(seen[before], seen[i], s->seal)) return true;
            winding += winding_of(seen[before], seen[i]);
        }
        covered &= (winding != 0) == (loop == 0);
    }
    return covered;
}

double first_hit(const sheet *sheets, int count, sight_line line, double from) {
    const point right = unit(cross(line.direction, (point){0.36, 0.48, 0.8}));
    const point up = cross(line.direction, right);
    double nearest = INFINITY;
    for (const sheet *s = sheets; s < sheets + count; s++) {
        const double facing = dot(s->normal, line.direction);
        const double at = dot(s->normal, plus(s->corners[0], line.origin, -1)) / facing;
        if (!(at >= from && at < nearest) || (s->one_sided && facing > 0)) continue;
        point seen[MOST_CORNERS];
        for (int i = 0; i < s->loop_ends[s->loop_count - 1]; i++) {
            const point offset = plus(s->corners[i], line.origin, -1);
            seen[i] = (point){dot(offset, right), dot(offset, up), 0};
        }
        if (covers_line(s, seen)) nearest = at;
    }
    return nearest;
}
