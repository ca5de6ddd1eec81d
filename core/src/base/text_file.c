// Text files as editors save them: UTF-8 or UTF-16, with or without a byte order mark.
#include "base/host.h"
#include "ettin/file.h"

#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_MASK = 0xFC00 };

static uint32_t unit_at(const ettin_bytes *file, size_t at) {
    const uint8_t *bytes = (const uint8_t *)file->data;
    const bool big_endian = bytes[0] == 0xFE;
    if (at + 2 > file->size) return 0;
    return (uint32_t)bytes[at + !big_endian] << 8 | bytes[at + big_endian];
}

static char *put_utf8(char *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[following] | code >> 6 * following);
    while (following--) *out++ = (char)(0x80 | (code >> 6 * following & 0x3F));
    return out;
}

static ettin_status convert_utf16(ettin_root *root, ettin_bytes *file) {
    // Two bytes become three at most, and the mark leaves room for the closing zero.
    char *text = ettin_allocate(root, file->size / 2 + 1, 3), *out = text;
    for (size_t at = 2; text && at < file->size; at += 2) {
        uint32_t code = unit_at(file, at);
        const uint32_t next = unit_at(file, at + 2);
        if ((code & SURROGATE_MASK) == HIGH_SURROGATE && (next & SURROGATE_MASK) == LOW_SURROGATE) {
            code = 0x10000 + ((code - HIGH_SURROGATE) << 10) + (next - LOW_SURROGATE);
            at += 2;
        }
        out = put_utf8(out, code);
    }
    ettin_free(root, file->data);
    *file = (ettin_bytes){text, text ? (size_t)(out - text) : 0};
    return text ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static bool starts_with(const ettin_bytes *file, const char *mark) {
    return strncmp(file->data, mark, strlen(mark)) == 0;
}

ettin_status ettin_file_read_text(ettin_root *root, const char *path, size_t limit,
                                  ettin_bytes *text) {
    ETTIN_TRY(ettin_file_read(root, path, limit, text));
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF"))
        return convert_utf16(root, text);
    if (starts_with(text, UTF8_MARK)) {
        text->size -= strlen(UTF8_MARK);
        memmove(text->data, text->data + strlen(UTF8_MARK), text->size + 1);
    }
    return ETTIN_OK;
}
