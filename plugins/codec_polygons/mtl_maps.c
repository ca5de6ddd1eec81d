// MTL's maps.
#include "mtl_maps.h"

#include <string.h>

// Takes up to `most` numbers, but leaves the last word, which is the file's name.
static void read_arguments(line_reader *lines, double *values, int most) {
    for (int i = 0; i < most && strpbrk(lines->at, " \t"); i++) {
        double value = 0;
        if (!line_numbers(lines, &value, 1)) return;
        if (isfinite((float)value)) values[i] = value;
    }
}

static void read_option(line_reader *lines, mtl_map *map) {
    const char *option = line_word(lines);
    double values[3] = {1, 1, 1};
    if (same_word(option, "-s")) {
        read_arguments(lines, values, 3);
        map->scale = (ettin_vec2){(float)values[0], (float)values[1]};
    } else if (same_word(option, "-bm")) {
        read_arguments(lines, values, 1);
        map->strength = (float)values[0];
    } else if (same_word(option, "-o")) {
        values[0] = values[1] = 0;
        read_arguments(lines, values, 3);
        map->offset = (ettin_vec2){(float)values[0], (float)values[1]};
    } else if (IS_ONE_OF(option, "-mm", "-t")) {
        const double plain = same_word(option, "-mm");
        values[0] = 0, values[1] = plain;
        read_arguments(lines, values, plain ? 2 : 3);
        if (values[0] != 0 || values[1] != plain)
            job_leave_out(lines->job, "the map option %s", option);
    } else if (same_word(option, "-clamp")) {
        map->clamps = same_word(line_word(lines), "on");
    } else if (same_word(option, "-imfchan")) {
        if (!IS_ONE_OF(line_word(lines), "l", "m"))
            job_leave_out(lines->job, "the map option %s", option);
    } else {
        // The rest have one argument, and are hints on filtering or colour.
        if (!IS_ONE_OF(option, "-blendu", "-blendv", "-boost", "-cc", "-texres", "-type",
                       "-colorspace"))
            job_leave_out(lines->job, "the map option %.40s", option);
        line_word(lines);
    }
}

mtl_map read_map(line_reader *lines) {
    mtl_map map = {.scale = {1, 1}, .strength = 1};
    while (*lines->at == '-' && strpbrk(lines->at, " \t")) read_option(lines, &map);
    // Some writers put a bump map's strength after the name.
    char *name = lines->at;
    char *options = strstr(name, " -bm ");
    if (options) {
        *options = '\0';
        lines->at = skip_blanks(options + strlen(" -bm "));
        double strength = 1;
        if (line_numbers(lines, &strength, 1) && isfinite((float)strength))
            map.strength = (float)strength;
        lines->at = name;
    }
    name = line_name(lines);
    if (*name && strcmp(name, ".") != 0) map.file = name; // Blender's name for an unsaved image
    return map;
}

static size_t pixel_count(const ettin_texture_desc *image) {
    return (size_t)image->width * image->height;
}

static bool has_alpha(const ettin_texture_desc *image) {
    for (size_t i = 0; i < pixel_count(image); i++)
        if (image->pixels[i * 4 + 3] != UINT8_MAX) return true;
    return false;
}

// "bump" names a map of heights by the format's manual, and a map of normals in most files. Normals
// lean every way about the blue axis, so their mean is a pale blue.
static bool holds_normals(const ettin_texture_desc *image) {
    enum { SAMPLES = 1021 };
    double mean[3] = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint8_t *pixel = image->pixels + (uint64_t)pixel_count(image) * i / SAMPLES * 4;
        for (size_t channel = 0; channel < 3; channel++) mean[channel] += pixel[channel];
    }
    return mean[2] > 1.25 * fmax(mean[0], mean[1]);
}

static void copy_channel(const ettin_texture_desc *from, size_t from_channel, uint8_t *to,
                         const ettin_texture_desc *size) {
    for (size_t y = 0; y < size->height; y++) {
        const uint8_t *row = from->pixels + y * from->height / size->height * from->width * 4;
        for (size_t x = 0; x < size->width; x++, to += 4)
            *to = row[x * from->width / size->width * 4 + from_channel];
    }
}

typedef struct {
    import_job *job;
    import_table textures; // by their sources
} repacker;

// A texture whose channels are the grey of these images, or full where there is none. An image
// with an alpha of its own gives that as alpha. The largest sets the size.
static ettin_texture *combine(repacker *self, ettin_texture *const sources[4]) {
    import_job *job = self->job;
    ettin_texture_desc desc = {0};
    for (size_t i = 0; i < 4; i++)
        if (sources[i] && pixel_count(ettin_texture_describe(sources[i])) > pixel_count(&desc))
            desc = *ettin_texture_describe(sources[i]);
    if (!desc.width) return NULL;
    const char *key = job_format(job, "%p %p %p %p", (void *)sources[0], (void *)sources[1],
                                 (void *)sources[2], (void *)sources[3]);
    const table_entry *known = key ? table_find(&self->textures, key) : NULL;
    if (known) return known->value;
    if (!key || !import_spend_pixels(job, desc.name, pixel_count(&desc))) return NULL;

    uint8_t *pixels = ettin_allocate(job->root, pixel_count(&desc), 4);
    if (!job_made(job, pixels)) return NULL;
    memset(pixels, UINT8_MAX, pixel_count(&desc) * 4);
    for (size_t i = 0; i < 4; i++) {
        const ettin_texture_desc *source = sources[i] ? ettin_texture_describe(sources[i]) : NULL;
        if (source) copy_channel(source, i == 3 && has_alpha(source) ? 3 : 1, pixels + i, &desc);
    }
    desc.pixels = pixels;
    desc.name = job_format(job, "%s (repacked)", desc.name);
    ettin_texture *texture = job_ok(job) ? ettin_texture_create(job->root, &desc) : NULL;
    ettin_free(job->root, pixels);
    if (job_made(job, texture) &&
        job_check(job, table_put(job->root, &self->textures, key, texture)))
        return texture;
    ettin_texture_destroy(texture);
    return NULL;
}

static void repack(repacker *self, const model_material *material) {
    import_job *job = self->job;
    ettin_material_desc desc = *ettin_material_describe(material->material);
    ettin_texture *opacity = import_image_texture(job, material->opacity);
    ettin_texture *roughness = import_image_texture(job, material->roughness);
    ettin_texture *metal = import_image_texture(job, material->metal);
    ettin_texture *bump = import_image_texture(job, material->bump);
    desc.detail_map = combine(self, (ettin_texture *[4]){[3] = opacity});
    desc.metallic_roughness_map = combine(self, (ettin_texture *[4]){NULL, roughness, metal});
    // As with colour, a map takes the place of the number.
    if (roughness) desc.smoothness = 0;
    if (metal) desc.metallic = 1;
    if (bump && holds_normals(ettin_texture_describe(bump)))
        desc.normal_map = bump;
    else if (bump)
        job_leave_out(job, "bump maps that hold heights");
    if (job_ok(job)) job_check(job, ettin_material_edit(material->material, &desc));
}

void repack_maps(polygon_model *model) {
    repacker self = {.job = model->job};
    for (uint32_t i = 0; i < model->materials.count && job_ok(model->job); i++)
        if (model->materials.items[i].material) repack(&self, &model->materials.items[i]);
    for (uint32_t i = 0; i < self.textures.count; i++)
        ettin_texture_destroy(self.textures.entries[i].value);
    table_release(model->job->root, &self.textures);
}
