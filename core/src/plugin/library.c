// A plugin's shared library: finding its file, and mapping it once it is known to be safe to.
#include "plugin/library.h"
#include "base/file.h"
#include "base/host.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LIBRARY_SIZE ((size_t)1 << 30)
#define ENTRY_SYMBOL "ettin_plugin_entry"
#define CORE_FILE "libettin.so." // and the major version of its ABI

ettin_status ettin_library_bundled_folder(ettin_root *root, ettin_path *folder) {
    ettin_path link, file, core;
    if (ettin_system_core_file(&link) && ettin_system_resolve(&file, link.text) &&
        ettin_path_folder_of(&core, file.text) &&
        ettin_path_join(folder, core.text, ETTIN_CORE_TO_PLUGINS))
        return ETTIN_OK;
    return ettin_fail(root, ETTIN_NOT_FOUND,
                      "the bundled plugins are beside the ettin library, whose file is unknown");
}

static int length_of_stem(const char *file_name) {
    const char *extension = ettin_path_extension(file_name);
    const bool of_library = ettin_same_word(extension, "so") || ettin_same_word(extension, "dll") ||
                            ettin_same_word(extension, "dylib");
    return (int)(of_library ? (size_t)(extension - 1 - file_name) : strlen(file_name));
}

static bool try_spelling(ettin_path *path, const char *written, const char *prefix,
                         const char *file_name) {
    const int folder_length = (int)(ettin_path_file_name(written) - written);
    return ettin_path_format(path, "%.*s%s%.*s" ETTIN_LIBRARY_SUFFIX, folder_length, written,
                             prefix, length_of_stem(file_name), file_name) &&
           ettin_system_kind_of(path->text) == ETTIN_PATH_FILE;
}

bool ettin_library_find(ettin_path *path, const char *folder, const char *name) {
    ettin_path written, other;
    if (!ettin_path_join(&other, folder, name) || !ettin_path_make_absolute(&written, other.text)) {
        *path = other;
        return false;
    }
    const char *file_name = ettin_path_file_name(written.text);
    const char *without_lib = ettin_after_prefix(file_name, "lib");
    if (try_spelling(path, written.text, "", file_name)) return true;
    if (try_spelling(&other, written.text, "lib", file_name) ||
        (without_lib && try_spelling(&other, written.text, "", without_lib))) {
        *path = other;
        return true;
    }
    // Such as a name that ends in a version number.
    if (ettin_system_kind_of(written.text) != ETTIN_PATH_FILE) return false;
    *path = written;
    return true;
}

// Every library format keeps the names that it exports and needs as plain text. Gives the rest of
// the first text, from `at` on, that starts with `start`; or NULL.
static const char *find_text(const ettin_bytes *bytes, const char *at, const char *start) {
    const char *end = bytes->data + bytes->size;
    for (; (at = memchr(at, *start, (size_t)(end - at))); at++)
        if (!strncmp(at, start, strlen(start))) return at + strlen(start);
    return NULL;
}

static bool mentions(const ettin_bytes *bytes, const char *symbol) {
    const char *rest = find_text(bytes, bytes->data, symbol);
    while (rest && *rest) rest = find_text(bytes, rest, symbol);
    return rest;
}

ettin_status ettin_library_refuse_abi(ettin_root *root, const char *origin, const char *file,
                                      const char *format, ...) {
    char built_for[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(built_for, sizeof built_for, format, arguments);
    va_end(arguments);
    return ettin_fail(root, ETTIN_UNSUPPORTED,
                      "%s%s was built for %s, and this ettin has ABI %d.%d; rebuild it with this "
                      "ettin's headers",
                      origin, file, built_for, ETTIN_ABI_MAJOR, ETTIN_ABI_MINOR);
}

// Mapping a plugin that links another major version would map that core beside this one, or fail
// for want of it. The names of libraries come before a plugin's own text, so the first is the one.
static ettin_status check_linked_core(ettin_root *root, const char *origin, const char *path,
                                      const ettin_bytes *bytes) {
    const char *version = find_text(bytes, bytes->data, CORE_FILE);
    const long major = version ? strtol(version, NULL, 10) : 0;
    if (!major || major == ETTIN_ABI_MAJOR) return ETTIN_OK;
    return ettin_library_refuse_abi(root, origin, path, "plugin ABI %ld", major);
}

static ettin_status refuse_as_stranger(ettin_root *root, const char *origin, const char *path) {
    return ettin_fail(root, ETTIN_UNSUPPORTED,
                      "%s%s is not an ettin plugin: it does not export " ENTRY_SYMBOL
                      ", which ETTIN_PLUGIN defines",
                      origin, path);
}

// Mapping a library runs its constructors, so what is plainly not ours is refused unmapped.
static ettin_status inspect(ettin_root *root, const char *origin, const char *path,
                            const ettin_bytes *bytes) {
    if (!ettin_system_is_whole_library(bytes))
        return ettin_fail(root, ETTIN_BAD_FILE,
                          "%s%s is not a whole shared library for this system: it is cut short, "
                          "still being written, or of another kind",
                          origin, path);
    if (mentions(bytes, ENTRY_SYMBOL)) return check_linked_core(root, origin, path, bytes);
    if (!mentions(bytes, "dllStartPlugin")) return refuse_as_stranger(root, origin, path);
    return ettin_fail(root, ETTIN_UNSUPPORTED,
                      "%s%s is an Ogre plugin; ettin loads only plugins that were built for ettin",
                      origin, path);
}

static ettin_status map(ettin_root *root, const char *origin, const ettin_bytes *to_copy,
                        ettin_library *library) {
    ettin_path reason;
    if (!(to_copy ? ettin_system_map_copy(&library->image, to_copy, &reason)
                  : ettin_system_map_library(&library->image, library->path, &reason))) {
        // One that makes a call that this core lacks fails here, before its version can be read.
        const char *missing = strstr(reason.text, "symbol: ettin_");
        if (missing)
            return ettin_library_refuse_abi(root, origin, library->path, "an ettin that has %s",
                                            strstr(missing, "ettin_"));
        return ettin_fail(root, ETTIN_BAD_FILE, "%scannot load %s: %s", origin, library->path,
                          reason.text);
    }
    library->entry = ettin_system_find_symbol(&library->image, ENTRY_SYMBOL);
    return library->entry ? ETTIN_OK : refuse_as_stranger(root, origin, library->path);
}

ettin_status ettin_library_open(ettin_root *root, const char *origin, const char *path, bool copy,
                                ettin_library *library) {
    *library = (ettin_library){.path = ettin_copy_text(root, path)};
    if (!library->path) return ETTIN_OUT_OF_MEMORY;
    ettin_bytes bytes;
    ettin_status status = ettin_file_read_for(root, origin, path, MAX_LIBRARY_SIZE, &bytes);
    if (status == ETTIN_OK) status = inspect(root, origin, path, &bytes);
    if (status == ETTIN_OK) status = map(root, origin, copy ? &bytes : NULL, library);
    ettin_free(root, bytes.data);
    if (status != ETTIN_OK) ettin_library_close(root, library);
    return status;
}

void ettin_library_close(ettin_root *root, ettin_library *library) {
    if (library->image.handle) ettin_system_unmap_library(&library->image);
    ettin_free(root, library->path);
    *library = (ettin_library){0};
}
