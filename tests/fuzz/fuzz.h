// What the fuzz targets share: a quiet root, scratch files, and checks that stop the run.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <ettin/ettin.h>

// Each target defines this, and returns 0.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_stop(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_stop(const char *broken, const char *file, int line);

// Evaluates its arguments only the first time that it is reached.
#define FUZZ_ONCE(...)                                                                             \
    do {                                                                                           \
        static bool done;                                                                          \
        if (!done) (void)(__VA_ARGS__);                                                            \
        done = true;                                                                               \
    } while (0)

// A quiet root with no plugins, whose allocator refuses blocks of over 256 MiB.
ettin_root *fuzz_new_root(void);
// One such root for the whole run, since libFuzzer cannot follow code that is unloaded. It has the
// bundled scene managers, and `plugin` unless that is NULL.
ettin_root *fuzz_root(const char *plugin);
// How many failures those roots have logged.
size_t fuzz_failure_count(void);

// A private folder that is removed at exit, with its closing slash.
const char *fuzz_folder(void);
// These name a file there, and write one. The path lasts until the next call of either.
const char *fuzz_path(const char *name);
const char *fuzz_file(const char *name, const void *data, size_t size);
// Copies "target/name" there.
void fuzz_copy_seed(const char *seed);
// As fuzz_file, for a file that lists paths: none is left absolute, and none has "..". `first_line`
// goes before the data.
const char *fuzz_confined_file(const char *name, const char *first_line, const uint8_t *data,
                               size_t size);

// A failure must be logged and leave nothing behind; a success must give a scene that can be
// animated and culled.
void fuzz_load_scene(ettin_root *root, const char *path);

#endif
