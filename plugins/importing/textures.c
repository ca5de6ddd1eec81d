// Textures as files give them.
#include "importing/textures.h"

#include "importing/locate.h"

static ettin_texture *decode(import_job *job, const void *bytes, size_t size,
                             const ettin_texture_desc *desc) {
    ettin_texture *texture = ettin_texture_decode(job->root, bytes, size, desc);
    if (!texture) {
        if (ettin_root_last_error(job->root).status == ETTIN_OUT_OF_MEMORY)
            job_check(job, ETTIN_OUT_OF_MEMORY);
        return NULL;
    }
    const ettin_texture_desc *made = ettin_texture_describe(texture);
    // Images compress far better than geometry does, so a pixel counts as one byte, not four.
    job_spend(job, (uint64_t)made->width * made->height);
    return job_hold_texture(job, texture);
}

static ettin_texture *decode_file(import_job *job, const char *name, ettin_texture_desc desc) {
    const char *path = job_locate(job, name);
    if (!path) {
        job_warn(job, "the texture \"%s\" is missing", name);
        return NULL;
    }
    if (!desc.name) desc.name = path;
    import_pool pool = {0};
    ettin_bytes file;
    ettin_texture *texture = NULL;
    if (job_read(job, &pool, path, IMPORT_MAX_FILE_BYTES, &file))
        texture = decode(job, file.data, file.size, &desc);
    pool_release(job, &pool);
    return texture;
}

// With no bytes, `name` is a file's.
static ettin_texture *cached(import_job *job, const char *name, const void *bytes, size_t size,
                             ettin_texture_desc desc) {
    job_spend_text(job, name);
    char *key = job_format(job, "%d%d%d%d%s\n%s", bytes != NULL, desc.wrap_u, desc.wrap_v,
                           desc.nearest, name, desc.name ? desc.name : "");
    if (!key) return NULL;
    const table_entry *known = table_find(&job->texture_cache, key);
    if (known) return known->value;
    ettin_texture *texture = bytes ? decode(job, bytes, size, &desc) : decode_file(job, name, desc);
    if (!job_ok(job)) return NULL;
    return job_check(job, table_put(job->root, &job->texture_cache, key, texture)) ? texture : NULL;
}

ettin_texture *import_texture_file(import_job *job, const char *name, ettin_texture_desc desc) {
    return cached(job, name, NULL, 0, desc);
}

ettin_texture *import_texture_bytes(import_job *job, const void *bytes, size_t size,
                                    ettin_texture_desc desc) {
    return cached(job, desc.name, bytes, size, desc);
}
