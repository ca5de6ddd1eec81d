// The kinds of arrangement, and reading them back through the public API.
#include "stage.h"

#include <math.h>

#define TURN 6.2831853F

static float between(stage *s, float low, float high) {
    return random_between(&s->random, low, high);
}

float any_size(stage *s, float least, float most) {
    const float size = expf(between(s, logf(least), logf(most)));
    return one_in(s, 2) ? size : -size;
}

static ettin_vec3 in_units(const stage *s, float x, float y, float z) {
    return (ettin_vec3){x * s->unit, y * s->unit, z * s->unit};
}

// Somewhere on the floor, upright or at any angle, and now and then stretched or mirrored.
static ettin_node any_node(stage *s) {
    const float x = between(s, -6, 6), z = between(s, -6, 6);
    ettin_node_desc desc = {.parent = s->floor, .position = in_units(s, x, 0, z)};
    if (one_in(s, 2))
        desc.orientation = ettin_quat_from_axis_angle((ettin_vec3){0, 1, 0}, between(s, 0, TURN));
    if (one_in(s, 4)) desc.orientation = random_quat(&s->random);
    if (one_in(s, 5)) desc.scale = random_vec3(&s->random, 2);
    return ettin_node_create(s->scene, &desc);
}

// Each gets a node of its own, so that it can be moved alone.
static void add_shape(stage *s, ettin_node parent, const ettin_occluder_shape *shape) {
    if (s->prop_count == MOST_PROPS) return;
    if (s->soup && shape->is_box) {
        add_box_entity(s, parent, shape->box);
        return;
    }
    const ettin_node node = ettin_node_create(s->scene, &(ettin_node_desc){.parent = parent});
    const ettin_object prop = shape->is_box
                                  ? ettin_occluder_create_box(s->scene, node, shape->box)
                                  : ettin_occluder_create(s->scene, node, &shape->polygon);
    if (prop.generation) s->props[s->prop_count++] = prop;
}

static void add_to_soup(stage *s, ettin_node node, const ettin_vec3 *corners, uint32_t count) {
    soup *all = s->soup;
    all->node = node;
    for (uint32_t i = 2; i < count && all->corner_count < 3 * MOST_TRIANGLES; i++) {
        const bool flipped = one_in(s, 40);
        all->corners[all->corner_count++] = corners[0];
        all->corners[all->corner_count++] = corners[flipped ? i : i - 1];
        all->corners[all->corner_count++] = corners[flipped ? i - 1 : i];
    }
}

static void add_polygon(stage *s, ettin_node node, const ettin_vec3 *corners, uint32_t count) {
    if (s->soup) {
        add_to_soup(s, node, corners, count);
        return;
    }
    ettin_vec3 reversed[MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++) reversed[i] = corners[count - 1 - i];
    ettin_occluder_shape shape = {.polygon.outline = {one_in(s, 3) ? reversed : corners, count}};
    shape.polygon.one_sided = one_in(s, 12);
    add_shape(s, node, &shape);
}

static void add_rectangle(stage *s, ettin_node node, float x0, float x1, float y0, float y1) {
    const ettin_vec3 c[5] = {in_units(s, x0, y0, 0), in_units(s, x1, y0, 0), in_units(s, x1, y1, 0),
                             in_units(s, x0, y1, 0), in_units(s, x0, y0, 0)};
    if (!one_in(s, 6)) {
        add_polygon(s, node, c, 4);
        return;
    }
    add_polygon(s, node, c, 3);
    add_polygon(s, node, c + 2, 3);
}

// Mostly nothing, and otherwise a slit or an overlap, down to the last bit of a float.
static float misfit(stage *s) { return one_in(s, 4) ? any_size(s, 1e-7F, 0.1F) : 0; }

static void add_brick_wall(stage *s) {
    const ettin_node node = any_node(s);
    const bool aligned = one_in(s, 2);
    for (int row = 0; row < 3; row++) {
        const float y = 2 * (float)row;
        for (int x = -4; x < 4;) {
            const int width = aligned ? 2 : 1 + (int)random_below(&s->random, 4);
            const float right = (float)(x + width) + misfit(s), top = y + 2 + misfit(s);
            if (!one_in(s, 16)) add_rectangle(s, node, (float)x, right, y, top);
            x += width;
        }
    }
}

