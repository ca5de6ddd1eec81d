// Placing one flat polygon, holes and all, clipped to the view: the slow path, for what is not a
// small quad in plain sight.
#include "cull/occlusion/buffer.h"

#include <string.h>

enum { GUARD_PLANES = 4, MOST_PLANES = GUARD_PLANES + 2 };

// A quad that is bent by more than this share of its depth is drawn as two triangles.
#define MOST_BEND (1.0 / 1024)

// Its loops lie one after another at the start of the buffer's points.
typedef struct {
    const ettin_polygon *loops; // only their counts are read
    uint32_t loop_count, corner_count;
    bool mirrored, two_sided, is_plain;

    // How far along a sight line it may be from where its corners put it, since it is not quite
    // flat. In perspective this is a share of the depth.
    double play;
    bool reversed;
} polygon;

// False if it is turned away or edge-on.
static bool face_eye(const ettin_screen *screen, const vec3d *corners, polygon *p) {
    vec3d normal = {0};
    for (uint32_t i = 2; i < p->loops->corner_count; i++)
        normal = vec3d_add(normal, vec3d_cross(vec3d_sub(corners[i - 1], corners[0]),
                                               vec3d_sub(corners[i], corners[0])));
    double warp = 0;
    for (uint32_t i = 1; i < p->corner_count; i++) {
        const double height = fabs(vec3d_dot(normal, vec3d_sub(corners[i], corners[0])));
        warp = height > warp ? height : warp;
    }
    const double facing = vec3d_dot(normal, ettin_screen_to_eye(screen, corners[0]));
    // It lies between two planes 2 warp apart, of which the nearer is |facing| - warp from the eye.
    p->play = 2 * warp / (fabs(facing) - (screen->orthographic ? 0 : warp));
    // What doubles leave of a flat one moves no cut, so that its twins' cuts still match its own.
    if (!screen->orthographic && fabs(p->play) < 0x1p-30) p->play = 0;
    p->reversed = (facing < 0) != screen->mirrored;
    return (p->two_sided || (facing < 0) == p->mirrored) && p->play >= 0 &&
           p->play < (screen->orthographic ? INFINITY : 0.5);
}

// The guard planes are a pixel wider than a quad's test, so an edge shared with one is never cut.
static int list_planes(const ettin_screen *screen, double play, ettin_row planes[MOST_PLANES]) {
    for (int i = 0; i < 4; i++) {
        const double w = screen->orthographic ? i == 3 : screen->rows[2][i];
        planes[0][i] = (GUARD + 1) * w + screen->rows[0][i];
        planes[1][i] = (GUARD + 1) * w + screen->rows[1][i];
        planes[2][i] = (screen->width + GUARD + 1) * w - screen->rows[0][i];
        planes[3][i] = (screen->height + GUARD + 1) * w - screen->rows[1][i];
    }
    for (int i = 0; i < screen->cut_count; i++) {
        double *cut = memcpy(planes[GUARD_PLANES + i], screen->cuts[i], sizeof(ettin_row));
        cut[3] -= play * (screen->orthographic ? 1 : 2 * fabs(cut[3]));
    }
    return GUARD_PLANES + screen->cut_count;
}

// Sutherland and Hodgman's clipping keeps the winding number of every point that is left. A cut is
// worked out from the end that stays, so twins are cut alike. At most half as many again result.
static uint32_t clip_loop(const ettin_screen *screen, const ettin_row plane, const vec3d *from,
                          uint32_t count, vec3d *to) {
    uint32_t kept = 0;
    vec3d a = from[count - 1];
    double a_height = ettin_row_at(plane, vec3d_sub(a, screen->eye));
    for (uint32_t i = 0; i < count; i++) {
        const vec3d b = from[i];
        const double b_height = ettin_row_at(plane, vec3d_sub(b, screen->eye));
        if (a_height > 0 && b_height < 0)
            to[kept++] = vec3d_add_scaled(a, vec3d_sub(b, a), a_height / (a_height - b_height));
        if (a_height < 0 && b_height > 0)
            to[kept++] = vec3d_add_scaled(b, vec3d_sub(a, b), b_height / (b_height - a_height));
        if (b_height >= 0) to[kept++] = b;
        a = b;
        a_height = b_height;
    }
    return kept;
}

