// From a face in the world to its edges and nearness on screen. The edges are found in homogeneous
// coordinates (Olano and Greer, 1997), so a face that passes the eye needs no clipping.
#include "cull/occlusion/footprint_lanes.h"
#include "cull/occlusion/row_limits.h"

typedef double double4 __attribute__((vector_size(32)));
typedef int64_t long4 __attribute__((vector_size(32)));

// Macros, because vectors this wide cannot be passed without AVX.
#define NEXT(v) __builtin_shufflevector(v, v, 1, 2, 3, 0)
#define ACROSS(v) __builtin_shufflevector(v, v, 2, 3, 0, 1)
#define SIZE(v) ((double4)((long4)(v)&INT64_MAX))
#define NARROW(v) __builtin_convertvector(v, float4)
#define APPLY(row, v) ((row)[0] * (v)[0] + (row)[1] * (v)[1] + (row)[2] * (v)[2] + (row)[3])

enum { SKIRT_PIXELS = 3, FAR_OFF_SCREEN = 2 * WIDTH };

typedef struct {
    double4 corners[3]; // relative to the eye
    double4 x, y, w, depth;
    vec3d normal;            // pointing away from the eye
    double distance, facing; // of its plane, and the normal's part along the view axis
    double thickness;
    double nearest, deepest; // depths, of which only what is on screen counts for the first
    bool from_behind;
    unsigned skirted;
} sighting;

// False if it is turned away, or so nearly edge-on that its side is in doubt.
SIMD_INLINE bool face_the_eye(const ettin_screen *screen, const ettin_face *face, sighting *s) {
    const vec3d first = vec3d_sub(ettin_face_corner(face, 0), screen->eye);
    const vec3d normal = vec3d_from(face->normal);
    const double distance = vec3d_dot(normal, first);
    const double facing = vec3d_dot(normal, vec3d_load(screen->rows[2]));
    const double away = screen->orthographic ? facing : distance, sign = copysign(1, away);
    s->from_behind = away > 0;
    s->normal = vec3d_scale(normal, sign);
    s->distance = distance * sign;
    s->facing = facing * sign;
    s->thickness = face->thickness + 1e-9 * (fabs(first.x) + fabs(first.y) + fabs(first.z));
    return face->side * away <= 0 && fabs(away) > (screen->orthographic ? 1e-6 : 2 * s->thickness);
}

SIMD_INLINE void project_corners(const ettin_screen *screen, sighting *s) {
    s->x = APPLY(screen->rows[0], s->corners);
    s->y = APPLY(screen->rows[1], s->corners);
    s->depth = APPLY(screen->rows[2], s->corners);
    s->w = screen->orthographic ? (double4){1, 1, 1, 1} : s->depth;
    const float4 depths = NARROW(s->depth);
    s->nearest = least_of4(depths);
    s->deepest = -least_of4(-depths);
}

