// The files that assimp opens. Each is asked of the plugin, once, and kept.
#include "converter.h"

#include <string.h>

// A model names a material library or two. This keeps the search of the list short.
enum { MOST_FILES = 1024 };

typedef struct {
    char *name;
    ettin_bytes bytes; // no data if it was not given
    bool forbidden;
} fetched_file;

// The model comes first.
static fetched_file fetched[MOST_FILES];
static size_t fetched_count;

static void receive(void *bytes, size_t size) {
    if (fread(bytes, 1, size, stdin) != size) _Exit(1);
}

static fetched_file *fetch(const char *name, const char *request) {
    if (fetched_count == MOST_FILES) GIVE_UP(MARK_TOO_LARGE, "it names over %d files", MOST_FILES);
    fetched_file *file = &fetched[fetched_count++];
    file->name = strdup(name);
    need_memory(file->name);

    file_size size = 0;
    say(MARK_OPEN, "%s", request);
    receive(&size, sizeof size);
    file->forbidden = size == FILE_FORBIDDEN;
    if (size < 0) return file;
    file->bytes = (ettin_bytes){allocate((size_t)size + 2, 1), (size_t)size};
    receive(file->bytes.data, file->bytes.size);
    if (is_obj(fetched[0].name)) file->bytes.size = tidy_obj(file->bytes.data, file->bytes.size);
    return file;
}

ettin_bytes *fetch_model(const char *name) { return &fetch(name, "")->bytes; }

static const fetched_file *recall(const char *name) {
    while (strncmp(name, "./", 2) == 0) name += 2;
    for (size_t i = 0; i < fetched_count; i++)
        if (strcmp(fetched[i].name, name) == 0) return &fetched[i];
    return NULL;
}

bool is_forbidden(const char *name) {
    const fetched_file *file = recall(name);
    return file && file->forbidden;
}

static const fetched_file *find(const char *name) {
    while (strncmp(name, "./", 2) == 0) name += 2;
    const fetched_file *known = recall(name);
    if (known) return known;
    // A material library's name may be in quotes.
    char bare[ETTIN_MAX_PATH];
    const char *start = name + (*name == '"');
    snprintf(bare, sizeof bare, "%.*s", (int)strcspn(start, "\"\r\n"), start);
    return *bare ? fetch(name, bare) : NULL;
}

typedef struct {
    struct aiFile file;
    ettin_bytes bytes;
    size_t position;
} open_file;

static size_t read_items(struct aiFile *file, char *items, size_t item_size, size_t count) {
    open_file *self = (open_file *)file;
    const size_t left = item_size ? (self->bytes.size - self->position) / item_size : 0;
    if (count > left) count = left;
    memcpy(items, self->bytes.data + self->position, count * item_size);
    self->position += count * item_size;
    return count;
}

static size_t tell_position(struct aiFile *file) { return ((open_file *)file)->position; }

static size_t tell_size(struct aiFile *file) { return ((open_file *)file)->bytes.size; }

// A step backwards comes as a huge offset, and wraps round.
static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    open_file *self = (open_file *)file;
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? self->position : self->bytes.size;
    if (offset > self->bytes.size) return aiReturn_FAILURE;
    self->position = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_named(struct aiFileIO *files, const char *name, const char *mode) {
    (void)files;
    const fetched_file *file = *mode == 'r' ? find(name) : NULL;
    if (!file || !file->bytes.data) return NULL;
    open_file *self = allocate(1, sizeof *self);
    self->file = (struct aiFile){.ReadProc = read_items,
                                 .TellProc = tell_position,
                                 .FileSizeProc = tell_size,
                                 .SeekProc = seek};
    self->bytes = file->bytes;
    return &self->file;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    free(file);
}

struct aiFileIO *files_from_plugin(void) {
    static struct aiFileIO files = {.OpenProc = open_named, .CloseProc = close_file};
    return &files;
}
