// Text files as editors save them: UTF-8 or UTF-16, with or without a byte order mark.
#include "base/host.h"
#include "base/system.h"

#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

static ettin_status convert_utf16(ettin_root *root, const char *path, ettin_bytes *text) {
    const ettin_bytes wide = *text;
    // Two bytes become three at most, and the mark leaves room for the closing zero.
    *text = (ettin_bytes){ettin_allocate(root, wide.size / 2, 3), wide.size / 2 * 3};
    ettin_status status = text->data ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
    if (text->data && !ettin_system_from_utf16(text, &wide))
        status =
            ettin_fail(root, ETTIN_BAD_FILE, "%s is UTF-16 that is damaged or cut short", path);
    ettin_free(root, wide.data);
    if (status == ETTIN_OK) return ETTIN_OK;
    ettin_free(root, text->data);
    *text = (ettin_bytes){0};
    return status;
}

static bool starts_with(const ettin_bytes *file, const char *mark) {
    return strncmp(file->data, mark, strlen(mark)) == 0;
}

ettin_status ettin_file_read_text(ettin_root *root, const char *path, size_t limit,
                                  ettin_bytes *text) {
    ETTIN_TRY(ettin_file_read(root, path, limit, text));
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF"))
        return convert_utf16(root, path, text);
    if (starts_with(text, UTF8_MARK)) {
        text->size -= strlen(UTF8_MARK);
        memmove(text->data, text->data + strlen(UTF8_MARK), text->size + 1);
    }
    return ETTIN_OK;
}
