// plugins.cfg. Its paths stay in a folder that holds no library, so no code is ever loaded.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ettin_root *root = fuzz_new_root();
    const size_t failures = fuzz_failure_count();
    const char *path = fuzz_confined_file("plugins.cfg", "PluginFolder=.", data, size);
    const ettin_status status = ettin_root_load_plugins_file(root, path);

    FUZZ_REQUIRE((status == ETTIN_OK) == (fuzz_failure_count() == failures));
    FUZZ_REQUIRE(!ettin_root_plugin_at(root, 0, &(ettin_plugin_info){0}));
    ettin_root_destroy(root);
    return 0;
}
