// The loader tests' fixture.
#include "sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void remember(void *user, ettin_log_level level, const char *message) {
    sandbox *box = user;
    char *log = level == ETTIN_LOG_INFO ? box->events : box->trouble;
    const size_t used = strlen(log);
    snprintf(log + used, sizeof box->events - used, "%s\n", message);
}

ettin_root *make_root(sandbox *box, ettin_root_desc desc) {
    desc.allocator = (ettin_allocator){scarcity_reallocate, &box->memory};
    desc.logger = (ettin_logger){remember, box};
    return ettin_root_create(&desc);
}

void forget_log(sandbox *box) { box->events[0] = box->trouble[0] = 0; }

void restart(sandbox *box, ettin_root_desc desc) {
    ettin_root_destroy(box->root);
    forget_log(box);
    box->root = make_root(box, desc);
    if (!box->root) fail_msg("%s", box->trouble);
}

void set_variable(const char *name, const char *value) {
#ifdef _WIN32
    _putenv_s(name, value);
#else
    *value ? setenv(name, value, 1) : unsetenv(name);
#endif
}

int sandbox_set_up(void **state) {
    sandbox *box = calloc(1, sizeof *box);
    assert_non_null(box);
    snprintf(box->folder.text, sizeof box->folder.text, WORK_FOLDER "/%s", (char *)*state);
    *state = box;
    box->memory.countdown = -1;
    set_variable("ETTIN_PLUGIN_DIR", "");
    restart(box, (ettin_root_desc){.no_plugins_file = true});
    return ettin_folder_create(box->root, box->folder.text) == ETTIN_OK ? 0 : -1;
}

int sandbox_tear_down(void **state) {
    sandbox *box = *state;
    ettin_root_destroy(box->root);
    const long leaked = box->memory.blocks;
    free(box);
    assert_int_equal(leaked, 0);
    return 0;
}

path_text path_of(const sandbox *box, const char *name) {
    path_text path;
    snprintf(path.text, sizeof path.text, "%.700s/%.300s", box->folder.text, name);
    return path;
}

path_text put_bytes(sandbox *box, const char *name, const void *bytes, size_t size) {
    path_text path = path_of(box, name);
    for (char *slash = path.text + strlen(box->folder.text); (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        assert_ok(ettin_folder_create(box->root, path.text));
        *slash = '/';
    }
    assert_ok(ettin_file_write(box->root, path.text, bytes, size));
    return path;
}

path_text put_text(sandbox *box, const char *name, const char *text) {
    return put_bytes(box, name, text, strlen(text));
}

path_text path_of_mock(const char *mock) {
    path_text path;
    snprintf(path.text, sizeof path.text, WORK_FOLDER "/mocks/mock_%s" SUFFIX, mock);
    return path;
}

path_text put_mock(sandbox *box, const char *name, const char *mock) {
    ettin_bytes bytes;
    assert_ok(ettin_file_read(box->root, path_of_mock(mock).text, SIZE_MAX, &bytes));
    const path_text path = put_bytes(box, name, bytes.data, bytes.size);
    ettin_free(box->root, bytes.data);
    return path;
}

void load_mock(sandbox *box, const char *mock) {
    if (ettin_root_load_plugin(box->root, path_of_mock(mock).text) != ETTIN_OK)
        fail_msg("%s", box->trouble);
}

path_text plugin_names(ettin_root *root) {
    path_text names = {""};
    ettin_plugin_info info;
    for (uint32_t i = 0; ettin_root_plugin_at(root, i, &info); i++) {
        const size_t used = strlen(names.text);
        snprintf(names.text + used, sizeof names.text - used, "%s ", info.name);
    }
    return names;
}
