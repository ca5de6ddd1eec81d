// DDS images.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ettin_texture_destroy(ettin_texture_decode(fuzz_root("Codec_DDS"), data, size, NULL));
    return 0;
}
