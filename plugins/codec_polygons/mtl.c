// The materials of an OBJ file, from its MTL libraries.
#include "mtl.h"

#include "mtl_maps.h"

#include "importing/locate.h"
#include "importing/shading.h"

#include <string.h>

#define MAX_LIBRARY_BYTES ((size_t)64 << 20)
enum { MOST_LIBRARIES = 1024 };

typedef enum {
    MTL_COLOR,
    MTL_EMISSIVE,
    MTL_AMBIENT,
    MTL_NORMAL,
    MTL_BUMP,
    MTL_OPACITY,
    MTL_METAL,
    MTL_ROUGHNESS,
    MTL_MAPS,
} mtl_slot;

static const struct {
    const char *keywords[3];
    ettin_map becomes;
} slots[MTL_MAPS] = {
    [MTL_COLOR] = {{"map_Kd"}, ETTIN_MAP_BASE_COLOR},
    [MTL_EMISSIVE] = {{"map_Ke", "map_emissive"}, ETTIN_MAP_EMISSIVE},
    [MTL_AMBIENT] = {{"map_Ka", "map_ao"}, ETTIN_MAP_OCCLUSION},
    [MTL_NORMAL] = {{"norm", "map_Kn"}, ETTIN_MAP_NORMAL},
    [MTL_BUMP] = {{"bump", "map_bump"}, ETTIN_MAP_NORMAL},
    [MTL_OPACITY] = {{"map_d", "map_opacity"}, ETTIN_MAP_DETAIL},
    [MTL_METAL] = {{"map_Pm"}, ETTIN_MAP_METALLIC_ROUGHNESS},
    [MTL_ROUGHNESS] = {{"map_Pr"}, ETTIN_MAP_METALLIC_ROUGHNESS},
};

// `opacity`, `roughness` and `illumination` are NaN until they are given.
typedef struct {
    uint32_t number;     // in the model; 0 if it is not used
    const char *library; // as the OBJ names it; NULL if none defines it
    ettin_color diffuse, specular, emissive;
    float shininess, opacity, transparency, roughness, metal, illumination;
    mtl_map maps[MTL_MAPS];
} mtl_material;

static mtl_material *find_material(mtl_catalogue *catalogue, const char *name) {
    import_job *job = catalogue->model->job;
    const table_entry *known = table_find(&catalogue->materials, name);
    if (known) return known->value;
    mtl_material *material =
        job_spend(job, MATERIAL_BYTES) ? job_allocate(job, 1, sizeof *material) : NULL;
    return material && job_remember(job, &catalogue->materials, name, material) ? material : NULL;
}

uint32_t mtl_use(mtl_catalogue *catalogue, const char *name) {
    polygon_model *model = catalogue->model;
    mtl_material *material = find_material(catalogue, name);
    if (material && !material->number &&
        LIST_ADD(model->job, model->materials, PLAIN_MATERIAL(NULL)))
        material->number = model->materials.count - 1;
    return material ? material->number : 0;
}

static bool read_number(line_reader *lines, float *number) {
    double value = 0;
    if (!line_numbers(lines, &value, 1) || !isfinite((float)value)) return false;
    *number = (float)value;
    return true;
}

// One number is a grey.
static bool read_color(line_reader *lines, ettin_color *color) {
    double rgb[3];
    const int count = line_numbers(lines, rgb, 3);
    if (count == 1 && !line_has_more(lines))
        rgb[1] = rgb[2] = rgb[0];
    else if (count < 3)
        return false;
    const ettin_color linear =
        color_from_srgb((ettin_color){(float)rgb[0], (float)rgb[1], (float)rgb[2], 1});
    if (!isfinite(linear.r + linear.g + linear.b)) return false;
    *color = linear;
    return true;
}

static bool is_black(ettin_color color) { return color.r + color.g + color.b <= 0; }

// Exporters write these whether or not the material uses them.
static bool read_unsupported(line_reader *lines, const char *word) {
    ettin_color color = {0};
    if (IS_ONE_OF(word, "Ps", "Pc", "aniso", "Tf", "Kt")) {
        if (!read_color(lines, &color)) return false;
        // Writers disagree on whether a filter of white or of black is opaque.
        const bool is_white = IS_ONE_OF(word, "Tf", "Kt") && color.r + color.g + color.b >= 3;
        if (!is_black(color) && !is_white) job_leave_out(lines->job, "%s", word);
    } else if (IS_ONE_OF(word, "map_Ks", "map_Ns", "map_Ps", "map_Tr", "map_refl", "refl", "disp",
                         "map_disp", "decal")) {
        job_leave_out(lines->job, "%s", word);
    } else {
        return IS_ONE_OF(word, "Ka", "Ni", "Pcr", "anisor", "sharpness", "map_aat");
    }
    return true;
}

