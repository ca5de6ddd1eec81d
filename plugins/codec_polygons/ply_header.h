// The header of a PLY file: its kinds of element, and what each of their properties is for.
#ifndef CODEC_POLYGONS_PLY_HEADER_H
#define CODEC_POLYGONS_PLY_HEADER_H

#include "lines.h"
#include "model.h"

typedef enum { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_encoding;
typedef enum { PLY_OTHER, PLY_VERTEX, PLY_FACE, PLY_STRIPS, PLY_EDGE, PLY_KINDS } ply_kind;

typedef enum {
    PLY_UNUSED,
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_U,
    PLY_V,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_ALPHA,
    PLY_FROM,
    PLY_TO,      // the ends of an edge
    PLY_TEXTURE, // which of the header's
    PLY_INDICES, // this and the next are lists
    PLY_CORNER_UVS,
    PLY_ROLES,
} ply_role;

typedef struct {
    uint8_t size; // 0: there is none
    bool is_signed, is_real;
} ply_type;

typedef struct {
    const char *name;
    ply_type type, length_type; // only a list has the second
    ply_role role;
} ply_property;

typedef struct {
    const char *name;
    ply_kind kind;
    uint32_t count, first_property, property_count;
    bool has[PLY_ROLES];
} ply_element;

// Names point into the text.
typedef struct {
    ply_encoding encoding;
    LIST(ply_element) elements;
    LIST(ply_property) properties;
    LIST(const char *) textures;
} ply_header;

// Leaves `lines->next` at the body. Release the header whether or not this fails.
bool ply_read_header(line_reader *lines, ply_header *header);
void ply_release_header(import_job *job, ply_header *header);

#endif
