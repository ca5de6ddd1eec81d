// How the plugin and its converter talk, over one socket that is the converter's standard input and
// output. The converter writes any number of lines that each start with one of these marks, and
// then, unless it failed, the model as binary glTF.
#ifndef CODEC_ASSIMP_PROTOCOL_H
#define CODEC_ASSIMP_PROTOCOL_H

#include "importing/text.h"

#include <stdint.h>
#include <string.h>

typedef enum {
    MARK_WARNING = 'W',
    MARK_BAD_FILE = 'B',
    MARK_TOO_LARGE = 'L',
    MARK_OPEN = 'O',  // asks for the file that the line names; with no name, for the model's own
    MARK_MODEL = 'M', // the last line
} line_mark;

// The converter opens no file itself. The answer to MARK_OPEN is one of these, and then the bytes.
typedef int64_t file_size;
enum { FILE_MISSING = -1, FILE_FORBIDDEN = -2 };

// Such a model and its material libraries are text, which is sent as UTF-8.
static inline bool is_obj(const char *model) {
    const char *extension = strrchr(model, '.');
    return extension && same_word(extension, ".obj");
}

#endif
