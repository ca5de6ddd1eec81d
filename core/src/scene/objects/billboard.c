// Billboard sets, with bounds that follow edits at a cost that follows the edit.
#include "ettin/billboard.h"

#include "base/block.h"
#include "base/finite.h"
#include "cull/vec3d.h"
#include "resource/resources.h"
#include "scene/store/copying.h"
#include "scene/store/object_table.h"

enum { LEAF_SIZE = 16 };

// The radius is kept apart from the centres because a node's scale treats the two differently.
typedef struct {
    ettin_box centers;
    float squared_diagonal; // the greatest
} spread;

// One block. The spreads are a binary tree: 1 is its root, and the children of i are 2i and 2i + 1.
typedef struct {
    spread *spreads;
    ettin_billboard *billboards;
    uint32_t leaf_count; // a power of two
} storage;

typedef struct {
    ettin_detail detail;
    ettin_billboard_set_desc desc;
    storage store;
} billboard_set;

static spread merge_spreads(spread a, spread b) {
    const float diagonal =
        a.squared_diagonal > b.squared_diagonal ? a.squared_diagonal : b.squared_diagonal;
    return (spread){ettin_box_merge(a.centers, b.centers), diagonal};
}

static spread measure_leaf(const billboard_set *set, uint32_t leaf) {
    spread all = {ettin_box_empty(), 0};
    for (uint32_t i = leaf * LEAF_SIZE; i < (leaf + 1) * LEAF_SIZE && i < set->desc.count; i++) {
        const ettin_vec3 center = set->store.billboards[i].position;
        const ettin_vec2 size = set->store.billboards[i].size;
        all = merge_spreads(all, (spread){{center, center}, size.x * size.x + size.y * size.y});
    }
    return all;
}

static void refresh_spreads(billboard_set *set, uint32_t first, uint32_t end) {
    spread *spreads = set->store.spreads;
    const uint32_t leaves = set->store.leaf_count;
    uint32_t low = leaves + first / LEAF_SIZE, high = leaves + (end - 1) / LEAF_SIZE;
    for (uint32_t i = low; i <= high; i++) spreads[i] = measure_leaf(set, i - leaves);
    for (low /= 2, high /= 2; low; low /= 2, high /= 2)
        for (uint32_t i = low; i <= high; i++)
            spreads[i] = merge_spreads(spreads[2 * i], spreads[2 * i + 1]);
}

static ettin_box measure_set(const ettin_scene *scene, uint32_t item,
                             const ettin_transform *world) {
    const billboard_set *set = ettin_detail_of(scene, item);
    if (!set->desc.count) return ettin_box_empty();
    const spread *all = &set->store.spreads[1];
    const basis3d axes = basis3d_from(world);
    const double scale =
        fmax(vec3d_length(axes.x), fmax(vec3d_length(axes.y), vec3d_length(axes.z)));
    const double radius = scale == 0 ? 0 : 0.5 * scale * sqrtf(all->squared_diagonal);
    const vec3d margin = {radius, radius, radius};
    const ettin_box centers = ettin_transform_box(*world, all->centers);
    return (ettin_box){vec3d_round(vec3d_sub(vec3d_from(centers.min), margin)),
                       vec3d_round(vec3d_add(vec3d_from(centers.max), margin))};
}

static void destroy_set(ettin_scene *scene, ettin_detail *detail) {
    ettin_free(scene->root, ((billboard_set *)detail)->store.spreads);
    ettin_free(scene->root, detail);
}

static void pack_storage(ettin_block *block, storage *store) {
    store->spreads = ettin_block_take(block, store->leaf_count, 2 * sizeof *store->spreads);
    store->billboards =
        ettin_block_take(block, store->leaf_count, LEAF_SIZE * sizeof *store->billboards);
}

// Leaves the old storage for the caller to free.
static ettin_status enlarge(ettin_root *root, billboard_set *set, uint32_t count) {
    storage larger = {.leaf_count = 1};
    while (larger.leaf_count * LEAF_SIZE < count) larger.leaf_count *= 2;
    ettin_block block = {0};
    pack_storage(&block, &larger);
    ETTIN_TRY(ettin_block_open(root, &block));
    pack_storage(&block, &larger);
    if (set->desc.count)
        memcpy(larger.billboards, set->store.billboards, set->desc.count * sizeof(ettin_billboard));
    set->store = larger;
    set->desc.billboards = larger.billboards;
    return ETTIN_OK;
}

static ettin_status copy_set(const ettin_copying *copying, uint32_t item, ettin_node node,
                             ettin_object *copy) {
    ettin_root *root = copying->to->root;
    billboard_set *set = ettin_allocate(root, 1, sizeof *set);
    if (!set) return ETTIN_OUT_OF_MEMORY;
    *set = *(const billboard_set *)ettin_detail_of(copying->from, item);
    if (enlarge(root, set, set->desc.count) != ETTIN_OK) {
        ettin_free(root, set);
        return ETTIN_OUT_OF_MEMORY;
    }
    refresh_spreads(set, 0, set->store.leaf_count * LEAF_SIZE);
    return ettin_copying_make(copying, item, node, &set->detail, copy);
}

