// Walks each split entity's trees of parts, and chooses the branches that are cheapest to draw.
#include "view/parts.h"

#include "resource/split.h"
#include "scene/store/object_table.h"
#include "view/grading.h"

#include <string.h>

// What a draw is taken to cost, in triangles. More makes fewer draws, of more that is out of sight.
enum { DRAW_COST = 64 };

// Past this many in one cull, as in a heap of instances, the remaining entities are drawn whole.
enum { MOST_PARTS = 1 << 18 };

// An entity that spans less of the view's height is drawn whole, and so together with its like.
#define LEAST_SCREEN_SIZE 0.25

typedef struct {
    ettin_visible_parts *visible;
    ettin_root *root;
    const ettin_sieve *sieve;
    const ettin_mesh_part *parts;
    const ettin_transform *world;
    uint32_t item, draw;
} walk;

static void list(const walk *w, uint32_t part) {
    w->visible->entries[w->visible->count++] =
        (ettin_keyed){(uint64_t)w->draw << 32 | part, w->item};
}

// Lists what can be seen of a part that has passed the sieve, and returns the cost of drawing that.
static uint32_t visit(const walk *w, uint32_t number) {
    const ettin_mesh_part *part = &w->parts[number];
    ettin_box boxes[ETTIN_MOST_CHILD_PARTS];
    ettin_tag children[ETTIN_MOST_CHILD_PARTS], kept[ETTIN_MOST_CHILD_PARTS + 8];
    uint32_t count = 0;
    for (uint32_t child = number + 1; child < part->end; child = w->parts[child].end) {
        boxes[count] = ettin_transform_box(*w->world, w->parts[child].bounds);
        children[count++] = (ettin_tag){child};
    }
    const uint32_t first_entry = w->visible->count, whole_cost = part->triangle_count + DRAW_COST;
    if (count) {
        uint32_t cost = 0;
        count = ettin_sift(w->sieve, w->sieve->planes->mask, boxes, children, count, kept);
        for (uint32_t i = 0; i < count; i++) cost += visit(w, kept[i].item);
        if (cost < whole_cost) return cost;
    }
    w->visible->count = first_entry;
    list(w, number);
    return whole_cost;
}

static bool can_see_submesh(const walk *w, const ettin_scene *scene, uint32_t submesh) {
    const ettin_box box = ettin_object_measure_submesh(scene, w->item, submesh);
    ettin_tag kept[1 + 8];
    return ettin_sift(w->sieve, w->sieve->planes->mask, &box, &(ettin_tag){0}, 1, kept);
}

// A bin's draws are consecutive, one for each submesh. Blending depends on the order of triangles,
// so a transparent submesh stays whole.
static ettin_status list_parts(walk *w, const ettin_bins *bins, uint32_t first_draw) {
    ettin_visible_parts *visible = w->visible;
    const ettin_mesh *mesh = bins->draws[first_draw].batch.mesh;
    const ettin_split *split = bins->draws[first_draw].split;
    const uint32_t submeshes = ettin_mesh_describe(mesh)->submesh_count;
    const size_t most = (size_t)submeshes + ettin_mesh_describe(split->mesh)->submesh_count;
    ETTIN_TRY(
        ETTIN_RESERVE(w->root, visible->entries, visible->capacity, 2 * (visible->count + most)));
    ETTIN_TRY(ETTIN_RESERVE(w->root, visible->unlisted, visible->unlisted_capacity,
                            visible->unlisted_count + 1));

    bool is_listed = false;
    w->parts = split->parts;
    for (uint32_t submesh = 0; submesh < submeshes; submesh++) {
        w->draw = first_draw + submesh;
        if (!can_see_submesh(w, bins->scene, submesh)) continue;
        if (split->tops[submesh] && !bins->draws[w->draw].batch.transparent) {
            visit(w, split->tops[submesh]);
        } else {
            list(w, 0);
            is_listed |= !submesh;
        }
    }
    if (!is_listed) visible->unlisted[visible->unlisted_count++] = w->item;
    return ETTIN_OK;
}

static bool is_culled_in_parts(const ettin_scene *scene, uint32_t item,
                               const ettin_grader *grader) {
    const ettin_box box = ettin_object_measure(scene, item);
    return ettin_fits_index(&box) && ettin_screen_size(grader, &box) >= LEAST_SCREEN_SIZE;
}

ettin_status ettin_cull_parts(ettin_visible_parts *visible, ettin_bins *bins,
                              ettin_audience audience, const ettin_volume *volume,
                              const ettin_sieve *sieve) {
    const ettin_scene *scene = bins->scene;
    const ettin_grader grader = ettin_grader_make(&(ettin_camera_desc){0}, volume);
    walk w = {visible, scene->root, sieve};
    for (const ettin_draw_ref *used = bins->used; used < bins->used + bins->used_count; used++) {
        const ettin_draw *draw = &bins->draws[used->draw];
        if (!draw->split || draw->batch.submesh || !(draw->audience & audience)) continue;
        ettin_bin *bin = &bins->bins[used->bin];
        const uint32_t end = bin->next;
        for (uint32_t i = bin->next = bins->starts[used->bin]; i < end; i++) {
            w.item = bins->items[i];
            w.world = &scene->nodes.frames[scene->objects.records[w.item].node].world;
            if (visible->count < MOST_PARTS && is_culled_in_parts(scene, w.item, &grader))
                ETTIN_TRY(list_parts(&w, bins, used->draw));
            else
                bins->items[bin->next++] = w.item;
        }
    }
    if (!visible->count) return ETTIN_OK;
    const ettin_keyed *sorted =
        ettin_sort(visible->entries, visible->entries + visible->count, visible->count);
    memmove(visible->entries, sorted, visible->count * sizeof *sorted);
    return ETTIN_OK;
}

uint32_t ettin_first_visible_part(const ettin_visible_parts *visible, uint32_t draw) {
    uint32_t low = 0;
    for (uint32_t high = visible->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (visible->entries[middle].key >> 32 < draw)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
