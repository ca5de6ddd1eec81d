// The loader tests' fixture: a bare root whose log and memory are watched, and a folder to write
// in.
#ifndef TESTS_SANDBOX_H
#define TESTS_SANDBOX_H

#include "scarcity.h"

typedef struct {
    char text[1024];
} path_text;

typedef struct {
    ettin_root *root;
    path_text folder;    // the test's own; it still holds what the last run wrote
    char events[16384];  // what was logged as information, a line each
    char trouble[16384]; // warnings and errors, likewise
    scarcity memory;
} sandbox;

int sandbox_set_up(void **state);
// Fails the test if the root leaked.
int sandbox_tear_down(void **state);

#define SANDBOX_TEST(test)                                                                         \
    { #test, test, sandbox_set_up, sandbox_tear_down, #test }

// Fills in the sandbox's allocator and logger.
ettin_root *make_root(sandbox *box, ettin_root_desc desc);
// Replaces the sandbox's root, and clears the log in between.
void restart(sandbox *box, ettin_root_desc desc);
void forget_log(sandbox *box);

// Names are relative to the folder, and may hold folders of their own, which are made as needed.
path_text path_of(const sandbox *box, const char *name);
path_text put_bytes(sandbox *box, const char *name, const void *bytes, size_t size);
path_text put_text(sandbox *box, const char *name, const char *text);
// Copies the mock plugin that was built as mock_<mock>.
path_text put_mock(sandbox *box, const char *name, const char *mock);
path_text path_of_mock(const char *mock);
void load_mock(sandbox *box, const char *mock);

// The loaded plugins' names, with a space after each.
path_text plugin_names(ettin_root *root);
// With "", unsets it.
void set_variable(const char *name, const char *value);

#define assert_failure(box, call, expected, part)                                                  \
    do {                                                                                           \
        assert_int_equal(call, expected);                                                          \
        assert_contains(ettin_root_last_error((box)->root).message, part);                         \
    } while (0)

#endif
