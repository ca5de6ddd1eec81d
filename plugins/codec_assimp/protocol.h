// How the plugin and its converter talk, over one socket that is the converter's standard input and
// output. The converter writes any number of lines that each start with one of these marks, and
// then, unless it failed, the model as binary glTF.
#ifndef CODEC_ASSIMP_PROTOCOL_H
#define CODEC_ASSIMP_PROTOCOL_H

#include <stdint.h>

typedef enum {
    MARK_LEFT_OUT = 'W',
    MARK_BAD_FILE = 'B',
    MARK_TOO_LARGE = 'L',
    MARK_OPEN = 'O',  // asks for the file
    MARK_MODEL = 'M', // the last line
} line_mark;

// The converter opens no file itself. The answer to MARK_OPEN is one of these, and then the bytes.
typedef uint64_t file_size;

#endif
