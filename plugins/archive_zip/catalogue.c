// What one zip archive holds.
#include "catalogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Of two with one name, the later comes first, since that is how a file is replaced by appending.
static int compare_entries(const void *a, const void *b) {
    const zip_entry *first = a;
    const zip_entry *second = b;
    const int order = strcmp(first->name, second->name);
    return order ? order : first->index > second->index ? -1 : 1;
}

// Windows tools write backslashes, and others start with "./" or "/".
static const char *copy_name(char *copy, const char *name) {
    memcpy(copy, name, strlen(name) + 1);
    for (char *slash = copy; (slash = strchr(slash, '\\'));) *slash = '/';
    while (*copy == '/' || strncmp(copy, "./", 2) == 0) copy++;
    return copy;
}

// macOS packs a twin of each file there, with the same extension and none of its contents.
static bool is_litter(const char *name) {
    return strncmp(name, "__MACOSX/", strlen("__MACOSX/")) == 0;
}

ettin_status catalogue_read(ettin_root *root, zip_t *zip, uint64_t size, zip_catalogue *catalogue) {
    const uint64_t count = (uint64_t)zip_get_num_entries(zip, 0);
    zip_stat_t facts;
    size_t text_size = 1;
    for (uint64_t i = 0; i < count; i++) {
        // Entries that overlap are how a small archive is made to unpack to terabytes.
        if (zip_stat_index(zip, i, 0, &facts) || !facts.name || facts.comp_size > size)
            return ETTIN_BAD_FILE;
        size -= facts.comp_size;
        text_size += strlen(facts.name) + 1;
    }
    zip_entry *entries = ettin_allocate(root, 1, count * sizeof *entries + text_size);
    if (!entries) return ETTIN_OUT_OF_MEMORY;
    *catalogue = (zip_catalogue){entries};
    char *text = (char *)(entries + count);
    for (uint64_t i = 0; i < count && !zip_stat_index(zip, i, 0, &facts); i++) {
        const char *name = copy_name(text, facts.name);
        text += strlen(facts.name) + 1;
        if (*name && !is_litter(name))
            entries[catalogue->count++] = (zip_entry){name, i, facts.size, facts.comp_size};
    }
    qsort(entries, catalogue->count, sizeof *entries, compare_entries);
    return ETTIN_OK;
}

// The place of the first name that does not sort before `text`.
static size_t place_of(const zip_catalogue *catalogue, const char *text) {
    size_t first = 0;
    for (size_t end = catalogue->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcmp(catalogue->entries[middle].name, text) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

const zip_entry *catalogue_file(const zip_catalogue *catalogue, const char *name) {
    const size_t place = place_of(catalogue, name);
    if (place == catalogue->count || strcmp(catalogue->entries[place].name, name) != 0) return NULL;
    return &catalogue->entries[place];
}

// How the names of all that is in a folder start.
typedef struct {
    char text[ETTIN_MAX_PATH + 1];
    size_t length;
} folder_prefix;

static size_t first_in(const zip_catalogue *catalogue, const char *folder, folder_prefix *prefix) {
    snprintf(prefix->text, sizeof prefix->text, "%s%s", folder, *folder ? "/" : "");
    prefix->length = strlen(prefix->text);
    return place_of(catalogue, prefix->text);
}

static bool is_in(const zip_catalogue *catalogue, size_t place, const folder_prefix *prefix) {
    return place < catalogue->count &&
           strncmp(catalogue->entries[place].name, prefix->text, prefix->length) == 0;
}

bool catalogue_has_folder(const zip_catalogue *catalogue, const char *folder) {
    folder_prefix prefix;
    return !*folder || is_in(catalogue, first_in(catalogue, folder, &prefix), &prefix);
}

size_t catalogue_list(const zip_catalogue *catalogue, const char *folder, char *names) {
    folder_prefix prefix;
    size_t size = 0;
    const char *last = "";
    for (size_t i = first_in(catalogue, folder, &prefix); is_in(catalogue, i, &prefix); i++) {
        const char *name = catalogue->entries[i].name + prefix.length;
        const size_t length = strcspn(name, "/");
        const bool is_step = length <= 2 && strspn(name, ".") == length; // "", "." or ".."
        if (is_step || strncmp(name, last, length + 1) == 0) continue;
        if (names) ((char *)memcpy(names + size, name, length))[length] = 0;
        size += length + 1;
        last = name;
    }
    return size;
}
