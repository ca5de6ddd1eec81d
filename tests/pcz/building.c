// A random building.
#include "building.h"

static bool chance(const building *b, uint32_t one_in) { return !random_below(b->random, one_in); }

static ettin_node add_node(const building *b) {
    return ettin_node_create(b->scene, &(ettin_node_desc){.parent = b->node});
}

static ettin_node room_at(const building *b, const int at[3]) {
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < 0 || at[axis] >= SIDE) return (ettin_node){0};
    return b->rooms[(at[2] * SIDE + at[1]) * SIDE + at[0]];
}

static ettin_vec3 vec3_of(const double v[3]) { return vec3d_round(vec3d_load(v)); }

static void add_rooms(building *b) {
    const float overlap = b->overlap = chance(b, 3) ? 0.1F : 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (!overlap && chance(b, 8)) continue; // a zone may reach into another, but not outdoors
        const bool joins = cell >= SIDE && chance(b, 6) && b->rooms[cell - SIDE].generation;
        b->rooms[cell] = joins ? b->rooms[cell - SIDE] : add_node(b);
        const int at[3] = {cell % SIDE, cell / SIDE % SIDE, cell / SIDE / SIDE};
        double low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = (float)at[axis] * CELL - (at[axis] > 0 ? overlap : 0);
            high[axis] = (float)(at[axis] + 1) * CELL + (at[axis] < SIDE - 1 ? overlap : 0);
        }
        b->zones[cell] =
            ettin_zone_create(b->scene, b->rooms[cell], (ettin_box){vec3_of(low), vec3_of(high)});
        assert_true(b->zones[cell].generation);
    }
}

static void add_hole(building *b, wall *w, ettin_node first, ettin_node second) {
    const int u = (w->axis + 1) % 3, v = (w->axis + 2) % 3;
    for (int axis = 0; axis < 3; axis++) {
        const double size = chance(b, 6) ? CELL : random_between(b->random, 1, 3);
        w->hole[0][axis] = w->low[axis] + (CELL - size) * random_below(b->random, 5) / 4;
        w->hole[1][axis] = w->hole[0][axis] + size;
    }
    w->inset = chance(b, 5) ? random_between(b->random, -0.15F, 0.15F) : 0;
    ettin_vec3 corners[4];
    const uint32_t order = random_below(b->random, 4);
    for (uint32_t i = 0; i < 4; i++) {
        double corner[3] = {0};
        corner[w->axis] = w->low[w->axis] + w->inset;
        corner[u] = w->hole[(i + order) % 2][u];
        corner[v] = w->hole[(i + order) / 2 % 2][v];
        corners[i] = vec3_of(corner);
    }
    const ettin_node outside = chance(b, 2) ? b->outdoors : (ettin_node){0};
    w->node = add_node(b);
    w->portal = ettin_portal_create(b->scene, w->node, (ettin_polygon){corners, 4},
                                    first.generation ? first : outside,
                                    second.generation ? second : outside);
    w->is_open = !chance(b, 4);
    assert_ok(ettin_portal_set_open(b->scene, w->portal, w->is_open));
}

static void add_walls(building *b) {
    const uint32_t solid_one_in = 2 + random_below(b->random, 4);
    for (int i = 0; i < MOST_WALLS; i++) {
        const int axis = i % 3;
        int at[3], before[3];
        at[(axis + 1) % 3] = i / 3 % SIDE;
        at[(axis + 2) % 3] = i / 3 / SIDE % SIDE;
        at[axis] = i / 3 / SIDE / SIDE;
        memcpy(before, at, sizeof at);
        before[axis]--;
        const ettin_node first = room_at(b, before), second = room_at(b, at);
        if (first.index == second.index) continue;
        wall *w = &b->walls[b->wall_count++];
        *w = (wall){axis, {at[0] * CELL, at[1] * CELL, at[2] * CELL}};
        const bool is_outer = !first.generation || !second.generation;
        if (is_outer ? chance(b, 6) : !chance(b, solid_one_in)) add_hole(b, w, first, second);
    }
}

void building_make(building *b, ettin_scene *scene, random_source *random) {
    *b = (building){scene, random, ettin_node_create(scene, NULL)};
    if (chance(b, 2)) {
        b->outdoors = add_node(b);
        ettin_zone_create(scene, b->outdoors, ettin_box_infinite());
    }
    add_rooms(b);
    add_walls(b);
    if (chance(b, 2)) building_place(b);
}

void building_place(building *b) {
    const ettin_pose pose = {random_vec3(b->random, chance(b, 4) ? 3000 : 20),
                             chance(b, 3) ? (ettin_quat){0} : random_quat(b->random)};
    ettin_vec3 scale = {chance(b, 4) ? -1 : 1, 1, 1};
    if (chance(b, 3)) scale.y = random_between(b->random, 0.8F, 1.25F);
    assert_ok(ettin_node_set_pose(b->scene, b->node, &pose));
    assert_ok(ettin_node_set_scale(b->scene, b->node, scale));
}

