// Textures: from pixels, or from an image, which is decoded once however many textures show it.
#include "resource/texture.h"

#include "ettin/file.h"
#include "ettin/table.h"
#include "resource/image.h"
#include "resource/lifetime.h"

#include <string.h>

// Below this, an image of one colour is not worth shrinking.
enum { LARGE_IMAGE_PIXELS = 256 * 256 };

// What the textures of one image share. It keeps the image's own bytes to know them again: with a
// hash alone, a stranger's file could choose the pixels of another.
typedef struct {
    atomic_uint holds;
    ettin_image image;
    bool shrunk;
    size_t size;
    char bytes[];
} picture;

struct ettin_texture {
    ettin_resource resource;
    ettin_texture_desc desc;
    picture *picture; // NULL unless it was decoded
    char name[];
};

static void release_picture(ettin_root *root, picture *shared) {
    if (!shared || atomic_fetch_sub(&shared->holds, 1) > 1) return;
    ettin_free(root, shared->image.pixels);
    ettin_free(root, shared);
}

static void release_pixels(ettin_resource *resource) {
    const ettin_texture *texture = (ettin_texture *)resource;
    if (!texture->picture) ettin_free(resource->root, (void *)texture->desc.pixels);
    release_picture(resource->root, texture->picture);
}

static const ettin_resource_class texture_class = {"texture", release_pixels};

static const char *name_of(const ettin_texture_desc *desc) { return desc->name ? desc->name : ""; }

static ettin_status check_texture(ettin_root *root, const ettin_texture_desc *desc) {
    ETTIN_TRY(ettin_resource_check_create(root));
    if (!desc) return ettin_fail(root, ETTIN_INVALID, "the texture's description is NULL");
    if (!desc->width || !desc->height)
        return ettin_fail(root, ETTIN_INVALID, "texture \"%s\" has no pixels", name_of(desc));
    if (desc->width > ETTIN_MAX_TEXTURE_SIDE || desc->height > ETTIN_MAX_TEXTURE_SIDE)
        return ettin_fail(root, ETTIN_TOO_LARGE, "texture \"%s\" is %u by %u; the limit is %d",
                          name_of(desc), desc->width, desc->height, ETTIN_MAX_TEXTURE_SIDE);
    if ((unsigned)desc->wrap_u > ETTIN_WRAP_MIRROR || (unsigned)desc->wrap_v > ETTIN_WRAP_MIRROR)
        return ettin_fail(root, ETTIN_INVALID, "texture \"%s\" has an unknown wrap mode",
                          name_of(desc));
    return ETTIN_OK;
}

// Takes over the hold on `shared`, or without that the pixels, unless it fails.
static ettin_texture *make_texture(ettin_root *root, const ettin_texture_desc *desc,
                                   picture *shared) {
    const size_t name_size = strlen(name_of(desc)) + 1;
    ettin_texture *texture = ettin_allocate(root, 1, sizeof *texture + name_size);
    if (!texture) return NULL;
    texture->desc = *desc;
    texture->desc.name = memcpy(texture->name, name_of(desc), name_size);
    texture->picture = shared;
    ettin_resource_add(root, &texture->resource, &texture_class);
    return texture;
}

ettin_texture *ettin_texture_create(ettin_root *root, const ettin_texture_desc *desc) {
    if (check_texture(root, desc) != ETTIN_OK) return NULL;
    if (!desc->pixels) return make_texture(root, desc, NULL);
    const size_t size = (size_t)desc->width * desc->height * 4;
    uint8_t *pixels = ettin_reallocate(root, NULL, size, 1);
    if (!pixels) return NULL;
    ettin_texture_desc copy = *desc;
    copy.pixels = memcpy(pixels, desc->pixels, size);
    ettin_texture *texture = make_texture(root, &copy, NULL);
    if (!texture) ettin_free(root, pixels);
    return texture;
}

typedef struct {
    const void *bytes;
    size_t size;
    uint64_t hash;
    ettin_texture_desc desc;
    bool takes_any_texture, may_shrink;
    picture *picture; // held, once it has been found or decoded
} request;

static bool is_sampled_alike(const ettin_texture_desc *a, const ettin_texture_desc *b) {
    return a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v && a->nearest == b->nearest &&
           strcmp(name_of(a), name_of(b)) == 0;
}

