// A .material script, read for a sound mesh whose two parts use "first" and "second".
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_ONCE(fuzz_copy_seed("mesh/parts.mesh"));
    fuzz_file("input.material", data, size);
    fuzz_load_scene(fuzz_root("Plugin_DotScene"), fuzz_path("parts.mesh"));
    return 0;
}
