// Reading and writing whole files.
#include "base/file.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Windows counts a transfer in an int.
static unsigned next_transfer(size_t left) { return left < 1U << 30 ? (unsigned)left : 1U << 30; }

ettin_status ettin_file_fail(ettin_root *root, const char *origin, const char *verb,
                             const char *path) {
    const int cause = errno;
    ettin_status status = ETTIN_IO_ERROR;
    if (cause == ENOENT || cause == ENOTDIR) status = ETTIN_NOT_FOUND;
    if (cause == ENAMETOOLONG) status = ETTIN_TOO_LARGE;
    return ettin_fail(root, status, "%scannot %s %.700s: %s", origin, verb, path, strerror(cause));
}

// Stops early, without failing, if the file has shrunk.
static bool read_all(int file, ettin_bytes *bytes, size_t size) {
    while (bytes->size < size) {
        const ssize_t got =
            read(file, bytes->data + bytes->size, next_transfer(size - bytes->size));
        if (got == 0) break;
        if (got > 0) bytes->size += (size_t)got;
        if (got < 0 && errno != EINTR) return false;
    }
    bytes->data[bytes->size] = 0;
    return true;
}

static ettin_status read_open_file(ettin_root *root, const char *origin, const char *path, int file,
                                   size_t limit, ettin_bytes *bytes) {
    struct stat facts;
    if (fstat(file, &facts)) return ettin_file_fail(root, origin, "read", path);
    if (!S_ISREG(facts.st_mode))
        return ettin_fail(root, ETTIN_IO_ERROR, "%s%s is not a regular file", origin, path);
    if ((uint64_t)facts.st_size > limit)
        return ettin_fail(root, ETTIN_TOO_LARGE, "%s%s has %lld bytes; the limit is %zu", origin,
                          path, (long long)facts.st_size, limit);

    ettin_bytes whole = {ettin_reallocate(root, NULL, (size_t)facts.st_size + 1, 1), 0};
    if (!whole.data) return ETTIN_OUT_OF_MEMORY;
    if (!read_all(file, &whole, (size_t)facts.st_size)) {
        const ettin_status status = ettin_file_fail(root, origin, "read", path);
        ettin_free(root, whole.data);
        return status;
    }
    *bytes = whole;
    return ETTIN_OK;
}

ettin_status ettin_file_read_for(ettin_root *root, const char *origin, const char *path,
                                 size_t limit, ettin_bytes *bytes) {
    *bytes = (ettin_bytes){0};
    const int file = ettin_system_open(path);
    if (file < 0) return ettin_file_fail(root, origin, "open", path);
    const ettin_status status = read_open_file(root, origin, path, file, limit, bytes);
    close(file);
    return status;
}

ettin_status ettin_file_read(ettin_root *root, const char *path, size_t limit, ettin_bytes *bytes) {
    if (!root || !path || !bytes)
        return ettin_fail(root, ETTIN_INVALID, "the path to read, or its destination, is NULL");
    return ettin_file_read_for(root, "", path, limit, bytes);
}

static bool write_all(int file, const char *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t put = write(file, data + done, next_transfer(size - done));
        if (put > 0) done += (size_t)put;
        if (put < 0 && errno != EINTR) return false;
    }
    return ettin_system_flush(file);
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

static bool replace_file(const char *path, const void *data, size_t size) {
    ettin_path folder, temporary;
    if (!ettin_path_folder_of(&folder, path)) return false;
    if (!ettin_file_write_unique(&temporary, folder.text, "save.tmp", 0666, data, size))
        return false;
    if (ettin_system_replace(temporary.text, path)) return true;
    discard(temporary.text);
    return false;
}

ettin_status ettin_file_write(ettin_root *root, const char *path, const void *data, size_t size) {
    if (!root || !path || (!data && size))
        return ettin_fail(root, ETTIN_INVALID, "the path or the data to write is NULL");
    const ettin_path_kind kind = ettin_system_kind_of(path);
    if (kind != ETTIN_PATH_MISSING && kind != ETTIN_PATH_FILE)
        return ettin_fail(root, ETTIN_IO_ERROR, "%s is not a regular file", path);
    // Saving through a symbolic link changes the file that it names, and leaves the link.
    ettin_path target;
    const bool exists = kind == ETTIN_PATH_FILE && ettin_system_resolve(&target, path);
    if (replace_file(exists ? target.text : path, data, size)) return ETTIN_OK;
    return ettin_file_fail(root, "", "write", path);
}