// Four rectangles round a hole that may have no size at all.
static void add_pinwheel(stage *s) {
    const ettin_node node = any_node(s);
    const float gap = one_in(s, 4) ? 0 : fabsf(any_size(s, 1e-6F, 0.5F));
    add_rectangle(s, node, -4, gap, 0, 3);
    add_rectangle(s, node, gap, 4, 0, 3 + gap);
    add_rectangle(s, node, 0, 4, 3 + gap, 6);
    add_rectangle(s, node, -4, 0, 3, 6);
}

// Corners round a circle, or with `star`, at any distance from its centre.
static uint32_t trace_loop(stage *s, ettin_vec2 centre, float radius, bool star,
                           ettin_vec3 *corners) {
    const uint32_t count = 3 + random_below(&s->random, MOST_CORNERS / MOST_LOOPS - 2);
    for (uint32_t i = 0; i < count; i++) {
        const float angle = ((float)i + between(s, 0, 0.99F)) * TURN / (float)count;
        const float reach = star ? between(s, 0, radius) : radius;
        corners[i] = in_units(s, centre.x + reach * cosf(angle), centre.y + reach * sinf(angle), 0);
    }
    return count;
}

// Turned before the library sees them, so that they are flat only to within rounding.
static void turn_corners(ettin_quat turn, ettin_vec3 *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) corners[i] = ettin_quat_rotate(turn, corners[i]);
}

static void add_shards(stage *s) {
    for (int i = 0; i < 5; i++) {
        ettin_vec3 corners[MOST_CORNERS];
        const float radius = fabsf(any_size(s, 0.5F, one_in(s, 8) ? 1e4F : 10));
        const uint32_t count = trace_loop(s, (ettin_vec2){0, 2}, radius, false, corners);
        turn_corners(random_quat(&s->random), corners, count);
        add_polygon(s, any_node(s), corners, count);
    }
}

static uint32_t trace_window(stage *s, ettin_vec3 *corners) {
    const float x = floorf(between(s, -5, 4)), y = floorf(between(s, -1, 5));
    if (one_in(s, 2)) return trace_loop(s, (ettin_vec2){x, y}, 2, one_in(s, 2), corners);
    const float right = x + (one_in(s, 2) ? 2 : any_size(s, 1e-6F, 3));
    for (int i = 0; i < 4; i++)
        corners[i] = in_units(s, i == 1 || i == 2 ? right : x, i < 2 ? y : y + 2, 0);
    return 4;
}

static void add_wall_with_holes(stage *s) {
    ettin_vec3 corners[MOST_LOOPS][MOST_CORNERS / MOST_LOOPS] = {
        {in_units(s, -5, 0, 0), in_units(s, 5, 0, 0), in_units(s, 5, 6, 0), in_units(s, -5, 6, 0)}};
    ettin_polygon loops[MOST_LOOPS] = {{corners[0], 4}};
    if (one_in(s, 4))
        loops[0].corner_count = trace_loop(s, (ettin_vec2){0, 3}, 6, false, corners[0]);
    const uint32_t holes = 1 + random_below(&s->random, MOST_LOOPS - 1);
    for (uint32_t i = 1; i <= holes; i++)
        loops[i] = (ettin_polygon){corners[i], trace_window(s, corners[i])};
    const ettin_quat turn = one_in(s, 3) ? random_quat(&s->random) : (ettin_quat){0};
    for (uint32_t i = 0; i <= holes; i++) turn_corners(turn, corners[i], loops[i].corner_count);
    const ettin_occluder_desc desc = {loops[0], loops + 1, holes, one_in(s, 6)};
    add_shape(s, any_node(s), &(ettin_occluder_shape){.polygon = desc});
}

// A terrace of boxes, some of them only as thick as a sheet.
static void add_terrace(stage *s) {
    const ettin_node node = any_node(s);
    for (int x = -6; x < 6; x += 3) {
        const float left = (float)x + misfit(s), base = misfit(s), top = floorf(between(s, 1, 5));
        const float depth = fabsf(any_size(s, 1e-4F, 30));
        const ettin_box box = {in_units(s, left, base, 0), in_units(s, (float)(x + 3), top, depth)};
        add_shape(s, node, &(ettin_occluder_shape){.is_box = true, .box = box});
    }
}

