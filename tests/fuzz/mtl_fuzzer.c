// An MTL library, read for a sound OBJ file that uses "wall" and "glass".
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Two pixels, as TGA.
    static const uint8_t image[] = {[2] = 2, [12] = 2, [14] = 1, [16] = 24, [18] = 255,
                                    128,     128,      255,      99,        99};
    ettin_root *root = fuzz_root("Codec_Polygons");
    FUZZ_ONCE(fuzz_copy_seed("obj/house.obj"), fuzz_file("a.tga", image, sizeof image),
              ettin_root_load_plugin(root, "Codec_STBI"));
    fuzz_file("house.mtl", data, size);
    fuzz_load_scene(root, fuzz_path("house.obj"));
    return 0;
}
