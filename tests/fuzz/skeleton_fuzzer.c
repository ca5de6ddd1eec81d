// A .skeleton, read for a sound mesh that has bones, poses and levels of detail.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_ONCE(fuzz_copy_seed("mesh/moving.mesh"));
    fuzz_file("a.skeleton", data, size);
    fuzz_load_scene(fuzz_root("Plugin_DotScene"), fuzz_path("moving.mesh"));
    return 0;
}
