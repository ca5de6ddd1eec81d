// Markers: objects that are only data for a scene manager.
#include "base/block.h"
#include "scene/store/copying.h"
#include "scene/store/markers.h"

// Copies of a marker, in any scenes and on any threads, hold the same one until they are written
// to.
typedef struct {
    atomic_uint holders;
    max_align_t bytes[];
} payload;

typedef struct {
    ettin_marker_head head; // its type and links follow, in the same block
    payload *payload;
} marker_detail;

static payload *make_payload(ettin_root *root, const void *bytes, size_t size) {
    payload *made = ettin_reallocate(root, NULL, sizeof *made + size, 1);
    if (!made) return NULL;
    atomic_init(&made->holders, 1);
    if (size) memcpy(made->bytes, bytes, size);
    return made;
}

static void release_payload(ettin_root *root, payload *held) {
    if (atomic_fetch_sub(&held->holders, 1) == 1) ettin_free(root, held);
}

static void destroy(ettin_scene *scene, ettin_detail *detail) {
    release_payload(scene->root, ((marker_detail *)detail)->payload);
    ettin_free(scene->root, detail);
}

static ettin_status copy_marker(const ettin_copying *copying, uint32_t item, ettin_node node,
                                ettin_object *copy);

static const ettin_detail_class marker_class = {.destroy = destroy, .copy = copy_marker};

static marker_detail *pack(ettin_block *block, ettin_marker_desc desc, payload *bytes) {
    marker_detail *marker = ettin_block_take(block, 1, sizeof *marker);
    desc.type = ettin_block_copy_text(block, desc.type);
    desc.links = ETTIN_BLOCK_COPY(block, desc.links, desc.link_count);
    desc.bytes = bytes->bytes;
    if (marker) *marker = (marker_detail){{{&marker_class}, desc}, bytes};
    return marker;
}

// Takes over a hold on `bytes`, even if it fails.
static ettin_status make(ettin_scene *scene, ettin_node node, const ettin_marker_desc *desc,
                         payload *bytes, ettin_object *object) {
    ettin_block block = {0};
    pack(&block, *desc, bytes);
    if (ettin_block_open(scene->root, &block) != ETTIN_OK) {
        release_payload(scene->root, bytes);
        return ETTIN_OUT_OF_MEMORY;
    }
    ettin_detail *detail = &pack(&block, *desc, bytes)->head.detail;
    const ettin_style_key key = ettin_style_key_default(ETTIN_KIND_MARKER);
    const ettin_status status = ettin_object_make(scene, node, &key, detail, object);
    if (status != ETTIN_OK) destroy(scene, detail);
    return status;
}

static ettin_status check_desc(const ettin_scene *scene, const ettin_marker_desc *desc) {
    if (!desc || !desc->type || !*desc->type)
        return ettin_fail(scene->root, ETTIN_INVALID, "a marker needs a description with a type");
    if (desc->size > ETTIN_MAX_MARKER_SIZE || desc->link_count > ETTIN_MAX_MARKER_LINKS)
        return ettin_fail(scene->root, ETTIN_TOO_LARGE,
                          "a marker holds at most %u bytes and %u links", ETTIN_MAX_MARKER_SIZE,
                          ETTIN_MAX_MARKER_LINKS);
    if ((desc->size && !desc->bytes) || (desc->link_count && !desc->links))
        return ettin_fail(scene->root, ETTIN_INVALID,
                          "a marker's bytes or links are counted, but NULL");
    for (uint32_t i = 0; i < desc->link_count; i++)
        ETTIN_TRY(ettin_check_node_or_none(scene, desc->links[i]));
    return ETTIN_OK;
}

ettin_object ettin_marker_create(ettin_scene *scene, ettin_node node,
                                 const ettin_marker_desc *desc) {
    ettin_object object = {0};
    if (ettin_check_edit(scene) != ETTIN_OK || check_desc(scene, desc) != ETTIN_OK) return object;
    payload *bytes = make_payload(scene->root, desc->bytes, desc->size);
    if (bytes) make(scene, node, desc, bytes, &object);
    return object;
}

// Shares the bytes.
static ettin_status copy_marker(const ettin_copying *copying, uint32_t item, ettin_node node,
                                ettin_object *copy) {
    const marker_detail *original = ettin_detail_of(copying->from, item);
    atomic_fetch_add(&original->payload->holders, 1);
    ETTIN_TRY(make(copying->to, node, &original->head.desc, original->payload, copy));
    const ettin_marker_desc *desc = ettin_marker_describe(copying->to, *copy);
    ettin_node *links = (ettin_node *)desc->links;
    for (uint32_t i = 0; i < desc->link_count; i++) links[i] = ettin_copied_node(copying, links[i]);
    return ETTIN_OK;
}

ettin_status ettin_marker_write(ettin_scene *scene, ettin_object marker, size_t offset,
                                const void *bytes, size_t size) {
    ETTIN_TRY(ettin_check_object_edit(scene, marker, ETTIN_KIND_MARKER));
    marker_detail *self = ettin_detail_of(scene, marker.index);
    const size_t whole = self->head.desc.size;
    if (!bytes || offset > whole || size > whole - offset)
        return ettin_fail(scene->root, ETTIN_INVALID,
                          "the bytes to write are NULL, or reach past the marker's %zu", whole);
    payload *old = self->payload;
    const bool shared = atomic_load(&old->holders) > 1;
    payload *own = shared ? make_payload(scene->root, old->bytes, whole) : old;
    if (!own) return ETTIN_OUT_OF_MEMORY;
    memmove((char *)own->bytes + offset, bytes, size);
    if (shared) {
        ettin_marker_withdraw(scene, marker.index); // the manager may point into the old bytes
        self->payload = own;
        self->head.desc.bytes = own->bytes;
        release_payload(scene->root, old);
    }
    ettin_object_touch(scene, marker.index);
    return ETTIN_OK;
}

const ettin_marker_desc *ettin_marker_describe(const ettin_scene *scene, ettin_object marker) {
    if (ettin_check_object(scene, marker, ETTIN_KIND_MARKER) != ETTIN_OK) return NULL;
    return &((const ettin_marker_head *)ettin_detail_of(scene, marker.index))->desc;
}
