// The overlay's typeface, and a texture of the glyphs that have been asked for.
#include "font.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

// At a scale of 1, in pixels. The texture then holds some 700 glyphs.
enum { EM = 11, TEXTURE_SIDE = 256 };
enum { WHITE_ROWS = 2 };

void font_open(overlay_font *font, ettin_root *root, const char *path) {
    *font = (overlay_font){root, SDL_LoadFile(path, NULL)};
    if (font->file && stbtt_InitFont(&font->info, font->file, 0)) return;
    ettin_log(root, ETTIN_LOG_WARNING, "no text will show, for want of the font %s", path);
    font_close(font);
}

static void drop_texture(overlay_font *font) {
    ettin_texture_destroy(font->texture);
    font->texture = NULL;
}

static void drop_glyphs(overlay_font *font) {
    drop_texture(font);
    if (font->scale) stbtt_PackEnd(&font->packer);
    ettin_free(font->root, font->coverage);
    ettin_free(font->root, font->glyphs);
    *font = (overlay_font){font->root, font->file, font->info};
}

void font_close(overlay_font *font) {
    if (!font->root) return;
    drop_glyphs(font);
    SDL_free(font->file);
    *font = (overlay_font){0};
}

void font_begin(overlay_font *font, int scale) {
    if (!font->file || (font->scale == scale && !font->is_full)) return;
    drop_glyphs(font);
    const int side = TEXTURE_SIDE * scale, glyph_rows = side - WHITE_ROWS;
    font->coverage = ettin_allocate(font->root, (size_t)side, (size_t)side);
    font->glyphs = ettin_allocate(font->root, (size_t)font->info.numGlyphs, sizeof *font->glyphs);
    if (!font->coverage || !font->glyphs ||
        !stbtt_PackBegin(&font->packer, font->coverage, side, glyph_rows, 0, 1, NULL))
        return;
    memset(font->coverage + (size_t)side * (size_t)glyph_rows, 255, (size_t)side * WHITE_ROWS);
    font->scale = scale;
}

float font_advance(const overlay_font *font, uint32_t character) {
    if (!font->scale) return 0;
    int units = 0;
    stbtt_GetCodepointHMetrics(&font->info, (int)character, &units, NULL);
    return roundf((float)units *
                  stbtt_ScaleForMappingEmToPixels(&font->info, (float)(EM * font->scale)));
}

bool font_place(overlay_font *font, uint32_t character, ettin_vec2 pen, stbtt_aligned_quad *quad) {
    if (!font->scale) return false;
    stbtt_packedchar *glyph = &font->glyphs[stbtt_FindGlyphIndex(&font->info, (int)character)];
    if (glyph->x1 == 0) { // padding keeps any that is packed off the edge
        const float size = STBTT_POINT_SIZE((float)(EM * font->scale));
        if (!stbtt_PackFontRange(&font->packer, font->file, 0, size, (int)character, 1, glyph))
            font->is_full = true;
        drop_texture(font);
    }
    const int side = TEXTURE_SIDE * font->scale;
    stbtt_GetPackedQuad(glyph, side, side, 0, &pen.x, &pen.y, quad, true);
    return glyph->x1 > glyph->x0;
}

const ettin_texture *font_texture(overlay_font *font) {
    if (font->texture || !font->scale) return font->texture;
    const uint32_t side = TEXTURE_SIDE * (uint32_t)font->scale;
    const size_t count = (size_t)side * side;
    uint8_t(*pixels)[4] = ettin_allocate(font->root, count, sizeof *pixels);
    if (!pixels) return NULL;

    memset(pixels, 255, count * sizeof *pixels);
    for (size_t i = 0; i < count; i++) pixels[i][3] = font->coverage[i];
    const ettin_texture_desc desc = {
        "glyphs", side, side, pixels[0], ETTIN_WRAP_CLAMP, ETTIN_WRAP_CLAMP, .nearest = true};
    font->texture = ettin_texture_create(font->root, &desc);
    ettin_free(font->root, pixels);
    return font->texture;
}