// Two fans of triangles on one crooked rim, so that many seams fold back on screen.
static void add_cave(stage *s) {
    const ettin_node node = any_node(s);
    ettin_vec3 rim[MOST_CORNERS];
    const uint32_t count = trace_loop(s, (ettin_vec2){0, 2}, 9, one_in(s, 2), rim);
    for (uint32_t i = 0; i < count; i++) rim[i].z = s->unit * between(s, -3, 3);
    for (int side = -1; side <= 1; side += 2) {
        const ettin_vec3 apex = in_units(s, 0, 2, (float)side * between(s, -2, 9));
        for (uint32_t i = 0; i < count; i++) {
            ettin_vec3 corners[3] = {apex, rim[i], rim[(i + 1) % count]};
            if (one_in(s, 4)) corners[1].x += s->unit * misfit(s);
            if (!one_in(s, 20)) add_polygon(s, node, corners, 3);
        }
    }
}

// Walls end to end along a path, some of them very short.
static void add_fence(stage *s) {
    const ettin_node node = any_node(s);
    ettin_vec3 from = in_units(s, -5, 0, 0);
    for (int i = 0; i < 10; i++) {
        const float step = one_in(s, 3) ? any_size(s, 1e-3F, 0.3F) : between(s, 0.5F, 2);
        const float top = s->unit * (one_in(s, 4) ? between(s, 1, 5) : 4);
        const ettin_vec3 to = {from.x + s->unit * step, 0,
                               from.z + s->unit * any_size(s, 1e-3F, 2)};
        add_polygon(s, node, (ettin_vec3[]){from, to, {to.x, top, to.z}, {from.x, top, from.z}}, 4);
        from = to;
        if (one_in(s, 3)) from.x += s->unit * misfit(s);
    }
}

// A bumpy wall of small cells, with a few missing and a few cracked.
static void add_relief(stage *s) {
    enum { MOST_CELLS = 9 };
    const ettin_node node = any_node(s);
    const uint32_t cells = 2 + random_below(&s->random, MOST_CELLS - 1);
    const float bumps = fabsf(any_size(s, 1e-3F, 3)), step = 8.0F / (float)cells;
    ettin_vec3 grid[MOST_CELLS + 1][MOST_CELLS + 1];
    for (uint32_t y = 0; y <= cells; y++)
        for (uint32_t x = 0; x <= cells; x++)
            grid[y][x] = in_units(s, x < cells ? step * (float)x - 4 : 4, step * (float)y,
                                  x > 0 && x < cells ? between(s, -bumps, bumps) : 0);
    for (uint32_t y = 0; y < cells; y++)
        for (uint32_t x = 0; x < cells; x++) {
            ettin_vec3 corners[] = {grid[y][x], grid[y][x + 1], grid[y + 1][x + 1], grid[y + 1][x]};
            if (one_in(s, 3)) corners[2].x += s->unit * misfit(s);
            if (!one_in(s, 30)) add_polygon(s, node, corners, 4);
        }
}

// Cubes in a heap, most of them face to face.
static void add_voxels(stage *s) {
    const ettin_node node = any_node(s);
    for (int i = 0; i < 18; i++) {
        const int column = i % 3, row = i / 3 % 3, layer = i / 9;
        const float x = 2 * (float)column, y = 2 * (float)row, z = 2 * (float)layer;
        const ettin_box box = {in_units(s, x + misfit(s), y, z), in_units(s, x + 2, y + 2, z + 2)};
        if (!one_in(s, 3)) add_shape(s, node, &(ettin_occluder_shape){.is_box = true, .box = box});
    }
}

void set_stage(stage *s) {
    static void (*const kinds[])(stage *) = {
        add_brick_wall, add_pinwheel, add_shards, add_terrace, add_wall_with_holes,
        add_cave,       add_fence,    add_relief, add_relief,  add_voxels};
    enum { KINDS = sizeof kinds / sizeof *kinds, MESH_KINDS = 3 };
    static soup triangles;
    while (!s->prop_count || one_in(s, 3)) {
        triangles.corner_count = 0;
        s->soup = s->has_meshes && !one_in(s, 5) ? &triangles : NULL;
        kinds[random_below(&s->random, s->soup ? KINDS : KINDS - MESH_KINDS)](s);
        if (s->soup) serve_soup(s);
    }
}

static void disturb_prop(stage *s, ettin_object prop) {
    const ettin_node node = ettin_object_node(s->scene, prop);
    switch (random_below(&s->random, 6)) {
    case 0:
        ettin_object_set_visible(s->scene, prop, false);
        break;
    case 1:
        ettin_node_set_visibility_mask(s->scene, node, 2 + random_below(&s->random, 2));
        break;
    case 2:
        ettin_node_set_position(s->scene, node, in_units(s, any_size(s, 1e-6F, 3), 0, 0));
        break;
    case 3:
        ettin_node_set_orientation(s->scene, ettin_node_parent(s->scene, node),
                                   random_quat(&s->random));
        break;
    default:
        ettin_object_set_visible(s->scene, prop, true);
        ettin_node_set_position(s->scene, node, (ettin_vec3){0});
    }
}

