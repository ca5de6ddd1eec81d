// Static geometry: which entities it stands for, and swapping them for its regions.
#include "ettin/static_geometry.h"

#include "base/finite.h"
#include "ettin/node.h"
#include "scene/merging/region_plan.h"
#include "scene/store/copying.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    ettin_object entity;
    bool merged;   // into the regions that stand now, which is why it is hidden
    bool to_merge; // in the build under way
    bool was_visible;
} source;

struct ettin_static_geometry {
    ettin_belonging belonging;
    float region_size;
    ettin_node node;
    source *sources;
    uint32_t count, capacity;
};

static void free_geometry(ettin_belonging *belonging) {
    ettin_free(belonging->scene->root, ((ettin_static_geometry *)belonging)->sources);
    ettin_free(belonging->scene->root, belonging);
}

static void orphan_geometry(ettin_belonging *belonging) {
    ettin_static_geometry_destroy((ettin_static_geometry *)belonging);
}

// A copy of some of its entities, without the regions that stand for them, must show them.
static ettin_status show_copied_sources(const ettin_copying *copying,
                                        const ettin_static_geometry *geometry) {
    for (uint32_t i = 0; i < geometry->count; i++) {
        const ettin_object entity = ettin_copied_object(copying, geometry->sources[i].entity);
        if (entity.generation && geometry->sources[i].merged)
            ETTIN_TRY(ettin_object_set_visible(copying->to, entity, true));
    }
    return ETTIN_OK;
}

static ettin_status copy_geometry(const ettin_copying *copying, const ettin_belonging *belonging,
                                  ettin_belonging **copy) {
    const ettin_static_geometry *original = (const ettin_static_geometry *)belonging;
    const ettin_node node = ettin_copied_node(copying, original->node);
    const bool is_built = ettin_node_lives(copying->from, original->node);
    if (is_built ? !node.generation : !ettin_copying_owns(copying, belonging))
        return show_copied_sources(copying, original);

    ettin_static_geometry *geometry =
        ettin_static_geometry_create(copying->to, original->region_size);
    if (!geometry) return ETTIN_OUT_OF_MEMORY;
    if (ETTIN_RESERVE(copying->to->root, geometry->sources, geometry->capacity, original->count) !=
        ETTIN_OK) {
        ettin_belonging_destroy(&geometry->belonging);
        return ETTIN_OUT_OF_MEMORY;
    }
    geometry->node = node;
    for (uint32_t i = 0; i < original->count; i++) {
        source each = original->sources[i];
        each.entity = ettin_copied_object(copying, each.entity);
        if (each.entity.generation) geometry->sources[geometry->count++] = each;
    }
    *copy = &geometry->belonging;
    return ETTIN_OK;
}

static const ettin_belonging_class geometry_class = {ETTIN_BELONGING_STATIC_GEOMETRY, free_geometry,
                                                     .orphan = orphan_geometry,
                                                     .copy = copy_geometry};

static ettin_status check_edit(const ettin_static_geometry *geometry) {
    return ettin_check_edit(geometry ? geometry->belonging.scene : NULL);
}

ettin_static_geometry *ettin_static_geometry_create(ettin_scene *scene, float region_size) {
    if (ettin_check_edit(scene) != ETTIN_OK) return NULL;
    if (!isfinite(region_size) || region_size < 0) {
        ettin_fail(scene->root, ETTIN_INVALID, "a region's size must be finite and not negative");
        return NULL;
    }
    ettin_static_geometry *geometry = ettin_allocate(scene->root, 1, sizeof *geometry);
    if (!geometry) return NULL;
    geometry->region_size = region_size;
    ettin_belonging_add(scene, &geometry->belonging, &geometry_class);
    return geometry;
}

static void destroy_regions(ettin_scene *scene, ettin_node node) {
    if (ettin_node_exists(scene, node)) ettin_node_destroy(scene, node);
}

