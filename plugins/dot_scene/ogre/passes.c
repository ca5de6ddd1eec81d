// Reads a pass.
#include "ogre/passes.h"

#include "importing/shading.h"

#include <string.h>

static bool tracks_vertices(const script_line *line) {
    return !strcmp(line->first, "vertexcolour");
}

// ettin's vertex colours multiply the material's, so one that Ogre takes from them is white.
static void read_color(const script_line *line, ettin_color *color) {
    float parts[4] = {1, 1, 1, 1};
    if (tracks_vertices(line) || line_numbers(line, 0, parts, 3, 4))
        *color = color_from_srgb((ettin_color){parts[0], parts[1], parts[2], parts[3]});
}

static void read_ambient(ogre_pass *pass, const script_line *line) {
    read_color(line, &pass->ambient);
}

static void read_diffuse(ogre_pass *pass, const script_line *line) {
    read_color(line, &pass->diffuse);
}

static void read_emissive(ogre_pass *pass, const script_line *line) {
    if (tracks_vertices(line))
        script_leave_out(line->job, line->statement, "emissive vertexcolour");
    else
        read_color(line, &pass->emissive);
}

static void read_specular(ogre_pass *pass, const script_line *line) {
    float parts[5] = {1, 1, 1};
    const bool tracks = tracks_vertices(line);
    const uint32_t count =
        tracks ? 3 + line_numbers(line, 1, parts + 3, 0, 1) : line_numbers(line, 0, parts, 3, 5);
    if (count >= 3) pass->specular = (ettin_color){parts[0], parts[1], parts[2], 1};
    if (count >= 4) pass->shininess = parts[count - 1];
}

static void read_lighting(ogre_pass *pass, const script_line *line) {
    pass->unlit = !line_flag(line, !pass->unlit);
}

static void read_color_write(ogre_pass *pass, const script_line *line) {
    if (line->count == 1) pass->writes_no_color = !line_flag(line, true);
}

static void read_light_count(ogre_pass *pass, const script_line *line) {
    float count = 1;
    line_numbers(line, 0, &count, 1, 1);
    pass->takes_no_lights = count == 0;
}

static void read_iteration(ogre_pass *pass, const script_line *line) {
    pass->runs_for_each_light = strstr(line->words[0], "light") || strstr(line->words[1], "light");
}

static void read_culling(ogre_pass *pass, const script_line *line) {
    enum { CLOCKWISE, ANTICLOCKWISE };
    static const char *const words[] = {"clockwise", "anticlockwise", "none", NULL};
    const uint32_t culled = line_choice(line, 0, words, CLOCKWISE);
    pass->two_sided = culled != CLOCKWISE;
    if (culled == ANTICLOCKWISE)
        script_leave_out(line->job, line->statement, "the hiding of front faces");
}

// Its first pair is for colour, and so a separate_scene_blend is read alike.
static void read_blend(ogre_pass *pass, const script_line *line) {
    static const struct {
        const char *source, *destination; // or a name, and ""
        ogre_join join;
        float strength;
    } blends[] = {
        {"replace", "", JOIN_REPLACE},
        {"one", "zero", JOIN_REPLACE},
        {"alpha_blend", "", JOIN_BY_ALPHA},
        {"src_alpha", "one_minus_src_alpha", JOIN_BY_ALPHA},
        {"one", "one_minus_src_alpha", JOIN_BY_ALPHA},
        {"add", "", JOIN_ADD},
        {"colour_blend", "", JOIN_ADD},
        {"one", "one", JOIN_ADD},
        {"src_alpha", "one", JOIN_ADD},
        {"src_colour", "one_minus_src_colour", JOIN_ADD},
        {"modulate", "", JOIN_MULTIPLY},
        {"dest_colour", "zero", JOIN_MULTIPLY},
        {"zero", "src_colour", JOIN_MULTIPLY},
        {"dest_colour", "src_colour", JOIN_MULTIPLY, DOUBLING},
    };
    for (size_t i = 0; i < COUNT_OF(blends); i++) {
        if (strcmp(line->words[0], blends[i].source) != 0 ||
            (*blends[i].destination && strcmp(line->words[1], blends[i].destination) != 0))
            continue;
        pass->join = blends[i].join;
        pass->strength = blends[i].strength;
        return;
    }
    script_leave_out(line->job, line->statement, "the exact blend \"%.30s %.30s\"", line->words[0],
                     line->words[1]);
    pass->join = strcmp(line->words[1], "one") == 0 ? JOIN_ADD : JOIN_BY_ALPHA;
}

