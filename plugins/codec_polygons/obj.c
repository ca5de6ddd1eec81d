// Wavefront OBJ.
#include "mtl.h"
#include "readers.h"

typedef struct {
    polygon_model *model;
    line_reader lines;
    mtl_catalogue materials;
} obj_reader;

// A fourth number is a weight, which only curves use. Three or four more are a colour.
static void read_position(obj_reader *self) {
    polygon_model *model = self->model;
    double values[7] = {[6] = 1};
    const int count = line_numbers(&self->lines, values, 7);
    if (count < 3) line_lacks_number(&self->lines);
    if (count >= 6) {
        while (model->colors.count < model->positions.count)
            if (!LIST_ADD(model->job, model->colors, (ettin_color){NAN, NAN, NAN, 1})) return;
        LIST_ADD(
            model->job, model->colors,
            (ettin_color){(float)values[3], (float)values[4], (float)values[5], (float)values[6]});
    }
    LIST_ADD(model->job, model->positions, vec3d_load(values));
}

// Those with no colour were marked with NaN, so as not to be scaled with the rest.
static void finish_colors(polygon_model *model) {
    model_scale_colors(model);
    for (uint32_t i = 0; model->colors.count > 1 && i < model->corners.count; i++) {
        model_corner *corner = &model->corners.items[i];
        const uint32_t number = corner->position;
        corner->color =
            number < model->colors.count && !isnan(model->colors.items[number].r) ? number : 0;
    }
}

static void read_uv(obj_reader *self) {
    double uv[2] = {0};
    const int count = line_numbers(&self->lines, uv, 2);
    if (!count || (count == 1 && line_has_more(&self->lines))) line_lacks_number(&self->lines);
    LIST_ADD(self->model->job, self->model->uvs, (ettin_vec2){(float)uv[0], (float)uv[1]});
}

static void read_normal(obj_reader *self) {
    double normal[3] = {0};
    if (line_numbers(&self->lines, normal, 3) < 3) line_lacks_number(&self->lines);
    LIST_ADD(self->model->job, self->model->normals, vec3d_round(vec3d_load(normal)));
}

// One that is negative counts back from `next`. Gives 0 for none, and UINT32_MAX if it is out of
// any range.
static uint32_t read_index(char **at, uint32_t next) {
    const bool counts_back = **at == '-';
    uint64_t value = 0;
    for (*at += counts_back || **at == '+'; **at >= '0' && **at <= '9'; ++*at)
        if (value < UINT32_MAX) value = value * 10 + (uint64_t)(**at - '0');
    if (value >= (counts_back ? next : UINT32_MAX)) return UINT32_MAX;
    return counts_back && value ? next - (uint32_t)value : (uint32_t)value;
}

static void read_face(obj_reader *self, ettin_topology topology) {
    polygon_model *model = self->model;
    line_reader *lines = &self->lines;
    while (line_has_more(lines)) {
        char *at = lines->at;
        model_corner corner = {.position = read_index(&at, model->positions.count)};
        if (*at == '/') at++, corner.uv = read_index(&at, model->uvs.count);
        if (*at == '/') at++, corner.normal = read_index(&at, model->normals.count);
        if (*at && *at != '#' && !is_blank(*at))
            line_lacks_number(lines);
        else if (!corner.position || corner.position == UINT32_MAX)
            job_refuse(model->job, "line %u uses vertex \"%.40s\", which is out of range",
                       lines->number, line_word(lines));
        if (!job_ok(model->job) || !LIST_ADD(model->job, model->corners, corner)) return;
        lines->at = skip_blanks(at);
    }
    model_close_face(model, topology);
}

static void read_smoothing_group(obj_reader *self) {
    const char *name = line_word(&self->lines);
    self->model->smoothing_group = IS_ONE_OF(name, "", "0", "off", "null")
                                       ? 0
                                       : ettin_table_digest(ettin_hash_text(name)) | 1U << 31;
}

// Some writers name the object or the group again before each of its materials.
static void read_object(obj_reader *self, bool is_group) {
    const char *name = line_name(&self->lines);
    if (strcmp(name, LIST_LAST(self->model->objects).name) != 0)
        model_add_object(self->model, name, is_group);
}

static void read_rare_statement(obj_reader *self, const char *word) {
    import_job *job = self->model->job;
    if (same_word(word, "usemtl"))
        self->model->material = mtl_use(&self->materials, line_name(&self->lines));
    else if (same_word(word, "mtllib"))
        mtl_read_libraries(&self->materials, line_name(&self->lines));
    else if (IS_ONE_OF(word, "o", "g"))
        read_object(self, same_word(word, "g"));
    else if (same_word(word, "s"))
        read_smoothing_group(self);
    else if (IS_ONE_OF(word, "l", "p"))
        read_face(self, same_word(word, "l") ? ETTIN_LINES : ETTIN_POINTS);
    else if (IS_ONE_OF(word, "curv", "curv2", "surf"))
        job_leave_out(job, "free-form curves and surfaces");
    // These only serve those, or renderers of the past.
    else if (!IS_ONE_OF(word, "vp", "cstype", "deg", "bmat", "step", "parm", "trim", "hole", "scrv",
                        "sp", "end", "con", "mg", "ctech", "stech", "bevel", "c_interp", "d_interp",
                        "lod", "shadow_obj", "trace_obj"))
        leave_out_line(&self->lines, word);
}

static void read_statements(obj_reader *self, size_t size) {
    line_reader *lines = &self->lines;
    while (lines_next(lines) &&
           model_progress(self->model, lines->number, (size_t)(lines->at - lines->start), size)) {
        const char *word = line_word(lines);
        if (same_word(word, "v"))
            read_position(self);
        else if (same_word(word, "f") || same_word(word, "fo"))
            read_face(self, ETTIN_TRIANGLES);
        else if (same_word(word, "vt"))
            read_uv(self);
        else if (same_word(word, "vn"))
            read_normal(self);
        else
            read_rare_statement(self, word);
    }
}

void read_obj(polygon_model *model) {
    import_job *job = model->job;
    import_pool pool = {0};
    obj_reader self = {.model = model, .materials.model = model};
    ettin_bytes text;
    if (job_read_text(job, &pool, job->path, IMPORT_MAX_FILE_BYTES, &text)) {
        self.lines = lines_begin(job, text);
        self.lines.joins_lines = true;
        read_statements(&self, text.size);
        if (!model->faces.count) model_add_cloud(model);
        finish_colors(model);
    }
    mtl_finish(&self.materials);
    pool_release(job, &pool);
}
