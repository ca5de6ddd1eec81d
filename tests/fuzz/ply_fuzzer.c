// PLY files.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_load_scene(fuzz_root("Codec_Polygons"), fuzz_file("input.ply", data, size));
    return 0;
}
