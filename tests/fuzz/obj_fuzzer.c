// OBJ files.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_ONCE(fuzz_copy_seed("mtl/house.mtl"));
    fuzz_load_scene(fuzz_root("Codec_Polygons"), fuzz_file("input.obj", data, size));
    return 0;
}
