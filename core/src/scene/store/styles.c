// The table of styles, in which each exists once.
#include "scene/store/styles.h"

#include "base/column.h"
#include "base/host.h"
#include "plugin/registry.h"
#include "resource/resources.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static const ettin_grading ungraded = {INFINITY};

ettin_style_key ettin_style_key_default(ettin_kind kind) {
    return (ettin_style_key){
        .kind = kind,
        .settings = {.visibility_mask = UINT32_MAX,
                     .query_mask = UINT32_MAX,
                     .priority = ETTIN_DEFAULT_PRIORITY,
                     .queue_group = ETTIN_GROUP_MAIN,
                     .visible = true,
                     .casts_shadows = true},
    };
}

// A key without its padding, to hash and compare.
typedef struct {
    uint64_t words[6];
} packed_key;

static inline uint32_t bits_of(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline packed_key pack(const ettin_style_key *key) {
    const ettin_object_settings *s = &key->settings;
    const uint32_t flags = (uint32_t)key->kind << 4 | (uint32_t)key->skinned << 2 |
                           (uint32_t)s->visible << 1 | s->casts_shadows;
    return (packed_key){{
        (uintptr_t)key->mesh,
        (uintptr_t)key->custom_type,
        (uintptr_t)key->material,
        (uint64_t)s->visibility_mask << 32 | s->query_mask,
        (uint64_t)bits_of(s->draw_distance) << 32 | (uint32_t)s->priority << 8 | s->queue_group,
        (uint64_t)s->occlusion << 32 | flags,
    }};
}

static inline uint64_t hash_of(packed_key key) {
    uint64_t hash = 0;
#pragma GCC unroll 5
    for (size_t i = 0; i < 5; i++) hash = ettin_hash_mix(hash, key.words[i]);
    return hash;
}

static uint32_t find(const ettin_styles *table, const ettin_style_key *key) {
    const packed_key wanted = pack(key);
    for (uint32_t style = ettin_table_first(&table->by_key, hash_of(wanted)); style;
         style = ettin_table_next(&table->by_key, style)) {
        const packed_key found = pack(&table->styles[style].key);
        if (!memcmp(&found, &wanted, sizeof found)) return style;
    }
    return 0;
}

uint32_t ettin_styles_next_with(const ettin_styles *table, const ettin_mesh *mesh, uint32_t style) {
    const ettin_table *by_mesh = &table->by_mesh;
    style = style ? ettin_table_next(by_mesh, style) : ettin_table_first(by_mesh, (uintptr_t)mesh);
    while (style && table->styles[style].key.mesh != mesh) style = ettin_table_next(by_mesh, style);
    return style;
}

static ettin_status grow(ettin_root *root, ettin_styles *table) {
    const uint32_t capacity = 2 * table->capacity + 16;
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, table->styles, table->count, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, table->shapes, 2 * table->count, 2 * capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, table->gradings, table->count, capacity));
    ETTIN_TRY(ettin_table_reserve(root, &table->by_key, capacity));
    ETTIN_TRY(ettin_table_reserve(root, &table->by_mesh, capacity));
    table->capacity = capacity;
    return ETTIN_OK;
}

ettin_status ettin_styles_start(ettin_root *root, ettin_styles *table) {
    ETTIN_TRY(grow(root, table));
    table->styles[0] = (ettin_style){0};
    table->gradings[0] = ungraded;
    table->shapes[0] = table->shapes[1] = (ettin_shape){.half = {NAN, NAN, NAN}};
    table->count = 1;
    return ETTIN_OK;
}

static void release_resources(ettin_root *root, const ettin_style_key *key) {
    ettin_mesh_release(key->mesh);
    ettin_material_release(key->material);
    if (key->custom_type) ettin_registry_unpin(root, key->custom_type);
}

void ettin_styles_stop(ettin_root *root, ettin_styles *table) {
    for (uint32_t style = 1; style < table->count; style++)
        if (table->styles[style].population) release_resources(root, &table->styles[style].key);
    ettin_column_free(root, table->styles);
    ettin_column_free(root, table->shapes);
    ettin_column_free(root, table->gradings);
    ettin_table_release(root, &table->by_key);
    ettin_table_release(root, &table->by_mesh);
}

static bool is_graded(const ettin_grading *grading) {
    return grading->coarser_count || grading->draw_distance < INFINITY;
}

static void set_grading(ettin_styles *table, uint32_t style, const ettin_grading *grading) {
    table->graded_count += (uint32_t)is_graded(grading) - is_graded(&table->gradings[style]);
    table->gradings[style] = *grading;
}

static void count_objects(ettin_scene_counts *counts, const ettin_style *style, int64_t more) {
    const ettin_kind kind = style->key.kind;
    if (kind == ETTIN_KIND_ENTITY) counts->entities += more;
    if (kind == ETTIN_KIND_LIGHT) counts->lights += more;
    if (kind == ETTIN_KIND_BILLBOARD_SET) counts->billboard_sets += more;
    if (kind == ETTIN_KIND_CUSTOM) counts->custom_objects += more;
    if (ettin_style_occludes(&style->key)) counts->occluders += more;
    counts->triangles += more * style->triangles;
}

