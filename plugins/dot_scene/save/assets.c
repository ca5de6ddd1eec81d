// Adds files to the folder of assets, and writes only those that it lacks.
#include "save/assets.h"

#include <string.h>

// Files wait in memory to be written together, up to this size in all.
enum { BATCH_BYTES = 32 << 20 };

static const char *real_path(import_job *job, const char *path) {
    char *real = NULL;
    if (!job_ok(job) || !job_check(job, ettin_file_real_path(job->root, path, &real))) return NULL;
    const char *kept = job_format(job, "%s", real);
    ettin_free(job->root, real);
    return kept;
}

bool is_real_path(import_job *job, const char *path) {
    const char *real = real_path(job, path);
    return real && strcmp(real, path) == 0;
}

bool hash_asset(import_job *job, const char *path, const asset_label *label, uint64_t *body_hash) {
    ettin_bytes file = {0};
    const bool hashed = is_real_path(job, path) &&
                        job_check(job, ettin_file_read(job->root, path, SIZE_MAX, &file)) &&
                        hash_body(label, file, body_hash);
    ettin_free(job->root, file.data);
    return hashed;
}

static void lock_and_list(asset_folder *folder) {
    import_job *job = folder->job;
    if (!job_check(job, ettin_folder_lock(job->root, folder->path, &folder->lock)) ||
        !folder->lock ||
        !job_check(job, ettin_folder_list(job->root, folder->path, "*", &folder->listing)))
        return;
    for (char **path = folder->listing; *path && job_ok(job); path++) {
        const asset_label label = read_label(path_file_name(*path));
        if (!label.has_seal) continue;
        job_remember(job, &folder->listed, path_file_name(*path), *path);
        if (label.kind == ASSET_TEXTURE)
            job_remember(job, &folder->listed_by_stem, label.stem.text, *path);
    }
}

void assets_open(asset_folder *folder, import_job *job) {
    *folder = (asset_folder){.job = job, .scene_path = real_path(job, job->path)};
    if (!job_ok(job)) return;
    // A link may lead to a file with any name.
    const char *scene = folder->scene_path, *end = strrchr(scene, '.');
    if (!end || !same_word(end, ".scene")) end = scene + strlen(scene);
    const char *beside = job_format(job, "%.*s.assets", (int)(end - scene), scene);
    folder->path = real_path(job, beside);
    if (!job_ok(job)) return;
    folder->name = path_file_name(beside);
    folder->is_link = strcmp(folder->path, beside) != 0;
    lock_and_list(folder);
}

static void drop_unwritten(asset_folder *folder) {
    while (folder->unwritten_count)
        ettin_free(folder->job->root, (void *)folder->unwritten[--folder->unwritten_count].data);
    folder->unwritten_bytes = 0;
}

void assets_close(asset_folder *folder) {
    ettin_root *root = folder->job->root;
    drop_unwritten(folder);
    ettin_free(root, folder->unwritten);
    ettin_free(root, folder->listing);
    table_release(root, &folder->listed);
    table_release(root, &folder->listed_by_stem);
    table_release(root, &folder->used);
    table_release(root, &folder->copy_counts);
    ettin_folder_unlock(folder->lock);
}

void assets_flush(asset_folder *folder) {
    import_job *job = folder->job;
    if (job_ok(job) && folder->unwritten_count)
        job_check(job, ettin_files_write(job->root, folder->unwritten, folder->unwritten_count));
    drop_unwritten(folder);
}

asset_name assets_own_stem(asset_folder *folder, asset_name stem, const char *likeness) {
    import_job *job = folder->job;
    const char *key = job_ok(job) ? job_format(job, "%s/%s", stem.text, likeness) : NULL;
    const table_entry *seen = key ? table_find(&folder->copy_counts, key) : NULL;
    if (seen) {
        const char *number = job_format(job, "%u", ++*(uint32_t *)seen->value + 1);
        return number ? extend_name(stem, number) : stem;
    }
    uint32_t *count = job_allocate(job, 1, sizeof *count);
    if (count) job_check(job, table_put(job->root, &folder->copy_counts, key, count));
    return stem;
}

static const char *use(asset_folder *folder, const char *file_name) {
    import_job *job = folder->job;
    return job_remember(job, &folder->used, file_name, NULL) ? file_name : "";
}

static bool is_intact(asset_folder *folder, const char *path) {
    const asset_label label = read_label(path_file_name(path));
    uint64_t hash = 0;
    return hash_asset(folder->job, path, &label, &hash) && is_seal_whole(&label, hash);
}

const char *assets_reuse_texture(asset_folder *folder, asset_name stem) {
    const table_entry *entry = table_find(&folder->listed_by_stem, stem.text);
    if (!entry || !is_intact(folder, entry->value)) return NULL;
    return use(folder, path_file_name(entry->value));
}

static void queue_file(asset_folder *folder, const char *path, asset_kind kind, const char *name,
                       const byte_buffer *body) {
    import_job *job = folder->job;
    byte_buffer file = {.job = job};
    append_heading(&file, kind, name);
    if (!buffer_append(&file, body->data, body->size) ||
        !JOB_RESERVE(job, folder->unwritten, folder->unwritten_capacity,
                     folder->unwritten_count + 1)) {
        buffer_release(&file);
        return;
    }
    folder->unwritten[folder->unwritten_count++] =
        (ettin_file_contents){path, file.data, file.size};
    folder->unwritten_bytes += file.capacity;
    if (folder->unwritten_bytes > BATCH_BYTES) assets_flush(folder);
}

// NULL if the user has put something else under that name, such as an edited copy.
static const char *try_to_add(asset_folder *folder, asset_kind kind, asset_name stem,
                              const byte_buffer *body) {
    import_job *job = folder->job;
    const asset_name name = seal_name(stem, body->data, body->size);
    const char *path = job_format(job, "%s/%s%s", folder->path, name.text, asset_extensions[kind]);
    if (!path) return "";
    const char *file_name = path_file_name(path);
    if (table_find(&folder->used, file_name)) return file_name;
    if (table_find(&folder->listed, file_name))
        return is_intact(folder, path) ? use(folder, file_name) : NULL;
    if (!is_real_path(job, path)) return NULL;
    queue_file(folder, path, kind, name.text, body);
    return use(folder, file_name);
}

const char *assets_add(asset_folder *folder, asset_kind kind, asset_name stem, byte_buffer *body) {
    import_job *job = folder->job;
    if (job_ok(job) && !folder->lock &&
        job_check(job, ettin_folder_create(job->root, folder->path)))
        lock_and_list(folder);
    const char *file_name = job_ok(job) ? try_to_add(folder, kind, stem, body) : "";
    for (uint32_t turn = 1; !file_name; turn++) {
        const char *mark = job_format(job, "again%u", turn);
        file_name = mark ? try_to_add(folder, kind, extend_name(stem, mark), body) : "";
    }
    buffer_release(body);
    return file_name;
}