// A wall that ends where the scene does may as well go on, since nothing is out there to be lost.
// That closes the row of pixels at its foot, which it shares with nothing.
SIMD_INLINE void add_skirts(const ettin_screen *screen, const ettin_face *face, sighting *s) {
    s->skirted = 0;
#pragma GCC unroll 4
    for (int edge = 0; edge < 4; edge++) {
        const int way = face->end_ways[edge], axis = way / 2 % 3, next = (edge + 1) % 4;
        const double sign = way % 2 ? -1 : 1, brink = screen->brinks[way];
        s->skirted |= (unsigned)((sign * face->corners[axis][edge] >= brink) &
                                 (sign * face->corners[axis][next] >= brink))
                      << edge;
    }
    if (!s->skirted) return;

    static const double signs[ETTIN_NO_WAY][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                                  {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    static const double4 ends[4] = {{1, 1, 0, 0}, {0, 1, 1, 0}, {0, 0, 1, 1}, {1, 0, 0, 1}};
    const double length =
        SKIRT_PIXELS * screen->pixel_size * (screen->orthographic ? 1 : s->deepest);
    for (unsigned left = s->skirted; left; left &= left - 1) {
        const int edge = __builtin_ctz(left), way = face->end_ways[edge];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            s->corners[axis] += ends[edge] * (length * signs[way][axis]);
    }
    project_corners(screen, s);
}

typedef struct {
    float4 x, y;
} points;

// Where the edges start and end once the part nearer than `depth` is cut off. One that is all cut
// off collapses to the middle of those that are left.
SIMD_INLINE void clip_edges(const sighting *s, double depth, points *from, points *to) {
    const double4 share = (depth - s->w) / (NEXT(s->w) - s->w);
    const float4 x = NARROW((s->x + share * (NEXT(s->x) - s->x)) / depth);
    const float4 y = NARROW((s->y + share * (NEXT(s->y) - s->y)) / depth);
    const int4 cut = NARROW(s->w - depth) < 0, both = cut & NEXT(cut);
    const int kept = __builtin_ctz(~bits4(cut)) % 4;
    const points crossing = {choose4(both, (float4){0} + from->x[kept], x),
                             choose4(both, (float4){0} + from->y[kept], y)};
    *from = (points){choose4(cut, crossing.x, from->x), choose4(cut, crossing.y, from->y)};
    *to = (points){choose4(NEXT(cut), crossing.x, to->x), choose4(NEXT(cut), crossing.y, to->y)};
}

SIMD_INLINE float4 clamp4(float4 v) {
    return lesser4(greater4(v, (float4){0} - FAR_OFF_SCREEN), (float4){0} + FAR_OFF_SCREEN);
}

// Only what is filled depends on these places, never what may be.
SIMD_INLINE bool place_outline(const ettin_screen *screen, sighting *s, ettin_outline *outline) {
    const float4 scale = 1 / NARROW(s->w);
    points from = {NARROW(s->x) * scale, NARROW(s->y) * scale}, to = {NEXT(from.x), NEXT(from.y)};
    const double least_on_screen = (s->distance - s->thickness) / screen->longest_ray;
    if (!screen->orthographic && s->nearest < least_on_screen) {
        if (s->deepest <= least_on_screen) return false;
        s->nearest = least_on_screen;
        clip_edges(s, least_on_screen, &from, &to);
    }
    const float4 ends[4] = {clamp4(from.x), clamp4(from.y), clamp4(to.x), clamp4(to.y)};
    memcpy(outline->reversed ? outline->to : outline->from, &ends[0], sizeof outline->from);
    memcpy(outline->reversed ? outline->from : outline->to, &ends[2], sizeof outline->to);

    const float left = least_of4(lesser4(ends[0], ends[2]));
    const float right = -least_of4(-greater4(ends[0], ends[2]));
    const float bottom = least_of4(lesser4(ends[1], ends[3]));
    const float top = -least_of4(-greater4(ends[1], ends[3]));
    const float4 sides = {left, right, bottom, top},
                 last = {WIDTH - 1, WIDTH - 1, HEIGHT - 1, HEIGHT - 1};
    const int4 pixels = __builtin_convertvector(lesser4(greater4(sides, (float4){0}), last), int4);
    outline->footprint = (ettin_footprint){
        pixels[0], pixels[1], pixels[2], pixels[3],
        (float)(screen->orthographic ? screen->horizon - s->nearest : 1 / s->nearest)};
    return (left < WIDTH + FRINGE) & (right > -FRINGE) & (bottom < HEIGHT + FRINGE) &
           (top > -FRINGE);
}

// False if it is warped enough to be seen from both sides at once.
SIMD_INLINE bool trace_edges(const ettin_screen *screen, const sighting *s,
                             ettin_outline *outline) {
    const double sign = outline->reversed ? -1 : 1;
    const double4 dx = (NEXT(s->x) - s->x) * sign, dy = (NEXT(s->y) - s->y) * sign;
    const double4 dw = (NEXT(s->w) - s->w) * sign;
    const double4 a = s->y * dw - s->w * dy, b = s->w * dx - s->x * dw, c = s->x * dy - s->y * dx;
    const double4 scale = 1 / (SIZE(a) + SIZE(b) + 1e-9 * SIZE(c) + 1e-300);
    const double4 turns =
        a * (ACROSS(s->x) - s->x) + b * (ACROSS(s->y) - s->y) + c * (ACROSS(s->w) - s->w);
    const unsigned wrong = bits4(NARROW(turns * scale) < 0);
    if ((wrong & 5) && (wrong & 10)) return false;

    const double blur = outline->face->slack * screen->magnification;
    outline->margin = EDGE_MARGIN + (float)(screen->orthographic ? blur : blur / s->nearest);
    float4 lines[3] = {NARROW(a * scale), NARROW(b * scale), NARROW(c * scale) - outline->margin};
    if (outline->face->corner_count == 3) lines[2][3] = 1;
    memcpy(outline->lines, lines, sizeof lines);
    limit_rows(lines[0], lines[1], lines[2], outline->limits);
    outline->limit_mask = 15;
    return outline->margin < WIDTH;
}

// The nearness at (x, y, 1) of a plane parallel to the face, at this distance.
SIMD_INLINE vec3d nearness_of_plane(const ettin_screen *screen, const sighting *s,
                                    double distance) {
    const vec3d along = basis3d_dot(screen->rays, s->normal);
    if (!screen->orthographic) return vec3d_scale(along, 1 / distance);
    const double scale = 1 / s->facing;
    return (vec3d){along.x * scale, along.y * scale,
                   screen->horizon + (along.z - distance) * scale};
}

// Of the back of its thickness. False if floats cannot hold it.
SIMD_INLINE bool trace_ramp(const ettin_screen *screen, const sighting *s, ettin_ramp *ramp) {
    const vec3d plane = nearness_of_plane(screen, s, s->distance + s->thickness);
    const double size = fabs(plane.x) * WIDTH + fabs(plane.y) * HEIGHT + fabs(plane.z);
    const double far_corner = (plane.x - fabs(plane.x) + plane.y - fabs(plane.y)) / 2;
    const double least =
        screen->orthographic
            ? screen->horizon - s->deepest - s->thickness / s->facing -
                  1e-6 * (fabs(s->deepest) + fabsf(screen->horizon))
            : (1 - 1e-6) * s->distance / ((s->distance + s->thickness) * s->deepest);
    *ramp = (ettin_ramp){(float)plane.x, (float)plane.y,
                         (float)(plane.z + far_corner - 1e-6 * size), (float)least};
    return size < 1e30 && size > 1e-30;
}

// What a plane clips off a face is not drawn, so that plane is one more edge.
SIMD_INLINE void trace_cuts(const ettin_screen *screen, const sighting *s, ettin_outline *outline) {
    for (const ettin_cut *cut = screen->cuts; cut < screen->cuts + screen->cut_count; cut++) {
        if (!bits4(NARROW(APPLY(cut->plane, s->corners) - outline->face->slack) <= 0)) continue;
        const double worst = s->distance + copysign(s->thickness, cut->gain);
        const vec3d line =
            vec3d_add_scaled(cut->base, nearness_of_plane(screen, s, worst), cut->gain);
        outline->limits[__builtin_popcount(outline->limit_mask)] = limit_rows_by(line);
        outline->limit_mask = (uint8_t)(2 * outline->limit_mask + 1);
    }
}

SIMD_INLINE void list_edges(const ettin_face *face, const sighting *s, ettin_outline *outline) {
    const int reversed = outline->reversed;
#pragma GCC unroll 4
    for (int edge = 0; edge < 4; edge++) {
        const ettin_course own = s->skirted >> edge & 1 ? 0 : face->courses[edge];
        const ettin_course course = reversed ? course_reversed(own) : own;
        const double *along = face->corners[course_axis(course)];
        outline->edges[edge] =
            (ettin_drawn_edge){course, 0, course_progress(course, along[(edge + reversed) % 4]),
                               course_progress(course, along[(edge + !reversed) % 4])};
    }
}

bool ETTIN_KERNEL(ettin_trace_outline)(const ettin_occlusion_buffer *buffer, const ettin_face *face,
                                       ettin_outline *outline) {
    const ettin_screen *screen = &buffer->screen;
    sighting s;
    if (!face_the_eye(screen, face, &s)) return false;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const double *at = face->corners[axis];
        s.corners[axis] = (double4){at[0], at[1], at[2], at[3]} - vec3d_at(screen->eye, axis);
    }
    project_corners(screen, &s);
    if (!screen->orthographic && s.deepest <= 0) return false;
    add_skirts(screen, face, &s);

    outline->face = face;
    outline->reversed = s.from_behind != screen->mirrored;
    if (!place_outline(screen, &s, outline) || !trace_edges(screen, &s, outline) ||
        !trace_ramp(screen, &s, &outline->ramp))
        return false;
    trace_cuts(screen, &s, outline);
    list_edges(face, &s, outline);
    return true;
}
