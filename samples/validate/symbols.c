// libbacktrace reads the libraries that are loaded when a state is first used, and a reload changes
// those. So each use has a state of its own, in a process that is about to end.
#include "symbols.h"

#include <backtrace.h>
#include <dlfcn.h>
#include <ettin/root.h>
#include <string.h>

enum { MAX_FRAMES = 16 };

ETTIN_PRINTF(2, 3) static void append(finding *out, const char *format, ...) {
    const size_t length = strlen(out->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->message + length, sizeof out->message - length, format, arguments);
    va_end(arguments);
}

static void ignore_error(void *user, const char *message, int number) {
    (void)user, (void)message, (void)number;
}

static void keep_name(void *user, uintptr_t address, const char *name, uintptr_t start,
                      uintptr_t size) {
    (void)address, (void)start, (void)size;
    *(const char **)user = name;
}

static const char *name_at(struct backtrace_state *state, uintptr_t address) {
    const char *name = NULL;
    backtrace_syminfo(state, address, keep_name, ignore_error, &name);
    return name;
}

static Dl_info library_at(uintptr_t address) {
    Dl_info library = {.dli_fname = "no library"};
    dladdr((const void *)address, &library); // NOLINT(performance-no-int-to-ptr)
    return library;
}

static bool is_with(Dl_info library, uintptr_t function) {
    return library.dli_fbase == library_at(function).dli_fbase;
}

typedef struct {
    struct backtrace_state *state;
    finding *out;
    int frames; // since the handler's
    bool reached_core;
} trace;

// The handler's frames come first, and then one of the system's that it will return to.
static int append_frame(void *user, uintptr_t address, const char *file, int line,
                        const char *function) {
    trace *self = user;
    finding *out = self->out;
    const Dl_info library = library_at(address);
    const size_t offset = address - (uintptr_t)library.dli_fbase;
    const bool is_ours = is_with(library, (uintptr_t)append_frame);
    const bool is_core = is_with(library, (uintptr_t)ettin_root_destroy);
    if (is_ours && (self->reached_core || !self->frames)) return self->reached_core;
    self->reached_core |= is_core;
    if (!self->frames++) return 0;

    if (!out->site && !is_ours && !is_core && !is_with(library, (uintptr_t)dladdr))
        out->site = offset;
    if (!function) function = name_at(self->state, address);
    append(out, "\n  in %s ", function ? function : "a function with no name");
    if (file)
        append(out, "at %s:%d", file, line);
    else
        append(out, "of %s, at 0x%zx", basename(library.dli_fname), offset);
    return self->frames > MAX_FRAMES;
}

void append_backtrace(finding *out) {
    trace self = {backtrace_create_state(NULL, false, ignore_error, NULL), out};
    if (self.state) backtrace_full(self.state, 0, append_frame, ignore_error, &self);
}

void append_variable_name(finding *out) {
    if (!out->variable) return;
    struct backtrace_state *state = backtrace_create_state(NULL, false, ignore_error, NULL);
    const char *name = state ? name_at(state, (uintptr_t)out->variable) : NULL;
    if (name) append(out, ": `%s`", name);
}
