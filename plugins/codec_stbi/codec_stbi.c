// Codec_STBI: PNG, JPEG, GIF, BMP and TGA images, through stb_image.
#include <ettin/ettin.h>
#include <string.h>

typedef struct {
    ettin_root *root;
    bool ran_out;
} stb_memory;

// stb_image's allocation hooks take no context, so each call lends them its own while it runs.
static _Thread_local stb_memory *lent_memory;

static void *noting_failure(void *block) {
    if (!block) lent_memory->ran_out = true;
    return block;
}

// A private copy: a shared one would obey the program's stbi_set_flip_vertically_on_load.
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_MALLOC(size) noting_failure(ettin_allocate(lent_memory->root, 1, size))
#define STBI_REALLOC(block, size)                                                                  \
    noting_failure(ettin_reallocate(lent_memory->root, block, 1, size))
#define STBI_FREE(block) ettin_free(lent_memory->root, block)
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

enum { TGA_HEADER_SIZE = 18 };

typedef struct {
    const uint8_t *bytes;
    size_t size, position;
    bool ran_out; // stb_image would carry on with zeros
} reader;

static int read_bytes(void *user, char *data, int wanted) {
    reader *from = user;
    const size_t left = from->size - from->position;
    const size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    if (wanted && !left) from->ran_out = true;
    memcpy(data, from->bytes + from->position, count);
    from->position += count;
    return (int)count;
}

static void skip_bytes(void *user, int count) {
    reader *from = user;
    const size_t left = from->size - from->position;
    from->position += (size_t)count < left ? (size_t)count : left;
}

static int at_end(void *user) {
    const reader *from = user;
    return from->position == from->size;
}

static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};

static bool starts_with(const void *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

// TGA has no signature, but few values make sense in its header.
static bool looks_like_tga(const uint8_t *header, size_t size) {
    if (size < TGA_HEADER_SIZE) return false;
    const unsigned has_palette = header[1];
    const unsigned type = header[2] & ~8U; // that bit means run-length coded
    const unsigned bits = header[16];
    return has_palette <= 1 && type >= 1 && type <= 3 &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static bool recognises(const void *bytes, size_t size) {
    return starts_with(bytes, size, "\x89PNG") || starts_with(bytes, size, "\xFF\xD8\xFF") ||
           starts_with(bytes, size, "GIF8") || starts_with(bytes, size, "BM") ||
           looks_like_tga(bytes, size);
}

// One-bit PNG reaches 8,256 pixels a byte. JPEG spends a bit on each block of 64, and GIF twelve
// bits on a run of 4,096 at most; their decoders take the most memory, so it matters to be exact.
static uint64_t most_pixels_in(const void *bytes, size_t size) {
    if (starts_with(bytes, size, "\xFF\xD8\xFF")) return (uint64_t)size * 512;
    return (uint64_t)size * (starts_with(bytes, size, "GIF8") ? 2731 : 8256);
}

// Goes by the tables' own counts, as stb_image does, even past the end of their segment.
static bool has_long_table(const uint8_t *bytes, size_t size, size_t at, size_t end) {
    enum { CODE_LENGTHS = 16, MOST_CODES = 256 };
    while (at < end) {
        size_t codes = 0;
        for (size_t i = at + 1; i <= at + CODE_LENGTHS && i < size; i++) codes += bytes[i];
        if (codes > MOST_CODES) return true;
        at += 1 + CODE_LENGTHS + codes;
    }
    return false;
}

// stb_image 2.27 writes past its arrays when a JPEG's Huffman table claims too many codes.
static bool overruns_the_decoder(const uint8_t *bytes, size_t size) {
    enum { HUFFMAN_TABLES = 0xC4, FIRST_RESTART = 0xD0, END_OF_IMAGE = 0xD9 };
    if (!starts_with(bytes, size, "\xFF\xD8\xFF")) return false;
    for (size_t at = 2; at + 3 < size; at++) {
        const uint8_t marker = bytes[at + 1];
        if (bytes[at] != 0xFF || marker == 0 || marker == 0xFF) continue;
        if (marker == END_OF_IMAGE) return false;
        if (marker >= FIRST_RESTART && marker < END_OF_IMAGE) continue; // these have no length
        const size_t end = at + 2 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]);
        if (marker == HUFFMAN_TABLES && has_long_table(bytes, size, at + 4, end)) return true;
        at = end - 1;
    }
    return false;
}

static const char *const long_table = "a Huffman table is too long";

