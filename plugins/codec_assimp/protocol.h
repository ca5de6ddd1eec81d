// What the converter writes to its standard output: any number of lines that each start with one
// of these marks, and then, unless it failed, the model as binary glTF.
#ifndef CODEC_ASSIMP_PROTOCOL_H
#define CODEC_ASSIMP_PROTOCOL_H

typedef enum {
    MARK_WARNING = 'W',
    MARK_BAD_FILE = 'B',
    MARK_TOO_LARGE = 'L',
    MARK_MODEL = 'M', // the last line
} line_mark;

#endif
