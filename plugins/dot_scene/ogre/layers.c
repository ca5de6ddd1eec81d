// Reads a texture unit.
#include "ogre/passes.h"

#include "importing/shading.h"

#include <math.h>
#include <string.h>

typedef struct {
    ogre_layer layer;
    const char *alias;
    float scale[2], scroll[2], degrees;
    bool has_matrix; // which replaces those three
    bool ignores_texture;
} layer_reader;

static void read_texture(layer_reader *reader, const script_line *line) {
    ogre_layer *layer = &reader->layer;
    layer->file = line->first;
    layer->is_cube = strcmp(line->keyword, "cubic_texture") == 0;
    for (uint32_t i = 1; i < line->count; i++) layer->is_cube |= !strcmp(line->words[i], "cubic");
    for (uint32_t i = 0; i < CUBE_FACES; i++)
        layer->faces[i] = line->count > CUBE_FACES ? script_word(line->statement, i + 1) : NULL;
}

// It names each frame, or gives their number and the name that they are called after.
static void read_frames(layer_reader *reader, const script_line *line) {
    const char *dot = strrchr(line->first, '.');
    const bool numbered = line->count == 3 && !line->words[1][strspn(line->words[1], "0123456789")];
    reader->layer.file = numbered && dot ? job_format(line->job, "%.*s_0%s",
                                                      (int)(dot - line->first), line->first, dot)
                                         : line->first;
    script_leave_out(line->job, line->statement, "all but the first frame of anim_texture");
}

static void read_alias(layer_reader *reader, const script_line *line) {
    reader->alias = line->first;
}

static void read_addressing(layer_reader *reader, const script_line *line) {
    static const char *const words[] = {"wrap", "clamp", "mirror", "border", NULL};
    static const ettin_wrap wraps[] = {ETTIN_WRAP_REPEAT, ETTIN_WRAP_CLAMP, ETTIN_WRAP_MIRROR,
                                       ETTIN_WRAP_CLAMP};
    reader->layer.sampling.wrap_u = wraps[line_choice(line, 0, words, 0)];
    reader->layer.sampling.wrap_v = wraps[line_choice(line, line->count > 1, words, 0)];
}

static void read_filtering(layer_reader *reader, const script_line *line) {
    static const char *const words[] = {"none",      "point",       "linear", "bilinear",
                                        "trilinear", "anisotropic", NULL};
    reader->layer.sampling.nearest = line_choice(line, line->count > 1, words, 2) < 2;
}

static void read_set(layer_reader *reader, const script_line *line) {
    float set = 0;
    ettin_mapping *mapping = &reader->layer.mapping;
    if (!line_numbers(line, 0, &set, 1, 1) || mapping->lookup == ETTIN_BY_SPHERE) return;
    mapping->lookup = set >= 1 ? ETTIN_BY_SECOND_UVS : ETTIN_BY_UVS;
    reader->layer.is_unusable |= set >= 2;
}

static void read_environment(layer_reader *reader, const script_line *line) {
    enum { OFF, SPHERICAL };
    static const char *const words[] = {"off",          "spherical", "planar", "cubic_reflection",
                                        "cubic_normal", NULL};
    const uint32_t kind = line_choice(line, 0, words, OFF);
    if (kind != OFF) reader->layer.mapping.lookup = ETTIN_BY_SPHERE;
    if (kind > SPHERICAL)
        script_leave_out(line->job, line->statement, "env_map %s", line->words[0]);
}

static void read_content(layer_reader *reader, const script_line *line) {
    reader->layer.is_unusable |= strcmp(line->first, "named") != 0;
}

static void read_operation(layer_reader *reader, const script_line *line) {
    static const char *const words[] = {"modulate", "add", "replace", "alpha_blend", NULL};
    reader->layer.join = line_choice(line, 0, words, reader->layer.join);
}

// colour_op_ex OPERATION SOURCE SOURCE [COLOUR]
static void read_full_operation(layer_reader *reader, const script_line *line) {
    ogre_layer *layer = &reader->layer;
    const char *operation = line->words[0];
    const bool takes_one = strncmp(operation, "source", strlen("source")) == 0;
    const char *first = line->words[strcmp(operation, "source2") == 0 ? 2 : 1];
    const char *second = takes_one ? first : line->words[2];
    layer->join = takes_one                                                 ? JOIN_REPLACE
                  : strncmp(operation, "modulate", strlen("modulate")) == 0 ? JOIN_MULTIPLY
                  : strcmp(operation, "add") == 0                           ? JOIN_ADD
                                                                            : JOIN_OTHERWISE;
    layer->is_unusable |= strcmp(operation, "dotproduct") == 0;
    if (strcmp(operation, "modulate_x2") == 0) layer->mapping.strength = DOUBLING;
    if (strcmp(operation, "modulate_x4") == 0) layer->mapping.strength = DOUBLING * DOUBLING;

    const bool has_tint = !strcmp(first, "src_manual") || !strcmp(second, "src_manual");
    const bool has_texture = !strcmp(first, "src_texture") || !strcmp(second, "src_texture");
    float tint[3] = {1, 1, 1};
    if (has_tint && layer->join != JOIN_OTHERWISE) line_numbers(line, 3, tint, 3, 3);
    layer->tint = color_from_srgb((ettin_color){tint[0], tint[1], tint[2], layer->tint.a});
    if (has_tint && has_texture && layer->join == JOIN_MULTIPLY) layer->join = JOIN_REPLACE;
    if (takes_one && !has_tint && !has_texture) layer->join = JOIN_MULTIPLY;
    reader->ignores_texture = !has_texture;
}

