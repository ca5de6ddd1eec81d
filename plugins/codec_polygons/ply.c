// PLY, as text or in either byte order.
#include "ply_header.h"
#include "readers.h"

#include "importing/bytes.h"

typedef struct {
    polygon_model *model;
    import_job *job;
    line_reader lines; // a binary body is read from its `next`
    ply_header header;
    ply_element vertices;
    // The element in hand.
    const ply_element *element;
    uint32_t number;
    double values[PLY_ROLES];
    LIST(double) indices, corner_uvs;
} ply_reader;

static bool is_cut_short(const ply_reader *self) {
    return job_refuse(self->job,
                      "it is cut short: its header claims %u elements of \"%.40s\", and %u follow",
                      self->element->count, self->element->name, self->number);
}

static double decode(const uint8_t *bytes, ply_type type, bool is_big_endian) {
    uint64_t bits = 0;
    for (size_t i = 0; i < type.size; i++)
        bits = bits << 8 | bytes[is_big_endian ? i : type.size - 1 - i];
    if (type.size == 8) {
        double real = 0;
        memcpy(&real, &bits, sizeof real);
        return type.is_real ? real : (double)(int64_t)bits;
    }
    if (type.is_real) return float_from_bits((uint32_t)bits);
    return type.is_signed ? (double)extend_sign((uint32_t)bits, type.size) : (double)(uint32_t)bits;
}

static bool read_value(ply_reader *self, ply_type type, double *value) {
    line_reader *lines = &self->lines;
    if (self->header.encoding == PLY_TEXT)
        return line_numbers(lines, value, 1) || line_lacks_number(lines);
    if (lines->end - lines->next < type.size) return is_cut_short(self);
    *value = decode((const uint8_t *)lines->next, type, self->header.encoding == PLY_BIG_ENDIAN);
    lines->next += type.size;
    return true;
}

static bool read_list(ply_reader *self, const ply_property *property) {
    // Blender has declared a list of indices on vertices, and then not written it.
    if (!property->role && self->header.encoding == PLY_TEXT && !line_has_more(&self->lines))
        return true;
    double length = 0;
    if (!read_value(self, property->length_type, &length)) return false;
    if (!(length >= 0 && length <= UINT32_MAX))
        return job_refuse(self->job, "a list's length is out of range");
    for (uint32_t i = 0; i < (uint32_t)length; i++) {
        double value = 0;
        if (!read_value(self, property->type, &value) ||
            (property->role == PLY_INDICES && !LIST_ADD(self->job, self->indices, value)) ||
            (property->role == PLY_CORNER_UVS && !LIST_ADD(self->job, self->corner_uvs, value)))
            return false;
    }
    return true;
}

static bool read_properties(ply_reader *self) {
    if (self->header.encoding == PLY_TEXT && !lines_next(&self->lines)) return is_cut_short(self);
    self->indices.count = self->corner_uvs.count = 0;
    const ply_property *property = &self->header.properties.items[self->element->first_property];
    for (uint32_t left = self->element->property_count; left; left--, property++) {
        double *value = &self->values[property->role];
        if (property->length_type.size ? !read_list(self, property)
                                       : !read_value(self, property->type, value))
            return false;
        if (property->role >= PLY_RED && property->role <= PLY_ALPHA && !property->type.is_real)
            *value /= property->type.size == 2 ? UINT16_MAX : UINT8_MAX;
    }
    if (self->header.encoding == PLY_TEXT && line_has_more(&self->lines))
        job_leave_out(self->job, "values that its header does not declare");
    return true;
}

// 0 if the element has none.
static uint32_t add_color(ply_reader *self) {
    const double *values = self->values;
    if (!self->element->has[PLY_RED] ||
        !LIST_ADD(self->job, self->model->colors,
                  (ettin_color){(float)values[PLY_RED], (float)values[PLY_GREEN],
                                (float)values[PLY_BLUE], (float)values[PLY_ALPHA]}))
        return 0;
    return self->model->colors.count - 1;
}

static void add_vertex(ply_reader *self) {
    polygon_model *model = self->model;
    const double *values = self->values;
    LIST_ADD(self->job, model->positions, vec3d_load(values + PLY_X));
    if (self->vertices.has[PLY_NX])
        LIST_ADD(self->job, model->normals, vec3d_round(vec3d_load(values + PLY_NX)));
    if (self->vertices.has[PLY_U])
        LIST_ADD(self->job, model->uvs, (ettin_vec2){(float)values[PLY_U], (float)values[PLY_V]});
    add_color(self);
}

// The face's own colour and texture coordinates come before those of its vertices.
static void add_corner(ply_reader *self, uint32_t place, uint32_t color) {
    polygon_model *model = self->model;
    const double index = self->indices.items[place];
    if (!(index >= 0 && index < self->vertices.count)) {
        job_refuse(self->job, "a face uses vertex %.0f, but there are only %u", index,
                   self->vertices.count);
        return;
    }
    const uint32_t vertex = (uint32_t)index + 1;
    const bool *has = self->vertices.has;
    model_corner corner = {vertex, has[PLY_U] ? vertex : 0, has[PLY_NX] ? vertex : 0,
                           color || !has[PLY_RED] ? color : vertex};
    if (place < self->corner_uvs.count / 2) {
        const double *uv = &self->corner_uvs.items[(size_t)place * 2];
        corner.uv = model->uvs.count;
        LIST_ADD(self->job, model->uvs, (ettin_vec2){(float)uv[0], (float)uv[1]});
    }
    LIST_ADD(self->job, model->corners, corner);
}

