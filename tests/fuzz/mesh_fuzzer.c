// Ogre's binary .mesh.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_ONCE(fuzz_copy_seed("skeleton/a.skeleton"));
    fuzz_load_scene(fuzz_root("Plugin_DotScene"), fuzz_file("input.mesh", data, size));
    return 0;
}