// False if it is not understood.
static bool read_statement(line_reader *lines, const char *word, mtl_material *material) {
    if (same_word(word, "Kd")) return read_color(lines, &material->diffuse);
    if (same_word(word, "Ks")) return read_color(lines, &material->specular);
    if (same_word(word, "Ke")) return read_color(lines, &material->emissive);
    if (same_word(word, "Ns")) return read_number(lines, &material->shininess);
    if (same_word(word, "d")) return read_number(lines, &material->opacity);
    if (same_word(word, "Tr")) return read_number(lines, &material->transparency);
    if (same_word(word, "Pr")) return read_number(lines, &material->roughness);
    if (same_word(word, "Pm")) return read_number(lines, &material->metal);
    if (same_word(word, "illum")) return read_number(lines, &material->illumination);
    for (mtl_slot slot = 0; slot < MTL_MAPS; slot++) {
        if (!is_one_of(word, slots[slot].keywords)) continue;
        material->maps[slot] = read_map(lines);
        return true;
    }
    return read_unsupported(lines, word);
}

static mtl_material *define(mtl_catalogue *catalogue, const char *name, const char *library) {
    mtl_material *material = find_material(catalogue, name);
    if (material)
        *material = (mtl_material){.number = material->number,
                                   .library = library,
                                   .diffuse = {1, 1, 1, 1},
                                   .opacity = NAN,
                                   .roughness = NAN,
                                   .illumination = NAN};
    return material;
}

static void read_library(mtl_catalogue *catalogue, const char *name, const char *path) {
    import_job *job = catalogue->model->job;
    const char *library = job_format(job, "%s", name);
    ettin_bytes text;
    if (!job_read_text(job, &job->memory, path, MAX_LIBRARY_BYTES, &text)) return;
    const char *model_path = job->path;
    job->path = path;
    line_reader lines = lines_begin(job, text);
    lines.joins_lines = true;
    for (mtl_material *material = NULL; lines_next(&lines);) {
        const char *word = line_word(&lines);
        if (same_word(word, "newmtl"))
            material = define(catalogue, line_name(&lines), library);
        else if (!material || !read_statement(&lines, word, material))
            leave_out_line(&lines, word);
    }
    job->path = model_path;
}

static void add_library(mtl_catalogue *catalogue, const char *name) {
    import_job *job = catalogue->model->job;
    if (!*name || table_find(&catalogue->libraries, name)) return;
    if (catalogue->libraries.count == MOST_LIBRARIES)
        job_fail(job, ETTIN_TOO_LARGE, "it names over %d material libraries", MOST_LIBRARIES);
    job_remember(job, &catalogue->libraries, name, NULL);
    const char *path = job_locate(job, "material library", name, ETTIN_USE_DATA);
    if (path) read_library(catalogue, name, path);
    catalogue->lacks_library |= !path;
}

static bool ends_library_name(const char *name, const char *end) {
    char extension[sizeof ".mtl"] = "";
    const size_t length = sizeof extension - 1;
    if (!is_blank(*end) || (size_t)(end - name) < length) return false;
    memcpy(extension, end - length, length);
    return same_word(extension, ".mtl");
}

// A name may have spaces, so it ends at ".mtl", or at its closing quote.
void mtl_read_libraries(mtl_catalogue *catalogue, char *names) {
    while (*names && job_ok(catalogue->model->job)) {
        const bool is_quoted = *names == '"';
        char *name = names + is_quoted;
        char *end = name;
        while (*end && (is_quoted ? *end != '"' : !ends_library_name(name, end))) end++;
        names = skip_blanks(end + (*end != '\0'));
        *end = '\0';
        add_library(catalogue, name);
    }
}

// Reports nothing, whatever the answer.
static bool is_within_reach(import_job *job, const char *image) {
    char *found = NULL;
    const ettin_status status = ettin_import_locate(job->import, image, &found);
    if (status != ETTIN_NOT_FOUND) job_check(job, status);
    ettin_free(job->root, found);
    return status == ETTIN_OK;
}

// A file is looked for from its library's folder, and then from the model's.
static import_image *find_image(import_job *job, const char *library, const mtl_map *map) {
    const int folder = (int)(path_file_name(library) - library);
    const char *beside = folder ? job_format(job, "%.*s%s", folder, library, map->file) : NULL;
    const ettin_wrap wrap = map->clamps ? ETTIN_WRAP_CLAMP : ETTIN_WRAP_REPEAT;
    return import_image_file(job, beside && is_within_reach(job, beside) ? beside : map->file,
                             (ettin_texture_desc){.wrap_u = wrap, .wrap_v = wrap});
}

// From the vertices' coordinates, which `base` has placed, to the map's. Both count v from the top,
// and MTL's options from the bottom.
static ettin_mapping map_from(const model_material *base, const mtl_map *map) {
    const float u_scale = map->scale.x / base->uv_scale.x;
    const float v_scale = map->scale.y / base->uv_scale.y;
    return (ettin_mapping){
        .transform = {{u_scale, 0, map->offset.x - u_scale * base->uv_offset.x},
                      {0, v_scale, 1 - map->offset.y - v_scale * (1 - base->uv_offset.y)}}};
}

