// Textures as files give them.
#include "importing/textures.h"

#include "importing/locate.h"

#include <string.h>

// Below this, an image of one colour is not worth shrinking.
enum { LARGE_IMAGE_PIXELS = 256 * 256 };

struct import_image {
    const void *bytes;
    size_t size;
    ettin_texture_desc desc;
    bool decoded;
    ettin_texture *texture; // NULL if decoding failed
};

typedef struct {
    ettin_material *material;
    import_image *maps[MAP_COUNT];
} mapped_material;

// The core has reported the image, and unless memory ran out the load goes on without it.
static void *leave_out(import_job *job) {
    if (ettin_root_last_error(job->root).status == ETTIN_OUT_OF_MEMORY)
        job_check(job, ETTIN_OUT_OF_MEMORY);
    return NULL;
}

static import_image *measure(import_job *job, const void *bytes, size_t size,
                             ettin_texture_desc desc) {
    ettin_image header;
    if (ettin_image_measure(job->root, desc.name, bytes, size, &header) != ETTIN_OK)
        return leave_out(job);
    job->image_pixels += (uint64_t)header.width * header.height;
    import_image *image = job_allocate(job, 1, sizeof *image);
    if (image) *image = (import_image){.bytes = bytes, .size = size, .desc = desc};
    return image;
}

static import_image *measure_file(import_job *job, const char *name, ettin_texture_desc desc) {
    const char *path = job_locate(job, name);
    if (!path) {
        job_warn(job, "the texture \"%s\" is missing", name);
        return NULL;
    }
    if (!desc.name) desc.name = path;
    ettin_bytes file;
    if (!job_read(job, &job->memory, path, IMPORT_MAX_FILE_BYTES, &file)) return NULL;
    return measure(job, file.data, file.size, desc);
}

// There is one image for each way of sampling it. With no bytes, `name` is a file's.
static import_image *find_image(import_job *job, const char *name, const void *bytes, size_t size,
                                ettin_texture_desc desc) {
    job_spend_text(job, name);
    char *key = job_format(job, "%d%d%d%d%s\n%s", bytes != NULL, desc.wrap_u, desc.wrap_v,
                           desc.nearest, name, desc.name ? desc.name : "");
    if (!key) return NULL;
    const table_entry *known = table_find(&job->images, key);
    if (known) return known->value;
    import_image *image = bytes ? measure(job, bytes, size, desc) : measure_file(job, name, desc);
    if (!job_ok(job)) return NULL;
    return job_check(job, table_put(job->root, &job->images, key, image)) ? image : NULL;
}

import_image *import_image_file(import_job *job, const char *name, ettin_texture_desc desc) {
    return find_image(job, name, NULL, 0, desc);
}

import_image *import_image_bytes(import_job *job, const void *bytes, size_t size,
                                 ettin_texture_desc desc) {
    return find_image(job, desc.name, bytes, size, desc);
}

ettin_texture **material_map(ettin_material_desc *desc, import_map map) {
    ettin_texture **const maps[] = {[MAP_BASE_COLOR] = &desc->base_color_map,
                                    [MAP_EMISSIVE] = &desc->emissive_map,
                                    [MAP_METALLIC_ROUGHNESS] = &desc->metallic_roughness_map};
    return maps[map];
}

ettin_material *import_material(import_job *job, const ettin_material_desc *desc,
                                import_image *const maps[MAP_COUNT]) {
    mapped_material *mapped = pool_allocate(job, &job->mapped_materials, 1, sizeof *mapped);
    if (!mapped) return NULL;
    memcpy(mapped->maps, maps, sizeof mapped->maps);
    return mapped->material = job_create_material(job, desc);
}

// Painting programs export every map at full size, even one that was never painted on.
static ettin_texture *shrink_if_flat(ettin_root *root, ettin_texture *texture) {
    ettin_texture_desc desc = *ettin_texture_describe(texture);
    const size_t pixels = (size_t)desc.width * desc.height;
    if (pixels < LARGE_IMAGE_PIXELS || memcmp(desc.pixels, desc.pixels + 4, (pixels - 1) * 4) != 0)
        return texture;
    desc.width = desc.height = 1;
    ettin_texture *shrunk = ettin_texture_create(root, &desc);
    ettin_texture_destroy(texture);
    return shrunk;
}

static ettin_texture *decode(import_job *job, const import_image *image) {
    ettin_texture *texture =
        ettin_texture_decode(job->root, image->bytes, image->size, &image->desc);
    return texture ? job_hold_texture(job, shrink_if_flat(job->root, texture)) : leave_out(job);
}

static void give_maps(import_job *job, const mapped_material *mapped) {
    ettin_material_desc desc = *ettin_material_describe(mapped->material);
    for (import_map map = 0; job_ok(job) && map < MAP_COUNT; map++) {
        import_image *image = mapped->maps[map];
        if (!image) continue;
        if (!image->decoded) image->texture = decode(job, image);
        image->decoded = true;
        *material_map(&desc, map) = image->texture;
    }
    if (job_ok(job)) job_check(job, ettin_material_edit(mapped->material, &desc));
}

bool import_decode_images(import_job *job, float from) {
    const uint64_t limit = IMPORT_FREE_PIXELS + job->bytes_read * IMPORT_GROWTH;
    if (job->image_pixels > limit)
        return job_fail(job, ETTIN_TOO_LARGE,
                        "its images have %llu million pixels; the limit for a file of its size is "
                        "%llu million",
                        (unsigned long long)job->image_pixels / 1000000,
                        (unsigned long long)limit / 1000000);
    const import_pool *materials = &job->mapped_materials;
    for (uint32_t i = 0; i < materials->count && job_progress(job, from, 1, i, materials->count);
         i++)
        give_maps(job, materials->items[i]);
    return job_ok(job);
}
