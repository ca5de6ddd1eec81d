// Textures as files give them.
#include "importing/textures.h"

#include "importing/locate.h"

#include <string.h>

// Images are compressed far more than anything else, so they have limits of their own: on the
// pixels that are decoded, which take time, and on memory. Each rises with every byte read.
#define FREE_PIXELS ((uint64_t)1 << 30)
#define FREE_MEMORY ((uint64_t)400 << 20)
enum { PIXELS_PER_BYTE = 128, MEMORY_PER_BYTE = 2048 };
// A decoder works in as much memory again as it hands back.
enum { KEPT_PIXEL_BYTES = 4, DECODING_PIXEL_BYTES = 8 };

// An encoded image. All the ways of sampling it share its pixels.
typedef struct {
    const void *bytes;
    size_t size;
    const char *path; // NULL if it is inside the file
    uint64_t pixels;
    bool decoded, damaged;
} image_source;

struct import_image {
    image_source *source;
    ettin_texture_desc desc;
    ettin_texture *texture; // NULL until it is decoded
};

typedef struct {
    ettin_material *material;
    import_image *maps[ETTIN_MAP_COUNT];
} mapped_material;

// The core has reported the image, and unless memory ran out the load goes on without it.
static void *leave_out(import_job *job) {
    if (ettin_root_last_error(job->root).status == ETTIN_OUT_OF_MEMORY)
        job_check(job, ETTIN_OUT_OF_MEMORY);
    return NULL;
}

static image_source *measure(import_job *job, const char *name, const void *bytes, size_t size) {
    ettin_image header;
    if (ettin_image_measure(job->root, name, bytes, size, &header) != ETTIN_OK)
        return leave_out(job);
    const uint64_t pixels = (uint64_t)header.width * header.height;
    job->image_pixels += pixels;
    image_source *source = job_allocate(job, 1, sizeof *source);
    if (source) *source = (image_source){.bytes = bytes, .size = size, .pixels = pixels};
    return source;
}

// The table's keys start with a letter for their kind. False if this one has no entry yet.
static bool recall(import_job *job, const char *key, void **value) {
    const table_entry *known = key ? table_find(&job->images, key) : NULL;
    *value = known ? known->value : NULL;
    return known || !key;
}

static void *remember(import_job *job, const char *key, void *value) {
    return job_ok(job) && job_check(job, table_put(job->root, &job->images, key, value)) ? value
                                                                                         : NULL;
}

static image_source *source_at(import_job *job, const char *path) {
    const char *key = job_format(job, "P%s", path);
    void *known = NULL;
    if (recall(job, key, &known)) return known;
    ettin_bytes file;
    const uint64_t read_before = job->bytes_read;
    if (!job_read(job, &job->memory, path, IMPORT_MAX_FILE_BYTES, &file)) return NULL;
    image_source *source = measure(job, path, file.data, file.size);
    if (source)
        source->path = path;
    else
        job->bytes_read = read_before; // or naming any large file would raise the limits
    return remember(job, key, source);
}

static image_source *source_named(import_job *job, const char *name) {
    const char *key = job_format(job, "N%s", name);
    void *known = NULL;
    if (recall(job, key, &known)) return known;
    const char *path = job_locate(job, "texture", name, ETTIN_USE_IMAGE);
    return remember(job, key, path ? source_at(job, path) : NULL);
}

static image_source *source_inside(import_job *job, const char *name, const void *bytes,
                                   size_t size) {
    const char *key = job_format(job, "B%p %zu", bytes, size);
    void *known = NULL;
    return recall(job, key, &known) ? known : remember(job, key, measure(job, name, bytes, size));
}

static import_image *sample(import_job *job, image_source *source, ettin_texture_desc desc) {
    import_image *image = source ? job_allocate(job, 1, sizeof *image) : NULL;
    if (!image) return NULL;
    if (!desc.name) desc.name = source->path;
    *image = (import_image){source, desc};
    return image;
}

// There is one image for each way of sampling it. With no bytes, `name` is a file's.
static import_image *find_image(import_job *job, const char *name, const void *bytes, size_t size,
                                ettin_texture_desc desc) {
    job_spend_text(job, name);
    const char *key = job_format(job, "I%d%d%d%d%s\n%s", bytes != NULL, desc.wrap_u, desc.wrap_v,
                                 desc.nearest, name, desc.name ? desc.name : "");
    void *known = NULL;
    if (recall(job, key, &known)) return known;
    image_source *source = bytes ? source_inside(job, name, bytes, size) : source_named(job, name);
    return remember(job, key, sample(job, source, desc));
}

import_image *import_image_file(import_job *job, const char *name, ettin_texture_desc desc) {
    return find_image(job, name, NULL, 0, desc);
}

import_image *import_image_bytes(import_job *job, const void *bytes, size_t size,
                                 ettin_texture_desc desc) {
    return find_image(job, desc.name, bytes, size, desc);
}

ettin_material *import_material(import_job *job, const ettin_material_desc *desc,
                                import_image *const maps[ETTIN_MAP_COUNT]) {
    mapped_material *mapped = pool_allocate(job, &job->mapped_materials, 1, sizeof *mapped);
    if (!mapped) return NULL;
    memcpy(mapped->maps, maps, sizeof mapped->maps);
    return mapped->material = job_create_material(job, desc);
}

static bool has_room_to_decode(import_job *job, const char *name, uint64_t pixels) {
    const uint64_t limit = FREE_MEMORY + job->bytes_read * MEMORY_PER_BYTE;
    if (job->bytes_spent + job->image_bytes + pixels * DECODING_PIXEL_BYTES <= limit) return true;
    return job_fail(job, ETTIN_TOO_LARGE,
                    "with the image %s it unfolds into more than %llu MiB, which is the limit for "
                    "a file of its size",
                    name, (unsigned long long)limit >> 20);
}

bool import_spend_pixels(import_job *job, const char *name, uint64_t pixels) {
    if (!has_room_to_decode(job, name, pixels)) return false;
    job->image_bytes += pixels * KEPT_PIXEL_BYTES;
    return job_ok(job);
}

static ettin_texture *decode(import_job *job, const import_image *image) {
    image_source *source = image->source;
    if (source->damaged ||
        (!source->decoded && !has_room_to_decode(job, image->desc.name, source->pixels)))
        return NULL;
    ettin_texture *texture = ettin_import_texture(job->import, source->bytes, source->size,
                                                  &image->desc, !job->keeps_flat_images);
    source->damaged = !texture;
    if (!texture) return leave_out(job);
    const ettin_texture_desc *kept = ettin_texture_describe(texture);
    if (!source->decoded)
        job->image_bytes += (uint64_t)kept->width * kept->height * KEPT_PIXEL_BYTES + source->size;
    source->decoded = true;
    return texture;
}

ettin_texture *import_image_texture(import_job *job, import_image *image) {
    if (image && !image->texture && job_ok(job)) image->texture = decode(job, image);
    return image ? image->texture : NULL;
}

static void give_maps(import_job *job, const mapped_material *mapped) {
    ettin_material_desc desc = *ettin_material_describe(mapped->material);
    for (ettin_map map = 0; job_ok(job) && map < ETTIN_MAP_COUNT; map++) {
        if (mapped->maps[map])
            ettin_material_set_map(&desc, map, import_image_texture(job, mapped->maps[map]));
    }
    if (job_ok(job)) job_check(job, ettin_material_edit(mapped->material, &desc));
}

bool import_decode_images(import_job *job, float from) {
    const uint64_t limit = FREE_PIXELS + job->bytes_read * PIXELS_PER_BYTE;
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
