// .scene, beside a sound mesh and its materials.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_ONCE(fuzz_copy_seed("mesh/parts.mesh"), fuzz_copy_seed("material/inherited.material"));
    fuzz_load_scene(fuzz_root("Plugin_DotScene"), fuzz_file("input.scene", data, size));
    return 0;
}
