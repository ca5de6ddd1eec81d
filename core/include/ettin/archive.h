// Archives that paths pass through as if they were folders: "packs/Sinbad.zip/Sinbad.mesh".
//
// Whatever reads a file or lists a folder takes such a path, but for ettin_file_peek and the
// loading of plugins. Nothing is written into an archive, and one inside another is only a file.
#ifndef ETTIN_ARCHIVE_H
#define ETTIN_ARCHIVE_H

#include "ettin/file.h"

typedef struct {
    bool is_folder;
    uint64_t packed_size;
    ETTIN_SPARE(32);
} ettin_archive_entry;

// `archive` is the real path of a file on disk. `name` is inside it, with no step that is empty,
// "." or ".."; "" is its top. Each slot may run on any thread, and on several at once.
typedef struct {
    uint32_t size; // sizeof(ettin_archive_format)
    const char *name;
    void *user;
    // From the file's first 16 bytes, or all of a shorter one.
    bool (*recognises)(const void *start, size_t size);
    // False, and no failure, if there is no such entry or the archive cannot be read.
    bool (*find)(void *user, const char *archive, const char *name, ettin_archive_entry *entry);
    // The names of a folder's files and folders, each followed by a zero byte, in one block from
    // ettin_allocate.
    ettin_status (*list)(void *user, const char *archive, const char *name, ettin_bytes *names);
    // As ettin_file_read.
    ettin_status (*read)(void *user, const char *archive, const char *name, size_t limit,
                         ettin_bytes *bytes);
} ettin_archive_format;

ETTIN_API ettin_status ettin_root_add_archive_format(ettin_root *root,
                                                     const ettin_archive_format *format);

// [shared] The room that a file takes in its archive, by which an importer can judge how much it
// may unfold into. False if `path` is not that of a file in an archive.
ETTIN_API bool ettin_file_packed_size(ettin_root *root, const char *path, uint64_t *size);

#endif
