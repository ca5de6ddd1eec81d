// Codec_TIFF: the first page of a TIFF image, through libtiff.
#include <ettin/ettin.h>
#include <stdio.h>
#include <string.h>
#include <tiffio.h>

// Deflate, the densest coding in common use, holds 8,256 one-bit pixels in a byte.
enum { MOST_PIXELS_PER_BYTE = 8256, FREE_WORKING_BYTES = 16 << 20 };

typedef struct {
    const uint8_t *bytes;
    uint64_t size, position;
    char trouble[1024]; // libtiff's first complaint; its image reader needs this much room
} tiff_file;

static tmsize_t read_bytes(thandle_t handle, void *data, tmsize_t wanted) {
    tiff_file *file = handle;
    const uint64_t left = file->position < file->size ? file->size - file->position : 0;
    const size_t count = (size_t)((uint64_t)wanted < left ? (uint64_t)wanted : left);
    if (count) memcpy(data, file->bytes + file->position, count);
    file->position += count;
    return (tmsize_t)count;
}

static tmsize_t write_nothing(thandle_t handle, void *data, tmsize_t size) {
    (void)handle, (void)data, (void)size;
    return -1;
}

static toff_t size_of(thandle_t handle) { return ((tiff_file *)handle)->size; }

static toff_t seek(thandle_t handle, toff_t offset, int from) {
    tiff_file *file = handle;
    const uint64_t start = from == SEEK_SET ? 0 : from == SEEK_CUR ? file->position : file->size;
    return file->position = start + offset;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

// Without a file, for warnings, it only keeps libtiff from printing them.
ETTIN_PRINTF(4, 0)
static int note_trouble(TIFF *tiff, void *user, const char *step, const char *format,
                        va_list arguments) {
    tiff_file *file = user;
    (void)tiff, (void)step;
    if (file && !*file->trouble) vsnprintf(file->trouble, sizeof file->trouble, format, arguments);
    return 1;
}

static TIFF *open_tiff(tiff_file *file, uint64_t working_bytes) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return NULL;
    TIFFOpenOptionsSetMaxSingleMemAlloc(
        options, (tmsize_t)(FREE_WORKING_BYTES + file->size + working_bytes));
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_trouble, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_trouble, NULL);
    TIFF *tiff = TIFFClientOpenExt("", "rm", file, read_bytes, write_nothing, seek, close_nothing,
                                   size_of, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

static bool recognises(const void *bytes, size_t size) {
    static const char signatures[][5] = {"II*\0", "MM\0*", "II+\0", "MM\0+"};
    for (size_t i = 0; size >= 4 && i < sizeof signatures / sizeof *signatures; i++)
        if (memcmp(bytes, signatures[i], 4) == 0) return true;
    return false;
}

static ettin_status refuse(ettin_root *root, const char *name, const char *reason) {
    return ettin_fail(root, ETTIN_BAD_FILE, "%s: the TIFF image is damaged (%.200s)", name, reason);
}

static ettin_status measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                            ettin_image *image) {
    tiff_file file = {bytes, size};
    TIFF *tiff = open_tiff(&file, 0);
    if (!tiff) return refuse(root, name, file.trouble);
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &image->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &image->height);
    const bool supported = TIFFRGBAImageOK(tiff, file.trouble);
    TIFFClose(tiff);
    if (!supported)
        return ettin_fail(root, ETTIN_UNSUPPORTED, "%s: this TIFF image is not supported (%.200s)",
                          name, file.trouble);
    const uint64_t pixels = (uint64_t)image->width * image->height;
    if (!pixels) return refuse(root, name, "it has no pixels");
    if (pixels / MOST_PIXELS_PER_BYTE > size) return refuse(root, name, "it is cut short");
    return ETTIN_OK;
}

// libtiff multiplies colours by a plain alpha, and so loses those of clear pixels. Told that it has
// been done, it leaves them alone. Returns whether the file's own are multiplied.
static bool keep_colors(TIFF *tiff) {
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count != 1) return false;
    if (*kinds != EXTRASAMPLE_UNASSALPHA) return *kinds == EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (const uint16_t[]){EXTRASAMPLE_ASSOCALPHA});
    return false;
}

static void unpack(uint32_t *words, size_t count, bool multiplied) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = words[i], alpha = TIFFGetA(word);
        uint8_t *pixel = (uint8_t *)&words[i];
        for (int channel = 0; channel < 4; channel++) {
            uint32_t value = word >> 8 * channel & 255;
            if (multiplied && alpha && channel < 3) value = (value * 255 + alpha / 2) / alpha;
            pixel[channel] = (uint8_t)(value < 255 ? value : 255);
        }
    }
}

static ettin_status decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image) {
    enum { DEEPEST_PIXEL = 8 };
    const size_t count = (size_t)image->width * image->height;
    uint32_t *words = ettin_allocate(root, count, sizeof *words);
    if (!words) return ETTIN_OUT_OF_MEMORY;
    tiff_file file = {bytes, size};
    TIFF *tiff = open_tiff(&file, (uint64_t)count * DEEPEST_PIXEL);
    const bool multiplied = tiff && keep_colors(tiff);
    const bool decoded = tiff && TIFFReadRGBAImageOriented(tiff, image->width, image->height, words,
                                                           ORIENTATION_TOPLEFT, 1);
    if (tiff) TIFFClose(tiff);
    if (!decoded) {
        ettin_free(root, words);
        return refuse(root, name, file.trouble);
    }
    unpack(words, count, multiplied);
    image->pixels = (uint8_t *)words;
    return ETTIN_OK;
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_image_codec codec = {sizeof codec, "TIFF", recognises, measure, decode};
    (void)state;
    return ettin_root_add_image_codec(root, &codec);
}

ETTIN_PLUGIN(codec_tiff, .name = "Codec_TIFF", .install = install);
