// Makes a material from a script, by folding the passes of one technique into one surface.
#include "ogre/material_read.h"

#include "importing/shading.h"
#include "ogre/passes.h"

#include <string.h>

typedef struct {
    import_job *job;
    ettin_material_desc desc;
    ogre_layer maps[ETTIN_MAP_COUNT]; // those without a file are not used
    ettin_color tint;
} surface;

static const ettin_color white = {1, 1, 1, 1};

static bool is_black(ettin_color color) { return color.r + color.g + color.b <= 0; }

static ettin_color multiply(ettin_color a, ettin_color b) {
    return (ettin_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static bool place_map(surface *s, ettin_map map, const ogre_layer *layer) {
    if (s->maps[map].file) return false;
    s->maps[map] = *layer;
    return true;
}

static bool multiply_by(surface *s, const ogre_layer *layer) {
    s->tint = multiply(s->tint, layer->tint);
    if (!layer->file) return true;
    // Only the detail map has a strength, so the base map's goes into the colour.
    const float strength = layer->mapping.strength ? layer->mapping.strength : 1;
    if (place_map(s, ETTIN_MAP_BASE_COLOR, layer)) {
        s->tint = multiply(s->tint, (ettin_color){strength, strength, strength, 1});
        s->maps[ETTIN_MAP_BASE_COLOR].mapping.strength = 0;
        return true;
    }
    return place_map(s, ETTIN_MAP_DETAIL, layer) ||
           (s->desc.unlit && place_map(s, ETTIN_MAP_LIGHT, layer));
}

// The emissive map is also what lets a pass's own glow take the colours of its texture.
static bool add_glow(surface *s, const ogre_layer *layer) {
    if (!is_black(s->desc.emissive) || (layer->file && !place_map(s, ETTIN_MAP_EMISSIVE, layer)))
        return false;
    s->desc.emissive = layer->tint;
    return true;
}

static bool replace_with(surface *s, const ogre_layer *layer) {
    s->desc.unlit = true;
    s->desc.base_color = (ettin_color){1, 1, 1, s->desc.base_color.a};
    s->desc.emissive = (ettin_color){0};
    s->tint = white;
    s->maps[ETTIN_MAP_BASE_COLOR].file = s->maps[ETTIN_MAP_DETAIL].file = NULL;
    return multiply_by(s, layer);
}

static bool join_layer(surface *s, const ogre_layer *layer, ogre_join join) {
    if (layer->is_normal_map) return place_map(s, ETTIN_MAP_NORMAL, layer);
    if (layer->is_unusable || layer->is_cube) return false;
    if (join == JOIN_MULTIPLY) return multiply_by(s, layer);
    if (join == JOIN_REPLACE) return replace_with(s, layer);
    if (join == JOIN_ADD) return add_glow(s, layer);
    return layer->file && place_map(s, ETTIN_MAP_BASE_COLOR, layer);
}

static bool mentions(const char *text, const char *word) {
    for (const size_t length = strlen(word); *text; text++) {
        size_t i = 0;
        while (i < length && text[i] && (text[i] | 0x20) == (word[i] | 0x20)) i++;
        if (i == length) return true;
    }
    return false;
}

// What a shader does with a texture can only be guessed from what it is called.
static bool is_named_as_data(const ogre_layer *layer) {
    static const char *const words[] = {"normal", "bump", "spec", "height", "_n.", "_nm.", "nmap"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (mentions(script_word(layer->head, 1), words[i]) ||
            mentions(path_file_name(layer->file), words[i]))
            return true;
    return false;
}

// The first layer of a later pass joins as the pass does.
static void join_layers(surface *s, const ogre_pass *pass, bool is_first) {
    for (uint32_t i = 0; i < pass->layer_count; i++) {
        ogre_layer layer = pass->layers[i];
        ogre_join join = is_first || (i && pass->join == JOIN_MULTIPLY) ? layer.join
                         : i || pass->join == JOIN_REPLACE              ? JOIN_OTHERWISE
                         : pass->join == JOIN_ADD && !pass->unlit       ? JOIN_OTHERWISE
                                                                        : pass->join;
        if (!is_first && !i && pass->strength) layer.mapping.strength = pass->strength;
        if (pass->has_shader && layer.file) {
            join = JOIN_OTHERWISE;
            layer.is_unusable |= is_named_as_data(&layer);
        }
        if (join_layer(s, &layer, join)) continue;
        if (layer.file)
            script_leave_out(s->job, layer.head, "the texture \"%.60s\"", layer.file);
        else if (!layer.is_unusable)
            script_leave_out(s->job, layer.head, "a texture unit's operation");
    }
}

static void take_lighting(surface *s, const ogre_pass *pass) {
    const ettin_color specular = pass->specular;
    s->desc.base_color = pass->diffuse;
    if (pass->metal_roughness) {
        s->desc.smoothness = 1 - clamp_share(specular.r);
        s->desc.metallic = clamp_share(specular.g);
        s->maps[ETTIN_MAP_METALLIC_ROUGHNESS].file = pass->metal_roughness_file;
    } else if (!is_black(specular)) {
        s->desc.smoothness = smoothness_from_shininess(pass->shininess);
    }
}

static void begin_surface(surface *s, const ogre_pass *pass) {
    static const ettin_alpha_mode modes[] = {[JOIN_MULTIPLY] = ETTIN_ALPHA_MULTIPLY,
                                             [JOIN_ADD] = ETTIN_ALPHA_ADD,
                                             [JOIN_REPLACE] = ETTIN_ALPHA_OPAQUE,
                                             [JOIN_BY_ALPHA] = ETTIN_ALPHA_BLEND};
    const char *name = s->desc.name;
    *s = (surface){s->job, *ettin_material_describe(NULL), .tint = white};
    ettin_material_desc *desc = &s->desc;
    desc->name = name;
    desc->two_sided = pass->two_sided;
    desc->alpha_mode = modes[pass->join];
    if (pass->alpha_cutoff > 0) desc->alpha_cutoff = pass->alpha_cutoff;
    if (pass->alpha_cutoff > 0 && pass->join == JOIN_REPLACE) desc->alpha_mode = ETTIN_ALPHA_MASK;

    // With lighting off, Ogre ignores the pass's colours. With no light, only its glow shows.
    const bool only_glows = pass->takes_no_lights && is_black(pass->ambient);
    desc->unlit = pass->unlit || only_glows;
    if (!desc->unlit) take_lighting(s, pass);
    if (!desc->unlit) desc->emissive = pass->emissive;
    if (!pass->unlit && only_glows)
        desc->base_color =
            (ettin_color){pass->emissive.r, pass->emissive.g, pass->emissive.b, pass->diffuse.a};
    if (pass->writes_no_color) {
        desc->alpha_mode = ETTIN_ALPHA_BLEND;
        desc->base_color.a = 0;
    }
    join_layers(s, pass, true);
}

static void add_pass(surface *s, const ogre_pass *pass) {
    const bool brings_light = pass->join == JOIN_ADD && !pass->unlit &&
                              (pass->runs_for_each_light || is_black(s->desc.base_color));
    if (brings_light) take_lighting(s, pass);
    if (!brings_light && !pass->layer_count) script_leave_out(s->job, pass->head, "a later pass");
    join_layers(s, pass, false);
}

static const char *argument_of(const script_block *block, const char *keyword, const char *usual) {
    for (const block_line *line = block->lines; line; line = line->next)
        if (script_is(line->statement, keyword)) usual = script_word(line->statement, 1);
    return usual;
}

static bool needs_shaders(const script_block *technique) {
    for (const script_block *pass = technique->first_child; pass; pass = pass->next)
        for (const script_block *each = pass->first_child; each; each = each->next)
            if (script_is(each->head, "vertex_program_ref") ||
                script_is(each->head, "fragment_program_ref"))
                return true;
    return false;
}

// The one that Ogre would choose on a card with no shaders, or else the nearest to that.
static const script_block *choose_technique(const script_block *material) {
    const script_block *best = NULL;
    int best_rank = -1;
    for (const script_block *each = material->first_child; each; each = each->next) {
        if (!script_is(each->head, "technique")) continue;
        const int rank = 4 * !strcmp(argument_of(each, "scheme", "Default"), "Default") +
                         2 * !strcmp(argument_of(each, "lod_index", "0"), "0") +
                         !needs_shaders(each);
        if (rank > best_rank) best = each, best_rank = rank;
    }
    return best;
}

static void pass_over_all(import_job *job, const script_block *block, script_place place) {
    for (const block_line *line = block->lines; line; line = line->next)
        pass_over(job, line->statement, place);
    for (const script_block *child = block->first_child; child; child = child->next)
        pass_over(job, child->head, place);
}

// The blocks of the chosen technique. NULL if it has none.
static const script_block *find_passes(block_resolver *resolver,
                                       const script_statement *definition) {
    import_job *job = resolver->definitions->job;
    const script_block *material = block_resolve(resolver, definition);
    const script_block *technique = material ? choose_technique(material) : NULL;
    if (material) pass_over_all(job, material, IN_MATERIAL);
    if (technique) pass_over_all(job, technique, IN_TECHNIQUE);
    return technique ? technique->first_child : NULL;
}

static void fold_passes(surface *s, const block_resolver *resolver, const script_block *blocks) {
    bool has_color = false;
    for (const script_block *block = blocks; block && job_ok(s->job); block = block->next) {
        if (!script_is(block->head, "pass")) continue;
        ogre_pass pass;
        read_pass(resolver, block, &pass);
        if (has_color && pass.writes_no_color) continue;
        const bool covers = pass.join == JOIN_REPLACE && pass.alpha_cutoff <= 0;
        if (has_color && covers) script_leave_out(s->job, pass.head, "the passes before this one");
        if (!has_color || covers)
            begin_surface(s, &pass);
        else
            add_pass(s, &pass);
        has_color |= !pass.writes_no_color;
    }
}

static ettin_material *finish_surface(surface *s) {
    ettin_material_desc *desc = &s->desc;
    ogre_layer *glow = &s->maps[ETTIN_MAP_EMISSIVE];
    desc->base_color = multiply(desc->base_color, s->tint);
    // The fixed-function pipeline multiplies all of a surface's light by its textures.
    if (!glow->file && !is_black(desc->emissive)) {
        *glow = s->maps[ETTIN_MAP_BASE_COLOR];
        desc->emissive = multiply(desc->emissive, s->tint);
    }
    import_image *maps[ETTIN_MAP_COUNT] = {0};
    for (ettin_map i = 0; i < ETTIN_MAP_COUNT; i++) {
        if (!s->maps[i].file) continue;
        maps[i] = import_image_file(s->job, s->maps[i].file, s->maps[i].sampling);
        desc->mappings[i] = s->maps[i].mapping;
    }
    // A glow that was to come from a texture would, without it, wash the surface out.
    if (glow->file && !maps[ETTIN_MAP_EMISSIVE] && glow->head != s->maps[ETTIN_MAP_BASE_COLOR].head)
        desc->emissive = (ettin_color){0};
    return import_material(s->job, desc, maps);
}

static const script_statement *find_definition(ogre_definitions *definitions, const char *name) {
    const script_statement *definition = definitions_find(definitions, name, NULL);
    if (!definition) job_warn(definitions->job, "the material \"%s\" is missing", name);
    return definition;
}

ettin_material *material_read(ogre_definitions *definitions, const char *name) {
    const script_statement *definition = find_definition(definitions, name);
    if (!definition) return NULL;
    block_resolver resolver = {definitions, name};
    surface s = {definitions->job, *ettin_material_describe(NULL), .tint = white};
    s.desc.name = name;
    fold_passes(&s, &resolver, find_passes(&resolver, definition));
    pool_release(s.job, &resolver.memory);
    return finish_surface(&s);
}

static void find_faces(import_job *job, const ogre_layer *cube, import_image *faces[CUBE_FACES]) {
    static const struct {
        const char *suffix;
        int place; // in a script's list
    } sides[] = {{"_rt", 3}, {"_lf", 2}, {"_up", 4}, {"_dn", 5}, {"_fr", 0}, {"_bk", 1}};
    const char *dot = strrchr(cube->file, '.');
    if (!dot) dot = strchr(cube->file, '\0');
    for (int i = 0; i < CUBE_FACES; i++) {
        const char *file = cube->faces[sides[i].place];
        if (!file)
            file = job_format(job, "%.*s%s%s", (int)(dot - cube->file), cube->file, sides[i].suffix,
                              dot);
        if (file)
            faces[i] = import_image_file(
                job, file, (ettin_texture_desc){.wrap_u = ETTIN_WRAP_CLAMP, ETTIN_WRAP_CLAMP});
    }
}

bool material_read_sky(ogre_definitions *definitions, const char *name, import_image *faces[6]) {
    const script_statement *definition = find_definition(definitions, name);
    block_resolver resolver = {definitions, name};
    const script_block *pass = definition ? find_passes(&resolver, definition) : NULL;
    const script_block *unit = pass ? pass->first_child : NULL;
    while (unit && !script_is(unit->head, "texture_unit")) unit = unit->next;
    const ogre_layer layer = unit ? read_layer(&resolver, unit) : (ogre_layer){0};
    pool_release(definitions->job, &resolver.memory);
    // A DDS file holds all six faces, and only its first is read.
    const char *dot = layer.file ? strrchr(layer.file, '.') : NULL;
    if (!layer.is_cube || !layer.file || (dot && same_word(dot, ".dds") && !*layer.faces))
        return false;
    find_faces(definitions->job, &layer, faces);
    return true;
}