static ettin_status add(ettin_root *root, ettin_styles *table, const ettin_style_key *key,
                        uint32_t *style) {
    if ((key->mesh && ettin_mesh_root(key->mesh) != root) ||
        (key->material && ettin_material_root(key->material) != root))
        return ettin_fail(root, ETTIN_INVALID, "the mesh or material belongs to another root");
    if (!table->first_free && table->count == table->capacity) ETTIN_TRY(grow(root, table));
    if (key->custom_type) ettin_registry_pin(root, key->custom_type);
    ettin_mesh_retain(key->mesh);
    ettin_material_retain(key->material);

    *style = table->first_free ? table->first_free : table->count++;
    if (table->first_free) table->first_free = table->styles[*style].next_free;
    table->styles[*style] = (ettin_style){.key = *key};
    table->gradings[*style] = ungraded;
    ettin_table_add(&table->by_key, hash_of(pack(key)), *style);
    if (key->mesh) ettin_table_add(&table->by_mesh, (uintptr_t)key->mesh, *style);
    table->occluding_entities += key->mesh && ettin_style_occludes(key);
    ettin_styles_follow_mesh(table, *style);
    return ETTIN_OK;
}

ettin_status ettin_styles_join(ettin_root *root, ettin_styles *table, const ettin_style_key *key,
                               uint32_t *style) {
    *style = find(table, key);
    if (!*style) {
        const ettin_style_key copy = *key; // it may be one of the table's own, which can move
        ETTIN_TRY(add(root, table, &copy, style));
    }
    table->styles[*style].population++;
    count_objects(&table->counts, &table->styles[*style], 1);
    return ETTIN_OK;
}

void ettin_styles_leave(ettin_root *root, ettin_styles *table, uint32_t style) {
    ettin_style *left = &table->styles[style];
    assert(left->population);
    count_objects(&table->counts, left, -1);
    if (--left->population) return;
    set_grading(table, style, &ungraded);
    const ettin_style_key key = left->key;
    table->occluding_entities -= key.mesh && ettin_style_occludes(&key);
    ettin_table_remove(&table->by_key, style);
    if (key.mesh) ettin_table_remove(&table->by_mesh, style);
    *left = (ettin_style){.next_free = table->first_free};
    table->first_free = style;
    release_resources(root, &key);
}

uint32_t ettin_style_submesh_count(const ettin_style_key *key) {
    const uint32_t count = key->mesh ? ettin_mesh_describe(key->mesh)->submesh_count : 0;
    return count ? count : 1;
}

const ettin_material *ettin_style_material(const ettin_style_key *key, uint32_t submesh) {
    if (key->material || !key->mesh) return key->material;
    const ettin_mesh_desc *mesh = ettin_mesh_describe(key->mesh);
    return submesh < mesh->submesh_count ? mesh->submeshes[submesh].material : NULL;
}

static void read_shape(ettin_styles *table, uint32_t style) {
    ettin_style *s = &table->styles[style];
    const ettin_box b = *ettin_mesh_describe(s->key.mesh)->bounds;
    ettin_shape shape = {
        .center = {(b.min.x + b.max.x) / 2, (b.min.y + b.max.y) / 2, (b.min.z + b.max.z) / 2},
        .half = {(b.max.x - b.min.x) / 2, (b.max.y - b.min.y) / 2, (b.max.z - b.min.z) / 2},
    };
    table->shapes[ettin_variant(style, false)] = shape;
    shape.mirrored = -1;
    table->shapes[ettin_variant(style, true)] = shape;
    s->plain = s->key.kind == ETTIN_KIND_ENTITY && !s->key.skinned &&
               !ettin_mesh_describe(s->key.mesh)->morph_count && !ettin_box_is_empty(b) &&
               isfinite(shape.half.x + shape.half.y + shape.half.z);
}

static ettin_grading grading_of(const ettin_style_key *key) {
    ettin_grading grading = ungraded;
    if (key->settings.draw_distance > 0) grading.draw_distance = key->settings.draw_distance;
    for (uint32_t level = 1; level < ettin_mesh_lod_count(key->mesh); level++) {
        const ettin_lod lod = ettin_mesh_lod(key->mesh, level);
        grading.at_nearest_point |= lod.at_nearest_point << grading.coarser_count;
        grading.screen_sizes[grading.coarser_count++] = lod.screen_size;
    }
    return grading;
}

void ettin_styles_follow_mesh(ettin_styles *table, uint32_t style) {
    ettin_style *s = &table->styles[style];
    const ettin_grading grading = grading_of(&s->key);
    set_grading(table, style, &grading);
    if (s->key.mesh) read_shape(table, style);
    count_objects(&table->counts, s, -(int64_t)s->population);
    s->triangles = s->key.kind == ETTIN_KIND_ENTITY ? ettin_mesh_triangle_count(s->key.mesh) : 0;
    count_objects(&table->counts, s, s->population);
}

bool ettin_styles_are_valid(const ettin_styles *table) {
    ettin_scene_counts counts = {0};
    uint32_t graded = 0, unused = 0;
    for (uint32_t style = 1; style < table->count; style++) {
        const ettin_style *s = &table->styles[style];
        count_objects(&counts, s, s->population);
        graded += is_graded(&table->gradings[style]);
        unused += !s->population;
        if (s->population && find(table, &s->key) != style) return false;
    }
    for (uint32_t style = table->first_free; style; style = table->styles[style].next_free)
        if (table->styles[style].population || !unused--) return false;
    return !unused && graded == table->graded_count &&
           counts.triangles == table->counts.triangles &&
           counts.entities == table->counts.entities && counts.lights == table->counts.lights;
}
