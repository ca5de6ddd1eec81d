// Keeps the queue's bins and draws in step with the scene's styles.
#include "scene/update/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t level_count(const ettin_style_key *key) {
    return key->mesh ? ettin_mesh_lod_count(key->mesh) : 1;
}

static bool is_transparent(const ettin_style_key *key, const ettin_material *material) {
    if (key->custom_type) return key->custom_type->transparent;
    const ettin_alpha_mode mode = ettin_material_describe(material)->alpha_mode;
    return mode == ETTIN_ALPHA_BLEND || mode == ETTIN_ALPHA_ADD;
}

static ettin_draw make_draw(const ettin_style_key *key, uint32_t style, uint32_t submesh,
                            uint32_t level) {
    const ettin_material *material = ettin_style_material(key, submesh);
    return (ettin_draw){
        .batch = {.submesh = submesh,
                  .mesh = key->mesh,
                  .material = material,
                  .priority = key->settings.priority,
                  .queue_group = key->settings.queue_group,
                  .kind = (uint8_t)key->kind,
                  .lod = (uint8_t)level,
                  .transparent = is_transparent(key, material),
                  .mirrored = key->mirrored,
                  .skinned = key->skinned},
        .style = style,
        .visibility_mask = key->settings.visibility_mask,
        .casts_shadows = key->settings.casts_shadows,
        .material_id = material ? ettin_material_stamp(material).id : 0,
        .mesh_id = key->mesh ? ettin_mesh_stamp(key->mesh).id : 0,
    };
}

static uint64_t stage_of(const ettin_batch *batch) {
    return (uint64_t)batch->queue_group << 17 | (uint64_t)batch->priority << 1 | batch->transparent;
}

