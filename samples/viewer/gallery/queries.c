// Five queries roam over a field of pegs, and each paints what it finds. A query mask keeps the
// ground out of their answers.
#include "gallery/sample.h"

enum { PEGS_ACROSS = 56, PEG_COUNT = PEGS_ACROSS * PEGS_ACROSS, NEAREST_COUNT = 12 };
enum { SPHERE, BOX_QUERY, PLANES, RAY, NEAREST, QUERY_COUNT };
enum { PEG = 1, SCENERY = 2 };

static const uint32_t colors[QUERY_COUNT] = {0xff9a2e, 0x22c8b0, 0x4090ff, 0xff3c58, 0xc070ff};
static const ettin_filter pegs_only = {.query_mask = PEG};

typedef struct {
    ettin_mesh *peg;
    ettin_material *paints[QUERY_COUNT];
    ettin_object pegs[PEG_COUNT], found[PEG_COUNT];
    ettin_hit hits[PEG_COUNT];
    ettin_vec3 places[QUERY_COUNT];
} peg_field;

static void build(sample_kit *kit, void *state) {
    peg_field *field = state;
    kit_sky(kit, (sky_desc){0x141a2c, 0x232c46, .ambient = 0x98a0b8, .haze = 75});
    add_sun(kit->scene, (ettin_vec3){0.55F, -0.75F, -0.35F}, 0xfff6ea, 0.9F);
    for (int i = 0; i < QUERY_COUNT; i++) field->paints[i] = kit_paint(kit, colors[i], 0.4F);

    ettin_mesh *ground = KIT_MODEL(kit, "ground", {FLOOR, {0}, {900, 0, 900}, 0x2c3652});
    const ettin_object floor =
        ettin_node_first_object(kit->scene, kit_place(kit, ground, NULL, (ettin_vec3){0}, 0));
    ettin_object_settings settings = ettin_object_configuration(kit->scene, floor);
    settings.query_mask = SCENERY;
    ettin_object_configure(kit->scene, floor, &settings);

    field->peg = KIT_MODEL(kit, "peg",
                           {BOX, {0}, {0.7F, 1, 0.7F}, .material = kit_paint(kit, 0x667290, 0.3F)});
    for (int i = 0; i < PEG_COUNT; i++) {
        const int x = i % PEGS_ACROSS - PEGS_ACROSS / 2, z = i / PEGS_ACROSS - PEGS_ACROSS * 2 / 3;
        const ettin_node_desc node = {.position = {(float)x, 0, (float)z},
                                      .scale = {1, kit_between(kit, 0.5F, 1), 1},
                                      .mesh = field->peg};
        field->pegs[i] = ettin_node_first_object(kit->scene, ettin_node_create(kit->scene, &node));
    }
}

static void paint_found(ettin_scene *scene, peg_field *field, uint32_t count, int query) {
    for (uint32_t i = 0; i < count; i++) {
        const ettin_object peg = query >= RAY ? field->hits[i].object : field->found[i];
        ettin_entity_set_mesh(scene, peg, field->peg, field->paints[query]);
    }
}

static uint32_t find_in_sphere(const sample_frame *frame, peg_field *field, ettin_vec3 place) {
    const float radius = 4;
    for (int ring = 0; ring < 6; ring++) {
        const float latitude = (float)ring * PI / 12;
        sketch_circle(frame->sketch, add_scaled(place, (ettin_vec3){0, radius, 0}, sinf(latitude)),
                      radius * cosf(latitude), rgb(colors[SPHERE]));
    }
    uint32_t count = 0;
    ettin_query_sphere(frame->scene, (ettin_sphere){place, radius}, &pegs_only, field->found,
                       PEG_COUNT, &count);
    return count;
}

static uint32_t find_in_box(const sample_frame *frame, peg_field *field, ettin_vec3 place) {
    const ettin_box box = {{place.x - 4, 0, place.z - 3}, {place.x + 4, 3, place.z + 3}};
    sketch_box(frame->sketch, box, rgb(colors[BOX_QUERY]));
    uint32_t count = 0;
    ettin_query_box(frame->scene, box, &pegs_only, field->found, PEG_COUNT, &count);
    return count;
}