// It rounds as the kernel for quads does. False if clipping has been lost in rounding.
static bool place_corner(ettin_occlusion_buffer *buffer, uint32_t corner, vec3d world) {
    const ettin_screen *screen = &buffer->screen;
    ettin_corner_block *block = &buffer->blocks[corner / CLUSTER_CORNERS];
    const uint32_t i = corner % CLUSTER_CORNERS;
    const vec3d offset = vec3d_sub(world, screen->eye);
    const float depth = (float)ettin_row_at(screen->rows[2], offset);
    const float shrink = screen->orthographic ? 1 : 1 / depth;
    const float nearness = (screen->orthographic ? screen->horizon - depth : shrink) *
                           (screen->scale * NEARNESS_CAUTION);
    ettin_block_set_corner(block, i, world);
    block->x[i] = (float)ettin_row_at(screen->rows[0], offset) * shrink;
    block->y[i] = (float)ettin_row_at(screen->rows[1], offset) * shrink;
    block->nearness[i] = nearness < MOST_NEARNESS ? nearness : MOST_NEARNESS;
    return shrink > 0 && fabsf(block->x[i]) < 2 * GUARD && fabsf(block->y[i]) < 2 * GUARD;
}

// Its corners are numbered from `first_corner`, one for each edge.
typedef struct {
    ettin_row planes[MOST_PLANES];
    int plane_count;
    uint32_t first_edge, first_corner, count;
    bool is_sound;
} outline;

static ettin_status trace_loop(ettin_occlusion_buffer *buffer, const polygon *p, uint32_t from,
                               uint32_t count, outline *o) {
    const uint32_t most = 12 * count; // half as many again, for each of six planes
    ETTIN_TRY(ETTIN_RESERVE(buffer->root, buffer->points, buffer->point_capacity,
                            p->corner_count + 2 * most));
    const vec3d *corners = buffer->points + from;
    for (int i = 0; i < o->plane_count && count; i++) {
        vec3d *clipped = buffer->points + p->corner_count + (i % 2 ? most : 0);
        count = clip_loop(&buffer->screen, o->planes[i], corners, count, clipped);
        corners = clipped;
    }
    const uint32_t first = o->first_corner + o->count;
    ETTIN_TRY(ettin_reserve_edges(buffer, count));
    ETTIN_TRY(ETTIN_RESERVE(buffer->root, buffer->blocks, buffer->block_capacity,
                            (first + count) / CLUSTER_CORNERS + 1));
    for (uint32_t i = 0; i < count; i++) o->is_sound &= place_corner(buffer, first + i, corners[i]);
    for (uint32_t before = count - 1, i = 0; i < count; before = i++)
        ettin_add_edge(buffer, first + (p->reversed ? i : before),
                       first + (p->reversed ? before : i));
    o->count += count;
    return ETTIN_OK;
}

// By Newell's method, in screen space. Any slopes would be safe, since the ramp is then lowered
// until it is behind every corner.
static ettin_piece fit_piece(const ettin_occlusion_buffer *buffer, const outline *o) {
    vec3d normal = {0};
    const ettin_edge *const first = buffer->edges + o->first_edge, *const end = first + o->count;
    for (const ettin_edge *e = first; e < end; e++) {
        const vec3d from = {e->ends[0], e->ends[1], ettin_corner_nearness(buffer, e->from)};
        const vec3d to = {e->ends[2], e->ends[3], ettin_corner_nearness(buffer, e->to)};
        normal = vec3d_add(normal, vec3d_cross(from, to));
    }
    const double per_area = normal.z > 1 ? -1 / normal.z : 0;
    ettin_piece piece = {{MOST_WIDTH, -1, MOST_HEIGHT, -1}, .least = INFINITY, .ramp_count = 1};
    ettin_ramp *ramp = piece.ramps;
    *ramp = (ettin_ramp){(float)(normal.x * per_area), (float)(normal.y * per_area), INFINITY};
    for (const ettin_edge *e = first; e < end; e++) {
        const float nearness = ettin_corner_nearness(buffer, e->from);
        const float offset =
            nearness - (ramp->per_column * e->ends[0] + ramp->per_row * e->ends[1]);
        if (offset < ramp->at_origin) ramp->at_origin = offset;
        if (nearness < piece.least) piece.least = nearness;
        ettin_footprint_take_in(&piece.footprint, buffer, e->from);
    }
    return piece;
}

static void push_back(const ettin_screen *screen, double play, ettin_piece *piece) {
    const float share = screen->orthographic ? 1 : (float)(1 - play);
    const float step = screen->orthographic ? (float)play * screen->scale : 0;
    piece->ramps->per_column *= share;
    piece->ramps->per_row *= share;
    piece->ramps->at_origin = piece->ramps->at_origin * share - step;
    piece->least = piece->least * share - step;
}

