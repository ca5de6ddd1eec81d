// Archive_Zip: zip archives, through libzip.
#include "catalogue.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// A search asks every resource folder in turn, so all of their catalogues are kept. Only the
// archives that were used last stay open.
enum { MOST_CATALOGUES = 2 * ETTIN_MAX_RESOURCE_FOLDERS, MOST_OPEN = 16 };

// What tells that a file has been changed or replaced.
typedef struct {
    uint64_t size, identity, seconds, nanoseconds;
} file_revision;

typedef struct known_archive {
    struct known_archive *next;
    file_revision revision;
    zip_catalogue catalogue;
    zip_t *zip;
    char path[];
} known_archive;

typedef struct {
    ettin_archive_format format;
    ettin_root *root;
    pthread_mutex_t lock; // libzip's handles are for one thread at a time
    known_archive *first; // the last that was used
} zip_shelf;

// One call. Its failure is reported once the lock is released, as the log may read files too.
typedef struct {
    zip_shelf *shelf;
    const char *path, *name;
    ettin_status status;
    char cause[256];
} zip_visit;

static bool fail(zip_visit *visit, ettin_status status, const char *cause) {
    visit->status = status;
    snprintf(visit->cause, sizeof visit->cause, "%s", cause);
    return false;
}

static bool fail_as(zip_visit *visit, zip_error_t *error) {
    const int code = zip_error_code_zip(error);
    if (code == ZIP_ER_NOZIP) return fail(visit, ETTIN_BAD_FILE, "the archive is cut short");
    const bool unsupported =
        code == ZIP_ER_COMPNOTSUPP || code == ZIP_ER_ENCRNOTSUPP || code == ZIP_ER_NOPASSWD;
    return fail(visit,
                code == ZIP_ER_MEMORY ? ETTIN_OUT_OF_MEMORY
                : unsupported         ? ETTIN_UNSUPPORTED
                                      : ETTIN_BAD_FILE,
                zip_error_strerror(error));
}

static file_revision revision_of(const char *path) {
    struct stat facts;
    if (stat(path, &facts)) return (file_revision){.size = UINT64_MAX};
    file_revision revision = {(uint64_t)facts.st_size, facts.st_ino, (uint64_t)facts.st_mtime};
#ifdef __linux__
    revision.nanoseconds = (uint64_t)facts.st_mtim.tv_nsec;
#endif
    return revision;
}

static bool open_zip(zip_visit *visit, known_archive *archive) {
    int code = 0;
    if (!archive->zip) archive->zip = zip_open(archive->path, ZIP_RDONLY, &code);
    if (archive->zip) return true;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    fail_as(visit, &error);
    zip_error_fini(&error);
    return false;
}

static void close_zip(known_archive *archive) {
    if (archive->zip) zip_discard(archive->zip);
    archive->zip = NULL;
}

static void forget(zip_shelf *shelf, known_archive **link) {
    known_archive *archive = *link;
    *link = archive->next;
    close_zip(archive);
    ettin_free(shelf->root, archive->catalogue.entries);
    ettin_free(shelf->root, archive);
}

static bool add_archive(zip_visit *visit, file_revision revision) {
    zip_shelf *shelf = visit->shelf;
    const size_t path_size = strlen(visit->path) + 1;
    known_archive *archive = ettin_allocate(shelf->root, 1, sizeof *archive + path_size);
    if (!archive) return fail(visit, ETTIN_OUT_OF_MEMORY, "out of memory");
    *archive = (known_archive){shelf->first, revision};
    memcpy(archive->path, visit->path, path_size);
    shelf->first = archive;
    if (open_zip(visit, archive)) {
        const ettin_status status =
            catalogue_read(shelf->root, archive->zip, revision.size, &archive->catalogue);
        if (status == ETTIN_OK) return true;
        fail(visit, status,
             status == ETTIN_BAD_FILE ? "the archive's entries overlap" : "out of memory");
    }
    forget(shelf, &shelf->first);
    return false;
}

// Takes the lock. NULL if the archive cannot be read.
static known_archive *begin_visit(zip_visit *visit) {
    zip_shelf *shelf = visit->shelf;
    const file_revision revision = revision_of(visit->path);
    pthread_mutex_lock(&shelf->lock);
    known_archive **link = &shelf->first;
    for (int place = 1; *link && strcmp((*link)->path, visit->path) != 0; place++) {
        if (place >= MOST_OPEN) close_zip(*link);
        if (place >= MOST_CATALOGUES)
            forget(shelf, link);
        else
            link = &(*link)->next;
    }
    known_archive *archive = *link;
    if (archive && memcmp(&archive->revision, &revision, sizeof revision) == 0) {
        *link = archive->next;
        archive->next = shelf->first;
        return shelf->first = archive;
    }
    if (archive) forget(shelf, link);
    return add_archive(visit, revision) ? shelf->first : NULL;
}

static ettin_status end_visit(const zip_visit *visit, const char *verb) {
    pthread_mutex_unlock(&visit->shelf->lock);
    if (visit->status == ETTIN_OK) return ETTIN_OK;
    return ettin_fail(visit->shelf->root, visit->status, "cannot %s %.500s/%.200s: %s", verb,
                      visit->path, visit->name, visit->cause);
}