static void slide(const building *b, wall *w) {
    const int axis = (w->axis + 1 + (int)random_below(b->random, 2)) % 3;
    double step[3] = {0};
    step[axis] = random_between(b->random, (float)(w->low[axis] - w->hole[0][axis]),
                                (float)(w->low[axis] + CELL - w->hole[1][axis]));
    w->hole[0][axis] += step[axis];
    w->hole[1][axis] += step[axis];
    assert_ok(ettin_node_translate(b->scene, w->node, vec3_of(step), ETTIN_SPACE_PARENT));
}

void building_alter(building *b) {
    wall *w = &b->walls[random_below(b->random, (uint32_t)b->wall_count)];
    const ettin_node room = b->rooms[random_below(b->random, CELL_COUNT)];
    if (room.generation && !b->overlap && chance(b, 20))
        assert_ok(ettin_node_set_visible(b->scene, room, chance(b, 2)));
    if (!w->portal.generation) return;
    if (chance(b, 2)) {
        slide(b, w);
        return;
    }
    w->is_open = !w->is_open;
    assert_ok(ettin_portal_set_open(b->scene, w->portal, w->is_open));
}

ettin_vec3 building_pick_point(const building *b) {
    const wall *w = &b->walls[random_below(b->random, (uint32_t)b->wall_count)];
    const float beyond = chance(b, 6) ? 2 * CELL : 0;
    const bool at_wall = chance(b, 3), at_hole = at_wall && w->portal.generation;
    double point[3];
    for (int axis = 0; axis < 3; axis++)
        if (at_hole)
            point[axis] =
                random_between(b->random, (float)w->hole[0][axis], (float)w->hole[1][axis]);
        else if (at_wall)
            point[axis] = w->low[axis] + random_between(b->random, 0, CELL);
        else
            point[axis] = random_between(b->random, -beyond, SIDE * CELL + beyond);
    if (at_wall)
        point[w->axis] =
            w->low[w->axis] + (chance(b, 2) ? 0 : random_between(b->random, -0.2F, 0.2F));
    return vec3_of(point);
}

typedef struct {
    double from[3], to[3], tolerance;
} segment;

// Where it goes clean through a plane.
static bool crosses(const segment *s, int axis, double level, double at[3]) {
    const double from = s->from[axis] - level, to = s->to[axis] - level;
    if (from * to > 0 || fabs(from) <= s->tolerance || fabs(to) <= s->tolerance) return false;
    for (int i = 0; i < 3; i++) at[i] = s->from[i] + (s->to[i] - s->from[i]) * from / (from - to);
    return true;
}

// On the two axes other than `flat`.
static bool is_within(const double at[3], int flat, const double low[3], const double high[3],
                      double grown) {
    for (int axis = 0; axis < 3; axis++)
        if (axis != flat && (at[axis] < low[axis] - grown || at[axis] > high[axis] + grown))
            return false;
    return true;
}

static bool wall_blocks(const wall *w, const segment *s) {
    const int axis = w->axis;
    const double seal = 4 * s->tolerance,
                 high[3] = {w->low[0] + CELL, w->low[1] + CELL, w->low[2] + CELL};
    const bool has_hole = w->portal.generation;
    double at[3], tunnel[2][3];
    if (crosses(s, axis, w->low[axis], at) && is_within(at, axis, w->low, high, seal) &&
        !(has_hole && is_within(at, axis, w->hole[0], w->hole[1], -seal)))
        return true;
    if (!has_hole) return false;
    if (crosses(s, axis, w->low[axis] + w->inset, at) &&
        is_within(at, axis, w->hole[0], w->hole[1], seal) &&
        !(w->is_open && is_within(at, axis, w->hole[0], w->hole[1], -seal)))
        return true;

    memcpy(tunnel, w->hole, sizeof tunnel);
    tunnel[0][axis] = w->low[axis] + fmin(w->inset, 0);
    tunnel[1][axis] = w->low[axis] + fmax(w->inset, 0);
    for (int side = 0; side < 6 && w->inset != 0; side++)
        if (side / 2 != axis && crosses(s, side / 2, tunnel[side % 2][side / 2], at) &&
            is_within(at, side / 2, tunnel[0], tunnel[1], seal))
            return true;
    return false;
}

bool building_blocks(const building *b, vec3d from, vec3d to, double tolerance) {
    const segment s = {{from.x, from.y, from.z}, {to.x, to.y, to.z}, tolerance};
    for (const wall *w = b->walls; w < b->walls + b->wall_count; w++)
        if (wall_blocks(w, &s)) return true;
    return false;
}
