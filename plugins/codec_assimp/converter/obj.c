// Hands assimp an OBJ file, and its MTL files, in the one spelling that it reads well.
//
// It cannot read UTF-16, and passes over a line that is indented or follows a byte order mark.
// It cuts an object's name at the first space, and looks for it among all those before, which
// merges objects and takes quadratic time. A group has neither fault and also becomes a node, so
// `o` is read as `g`.
#include "converter.h"

#include <dirent.h>
#include <iconv.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    struct aiFile file;
    size_t size, position;
    char text[];
} tidy_file;

static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

// The length of an `o` line without its comment. The name itself may start with a hash sign.
static size_t length_before_comment(const char *line, size_t length) {
    for (size_t i = strlen("o #"); i < length; i++)
        if (line[i] == '#' && is_blank(line[i - 1])) return i;
    return length;
}

// In place. Returns the new size, which may be one more, for a last line with no ending.
static size_t tidy(char *text, size_t size) {
    char *out = text;
    char *line = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    for (bool continued = false; line < text + size;) {
        if (!continued) line += strspn(line, " \t");
        size_t length = strcspn(line, "\r\n");
        char *next = line + length + (strncmp(line + length, "\r\n", 2) == 0 ? 2 : 1);
        if (line[0] == 'o' && is_blank(line[1])) {
            line[0] = 'g';
            length = length_before_comment(line, length);
        }
        while (length && is_blank(line[length - 1])) length--;
        continued = length && line[length - 1] == '\\';
        memmove(out, line, length);
        out += length;
        *out++ = '\n';
        line = next;
    }
    return (size_t)(out - text);
}

static size_t read_items(struct aiFile *file, char *items, size_t item_size, size_t count) {
    tidy_file *self = (tidy_file *)file;
    const size_t left = (self->size - self->position) / item_size;
    if (count > left) count = left;
    memcpy(items, self->text + self->position, count * item_size);
    self->position += count * item_size;
    return count;
}

static size_t tell_position(struct aiFile *file) { return ((tidy_file *)file)->position; }

static size_t tell_size(struct aiFile *file) { return ((tidy_file *)file)->size; }

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    tidy_file *self = (tidy_file *)file;
    if (origin != aiOrigin_SET || offset > self->size) return aiReturn_FAILURE;
    self->position = offset;
    return aiReturn_SUCCESS;
}

static tidy_file *create_file(size_t capacity) {
    tidy_file *self = allocate(1, sizeof *self + capacity + 1);
    self->file = (struct aiFile){.ReadProc = read_items,
                                 .TellProc = tell_position,
                                 .FileSizeProc = tell_size,
                                 .SeekProc = seek};
    return self;
}

// Takes over `wide`.
static tidy_file *from_utf16(tidy_file *wide, const char *path) {
    size_t room = wide->size * 2;
    tidy_file *self = create_file(room);
    char *in = wide->text;
    char *out = self->text;
    iconv_t conversion = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)conversion == -1 ||
        iconv(conversion, &in, &wide->size, &out, &room) == (size_t)-1)
        GIVE_UP(MARK_BAD_FILE, "the UTF-16 text of %s cannot be read", path_file_name(path));
    iconv_close(conversion);
    free(wide);
    self->size = (size_t)(out - self->text);
    return self;
}

// A material library's name may be in quotes, and in any letter case, as Windows allows.
static bool respell(const char *path, char found[PATH_MAX]) {
    const char *name = path_file_name(path);
    const int folder_length = (int)(name - path);
    char bare[PATH_MAX];
    name += *name == '"';
    snprintf(bare, sizeof bare, "%.*s", (int)strcspn(name, "\""), name);
    snprintf(found, PATH_MAX, "%.*s.", folder_length, path);
    DIR *folder = opendir(found);
    if (!folder) return false;
    const struct dirent *entry = readdir(folder);
    while (entry && !same_word(entry->d_name, bare)) entry = readdir(folder);
    const bool exists = entry;
    if (exists) snprintf(found, PATH_MAX, "%.*s%s", folder_length, path, entry->d_name);
    closedir(folder);
    return exists;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode) {
    (void)files;
    struct stat status;
    char respelt[PATH_MAX];
    if (stat(path, &status) != 0 && respell(path, respelt)) path = respelt;
    FILE *source = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, mode) : NULL;
    if (!source) return NULL;
    tidy_file *self = create_file((size_t)status.st_size);
    self->size = fread(self->text, 1, (size_t)status.st_size, source);
    fclose(source);
    if (strncmp(self->text, "\xFF\xFE", 2) == 0 || strncmp(self->text, "\xFE\xFF", 2) == 0)
        self = from_utf16(self, path);
    self->size = tidy(self->text, self->size);
    return &self->file;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    free(file);
}

struct aiFileIO *files_for(const char *path) {
    static struct aiFileIO tidy_files = {.OpenProc = open_file, .CloseProc = close_file};
    const char *extension = strrchr(path, '.');
    return extension && same_word(extension, ".obj") ? &tidy_files : NULL;
}
