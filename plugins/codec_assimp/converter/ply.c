// assimp believes the counts in a PLY header, and makes up what is not there. So the body is
// measured against them first, which also shows where its vertices are.
#include "converter.h"

#include <string.h>

enum { MOST_ELEMENTS = 16, MOST_PROPERTIES = 256, LINE_SIZE = 256 };

typedef struct {
    uint8_t length_size; // 0 unless it is a list
    uint8_t item_size;
    char letter; // its name, if that is one letter
} ply_property;

typedef struct {
    uint64_t count;
    bool is_vertex;
    ply_property properties[MOST_PROPERTIES];
    uint32_t property_count;
} ply_element;

typedef struct {
    bool binary, big_endian;
    ply_element elements[MOST_ELEMENTS];
    uint32_t element_count;
} ply_header;

static uint8_t size_of_type(const char *type) {
    if (strstr(type, "char") || strchr(type, '8')) return 1;
    if (strstr(type, "short") || strstr(type, "16")) return 2;
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

static void add_property(ply_element *element, char words[4][LINE_SIZE]) {
    if (element->property_count == MOST_PROPERTIES)
        GIVE_UP(MARK_TOO_LARGE, "an element has more than %d properties", MOST_PROPERTIES);
    ply_property *property = &element->properties[element->property_count++];
    *property = strcmp(words[1], "list") == 0
                    ? (ply_property){size_of_type(words[2]), size_of_type(words[3])}
                    : (ply_property){0, size_of_type(words[1])};
    if (strlen(words[2]) == 1) property->letter = words[2][0];
}

// False if it has no end, which assimp reports.
static bool read_header(FILE *file, ply_header *header) {
    for (char line[LINE_SIZE]; fgets(line, sizeof line, file);) {
        char words[4][LINE_SIZE] = {""};
        if (sscanf(line, "%255s %255s %255s %255s", words[0], words[1], words[2], words[3]) < 1)
            continue;
        if (strcmp(words[0], "end_header") == 0) return true;
        if (strcmp(words[0], "format") == 0) {
            header->binary = strstr(words[1], "binary");
            header->big_endian = strstr(words[1], "big");
        } else if (strcmp(words[0], "element") == 0) {
            if (header->element_count == MOST_ELEMENTS)
                GIVE_UP(MARK_TOO_LARGE, "it has more than %d kinds of element", MOST_ELEMENTS);
            ply_element *element = &header->elements[header->element_count++];
            element->count = strtoull(words[2], NULL, 10);
            element->is_vertex = strcmp(words[1], "vertex") == 0;
        } else if (strcmp(words[0], "property") == 0 && header->element_count) {
            add_property(&header->elements[header->element_count - 1], words);
        }
    }
    return false;
}

static bool skip_line(FILE *file) {
    int next = getc(file);
    while (next == '\r' || next == '\n') next = getc(file);
    if (next == EOF) return false;
    while (next != EOF && next != '\r' && next != '\n') next = getc(file);
    return true;
}

static bool skip_property(FILE *file, ply_property property, bool big_endian) {
    uint64_t items = !property.length_size;
    for (int i = 0; i < property.length_size; i++)
        items |= (uint64_t)(getc(file) & 255)
                 << 8 * (big_endian ? property.length_size - 1 - i : i);
    for (uint64_t left = items * property.item_size; left && getc(file) != EOF;) left--;
    return !feof(file);
}

static bool skip_element(FILE *file, const ply_header *header, const ply_element *element) {
    if (!header->binary) return skip_line(file);
    bool whole = element->property_count > 0;
    for (uint32_t i = 0; whole && i < element->property_count; i++)
        whole = skip_property(file, element->properties[i], header->big_endian);
    return whole;
}

static vertex_layout lay_out(const ply_header *header, const ply_element *vertices,
                             vertex_layout layout) {
    unsigned axes_found = 0;
    for (uint32_t i = 0; i < vertices->property_count; i++) {
        const ply_property property = vertices->properties[i];
        const unsigned axis = (unsigned)(property.letter - 'x');
        if (property.length_size) return (vertex_layout){0};
        if (axis < 3 && (!header->binary || property.item_size == sizeof(double))) {
            layout.places[axis] = header->binary ? layout.record_size : i;
            axes_found |= 1U << axis;
        }
        if (header->binary) layout.record_size += property.item_size;
    }
    layout.big_endian = header->big_endian;
    return axes_found == 7 ? layout : (vertex_layout){0};
}

static vertex_layout check_body(FILE *file, char *data, const ply_header *header) {
    vertex_layout layout = {0};
    for (uint32_t i = 0; i < header->element_count; i++) {
        const ply_element *element = &header->elements[i];
        char *start = data + ftell(file);
        for (uint64_t found = 0; found < element->count; found++)
            if (!skip_element(file, header, element))
                GIVE_UP(MARK_BAD_FILE,
                        "it is cut short: its header claims %llu elements, and %llu follow",
                        (unsigned long long)element->count, (unsigned long long)found);
        if (element->is_vertex)
            layout = lay_out(header, element, (vertex_layout){start, data + ftell(file)});
    }
    return layout;
}

vertex_layout check_ply(ettin_bytes model) {
    vertex_layout layout = {0};
    FILE *file = fmemopen(model.data, model.size, "rb");
    if (!file) return layout;
    char magic[sizeof "ply"];
    ply_header header = {0};
    if (fgets(magic, sizeof magic, file) && same_word(magic, "ply") && read_header(file, &header))
        layout = check_body(file, model.data, &header);
    fclose(file);
    return layout;
}