// Three upright planes that face inwards.
static uint32_t find_in_planes(const sample_frame *frame, peg_field *field, ettin_vec3 place) {
    const float inradius = 2.8F;
    ettin_plane planes[3];
    ettin_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        const float angle = frame->seconds * 0.5F + (float)i * 2 * PI / 3;
        const ettin_vec3 normal = {sinf(angle), 0, cosf(angle)};
        planes[i] = (ettin_plane){normal, inradius - dot(normal, place)};
        corners[i] = add_scaled((ettin_vec3){place.x, 2, place.z}, normal, 2 * inradius);
        sketch_line(frame->sketch, corners[i], (ettin_vec3){corners[i].x, 0, corners[i].z},
                    rgb(colors[PLANES]));
    }
    sketch_outline(frame->sketch, (ettin_polygon){corners, 3}, rgb(colors[PLANES]));
    uint32_t count = 0;
    ettin_query_planes(frame->scene, planes, 3, &pegs_only, field->found, PEG_COUNT, &count);
    return count;
}

static uint32_t find_on_ray(const sample_frame *frame, peg_field *field, ettin_vec3 place) {
    const ettin_vec3 source = {-20, 0.45F, 6};
    const ettin_ray_query query = {.ray = {source, difference(place, source)},
                                   .max_distance = 26,
                                   .mode = ETTIN_RAY_SORTED,
                                   .filter = pegs_only};
    sketch_line(
        frame->sketch, source,
        add_scaled(source, query.ray.direction, query.max_distance / length(query.ray.direction)),
        rgb(0xffd0d8));
    uint32_t count = 0;
    ettin_query_ray(frame->scene, &query, field->hits, PEG_COUNT, &count);
    return count;
}

static uint32_t find_nearest(const sample_frame *frame, peg_field *field, ettin_vec3 place) {
    const ettin_vec3 point = {place.x, 4, place.z};
    uint32_t count = 0;
    ettin_query_nearest(frame->scene, point, 0, &pegs_only, field->hits, NEAREST_COUNT, &count);
    for (uint32_t i = 0; i < count; i++) {
        const ettin_box peg = ettin_object_world_bounds(frame->scene, field->hits[i].object);
        const ettin_vec3 top = {box_center(peg).x, peg.max.y, box_center(peg).z};
        sketch_line(frame->sketch, point, top, rgb(colors[NEAREST]));
    }
    return count;
}

static void update(const sample_frame *frame, void *state) {
    static uint32_t (*const find[QUERY_COUNT])(const sample_frame *, peg_field *, ettin_vec3) = {
        find_in_sphere, find_in_box, find_in_planes, find_on_ray, find_nearest};
    static const ettin_vec3 homes[QUERY_COUNT] = {
        {-13, 0.5F, -10}, {0, 0, -14}, {12, 0, -5}, {-4, 0.45F, -1}, {3, 0, 4}};
    peg_field *field = state;
    for (int i = 0; i < PEG_COUNT; i++)
        ettin_entity_set_mesh(frame->scene, field->pegs[i], field->peg, NULL);

    for (int query = 0; query < QUERY_COUNT; query++) {
        const float phase = frame->seconds * 0.6F + (float)query * 1.3F;
        field->places[query] =
            add_scaled(homes[query], (ettin_vec3){cosf(phase), 0, sinf(phase)}, 2.5F);
        paint_found(frame->scene, field, find[query](frame, field, field->places[query]), query);
    }
}

static void draw(const sample_frame *frame, void *state) {
    static const char *const names[QUERY_COUNT] = {"sphere", "box", "planes", "ray", "nearest 12"};
    const peg_field *field = state;
    ettin_renderer_draw_view(frame->renderer, &frame->main);
    for (int query = 0; query < QUERY_COUNT; query++) {
        const ettin_vec3 place = field->places[query];
        draw_caption(frame, (ettin_vec3){place.x, query == RAY ? 2 : 5.2F, place.z}, names[query]);
    }
}

const sample queries_sample = {
    .name = "queries",
    .summary = "sphere, box, plane volume, ray and nearest queries",
    .state_size = sizeof(peg_field),
    .build = build,
    .update = update,
    .draw = draw,
    .eye = {2, 15, 14.5F},
    .target = {0.5F, 0, -2},
    .shadow_distance = 80,
};
