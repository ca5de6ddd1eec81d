// Opening, filling and ordering a camera's bins.
#include "view/bins.h"

#include "resource/resources.h"

#include <assert.h>
#include <string.h>

static_assert(2ULL * ETTIN_MAX_OBJECTS + 1 <= ETTIN_VARIANT_BITS,
              "a variant leaves room for a level");

enum {
    FIRST_ROOM = 13,
    // Passing over an idle draw takes about a hundredth of the time that making it again would, so
    // they are dropped only when they far outnumber the rest, and go on doing so. One camera may
    // take several views in turn, as for shadow cascades.
    IDLE_DRAWS_ALLOWED = 2048,
    IDLE_DRAWS_FOR_EACH_USED = 4,
    SPARSE_CULLS_ALLOWED = 8,
};

static void forget_all(ettin_bins *bins) {
    for (uint32_t bin = ETTIN_MAX_LODS; bin < bins->bin_count; bin++)
        bins->first_bins[bins->bins[bin].variant] = 0;
    bins->bin_count = ETTIN_MAX_LODS;
    bins->item_count = bins->draw_count = bins->sorted_count = bins->sparse_culls = 0;
}

void ettin_bins_forget(ettin_bins *bins, uint32_t style) {
    const uint32_t variant = ettin_variant(style, false);
    if (variant < bins->variant_count)
        bins->first_bins[variant] = bins->first_bins[variant + 1] = 0;
}

ettin_status ettin_bins_begin(ettin_bins *bins, const ettin_scene *scene) {
    ettin_root *root = scene->root;
    const uint32_t variants = ettin_variant(scene->styles.count, false);
    bins->scene = scene;
    bins->status = ETTIN_OK;
    bins->used_count = 0;
    ETTIN_TRY(ETTIN_RESERVE(root, bins->first_bins, bins->variant_capacity, variants));
    ETTIN_TRY(ETTIN_RESERVE(root, bins->bins, bins->bin_capacity, ETTIN_MAX_LODS));
    while (bins->variant_count < variants) bins->first_bins[bins->variant_count++] = 0;
    while (bins->bin_count < ETTIN_MAX_LODS) bins->bins[bins->bin_count++] = (ettin_bin){0};

    if (bins->sparse_culls > SPARSE_CULLS_ALLOWED ||
        bins->coverage_revision != root->coverage_revision)
        forget_all(bins);
    bins->coverage_revision = root->coverage_revision;
    for (ettin_bin *bin = bins->bins, *end = bin + bins->bin_count; bin < end; bin++)
        bin->next = bin->start;
    return ETTIN_OK;
}

void ettin_bins_release(ettin_root *root, ettin_bins *bins) {
    void *arrays[] = {bins->first_bins, bins->bins,  bins->items, bins->draws,
                      bins->ranks,      bins->order, bins->used,  bins->sorting};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ettin_free(root, arrays[i]);
}

ettin_status ettin_refuse_overflow(const ettin_scene *scene) {
    return ettin_fail(scene->root, ETTIN_PLUGIN_FAULT,
                      "scene manager \"%s\" offered an entry twice, or one that was removed",
                      scene->index.choice.factory->metadata.type_name);
}

static bool is_transparent(const ettin_style_key *key, const ettin_material *material) {
    if (key->custom_type) return key->custom_type->transparent;
    const ettin_alpha_mode mode = ettin_material_describe(material)->alpha_mode;
    return mode == ETTIN_ALPHA_BLEND || mode == ETTIN_ALPHA_ADD;
}

static ettin_batch make_batch(const ettin_style_key *key, uint32_t variant, uint32_t submesh,
                              uint32_t level) {
    const ettin_material *material = ettin_style_material(key, submesh);
    return (ettin_batch){.submesh = submesh,
                         .mesh = key->mesh,
                         .material = material,
                         .priority = key->settings.priority,
                         .queue_group = key->settings.queue_group,
                         .kind = (uint8_t)key->kind,
                         .lod = (uint8_t)level,
                         .transparent = is_transparent(key, material),
                         .mirrored = ettin_variant_is_mirrored(variant),
                         .skinned = key->skinned};
}