static ettin_status refuse(const stb_memory *memory, const char *name, const char *reason) {
    if (memory->ran_out)
        return ettin_fail(memory->root, ETTIN_OUT_OF_MEMORY, "%s: out of memory", name);
    return ettin_fail(memory->root, ETTIN_BAD_FILE, "%s: the image is damaged (%s)", name, reason);
}

static bool is_run_length_bmp(const uint8_t *bytes, size_t size) {
    enum { HEADER_SIZE_AT = 14, COMPRESSION_AT = 30, OS2_HEADER_SIZE = 12, RLE8 = 1, RLE4 = 2 };
    return starts_with(bytes, size, "BM") && size > COMPRESSION_AT &&
           bytes[HEADER_SIZE_AT] != OS2_HEADER_SIZE &&
           (bytes[COMPRESSION_AT] == RLE8 || bytes[COMPRESSION_AT] == RLE4);
}

static ettin_status measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                            ettin_image *image) {
    if (is_run_length_bmp(bytes, size))
        return ettin_fail(root, ETTIN_UNSUPPORTED,
                          "%s: a run-length coded BMP is not supported; save it as PNG", name);
    reader from = {.bytes = bytes, .size = size};
    stb_memory memory = {.root = root};
    if (overruns_the_decoder(bytes, size)) return refuse(&memory, name, long_table);
    int width = 0;
    int height = 0;
    lent_memory = &memory;
    const bool known = stbi_info_from_callbacks(&callbacks, &from, &width, &height, NULL);
    lent_memory = NULL;
    if (!known || memory.ran_out) return refuse(&memory, name, "its header cannot be read");
    const int64_t rows = height < 0 ? -(int64_t)height : height; // a BMP stored top row first
    if (width <= 0 || !rows) return refuse(&memory, name, "it has no pixels");
    if ((uint64_t)(width * rows) > most_pixels_in(bytes, size))
        return refuse(&memory, name, "it is cut short");
    *image = (ettin_image){(uint32_t)width, (uint32_t)rows};
    return ETTIN_OK;
}

// NULL, with the reason, unless all of it decodes.
static uint8_t *load(stb_memory *memory, const void *bytes, size_t size, ettin_image *image,
                     const char **reason) {
    *reason = long_table;
    if (overruns_the_decoder(bytes, size)) return NULL;
    reader from = {.bytes = bytes, .size = size};
    int width = 0;
    int height = 0;
    lent_memory = memory;
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &from, &width, &height, NULL, 4);
    lent_memory = NULL;
    *image = (ettin_image){(uint32_t)width, (uint32_t)height};
    if (pixels && !from.ran_out && !memory->ran_out) return pixels;
    ettin_free(memory->root, pixels);
    *reason = from.ran_out ? "it is cut short" : stbi_failure_reason();
    return NULL;
}

// Some cameras and editors leave out a JPEG's closing marker. Nothing else is missing if the pixels
// come out the same whatever is put before that marker.
static uint8_t *load_unclosed_jpeg(stb_memory *memory, const void *bytes, size_t size,
                                   ettin_image *image) {
    enum { FILLING = 64 };
    uint8_t *closed = ettin_allocate(memory->root, 1, size + FILLING + 2);
    memory->ran_out = !closed;
    if (!closed) return NULL;
    memcpy(closed, bytes, size);
    memcpy(closed + size + FILLING, (const uint8_t[]){0xFF, 0xD9}, 2);
    const char *reason = NULL;
    uint8_t *first = load(memory, closed, size + FILLING + 2, image, &reason);
    memset(closed + size, 0xA5, FILLING);
    uint8_t *second = first ? load(memory, closed, size + FILLING + 2, image, &reason) : NULL;
    const bool same = second && !memcmp(first, second, (size_t)image->width * image->height * 4);
    ettin_free(memory->root, closed);
    ettin_free(memory->root, second);
    if (!same) ettin_free(memory->root, first);
    return same ? first : NULL;
}

static ettin_status decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image) {
    stb_memory memory = {.root = root};
    const char *reason = NULL;
    uint8_t *pixels = load(&memory, bytes, size, image, &reason);
    if (!pixels && !memory.ran_out && starts_with(bytes, size, "\xFF\xD8\xFF"))
        pixels = load_unclosed_jpeg(&memory, bytes, size, image);
    image->pixels = pixels;
    return pixels ? ETTIN_OK : refuse(&memory, name, reason);
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_image_codec codec = {sizeof codec, "stb_image", recognises, measure, decode};
    (void)state;
    return ettin_root_add_image_codec(root, &codec);
}

ETTIN_PLUGIN(codec_stbi, .name = "Codec_STBI", .install = install);
