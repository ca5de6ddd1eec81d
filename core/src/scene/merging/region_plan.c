// Which entities share a region of static geometry: those in one cube that are culled alike.
#include "scene/merging/region_plan.h"

#include "cull/vec3d.h"
#include "ettin/node.h"
#include "scene/merging/region.h"
#include "scene/store/object_table.h"
#include "scene/store/precise.h"

#include <stdlib.h>
#include <string.h>

// What a region of automatic size aims to hold: enough to be worth a draw, and still culled well.
enum { ENTITIES_PER_REGION = 256, TRIANGLES_PER_REGION = 65536 };

// Compared as bytes, so it has no padding.
typedef struct {
    int32_t cube[3];
    uint32_t visibility_mask, query_mask;
    float draw_distance;
    uint16_t priority;
    uint8_t queue_group;
    uint8_t flags;
} region_key;

typedef struct {
    region_key key;
    uint32_t item;
    ettin_vec3 center;
} member;

typedef struct {
    ettin_scene *scene;
    ettin_node parent;
    ettin_region_piece *pieces;
    uint32_t piece_count, piece_capacity;
} builder;

static const ettin_transform *world_of(const ettin_scene *scene, uint32_t item) {
    return &scene->nodes.frames[scene->objects.records[item].node].world;
}

static vec3d position_of(const ettin_scene *scene, uint32_t item) {
    if (!scene->nodes.anchor_count) return vec3d_column(world_of(scene, item), 3);
    return ettin_precise_world_position(&scene->nodes, scene->objects.records[item].node);
}

static ettin_box bound_centers(const member *members, uint32_t count) {
    ettin_box box = ettin_box_empty();
    for (uint32_t i = 0; i < count; i++)
        box = ettin_box_merge(box, (ettin_box){members[i].center, members[i].center});
    return box;
}

static double cubes_across(vec3d extent, double size) {
    return fmax(1, extent.x / size) * fmax(1, extent.y / size) * fmax(1, extent.z / size);
}

static double choose_size(const ettin_scene *scene, const member *members, uint32_t count,
                          ettin_box centers) {
    double triangles = 0;
    for (uint32_t i = 0; i < count; i++)
        triangles += ettin_mesh_triangle_count(ettin_style_of(scene, members[i].item)->mesh);
    const double wanted =
        fmax((double)count / ENTITIES_PER_REGION, triangles / TRIANGLES_PER_REGION);
    const vec3d extent = box_size(centers);
    if (vec3d_is_zero(extent)) return 1;
    double size = 1.5 * vec3d_length(extent);
    while (cubes_across(extent, size * 0.75) < wanted && wanted > 1) size *= 0.75;
    return size;
}

static int32_t cube_at(double position) {
    return (int32_t)fmax(INT32_MIN, fmin(floor(position), INT32_MAX));
}

static region_key key_of(const ettin_style_key *style, vec3d position_in_cubes) {
    const ettin_object_settings *settings = &style->settings;
    return (region_key){
        {cube_at(position_in_cubes.x), cube_at(position_in_cubes.y), cube_at(position_in_cubes.z)},
        settings->visibility_mask,
        settings->query_mask,
        settings->draw_distance,
        settings->priority,
        settings->queue_group,
        (uint8_t)(2 * settings->occlusion + settings->casts_shadows)};
}

static int compare_keys(const void *a, const void *b) { return memcmp(a, b, sizeof(region_key)); }

static int compare_members(const void *left, const void *right) {
    const member *a = left, *b = right;
    const int order = compare_keys(&a->key, &b->key);
    if (order) return order;
    return a->item < b->item ? -1 : a->item > b->item;
}

// Cubes of a given size are aligned with the origin, and those of a chosen size with the entities.
static void sort_into_regions(const ettin_scene *scene, member *members, uint32_t count,
                              float region_size) {
    const ettin_box centers = bound_centers(members, count);
    const double size = region_size > 0 ? region_size : choose_size(scene, members, count, centers);
    const vec3d corner = region_size > 0 ? (vec3d){0} : vec3d_from(centers.min);
    for (uint32_t i = 0; i < count; i++) {
        const vec3d offset = vec3d_sub(vec3d_from(members[i].center), corner);
        members[i].key = key_of(ettin_style_of(scene, members[i].item),
                                (vec3d){offset.x / size, offset.y / size, offset.z / size});
    }
    qsort(members, count, sizeof *members, compare_members);
}

static ettin_status add_pieces(builder *build, uint32_t item) {
    const ettin_style_key *style = ettin_style_of(build->scene, item);
    const ettin_mesh_desc *mesh = ettin_mesh_describe(style->mesh);
    ETTIN_TRY(ETTIN_RESERVE(build->scene->root, build->pieces, build->piece_capacity,
                            (size_t)build->piece_count + mesh->submesh_count));
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        ettin_material *material = style->material ? style->material : mesh->submeshes[i].material;
        build->pieces[build->piece_count++] =
            (ettin_region_piece){style->mesh,
                                 world_of(build->scene, item),
                                 material,
                                 i,
                                 position_of(build->scene, item),
                                 ettin_tints_at(&build->scene->objects.tints, item)};
    }
    return ETTIN_OK;
}

static ettin_status build_region(builder *build, const member *members, uint32_t count) {
    ettin_scene *scene = build->scene;
    build->piece_count = 0;
    for (uint32_t i = 0; i < count; i++) ETTIN_TRY(add_pieces(build, members[i].item));

    // Vertices near their node keep their precision far from the scene's origin.
    const ettin_vec3 origin = vec3d_round(box_center(bound_centers(members, count)));
    ettin_style_key key = ettin_style_key_default(ETTIN_KIND_ENTITY);
    key.settings = ettin_style_of(scene, members->item)->settings;
    key.settings.visible = true;
    key.mesh = ettin_region_merge(scene->root, build->pieces, build->piece_count, origin);
    if (!key.mesh) return ettin_root_last_error(scene->root).status;

    const ettin_node node =
        ettin_node_create(scene, &(ettin_node_desc){.parent = build->parent, .position = origin});
    ettin_object entity;
    const ettin_status status = node.generation
                                    ? ettin_object_make(scene, node, &key, NULL, &entity)
                                    : ettin_root_last_error(scene->root).status;
    ettin_mesh_destroy(key.mesh);
    return status;
}

ettin_status ettin_regions_build(ettin_scene *scene, const uint32_t *items, uint32_t count,
                                 float region_size, ettin_node parent) {
    member *members = ettin_allocate(scene->root, count, sizeof *members);
    if (!members) return ETTIN_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        const ettin_box *local = ettin_mesh_describe(ettin_style_of(scene, items[i])->mesh)->bounds;
        members[i].item = items[i];
        members[i].center =
            vec3d_round(vec3d_transform_point(world_of(scene, items[i]), box_center(*local)));
    }
    sort_into_regions(scene, members, count, region_size);

    builder build = {scene, parent};
    ettin_status status = ETTIN_OK;
    for (uint32_t first = 0, end = 0; first < count && status == ETTIN_OK; first = end) {
        while (end < count && !compare_keys(&members[first].key, &members[end].key)) end++;
        status = build_region(&build, members + first, end - first);
    }
    ettin_free(scene->root, build.pieces);
    ettin_free(scene->root, members);
    return status;
}
