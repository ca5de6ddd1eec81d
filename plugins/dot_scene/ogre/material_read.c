// Makes a material from a script: its first technique's first pass, and that pass's colour map.
#include "ogre/library.h"

#include "importing/shading.h"
#include "importing/textures.h"

#include <math.h>
#include <string.h>

enum { MOST_ANCESTORS = 64 };

// From the outside in.
typedef enum { MATERIAL, TECHNIQUE, PASS, TEXTURE_UNIT } script_level;

typedef struct {
    ogre_library *library;
    const char *name;
    import_table settings; // the values of `set $variable` and of `set_texture_alias`
    uint32_t ancestors;
    ettin_material_desc desc;
    ettin_color specular;
    float shininess;
    bool metal_roughness; // `specular` holds roughness and metalness
    const char *texture, *texture_alias;
    ettin_texture_desc sampling;
} material_reader;

// A statement's arguments, with a variable replaced by its words.
typedef struct {
    char text[256];
} argument_list;

static const char *expand(const material_reader *reader, const char *word) {
    const table_entry *setting = *word == '$' ? table_find(&reader->settings, word) : NULL;
    return setting ? setting->value : word;
}

static argument_list join_arguments(const material_reader *reader, const script_statement *line) {
    enum { MOST_ARGUMENTS = 6 };
    argument_list list = {0};
    size_t length = 0;
    for (uint32_t i = 1; i < line->word_count && i <= MOST_ARGUMENTS; i++) {
        const char *word = expand(reader, script_word(line, i));
        if (i > 1 && length + 1 < sizeof list.text) list.text[length++] = ' ';
        while (*word && length + 1 < sizeof list.text) list.text[length++] = *word++;
    }
    return list;
}

// Reads up to `most` numbers, and returns how many there were.
static int read_numbers(material_reader *reader, const char *text, float *numbers, int most) {
    for (int count = 0; count < most; count++) {
        const char *end = NULL;
        const float number = (float)ettin_parse_number(text, &end);
        if (end == text) return count;
        if (!isfinite(number))
            job_refuse(reader->library->job, "material \"%s\" has a number that is not finite",
                       reader->name);
        numbers[count] = number;
        text = end;
    }
    return most;
}

static void read_color(material_reader *reader, const char *text, ettin_color *color) {
    float parts[4] = {0, 0, 0, 1};
    if (read_numbers(reader, text, parts, 4) >= 3)
        *color = color_from_srgb((ettin_color){parts[0], parts[1], parts[2], parts[3]});
}

static void read_specular(material_reader *reader, const char *text) {
    float parts[5];
    const int count = read_numbers(reader, text, parts, 5);
    if (count >= 3) reader->specular = (ettin_color){parts[0], parts[1], parts[2], 1};
    if (count >= 4) reader->shininess = parts[count - 1];
}

static ettin_alpha_mode read_blend(const char *text) {
    if (strcmp(text, "replace") == 0 || strcmp(text, "one zero") == 0) return ETTIN_ALPHA_OPAQUE;
    const char *destination = strrchr(text, ' ');
    const bool adds = strcmp(text, "add") == 0 || strcmp(text, "colour_blend") == 0 ||
                      (destination && strcmp(destination, " one") == 0);
    return adds ? ETTIN_ALPHA_ADD : ETTIN_ALPHA_BLEND;
}

static void read_rejection(material_reader *reader, const char *text) {
    float level = 0;
    const bool rejects = strncmp(text, "greater", strlen("greater")) == 0 &&
                         read_numbers(reader, text + strcspn(text, " "), &level, 1);
    // "greater" keeps only what is above its level, and "greater_equal" the level too.
    reader->desc.alpha_cutoff = rejects ? (level + (strchr(text, '_') ? 0 : 0.5F)) / 255 : 0;
}

static void apply_pass_line(material_reader *reader, const script_statement *line) {
    const argument_list arguments = join_arguments(reader, line);
    const char *text = arguments.text;
    ettin_material_desc *desc = &reader->desc;
    if (script_is(line, "diffuse")) read_color(reader, text, &desc->base_color);
    if (script_is(line, "emissive") || script_is(line, "self_illumination"))
        read_color(reader, text, &desc->emissive);
    if (script_is(line, "specular")) read_specular(reader, text);
    if (script_is(line, "lighting")) desc->unlit = !strcmp(text, "off") || !strcmp(text, "false");
    if (script_is(line, "cull_hardware")) desc->two_sided = strcmp(text, "none") == 0;
    if (script_is(line, "scene_blend")) desc->alpha_mode = read_blend(text);
    if (script_is(line, "alpha_rejection")) read_rejection(reader, text);
    if (script_is(line, "rtshader_system"))
        reader->metal_roughness =
            strcmp(script_word(script_find(line, "lighting_stage"), 1), "metal_roughness") == 0;
}

static ettin_wrap read_wrap(const char *word) {
    if (strcmp(word, "mirror") == 0) return ETTIN_WRAP_MIRROR;
    return !strcmp(word, "clamp") || !strcmp(word, "border") ? ETTIN_WRAP_CLAMP : ETTIN_WRAP_REPEAT;
}

// Exporters write these lines even when they change nothing.
static bool moves_texture(material_reader *reader, const script_statement *line) {
    const bool scales = script_is(line, "scale");
    if (!scales && !script_is(line, "scroll") && !script_is(line, "rotate")) return false;
    const float unmoved = scales ? 1 : 0;
    float amounts[2] = {unmoved, unmoved};
    const argument_list arguments = join_arguments(reader, line);
    read_numbers(reader, arguments.text, amounts, 2);
    return amounts[0] != unmoved || amounts[1] != unmoved;
}