// An index of -1 starts a new strip. Every other triangle is turned over, to face as the rest do.
static void add_strips(ply_reader *self, uint32_t color) {
    const double *indices = self->indices.items;
    for (uint32_t i = 0, length = 0; i < self->indices.count && job_ok(self->job); i++) {
        length = indices[i] == -1 || indices[i] == UINT32_MAX ? 0 : length + 1;
        if (length < 3 || indices[i] == indices[i - 1] || indices[i] == indices[i - 2] ||
            indices[i - 1] == indices[i - 2])
            continue;
        add_corner(self, i - 1 - length % 2, color);
        add_corner(self, i - 2 + length % 2, color);
        add_corner(self, i, color);
        model_close_face(self->model, ETTIN_TRIANGLES);
    }
}

static void add_face(ply_reader *self) {
    const ply_kind kind = self->element->kind;
    const uint32_t color = add_color(self);
    const double texture = self->values[PLY_TEXTURE];
    self->model->material =
        texture >= 0 && texture < self->header.textures.count ? (uint32_t)texture + 1 : 0;
    if (kind == PLY_STRIPS) {
        add_strips(self, color);
        return;
    }
    if (self->element->has[PLY_FROM]) {
        LIST_ADD(self->job, self->indices, self->values[PLY_FROM]);
        LIST_ADD(self->job, self->indices, self->values[PLY_TO]);
    }
    for (uint32_t i = 0; i < self->indices.count; i++) add_corner(self, i, color);
    model_close_face(self->model, kind == PLY_EDGE ? ETTIN_LINES : ETTIN_TRIANGLES);
}

static void report_unused(const ply_reader *self, const ply_element *element) {
    if (!element->kind) job_leave_out(self->job, "the element \"%.40s\"", element->name);
    const ply_property *properties = &self->header.properties.items[element->first_property];
    for (uint32_t i = 0; element->kind && i < element->property_count; i++)
        if (!properties[i].role)
            job_leave_out(self->job, "the %s property \"%.40s\"", element->name,
                          properties[i].name);
}

static void read_elements(ply_reader *self, const ply_element *element) {
    const line_reader *lines = &self->lines;
    if (!element->count || !element->property_count) return;
    self->element = element;
    memset(self->values, 0, sizeof self->values);
    self->values[PLY_ALPHA] = 1;
    for (self->number = 0;
         self->number < element->count &&
         model_progress(self->model, self->number, (size_t)(lines->next - lines->start),
                        (size_t)(lines->end - lines->start)) &&
         read_properties(self);
         self->number++) {
        if (element->kind == PLY_VERTEX)
            add_vertex(self);
        else if (element->kind)
            add_face(self);
    }
    report_unused(self, element);
}

// An alpha of zero throughout is a writer's slip, so only a share between the ends counts.
static bool is_translucent(const polygon_model *model) {
    for (uint32_t i = 1; i < model->colors.count; i++)
        if (model->colors.items[i].a > 0 && model->colors.items[i].a < 1) return true;
    return false;
}

static void add_materials(ply_reader *self) {
    import_job *job = self->job;
    polygon_model *model = self->model;
    ettin_material_desc desc = {.alpha_mode =
                                    is_translucent(model) ? ETTIN_ALPHA_BLEND : ETTIN_ALPHA_OPAQUE};
    if (desc.alpha_mode) model->materials.items[0].material = job_create_material(job, &desc);
    for (uint32_t i = 0; i < self->header.textures.count && job_spend(job, MATERIAL_BYTES); i++) {
        const char *name = self->header.textures.items[i];
        import_image *const maps[ETTIN_MAP_COUNT] = {
            [ETTIN_MAP_BASE_COLOR] = import_image_file(job, name, (ettin_texture_desc){0})};
        desc.name = copy_name(job, name);
        LIST_ADD(job, model->materials, PLAIN_MATERIAL(import_material(job, &desc, maps)));
    }
}

static void read_body(ply_reader *self) {
    const ply_element *elements = self->header.elements.items;
    for (uint32_t i = 0; i < self->header.elements.count; i++) {
        if (elements[i].kind != PLY_VERTEX) continue;
        if (self->vertices.kind) job_refuse(self->job, "it has two lists of vertices");
        self->vertices = elements[i];
    }
    if (!self->vertices.has[PLY_X] || !self->vertices.has[PLY_Y])
        job_refuse(self->job, "it has no vertices with an x and a y");
    for (uint32_t i = 0; i < self->header.elements.count && job_ok(self->job); i++) {
        // A vertex's number is also that of its colour and its texture coordinates.
        if (elements[i].kind == PLY_VERTEX &&
            ((self->vertices.has[PLY_RED] && self->model->colors.count > 1) ||
             (self->vertices.has[PLY_U] && self->model->uvs.count > 1)))
            job_refuse(self->job, "its coloured or textured faces come before its vertices");
        read_elements(self, &elements[i]);
    }
    if (self->header.encoding == PLY_TEXT && lines_next(&self->lines))
        job_leave_out_of(self->job, self->job->path, self->lines.number,
                         "what follows the elements that its header claims");
}

void read_ply(polygon_model *model) {
    import_job *job = model->job;
    import_pool pool = {0};
    ply_reader self = {.model = model, .job = job};
    ettin_bytes file;
    if (job_read_text(job, &pool, job->path, IMPORT_MAX_FILE_BYTES, &file)) {
        self.lines = lines_begin(job, file);
        if (ply_read_header(&self.lines, &self.header)) read_body(&self);
        if (!model->faces.count) model_add_cloud(model);
        model_scale_colors(model);
        add_materials(&self);
    }
    ply_release_header(job, &self.header);
    ettin_free(job->root, self.indices.items);
    ettin_free(job->root, self.corner_uvs.items);
    pool_release(job, &pool);
}
