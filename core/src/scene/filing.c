// The slow path of an update, and of a rebuild: measuring objects one by one, and filing each in
// the index that suits it.
#include "base/finite.h"
#include "scene/objects.h"
#include "scene/occluder.h"
#include "scene/skin.h"
#include "scene/transform_kernel.h"
#include "scene/update.h"

#include <math.h>

ettin_box ettin_object_true_bounds(const ettin_scene *scene, uint32_t item) {
    const uint32_t node = scene->objects.records[item].node;
    const ettin_transform *world = &scene->nodes.frames[node].world;
    if (!node || !ETTIN_IS_FINITE(*world)) return ettin_box_empty();

    const ettin_detail *detail = ettin_detail_of(scene, item);
    const ettin_mesh *mesh = ettin_style_of(scene, item)->mesh;
    if (detail && detail->class->measure) return detail->class->measure(scene, item, world);
    return mesh ? ettin_transform_box(*world, *ettin_mesh_describe(mesh)->bounds)
                : ettin_box_empty();
}

// In doubt an object is visible, so a side that came out as NaN goes to `otherwise`.
static float limit(float value, float otherwise) {
    if (fabsf(value) <= ETTIN_UNBOUNDED) return value;
    return isnan(value) ? otherwise : copysignf(ETTIN_UNBOUNDED, value);
}

static ettin_vec3 limit_corner(ettin_vec3 v, float otherwise) {
    return (ettin_vec3){limit(v.x, otherwise), limit(v.y, otherwise), limit(v.z, otherwise)};
}

ettin_box ettin_object_measure(const ettin_scene *scene, uint32_t item) {
    const ettin_box box = ettin_object_true_bounds(scene, item);
    return (ettin_box){limit_corner(box.min, -ETTIN_UNBOUNDED),
                       limit_corner(box.max, ETTIN_UNBOUNDED)};
}

static bool fits_index(const ettin_box *b) {
    return b->min.x >= -ETTIN_INDEX_LIMIT && b->min.y >= -ETTIN_INDEX_LIMIT &&
           b->min.z >= -ETTIN_INDEX_LIMIT && b->max.x <= ETTIN_INDEX_LIMIT &&
           b->max.y <= ETTIN_INDEX_LIMIT && b->max.z <= ETTIN_INDEX_LIMIT;
}

ettin_status ettin_file_changes(ettin_scene *scene, const ettin_change_block *block) {
    scene->contents = ettin_box_merge(scene->contents, block->bounds);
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

// Mirrored objects are drawn with the other winding, so they have a style of their own.
static ettin_status follow_mirroring(ettin_scene *scene, uint32_t item,
                                     const ettin_transform *world) {
    const ettin_style_key *now = ettin_style_of(scene, item);
    if (!(now->kind & (ETTIN_KIND_ENTITY | ETTIN_KIND_CUSTOM))) return ETTIN_OK;
    const bool mirrored = now->skinned ? ettin_skin_is_mirrored(scene, item, world)
                                       : ettin_transform_is_mirrored(*world);
    if (now->mirrored == mirrored) return ETTIN_OK;
    ettin_style_key key = *now;
    key.mirrored = mirrored;
    return ettin_object_restyle(scene, item, &key);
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
    if (record->body) ettin_object_place_body(scene, item, record->node && finite ? world : NULL);
    if (!record->node) return ETTIN_OK;
    if (finite) ETTIN_TRY(follow_mirroring(scene, item, world));

    const ettin_tag tag = {item, record->style};
    const ettin_box box = ettin_object_measure(scene, item);
    if (ettin_box_is_empty(box)) {
        ettin_object_unfile(scene, item);
        return ETTIN_OK;
    }
    if (!fits_index(&box)) return file_unbounded(scene, tag, &box);

    if (record->flags & ETTIN_OBJECT_UNBOUNDED) ettin_object_unfile(scene, item);
    ettin_object_promote(scene, item);
    block->tags[block->count] = tag;
    block->boxes[block->count++] = box;
    return ETTIN_OK;
}

ettin_status ettin_file_stale_objects(ettin_scene *scene) {
    ettin_object_table *objects = &scene->objects;
    ettin_change_block block;
    for (uint32_t done = 0; done < objects->stale_count;) {
        for (block.count = 0; done < objects->stale_count && block.count < ETTIN_BLOCK_SIZE; done++)
            ETTIN_TRY(file_object(scene, objects->stale[done], &block));
        block.bounds = ettin_bucket_bounds(&(ettin_bucket){block.boxes, block.tags, block.count});
        ETTIN_TRY(ettin_file_changes(scene, &block));
    }
    while (objects->stale_count)
        objects->records[objects->stale[--objects->stale_count]].flags &=
            ~(uint32_t)ETTIN_OBJECT_STALE;
    return ETTIN_OK;
}

static ettin_status fill_index(ettin_scene *scene, ettin_index *index) {
    ETTIN_TRY(ettin_index_reserve(scene->root, index, scene->objects.count));
    ettin_change_block block;
    for (uint32_t item = 1; item < scene->objects.count;) {
        for (block.count = 0; item < scene->objects.count && block.count < ETTIN_BLOCK_SIZE;
             item++) {
            const ettin_box box = ettin_object_measure(scene, item);
            if (ettin_box_is_empty(box) || !fits_index(&box)) continue;
            block.tags[block.count] = (ettin_tag){item, scene->objects.records[item].style};
            block.boxes[block.count++] = box;
        }
        ETTIN_TRY(ettin_index_update(scene->root, index, block.tags, block.boxes, block.count));
    }
    return ETTIN_OK;
}

// A manager that fails its updates must not stand in the way of its own replacement. The scene
// settles without it, and all is left to be filed again, by whichever manager comes out of the
// swap.
static ettin_status update_despite_manager(ettin_scene *scene) {
    ettin_status status = ettin_scene_update(scene);
    if (status == ETTIN_OK || status == ETTIN_OUT_OF_MEMORY) return status;
    scene->index.is_bypassed = true;
    status = ettin_scene_update(scene);
    scene->index.is_bypassed = false;
    for (uint32_t item = 1; item < scene->objects.count; item++) ettin_object_touch(scene, item);
    return status;
}

ettin_status ettin_scene_build_index(ettin_scene *scene, const ettin_manager_choice *choice,
                                     ettin_index *index) {
    *index = (ettin_index){0};
    ETTIN_TRY(update_despite_manager(scene));
    ETTIN_TRY(ettin_index_create(scene->root, scene->name, choice, index));
    const ettin_status status = fill_index(scene, index);
    if (status != ETTIN_OK) ettin_index_destroy(scene->root, index);
    return status;
}

void ettin_scene_adopt_index(ettin_scene *scene, const ettin_index *index) {
    ettin_index_destroy(scene->root, &scene->index);
    scene->index = *index;
    scene->index_serial++;
}