void disturb_stage(stage *s) {
    for (int i = 0; i < 3; i++)
        disturb_prop(s, s->props[random_below(&s->random, (uint32_t)s->prop_count)]);
    if (s->prop_count > 1 && one_in(s, 2)) {
        ettin_object *doomed = &s->props[random_below(&s->random, (uint32_t)s->prop_count)];
        ettin_object_destroy(s->scene, *doomed);
        *doomed = s->props[--s->prop_count];
    }
}

static void make_sheet(const ettin_occluder_desc *desc, const ettin_transform *world, point eye,
                       sheet *out) {
    point axes[4];
    for (int i = 0; i < 4; i++)
        axes[i] = (point){world->rows[0][i], world->rows[1][i], world->rows[2][i]};
    int count = 0;
    double size = sqrt(dot(axes[3], axes[3])) / 100;
    for (uint32_t loop = 0; loop <= desc->hole_count; loop++) {
        const ettin_polygon polygon = loop ? desc->holes[loop - 1] : desc->outline;
        for (const ettin_vec3 *c = polygon.corners; c < polygon.corners + polygon.corner_count;
             c++) {
            const point at = plus(plus(plus(plus(axes[3], eye, -1), axes[0], c->x), axes[1], c->y),
                                  axes[2], c->z);
            size = fmax(size, sqrt(dot(at, at)));
            out->corners[count++] = at;
        }
        out->loop_ends[loop] = count;
    }
    point area = {0};
    for (int i = 2; i < out->loop_ends[0]; i++)
        area = plus(area,
                    cross(plus(out->corners[i - 1], out->corners[0], -1),
                          plus(out->corners[i], out->corners[0], -1)),
                    dot(axes[0], cross(axes[1], axes[2])) < 0 ? -1 : 1);
    out->normal = unit(area);
    out->loop_count = (int)desc->hole_count + 1;
    out->one_sided = desc->one_sided;
    out->seal = 1e-12 * size;
}

static void make_box_sheets(ettin_box box, const ettin_transform *world, point eye, sheet *out) {
    const float ends[2][3] = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2, far = side % 2;
        ettin_vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            float at[3];
            at[axis] = ends[far][axis];
            at[(axis + 2 - far) % 3] = ends[i == 1 || i == 2][(axis + 2 - far) % 3];
            at[(axis + 1 + far) % 3] = ends[i >= 2][(axis + 1 + far) % 3];
            corners[i] = (ettin_vec3){at[0], at[1], at[2]};
        }
        make_sheet(&(ettin_occluder_desc){{corners, 4}, .one_sided = true}, world, eye, &out[side]);
    }
}

typedef struct {
    const ettin_transform *world;
    point eye;
    sheet *sheets;
    int *count;
} sheet_list;

static void add_sheet(void *user, const ettin_occluder_desc *triangle) {
    const sheet_list *list = user;
    sheet *added = &list->sheets[*list->count];
    make_sheet(triangle, list->world, list->eye, added);
    *list->count += isfinite(added->normal.x);
}

int list_sheets(const stage *s, point eye, const ettin_queue *drawn, sheet *sheets) {
    int count = 0;
    for (const ettin_object *prop = s->props; prop < s->props + s->prop_count; prop++) {
        const ettin_object_settings settings = ettin_object_configuration(s->scene, *prop);
        if (!settings.visible || !(settings.visibility_mask & 1)) continue;
        const ettin_transform world =
            ettin_node_world_transform(s->scene, ettin_object_node(s->scene, *prop));
        if (ettin_object_kind(s->scene, *prop) == ETTIN_KIND_ENTITY) {
            list_triangles(s, *prop, drawn, add_sheet, &(sheet_list){&world, eye, sheets, &count});
            continue;
        }
        ettin_occluder_shape shape;
        ettin_occluder_describe(s->scene, *prop, &shape);
        if (shape.is_box)
            make_box_sheets(shape.box, &world, eye, sheets + count);
        else
            make_sheet(&shape.polygon, &world, eye, sheets + count);
        count += shape.is_box ? 6 : 1;
    }
    return count;
}
