// Opening, filling and ordering a camera's bins.
#include "view/bins.h"

#include "resource/split.h"

#include <assert.h>
#include <string.h>

// A variant, with a level of detail above it.
enum { LEVEL_SHIFT = 29, VARIANT_BITS = (1 << LEVEL_SHIFT) - 1 };
static_assert(2ULL * ETTIN_MAX_OBJECTS + 1 <= VARIANT_BITS, "a variant leaves room for a level");

enum {
    FIRST_ROOM = 13,
    // Passing over an idle draw takes about a hundredth of the time that making it again would, so
    // they are dropped only when they far outnumber the rest, and go on doing so. One camera may
    // take several views in turn, as for shadow cascades.
    IDLE_DRAWS_ALLOWED = 2048,
    IDLE_DRAWS_FOR_EACH_USED = 4,
    SPARSE_CULLS_ALLOWED = 8,
    ABANDONED_ITEMS_ALLOWED = 1 << 15,
};

static void close_bin(ettin_bins *bins, uint32_t bin) {
    bins->has_orphans |= bins->bins[bin].end != 0;
    bins->abandoned_items += bins->bins[bin].end - bins->starts[bin];
    bins->bins[bin] = (ettin_bin){0};
    bins->starts[bin] = 0;
}

// Whether a bin is one of a variant's coarser levels.
static bool is_level_of(const ettin_bins *bins, uint32_t bin, uint32_t variant) {
    return bin && bin < bins->bin_count && (bins->links[bin] & VARIANT_BITS) == variant;
}

static void close_variant(ettin_bins *bins, uint32_t variant) {
    close_bin(bins, variant);
    for (uint32_t bin = bins->links[variant]; is_level_of(bins, bin, variant); bin++)
        close_bin(bins, bin);
    bins->links[variant] = 0;
}

void ettin_bins_forget(ettin_bins *bins, uint32_t style) {
    if (ettin_variant(style, true) >= bins->variant_room) return;
    close_variant(bins, ettin_variant(style, false));
    close_variant(bins, ettin_variant(style, true));
}

static void forget_all(ettin_bins *bins) {
    for (uint32_t i = 0; i < bins->order_count; i++) close_bin(bins, bins->order[i].bin);
    while (bins->bin_count > bins->variant_room)
        bins->links[bins->links[--bins->bin_count] & VARIANT_BITS] = 0;
    bins->item_count = bins->draw_count = bins->order_count = bins->sorted_count = 0;
    bins->used_count = bins->sparse_culls = bins->abandoned_items = 0;
    bins->has_splits = false;
}

static ettin_status add_closed_bins(ettin_bins *bins, size_t total) {
    ettin_root *root = bins->scene->root;
    ETTIN_TRY(ETTIN_RESERVE(root, bins->bins, bins->bin_capacity, total));
    ETTIN_TRY(ETTIN_RESERVE(root, bins->starts, bins->start_capacity, total));
    ETTIN_TRY(ETTIN_RESERVE(root, bins->links, bins->link_capacity, total));
    for (; bins->bin_count < total; bins->bin_count++) {
        bins->bins[bins->bin_count] = (ettin_bin){0};
        bins->starts[bins->bin_count] = bins->links[bins->bin_count] = 0;
    }
    return ETTIN_OK;
}

static void drop_orphans(ettin_bins *bins) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bins->order_count; i++) {
        bins->order[kept] = bins->order[i];
        kept += bins->bins[bins->order[i].bin].end != 0;
    }
    bins->order_count = bins->sorted_count = kept;
    bins->has_orphans = false;
}

// A mesh that is edited in every frame abandons its bin in every frame. A bin's last range is at
// least half of all that it has taken, so what is abandoned comes to pass a third of the items.
static bool is_wasteful(const ettin_bins *bins) {
    return bins->sparse_culls > SPARSE_CULLS_ALLOWED ||
           bins->abandoned_items > ABANDONED_ITEMS_ALLOWED + bins->item_count / 3;
}