static const ettin_detail_class set_class = {measure_set, destroy_set, .copy = copy_set};

static ettin_status check_write(ettin_root *root, const billboard_set *set, uint32_t first,
                                const ettin_billboard *billboards, uint32_t count) {
    if (first > set->desc.count)
        return ettin_fail(root, ETTIN_INVALID,
                          "writing at %u would leave a gap in a set of %u billboards", first,
                          set->desc.count);
    if (count > ETTIN_MAX_BILLBOARDS - first)
        return ettin_fail(root, ETTIN_TOO_LARGE, "a set holds at most %u billboards",
                          ETTIN_MAX_BILLBOARDS);
    if (count && !billboards) return ettin_fail(root, ETTIN_INVALID, "the billboards are NULL");
    for (uint32_t i = 0; i < count; i++)
        if (!ettin_all_finite(&billboards[i], offsetof(ettin_billboard, literal)))
            return ettin_fail(root, ETTIN_INVALID, "a billboard has a value that is not finite");
    return ETTIN_OK;
}

// `billboards` may be the set's own.
static ettin_status write_billboards(ettin_root *root, billboard_set *set, uint32_t first,
                                     const ettin_billboard *billboards, uint32_t count) {
    ETTIN_TRY(check_write(root, set, first, billboards, count));
    if (!count) return ETTIN_OK;
    const storage old = set->store;
    const uint32_t end = first + count;
    const bool grows = end > old.leaf_count * LEAF_SIZE;
    if (grows) ETTIN_TRY(enlarge(root, set, end));

    ettin_billboard *written = set->store.billboards + first;
    memmove(written, billboards, count * sizeof *billboards);
    for (ettin_billboard *each = written; each < written + count; each++) {
        if (!each->literal) each->color = ettin_color_or_white(each->color);
        each->literal = true;
    }
    if (end > set->desc.count) set->desc.count = end;
    refresh_spreads(set, grows ? 0 : first, grows ? set->store.leaf_count * LEAF_SIZE : end);
    if (grows) ettin_free(root, old.spreads);
    return ETTIN_OK;
}

static ettin_status fill_set(ettin_root *root, billboard_set *set,
                             const ettin_billboard_set_desc *desc) {
    if (!desc) return ETTIN_OK;
    if (!ETTIN_IS_FINITE(desc->axis))
        return ettin_fail(root, ETTIN_INVALID, "a billboard set's axis is not finite");
    set->desc.material = desc->material;
    set->desc.axis = vec3d_round(vec3d_normalize(vec3d_from(desc->axis)));
    return write_billboards(root, set, 0, desc->billboards, desc->count);
}

ettin_object ettin_billboard_set_create(ettin_scene *scene, ettin_node node,
                                        const ettin_billboard_set_desc *desc) {
    ettin_object object = {0};
    if (ettin_check_edit(scene) != ETTIN_OK) return object;
    billboard_set *set = ettin_allocate(scene->root, 1, sizeof *set);
    if (!set) return object;
    set->detail.class = &set_class;
    ettin_style_key key = ettin_style_key_default(ETTIN_KIND_BILLBOARD_SET);
    key.material = desc ? desc->material : NULL;
    if (fill_set(scene->root, set, desc) != ETTIN_OK ||
        ettin_object_make(scene, node, &key, &set->detail, &object) != ETTIN_OK)
        destroy_set(scene, &set->detail);
    return object;
}

ettin_status ettin_billboard_set_write(ettin_scene *scene, ettin_object set, uint32_t first,
                                       const ettin_billboard *billboards, uint32_t count) {
    ETTIN_TRY(ettin_check_object_edit(scene, set, ETTIN_KIND_BILLBOARD_SET));
    ETTIN_TRY(
        write_billboards(scene->root, ettin_detail_of(scene, set.index), first, billboards, count));
    ettin_object_touch(scene, set.index);
    return ETTIN_OK;
}

ettin_status ettin_billboard_set_truncate(ettin_scene *scene, ettin_object set, uint32_t count) {
    ETTIN_TRY(ettin_check_object_edit(scene, set, ETTIN_KIND_BILLBOARD_SET));
    billboard_set *detail = ettin_detail_of(scene, set.index);
    const uint32_t old_count = detail->desc.count;
    if (count >= old_count) return ETTIN_OK;
    detail->desc.count = count;
    refresh_spreads(detail, count, old_count);
    ettin_object_touch(scene, set.index);
    return ETTIN_OK;
}

const ettin_billboard_set_desc *ettin_billboard_set_describe(const ettin_scene *scene,
                                                             ettin_object set) {
    if (ettin_check_object(scene, set, ETTIN_KIND_BILLBOARD_SET) != ETTIN_OK) return NULL;
    const billboard_set *detail = ettin_detail_of(scene, set.index);
    return &detail->desc;
}
