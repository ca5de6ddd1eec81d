// Styles: everything about an object but its place. Objects that are alike share one, so a cull
// decides masks, materials and order once for each style rather than for each object.
#ifndef ETTIN_SCENE_STORE_STYLES_H
#define ETTIN_SCENE_STORE_STYLES_H

#include "ettin/object.h"
#include "ettin/table.h"

#include <stdatomic.h>

typedef struct {
    ettin_mesh *mesh;
    ettin_material *material;
    const ettin_custom_type *custom_type;
    ettin_object_settings settings;
    ettin_kind kind;
    bool skinned;
} ettin_style_key;

typedef struct {
    ettin_style_key key;
    uint32_t population; // zero while the style is free
    uint32_t next_free;
    uint32_t first_member; // once the objects have their `peers`
    uint32_t triangles;
    bool plain; // an entity whose bounds are just its shape, transformed
} ettin_style;

// A style's objects come in two variants, plain and mirrored, and a tag's `style` is its variant.
// An update may mirror an object while other threads read its style, so that must not restyle it.
static inline uint32_t ettin_variant(uint32_t style, bool mirrored) { return 2 * style + mirrored; }
static inline uint32_t ettin_variant_style(uint32_t variant) { return variant / 2; }
static inline bool ettin_variant_is_mirrored(uint32_t variant) { return variant % 2; }

// Who draws an object: its mask, and above that its mask as a shadow caster. A camera has its own
// mask in one half or the other, and draws what shares a bit with it.
typedef uint64_t ettin_audience;

static inline ettin_audience ettin_style_audience(const ettin_style_key *key) {
    const uint64_t mask = key->settings.visible ? key->settings.visibility_mask : 0;
    return key->settings.casts_shadows && key->kind != ETTIN_KIND_LIGHT ? mask << 32 | mask : mask;
}

static inline ettin_audience ettin_view_audience(uint32_t mask, bool shadow_casters_only) {
    return (uint64_t)mask << (shadow_casters_only ? 32 : 0);
}

// What drops an object, or picks its level of detail, by its distance.
typedef struct {
    float draw_distance; // may be infinite
    uint16_t coarser_count;
    uint16_t at_nearest_point; // a bit for each of those levels
    float screen_sizes[ETTIN_MAX_LODS - 1];
} ettin_grading;

// The mesh's bounds, as the transform kernel reads them.
typedef struct {
    ettin_vec3 center;
    int32_t mirrored; // all bits or none
    ettin_vec3 half;
    int32_t unused;
} ettin_shape;

// Style 0 is none.
typedef struct {
    ettin_style *styles;
    ettin_shape *shapes; // by variant
    ettin_grading *gradings;
    uint32_t count, capacity, first_free;
    ettin_table by_key, by_mesh;
    uint32_t graded_count;        // of styles with a draw distance or levels of detail
    uint32_t occluding_entities;  // how many styles of them there are
    ettin_scene_counts counts;    // of their objects
    atomic_uint preload_bookmark; // where a renderer last stopped; only a hint
} ettin_styles;

// A skin bends its mesh, so what it draws is not known.
static inline bool ettin_style_occludes(const ettin_style_key *key) {
    return key->kind == ETTIN_KIND_OCCLUDER || (key->kind == ETTIN_KIND_ENTITY && !key->skinned &&
                                                key->settings.occlusion == ETTIN_OCCLUDES);
}

static inline bool ettin_style_can_be_split(const ettin_style_key *key) {
    return key->kind == ETTIN_KIND_ENTITY && !key->skinned;
}

ettin_style_key ettin_style_key_default(ettin_kind kind);

ettin_status ettin_styles_start(ettin_root *root, ettin_styles *table);
void ettin_styles_stop(ettin_root *root, ettin_styles *table);

// Counts one more object of this style, which holds its resources while it has any.
ettin_status ettin_styles_join(ettin_root *root, ettin_styles *table, const ettin_style_key *key,
                               uint32_t *style);
void ettin_styles_leave(ettin_root *root, ettin_styles *table, uint32_t style);

// Whether the tables, chains and counts agree. For asserts: it visits every style.
bool ettin_styles_are_valid(const ettin_styles *table);

// Steps through the styles that use `mesh`. Start with 0.
uint32_t ettin_styles_next_with(const ettin_styles *table, const ettin_mesh *mesh, uint32_t style);

// Reads the style's mesh again, after an edit.
void ettin_styles_follow_mesh(ettin_styles *table, uint32_t style);

// An object with no submeshes is still queued, as if it had one.
uint32_t ettin_style_submesh_count(const ettin_style_key *key);
// The material that a submesh is drawn with.
const ettin_material *ettin_style_material(const ettin_style_key *key, uint32_t submesh);

#endif
