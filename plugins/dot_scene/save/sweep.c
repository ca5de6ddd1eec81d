// Finds the assets that ettin wrote and that nothing needs any longer. In doubt, a file stays.
//
// A file is needed if its seal is anywhere in the text of a scene beside the one being saved, or in
// an asset that stays. Nothing is parsed, so even a damaged backup keeps what it names.
#include "save/assets.h"

#include <string.h>

typedef struct {
    import_job job; // its own, since a file that cannot be read ends the sweep but not the save
    const asset_folder *folder;
    import_table is_named; // a bool by seal, for each file that the new scene does not use
    uint32_t unnamed_count;
    import_table version_1_hashes;
    import_pool unneeded;
} sweep;

// Lets UTF-16 and binary files be searched as text.
static void drop_zeros(char *bytes, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < size; i++)
        if (bytes[i]) bytes[length++] = bytes[i];
    bytes[length] = 0;
}

static void note_seal(sweep *self, const char *digits) {
    hash_text seal = {""};
    memcpy(seal.text, digits, SEAL_DIGITS);
    const table_entry *entry = table_find(&self->is_named, seal.text);
    if (!entry || *(bool *)entry->value) return;
    *(bool *)entry->value = true;
    self->unnamed_count--;
}

static void note_seals_in(sweep *self, const char *path) {
    import_job *job = &self->job;
    ettin_bytes file;
    if (!job_ok(job) || !self->unnamed_count ||
        !job_check(job, ettin_file_read(job->root, path, IMPORT_MAX_FILE_BYTES, &file)))
        return;
    drop_zeros(file.data, file.size);
    size_t run = 0;
    for (const char *at = file.data; at == file.data || at[-1]; at++) {
        const bool is_digit = (*at >= '0' && *at <= '9') || (*at >= 'a' && *at <= 'f');
        if (!is_digit && run >= SEAL_DIGITS) note_seal(self, at - SEAL_DIGITS);
        run = is_digit ? run + 1 : 0;
    }
    ettin_free(job->root, file.data);
}

// A backup may have any name, so its contents are asked too.
static bool may_be_scene(const char *path) {
    char start[4096];
    drop_zeros(start, ettin_file_peek(path, start, sizeof start - 1));
    return strstr(path_file_name(path), ".scene") || strstr(start, "<scene");
}

static void read_scene_beside(sweep *self, const char *path) {
    import_job *job = &self->job;
    char *real = NULL;
    if (may_be_scene(path) && job_check(job, ettin_file_real_path(job->root, path, &real)) &&
        strcmp(real, self->folder->scene_path) != 0)
        note_seals_in(self, path);
    ettin_free(job->root, real);
}

static void read_scenes_beside(sweep *self) {
    import_job *job = &self->job;
    const char *scene = self->folder->scene_path;
    const char *beside = job_format(job, "%.*s", (int)(path_file_name(scene) - scene), scene);
    char **paths = NULL;
    if (!beside || !job_check(job, ettin_folder_list(job->root, beside, "*", &paths))) return;
    for (char **path = paths; *path && self->unnamed_count && job_ok(job); path++)
        read_scene_beside(self, *path);
    ettin_free(job->root, paths);
}

static bool is_used(const sweep *self, const char *path) {
    return table_find(&self->folder->used, path_file_name(path));
}

static void list_candidates(sweep *self) {
    import_job *job = &self->job;
    for (char **path = self->folder->listing; *path; path++) {
        const asset_label label = read_label(path_file_name(*path));
        if (!label.has_seal || is_used(self, *path)) continue;
        const hash_text seal = spell_hash(label.seal);
        if (!table_find(&self->is_named, seal.text))
            self->unnamed_count +=
                job_remember(job, &self->is_named, seal.text, job_allocate(job, 1, sizeof(bool)));
    }
}

static bool is_as_written(sweep *self, const char *path, const asset_label *label) {
    uint64_t hash = 0;
    if (!hash_asset(&self->job, path, label, &hash)) return false;
    if (is_seal_whole(label, hash)) return true;
    // Version 1 sealed a texture's contents alone, and the rest with what only its scene knows.
    if (label->kind == ASSET_TEXTURE) return hash == label->seal;
    const table_entry *due = table_find(&self->version_1_hashes, path_file_name(path));
    return due && *(const uint64_t *)due->value == hash;
}

static void condemn(sweep *self, char *path) {
    import_pool *list = &self->unneeded;
    if (JOB_RESERVE(&self->job, list->items, list->capacity, list->count + 1))
        list->items[list->count++] = path;
}

static void judge_assets(sweep *self, asset_kind kind) {
    for (char **path = self->folder->listing; *path && job_ok(&self->job); path++) {
        const asset_label label = read_label(path_file_name(*path));
        if (label.kind != kind || is_used(self, *path)) continue;
        if (label.has_seal &&
            !*(bool *)table_find(&self->is_named, spell_hash(label.seal).text)->value &&
            is_as_written(self, *path, &label))
            condemn(self, *path);
        else if (kind != ASSET_TEXTURE)
            note_seals_in(self, *path);
    }
}

// As ettin_files_write calls them. With the folder locked, one is what a crash has left.
static bool is_temporary(const char *file_name) {
    static const char start[] = "ettin-";
    if (strncmp(file_name, start, strlen(start)) != 0) return false;
    const char *stamp = file_name + strlen(start);
    return strspn(stamp, SEAL_ALPHABET) == SEAL_DIGITS &&
           strcmp(stamp + SEAL_DIGITS, "-save.tmp") == 0;
}

import_pool find_unneeded_assets(const asset_folder *folder) {
    import_job *save = folder->job;
    // A folder that is reached through a link may serve scenes anywhere.
    if (!job_ok(save) || !folder->listing || folder->is_link) return (import_pool){0};

    sweep self = {.job = {.root = save->root, .path = save->path}, .folder = folder};
    list_candidates(&self);
    if (self.unnamed_count) read_scenes_beside(&self);
    if (self.unnamed_count)
        read_version_1_hashes(&self.job, folder->scene_path, &self.version_1_hashes);
    for (asset_kind kind = 0; kind < ASSET_KINDS; kind++) judge_assets(&self, kind);
    for (char **path = folder->listing; *path; path++)
        if (is_temporary(path_file_name(*path))) condemn(&self, *path);

    table_release(save->root, &self.is_named);
    table_release(save->root, &self.version_1_hashes);
    const ettin_status status = job_end(&self.job);
    if (status == ETTIN_OK) return self.unneeded;
    if (status == ETTIN_OUT_OF_MEMORY) job_check(save, status);
    job_warn(save, "no old assets are removed, since a file that may need them cannot be read");
    self.unneeded.count = 0;
    return self.unneeded;
}