// The most of the outline's edges that reach any one column.
static int count_crowd(const ettin_occlusion_buffer *buffer, const outline *o) {
    if (o->count < MOST_IN_COLUMN / 2) return (int)o->count;
    int changes[4 * GUARD + 4] = {0}, most = 0;
    for (uint32_t i = 0; i < o->count; i++) {
        const float *ends = buffer->edges[o->first_edge + i].ends;
        const float left = fminf(ends[0], ends[2]), right = fmaxf(ends[0], ends[2]);
        changes[(int)(left + (2 * GUARD + 1 - 2 * MARGIN))]++;
        changes[(int)(right + (2 * GUARD + 2 + 2 * MARGIN))]--;
    }
    for (int x = -2 * GUARD - 1, crowd = 0; x < buffer->screen.width; x++) {
        crowd += changes[x + 2 * GUARD + 1];
        if (x >= 0 && crowd > most) most = crowd;
    }
    return most;
}

static ettin_status place_loops(ettin_occlusion_buffer *buffer, const polygon *p) {
    outline o = {.first_edge = buffer->edge_count,
                 .first_corner = buffer->block_count * CLUSTER_CORNERS,
                 .is_sound = true};
    o.plane_count = list_planes(&buffer->screen, p->play, o.planes);
    for (uint32_t loop = 0, from = 0; loop < p->loop_count; from += p->loops[loop++].corner_count)
        ETTIN_TRY(trace_loop(buffer, p, from, p->loops[loop].corner_count, &o));
    const int room = o.is_sound && o.count ? MOST_IN_COLUMN - count_crowd(buffer, &o) : -1;
    if (room < 0) {
        buffer->edge_count = o.first_edge;
        return ETTIN_OK;
    }
    buffer->block_count += (o.count - 1) / CLUSTER_CORNERS + 1;
    ettin_piece piece = fit_piece(buffer, &o);
    piece.is_plain = p->is_plain;
    push_back(&buffer->screen, p->play, &piece);
    buffer->patches[buffer->patch_count++] = (ettin_patch){
        piece, .room = (uint8_t)room, .first_edge = o.first_edge, .edge_count = o.count};
    return ETTIN_OK;
}

ettin_status ettin_place_polygon(ettin_occlusion_buffer *buffer, const ettin_occluder *occluder) {
    const ettin_occluder_model *model = occluder->model;
    polygon p = {model->loops, model->loop_count, 0, occluder->mirrored, !model->one_sided};
    // The sides of a slit that is not quite in its plane can seem to overlap, and must not be
    // spliced.
    p.is_plain = model->is_flat || model->loop_count == 1;
    for (const ettin_polygon *loop = p.loops; loop < p.loops + p.loop_count; loop++) {
        ETTIN_TRY(ETTIN_RESERVE(buffer->root, buffer->points, buffer->point_capacity,
                                p.corner_count + loop->corner_count));
        for (uint32_t i = 0; i < loop->corner_count; i++)
            buffer->points[p.corner_count++] =
                vec3d_transform_point(&occluder->world, vec3d_from(loop->corners[i]));
    }
    if (!face_eye(&buffer->screen, buffer->points, &p)) return ETTIN_OK;
    // A skirt is outside the contents, so it cannot close a hole that anything shows through.
    if (p.play < 0x1p-30)
        ettin_screen_add_skirts(&buffer->screen, buffer->points, p.loops->corner_count);
    return place_loops(buffer, &p);
}

ettin_status ettin_place_clipped_quad(ettin_occlusion_buffer *buffer, const vec3d corners[4],
                                      const ettin_quads *quads, uint32_t lane) {
    const ettin_screen *screen = &buffer->screen;
    ETTIN_TRY(ETTIN_RESERVE(buffer->root, buffer->points, buffer->point_capacity, 4));
    ettin_polygon loop = {NULL, quads->edges >> (3 * FAN_OUT + lane) & 1 ? 4 : 3};
    polygon p = {&loop,
                 1,
                 loop.corner_count,
                 quads->mirrored >> lane & 1,
                 quads->two_sided >> lane & 1,
                 quads->is_plain};
    memcpy(buffer->points, corners, 4 * sizeof *corners);
    const bool faces = face_eye(screen, corners, &p);
    const double bend = screen->orthographic ? p.play * screen->scale / MOST_NEARNESS : p.play;
    if (p.corner_count == 3 || fabs(bend) < MOST_BEND)
        return faces ? place_loops(buffer, &p) : ETTIN_OK;

    p.corner_count = loop.corner_count = 3;
    for (int half = 0; half < 2; half++) {
        memcpy(buffer->points + 1, corners + 1 + half, 2 * sizeof *corners);
        if (face_eye(screen, buffer->points, &p)) ETTIN_TRY(place_loops(buffer, &p));
    }
    return ETTIN_OK;
}
