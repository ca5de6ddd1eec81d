// STL, as text or binary.
//
// A facet's normal is not read: many writers leave it zero, and the order of the corners says the
// same. With none, the mesh is shaded flat, and facets can share their vertices.
#include "lines.h"
#include "readers.h"

#include "importing/bytes.h"

enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50, CORNERS_AT = 12, COLOR_AT = 48 };

typedef struct {
    polygon_model *model;
    ettin_table positions;
} stl_reader;

// 0 if the job fails.
static uint32_t find_position(stl_reader *self, vec3d point) {
    polygon_model *model = self->model;
    ettin_table *table = &self->positions;
    point = vec3d_add(point, (vec3d){0}); // so that -0 hashes as 0
    const uint64_t hash = ettin_hash_bytes(&point, sizeof point);
    for (uint32_t n = ettin_table_first(table, hash); n; n = ettin_table_next(table, n))
        if (vec3d_is_zero(vec3d_sub(model->positions.items[n], point))) return n;
    const uint32_t number = model->positions.count;
    if (!vec3d_is_finite(point))
        return job_refuse(model->job, "facet %u is not finite", model->faces.count + 1);
    if (!LIST_ADD(model->job, model->positions, point)) return 0;
    return enter_number(model->job, table, hash, number);
}

static void add_corner(stl_reader *self, vec3d point, uint32_t color) {
    const model_corner corner = {.position = find_position(self, point), .color = color};
    LIST_ADD(self->model->job, self->model->corners, corner);
}

// Some writers put a whole facet on one line, so this goes by words.
static void read_text(stl_reader *self, ettin_bytes text) {
    polygon_model *model = self->model;
    line_reader lines = lines_begin(model->job, text);
    bool is_open = false;
    while (lines_next(&lines) &&
           model_progress(model, lines.number, (size_t)(lines.at - text.data), text.size))
        while (line_has_more(&lines) && job_ok(model->job)) {
            const char *word = line_word(&lines);
            double point[3];
            if (same_word(word, "vertex")) {
                if (line_numbers(&lines, point, 3) == 3 || line_lacks_number(&lines))
                    add_corner(self, vec3d_load(point), 0);
                is_open = true;
            } else if (same_word(word, "facet") || same_word(word, "endloop")) {
                model_close_face(model, ETTIN_TRIANGLES);
            } else if (same_word(word, "solid")) {
                model_add_object(model, line_name(&lines), true);
            } else if (IS_ONE_OF(word, "endsolid", "end")) {
                model_close_face(model, ETTIN_TRIANGLES);
                is_open =
                    is_open && same_word(word, "end") && !same_word(line_word(&lines), "solid");
                line_name(&lines);
            } else if (same_word(word, "color")) {
                job_leave_out(model->job, "colours");
            }
        }
    if (is_open) job_refuse(model->job, "it is cut short: it has no \"endsolid\"");
}

// The colour of the whole that Materialise's programs put in the title, or NULL.
static const uint8_t *find_overall_color(const uint8_t *title) {
    static const char mark[] = "COLOR=";
    for (size_t i = 0; i + strlen(mark) + 4 <= TITLE_SIZE; i++)
        if (memcmp(title + i, mark, strlen(mark)) == 0) return title + i + strlen(mark);
    return NULL;
}

// Five bits each. Materialise has red lowest, and clears the top bit if the facet has a colour of
// its own. VisCAM and SolidView have blue lowest, and set it.
static uint32_t add_color(polygon_model *model, uint32_t bits, const uint8_t *overall) {
    const float low = (float)(bits & 31) / 31;
    const float middle = (float)(bits >> 5 & 31) / 31;
    const float high = (float)(bits >> 10 & 31) / 31;
    ettin_color color =
        overall ? (ettin_color){low, middle, high, 1} : (ettin_color){high, middle, low, 1};
    if (!overall && !(bits >> 15)) return 0;
    if (overall && bits >> 15)
        color = (ettin_color){normalize_unsigned(overall[0], 1), normalize_unsigned(overall[1], 1),
                              normalize_unsigned(overall[2], 1), 1};
    return LIST_ADD(model->job, model->colors, color) ? model->colors.count - 1 : 0;
}

static size_t count_facets(import_job *job, const uint8_t *bytes, size_t size) {
    const size_t room = (size - HEADER_SIZE) / FACET_SIZE;
    const size_t claimed = read_little(bytes + TITLE_SIZE, 4);
    if (claimed > room)
        return job_refuse(job, "it is cut short: its header claims %u facets, and %u follow",
                          (unsigned)claimed, (unsigned)room);
    // A writer that cannot go back to its header leaves a zero there.
    if (!claimed) return room;
    size_t end = HEADER_SIZE + claimed * FACET_SIZE;
    while (end < size && bytes[end] == bytes[size - 1]) end++;
    if (claimed < room && end < size)
        job_leave_out(job, "what follows the %u facets that its header claims", (unsigned)claimed);
    return claimed;
}

static void read_binary(stl_reader *self, const uint8_t *bytes, size_t size) {
    const size_t count = count_facets(self->model->job, bytes, size);
    const uint8_t *overall = count ? find_overall_color(bytes) : NULL;
    for (size_t i = 0; i < count && model_progress(self->model, i, i, count); i++) {
        const uint8_t *facet = bytes + HEADER_SIZE + i * FACET_SIZE;
        const uint32_t color = add_color(self->model, read_little(facet + COLOR_AT, 2), overall);
        double points[9];
        for (size_t j = 0; j < 9; j++)
            points[j] = float_from_bits(read_little(facet + CORNERS_AT + j * 4, 4));
        for (size_t j = 0; j < 9; j += 3) add_corner(self, vec3d_load(points + j), color);
        model_close_face(self->model, ETTIN_TRIANGLES);
    }
}

// A binary file's title may start with "solid" too, so that is no guide. But the top byte of its
// count is a control character, since the limit on size allows under 3 << 24 facets.
static bool is_binary(ettin_bytes file) {
    return file.size >= HEADER_SIZE && (uint8_t)file.data[HEADER_SIZE - 1] < 3;
}

// A title may hold any bytes, so what looks like a byte order mark counts only if the size is
// wrong.
static bool is_marked_text(ettin_bytes file) {
    const uint8_t *bytes = (const uint8_t *)file.data;
    return bytes[0] >= 0xEF &&
           (!is_binary(file) ||
            file.size < HEADER_SIZE + (uint64_t)read_little(bytes + TITLE_SIZE, 4) * FACET_SIZE);
}

void read_stl(polygon_model *model) {
    import_job *job = model->job;
    stl_reader self = {.model = model};
    import_pool pool = {0};
    ettin_bytes file;
    if (job_read(job, &pool, job->path, IMPORT_MAX_FILE_BYTES, &file) &&
        (!is_marked_text(file) ||
         job_read_text(job, &pool, job->path, IMPORT_MAX_FILE_BYTES, &file))) {
        if (is_binary(file))
            read_binary(&self, (const uint8_t *)file.data, file.size);
        else
            read_text(&self, file);
    }
    pool_release(job, &pool);
    ettin_table_release(job->root, &self.positions);
}