ettin_status ettin_bins_begin(ettin_bins *bins, const ettin_scene *scene) {
    const uint32_t variants = ettin_variant(scene->styles.capacity, false);
    if (!bins->is_finished || variants > bins->variant_room || is_wasteful(bins) ||
        bins->coverage_revision != scene->root->coverage_revision)
        forget_all(bins);
    bins->scene = scene;
    bins->status = ETTIN_OK;
    bins->is_finished = false;
    bins->coverage_revision = scene->root->coverage_revision;
    if (variants > bins->variant_room) {
        ETTIN_TRY(add_closed_bins(bins, variants));
        bins->variant_room = variants;
    }
    if (bins->has_orphans) drop_orphans(bins);
    for (; bins->used_count; bins->used_count--) {
        const uint32_t bin = bins->used[bins->used_count - 1].bin;
        bins->bins[bin].next = bins->starts[bin];
    }
    return ETTIN_OK;
}

void ettin_bins_release(ettin_root *root, ettin_bins *bins) {
    void *arrays[] = {bins->bins,  bins->starts, bins->links, bins->items,  bins->draws,
                      bins->ranks, bins->order,  bins->used,  bins->sorting};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ettin_free(root, arrays[i]);
}

ettin_status ettin_refuse_overflow(const ettin_scene *scene) {
    return ettin_fail(scene->root, ETTIN_PLUGIN_FAULT,
                      "scene manager \"%s\" offered an entry twice, or one that was removed",
                      scene->index.choice.factory->metadata.type_name);
}

static bool is_transparent(const ettin_style_key *key, const ettin_material *material) {
    if (key->custom_type && key->custom_type->transparent) return true;
    return ettin_material_describe(material)->alpha_mode >= ETTIN_ALPHA_BLEND;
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
        (uint64_t)batch->submesh << 32 | (uint32_t)batch->lod << LEVEL_SHIFT | variant,
    }};
}

static ettin_status add_draws(ettin_bins *bins, uint32_t bin, uint32_t variant, uint32_t level) {
    ettin_root *root = bins->scene->root;
    const ettin_style_key *key = &bins->scene->styles.styles[ettin_variant_style(variant)].key;
    const uint32_t submeshes = ettin_style_submesh_count(key);
    const size_t needed = (size_t)bins->draw_count + submeshes;
    ETTIN_TRY(ETTIN_RESERVE(root, bins->draws, bins->draw_capacity, needed));
    ETTIN_TRY(ETTIN_RESERVE(root, bins->ranks, bins->rank_capacity, needed));
    ETTIN_TRY(ETTIN_RESERVE(root, bins->order, bins->order_capacity, needed));
    const ettin_split *split =
        !level && ettin_style_can_be_split(key) ? ettin_mesh_split_of(key->mesh) : NULL;
    bins->has_splits |= split != NULL;
    for (uint32_t submesh = 0; submesh < submeshes; submesh++) {
        const uint32_t draw = bins->draw_count++;
        bins->draws[draw] = (ettin_draw){make_batch(key, variant, submesh, level),
                                         ettin_style_audience(key), split};
        bins->ranks[draw] = rank_of(&bins->draws[draw].batch, variant);
        bins->order[bins->order_count++] = (ettin_draw_ref){bin, draw};
    }
    return ETTIN_OK;
}

static ettin_status add_levels(ettin_bins *bins, uint32_t variant) {
    const uint32_t first = bins->bin_count;
    const uint32_t count = bins->scene->styles.gradings[ettin_variant_style(variant)].coarser_count;
    ETTIN_TRY(add_closed_bins(bins, (size_t)first + count));
    for (uint32_t i = 0; i < count; i++) bins->links[first + i] = (i + 1) << LEVEL_SHIFT | variant;
    bins->links[variant] = first;
    return ETTIN_OK;
}

ettin_tag ettin_bins_at_level(ettin_bins *bins, ettin_tag tag, uint32_t level) {
    if (!bins->links[tag.style] && bins->status == ETTIN_OK)
        bins->status = add_levels(bins, tag.style);
    return (ettin_tag){tag.item, bins->links[tag.style] + level - 1};
}

