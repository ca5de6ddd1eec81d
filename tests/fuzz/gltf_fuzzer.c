// .gltf and .glb, which the importer tells apart by their contents.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    FUZZ_ONCE(fuzz_file("triangle.bin", triangle, sizeof triangle));
    fuzz_load_scene(fuzz_root("Codec_glTF"), fuzz_file("input.gltf", data, size));
    return 0;
}