static void apply_texture_line(material_reader *reader, const script_statement *line) {
    const char *first = expand(reader, script_word(line, 1));
    const char *second = line->word_count > 2 ? expand(reader, script_word(line, 2)) : first;
    if (script_is(line, "texture")) reader->texture = first;
    if (moves_texture(reader, line))
        job_warn(reader->library->job, "the texture's %s in material \"%s\" is left out",
                 script_word(line, 0), reader->name);
    if (script_is(line, "texture_alias")) reader->texture_alias = first;
    if (script_is(line, "filtering"))
        reader->sampling.nearest = strcmp(second, "none") == 0 || strcmp(second, "point") == 0;
    if (!script_is(line, "tex_address_mode")) return;
    reader->sampling.wrap_u = read_wrap(first);
    reader->sampling.wrap_v = read_wrap(second);
}

// Techniques for other schemes, and textures that hold no colour, are passed over.
static bool is_ordinary(const script_statement *block) {
    const script_statement *scheme = script_find(block, "scheme");
    if (scheme) return strcmp(script_word(scheme, 1), "Default") == 0;
    if (!script_is(block, "texture_unit")) return true;
    return !script_find(block, "env_map") && !script_find(block, "content_type") &&
           !script_find(script_find(block, "rtshader_system"), "normal_map");
}

static const script_statement *choose_inner(const script_statement *block, script_level level) {
    static const char *const inner_names[] = {"technique", "pass", "texture_unit"};
    for (const script_statement *each = block->first_child; each; each = each->next)
        if (script_is(each, inner_names[level]) && is_ordinary(each)) return each;
    return level == MATERIAL ? script_find(block, "technique") : NULL;
}

static const script_statement *find_parent(material_reader *reader, const script_statement *block) {
    if (block->word_count < 3 || strcmp(script_word(block, block->word_count - 2), ":") != 0)
        return NULL;
    import_job *job = reader->library->job;
    if (++reader->ancestors > MOST_ANCESTORS) {
        job_refuse(job, "material \"%s\" inherits from itself, or from more than %d others",
                   reader->name, MOST_ANCESTORS);
        return NULL;
    }
    const char *name = script_word(block, block->word_count - 1);
    const script_statement *parent = library_definition(reader->library, name);
    if (!parent)
        job_warn(job, "\"%s\", from which material \"%s\" inherits, is missing", name,
                 reader->name);
    return parent;
}

static void note_setting(material_reader *reader, const script_statement *line) {
    if (!script_is(line, "set") && !script_is(line, "set_texture_alias")) return;
    // A child is visited before its parent, and its values win.
    const char *key = script_word(line, 1);
    import_job *job = reader->library->job;
    if (!table_find(&reader->settings, key))
        job_check(job, table_put(job->root, &reader->settings, key, (char *)script_word(line, 2)));
}

// Lays the block over what it inherits. The recursion is bounded by MOST_ANCESTORS.
// NOLINTNEXTLINE(misc-no-recursion)
static void apply_block(material_reader *reader, const script_statement *block,
                        script_level level) {
    if (!block) return;
    for (const script_statement *line = block->first_child; line; line = line->next) {
        if (!job_spend(reader->library->job, sizeof *line)) return;
        note_setting(reader, line);
    }
    apply_block(reader, find_parent(reader, block), level);

    // A texture unit's name serves as its alias.
    if (level == TEXTURE_UNIT && !reader->texture_alias && block->word_count > 1)
        reader->texture_alias = script_word(block, 1);
    for (const script_statement *line = block->first_child; line; line = line->next) {
        if (level == PASS) apply_pass_line(reader, line);
        if (level == TEXTURE_UNIT) apply_texture_line(reader, line);
    }
    if (level != TEXTURE_UNIT) apply_block(reader, choose_inner(block, level), level + 1);
}

static void settle_surface(material_reader *reader) {
    ettin_material_desc *desc = &reader->desc;
    const ettin_color specular = reader->specular;
    if (reader->metal_roughness) {
        desc->smoothness = 1 - clamp_share(specular.r);
        desc->metallic = clamp_share(specular.g);
    } else if (specular.r + specular.g + specular.b > 0) {
        desc->smoothness = smoothness_from_shininess(reader->shininess);
    }
    // With lighting off, Ogre ignores the pass's colours.
    if (desc->unlit) {
        desc->base_color = (ettin_color){1, 1, 1, 1};
        desc->emissive = (ettin_color){0};
    }
    if (desc->alpha_cutoff > 0 && desc->alpha_mode == ETTIN_ALPHA_OPAQUE)
        desc->alpha_mode = ETTIN_ALPHA_MASK;
    if (desc->alpha_cutoff == 0) desc->alpha_cutoff = ettin_material_describe(NULL)->alpha_cutoff;
    desc->literal = true;
}

ettin_material *material_from_script(ogre_library *library, const char *name,
                                     const script_statement *definition) {
    material_reader reader = {
        .library = library, .name = name, .desc = {.name = name, .base_color = {1, 1, 1, 1}}};
    apply_block(&reader, definition, MATERIAL);
    settle_surface(&reader);

    const table_entry *alias =
        reader.texture_alias ? table_find(&reader.settings, reader.texture_alias) : NULL;
    const char *texture = alias ? alias->value : reader.texture;
    ettin_material_desc *desc = &reader.desc;
    import_image *maps[MAP_COUNT] = {0};
    if (texture && *texture)
        maps[MAP_BASE_COLOR] = import_image_file(library->job, texture, reader.sampling);
    // The fixed-function pipeline multiplies all of a surface's light by its texture.
    if (desc->emissive.r + desc->emissive.g + desc->emissive.b > 0)
        maps[MAP_EMISSIVE] = maps[MAP_BASE_COLOR];
    table_release(library->job->root, &reader.settings);
    return import_material(library->job, desc, maps);
}