// Why the entity cannot be merged, or NULL.
static const char *obstacle_to(const ettin_static_geometry *geometry, uint32_t item) {
    const ettin_scene *scene = geometry->belonging.scene;
    const ettin_style_key *style = ettin_style_of(scene, item);
    const ettin_mesh_desc *mesh = ettin_mesh_describe(style->mesh);
    if (style->skinned) return "has a skin";
    if (mesh->morph_count) return "has morph targets";
    if (!mesh->submesh_count || !ETTIN_IS_FINITE(*mesh->bounds)) return "has no finite geometry";
    for (uint32_t i = 0; i < mesh->submesh_count; i++)
        if (ettin_material_describe(ettin_style_material(style, i))->alpha_mode >=
            ETTIN_ALPHA_BLEND)
            return "is transparent";
    const uint32_t parent = scene->nodes.mounts[scene->objects.records[item].node].parent;
    const bool is_region =
        parent == geometry->node.index && ettin_node_exists(scene, geometry->node);
    return is_region ? "is one of its own regions" : NULL;
}

static ettin_status add_source(ettin_static_geometry *geometry, ettin_object entity) {
    ETTIN_TRY(ETTIN_RESERVE(geometry->belonging.scene->root, geometry->sources, geometry->capacity,
                            geometry->count + 1));
    geometry->sources[geometry->count++] = (source){entity};
    return ETTIN_OK;
}

ettin_status ettin_static_geometry_add_entity(ettin_static_geometry *geometry,
                                              ettin_object entity) {
    ETTIN_TRY(check_edit(geometry));
    const ettin_scene *scene = geometry->belonging.scene;
    ETTIN_TRY(ettin_check_object(scene, entity, ETTIN_KIND_ENTITY));
    const char *obstacle = obstacle_to(geometry, entity.index);
    if (!obstacle) return add_source(geometry, entity);
    return ettin_fail(scene->root, ETTIN_INVALID, "static geometry cannot take an entity that %s",
                      obstacle);
}

static ettin_status add_node(ettin_static_geometry *geometry, ettin_node node) {
    const ettin_scene *scene = geometry->belonging.scene;
    for (ettin_object object = ettin_node_first_object(scene, node); object.generation;
         object = ettin_object_next_on_node(scene, object)) {
        const ettin_style_key *style = ettin_style_of(scene, object.index);
        if (style->kind == ETTIN_KIND_ENTITY && style->settings.visible &&
            !obstacle_to(geometry, object.index))
            ETTIN_TRY(add_source(geometry, object));
    }
    return ETTIN_OK;
}

ettin_status ettin_static_geometry_add_subtree(ettin_static_geometry *geometry, ettin_node top) {
    ETTIN_TRY(check_edit(geometry));
    const ettin_scene *scene = geometry->belonging.scene;
    ETTIN_TRY(ettin_check_node_or_none(scene, top));
    const uint32_t count = geometry->count;
    ettin_status status = ETTIN_OK;
    for (ettin_node node = top.generation ? top : ettin_node_next_below(scene, top, top);
         node.generation && status == ETTIN_OK; node = ettin_node_next_below(scene, top, node))
        status = add_node(geometry, node);
    if (status != ETTIN_OK) geometry->count = count;
    return status;
}

static int compare_sources(const void *left, const void *right) {
    const source *a = left, *b = right;
    if (a->entity.index != b->entity.index) return a->entity.index < b->entity.index ? -1 : 1;
    return b->merged - a->merged;
}

static void drop_dead_and_repeated(ettin_static_geometry *geometry) {
    if (!geometry->count) return;
    source *sources = geometry->sources;
    qsort(sources, geometry->count, sizeof *sources, compare_sources);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < geometry->count; i++) {
        const bool repeats = kept && sources[kept - 1].entity.index == sources[i].entity.index;
        if (!repeats && ettin_object_exists(geometry->belonging.scene, sources[i].entity))
            sources[kept++] = sources[i];
    }
    geometry->count = kept;
}

// Returns how many items it wrote.
static uint32_t choose_sources(ettin_static_geometry *geometry, uint32_t *items) {
    const ettin_scene *scene = geometry->belonging.scene;
    uint32_t count = 0;
    for (uint32_t i = 0; i < geometry->count; i++) {
        source *each = &geometry->sources[i];
        const uint32_t item = each->entity.index, node = scene->objects.records[item].node;
        const ettin_style_key *style = ettin_style_of(scene, item);
        const ettin_box bounds = ettin_transform_box(scene->nodes.frames[node].world,
                                                     *ettin_mesh_describe(style->mesh)->bounds);
        each->was_visible = style->settings.visible;
        each->to_merge = (each->was_visible || each->merged) && node && ETTIN_IS_FINITE(bounds) &&
                         !obstacle_to(geometry, item);
        if (each->to_merge) items[count++] = item;
    }
    return count;
}