static int compare_draws(const void *first, const void *second) {
    const ettin_draw *a = first, *b = second;
    const uint64_t keys[][2] = {
        {stage_of(&a->batch), stage_of(&b->batch)},
        {a->material_id, b->material_id},
        {a->mesh_id, b->mesh_id},
        {a->batch.submesh, b->batch.submesh},
        {a->batch.lod, b->batch.lod},
        {a->batch.mirrored, b->batch.mirrored},
        {a->style, b->style},
    };
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static bool is_new(const ettin_style *style) { return style->population && !style->laid_out; }

static size_t draw_count_of(const ettin_style_key *key) {
    const bool drawn = key->settings.visible && key->kind != ETTIN_KIND_OCCLUDER;
    return drawn ? (size_t)level_count(key) * ettin_style_submesh_count(key) : 0;
}

static ettin_grading make_grading(const ettin_style_key *key) {
    const float distance = key->settings.draw_distance;
    ettin_grading grading = {distance > 0 ? distance : INFINITY, level_count(key) - 1};
    for (uint32_t i = 0; i < grading.coarser_count; i++)
        grading.screen_sizes[i] = ettin_mesh_lod(key->mesh, i + 1).screen_size;
    return grading;
}

// Only new styles' resources are read, since each is likely to be a cache miss.
static void lay_out_new_styles(ettin_styles *table, ettin_grading *gradings, ettin_draw *draws) {
    for (uint32_t s = 0; s < table->count; s++) {
        ettin_style *style = &table->styles[s];
        if (style->laid_out) continue;
        gradings[s] = make_grading(&style->key);
        if (!style->population) continue;
        style->laid_out = true;
        const uint32_t submeshes = ettin_style_submesh_count(&style->key);
        for (size_t i = 0, count = draw_count_of(&style->key); i < count; i++)
            *draws++ =
                make_draw(&style->key, s, (uint32_t)(i % submeshes), (uint32_t)(i / submeshes));
    }
}

static void drop_old_draws(ettin_layout *layout, const ettin_styles *table) {
    ettin_draw *const draws = layout->draws;
    uint32_t kept = 0;
    for (uint32_t first = 0, end = 0; first < layout->draw_count; first = ++end) {
        while (end < layout->draw_count && table->styles[draws[end].style].laid_out) end++;
        if (kept != first) memmove(draws + kept, draws + first, (end - first) * sizeof *draws);
        kept += end - first;
    }
    layout->draw_count = kept;
}

static size_t count_before(const ettin_draw *sorted, size_t count, const ettin_draw *draw) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (compare_draws(&sorted[middle], draw) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Both are sorted, and `draws` has room for both.
static void merge_draws(ettin_draw *draws, size_t old, const ettin_draw *fresh, size_t added) {
    while (added--) {
        const size_t place = count_before(draws, old, &fresh[added]);
        memmove(draws + place + added + 1, draws + place, (old - place) * sizeof *draws);
        draws[place + added] = fresh[added];
        old = place;
    }
}

static ettin_status refresh_styles(ettin_root *root, ettin_layout *layout, ettin_styles *table) {
    drop_old_draws(layout, table);
    const size_t old = layout->draw_count;
    size_t added = 0;
    for (const ettin_style *style = table->styles; style < table->styles + table->count; style++)
        if (is_new(style)) added += draw_count_of(&style->key);
    ETTIN_TRY(ETTIN_RESERVE(root, layout->gradings, layout->grading_capacity, table->count));
    ETTIN_TRY(ETTIN_RESERVE(root, layout->draws, layout->draw_capacity, old + 2 * added + 1));

    layout->draw_count += (uint32_t)added;
    ettin_draw *const fresh = layout->draws + layout->draw_count;
    lay_out_new_styles(table, layout->gradings, fresh);
    qsort(fresh, added, sizeof *fresh, compare_draws);
    merge_draws(layout->draws, old, fresh, added);
    return ETTIN_OK;
}

static void number_bins(ettin_layout *layout, uint32_t style_count) {
    uint32_t count = style_count;
    bool limited = false;
    for (uint32_t s = 0; s < style_count; s++) {
        ettin_grading *grading = &layout->gradings[s];
        grading->first_coarser_bin = count;
        count += grading->coarser_count;
        limited |= grading->draw_distance < INFINITY;
    }
    layout->bin_count = count;
    layout->graded = limited || count > style_count;
}

// Each bin has room to spare, so that adding an object seldom needs a refresh.
static ettin_status refresh_bins(ettin_root *root, ettin_layout *layout, ettin_styles *table) {
    number_bins(layout, table->count);
    ETTIN_TRY(ETTIN_RESERVE(root, layout->bin_starts, layout->bin_capacity, layout->bin_count + 1));
    uint32_t *start = layout->bin_starts;
    *start = 0;
    for (ettin_style *style = table->styles; style < table->styles + table->count;
         style++, start++) {
        style->reserved = style->population ? style->population + style->population / 4 + 4 : 0;
        start[1] = start[0] + style->reserved;
    }
    for (uint32_t s = 0; start < layout->bin_starts + layout->bin_count; s++)
        for (uint32_t i = 0; i < layout->gradings[s].coarser_count; i++, start++)
            start[1] = start[0] + table->styles[s].reserved;
    return ETTIN_OK;
}

static ettin_status link_draws_to_bins(ettin_root *root, ettin_layout *layout,
                                       const ettin_styles *table) {
    ETTIN_TRY(
        ETTIN_RESERVE(root, layout->draw_bins, layout->draw_bin_capacity, layout->draw_count));
    layout->transparent_room = layout->light_room = 0;
    for (uint32_t i = 0; i < layout->draw_count; i++) {
        const ettin_draw *draw = &layout->draws[i];
        const uint32_t level = draw->batch.lod, room = table->styles[draw->style].reserved;
        layout->draw_bins[i] =
            level ? layout->gradings[draw->style].first_coarser_bin + level - 1 : draw->style;
        if (draw->batch.kind == ETTIN_KIND_LIGHT) layout->light_room += room;
        if (draw->batch.transparent && !level) layout->transparent_room += room;
    }
    return ETTIN_OK;
}

ettin_status ettin_layout_refresh(ettin_scene *scene) {
    ettin_root *root = scene->root;
    if (!scene->layout) scene->layout = ettin_allocate(root, 1, sizeof *scene->layout);
    if (!scene->layout) return ETTIN_OUT_OF_MEMORY;
    ETTIN_TRY(refresh_styles(root, scene->layout, &scene->styles));
    ETTIN_TRY(refresh_bins(root, scene->layout, &scene->styles));
    ETTIN_TRY(link_draws_to_bins(root, scene->layout, &scene->styles));
    scene->styles.layout_is_stale = false;
    return ETTIN_OK;
}

void ettin_layout_destroy(ettin_scene *scene) {
    ettin_layout *layout = scene->layout;
    if (!layout) return;
    ettin_free(scene->root, layout->draws);
    ettin_free(scene->root, layout->draw_bins);
    ettin_free(scene->root, layout->bin_starts);
    ettin_free(scene->root, layout->gradings);
    ettin_free(scene->root, layout);
}