// A full bin moves to the end with twice the room, so the ranges that it leaves behind add up to
// less than its own. Odd sizes spread the bins over the cache's sets.
static ettin_status make_room(ettin_bins *bins, uint32_t bin) {
    const uint32_t link = bin < bins->variant_room ? bin : bins->links[bin];
    const uint32_t variant = link & VARIANT_BITS, count = bins->bins[bin].end - bins->starts[bin];
    const uint32_t population = bins->scene->styles.styles[ettin_variant_style(variant)].population;
    if (count >= population) return ettin_refuse_overflow(bins->scene);

    const uint32_t room = 2 * count + (population < FIRST_ROOM ? population : FIRST_ROOM);
    const uint32_t start = bins->item_count;
    ETTIN_TRY(
        ETTIN_RESERVE(bins->scene->root, bins->items, bins->item_capacity, (size_t)start + room));
    if (!count) ETTIN_TRY(add_draws(bins, bin, variant, link >> LEVEL_SHIFT));
    memcpy(bins->items + start, bins->items + bins->starts[bin], count * sizeof *bins->items);
    bins->bins[bin] = (ettin_bin){start + count, start + room};
    bins->starts[bin] = start;
    bins->item_count += room;
    return ETTIN_OK;
}

// Returns how many went in before one found its bin full.
static uint32_t add_while_there_is_room(ettin_bin *restrict bins, uint32_t *restrict items,
                                        const ettin_tag *tags, uint32_t count) {
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        ettin_bin *bin = &bins[tags[i].style];
        if (__builtin_expect(bin->next == bin->end, 0)) return i;
        items[bin->next++] = tags[i].item;
    }
    return count;
}

void ettin_bins_add(ettin_bins *bins, const ettin_tag *tags, uint32_t count) {
    for (uint32_t done = 0; done < count && bins->status == ETTIN_OK;) {
        done += add_while_there_is_room(bins->bins, bins->items, tags + done, count - done);
        if (done < count) bins->status = make_room(bins, tags[done].style);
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
    for (uint32_t i = 0; i < count; i++) sorted[i].value = bins->draw_count - count + i;
    for (size_t word = 3; word--;) {
        for (uint32_t i = 0; i < count; i++)
            sorted[i].key = bins->ranks[sorted[i].value].words[word];
        sorted = ettin_sort(sorted, bins->sorting + (sorted == bins->sorting ? count : 0), count);
    }
    for (uint32_t i = 0; i < count; i++)
        sorted[i].key = bins->order[bins->order_count - (bins->draw_count - sorted[i].value)].bin;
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
    uint32_t old = bins->sorted_count, added = bins->order_count - old;
    ETTIN_TRY(
        ETTIN_RESERVE(bins->scene->root, bins->sorting, bins->sorting_capacity, 2 * (size_t)added));
    ettin_draw_ref *const order = bins->order;
    for (const ettin_keyed *fresh = sort_new_draws(bins, added); added--;) {
        const uint32_t place = count_before(bins, old, &bins->ranks[fresh[added].value]);
        memmove(order + place + added + 1, order + place, (old - place) * sizeof *order);
        order[place + added] = (ettin_draw_ref){(uint32_t)fresh[added].key, fresh[added].value};
        old = place;
    }
    bins->sorted_count = bins->order_count;
    return ETTIN_OK;
}

// Without branches, because which bins are empty cannot be foreseen.
static uint32_t list_used_draws(const ettin_bins *bins) {
    const ettin_bin *all = bins->bins;
    const uint32_t *starts = bins->starts;
    ettin_draw_ref *used = bins->used;
    uint32_t count = 0;
    for (const ettin_draw_ref *ref = bins->order, *end = ref + bins->order_count; ref < end;
         ref++) {
        used[count] = *ref;
        count += all[ref->bin].next != starts[ref->bin];
    }
    return count;
}

ettin_status ettin_bins_finish(ettin_bins *bins) {
    ETTIN_TRY(bins->status);
    if (bins->sorted_count < bins->order_count) ETTIN_TRY(merge_new_draws(bins));
    ETTIN_TRY(ETTIN_RESERVE(bins->scene->root, bins->used, bins->used_capacity, bins->order_count));
    if (bins->order_count) bins->used_count = list_used_draws(bins);
    bins->is_finished = true;

    const uint32_t idle = bins->draw_count - bins->used_count;
    const bool sparse =
        idle > IDLE_DRAWS_ALLOWED + (uint64_t)IDLE_DRAWS_FOR_EACH_USED * bins->used_count;
    bins->sparse_culls = sparse ? bins->sparse_culls + 1 : 0;
    return ETTIN_OK;
}
