// A zip archive: each file that its first folders list is read.
#include "fuzz.h"

static void read_folder(ettin_root *root, const char *folder) {
    char **paths = NULL;
    if (ettin_folder_list(root, folder, "*", &paths) != ETTIN_OK) return;
    for (char **path = paths; *path; path++) {
        ettin_bytes file;
        if (ettin_file_read(root, *path, 1 << 20, &file) != ETTIN_OK) continue;
        FUZZ_REQUIRE(file.size <= 1 << 20 && !file.data[file.size]);
        ettin_free(root, file.data);
    }
    ettin_free(root, paths);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ettin_root *root = fuzz_root("Archive_Zip");
    read_folder(root, fuzz_file("input.zip", data, size));
    read_folder(root, fuzz_path("input.zip/maps"));
    return 0;
}