// alpha_op_ex OPERATION SOURCE SOURCE [ALPHA], which is how exporters give an opacity.
static void read_alpha_operation(layer_reader *reader, const script_line *line) {
    const bool multiplies = strcmp(line->words[0], "modulate") == 0;
    const bool takes_first = strcmp(line->words[0], "source1") == 0;
    if (((multiplies || takes_first) && !strcmp(line->words[1], "src_manual")) ||
        (multiplies && !strcmp(line->words[2], "src_manual")))
        line_numbers(line, 3, &reader->layer.tint.a, 1, 1);
    else if (!multiplies && !(takes_first && !strcmp(line->words[1], "src_texture")))
        script_leave_out(line->job, line->statement, "alpha_op_ex %.30s", line->words[0]);
}

static void read_scale(layer_reader *reader, const script_line *line) {
    float scale[2];
    if (!line_numbers(line, 0, scale, 2, 2)) return;
    if (isfinite(1 / scale[0]) && isfinite(1 / scale[1]))
        memcpy(reader->scale, scale, sizeof scale);
    else
        script_leave_out(line->job, line->statement, "a scale of zero");
}

static void read_scroll(layer_reader *reader, const script_line *line) {
    line_numbers(line, 0, reader->scroll, 2, 2);
}

static void read_rotation(layer_reader *reader, const script_line *line) {
    line_numbers(line, 0, &reader->degrees, 1, 1);
}

// Exporters write these lines even when they move nothing.
static void read_motion(layer_reader *reader, const script_line *line) {
    float speeds[2] = {0};
    (void)reader;
    if (line_numbers(line, 0, speeds, 1, 2) && (speeds[0] || speeds[1]))
        script_leave_out(line->job, line->statement, "%s", line->keyword);
}

static void read_matrix(layer_reader *reader, const script_line *line) {
    float m[16];
    if (!line_numbers(line, 0, m, 16, 16)) return;
    const float rows[2][3] = {{m[0], m[1], m[3]}, {m[4], m[5], m[7]}};
    memcpy(reader->layer.mapping.transform, rows, sizeof rows);
    reader->has_matrix = true;
}

// Ogre scales, scrolls and then turns, about the texture's middle; a larger scale repeats it less.
static void compose_transform(layer_reader *reader) {
    const float angle = reader->degrees * (float)IMPORT_DEGREE;
    const float turn[2][2] = {{cosf(angle), -sinf(angle)}, {sinf(angle), cosf(angle)}};
    for (int row = 0; row < 2; row++) {
        float *result = reader->layer.mapping.transform[row];
        result[2] = 0.5F;
        for (int i = 0; i < 2; i++) {
            result[i] = turn[row][i] / reader->scale[i];
            result[2] += turn[row][i] * (reader->scroll[i] - 0.5F / reader->scale[i]);
        }
    }
}

static const struct {
    const char *keyword;
    void (*read)(layer_reader *reader, const script_line *line);
} readers[] = {
    {"texture", read_texture},
    {"cubic_texture", read_texture},
    {"anim_texture", read_frames},
    {"texture_alias", read_alias},
    {"tex_address_mode", read_addressing},
    {"filtering", read_filtering},
    {"tex_coord_set", read_set},
    {"env_map", read_environment},
    {"content_type", read_content},
    {"colour_op", read_operation},
    {"colour_op_ex", read_full_operation},
    {"alpha_op_ex", read_alpha_operation},
    {"scale", read_scale},
    {"scroll", read_scroll},
    {"rotate", read_rotation},
    {"transform", read_matrix},
    {"scroll_anim", read_motion},
    {"rotate_anim", read_motion},
};

static void read_line(const block_resolver *resolver, const script_block *block,
                      const script_statement *statement, layer_reader *reader) {
    script_line line;
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (!script_is(statement, readers[i].keyword)) continue;
        if (line_expand(resolver, block, statement, &line)) readers[i].read(reader, &line);
        return;
    }
    pass_over(resolver->definitions->job, statement, IN_TEXTURE_UNIT);
}

static void read_sampler(const block_resolver *resolver, const script_block *block,
                         const script_statement *reference, layer_reader *reader) {
    import_job *job = resolver->definitions->job;
    const char *name = script_word(reference, 1);
    const script_statement *sampler = definitions_find(resolver->definitions, name, reference);
    if (!sampler) script_leave_out(job, reference, "the missing sampler \"%.60s\"", name);
    for (const script_statement *each = sampler ? sampler->first_child : NULL;
         each && job_spend(job, sizeof *each); each = each->next)
        read_line(resolver, block, each, reader);
}

ogre_layer read_layer(const block_resolver *resolver, const script_block *block) {
    import_job *job = resolver->definitions->job;
    // A texture unit's name serves as its alias.
    layer_reader reader = {{block->head, .tint = {1, 1, 1, 1}}, block->name, .scale = {1, 1}};
    for (const block_line *line = block->lines; line; line = line->next) {
        if (script_is(line->statement, "sampler_ref"))
            read_sampler(resolver, block, line->statement, &reader);
        else
            read_line(resolver, block, line->statement, &reader);
    }
    for (const script_block *child = block->first_child; child; child = child->next) {
        if (script_is(child->head, "rtshader_system") && script_find(child->head, "normal_map"))
            reader.layer.is_normal_map = true;
        else if (script_is(child->head, "rtshader_system"))
            script_leave_out(job, child->head, "rtshader_system");
        else
            pass_over(job, child->head, IN_TEXTURE_UNIT);
    }
    if (!reader.has_matrix) compose_transform(&reader);
    const char *alias = block_setting(job, block, "set_texture_alias", reader.alias);
    if (alias) reader.layer.file = alias;
    if (reader.ignores_texture || (reader.layer.file && !*reader.layer.file))
        reader.layer.file = NULL;
    return reader.layer;
}
