// Builds a document with expat.
#include "xml/document.h"

#include "importing/utf8.h"
#include "xml/escape.h"
#include "xml/mend.h"

#include <expat.h>
#include <string.h>

// expat scans an unfinished tag again with each piece, so the number of pieces is bounded.
enum { MOST_PIECES = 64, LEAST_PIECE = 1 << 16 };

static const char white_space[] = " \t\r\n";

typedef struct {
    import_job *job;
    XML_Parser parser;
    xml_document *document;
    const char *escape_flag;
    uint32_t open;          // the innermost element that has not ended
    uint32_t skipped_lines; // before the text that expat sees
    enum XML_Error error;
    uint32_t error_line;
    bool escaped, in_content, has_content;
} builder;

static uint32_t current_line(const builder *self) {
    return (uint32_t)XML_GetCurrentLineNumber(self->parser) + self->skipped_lines;
}

static void append_string(builder *self, const char *string, bool is_value) {
    byte_buffer *text = &self->document->text;
    const uint32_t start = text->size;
    if (buffer_append(text, string, strlen(string) + 1) && is_value && self->escaped)
        text->size = start + (uint32_t)xml_restore_bytes(text->data + start) + 1;
}

static void end_content(builder *self) {
    if (self->in_content) append_string(self, "", false);
    self->in_content = self->has_content = false;
}

static void start_element(void *context, const char *name, const char **attributes) {
    builder *self = context;
    xml_document *document = self->document;
    end_content(self);
    if (!JOB_RESERVE(self->job, document->elements, document->capacity, document->count + 1))
        return;
    document->elements[document->count] = (xml_element){.offset = document->text.size,
                                                        .line = current_line(self),
                                                        .to_parent = document->count - self->open};
    self->open = document->count++;
    append_string(self, name, false);
    for (; *attributes; attributes += 2) {
        if (!self->open && strcmp(attributes[0], self->escape_flag) == 0) self->escaped = true;
        append_string(self, attributes[0], false);
        append_string(self, attributes[1], true);
    }
    append_string(self, "", false);
    self->in_content = true;
}

static void end_element(void *context, const char *name) {
    builder *self = context;
    (void)name;
    end_content(self);
    if (!job_ok(self->job)) return;
    xml_element *element = &self->document->elements[self->open];
    element->extent = self->document->count - self->open;
    self->open -= element->to_parent;
}

static void add_content(void *context, const char *text, int length) {
    builder *self = context;
    for (; !self->has_content && length && strchr(white_space, *text); length--) text++;
    if (!self->in_content || !length) return;
    self->has_content = true;
    buffer_append(&self->document->text, text, (size_t)length);
}

// No scene writer declares entities, and a few lines of them can unfold into gigabytes.
static void start_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_declarations) {
    builder *self = context;
    (void)name, (void)system_id, (void)public_id;
    if (!has_declarations) return;
    job_fail(self->job, ETTIN_UNSUPPORTED, "line %u: declarations in a DOCTYPE are not supported",
             current_line(self));
    XML_StopParser(self->parser, XML_FALSE);
}

static void feed(builder *self, const char *text, size_t size, float share) {
    const size_t piece = size / MOST_PIECES + LEAST_PIECE;
    for (size_t at = 0; at <= size; at += piece) {
        if (self->job->import) job_progress(self->job, 0, share, at / piece, size / piece + 1);
        if (!job_ok(self->job)) return;
        const bool last = size - at < piece;
        if (XML_Parse(self->parser, text + at, (int)(last ? size - at : piece), last)) continue;
        self->error = XML_GetErrorCode(self->parser);
        self->error_line = current_line(self);
        return;
    }
}

// Ogre's parser checks no encoding, so files in an 8-bit Windows code page are common.
static const char *choose_encoding(const char *text) {
    if (!text[0] || !text[1]) return NULL; // UTF-16 with no mark, which expat can tell
    return is_utf8(text) ? "UTF-8" : "ISO-8859-1";
}

static builder parse(import_job *job, ettin_bytes file, const char *escape_flag, float share,
                     xml_document *document) {
    *document = (xml_document){.text = {.job = job}};
    builder self = {.job = job, .document = document, .escape_flag = escape_flag};
    // Nor does it mind white space before the XML declaration.
    const size_t start = strspn(file.data, white_space);
    for (size_t i = 0; i < start; i++) self.skipped_lines += file.data[i] == '\n';

    self.parser = XML_ParserCreate(choose_encoding(file.data));
    if (!self.parser) return (builder){.error = XML_ERROR_NO_MEMORY};
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, start_element, end_element);
    XML_SetCharacterDataHandler(self.parser, add_content);
    XML_SetStartDoctypeDeclHandler(self.parser, start_doctype);
    feed(&self, file.data + start, file.size - start, share);
    XML_ParserFree(self.parser);
    return self;
}

static bool may_be_mended(enum XML_Error error) {
    return error == XML_ERROR_INVALID_TOKEN || error == XML_ERROR_UNDEFINED_ENTITY ||
           error == XML_ERROR_DUPLICATE_ATTRIBUTE || error == XML_ERROR_JUNK_AFTER_DOC_ELEMENT ||
           error == XML_ERROR_MISPLACED_XML_PI || error == XML_ERROR_XML_DECL;
}

bool xml_parse(import_job *job, ettin_bytes file, const char *escape_flag, float share,
               xml_document *document) {
    builder result = parse(job, file, escape_flag, share, document);
    byte_buffer mended = {.job = job};
    const bool mends = may_be_mended(result.error) &&
                       file.data[strspn(file.data, white_space)] == '<' && file.data[1];
    if (mends) xml_mend(&mended, file.data);
    if (mends && job_spend(job, mended.capacity)) {
        xml_release(job, document);
        result =
            parse(job, (ettin_bytes){mended.data, mended.size - 1}, escape_flag, share, document);
    }
    buffer_release(&mended);
    if (result.error)
        job_fail(job, result.error == XML_ERROR_NO_MEMORY ? ETTIN_OUT_OF_MEMORY : ETTIN_BAD_FILE,
                 "line %u is not valid XML: %s", result.error_line, XML_ErrorString(result.error));

    for (uint32_t i = 0; job_ok(job) && i < document->count; i++)
        document->elements[i].name = document->text.data + document->elements[i].offset;
    return job_ok(job);
}

void xml_release(import_job *job, xml_document *document) {
    ettin_free(job->root, document->elements);
    ettin_free(job->root, document->text.data);
}
