// Parses JSON with jansson, to which the text is fed with three changes:
//
// - Numbers lose their point: 1.25 is fed as 125e-2. jansson would hand it to strtod as the
//   locale's separator, and it aborts if that is longer than a byte.
// - Each value in `extras` becomes a string of its own text, so no number there is ever rounded.
// - Half of a surrogate pair, which JavaScript writes for a name that was cut, becomes U+FFFD.
#include "gltf.h"

#include "importing/buffer.h"
#include "importing/bytes.h"

enum { BLOCK_SIZE = 1 << 14, ESCAPE_SIZE = sizeof "\\u0000" - 1 };

typedef struct {
    gltf_span text;
    size_t at;
    byte_buffer ready;
    size_t fed;       // of `ready`
    bool at_extras;   // the last string was that key
    bool in_extras;   // among the members of such an object
    bool shows_steps; // of progress
} json_feed;

static char peek(const json_feed *feed, size_t ahead) {
    return (char)(feed->at + ahead < feed->text.size ? feed->text.data[feed->at + ahead] : 0);
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

static size_t count_digits(const json_feed *feed, size_t from) {
    size_t count = 0;
    while (is_digit(peek(feed, from + count))) count++;
    return count;
}

static void copy(json_feed *feed, size_t size) {
    buffer_append(&feed->ready, feed->text.data + feed->at, size);
    feed->at += size;
}

size_t gltf_string_size(gltf_span text, size_t start) {
    size_t at = start;
    while (++at < text.size && text.data[at] != '"') at += text.data[at] == '\\';
    return (at < text.size ? at + 1 : text.size) - start;
}

// 1 if the escape is the first half of a pair, 2 for the second, and otherwise 0.
static int surrogate_half(const char *at, const char *end) {
    if (end - at < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'u' || hex_digit(at[2]) != 0xD)
        return 0;
    return hex_digit(at[3]) >= 0xC ? 2 : hex_digit(at[3]) >= 8;
}

static void mend_surrogates(char *at, const char *end) {
    while (at < end && (at = memchr(at, '\\', (size_t)(end - at)))) {
        const int half = surrogate_half(at, end);
        if (half == 1 && surrogate_half(at + ESCAPE_SIZE, end) == 2)
            at += ESCAPE_SIZE;
        else if (half)
            at[2] = at[3] = at[4] = 'f', at[5] = 'd';
        at += 2;
    }
}

static void feed_string(json_feed *feed) {
    static const char key[] = "\"extras\"";
    const size_t size = gltf_string_size(feed->text, feed->at);
    feed->at_extras = size == sizeof key - 1 && memcmp(feed->text.data + feed->at, key, size) == 0;
    copy(feed, size);
    if (!job_ok(feed->ready.job)) return;
    char *end = feed->ready.data + feed->ready.size;
    mend_surrogates(end - size, end);
}

// Zero if there is none. It stops growing far past where every number overflows or vanishes.
static int64_t take_exponent(json_feed *feed) {
    const char sign = peek(feed, 1);
    const size_t start = sign == '-' || sign == '+' ? 2 : 1;
    if ((peek(feed, 0) != 'e' && peek(feed, 0) != 'E') || !is_digit(peek(feed, start))) return 0;
    int64_t exponent = 0;
    for (feed->at += start; is_digit(peek(feed, 0)); feed->at++)
        if (exponent < UINT32_MAX) exponent = exponent * 10 + (peek(feed, 0) - '0');
    return sign == '-' ? -exponent : exponent;
}

// By hand, since snprintf is slow and most of a file is numbers.
static void feed_exponent(json_feed *feed, int64_t exponent) {
    char text[24];
    size_t at = sizeof text;
    int64_t rest = exponent < 0 ? -exponent : exponent;
    do text[--at] = (char)('0' + rest % 10);
    while (rest /= 10);
    text[--at] = exponent < 0 ? '-' : '+';
    text[--at] = 'e';
    buffer_append(&feed->ready, text + at, sizeof text - at);
}

static void feed_number(json_feed *feed) {
    const size_t whole = count_digits(feed, 0);
    const size_t places = peek(feed, whole) == '.' ? count_digits(feed, whole + 1) : 0;
    const bool is_fraction = places && whole == 1 && peek(feed, 0) == '0';
    if (is_fraction)
        feed->at++;
    else
        copy(feed, whole);
    if (!places) return;
    // JSON allows no zero to lead.
    const size_t end = ++feed->at + places;
    while (is_fraction && peek(feed, 0) == '0' && feed->at + 1 < end) feed->at++;
    copy(feed, end - feed->at);
    feed_exponent(feed, take_exponent(feed) - (int64_t)places);
}

static void feed_escaped(json_feed *feed, size_t size) {
    for (const size_t end = feed->at + size; feed->at < end; copy(feed, 1))
        if (peek(feed, 0) == '"' || peek(feed, 0) == '\\') buffer_append_text(&feed->ready, "\\");
}

// Without its spaces. Its line breaks follow it, so that errors name the right line.
static void feed_as_string(json_feed *feed) {
    size_t depth = 0, lines = 0;
    buffer_append_text(&feed->ready, "\"");
    for (char next; (next = peek(feed, 0));) {
        const bool closes = next == ']' || next == '}';
        if (!depth && (closes || next == ',' || is_space(next))) break;
        depth += next == '[' || next == '{';
        depth -= closes;
        lines += next == '\n';
        if (is_space(next))
            feed->at++;
        else
            feed_escaped(feed, next == '"' ? gltf_string_size(feed->text, feed->at) : 1);
    }
    buffer_append_text(&feed->ready, "\"");
    while (lines--) buffer_append_text(&feed->ready, "\n");
}

static void feed_colon(json_feed *feed) {
    copy(feed, 1);
    if (!feed->at_extras && !feed->in_extras) return;
    while (is_space(peek(feed, 0))) copy(feed, 1);
    const char next = peek(feed, 0);
    if (next == '{' && !feed->in_extras)
        feed->in_extras = true;
    else if (next != '"' && next != ',' && next != '}')
        feed_as_string(feed);
}

static void feed_token(json_feed *feed) {
    const char next = peek(feed, 0);
    if (next == '}') feed->in_extras = false;
    if (next == '"')
        feed_string(feed);
    else if (next == ':')
        feed_colon(feed);
    else if (is_digit(next))
        feed_number(feed);
    else
        copy(feed, 1);
}

// Feeding the parser by blocks is also what lets a long parse report progress and be cancelled.
static size_t feed_parser(void *block, size_t size, void *context) {
    json_feed *feed = context;
    import_job *job = feed->ready.job;
    if (feed->fed == feed->ready.size) {
        if (feed->shows_steps)
            job_progress(job, 0, GLTF_PARSED, feed->at / BLOCK_SIZE,
                         feed->text.size / BLOCK_SIZE + 2);
        feed->fed = feed->ready.size = 0;
        while (job_ok(job) && feed->at < feed->text.size && feed->ready.size < BLOCK_SIZE)
            feed_token(feed);
    }
    if (!job_ok(job)) return (size_t)-1;
    if (size > feed->ready.size - feed->fed) size = feed->ready.size - feed->fed;
    if (size) memcpy(block, feed->ready.data + feed->fed, size);
    feed->fed += size;
    return size;
}

json_t *gltf_parse(gltf_file *file, gltf_span text, json_error_t *error) {
    json_feed feed = {.text = text, .ready = {.job = file->job}, .shows_steps = !file->json};
    json_t *json =
        json_load_callback(feed_parser, &feed, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, error);
    buffer_release(&feed.ready);
    // jansson gives no reason when it runs out of memory.
    if (!json && !error->text[0]) job_fail(file->job, ETTIN_OUT_OF_MEMORY, "out of memory");
    return json;
}
