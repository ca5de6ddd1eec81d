// The slow path of an update: measuring objects one by one, and filing each in the index that suits
// it.
#include "base/finite.h"
#include "base/prefetch.h"
#include "scene/store/markers.h"
#include "scene/store/object_table.h"
#include "scene/store/occluders.h"
#include "scene/update/transform_kernel.h"
#include "scene/update/update.h"

ettin_status ettin_file_changes(ettin_scene *scene, const ettin_change_block *block) {
    scene->contents = ettin_box_merge(scene->contents, block->bounds);
    if (scene->styles.occluding_entities)
        ETTIN_TRY(ettin_file_occluding_entities(scene, block->tags, block->boxes, block->count));
    return ettin_index_update(scene->root, &scene->index, block->tags, block->boxes, block->count);
}

static void note_overflow(ettin_scene *scene, ettin_object_record *record, bool overflowed) {
    if (overflowed && !(record->flags & ETTIN_OBJECT_OVERFLOWED))
        ettin_log(scene->root, ETTIN_LOG_WARNING,
                  "the world transform of node %u \"%s\" has overflowed; its objects are left out "
                  "until it is finite again",
                  record->node, ettin_labels_name(&scene->nodes.labels, record->node));
    record->flags &= ~(uint32_t)ETTIN_OBJECT_OVERFLOWED;
    if (overflowed) record->flags |= ETTIN_OBJECT_OVERFLOWED;
}

// Mirrored objects are drawn with the other winding. That is in the tag, so the entry starts anew.
static void follow_mirroring(ettin_scene *scene, uint32_t item, const ettin_transform *world) {
    enum { SIDED = ETTIN_KIND_ENTITY | ETTIN_KIND_CUSTOM | ETTIN_KIND_OCCLUDER };
    if (!(ettin_style_of(scene, item)->kind & SIDED)) return;
    const ettin_detail *detail = ettin_detail_of(scene, item);
    const bool mirrored = detail && detail->class->is_mirrored
                              ? detail->class->is_mirrored(scene, item, world)
                              : ettin_transform_is_mirrored(*world);
    uint32_t *flags = &scene->objects.records[item].flags;
    if (mirrored == (bool)(*flags & ETTIN_OBJECT_MIRRORED)) return;
    ettin_object_unfile(scene, item);
    *flags ^= ETTIN_OBJECT_MIRRORED;
}

static ettin_status file_unbounded(ettin_scene *scene, ettin_tag tag, const ettin_box *box) {
    uint32_t *flags = &scene->objects.records[tag.item].flags;
    ETTIN_TRY(ettin_index_reserve(scene->root, &scene->unbounded, tag.item + 1));
    if (!(*flags & ETTIN_OBJECT_UNBOUNDED)) ettin_object_unfile(scene, tag.item);
    *flags |= ETTIN_OBJECT_UNBOUNDED;
    return ettin_index_update(scene->root, &scene->unbounded, &tag, box, 1);
}

// What belongs in the main index is left in `block`.
static ettin_status file_object(ettin_scene *scene, uint32_t item, ettin_change_block *block) {
    ettin_object_record *record = &scene->objects.records[item];
    const ettin_transform *world = &scene->nodes.frames[record->node].world;
    const bool finite = ETTIN_IS_FINITE(*world);
    note_overflow(scene, record, !finite);
    if (!record->node) return ETTIN_OK;
    if (ettin_is_marker(scene, item)) return ettin_index_place_marker(scene, &scene->index, item);
    if (finite) follow_mirroring(scene, item, world);
    if (ettin_style_of(scene, item)->kind == ETTIN_KIND_OCCLUDER)
        return ettin_file_occluder(scene, item);

    const ettin_tag tag = ettin_tag_of(scene, item);
    const ettin_box box = ettin_object_measure(scene, item);
    if (ettin_box_is_empty(box)) {
        ettin_object_unfile(scene, item);
        return ETTIN_OK;
    }
    if (!ettin_fits_index(&box)) return file_unbounded(scene, tag, &box);

    if (record->flags & ETTIN_OBJECT_UNBOUNDED) ettin_object_unfile(scene, item);
    ettin_object_promote(scene, item);
    block->tags[block->count] = tag;
    block->boxes[block->count++] = box;
    return ETTIN_OK;
}

// Details and occluders' models are blocks of their own, which no hardware prefetcher can foresee.
static inline __attribute__((always_inline)) void prefetch_after(const ettin_scene *scene,
                                                                 uint32_t done) {
    enum { AHEAD = 8 };
    if (done + 2 * AHEAD >= scene->objects.stale_count) return;
    __builtin_prefetch(ettin_detail_of(scene, scene->objects.stale[done + 2 * AHEAD]));
    const uint32_t item = scene->objects.stale[done + AHEAD];
    const ettin_occluder_detail *occluder = ettin_detail_of(scene, item);
    if (occluder && ettin_style_of(scene, item)->kind == ETTIN_KIND_OCCLUDER)
        prefetch_bytes(occluder->model, 128);
}

ettin_status ettin_file_stale_objects(ettin_scene *scene) {
    ettin_object_table *objects = &scene->objects;
    ettin_change_block block;
    for (uint32_t done = 0; done < objects->stale_count;) {
        for (block.count = 0; done < objects->stale_count && block.count < ETTIN_BLOCK_SIZE;
             done++) {
            prefetch_after(scene, done);
            ETTIN_TRY(file_object(scene, objects->stale[done], &block));
        }
        block.bounds = ettin_bucket_bounds(&(ettin_bucket){block.boxes, block.tags, block.count});
        ETTIN_TRY(ettin_file_changes(scene, &block));
    }
    while (objects->stale_count)
        objects->records[objects->stale[--objects->stale_count]].flags &=
            ~(uint32_t)ETTIN_OBJECT_STALE;
    return ETTIN_OK;
}
