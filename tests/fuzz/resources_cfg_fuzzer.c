// resources.cfg. Its paths stay in a folder that holds no other, so only that one can be added.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ettin_root *root = fuzz_new_root();
    const size_t failures = fuzz_failure_count();
    const char *path = fuzz_confined_file("resources.cfg", "", data, size);
    const ettin_status status = ettin_root_load_resources_file(root, path);

    FUZZ_REQUIRE((status == ETTIN_OK) == (fuzz_failure_count() == failures));
    FUZZ_REQUIRE(!ettin_root_resource_folder_at(root, 1));
    ettin_root_destroy(root);
    return 0;
}
