// Writes a material as a script.
#include "ogre/material_write.h"

#include "importing/shading.h"

#include <math.h>

static void put_line(byte_buffer *script, int depth, const char *keyword, const char *argument) {
    while (depth--) buffer_append_text(script, "    ");
    buffer_append_text(script, keyword);
    if (*argument) buffer_append_text(script, " ");
    buffer_append_text(script, argument);
    buffer_append_text(script, "\n");
}

enum { IN_PASS = 3 };

static void put_color(byte_buffer *script, const char *keyword, ettin_color color) {
    color = color_to_srgb(color);
    const char *numbers =
        job_format(script->job, "%s %s %s %s", ettin_format_number(color.r).text,
                   ettin_format_number(color.g).text, ettin_format_number(color.b).text,
                   ettin_format_number(color.a).text);
    if (numbers) put_line(script, IN_PASS, keyword, numbers);
}

static void put_texture_unit(byte_buffer *script, const ettin_texture_desc *texture,
                             const char *file) {
    static const char *const wraps[] = {"wrap", "clamp", "mirror"};
    const char *modes =
        job_format(script->job, "%s %s", wraps[texture->wrap_u], wraps[texture->wrap_v]);
    put_line(script, IN_PASS, "texture_unit", "{");
    put_line(script, IN_PASS + 1, "texture", file);
    if (modes) put_line(script, IN_PASS + 1, "tex_address_mode", modes);
    if (texture->nearest) put_line(script, IN_PASS + 1, "filtering", "linear point linear");
    put_line(script, IN_PASS, "}", "");
}

static void put_alpha(byte_buffer *script, const ettin_material_desc *material) {
    if (material->alpha_mode == ETTIN_ALPHA_MASK)
        put_line(script, IN_PASS, "alpha_rejection greater_equal",
                 ettin_format_number(roundf(clamp_share(material->alpha_cutoff) * 255)).text);
    if (material->alpha_mode < ETTIN_ALPHA_BLEND) return;
    put_line(script, IN_PASS, "scene_blend",
             material->alpha_mode == ETTIN_ALPHA_ADD ? "add" : "alpha_blend");
    put_line(script, IN_PASS, "depth_write", "off");
}

void material_write(byte_buffer *script, const ettin_material_desc *material, const char *texture,
                    const ettin_texture_desc *sampling) {
    put_line(script, 0, "{", "");
    put_line(script, 1, "technique", "{");
    put_line(script, 2, "pass", "{");
    put_color(script, "ambient", material->base_color);
    put_color(script, "diffuse", material->base_color);
    put_color(script, "emissive", material->emissive);
    put_alpha(script, material);
    if (material->two_sided) put_line(script, IN_PASS, "cull_hardware", "none");
    if (material->unlit) put_line(script, IN_PASS, "lighting", "off");
    if (*texture) put_texture_unit(script, sampling, texture);
    for (int depth = 2; depth >= 0; depth--) put_line(script, depth, "}", "");
}
