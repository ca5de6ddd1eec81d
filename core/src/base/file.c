// Reading files on disk.
#include "base/file.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
            read(file, bytes->data + bytes->size, ettin_next_transfer(size - bytes->size));
        if (got == 0) break;
        if (got > 0) bytes->size += (size_t)got;
        if (got < 0 && errno != EINTR) return false;
    }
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
    whole.data[whole.size] = 0;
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

size_t ettin_file_peek(const char *path, void *start, size_t size) {
    if (!path || !start || ettin_system_kind_of(path) != ETTIN_PATH_FILE) return 0;
    const int file = ettin_system_open(path);
    if (file < 0) return 0;
    ettin_bytes bytes = {start, 0};
    read_all(file, &bytes, size);
    close(file);
    return bytes.size;
}
