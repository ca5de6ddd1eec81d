// Writes a material as a script.
#include "ogre/material_write.h"

#include "importing/shading.h"

#include <math.h>

static void put_line(byte_buffer *text, int depth, const char *keyword, const char *argument) {
    if (!argument) return; // the job has failed
    while (depth--) buffer_append_text(text, "    ");
    buffer_append_text(text, keyword);
    if (*argument) buffer_append_text(text, " ");
    buffer_append_text(text, argument);
    buffer_append_text(text, "\n");
}

enum { IN_PASS = 3, IN_UNIT };

#define NUMBER(value) ettin_format_number(value).text

static void put_color(byte_buffer *text, const char *keyword, ettin_color color) {
    color = color_to_srgb(color);
    put_line(text, IN_PASS, keyword,
             job_format(text->job, "%s %s %s %s", NUMBER(color.r), NUMBER(color.g), NUMBER(color.b),
                        NUMBER(color.a)));
}

static void put_mapping(byte_buffer *text, const ettin_mapping *mapping) {
    const float *u = mapping->transform[0], *v = mapping->transform[1];
    if (mapping->lookup == ETTIN_BY_SECOND_UVS) put_line(text, IN_UNIT, "tex_coord_set", "1");
    if (mapping->lookup == ETTIN_BY_SPHERE) put_line(text, IN_UNIT, "env_map", "spherical");
    if (u[0] == 1 && u[1] == 0 && u[2] == 0 && v[0] == 0 && v[1] == 1 && v[2] == 0) return;
    put_line(text, IN_UNIT, "transform",
             job_format(text->job, "%s %s 0 %s %s %s 0 %s 0 0 1 0 0 0 0 1", NUMBER(u[0]),
                        NUMBER(u[1]), NUMBER(u[2]), NUMBER(v[0]), NUMBER(v[1]), NUMBER(v[2])));
}

static bool has_map(const material_script *script, ettin_map map) {
    return script->maps[map].file && *script->maps[map].file;
}

static void put_texture_unit(byte_buffer *text, const material_script *script, ettin_map map) {
    static const char *const wraps[] = {"wrap", "clamp", "mirror"};
    const ettin_texture_desc *texture = script->maps[map].sampling;
    if (!has_map(script, map)) return;
    put_line(text, IN_PASS, "texture_unit", "{");
    put_line(text, IN_UNIT, "texture", script->maps[map].file);
    put_line(text, IN_UNIT, "tex_address_mode",
             job_format(text->job, "%s %s", wraps[texture->wrap_u], wraps[texture->wrap_v]));
    if (texture->nearest) put_line(text, IN_UNIT, "filtering", "linear point linear");
    put_mapping(text, &script->desc->mappings[map]);
    if (map == ETTIN_MAP_EMISSIVE) put_line(text, IN_UNIT, "colour_op", "add");
    put_line(text, IN_PASS, "}", "");
}

static void put_alpha(byte_buffer *text, const ettin_material_desc *material) {
    static const char *const blends[] = {[ETTIN_ALPHA_BLEND] = "alpha_blend",
                                         [ETTIN_ALPHA_ADD] = "add",
                                         [ETTIN_ALPHA_MULTIPLY] = "modulate"};
    if (material->alpha_mode == ETTIN_ALPHA_MASK)
        put_line(text, IN_PASS, "alpha_rejection greater_equal",
                 NUMBER(roundf(clamp_share(material->alpha_cutoff) * 255)));
    if (material->alpha_mode < ETTIN_ALPHA_BLEND) return;
    put_line(text, IN_PASS, "scene_blend", blends[material->alpha_mode]);
    put_line(text, IN_PASS, "depth_write", "off");
}

// With lighting off Ogre ignores every colour, so a coloured material that is unlit glows instead.
static bool must_glow(const material_script *script) {
    const ettin_color color = script->desc->base_color;
    return script->desc->unlit && !script->as_version_1 && !script->shows_vertex_colors &&
           (color.r != 1 || color.g != 1 || color.b != 1 || color.a != 1);
}

// Ogre multiplies a pass's glow by its textures, so a map of the glow's own is added after them.
static bool adds_glow_map(const material_script *script) {
    const ettin_material_desc *desc = script->desc;
    return has_map(script, ETTIN_MAP_EMISSIVE) && desc->emissive_map != desc->base_color_map &&
           desc->emissive.r + desc->emissive.g + desc->emissive.b > 0;
}

static void put_colors(byte_buffer *text, const material_script *script) {
    const ettin_color black = {0, 0, 0, 1};
    ettin_color color = script->desc->base_color;
    color.a *= 1 - script->desc->transmission / 2; // Ogre has no glass, but it can show through
    if (script->shows_vertex_colors) {
        put_line(text, IN_PASS, "ambient", "vertexcolour");
        put_line(text, IN_PASS, "diffuse", "vertexcolour");
    } else {
        put_color(text, "ambient", must_glow(script) ? black : color);
        put_color(text, "diffuse", color);
    }
    put_color(text, "emissive",
              must_glow(script)       ? color
              : adds_glow_map(script) ? black
                                      : script->desc->emissive);
}

void material_write(byte_buffer *text, const material_script *script) {
    put_line(text, 0, "{", "");
    put_line(text, 1, "technique", "{");
    put_line(text, 2, "pass", "{");
    put_colors(text, script);
    put_alpha(text, script->desc);
    if (script->desc->two_sided) put_line(text, IN_PASS, "cull_hardware", "none");
    if (must_glow(script))
        put_line(text, IN_PASS, "max_lights", "0");
    else if (script->desc->unlit)
        put_line(text, IN_PASS, "lighting", "off");
    put_texture_unit(text, script, ETTIN_MAP_BASE_COLOR);
    put_texture_unit(text, script, ETTIN_MAP_DETAIL);
    put_texture_unit(text, script, ETTIN_MAP_LIGHT);
    if (adds_glow_map(script)) put_texture_unit(text, script, ETTIN_MAP_EMISSIVE);
    for (int depth = 2; depth >= 0; depth--) put_line(text, depth, "}", "");
}