// Ids rank alike in every run, as addresses would not. Transparent draws are sorted again by depth,
// and those that tie keep the order of their mesh's submeshes.
static ettin_draw_rank rank_of(const ettin_batch *batch, uint32_t variant) {
    const uint64_t stage = (uint64_t)batch->queue_group << 17 | (uint64_t)batch->priority << 1 |
                           (uint64_t)batch->transparent;
    const uint64_t material = batch->transparent ? 0 : ettin_material_stamp(batch->material).id;
    return (ettin_draw_rank){{
        stage << 39 | material,
        ettin_mesh_stamp(batch->mesh).id,
        (uint64_t)batch->submesh << 32 | (uint32_t)batch->lod << ETTIN_LEVEL_SHIFT | variant,
    }};
}

static ettin_status add_draws(ettin_bins *bins, const ettin_style_key *key, uint32_t bin,
                              uint32_t level) {
    ettin_root *root = bins->scene->root;
    const uint32_t variant = bins->bins[bin].variant, submeshes = ettin_style_submesh_count(key);
    const size_t needed = (size_t)bins->draw_count + submeshes;
    ETTIN_TRY(ETTIN_RESERVE(root, bins->draws, bins->draw_capacity, needed));
    ETTIN_TRY(ETTIN_RESERVE(root, bins->ranks, bins->rank_capacity, needed));
    ETTIN_TRY(ETTIN_RESERVE(root, bins->order, bins->order_capacity, needed));
    for (uint32_t submesh = 0; submesh < submeshes; submesh++) {
        const uint32_t draw = bins->draw_count++;
        bins->draws[draw] =
            (ettin_draw){make_batch(key, variant, submesh, level), ettin_style_audience(key)};
        bins->ranks[draw] = rank_of(&bins->draws[draw].batch, variant);
        bins->order[draw] = (ettin_draw_ref){bin, draw};
    }
    return ETTIN_OK;
}

static ettin_status open_bins(ettin_bins *bins, uint32_t variant) {
    const uint32_t levels =
        bins->scene->styles.gradings[ettin_variant_style(variant)].coarser_count + 1;
    ETTIN_TRY(ETTIN_RESERVE(bins->scene->root, bins->bins, bins->bin_capacity,
                            (size_t)bins->bin_count + levels));
    bins->first_bins[variant] = bins->bin_count;
    for (uint32_t level = 0; level < levels; level++)
        bins->bins[bins->bin_count++] = (ettin_bin){.variant = variant};
    return ETTIN_OK;
}

// A full bin moves to the end with twice the room, so the ranges that it leaves behind add up to
// less than its own. Odd sizes spread the bins over the cache's sets.
static ettin_status make_room(ettin_bins *bins, uint32_t variant, uint32_t level) {
    const ettin_style *style = &bins->scene->styles.styles[ettin_variant_style(variant)];
    if (!bins->first_bins[variant]) ETTIN_TRY(open_bins(bins, variant));
    const uint32_t number = bins->first_bins[variant] + level;
    ettin_bin *bin = &bins->bins[number];
    const uint32_t count = bin->end - bin->start;
    if (count >= style->population) return ettin_refuse_overflow(bins->scene);

    const uint32_t first_room = style->population < FIRST_ROOM ? style->population : FIRST_ROOM;
    const uint32_t room = 2 * count + first_room, start = bins->item_count;
    ETTIN_TRY(
        ETTIN_RESERVE(bins->scene->root, bins->items, bins->item_capacity, (size_t)start + room));
    if (!count) ETTIN_TRY(add_draws(bins, &style->key, number, level));
    memcpy(bins->items + start, bins->items + bin->start, count * sizeof *bins->items);
    *bin = (ettin_bin){start + count, start + room, start, variant};
    bins->item_count += room;
    return ETTIN_OK;
}

