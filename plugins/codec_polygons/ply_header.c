// The header of a PLY file.
#include "ply_header.h"

#include <string.h>

enum { MOST_ELEMENTS = 16, MOST_PROPERTIES = 256 };

static ply_type read_type(line_reader *lines, const char *word) {
    static const struct {
        const char *names[3];
        ply_type type;
    } types[] = {
        {{"char", "int8"}, {1, true}},
        {{"uchar", "uint8"}, {1}},
        {{"short", "int16"}, {2, true}},
        {{"ushort", "uint16"}, {2}},
        {{"int", "int32"}, {4, true}},
        {{"uint", "uint32"}, {4}},
        {{"int64"}, {8, true}},
        {{"uint64"}, {8}},
        {{"float", "float32"}, {4, true, true}},
        {{"double", "float64"}, {8, true, true}},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (is_one_of(word, types[i].names)) return types[i].type;
    job_refuse(lines->job, "line %u has the unknown type \"%.40s\"", lines->number, word);
    return (ply_type){0};
}

static ply_role find_role(ply_kind kind, const char *name, bool is_list) {
    enum {
        VERTEX = 1 << PLY_VERTEX,
        FACE = 1 << PLY_FACE | 1 << PLY_STRIPS,
        EDGE = 1 << PLY_EDGE,
        ANY = VERTEX | FACE | EDGE,
    };
    static const struct {
        unsigned kinds;
        const char *names[5];
    } roles[PLY_ROLES] = {
        [PLY_X] = {VERTEX, {"x"}},
        [PLY_Y] = {VERTEX, {"y"}},
        [PLY_Z] = {VERTEX, {"z"}},
        [PLY_NX] = {VERTEX, {"nx", "normal_x"}},
        [PLY_NY] = {VERTEX, {"ny", "normal_y"}},
        [PLY_NZ] = {VERTEX, {"nz", "normal_z"}},
        [PLY_U] = {VERTEX, {"u", "s", "texture_u", "texture_s"}},
        [PLY_V] = {VERTEX, {"v", "t", "texture_v", "texture_t"}},
        [PLY_RED] = {ANY, {"red", "r", "diffuse_red"}},
        [PLY_GREEN] = {ANY, {"green", "g", "diffuse_green"}},
        [PLY_BLUE] = {ANY, {"blue", "b", "diffuse_blue"}},
        [PLY_ALPHA] = {ANY, {"alpha", "a", "diffuse_alpha"}},
        [PLY_FROM] = {EDGE, {"vertex1"}},
        [PLY_TO] = {EDGE, {"vertex2"}},
        [PLY_TEXTURE] = {FACE, {"texnumber"}},
        [PLY_INDICES] = {FACE | EDGE, {"vertex_indices", "vertex_index"}},
        [PLY_CORNER_UVS] = {1 << PLY_FACE, {"texcoord"}},
    };
    for (ply_role role = 0; role < PLY_ROLES; role++)
        if (roles[role].kinds >> kind & 1 && is_list == (role >= PLY_INDICES) &&
            is_one_of(name, roles[role].names))
            return role;
    return PLY_UNUSED;
}

static void read_property(line_reader *lines, ply_header *header) {
    import_job *job = lines->job;
    ply_element *element = &LIST_LAST(header->elements);
    ply_property property = {0};
    const char *word = line_word(lines);
    if (same_word(word, "list")) {
        property.length_type = read_type(lines, line_word(lines));
        word = line_word(lines);
    }
    property.type = read_type(lines, word);
    property.name = line_word(lines);
    property.role = find_role(element->kind, property.name, property.length_type.size);
    if (element->has[property.role]) property.role = PLY_UNUSED;
    element->has[property.role] = true;
    if (++element->property_count > MOST_PROPERTIES)
        job_fail(job, ETTIN_TOO_LARGE, "an element has more than %d properties", MOST_PROPERTIES);
    LIST_ADD(job, header->properties, property);
}

static void read_element(line_reader *lines, ply_header *header) {
    static const char *const kinds[PLY_KINDS] = {"", "vertex", "face", "tristrips", "edge"};
    import_job *job = lines->job;
    ply_element element = {.name = line_word(lines), .first_property = header->properties.count};
    for (ply_kind kind = 0; kind < PLY_KINDS; kind++)
        if (same_word(element.name, kinds[kind])) element.kind = kind;
    double count = 0;
    if (!line_numbers(lines, &count, 1)) line_lacks_number(lines);
    if (count >= 0 && count <= UINT32_MAX)
        element.count = (uint32_t)count;
    else
        job_refuse(job, "line %u has a count that is out of range", lines->number);
    if (header->elements.count == MOST_ELEMENTS)
        job_fail(job, ETTIN_TOO_LARGE, "it has more than %d kinds of element", MOST_ELEMENTS);
    LIST_ADD(job, header->elements, element);
}

static void read_format(line_reader *lines, ply_header *header) {
    const char *name = line_word(lines);
    if (same_word(name, "binary_little_endian"))
        header->encoding = PLY_LITTLE_ENDIAN;
    else if (same_word(name, "binary_big_endian"))
        header->encoding = PLY_BIG_ENDIAN;
    else if (!same_word(name, "ascii"))
        job_refuse(lines->job, "it has the unknown format \"%.40s\"", name);
}

// Before the first element, any other line is a comment, as old versions of Blender wrote them
// bare.
bool ply_read_header(line_reader *lines, ply_header *header) {
    import_job *job = lines->job;
    if (!lines_next(lines) || !same_word(line_word(lines), "ply"))
        return job_refuse(job, "it does not start with \"ply\"");
    while (lines_next(lines)) {
        const char *word = line_word(lines);
        if (same_word(word, "end_header")) return true;
        if (same_word(word, "format")) read_format(lines, header);
        if (same_word(word, "element")) read_element(lines, header);
        if (same_word(word, "property") && header->elements.count) read_property(lines, header);
        if (same_word(word, "comment") && same_word(line_word(lines), "TextureFile"))
            LIST_ADD(job, header->textures, line_name(lines));
        if (header->elements.count &&
            !IS_ONE_OF(word, "format", "element", "property", "comment", "obj_info"))
            job_refuse(job, "line %u has the unknown keyword \"%.40s\"", lines->number, word);
    }
    return job_refuse(job, "it is cut short in its header");
}

void ply_release_header(import_job *job, ply_header *header) {
    ettin_free(job->root, header->elements.items);
    ettin_free(job->root, header->properties.items);
    ettin_free(job->root, (void *)header->textures.items);
}
