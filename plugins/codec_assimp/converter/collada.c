// Rewrites a COLLADA file, as it streams through expat, into the spelling that assimp reads well.
#include "converter.h"

#include <expat.h>
#include <math.h>
#include <string.h>

enum { X_SIZE, Y_SIZE, ASPECT, FALLOFF_ANGLE, FALLOFF_EXPONENT, VALUE_COUNT };

typedef struct {
    XML_Parser parser;
    char *text;
    size_t size, capacity;
    size_t content; // where what follows the last tag starts
    double values[VALUE_COUNT];
    char *first_scene;
    bool has_scene;
} rewriter;

static bool is_space(char letter) { return letter && strchr(" \t\r\n", letter); }

static void put_bytes(rewriter *self, const char *bytes, size_t size) {
    if (self->size + size >= self->capacity) {
        self->capacity = (self->size + size) * 2 + 1;
        char *wider = realloc(self->text, self->capacity);
        need_memory(wider);
        self->text = wider;
    }
    memcpy(self->text + self->size, bytes, size);
    self->text[self->size += size] = '\0';
}

static void put(rewriter *self, const char *text) { put_bytes(self, text, strlen(text)); }

static void put_number(rewriter *self, const char *name, double value) {
    char element[128];
    snprintf(element, sizeof element, "<%s>%.9g</%s>", name, value, name);
    put(self, element);
}

// assimp takes white space around a number or a name for part of it.
static void copy_trimmed(void *user, const char *bytes, int size) {
    rewriter *self = user;
    while (size && self->size == self->content && is_space(*bytes)) bytes++, size--;
    put_bytes(self, bytes, (size_t)size);
}

static void copy_tag(rewriter *self) {
    XML_DefaultCurrent(self->parser);
    self->content = self->size;
}

static const char *find_attribute(const char **attributes, const char *name) {
    while (*attributes && strcmp(*attributes, name) != 0) attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

// To the last tag. A camera's name is optional, but assimp does not read one that has none.
static void add_name(rewriter *self) {
    if (self->text[self->size - 2] == '/') return;
    self->size--;
    put(self, " name=\"camera\">");
    self->content = self->size;
}

static void start_element(void *user, const char *name, const char **attributes) {
    rewriter *self = user;
    copy_tag(self);
    if (strcmp(name, "camera") == 0 && !find_attribute(attributes, "name")) add_name(self);
    if (strcmp(name, "perspective") == 0 || strcmp(name, "orthographic") == 0)
        self->values[X_SIZE] = self->values[Y_SIZE] = self->values[ASPECT] = 0;
    if (strcmp(name, "spot") == 0)
        self->values[FALLOFF_ANGLE] = 180, self->values[FALLOFF_EXPONENT] = 0;
    // It is optional, but assimp has no default for it. One that the file gives comes later, and
    // wins.
    if (strcmp(name, "skin") == 0)
        put(self, "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>");
    self->has_scene |= strcmp(name, "instance_visual_scene") == 0;
    if (!self->first_scene && strcmp(name, "visual_scene") == 0 && find_attribute(attributes, "id"))
        self->first_scene = strdup(find_attribute(attributes, "id"));
}

// A lens may give any one or two of its width, its height and their ratio. assimp is right only
// with the width and the ratio, and drops the type, so an orthographic width is sent negative.
static void finish_lens(rewriter *self, bool is_orthographic) {
    double sizes[2] = {self->values[X_SIZE], self->values[Y_SIZE]};
    for (int i = 0; i < 2 && !is_orthographic; i++) sizes[i] = tan(sizes[i] * IMPORT_DEGREE / 2);
    const double aspect = sizes[0] > 0 && sizes[1] > 0 ? sizes[0] / sizes[1]
                          : self->values[ASPECT] > 0   ? self->values[ASPECT]
                                                       : 1;
    const double width = sizes[0] > 0 ? sizes[0] : sizes[1] * aspect;
    put_number(self, "xfov", is_orthographic ? -width : 2 * atan(width) / IMPORT_DEGREE);
    put_number(self, "aspect_ratio", aspect);
}

// The falloff angle is the whole cone, but assimp would add a margin of its own guessing. Blender
// writes the share of the cone that fades as the exponent; from 1 up, all of it does.
static void finish_spot(rewriter *self) {
    const double fading = fmin(fmax(self->values[FALLOFF_EXPONENT], 0), 1);
    put_number(self, "penumbra_angle", -self->values[FALLOFF_ANGLE] * fading);
}

static void end_element(void *user, const char *name) {
    static const struct {
        const char *name;
        int value;
    } kept[] = {{"xfov", X_SIZE},
                {"xmag", X_SIZE},
                {"yfov", Y_SIZE},
                {"ymag", Y_SIZE},
                {"aspect_ratio", ASPECT},
                {"falloff_angle", FALLOFF_ANGLE},
                {"falloff_exponent", FALLOFF_EXPONENT}};
    rewriter *self = user;
    while (self->size > self->content && is_space(self->text[self->size - 1])) self->size--;
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (strcmp(name, kept[i].name) == 0)
            self->values[kept[i].value] = strtod(self->text + self->content, NULL);
    if (strcmp(name, "perspective") == 0) finish_lens(self, false);
    if (strcmp(name, "orthographic") == 0) finish_lens(self, true);
    if (strcmp(name, "spot") == 0) finish_spot(self);
    // A file need not say which scene it shows.
    if (strcmp(name, "COLLADA") == 0 && !self->has_scene && self->first_scene) {
        put(self, "<scene><instance_visual_scene url=\"#");
        put(self, self->first_scene);
        put(self, "\"/></scene>");
    }
    copy_tag(self);
}

// The result is UTF-8, whatever was declared.
static void drop_declaration(void *user, const char *version, const char *encoding, int alone) {
    (void)user, (void)version, (void)encoding, (void)alone;
}

void rewrite_collada(ettin_bytes *model) {
    rewriter self = {.parser = XML_ParserCreate(NULL)};
    need_memory(self.parser);
    XML_SetUserData(self.parser, &self);
    XML_SetDefaultHandler(self.parser, copy_trimmed);
    XML_SetElementHandler(self.parser, start_element, end_element);
    XML_SetXmlDeclHandler(self.parser, drop_declaration);
    // assimp's parser forgives more than expat, so a file that fails here goes to it as it is.
    const bool is_sound =
        XML_Parse(self.parser, model->data, (int)model->size, true) == XML_STATUS_OK;
    free(is_sound ? model->data : self.text);
    if (is_sound) *model = (ettin_bytes){self.text, self.size};
    free(self.first_scene);
    XML_ParserFree(self.parser);
}