// Takes note of a texture's picture if it is the one wanted. True if the texture itself will do.
static bool consider(void *context, ettin_resource *resource) {
    request *wanted = context;
    const ettin_texture *texture = (ettin_texture *)resource;
    picture *shared = texture->picture;
    if (!wanted->picture && (wanted->may_shrink || !shared->shrunk) &&
        shared->size == wanted->size && memcmp(shared->bytes, wanted->bytes, wanted->size) == 0) {
        atomic_fetch_add(&shared->holds, 1);
        wanted->picture = shared;
    }
    return wanted->takes_any_texture && shared == wanted->picture &&
           is_sampled_alike(&texture->desc, &wanted->desc);
}

// Painting programs export every map at full size, even one that was never painted on.
static ettin_status shrink_if_flat(ettin_root *root, picture *shared) {
    const ettin_image full = shared->image;
    const size_t count = (size_t)full.width * full.height;
    if (count < LARGE_IMAGE_PIXELS || memcmp(full.pixels, full.pixels + 4, (count - 1) * 4) != 0)
        return ETTIN_OK;
    uint8_t *pixel = ettin_reallocate(root, full.pixels, 1, 4);
    if (!pixel) return ETTIN_OUT_OF_MEMORY;
    shared->image = (ettin_image){1, 1, pixel};
    shared->shrunk = true;
    return ETTIN_OK;
}

static ettin_status decode_picture(ettin_root *root, request *wanted) {
    ettin_image image;
    ETTIN_TRY(ettin_image_decode(root, wanted->desc.name, wanted->bytes, wanted->size, &image));
    picture *shared = wanted->picture = ettin_allocate(root, 1, sizeof *shared + wanted->size);
    if (!shared) {
        ettin_free(root, image.pixels);
        return ETTIN_OUT_OF_MEMORY;
    }
    atomic_init(&shared->holds, 1);
    shared->image = image;
    shared->size = wanted->size;
    memcpy(shared->bytes, wanted->bytes, wanted->size);
    return wanted->may_shrink ? shrink_if_flat(root, shared) : ETTIN_OK;
}

static ettin_texture *show_picture(ettin_root *root, request *wanted) {
    if (!wanted->picture && decode_picture(root, wanted) != ETTIN_OK) return NULL;
    wanted->desc.width = wanted->picture->image.width;
    wanted->desc.height = wanted->picture->image.height;
    wanted->desc.pixels = wanted->picture->image.pixels;
    if (check_texture(root, &wanted->desc) != ETTIN_OK) return NULL;
    ettin_texture *texture = make_texture(root, &wanted->desc, wanted->picture);
    if (!texture) return NULL;
    wanted->picture = NULL;
    if (ettin_resource_publish(&texture->resource, wanted->hash) == ETTIN_OK) return texture;
    ettin_resource_release(texture);
    return NULL;
}

static ettin_texture *obtain(ettin_root *root, request wanted, const ettin_texture_desc *desc) {
    if (desc) wanted.desc = *desc;
    ettin_image header;
    if (ettin_image_measure(root, wanted.desc.name, wanted.bytes, wanted.size, &header) != ETTIN_OK)
        return NULL;
    wanted.hash = ettin_hash_bytes(wanted.bytes, wanted.size);
    ettin_texture *texture =
        ettin_resource_look_up(root, &texture_class, wanted.hash, consider, &wanted);
    if (!texture) texture = show_picture(root, &wanted);
    release_picture(root, wanted.picture);
    return texture;
}

ettin_texture *ettin_texture_decode(ettin_root *root, const void *bytes, size_t size,
                                    const ettin_texture_desc *desc) {
    return obtain(root, (request){bytes, size}, desc);
}

ettin_texture *ettin_texture_share(ettin_root *root, const void *bytes, size_t size,
                                   const ettin_texture_desc *desc, bool may_shrink) {
    return obtain(root, (request){bytes, size, .takes_any_texture = true, .may_shrink = may_shrink},
                  desc);
}

ettin_texture *ettin_texture_load(ettin_root *root, const char *path,
                                  const ettin_texture_desc *desc) {
    ettin_bytes file = {0};
    if (ettin_file_read(root, path, ETTIN_MAX_IMAGE_FILE, &file) != ETTIN_OK) return NULL;
    ettin_texture_desc named = desc ? *desc : (ettin_texture_desc){0};
    if (!named.name) named.name = path;
    ettin_texture *texture = ettin_texture_decode(root, file.data, file.size, &named);
    ettin_free(root, file.data);
    return texture;
}

void ettin_texture_destroy(ettin_texture *texture) { ettin_resource_destroy(texture); }

const ettin_texture_desc *ettin_texture_describe(const ettin_texture *texture) {
    return texture ? &texture->desc : NULL;
}

ettin_resource_stamp ettin_texture_stamp(const ettin_texture *texture) {
    return ettin_resource_stamp_of(texture);
}