static ettin_material_desc describe(const mtl_material *source) {
    const bool shines = !is_black(source->specular) && !(source->illumination < 2);
    ettin_material_desc desc = {.base_color = source->diffuse,
                                .emissive = source->emissive,
                                .metallic = clamp_share(source->metal),
                                .smoothness =
                                    isnan(source->roughness)
                                        ? smoothness_from_shininess(shines ? source->shininess : 0)
                                        : 1 - clamp_share(source->roughness)};
    // Modelling programs show a map in place of the colour, which they then leave at any value.
    if (source->maps[MTL_COLOR].file) desc.base_color = (ettin_color){1, 1, 1, 1};
    if (source->maps[MTL_OPACITY].file) desc.alpha_mode = ETTIN_ALPHA_MASK;
    // Writers disagree on which end of the scale is clear, and none means to hide a surface.
    const float opacity = isnan(source->opacity) ? 1 - source->transparency : source->opacity;
    if (opacity > 0 && opacity < 1) {
        desc.base_color.a = opacity;
        desc.alpha_mode = ETTIN_ALPHA_BLEND;
    }
    return desc;
}

// Exporters name the colour map again where its own alpha, or its own colour, is meant.
static bool is_needed(const mtl_material *source, mtl_slot slot) {
    const mtl_map *map = &source->maps[slot];
    const char *color = source->maps[MTL_COLOR].file;
    if (!map->file) return false;
    if (slot == MTL_OPACITY || slot == MTL_AMBIENT) return !color || strcmp(color, map->file) != 0;
    if (slot == MTL_BUMP && source->maps[MTL_NORMAL].file) return false;
    return slots[slot].becomes != ETTIN_MAP_NORMAL || map->strength != 0;
}

static void make_material(import_job *job, const char *name, const mtl_material *source,
                          model_material *made) {
    ettin_material_desc desc = describe(source);
    desc.name = copy_name(job, name);
    // Most materials have one map, or place all alike, so the vertices take that placing.
    const mtl_map *color = &source->maps[MTL_COLOR];
    if (color->file && color->scale.x != 0 && color->scale.y != 0) {
        made->uv_scale = color->scale;
        made->uv_offset = color->offset;
    }
    import_image *images[MTL_MAPS] = {0};
    for (mtl_slot slot = 0; slot < MTL_MAPS; slot++) {
        if (!is_needed(source, slot)) continue;
        const ettin_map map = slots[slot].becomes;
        images[slot] = find_image(job, source->library, &source->maps[slot]);
        desc.mappings[map] = map_from(made, &source->maps[slot]);
        if (map == ETTIN_MAP_NORMAL) desc.mappings[map].strength = source->maps[slot].strength;
    }
    if (images[MTL_EMISSIVE] && is_black(desc.emissive)) desc.emissive = (ettin_color){1, 1, 1, 1};
    import_image *const maps[ETTIN_MAP_COUNT] = {[ETTIN_MAP_BASE_COLOR] = images[MTL_COLOR],
                                                 [ETTIN_MAP_EMISSIVE] = images[MTL_EMISSIVE],
                                                 [ETTIN_MAP_OCCLUSION] = images[MTL_AMBIENT],
                                                 [ETTIN_MAP_NORMAL] = images[MTL_NORMAL]};
    made->material = import_material(job, &desc, maps);
    made->opacity = images[MTL_OPACITY];
    made->roughness = images[MTL_ROUGHNESS];
    made->metal = images[MTL_METAL];
    made->bump = images[MTL_BUMP];
}

// A model that was renamed with its library still names the old one.
static void try_namesake_library(mtl_catalogue *catalogue) {
    import_job *job = catalogue->model->job;
    const char *model = path_file_name(job->path);
    const char *name = job_format(job, "%.*smtl", (int)(strlen(model) - strlen("obj")), model);
    if (!name || table_find(&catalogue->libraries, name)) return;
    const char *path = job_seek(job, name, ETTIN_USE_DATA);
    if (path) read_library(catalogue, name, path);
}

void mtl_finish(mtl_catalogue *catalogue) {
    import_job *job = catalogue->model->job;
    if (catalogue->lacks_library) try_namesake_library(catalogue);
    for (uint32_t i = 0; i < catalogue->materials.count && job_ok(job); i++) {
        const char *name = catalogue->materials.entries[i].key;
        const mtl_material *source = catalogue->materials.entries[i].value;
        model_material *made = &catalogue->model->materials.items[source->number];
        if (!source->number) continue;
        if (source->library) {
            make_material(job, name, source, made);
        } else if (!IS_ONE_OF(name, "", "(null)", "None", "default")) {
            if (!catalogue->lacks_library)
                job_leave_out(job, "the material \"%.60s\", which no library has", name);
            made->material =
                job_create_material(job, &(ettin_material_desc){.name = copy_name(job, name)});
        }
    }
    table_release(job->root, &catalogue->materials);
    table_release(job->root, &catalogue->libraries);
}
