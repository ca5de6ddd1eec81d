// assimp reads vertices as floats. Where a file has them in map coordinates, as text or as doubles,
// an offset is taken off them first, and put on the root node.
#include "converter.h"

#include "importing/bytes.h"
#include "importing/spread.h"

#include <string.h>

enum { MOST_WORDS = 32 };

typedef struct {
    const char *start, *end;
    const char *words[MOST_WORDS];
    int word_count;
} text_line;

// Parsing every vertex twice would slow all files for the sake of a few.
static bool is_sampled(size_t vertex) { return vertex < 64 || vertex % 61 == 0; }

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t"); }

// Start with `end` set to where the text starts. False at the end of it.
static bool next_vertex_line(const vertex_layout *layout, text_line *line) {
    const size_t length = layout->keyword ? strlen(layout->keyword) : 0;
    for (const char *at = line->end; (at += strspn(at, " \t\r\n")) < layout->end; at = line->end) {
        line->start = at;
        line->end = at + 1 + strcspn(at + 1, "\r\n");
        if (!length || (strncmp(at, layout->keyword, length) == 0 && strspn(at + length, " \t")))
            return true;
    }
    return false;
}

static bool read_vertex(const vertex_layout *layout, text_line *line, double vertex[3]) {
    line->word_count = 0;
    for (const char *at = line->start;
         at < line->end && *at != '#' && line->word_count < MOST_WORDS;
         at = skip_blanks(at + 1 + strcspn(at + 1, " \t\r\n")))
        line->words[line->word_count++] = at;
    for (int axis = 0; axis < 3; axis++) {
        if (layout->places[axis] >= (size_t)line->word_count) return false;
        char *end = NULL;
        vertex[axis] = strtod(line->words[layout->places[axis]], &end);
        if (!strchr(" \t\r\n", *end)) return false;
    }
    // An OBJ vertex may have a fourth number, by which the rest are divided.
    return !layout->keyword || line->word_count != 5 || strtod(line->words[4], NULL) == 1;
}

static void write_vertex(FILE *out, const vertex_layout *layout, const text_line *line,
                         vec3d vertex, const char **copied) {
    for (size_t word = 0; word < (size_t)line->word_count; word++)
        for (int axis = 0; axis < 3; axis++) {
            if (layout->places[axis] != word) continue;
            fwrite(*copied, 1, (size_t)(line->words[word] - *copied), out);
            fprintf(out, "%.9f", vec3d_at(vertex, axis));
            *copied = line->words[word] + strcspn(line->words[word], " \t\r\n");
        }
}

// False, with the model as it was, if it has a vertex that only assimp can judge.
static bool rewrite_text(ettin_bytes *model, const vertex_layout *layout, vec3d offset) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    need_memory(out);
    const char *copied = model->data;
    bool is_plain = true;
    for (text_line line = {.end = layout->start}; is_plain && next_vertex_line(layout, &line);) {
        double vertex[3];
        is_plain = read_vertex(layout, &line, vertex);
        if (is_plain)
            write_vertex(out, layout, &line, vec3d_sub(vec3d_load(vertex), offset), &copied);
    }
    fwrite(copied, 1, model->size - (size_t)(copied - (const char *)model->data), out);
    need_memory(!ferror(out) && fclose(out) == 0);
    free(is_plain ? model->data : text);
    if (is_plain) *model = (ettin_bytes){text, size};
    return is_plain;
}

static vec3d recentre_text(ettin_bytes *model, const vertex_layout *layout) {
    point_spread spread = {0};
    text_line line = {.end = layout->start};
    double vertex[3];
    for (size_t i = 0; next_vertex_line(layout, &line); i++)
        if (is_sampled(i) && read_vertex(layout, &line, vertex))
            spread_add(&spread, vec3d_load(vertex));
    const vec3d offset = spread_offset(spread, IMPORT_FAR);
    return !vec3d_is_zero(offset) && rewrite_text(model, layout, offset) ? offset : (vec3d){0};
}

static void copy_double(void *to, const void *from, bool big_endian) {
    uint64_t bits = 0;
    memcpy(&bits, from, sizeof bits);
    if (big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)) bits = __builtin_bswap64(bits);
    memcpy(to, &bits, sizeof bits);
}

static vec3d read_record(const vertex_layout *layout, const char *record) {
    double vertex[3];
    for (int axis = 0; axis < 3; axis++)
        copy_double(&vertex[axis], record + layout->places[axis], layout->big_endian);
    return vec3d_load(vertex);
}

static vec3d recentre_records(const vertex_layout *layout) {
    point_spread spread = {0};
    for (char *record = layout->start; record < layout->end; record += layout->record_size)
        spread_add(&spread, read_record(layout, record));
    const vec3d offset = spread_offset(spread, IMPORT_FAR);
    for (char *record = layout->start; record < layout->end; record += layout->record_size) {
        const vec3d vertex = vec3d_sub(read_record(layout, record), offset);
        for (int axis = 0; axis < 3; axis++)
            copy_double(record + layout->places[axis], &(double){vec3d_at(vertex, axis)},
                        layout->big_endian);
    }
    return offset;
}

// A binary STL file may start with "solid" too, but then the count of its triangles, which comes
// after 80 bytes, gives its size.
static bool is_text_stl(ettin_bytes model) {
    const char *text = model.data;
    if (strncmp(text + strspn(text, " \t\r\n"), "solid", strlen("solid")) != 0) return false;
    return model.size < 84 || model.size != 84 + 50ULL * read_little((const uint8_t *)text + 80, 4);
}

vec3d recentre_model(ettin_bytes *model, const char *name, vertex_layout ply) {
    if (ply.start) return ply.record_size ? recentre_records(&ply) : recentre_text(model, &ply);
    if (!is_obj(name) && !is_text_stl(*model)) return (vec3d){0};
    const vertex_layout layout = {model->data,
                                  (char *)model->data + model->size,
                                  {1, 2, 3},
                                  .keyword = is_obj(name) ? "v" : "vertex"};
    return recentre_text(model, &layout);
}
