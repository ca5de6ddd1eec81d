// Paths that may pass through an archive.
#include "base/archive.h"

#include "base/host.h"

#include <errno.h>
#include <string.h>

enum { SIGNATURE_SIZE = 16 };

// If `path` goes on past a file, gives that file's path and returns what follows; or else NULL.
static const char *split_at_file(const char *path, ettin_path *file) {
    if (!ettin_path_format(file, "%s", path)) return NULL;
    for (size_t length = strlen(path); length > 0;) {
        if (!strchr(ETTIN_PATH_SEPARATORS, path[--length])) continue;
        file->text[length] = 0;
        const ettin_path_kind kind = ettin_system_kind_of(file->text);
        if (kind != ETTIN_PATH_MISSING) return kind == ETTIN_PATH_FILE ? path + length : NULL;
    }
    return NULL;
}

// An archive holds no links, so the text alone says where `steps` lead. Returns those that are
// left once a ".." has climbed out of it, or NULL if none does.
static const char *walk(const char *steps, ettin_path *name) {
    size_t end = 0;
    for (size_t length = 0; *(steps += strspn(steps, ETTIN_PATH_SEPARATORS)); steps += length) {
        length = strcspn(steps, ETTIN_PATH_SEPARATORS);
        if (length == 2 && strncmp(steps, "..", 2) == 0) {
            if (!end) return steps + length;
            while (end && name->text[--end] != '/') {
            }
        } else if (length != 1 || *steps != '.') {
            if (end) name->text[end++] = '/';
            memcpy(name->text + end, steps, length);
            end += length;
        }
    }
    name->text[end] = 0;
    return NULL;
}

// False when there is no more to follow: the place is inside an archive, or `path` is on disk.
static bool follow(ettin_place *place, ettin_path *path) {
    ettin_root *root = place->root;
    ettin_path spelt, folder;
    const char *steps = split_at_file(path->text, &spelt);
    if (!steps || !ettin_system_resolve(&place->file, spelt.text)) return false;
    char start[SIGNATURE_SIZE];
    const size_t size = ettin_file_peek(place->file.text, start, sizeof start);
    place->format = root->archives->take(root, start, size);
    const char *outside = place->format ? walk(steps, &place->name) : NULL;
    if (!outside) return false;

    root->archives->give_back(root, place->format);
    place->format = NULL;
    if (!ettin_path_folder_of(&folder, place->file.text) ||
        !ettin_path_format(&spelt, "%s.%s", folder.text, outside))
        return false;
    *path = spelt;
    return true;
}

void ettin_place_enter(ettin_place *place, ettin_root *root, const char *path) {
    place->root = root;
    place->format = NULL;
    ettin_path rest;
    if (!ettin_path_format(&rest, "%s", path)) rest.text[0] = 0;
    while (follow(place, &rest)) {
    }
    if (!place->format) place->file = rest;
}

void ettin_place_leave(const ettin_place *place) {
    if (place->format) place->root->archives->give_back(place->root, place->format);
}

ettin_status ettin_place_read(const ettin_place *place, size_t limit, ettin_bytes *bytes) {
    *bytes = (ettin_bytes){0};
    ettin_callback_enter(place->root);
    const ettin_status status =
        place->format->read(place->format->user, place->file.text, place->name.text, limit, bytes);
    ettin_callback_leave(place->root);
    return status;
}

ettin_status ettin_place_list(const ettin_place *place, ettin_bytes *names) {
    *names = (ettin_bytes){0};
    ettin_callback_enter(place->root);
    const ettin_status status =
        place->format->list(place->format->user, place->file.text, place->name.text, names);
    ettin_callback_leave(place->root);
    return status;
}

static bool find_entry(const ettin_place *place, ettin_archive_entry *entry) {
    *entry = (ettin_archive_entry){0};
    if (!place->format) return false;
    ettin_callback_enter(place->root);
    const bool found =
        place->format->find(place->format->user, place->file.text, place->name.text, entry);
    ettin_callback_leave(place->root);
    return found;
}

ettin_path_kind ettin_path_kind_of(ettin_root *root, const char *path) {
    ettin_path_kind kind = ettin_system_kind_of(path);
    if (kind != ETTIN_PATH_MISSING) return kind;
    ettin_place place;
    ettin_archive_entry entry;
    ettin_place_enter(&place, root, path);
    if (find_entry(&place, &entry)) kind = entry.is_folder ? ETTIN_PATH_FOLDER : ETTIN_PATH_FILE;
    if (!place.format && strcmp(place.file.text, path) != 0)
        kind = ettin_system_kind_of(place.file.text);
    ettin_place_leave(&place);
    return kind;
}

bool ettin_path_resolve(ettin_root *root, ettin_path *resolved, const char *path) {
    if (ettin_system_resolve(resolved, path)) return true;
    if (errno == ENAMETOOLONG) return false;
    ettin_place place;
    ettin_place_enter(&place, root, path);
    ettin_place_leave(&place);
    if (!place.format) return ettin_system_resolve(resolved, place.file.text);
    return ettin_path_join(resolved, place.file.text, place.name.text[0] ? place.name.text : ".");
}

bool ettin_path_is_packed(ettin_root *root, const char *path) {
    ettin_path inside;
    ettin_place place;
    if (!ettin_path_format(&inside, "%s/", path)) return false;
    ettin_place_enter(&place, root, inside.text);
    ettin_place_leave(&place);
    return place.format;
}

bool ettin_file_packed_size(ettin_root *root, const char *path, uint64_t *size) {
    if (!root || !path || !size) return false;
    ettin_place place;
    ettin_archive_entry entry;
    ettin_place_enter(&place, root, path);
    const bool found = find_entry(&place, &entry) && !entry.is_folder;
    ettin_place_leave(&place);
    if (found) *size = entry.packed_size;
    return found;
}