static void read_rejection(ogre_pass *pass, const script_line *line) {
    enum { ALWAYS_PASS, GREATER, GREATER_EQUAL };
    static const char *const words[] = {"always_pass", "greater",   "greater_equal",
                                        "always_fail", "less",      "less_equal",
                                        "equal",       "not_equal", NULL};
    const uint32_t test = line_choice(line, 0, words, ALWAYS_PASS);
    float level = 0;
    if (test > GREATER_EQUAL)
        script_leave_out(line->job, line->statement, "alpha_rejection %s", words[test]);
    const bool rejects =
        (test == GREATER || test == GREATER_EQUAL) && line_numbers(line, 1, &level, 1, 1);
    // "greater" keeps only what is above its level, and "greater_equal" the level too.
    pass->alpha_cutoff = rejects ? (level + (test == GREATER ? 0.5F : 0)) / 255 : 0;
}

static const struct {
    const char *keyword;
    void (*read)(ogre_pass *pass, const script_line *line);
} readers[] = {
    {"ambient", read_ambient},           {"diffuse", read_diffuse},
    {"emissive", read_emissive},         {"self_illumination", read_emissive},
    {"specular", read_specular},         {"lighting", read_lighting},
    {"colour_write", read_color_write},  {"max_lights", read_light_count},
    {"iteration", read_iteration},       {"cull_hardware", read_culling},
    {"scene_blend", read_blend},         {"separate_scene_blend", read_blend},
    {"alpha_rejection", read_rejection},
};

static void read_line(const block_resolver *resolver, const script_block *block,
                      const script_statement *statement, ogre_pass *pass) {
    script_line line;
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (!script_is(statement, readers[i].keyword)) continue;
        if (line_expand(resolver, block, statement, &line)) readers[i].read(pass, &line);
        return;
    }
    pass_over(resolver->definitions->job, statement, IN_PASS);
}

static void add_layer(import_job *job, ogre_pass *pass, ogre_layer layer) {
    if (pass->layer_count < MOST_LAYERS)
        pass->layers[pass->layer_count++] = layer;
    else
        script_leave_out(job, layer.head, "the texture units past the first %d", MOST_LAYERS);
}

// lighting_stage normal_map FILE, or lighting_stage metal_roughness [texture FILE]
static void read_generator(import_job *job, const script_block *block, ogre_pass *pass) {
    for (const block_line *line = block->lines; line; line = line->next) {
        const script_statement *each = line->statement;
        const char *stage = script_is(each, "lighting_stage") ? script_word(each, 1) : "";
        if (strcmp(stage, "normal_map") == 0) {
            add_layer(job, pass, (ogre_layer){each, script_word(each, 2), .is_normal_map = true});
        } else if (strcmp(stage, "metal_roughness") == 0) {
            pass->metal_roughness = true;
            if (each->word_count > 3) pass->metal_roughness_file = script_word(each, 3);
        } else if (strcmp(stage, "per_pixel") != 0 && strcmp(stage, "ffp") != 0) {
            script_leave_out(job, each, "%.40s %.40s", script_word(each, 0), script_word(each, 1));
        }
    }
}

void read_pass(const block_resolver *resolver, const script_block *block, ogre_pass *pass) {
    import_job *job = resolver->definitions->job;
    *pass = (ogre_pass){block->head, {1, 1, 1, 1}, {1, 1, 1, 1}, .join = JOIN_REPLACE};
    for (const block_line *line = block->lines; line; line = line->next)
        read_line(resolver, block, line->statement, pass);
    for (const script_block *child = block->first_child; child; child = child->next) {
        pass->has_shader |= script_is(child->head, "fragment_program_ref");
        if (script_is(child->head, "texture_unit"))
            add_layer(job, pass, read_layer(resolver, child));
        else if (script_is(child->head, "rtshader_system"))
            read_generator(job, child, pass);
        else
            pass_over(job, child->head, IN_PASS);
    }
}
