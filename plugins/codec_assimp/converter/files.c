// The one file that assimp may open, which comes from the plugin. assimp goes by a file's contents
// too, and some of its other formats name files of any kind.
#include "converter.h"

#include <string.h>

static const char *model_name;
static ettin_bytes model;

static void receive(void *bytes, size_t size) {
    if (fread(bytes, 1, size, stdin) != size) _Exit(1);
}

ettin_bytes *fetch_model(const char *name) {
    file_size size = 0;
    say(MARK_OPEN, "%s", "");
    receive(&size, sizeof size);
    model_name = name;
    model = (ettin_bytes){allocate((size_t)size + 1, 1), (size_t)size};
    receive(model.data, model.size);
    return &model;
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
    if (*mode != 'r' || strcmp(name, model_name) != 0) return NULL;
    open_file *self = allocate(1, sizeof *self);
    self->file = (struct aiFile){.ReadProc = read_items,
                                 .TellProc = tell_position,
                                 .FileSizeProc = tell_size,
                                 .SeekProc = seek};
    self->bytes = model;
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