// Undoing in reverse needs only room for styles that the way there has made, so it cannot fail.
static ettin_status show_only_unmerged(const ettin_static_geometry *geometry) {
    ettin_scene *scene = geometry->belonging.scene;
    const source *sources = geometry->sources;
    for (uint32_t i = 0; i < geometry->count; i++) {
        if (!sources[i].to_merge && !sources[i].merged) continue;
        const ettin_status status =
            ettin_object_set_visible(scene, sources[i].entity, !sources[i].to_merge);
        if (status == ETTIN_OK) continue;
        while (i--) ettin_object_set_visible(scene, sources[i].entity, sources[i].was_visible);
        return status;
    }
    return ETTIN_OK;
}

static ettin_status fill_regions(ettin_static_geometry *geometry, ettin_node node) {
    ettin_scene *scene = geometry->belonging.scene;
    ETTIN_TRY(ettin_scene_update(scene));
    drop_dead_and_repeated(geometry);
    uint32_t *items = ettin_allocate(scene->root, geometry->count, sizeof *items);
    if (!items) return ETTIN_OUT_OF_MEMORY;
    const uint32_t count = choose_sources(geometry, items);
    const ettin_status status =
        ettin_regions_build(scene, items, count, geometry->region_size, node);
    ettin_free(scene->root, items);
    return status == ETTIN_OK ? show_only_unmerged(geometry) : status;
}

ettin_status ettin_static_geometry_build(ettin_static_geometry *geometry) {
    ETTIN_TRY(check_edit(geometry));
    ettin_scene *scene = geometry->belonging.scene;
    const ettin_node node = ettin_node_create(scene, NULL);
    if (!node.generation) return ettin_root_last_error(scene->root).status;
    const ettin_status status = fill_regions(geometry, node);
    destroy_regions(scene, status == ETTIN_OK ? geometry->node : node);
    if (status != ETTIN_OK) return status;

    geometry->node = node;
    for (uint32_t i = 0; i < geometry->count; i++)
        geometry->sources[i].merged = geometry->sources[i].to_merge;
    return ETTIN_OK;
}

void ettin_static_geometry_destroy(ettin_static_geometry *geometry) {
    if (check_edit(geometry) != ETTIN_OK) return;
    ettin_scene *scene = geometry->belonging.scene;
    drop_dead_and_repeated(geometry);
    for (uint32_t i = 0; i < geometry->count; i++) {
        source *each = &geometry->sources[i];
        each->was_visible = ettin_style_of(scene, each->entity.index)->settings.visible;
        each->to_merge = false;
    }
    // Without the memory to show them again, the regions go on standing for the entities.
    if (show_only_unmerged(geometry) != ETTIN_OK) return;
    destroy_regions(scene, geometry->node);
    ettin_belonging_destroy(&geometry->belonging);
}

ettin_node ettin_static_geometry_node(const ettin_static_geometry *geometry) {
    return geometry ? geometry->node : (ettin_node){0};
}

ettin_scene_counts ettin_static_geometry_count(const ettin_static_geometry *geometry) {
    ettin_scene_counts counts = {0};
    if (!geometry || !ettin_node_exists(geometry->belonging.scene, geometry->node)) return counts;
    const ettin_scene *scene = geometry->belonging.scene;
    for (ettin_node node = geometry->node; node.generation;
         node = ettin_node_next_below(scene, geometry->node, node)) {
        const ettin_object region = ettin_node_first_object(scene, node);
        const ettin_mesh *mesh =
            region.generation ? ettin_style_of(scene, region.index)->mesh : NULL;
        counts.nodes++;
        counts.entities += mesh != NULL;
        counts.triangles += ettin_mesh_triangle_count(mesh);
    }
    return counts;
}

ettin_static_geometry *ettin_scene_next_static_geometry(const ettin_scene *scene,
                                                        const ettin_static_geometry *geometry) {
    return ettin_belonging_after(scene, ETTIN_BELONGING_STATIC_GEOMETRY, geometry);
}