// Returns how many went in before one found its bin full.
static uint32_t add_while_there_is_room(const ettin_bins *bins, const ettin_tag *tags,
                                        uint32_t count) {
    const uint32_t *restrict first_bins = bins->first_bins;
    ettin_bin *restrict all = bins->bins;
    uint32_t *restrict items = bins->items;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        const ettin_tag tag = tags[i];
        ettin_bin *bin =
            &all[first_bins[tag.style & ETTIN_VARIANT_BITS] + (tag.style >> ETTIN_LEVEL_SHIFT)];
        if (__builtin_expect(bin->next == bin->end, 0)) return i;
        items[bin->next++] = tag.item;
    }
    return count;
}

void ettin_bins_add(ettin_bins *bins, const ettin_tag *tags, uint32_t count) {
    for (uint32_t done = 0; bins->status == ETTIN_OK;) {
        done += add_while_there_is_room(bins, tags + done, count - done);
        if (done == count) return;
        bins->status = make_room(bins, tags[done].style & ETTIN_VARIANT_BITS,
                                 tags[done].style >> ETTIN_LEVEL_SHIFT);
    }
}

static bool ranks_before(const ettin_draw_rank *a, const ettin_draw_rank *b) {
    size_t word = 0;
    while (word < 2 && a->words[word] == b->words[word]) word++;
    return a->words[word] < b->words[word];
}

// A stable sort by each word, from the last. Gives the new draws' numbers, with their bins as keys.
static const ettin_keyed *sort_new_draws(const ettin_bins *bins, uint32_t count) {
    ettin_keyed *sorted = bins->sorting;
    for (uint32_t i = 0; i < count; i++) sorted[i].value = bins->sorted_count + i;
    for (size_t word = 3; word--;) {
        for (uint32_t i = 0; i < count; i++)
            sorted[i].key = bins->ranks[sorted[i].value].words[word];
        sorted = ettin_sort(sorted, bins->sorting + (sorted == bins->sorting ? count : 0), count);
    }
    for (uint32_t i = 0; i < count; i++) sorted[i].key = bins->order[sorted[i].value].bin;
    return sorted;
}

static uint32_t count_before(const ettin_bins *bins, uint32_t count, const ettin_draw_rank *rank) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (ranks_before(&bins->ranks[bins->order[middle].draw], rank))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static ettin_status merge_new_draws(ettin_bins *bins) {
    uint32_t old = bins->sorted_count, added = bins->draw_count - old;
    ETTIN_TRY(
        ETTIN_RESERVE(bins->scene->root, bins->sorting, bins->sorting_capacity, 2 * (size_t)added));
    ettin_draw_ref *const order = bins->order;
    for (const ettin_keyed *fresh = sort_new_draws(bins, added); added--;) {
        const uint32_t place = count_before(bins, old, &bins->ranks[fresh[added].value]);
        memmove(order + place + added + 1, order + place, (old - place) * sizeof *order);
        order[place + added] = (ettin_draw_ref){(uint32_t)fresh[added].key, fresh[added].value};
        old = place;
    }
    bins->sorted_count = bins->draw_count;
    return ETTIN_OK;
}

// Without branches, because which bins are empty cannot be foreseen.
static uint32_t list_used_draws(const ettin_bins *bins) {
    const ettin_bin *all = bins->bins;
    ettin_draw_ref *used = bins->used;
    uint32_t count = 0;
    for (const ettin_draw_ref *ref = bins->order, *end = ref + bins->draw_count; ref < end; ref++) {
        used[count] = *ref;
        count += all[ref->bin].next != all[ref->bin].start;
    }
    return count;
}

ettin_status ettin_bins_finish(ettin_bins *bins) {
    ETTIN_TRY(bins->status);
    if (!bins->draw_count) return ETTIN_OK;
    if (bins->sorted_count < bins->draw_count) ETTIN_TRY(merge_new_draws(bins));
    ETTIN_TRY(ETTIN_RESERVE(bins->scene->root, bins->used, bins->used_capacity, bins->draw_count));
    bins->used_count = list_used_draws(bins);

    const uint32_t idle = bins->draw_count - bins->used_count;
    const bool sparse =
        idle > IDLE_DRAWS_ALLOWED + (uint64_t)IDLE_DRAWS_FOR_EACH_USED * bins->used_count;
    bins->sparse_culls = sparse ? bins->sparse_culls + 1 : 0;
    return ETTIN_OK;
}
