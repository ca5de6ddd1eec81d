// The overlay's typeface, and a texture of the glyphs that have been asked for.
#ifndef VIEWER_FONT_H
#define VIEWER_FONT_H

#include <ettin/ettin.h>
#include <stb_truetype.h>

// Zeroed, it has no glyphs.
typedef struct {
    ettin_root *root;
    uint8_t *file;
    stbtt_fontinfo info;

    int scale;
    uint8_t *coverage;
    stbtt_pack_context packer;
    stbtt_packedchar *glyphs; // by the font's own numbers
    bool is_full;
    ettin_texture *texture; // NULL from when a glyph is added until it is next wanted
} overlay_font;

// Where the texture is plain white, so that plates and text are one draw.
#define FONT_WHITE ((ettin_vec2){1, 1})

// Warns if it cannot, since the picture is worth having without its text.
void font_open(overlay_font *font, ettin_root *root, const char *path);
void font_close(overlay_font *font);

// Starts a frame. Glyphs that were placed before may move in the texture.
void font_begin(overlay_font *font, int scale);
// In whole pixels.
float font_advance(const overlay_font *font, uint32_t character);
// `pen` is on the baseline. False if there is nothing to draw.
bool font_place(overlay_font *font, uint32_t character, ettin_vec2 pen, stbtt_aligned_quad *quad);
// NULL if there are no glyphs.
const ettin_texture *font_texture(overlay_font *font);

#endif
