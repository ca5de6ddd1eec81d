// Writing and removing files, so that a crash leaves each one either old or new.
#include "base/file.h"
#include "base/host.h"
#include "base/system.h"

#include <errno.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// As in Linux.
enum { MOST_LINKS = 40 };

static bool write_all(int file, const char *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t put = write(file, data + done, ettin_next_transfer(size - done));
        if (put > 0) done += (size_t)put;
        if (put < 0 && errno != EINTR) return false;
    }
    ettin_system_start_flush(file);
    return true;
}

static int create_unique(ettin_path *path, const char *folder, const char *suffix, int mode) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    unsigned long long stamp = (unsigned long long)now.tv_sec * 1000000000U + now.tv_nsec;
    int file = -1;
    do {
        ettin_path name;
        if (!ettin_path_format(&name, "ettin-%llx-%s", stamp++, suffix)) return -1;
        if (!ettin_path_join(path, folder, name.text)) return -1;
        file = ettin_system_create(path->text, mode);
    } while (file < 0 && errno == EEXIST);
    return file;
}

// Keeps errno, which says why the file is not wanted.
static void discard(const char *path) {
    const int cause = errno;
    ettin_system_remove(path);
    errno = cause;
}

bool ettin_file_write_unique(ettin_path *path, const char *folder, const char *suffix, int mode,
                             const void *data, size_t size) {
    const int file = create_unique(path, folder, suffix, mode);
    if (file < 0) return false;
    const bool written = write_all(file, data, size);
    if (!close(file) && written) return true;
    discard(path->text);
    return false;
}

// Unlike ettin_system_resolve, it follows a link to a file that is yet to be written.
static bool follow_links(ettin_path *end, const char *path) {
    if (!ettin_path_format(end, "%s", path)) return false;
    ettin_path target, folder;
    for (int links = 0; links <= MOST_LINKS; links++) {
        if (!ettin_system_read_link(&target, end->text)) return true;
        if (!ettin_path_folder_of(&folder, end->text) ||
            !ettin_path_join(end, folder.text, target.text))
            return false;
    }
    errno = ELOOP;
    return false;
}

static bool resolve_folder_of(ettin_path *resolved, const char *path) {
    ettin_path folder;
    return ettin_path_folder_of(&folder, path) &&
           ettin_system_resolve(resolved, folder.text[0] ? folder.text : ".");
}

static bool find_real_path(ettin_path *real, const char *path) {
    ettin_path end, folder;
    if (!follow_links(&end, path)) return false;
    return ettin_system_resolve(real, end.text) ||
           (resolve_folder_of(&folder, end.text) &&
            ettin_path_join(real, folder.text, ettin_path_file_name(end.text)));
}

ettin_status ettin_file_real_path(ettin_root *root, const char *path, char **real) {
    if (!root || !path || !real)
        return ettin_fail(root, ETTIN_INVALID, "the path to follow, or its result, is NULL");
    *real = NULL;
    ettin_path found;
    if (!find_real_path(&found, path)) return ettin_file_fail(root, "", "reach", path);
    *real = ettin_copy_text(root, found.text);
    return *real ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

// A file under its temporary name.
typedef struct {
    char *temporary; // NULL until it is written, and once it is renamed
    char *target;
} draft;

static ettin_status write_draft(ettin_root *root, const ettin_file_contents *file, draft *result) {
    if (!file->path || (!file->data && file->size))
        return ettin_fail(root, ETTIN_INVALID, "the path or the data to write is NULL");
    const ettin_path_kind kind = ettin_system_kind_of(file->path);
    if (kind != ETTIN_PATH_MISSING && kind != ETTIN_PATH_FILE)
        return ettin_fail(root, ETTIN_IO_ERROR, "%s is not a regular file", file->path);
    ettin_path target, folder, temporary;
    if (!follow_links(&target, file->path) || !ettin_path_folder_of(&folder, target.text) ||
        !ettin_file_write_unique(&temporary, folder.text, "save.tmp", 0666, file->data, file->size))
        return ettin_file_fail(root, "", "write", file->path);
    result->target = ettin_copy_text(root, target.text);
    result->temporary = result->target ? ettin_copy_text(root, temporary.text) : NULL;
    if (result->temporary) return ETTIN_OK;
    discard(temporary.text);
    return ETTIN_OUT_OF_MEMORY;
}

// So that nothing done next reaches the disk before the new names. Some file systems refuse, and
// the files are written all the same.
static void flush_folders(const draft *drafts, uint32_t count) {
    ettin_path folder, flushed = {""};
    for (uint32_t i = 0; i < count; i++) {
        ettin_path_folder_of(&folder, drafts[i].target);
        if (!i || strcmp(folder.text, flushed.text) != 0)
            ettin_system_flush(folder.text[0] ? folder.text : ".");
        ettin_path_format(&flushed, "%s", folder.text);
    }
}

// Each step is taken for all files before the next, since the first flush then does nearly all
// the waiting.
static ettin_status replace_files(ettin_root *root, const ettin_file_contents *files, draft *drafts,
                                  uint32_t count) {
    for (uint32_t i = 0; i < count; i++) ETTIN_TRY(write_draft(root, &files[i], &drafts[i]));
    for (uint32_t i = 0; i < count; i++)
        if (!ettin_system_flush(drafts[i].temporary))
            return ettin_file_fail(root, "", "write", files[i].path);
    for (uint32_t i = 0; i < count; i++) {
        if (!ettin_system_replace(drafts[i].temporary, drafts[i].target))
            return ettin_file_fail(root, "", "write", files[i].path);
        ettin_free(root, drafts[i].temporary);
        drafts[i].temporary = NULL;
    }
    flush_folders(drafts, count);
    return ETTIN_OK;
}

ettin_status ettin_files_write(ettin_root *root, const ettin_file_contents *files, uint32_t count) {
    if (!root || (!files && count))
        return ettin_fail(root, ETTIN_INVALID, "the files to write are NULL");
    draft *drafts = ettin_allocate(root, count, sizeof *drafts);
    if (!drafts) return ETTIN_OUT_OF_MEMORY;
    const ettin_status status = replace_files(root, files, drafts, count);
    for (uint32_t i = 0; i < count; i++) {
        if (drafts[i].temporary) ettin_system_remove(drafts[i].temporary);
        ettin_free(root, drafts[i].temporary);
        ettin_free(root, drafts[i].target);
    }
    ettin_free(root, drafts);
    return status;
}

ettin_status ettin_file_write(ettin_root *root, const char *path, const void *data, size_t size) {
    return ettin_files_write(root, &(ettin_file_contents){path, data, size}, 1);
}

ettin_status ettin_file_remove(ettin_root *root, const char *path) {
    if (!root || !path) return ettin_fail(root, ETTIN_INVALID, "the file to remove is NULL");
    if (ettin_system_remove(path) || errno == ENOENT) return ETTIN_OK;
    return ettin_file_fail(root, "", "remove", path);
}