static bool recognises(const void *start, size_t size) {
    return size >= 4 && (memcmp(start, "PK\3\4", 4) == 0 || memcmp(start, "PK\5\6", 4) == 0);
}

static bool find(void *user, const char *path, const char *name, ettin_archive_entry *entry) {
    zip_visit visit = {user, path, name};
    const known_archive *archive = begin_visit(&visit);
    const zip_entry *file = archive ? catalogue_file(&archive->catalogue, name) : NULL;
    if (file) entry->packed_size = file->packed_size;
    entry->is_folder = archive && !file && catalogue_has_folder(&archive->catalogue, name);
    pthread_mutex_unlock(&visit.shelf->lock);
    return file || entry->is_folder;
}

static bool list_names(zip_visit *visit, const zip_catalogue *catalogue, ettin_bytes *names) {
    if (!catalogue_has_folder(catalogue, visit->name))
        return fail(visit, ETTIN_NOT_FOUND, "the archive has no such folder");
    names->data =
        ettin_allocate(visit->shelf->root, 1, catalogue_list(catalogue, visit->name, NULL) + 1);
    if (!names->data) return fail(visit, ETTIN_OUT_OF_MEMORY, "out of memory");
    names->size = catalogue_list(catalogue, visit->name, names->data);
    return true;
}

static ettin_status list(void *user, const char *path, const char *name, ettin_bytes *names) {
    zip_visit visit = {user, path, name};
    const known_archive *archive = begin_visit(&visit);
    if (archive) list_names(&visit, &archive->catalogue, names);
    return end_visit(&visit, "list");
}

// Deflate shrinks nothing by more than 1,032 to 1, and only a flat image comes near that.
static bool check_size(zip_visit *visit, const zip_entry *file, uint64_t limit) {
    const uint64_t limits[] = {limit, (1U << 20) + 1032 * file->packed_size,
                               (64U << 20) + 256 * file->packed_size};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (limits[i] < limit) limit = limits[i];
    if (file->size <= limit) return true;
    visit->status = ETTIN_TOO_LARGE;
    snprintf(visit->cause, sizeof visit->cause, "it unpacks to %llu bytes; the limit is %llu",
             (unsigned long long)file->size, (unsigned long long)limit);
    return false;
}

// Asks for a byte more than is due, since the checksum is compared only at the end.
static bool unpack(zip_visit *visit, zip_t *zip, const zip_entry *file, char *data) {
    zip_file_t *stream = zip_fopen_index(zip, file->index, 0);
    if (!stream) return fail_as(visit, zip_get_error(zip));
    uint64_t size = 0;
    zip_int64_t got = 0;
    while (size <= file->size && (got = zip_fread(stream, data + size, file->size + 1 - size)) > 0)
        size += (uint64_t)got;
    if (got < 0)
        fail_as(visit, zip_file_get_error(stream));
    else if (size != file->size)
        fail(visit, ETTIN_BAD_FILE, "it is not of the size that the archive gives");
    zip_fclose(stream);
    return visit->status == ETTIN_OK;
}

static bool read_entry(zip_visit *visit, known_archive *archive, size_t limit, ettin_bytes *bytes) {
    const zip_entry *file = catalogue_file(&archive->catalogue, visit->name);
    if (!file) return fail(visit, ETTIN_NOT_FOUND, "the archive has no such file");
    if (!check_size(visit, file, limit) || !open_zip(visit, archive)) return false;
    char *data = ettin_reallocate(visit->shelf->root, NULL, (size_t)file->size + 1, 1);
    if (!data) return fail(visit, ETTIN_OUT_OF_MEMORY, "out of memory");
    if (!unpack(visit, archive->zip, file, data)) {
        ettin_free(visit->shelf->root, data);
        return false;
    }
    data[file->size] = 0;
    *bytes = (ettin_bytes){data, (size_t)file->size};
    return true;
}

static ettin_status read_file(void *user, const char *path, const char *name, size_t limit,
                              ettin_bytes *bytes) {
    zip_visit visit = {user, path, name};
    known_archive *archive = begin_visit(&visit);
    if (archive) read_entry(&visit, archive, limit, bytes);
    return end_visit(&visit, "read");
}

static void uninstall(ettin_root *root, void *state) {
    zip_shelf *shelf = state;
    while (shelf->first) forget(shelf, &shelf->first);
    pthread_mutex_destroy(&shelf->lock);
    ettin_free(root, shelf);
}

static ettin_status install(ettin_root *root, void **state) {
    zip_shelf *shelf = ettin_allocate(root, 1, sizeof *shelf);
    if (!shelf) return ETTIN_OUT_OF_MEMORY;
    *shelf = (zip_shelf){{sizeof shelf->format, "Zip", shelf, recognises, find, list, read_file},
                         .root = root};
    pthread_mutex_init(&shelf->lock, NULL);
    const ettin_status status = ettin_root_add_archive_format(root, &shelf->format);
    if (status == ETTIN_OK)
        *state = shelf;
    else
        uninstall(root, shelf);
    return status;
}

ETTIN_PLUGIN(archive_zip, .name = "Archive_Zip", .install = install, .uninstall = uninstall);
